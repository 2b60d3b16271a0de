//! Entering scopes, inspecting frames, and stopping scripts.

use std::sync::{Arc, Mutex};

use dlr_core::{Error, Expr, Lambda, Native, Options, Runtime, Scope, Stop, Value, Variable};

use crate::support::*;

fn on_turn(turn: i64, action: impl Fn(&mut dlr_core::Context) + Send + Sync + 'static) -> Native {
    Native::new("on_turn", move |cx, args| {
        if args[0] == Value::int(turn) {
            action(cx);
        }
        Ok(Value::NIL)
    })
}

#[test]
fn a_backtrace_lists_inlined_calls_with_their_lines() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let traces = seen.clone();
    let look = on_turn(4000, move |cx| {
        traces.lock().unwrap().push(cx.backtrace().map(|at| at.to_string()).collect::<Vec<_>>())
    });
    let inner = function("inner", ["i"], |[i]| look.call([i.get()]).at_line(2));
    let outer = function("outer", [], |[]| {
        count_to(Expr::int(5000), |i| Expr::dynamic(Invoke, [Expr::closure(inner, []), i]).at_line(7))
    });
    in_each_mode(|cx| run(cx, &outer, &[]).map(drop));
    assert_eq!(*seen.lock().unwrap(), vec![["<tree>:2 in inner", "<tree>:7 in outer"]; modes().len()]);
}

#[test]
fn a_callee_reads_and_sets_its_callers_variables() {
    let meddle = on_turn(4000, |cx| {
        let variables = cx.frames().nth(1).unwrap().variables().unwrap();
        let expected = [("unused", 9), ("step", 1), ("total", 4000), ("i", 4000)];
        assert_eq!(variables, expected.map(|(name, int)| (name.into(), Value::int(int))));
        assert!(cx.set_frame_variable(1, "step", cx.float(0.5)));
    });
    let inner = function("inner", ["i"], |[i]| meddle.call([i.get()]));
    let outer = function("outer", ["unused"], |_| {
        let step = Variable::new("step");
        let sum = accumulate(Expr::int(0), |total| {
            count_to(Expr::int(5000), |i| {
                Expr::sequence([
                    Expr::dynamic(Invoke, [Expr::closure(inner, []), i]),
                    total.set(add(total.get(), step.get())),
                ])
            })
        });
        Expr::let_in(step, Expr::int(1), sum)
    });
    in_each_mode(|cx| {
        cx.keep_frames_inspectable();
        assert_eq!(run(cx, &outer, &[Value::int(9)])?.as_float(), Some(4500.0));
        Ok(())
    });
}

#[test]
fn an_inspectable_function_can_read_its_own_variables_wherever_it_is_called_from() {
    let first_variable =
        Native::leaf("first_variable", |cx, _| Ok(cx.frames().next().unwrap().variables().unwrap()[0].1));
    let inner = Lambda::builder("inner").inspectable().parameters([Variable::new("x")]).body(first_variable.call([]));
    let outer = function("outer", [], |[]| {
        accumulate(Expr::int(0), |total| {
            count_to(Expr::int(2000), |i| {
                total.set(add(total.get(), Expr::dynamic(Invoke, [Expr::closure(inner, []), i])))
            })
        })
    });
    in_each_mode(|cx| run(cx, &outer, &[]).map(|sum| assert_eq!(sum, Value::int(1_999_000))));
}

#[test]
fn an_interrupt_from_another_thread_passes_every_handler() {
    for options in modes() {
        let scope = Scope::new(&Runtime::new(Vec::new(), options));
        let interrupter = scope.interrupter();
        let start = on_turn(0, move |_| {
            let interrupter = interrupter.clone();
            std::thread::spawn(move || {
                std::thread::sleep(std::time::Duration::from_millis(20));
                interrupter.interrupt();
            });
        });
        let spin = || Expr::repeat(Expr::nil()).at_line(3);
        let body =
            Expr::sequence([start.call([Expr::int(0)]), spin().catch(Variable::temporary(), spin()).finally(spin())]);
        let outcome =
            scope.enter(|cx| Ok((run(cx, &function("spin", [], |[]| body), &[]), cx.stop_locations()[0].line)));
        assert!(matches!(outcome, Ok((Err(Error::Stop(Stop::Interrupted)), 3))), "{outcome:?}");
    }
}

#[test]
fn a_thread_enters_again_only_through_a_call_to_the_host() {
    let scope = Scope::new(&Runtime::new(Vec::new(), Options::default()));
    let outcomes =
        scope.enter(|cx| Ok([scope.enter(|_| Ok(())).is_ok(), cx.call_host(|| scope.enter(|_| Ok(())).is_ok())]));
    assert_eq!(outcomes.unwrap(), [false, true]);
    assert!(scope.close().unwrap());
    assert!(matches!(scope.enter(|_| Ok(())), Err(Error::Stop(Stop::Unavailable))));
}

#[test]
fn a_panic_closes_the_scope_rather_than_the_process() {
    let explode = on_turn(4000, |_| panic!("on purpose"));
    let lambda = function("explode", [], |[]| count_to(Expr::int(5000), |i| explode.call([i])));
    for options in modes() {
        let scope = Scope::new(&Runtime::new(Vec::new(), options));
        assert!(matches!(scope.enter(|cx| run(cx, &lambda, &[])), Err(Error::Stop(Stop::Internal))));
        assert!(matches!(scope.enter(|_| Ok(())), Err(Error::Stop(Stop::Unavailable))));
    }
}

#[test]
fn script_depth_does_not_depend_on_the_hosts_stack() {
    let down = function("down", ["n"], |[n]| {
        let deeper = add(Expr::callee().call([add(n.get(), Expr::int(-1))]), Expr::int(1));
        Expr::if_else(n.get().same(Expr::int(0)), Expr::int(0), deeper)
    });
    let test = move || {
        in_each_mode(|cx| run(cx, &down, &[Value::int(20_000)]).map(|depth| assert_eq!(depth, Value::int(20_000))))
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(test).unwrap().join().unwrap();
}
