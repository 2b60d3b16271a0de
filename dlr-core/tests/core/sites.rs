//! Call sites' caches, and the assumptions that empty them.

use dlr_core::protocol::BinaryOp;
use dlr_core::{Context, Expr, LanguageId, Native, Options, Tier, Value};

use crate::support::*;

fn interpreted() -> Options {
    Options { tier: Tier::Interpret, ..Options::default() }
}

/// Objects that each have a shape of their own, and a property `x` of their index.
fn distinct_objects(cx: &mut Context, count: i64) -> Vec<dlr_core::Root> {
    let object = |index| {
        let object = cx.alloc(cx.instance_shape::<Instance>(LanguageId::CORE, Value::NIL), Instance {}).value();
        object.set_property(cx, "x", Value::int(index));
        cx.root(object)
    };
    (0..count).map(object).collect()
}

#[test]
fn each_level_of_cache_saves_a_bind() {
    let read = function("read", ["object"], |[object]| Expr::dynamic(Property("x"), [object.get()]));
    in_scope(interpreted(), |cx| {
        let (first, second, objects) = (instantiate(cx, &read)?, instantiate(cx, &read)?, distinct_objects(cx, 2));
        let mut counts_after = |closure, index: usize| {
            assert_eq!(cx.call(closure, &[objects[index].value()]).unwrap(), Value::int(index as i64));
            (cx.stats().rules_bound, cx.stats().l1_hits, cx.stats().l2_hits)
        };
        assert_eq!(counts_after(first, 0), (1, 0, 0));
        assert_eq!(counts_after(first, 0), (1, 0, 0));
        assert_eq!(counts_after(first, 1), (2, 0, 0));
        assert_eq!(counts_after(first, 0), (2, 1, 0));
        assert_eq!(counts_after(second, 1), (2, 1, 1));
        Ok(())
    });
}

#[test]
fn a_megamorphic_site_binds_once_for_each_shape() {
    let read = function("read", ["object"], |[object]| Expr::dynamic(Property("x"), [object.get()]));
    for options in modes().into_iter().filter(|options| !options.gc_stress) {
        in_scope(options, |cx| {
            let (read, objects) = (instantiate(cx, &read)?, distinct_objects(cx, 300));
            for (object, index) in objects.iter().zip(0..).cycle().take(900) {
                assert_eq!(cx.call(read, &[object.value()])?, Value::int(index));
            }
            assert_eq!(cx.stats().rules_bound, 300);
            Ok(())
        });
    }
}

#[test]
fn a_global_that_changes_in_mid_loop_is_seen_at_once() {
    let change = Native::new("change", |cx, args| {
        if let Some(turn @ (1500 | 2000 | 2500 | 2750)) = args[0].as_int() {
            cx.variables().set(cx, "step", Value::int(turn));
        }
        Ok(Value::NIL)
    });
    let sum = function("sum", [], |[]| {
        accumulate(Expr::int(0), |total| {
            count_to(Expr::int(3000), |i| {
                Expr::sequence([change.call([i]), total.set(add(total.get(), Expr::dynamic(Global("step"), [])))])
            })
        })
    });
    in_each_mode(|cx| {
        cx.variables().set(cx, "step", Value::int(1));
        assert_eq!(run(cx, &sum, &[])?, Value::int(1500 + 500 * 1500 + 500 * 2000 + 250 * 2500 + 250 * 2750));
        Ok(())
    });
}

#[test]
fn properties_survive_overflow_removal_and_a_change_of_class() {
    in_each_mode(|cx| {
        let inline = cx.instance_shape::<Instance>(LanguageId::CORE, Value::NIL);
        for shape in [inline, cx.shape::<Instance>(LanguageId::CORE, Value::NIL)] {
            let object = cx.alloc(shape, Instance {}).value();
            (0..40).for_each(|index| object.set_property(cx, &format!("p{index}"), cx.float(1e100 * f64::from(index))));
            assert_eq!(object.remove_property(cx, "p1").unwrap().as_float(), Some(1e100));
            object.set_class(cx, Value::int(7));
            cx.collect_garbage()?;
            assert_eq!(cx.dispatch(&Property("p39"), &[object])?.as_float(), Some(1e100 * 39.0));
            assert_eq!(cx.dispatch(&Property("p1"), &[object])?, Value::NIL);
            assert_eq!((object.shape().class(cx), object.shape().property_names(cx).len()), (Value::int(7), 39));
        }
        Ok(())
    });
}

#[test]
fn shared_arithmetic_is_exact_or_declines() {
    use BinaryOp::*;
    let exact = |op, a: i128, b: i128| match op {
        Add => Some(a + b),
        Subtract => Some(a - b),
        Multiply => Some(a * b),
        FloorDivide => (b > 0).then(|| a.div_euclid(b)),
        Modulo => (b > 0).then(|| a.rem_euclid(b)),
        Xor => Some(a ^ b),
        ShiftLeft => (0..63).contains(&b).then(|| a << b),
        _ => (b >= 0).then(|| a >> b.min(100)),
    };
    let ints = [0, 1, -1, 2, 3, -7, 61, 62, 63, 64, 1 << 31, -(1 << 31), Value::MAX_INT, Value::MIN_INT];
    in_each_mode(|cx| {
        for operator in [Add, Subtract, Multiply, FloorDivide, Modulo, Xor, ShiftLeft, ShiftRight] {
            let apply = instantiate(cx, &function("apply", ["a", "b"], |[a, b]| op(a.get(), operator, b.get())))?;
            for (a, b) in ints.into_iter().flat_map(|a| ints.map(|b| (a, b))) {
                let expected =
                    exact(operator, a.into(), b.into()).and_then(|int| Value::checked_int(int.try_into().ok()?));
                assert_eq!(cx.call(apply, &[Value::int(a), Value::int(b)]).ok(), expected, "{a} {operator:?} {b}");
            }
        }
        Ok(())
    });
}
