//! What the JIT does, as far as counters and the heap can show it.

use dlr_core::protocol::BinaryOp;
use dlr_core::{Cell, Context, Expr, LanguageId, List, Native, Options, Prim, Shape, Tier, Value};

use crate::support::*;

fn waiting() -> Options {
    Options { background_compile: false, ..Options::default() }
}

fn collections(cx: &Context) -> u64 {
    cx.stats().minor_collections + cx.stats().full_collections
}

#[test]
fn a_function_is_compiled_after_32_runs_unless_a_tier_is_off() {
    let double = function("double", ["x"], |[x]| add(x.get(), x.get()));
    for (tier, expected) in [(Tier::Adaptive, [0, 0, 1]), (Tier::Interpret, [0, 0, 0]), (Tier::Compile, [1, 1, 2])] {
        in_scope(Options { tier, ..waiting() }, |cx| {
            let double = instantiate(cx, &double)?;
            let counts = [1, 31, 10].map(|runs| {
                (0..runs).for_each(|x| assert_eq!(cx.call(double, &[Value::int(x)]).unwrap(), Value::int(2 * x)));
                cx.stats().compilations
            });
            assert_eq!(counts, expected);
            Ok(())
        });
    }
}

#[test]
fn code_from_the_compiler_thread_is_swapped_into_a_running_loop() {
    let has_entered = Native::leaf("has_entered", |cx, _| Ok(Value::bool(cx.stats().loop_entries > 0)));
    let spin = function("spin", [], |[]| Expr::repeat(Expr::if_then(has_entered.call([]), Expr::int(7).returned())));
    in_scope(Options::default(), |cx| run(cx, &spin, &[]).map(|result| assert_eq!(result, Value::int(7))));
}

#[test]
fn an_inlined_closure_with_its_cell_and_doubles_allocates_nothing() {
    let sum = function("sum", [], |[]| {
        count_to(Expr::int(1_000_000), |_| {
            accumulate(Expr::float(1e100), |total| {
                let halve =
                    function("halve", [], |[]| total.set(op(total.get(), BinaryOp::Multiply, Expr::float(0.5))));
                Expr::dynamic(Invoke, [Expr::closure(halve, [])])
            })
        })
    });
    in_scope(waiting(), |cx| {
        run(cx, &sum, &[])?;
        assert_eq!((collections(cx), cx.stats().deoptimizations), (0, 0));
        assert!(cx.stats().calls_inlined > 0);
        Ok(())
    });
}

#[test]
fn an_exit_makes_the_objects_that_were_removed_and_keeps_their_identity() {
    in_scope(waiting(), |cx| {
        let shape = cx.instance_shape::<Instance>(LanguageId::CORE, Value::NIL);
        let build = function("build", ["x"], |[x]| {
            Expr::prim(Prim::Allocate(shape), []).bind(|object| {
                let cell = Expr::prim(Prim::Allocate(Shape::CELL), [object.clone()]);
                Expr::prim(Prim::NewList(Shape::LIST), [cell, object.clone()]).bind(|list| {
                    let set = Expr::dynamic(Property("half"), [object, op(x.get(), BinaryOp::Divide, Expr::int(2))]);
                    let is_last = op(x.get(), BinaryOp::Equal, Expr::int(99));
                    Expr::sequence([set, Expr::if_then(is_last, Expr::sequence([add(x.get(), x.get()), list]))])
                })
            })
        });
        let build = instantiate(cx, &build)?;
        (0..99).try_for_each(|x| cx.call(build, &[Value::int(x)]).map(drop))?;
        let list = cx.call(build, &[Value::int(99)])?.downcast::<List>(cx).unwrap();
        let &[cell, object] = list.items(cx) else { panic!("the list has two elements") };
        assert_eq!(cell.downcast::<Cell>(cx).unwrap().get(cx).value, object);
        assert_eq!((object.property(cx, "half").unwrap().as_float(), cx.stats().deoptimizations), (Some(49.5), 1));
        Ok(())
    });
}

#[test]
fn a_loop_whose_assumption_keeps_breaking_settles() {
    let redefine = Native::new("redefine", |cx, args| {
        cx.variables().remove(cx, "step");
        cx.variables().set(cx, "step", args[0]);
        Ok(Value::NIL)
    });
    let sum = function("sum", [], |[]| {
        accumulate(Expr::int(0), |total| {
            count_to(Expr::int(400), |round| {
                let inner =
                    count_to(Expr::int(2000), |_| total.set(add(total.get(), Expr::dynamic(Global("step"), []))));
                Expr::sequence([redefine.call([round]), inner])
            })
        })
    });
    in_scope(waiting(), |cx| {
        assert_eq!(run(cx, &sum, &[])?, Value::int(2000 * 399 * 200));
        assert!((2..30).contains(&cx.stats().compilations), "{}", cx.stats());
        Ok(())
    });
}

#[test]
fn arguments_beyond_the_registers_reach_both_tiers() {
    let weigh = function("weigh", ["a", "b", "c", "d", "e", "f", "g"], |parameters| {
        parameters.iter().fold(Expr::int(0), |sum, p| add(op(sum, BinaryOp::Multiply, Expr::int(10)), p.get()))
    });
    let relay = function("relay", ["f"], |[f]| f.get().call((1..=7).map(Expr::int)));
    in_each_mode(|cx| {
        let (weigh, relay) = (instantiate(cx, &weigh)?, instantiate(cx, &relay)?);
        (0..100).try_for_each(|_| cx.call(relay, &[weigh.into()]).map(|sum| assert_eq!(sum, Value::int(1_234_567))))
    });
}

#[test]
fn a_loop_whose_types_keep_changing_settles() {
    let new_kind = Native::leaf("new_kind", |cx, _| {
        Ok(cx.alloc(cx.instance_shape::<Instance>(LanguageId::CORE, Value::NIL), Instance {}).into())
    });
    let sum = function("sum", [], |[]| {
        accumulate(Expr::int(0), |total| {
            count_to(Expr::int(400), |round| {
                new_kind.call([]).bind(|object| {
                    let read = Expr::dynamic(Property("x"), [object.clone()]);
                    let inner = count_to(Expr::int(2000), |_| total.set(add(total.get(), read)));
                    Expr::sequence([Expr::dynamic(Property("x"), [object, round]), inner])
                })
            })
        })
    });
    in_scope(waiting(), |cx| {
        assert_eq!(run(cx, &sum, &[])?, Value::int(2000 * 399 * 200));
        assert!((2..30).contains(&cx.stats().compilations), "{}", cx.stats());
        Ok(())
    });
}
