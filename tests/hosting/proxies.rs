//! Objects that are handed to other scopes.

use std::sync::{Arc, Barrier};
use std::thread;
use std::time::Duration;

use dlr::{ErrorKind, Limits, ScriptValue, all_languages};

use crate::support::{Code, Session, assert_says, in_each_language, in_each_language_of};

/// Runs `test` with an owner and a user, which are scopes of one runtime, for each pair of languages.
fn in_each_pair(test: impl Fn(&Session, &Session)) {
    in_each_language(|owner| {
        for engine in owner.engine.runtime().engines() {
            println!("used from {}", engine.name());
            test(&beside(owner), &Session { engine, ..beside(owner) });
        }
    });
}

fn beside(s: &Session) -> Session {
    Session { engine: s.engine.clone(), scope: s.engine.runtime().create_scope() }
}

#[track_caller]
fn hand_over(owner: &Session, code: impl Code, user: &Session, name: &str) -> ScriptValue {
    let value: ScriptValue = owner.eval(code);
    user.set(name, &value);
    value
}

#[test]
fn identity_and_changes_are_kept() {
    in_each_pair(|owner, user| {
        user.set("Counter", owner.fixture("Counter"));
        user.run((
            "counter = Counter(1)\ncounter.bump(2)\ncounter.n += 1",
            "counter = Counter.new(1); counter.bump(2); counter.n += 1",
        ));
        let counter = hand_over(user, "counter", owner, "counter");
        owner.check(("type(counter) is Counter and counter.n == 4", "counter.class == Counter && counter.n == 4"));
        assert_eq!(hand_over(owner, "counter", user, "again").get_member::<i64>("n").unwrap(), 4);
        assert_eq!(user.eval::<ScriptValue>("again"), counter);
        user.check(("isinstance(counter, Counter)", "Counter === counter && !counter.nil?"));
        assert_eq!(user.fail("counter.missing").type_name(), user.pick(("AttributeError", "NoMethodError")));
    });
}

#[test]
fn collections_are_the_user_s_own_kind() {
    in_each_pair(|owner, user| {
        hand_over(owner, "numbers = [3, 1.5, 2**70]\nnumbers", user, "numbers");
        hand_over(owner, ("table = {'a': [1]}\ntable", "table = { 'a' => [1] }"), user, "table");
        user.run((
            "numbers.append('x')\ntable['a'][0] = 2\ntable['b'] = 3",
            "numbers << 'x'; table['a'][0] = 2; table['b'] = 3",
        ));
        owner.check("numbers == [3, 1.5, 2**70, 'x']");
        owner.check(("table == {'a': [2], 'b': 3}", "table == { 'a' => [2], 'b' => 3 }"));
        user.check((
            "sorted(numbers[:2]) == [1.5, 3] and list(table) == ['a', 'b']",
            "numbers.first(2).sort == [1.5, 3] && table.keys == %w[a b]",
        ));

        let fixed = hand_over(owner, ("(1, 2)", "[1, 2].freeze"), user, "fixed");
        user.fail(("fixed.append(3)", "fixed << 3"));
        assert_eq!(fixed.convert::<Vec<i64>>().unwrap(), [1, 2]);
    });
}

#[test]
fn callbacks_and_exceptions_pass_both_ways() {
    in_each_pair(|owner, user| {
        hand_over(owner, ("lambda f: f(20) + 1", "->(f) { f.call(20) + 1 }"), user, "apply");
        assert_eq!(user.eval::<i64>(("apply(lambda n: n * 2)", "apply(->(n) { n * 2 })")), 41);
        user.check((
            "own = KeyError()\ndef fail(n): raise own\ntry: apply(fail)\nexcept KeyError as e: same = e is own\nsame",
            "own = KeyError.new\nbegin; apply(->(n) { raise own }); rescue KeyError => e; e.equal?(own); end",
        ));
        hand_over(owner, ("lambda: 1 // 0", "-> { 1 / 0 }"), user, "divide");
        assert_eq!(user.fail("divide()").type_name(), "ZeroDivisionError");
    });
}

#[test]
fn a_proxy_keeps_its_owner_alive_until_that_is_closed() {
    in_each_language(|user| {
        let owner = beside(user);
        hand_over(&owner, "[1, 2]", user, "numbers");
        let weak = owner.scope.downgrade();
        drop(owner);
        user.check("numbers[1] == 2");
        weak.upgrade().unwrap().close().unwrap();
        assert_says(&user.fail("numbers[1]"), "closed");
    });
}

#[test]
fn scopes_that_only_hold_each_other_are_freed() {
    in_each_language(|s| {
        let (ring, token) = ([beside(s), beside(s), beside(s)], Arc::new(()));
        for (index, member) in ring.iter().enumerate() {
            let held = token.clone();
            member.scope.set_function("count", move || Arc::strong_count(&held)).unwrap();
            hand_over(member, "[1]", &ring[(index + 1) % 3], "neighbour");
        }
        let outsider = beside(s);
        hand_over(&ring[0], "[neighbour]", &outsider, "entrance");
        drop(ring);
        outsider.check("entrance[0][0] == 1");
        assert_eq!(Arc::strong_count(&token), 4);
        drop(outsider);
        assert_eq!(Arc::strong_count(&token), 1);
    });
}

#[test]
fn a_long_chain_of_scopes_is_freed_on_a_small_stack() {
    let runtime = all_languages().build().unwrap();
    let link = |earlier: ScriptValue| {
        let scope = runtime.create_scope();
        scope.set_variable("earlier", earlier).unwrap();
        runtime.engine("python").unwrap().execute::<ScriptValue>("object()", &scope).unwrap()
    };
    let first: ScriptValue = runtime.engine("python").unwrap().execute("object()", &runtime.create_scope()).unwrap();
    let watcher = first.scope().downgrade();
    let last = (0..2000).fold(first, |earlier, _| link(earlier));
    assert!(watcher.upgrade().is_ok());
    thread::Builder::new().stack_size(128 << 10).spawn(|| drop(last)).unwrap().join().unwrap();
    assert_eq!(watcher.upgrade().unwrap_err().kind(), ErrorKind::Closed);
}

#[test]
fn a_cycle_of_waits_is_reported() {
    in_each_language_of(all_languages(), |s| {
        let (pair, barrier) = ([beside(s), beside(s)], Arc::new(Barrier::new(2)));
        for (own, other) in [(0, 1), (1, 0)] {
            let barrier = barrier.clone();
            pair[own].scope.set_function("meet", move || _ = barrier.wait()).unwrap();
            hand_over(&pair[other], "[1]", &pair[own], "theirs");
        }
        let outcomes = thread::scope(|threads| {
            let running = pair.each_ref().map(|s| threads.spawn(|| s.try_eval::<i64>("meet()\ntheirs[0]")));
            running.map(|thread| thread.join().unwrap().map_err(|error| error.kind()))
        });
        assert!(outcomes.contains(&Err(ErrorKind::Deadlock)), "{outcomes:?}");
        assert!(outcomes.iter().all(|outcome| matches!(outcome, Ok(1) | Err(ErrorKind::Deadlock))), "{outcomes:?}");
        pair.iter().for_each(|s| s.check("theirs[0] == 1"));
    });
}

#[test]
fn the_user_s_timeout_ends_a_call_and_a_wait() {
    in_each_language_of(all_languages(), |user| {
        let owner = beside(user);
        hand_over(&owner, ("def spin():\n  while True: pass\nspin", "-> { loop {} }"), user, "spin");
        hand_over(&owner, "[1]", user, "numbers");
        user.check("numbers[0] == 1");
        user.scope.set_limits(Limits::default().timeout(Duration::from_millis(100)));
        let swallowing = ("try: spin()\nexcept BaseException: pass", "begin; spin.call; rescue Exception; end");
        assert_eq!(user.fail(swallowing).kind(), ErrorKind::Timeout);
        let while_held = || Ok(thread::scope(|threads| threads.spawn(|| user.fail("numbers[0]")).join().unwrap()));
        assert_eq!(owner.scope.hold(while_held).unwrap().kind(), ErrorKind::Timeout);
        owner.check("1 == 1");
    });
}

#[test]
fn text_crosses_in_any_encoding() {
    in_each_pair(|owner, user| {
        hand_over(owner, ("'caf\\xe9'", "'café'.encode('ISO-8859-1')"), user, "word");
        user.check("word == 'café'");
    });
}
