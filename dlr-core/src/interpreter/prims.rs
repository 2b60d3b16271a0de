//! What each primitive does.

use crate::{Context, Gc, List, Prim, Text, Value};

/// The operands are as the primitive requires.
#[inline(always)]
pub(crate) fn apply(cx: &mut Context, prim: &Prim, operands: &[Value]) -> Value {
    let operand = |index: usize| operands.get(index).copied().unwrap_or(Value::NIL);
    let (a, b) = (operand(0), operand(1));
    let (i, j) = (a.assume_int(), b.assume_int());
    let float = |value: Value| value.as_float().unwrap_or(f64::NAN);
    match *prim {
        Prim::HasShape(shape) => Value::bool(a.shape() == shape),
        Prim::IsForeignText(language) => Value::bool(Text::is_foreign(a, language)),
        Prim::IntToFloat => cx.float(i as f64),

        Prim::FloatAdd => cx.float(float(a) + float(b)),
        Prim::FloatSub => cx.float(float(a) - float(b)),
        Prim::FloatMul => cx.float(float(a) * float(b)),
        Prim::FloatDiv => cx.float(float(a) / float(b)),
        Prim::FloatNeg => cx.float(-float(a)),
        Prim::FloatAbs => cx.float(float(a).abs()),
        Prim::FloatSqrt => cx.float(float(a).sqrt()),
        Prim::FloatFloor => cx.float(float(a).floor()),
        Prim::FloatCeil => cx.float(float(a).ceil()),
        Prim::FloatCompare(comparison) => Value::bool(comparison.holds(float(a), float(b))),
        Prim::FloatFitsInt => Value::bool(float(a).abs() < Value::MAX_INT as f64),
        Prim::FloatToInt => Value::int(float(a) as i64),
        Prim::FloatCall(function) => cx.float((function.1)(float(a))),

        Prim::Load(field) => a.load(field),
        Prim::Store(field) => {
            a.store(cx, field, b);
            b
        }
        Prim::SetShape(shape) => {
            a.set_shape(shape);
            a
        }
        Prim::Allocate(shape) => {
            let words = cx.heap.change_shapes(|shapes| shapes.words_to_allocate(shape));
            debug_assert!(cx.heap.shapes().get(shape).kind.is_record && operands.len() <= words);
            cx.heap.allocate_record(shape, words, operands.iter().copied())
        }
        Prim::NewList(shape) => List::new(cx, shape, operands).into(),
        Prim::FilledList(shape) => List::from_fn(cx, shape, i as usize, |_| b).into(),
        Prim::ListGet => Gc::<List>::assume(a).items(cx)[j as usize],
        Prim::ListSet => {
            Gc::<List>::assume(a).items_mut(cx)[j as usize] = operand(2);
            operand(2)
        }
        Prim::ListPush => {
            Gc::<List>::assume(a).push(cx, b);
            a
        }
        Prim::TextByte => Value::int(Gc::<Text>::assume(a).bytes(cx)[j as usize].into()),
        Prim::Query(query) => (query.1)(cx, operands),
        _ => apply_to_words(*prim, a, b).expect("the other primitives are above"),
    }
}

/// The primitives that need nothing but their operands' own bits, which is why the optimiser can fold them.
#[inline(always)]
pub(crate) fn apply_to_words(prim: Prim, a: Value, b: Value) -> Option<Value> {
    let (i, j) = (a.assume_int(), b.assume_int());
    let fits = |int: i64| Value::bool(Value::checked_int(int).is_some());
    Some(match prim {
        Prim::Same => Value::bool(a == b),
        Prim::Not => Value::bool(a == Value::FALSE),
        Prim::IsTruthy => Value::bool(a.is_truthy()),
        Prim::IsBool => Value::bool(a.as_bool().is_some()),
        Prim::IntAddFits => fits(i + j),
        Prim::IntSubFits => fits(i - j),
        Prim::IntMulFits => fits(i.saturating_mul(j)),
        Prim::IntShlFits if (0..63).contains(&j) => fits(i.saturating_mul(1 << j)),
        Prim::IntShlFits => Value::FALSE,
        Prim::IntAdd => Value::int(i + j),
        Prim::IntSub => Value::int(i - j),
        Prim::IntMul => Value::int(i * j),
        Prim::IntFloorDiv => Value::int(i.div_euclid(j)),
        Prim::IntFloorMod => Value::int(i.rem_euclid(j)),
        Prim::IntAnd => Value::int(i & j),
        Prim::IntOr => Value::int(i | j),
        Prim::IntXor => Value::int(i ^ j),
        Prim::IntShl => Value::int(i << j),
        Prim::IntShr => Value::int(i >> j.min(63)),
        Prim::IntCompare(comparison) => Value::bool(comparison.holds(i, j)),
        Prim::IntInRange => Value::bool((i as u64) < j as u64),
        _ => return None,
    })
}
