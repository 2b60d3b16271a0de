//! References that are lent for the length of a closure.

use std::panic::{AssertUnwindSafe, catch_unwind};

use dlr::{Host, HostObject, ScriptValue};

use crate::support::{assert_says, in_each_language};

#[derive(Default, HostObject)]
struct Basket {
    #[dlr(get, set)]
    total: i64,
    #[dlr(get, set)]
    items: Vec<String>,
}

#[test]
fn a_script_changes_what_is_lent_mutably() {
    in_each_language(|s| {
        let mut basket = Basket::default();
        let fill = ("basket.total += 5\nbasket.items.append('tea')", "basket.total += 5; basket.items << 'tea'");
        s.scope
            .lend_mut(&mut basket, |basket| {
                s.scope.set_variable("basket", basket).and_then(|()| s.try_eval::<()>(fill))
            })
            .unwrap();
        assert_eq!((basket.total, basket.items), (5, vec!["tea".to_owned()]));
    });
}

#[test]
fn a_shared_reference_is_read_only() {
    in_each_language(|s| {
        let (basket, numbers) = (Basket { total: 3, items: vec!["tea".into()] }, vec![1, 2]);
        let check = |basket: &ScriptValue, numbers: &ScriptValue| {
            s.set("basket", basket);
            s.set("numbers", numbers);
            assert_eq!(s.eval::<i64>("basket.total + numbers[1]"), 5);
            for change in ["basket.total = 1", "basket.items[0] = 'x'", "numbers[0] = 0"] {
                s.fail(change);
            }
            assert_says(&basket.set_member("total", 1).unwrap_err(), "read-only");
            Ok(())
        };
        s.scope.lend(&basket, |basket| s.scope.lend(&numbers, |numbers| check(basket, numbers))).unwrap();
        assert_eq!((basket.total, &*basket.items[0], numbers[0]), (3, "tea", 1));
    });
}

#[test]
fn later_use_is_an_error() {
    in_each_language(|s| {
        let keep = |basket: &ScriptValue| {
            s.set("basket", basket);
            s.run("items = basket.items");
            assert!(basket.convert::<Host<Basket>>().is_err(), "a loan cannot be turned into ownership");
            Ok(basket.clone())
        };
        let kept = s.scope.lend_mut(&mut Basket::default(), keep).unwrap();
        for code in ["basket.total", "basket.total = 1", "items[0]"] {
            assert_says(&s.fail(code), "the loan has ended");
        }
        assert_says(&kept.get_member::<i64>("total").unwrap_err(), "the loan has ended");
    });
}

#[test]
fn a_panic_ends_the_loan_and_spares_the_scope() {
    in_each_language(|s| {
        let give_up = |basket: &ScriptValue| -> dlr::Result<()> {
            s.set("basket", basket);
            panic!("the host gave up")
        };
        assert!(catch_unwind(AssertUnwindSafe(|| s.scope.lend(&Basket::default(), give_up))).is_err());
        assert_says(&s.fail("basket.total"), "the loan has ended");
    });
}
