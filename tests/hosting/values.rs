//! Script objects, used from the host.

use dlr::{BinaryOp, CallArguments, ErrorKind, Function, ScriptFunction, ScriptValue, UnaryOp};

use crate::support::{assert_says, in_each_language};

#[test]
fn objects_are_made_called_read_and_changed() {
    in_each_language(|s| {
        let class = s.fixture("Counter");
        let counter: ScriptValue = class.create_instance((1,)).unwrap();
        assert_eq!(counter.invoke_member::<i64>("bump", (2,)).unwrap(), 3);
        counter.set_member("n", 10).unwrap();
        assert_eq!(counter.get_member::<i64>("n").unwrap(), 10);
        assert_eq!(counter.get_member::<ScriptValue>("bump").unwrap().invoke::<i64>((1,)).unwrap(), 11);
        assert_eq!(s.engine.operations().display(&counter).unwrap(), "counter at 11");
        assert_eq!(counter.binary::<ScriptValue>(BinaryOp::Add, 1).unwrap().display().unwrap(), "counter at 12");
        assert_eq!(counter.type_name().unwrap(), "Counter");
        assert!(class.has_instance(&counter).unwrap() && !class.has_instance(1).unwrap());
        assert!(counter.member_names().unwrap().contains(&"bump".into()));
    });
}

#[test]
fn a_missing_member_is_an_error_that_names_it() {
    in_each_language(|s| {
        let counter: ScriptValue = s.fixture("Counter").create_instance((1,)).unwrap();
        let error = counter.invoke_member::<()>("bmup", ()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Exception);
        assert_says(&error, "bmup");
    });
}

#[test]
fn calls_take_keywords_and_blocks() {
    in_each_language(|s| {
        let greet = s.fixture("greet");
        assert_eq!(greet.invoke::<String>(vec!["Ada"]).unwrap(), "Hello, Ada");
        let arguments = CallArguments::new().argument("Ada").keyword("greeting", "Hi");
        assert_eq!(greet.invoke::<String>(arguments).unwrap(), "Hi, Ada");
        let arguments = CallArguments::new().argument(3).block(Function::new("square", |x: i64| x * x));
        assert_eq!(s.fixture("twice").invoke::<i64>(arguments).unwrap(), 81);
    });
}

#[test]
fn collections_are_indexed_in_place() {
    in_each_language(|s| {
        let list: ScriptValue = s.eval("numbers = [1, 2, 3]\nnumbers");
        list.set_index(0, "one").unwrap();
        assert_eq!((list.length().unwrap(), list.get_index::<i64>(-1).unwrap()), (3, 3));
        assert!(list.contains("one").unwrap());
        s.check("numbers[0] == 'one'");

        let mapping: ScriptValue = s.eval(("{'a': 1, 'b': 2}", "{'a' => 1, 'b' => 2}"));
        mapping.delete_index("a").unwrap();
        assert_eq!((mapping.length().unwrap(), mapping.get_index::<i64>("b").unwrap()), (1, 2));
    });
}

#[test]
fn iteration_is_lazy() {
    in_each_language(|s| {
        let naturals: ScriptValue = s.fixture("naturals").invoke(()).unwrap();
        let first: Vec<i64> = naturals.iterate().unwrap().take(3).collect::<Result<_, _>>().unwrap();
        assert_eq!(first, [1, 2, 3]);
        assert_eq!(s.eval::<ScriptValue>("[1, 2]").iterate::<i64>().unwrap().count(), 2);
    });
}

#[test]
fn plain_values_follow_the_language_of_the_operations() {
    in_each_language(|s| {
        let (operations, new) = (s.engine.operations(), |code: &'static str| s.eval::<ScriptValue>(code));
        assert_eq!(operations.inspect(&ScriptValue::new(&s.scope, ()).unwrap()).unwrap(), s.pick(("None", "nil")));
        assert_eq!(operations.is_truthy(&new("0")).unwrap(), s.engine.name() == "ruby");
        let half: ScriptValue = operations.binary(&new("7"), BinaryOp::Divide, 2).unwrap();
        assert_eq!(operations.display(&half).unwrap(), s.pick(("3.5", "3")));
        assert_eq!(operations.unary::<i64>(&new("7"), UnaryOp::Negate).unwrap(), -7);
        let text = ScriptValue::new(&s.engine.runtime().create_scope(), "abc").unwrap();
        assert_eq!(operations.invoke_member::<String>(&text, s.pick(("upper", "upcase")), ()).unwrap(), "ABC");
    });
}

#[test]
fn a_handle_keeps_its_object_alive_and_its_identity() {
    in_each_language(|s| {
        let list: ScriptValue = s.eval("[[1], 'two']");
        s.scope.collect_garbage().unwrap();
        s.set("back", &list);
        assert_eq!(s.eval::<ScriptValue>("back"), list);
        assert_eq!(list.convert::<(Vec<i64>, String)>().unwrap(), (vec![1], "two".into()));
    });
}

#[test]
fn a_function_can_have_rust_types() {
    in_each_language(|s| {
        let greet: ScriptFunction<(&str,), String> = s.fixture("greet").convert().unwrap();
        assert_eq!(greet.call(("Ada",)).unwrap(), "Hello, Ada");
        assert_says(&s.try_eval::<ScriptFunction<(), ()>>("1").unwrap_err(), "expected a function");
    });
}
