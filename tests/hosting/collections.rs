//! The host's collections: moved in, shared, or in a field.

use std::collections::BTreeMap;

use dlr::{Host, HostObject};

use crate::support::{Session, assert_says, in_each_language, stressed};

#[derive(Clone, Debug, PartialEq, HostObject)]
struct Item {
    #[dlr(get, set)]
    quantity: i64,
}

#[derive(HostObject)]
struct Cart {
    #[dlr(get, set)]
    name: String,
    #[dlr(get, set)]
    tags: Vec<String>,
    #[dlr(get)]
    history: Vec<i64>,
    #[dlr(get, set)]
    gift: Item,
    #[dlr(get, set)]
    items: Vec<Item>,
    #[dlr(get, set)]
    notes: Option<Vec<i64>>,
}

fn cart() -> Host<Cart> {
    let item = Item { quantity: 1 };
    Host::new(Cart {
        name: "cart".into(),
        tags: vec!["a".into()],
        history: vec![1],
        gift: item.clone(),
        items: vec![item],
        notes: Some(vec![]),
    })
}

#[test]
fn a_vec_is_a_list() {
    in_each_language(|s| {
        s.set("numbers", vec![3, 1, 2]);
        s.run("numbers.append(4)\nnumbers[0] = 5");
        s.check((
            "len(numbers) == 4 and 4 in numbers and sum(numbers) == 12",
            "numbers.size == 4 && numbers.include?(4) && numbers.sum == 12",
        ));
        s.check((
            "sorted(numbers) == [1, 2, 4, 5] and numbers[1:3] == [1, 2]",
            "numbers.sort == [1, 2, 4, 5] && numbers[1, 2] == [1, 2]",
        ));
        s.check(("isinstance(numbers, list)", "Array === numbers"));
        s.check("a, b, c, d = numbers\n[d, c, b, a] == [4, 2, 1, 5]");
        assert_eq!(s.eval::<Vec<i64>>("numbers"), [5, 1, 2, 4]);
    });
}

#[test]
fn text_in_a_list_is_the_script_s_own() {
    in_each_language(|s| {
        s.set("words", vec!["b", "a"]);
        s.check((
            "'-'.join(words) == 'b-a' and words[0].upper() == 'B'",
            "words.join('-') == 'b-a' && words[0].upcase == 'B'",
        ));
        s.check((
            "[w + '!' for w in words] == ['b!', 'a!'] and 'a' in words",
            "words.map { |w| w + '!' } == %w[b! a!] && words.include?('a')",
        ));
    });
}

#[test]
fn a_map_is_a_mapping() {
    in_each_language(|s| {
        s.set("prices", BTreeMap::from([("fig", 2), ("nut", 3)]));
        s.run("prices['pea'] = 4");
        s.check((
            "len(prices) == 3 and 'fig' in prices and prices.get('yam', 0) == 0",
            "prices.size == 3 && prices.key?('fig') && prices['yam'].nil?",
        ));
        s.check((
            "[k + str(v) for k, v in prices.items()] == ['fig2', 'nut3', 'pea4']",
            "prices.map { |k, v| k + v.to_s } == %w[fig2 nut3 pea4]",
        ));
        s.check(("prices['nut'] == 3", "prices[:nut] == 3"));
        assert_eq!(s.fail(("prices['yam']", "prices.fetch('yam')")).type_name(), "KeyError");
    });
}

#[test]
fn a_tuple_cannot_change() {
    in_each_language(|s| {
        s.set("pair", (1, "a"));
        s.check("number, letter = pair\nletter * (number + 1) == 'aa'");
        s.fail("pair[0] = 2");
        s.fail("pair.append(2)");
        assert_eq!(s.eval::<(i64, String)>("pair"), (1, "a".into()));
    });
}

#[test]
fn a_shared_vec_is_live() {
    in_each_language(|s| {
        let numbers = Host::new(vec![1, 2]);
        s.set("numbers", &numbers);
        s.run("numbers.append(3)\nnumbers[-3] = 7");
        assert_eq!(*numbers.read(), [7, 2, 3]);
        numbers.write().push(10);
        s.check(("sum(numbers) == 22 and len(numbers) == 4", "numbers.sum == 22 && numbers.size == 4"));
        assert_says(&s.fail("numbers.append('x')"), "expected an integer");
        assert_eq!(s.eval::<i64>("numbers.pop()"), 10);
    });
}

#[test]
fn a_shared_map_is_live() {
    in_each_language(|s| {
        let stock = Host::new(BTreeMap::from([("fig".to_owned(), 1)]));
        s.set("stock", &stock);
        s.run("stock['nut'] = stock['fig'] + 1");
        s.run(("del stock['fig']", "stock.delete('fig')"));
        assert_eq!(*stock.read(), BTreeMap::from([("nut".into(), 2)]));
        s.check(("1 not in stock", "!stock.include?(1)"));
    });
}

#[test]
fn a_change_through_a_field_reaches_the_host() {
    in_each_language(|s| {
        let cart = cart();
        s.set("cart", &cart);
        s.run("cart.tags.append('b')\ncart.gift.quantity = 5\ncart.items[0] = cart.gift");
        let cart = cart.read();
        assert_eq!((&*cart.tags.concat(), cart.gift.quantity, cart.items[0].quantity), ("ab", 5, 5));
    });
}

#[test]
fn a_change_that_could_not_reach_the_host_is_an_error() {
    in_each_language(|s| {
        s.set("cart", cart());
        for code in ["cart.history.append(2)", "cart.items[0].quantity = 9", "cart.notes.append(1)"] {
            s.fail(code);
        }
        s.check("cart.history == [1] and cart.items[0].quantity == 1 and cart.notes == []");
    });
}

#[test]
fn ruby_cannot_change_text_that_it_read_from_the_host() {
    let s = Session::new(stressed(), "ruby");
    s.set("cart", cart());
    s.scope.set_function("fresh", || "a").unwrap();
    for code in ["cart.name << '!'", "cart.tags[0] << '!'", "cart.tags.each(&:upcase!)"] {
        assert_eq!(s.fail(code).type_name(), "FrozenError");
    }
    s.check("fresh << 'b' == 'ab'");
}

#[test]
fn replacing_a_field_leaves_the_old_value_with_whoever_holds_it() {
    in_each_language(|s| {
        let cart = cart();
        s.set("cart", &cart);
        s.run("old = cart.tags\ncart.tags = ['new']\nold.append('b')");
        s.check("old == ['a', 'b']");
        assert_eq!(cart.read().tags, ["new"]);
    });
}
