//! Host objects.

use std::thread;

use dlr::{Host, HostObject, ScriptError, ScriptValue, TypeBuilder};

use crate::support::{assert_says, in_each_language};

#[derive(HostObject)]
struct Account {
    #[dlr(get)]
    owner: String,
    #[dlr(get, set)]
    balance: i64,
    secret: u64,
}

#[dlr::methods]
impl Account {
    pub const FEE: i64 = 2;

    #[dlr(new)]
    pub fn new(owner: String) -> Self {
        Self { owner, balance: 0, secret: 7 }
    }

    pub fn currency() -> &'static str {
        "EUR"
    }

    pub fn deposit(&mut self, amount: i64) {
        self.balance += amount;
    }

    pub fn transfer(&mut self, to: &mut Self, amount: i64) {
        self.deposit(-amount);
        to.deposit(amount);
    }

    pub fn initial(&self) -> Option<&str> {
        self.owner.get(..1)
    }

    pub fn update(&mut self, callback: ScriptValue) -> Result<(), ScriptError> {
        self.balance = callback.invoke((self.balance,))?;
        Ok(())
    }

    #[dlr(get)]
    pub fn euros(&self) -> f64 {
        self.balance as f64 / 100.0
    }

    #[dlr(set)]
    pub fn set_euros(&mut self, euros: i64) {
        self.balance = euros * 100;
    }

    fn reveal(&self) -> u64 {
        self.secret
    }
}

#[derive(Clone, Copy, Debug, PartialEq, HostObject)]
#[dlr(name = "Vec2")]
struct Vector(#[dlr(get, name = "x")] i64, #[dlr(get, name = "y")] i64);

#[dlr::methods]
impl Vector {
    #[dlr(operator = "*")]
    pub fn scale(&self, factor: i64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }

    #[dlr(operator = "*")]
    pub fn dot(&self, other: &Self) -> i64 {
        self.0 * other.0 + self.1 * other.1
    }

    #[dlr(operator = "==")]
    pub fn equals(&self, other: &Self) -> bool {
        self == other
    }

    #[dlr(operator = "hash")]
    pub fn hash(&self) -> i64 {
        self.0 ^ self.1
    }

    #[dlr(operator = "iter")]
    pub fn parts(&self) -> [i64; 2] {
        [self.0, self.1]
    }

    #[dlr(operator = "display")]
    pub fn show(&self) -> String {
        format!("({}, {})", self.0, self.1)
    }
}

struct Word(String);

impl HostObject for Word {
    const NAME: &'static str = "Word";

    fn describe(builder: &mut TypeBuilder<Self>) {
        builder.getter("letters", |this| this.0.len());
        builder.method("add", &[], |this: &mut Self, text: &str| this.0 += text);
        builder.method("add", &[], |this: &mut Self, count: usize| this.0 += &"!".repeat(count));
    }
}

fn account(owner: &str) -> Host<Account> {
    Host::new(Account::new(owner.into()))
}

#[test]
fn a_shared_object_is_changed_by_both_sides() {
    in_each_language(|s| {
        let ada = account("Ada");
        s.set("account", ada.clone());
        s.run("account.deposit(5)\naccount.balance += 1");
        assert_eq!(ada.read().balance, 6);
        ada.write().balance = 250;
        s.check("account.euros == 2.5 and account.owner + account.initial() == 'AdaA'");
        s.run("account.euros = 3");
        s.run(("account.deposit(amount=1)", "account.deposit(amount: 1)"));
        assert_eq!(ada.read().balance, 301);
    });
}

#[test]
fn what_is_not_marked_stays_hidden() {
    in_each_language(|s| {
        let ada = account("Ada");
        s.set("account", &ada);
        for code in ["account.secret", "account.reveal()", "account.nickname = 1"] {
            assert_eq!(s.fail(code).type_name(), s.pick(("AttributeError", "NoMethodError")));
        }
        assert_says(&s.fail("account.owner = 'Eve'"), "Account.owner is read-only");
        assert_says(&s.fail("account.balance = 1.5"), "Account.balance: expected an integer");
        assert_says(&s.fail("account.deposit('x')"), "deposit() argument 'amount': expected an integer");
        assert_eq!(ada.read().reveal(), 7);
    });
}

#[test]
fn scripts_make_objects_of_a_host_class() {
    in_each_language(|s| {
        s.scope.set_type::<Account>().unwrap();
        s.run(("made = Account('Bo')", "made = Account.new('Bo')"));
        s.check((
            "isinstance(made, Account) and not isinstance(1, Account)",
            "Account === made && made.is_a?(Account) && !(Account === 1)",
        ));
        s.check(("Account.FEE == 2 and Account.currency() == 'EUR'", "Account::FEE == 2 && Account.currency == 'EUR'"));
        let made: Host<Account> = s.eval("made");
        s.run("made.deposit(9)");
        assert_eq!(made.read().balance, 9);
    });
}

#[test]
fn an_object_keeps_its_identity() {
    in_each_language(|s| {
        let ada = account("Ada");
        s.set("a", &ada);
        s.set("b", &ada);
        s.set("c", account("Ada"));
        s.check(("a is b and a == b and a != c", "a.equal?(b) && a == b && a != c"));
        assert!(s.eval::<Host<Account>>("a") == ada);
    });
}

#[test]
fn a_method_can_be_taken_and_called_later() {
    in_each_language(|s| {
        s.set("account", Account::new("Ada".into()));
        s.run(("pay = account.deposit\npay(4)", "pay = account.method(:deposit)\npay.call(4)"));
        s.check("account.balance == 4");
    });
}

#[test]
fn a_conflicting_borrow_is_an_error_not_a_deadlock() {
    in_each_language(|s| {
        let shared = account("Ada");
        s.set("shared", &shared);
        s.set("moved", Account::new("Bo".into()));
        s.run("shared.transfer(moved, 3)");
        s.run(("moved.update(lambda old: old * 2)", "moved.update { |old| old * 2 }"));
        s.check("moved.balance == 6");
        for code in ["shared.transfer(shared, 1)", "moved.transfer(moved, 1)"] {
            assert_says(&s.fail(code), "already borrowed");
        }
        assert_says(
            &s.fail(("shared.update(lambda _: shared.balance)", "shared.update { shared.balance }")),
            "already borrowed",
        );
        let guard = shared.read();
        assert_says(&s.fail("shared.deposit(1)"), "already borrowed");
        assert_eq!(guard.balance, -3);
    });
}

#[test]
fn threads_wait_for_each_other_in_any_order() {
    in_each_language(|s| {
        let (a, b) = (account("Ada"), account("Bo"));
        let code =
            s.pick(("for _ in range(200): source.transfer(target, 1)", "200.times { source.transfer(target, 1) }"));
        thread::scope(|threads| {
            for (source, target) in [(&a, &b), (&b, &a), (&a, &b)] {
                let scope = s.engine.runtime().create_scope();
                scope.set_variable("source", source).and_then(|()| scope.set_variable("target", target)).unwrap();
                threads.spawn(move || s.engine.execute::<()>(code, &scope).unwrap());
            }
        });
        assert_eq!((a.read().balance, b.read().balance), (-200, 200));
    });
}

#[test]
fn operators_are_chosen_by_their_operands() {
    in_each_language(|s| {
        s.set("v", Vector(1, 2));
        assert_eq!(s.eval::<Vector>("v * 3"), Vector(3, 6));
        s.check("v * v == 5 and v * 1 == v and v * 2 != v and v != 1 and v.y == 2");
        s.check(("str(v) == '(1, 2)' and list(v) == [1, 2]", "v.to_s == '(1, 2)' && v.to_a == [1, 2]"));
        s.check(("{v: 'found'}[v * 1] == 'found'", "{ v => 'found' }[v * 1] == 'found'"));
        assert_says(&s.fail("v * 1.5"), "Vec2");
    });
}

#[test]
fn a_type_can_be_described_by_hand_with_overloads() {
    in_each_language(|s| {
        let word = Host::new(Word(String::new()));
        s.set("word", &word);
        s.run(("for part in ['a', 2, 'b']: word.add(part)", "['a', 2, 'b'].each { |part| word.add(part) }"));
        s.check("word.letters == 4");
        assert_eq!(word.read().0, "a!!b");
    });
}
