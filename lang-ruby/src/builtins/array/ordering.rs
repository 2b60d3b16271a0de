//! Sorting, and the least and greatest elements.

use dlr_core::library::sort::{self, Order};
use dlr_core::{Comparison, Prim};

use super::comparing::each;
use crate::prelude::*;
use crate::support::calls::{as_ordering, compare};

fn is_less(cx: &mut Context, a: Value, b: Value) -> Result<bool> {
    Ok(compare(cx, b, a)?.is_gt())
}

fn is_plain(cx: &Context, key: Value) -> bool {
    [Builtin::String, Builtin::Array].into_iter().any(|class| key.shape() == class.shape(cx))
}

/// For the likes of `[a, b].min`, whose Array the JIT can then remove.
fn inline_foremost(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    const MAX_ELEMENTS: i64 = 4;
    let (items, length) = (
        args[0].value.downcast::<List>(cx).map_or(&[][..], |it| it.items(cx)),
        args[0].expr.clone().load(List::LENGTH),
    );
    let is_few = Expr::prim(Prim::IntInRange, [length.clone(), Expr::int(MAX_ELEMENTS + 1)]);
    if !rule.branch_on(is_few, items.len() as i64 <= MAX_ELEMENTS) {
        return Ok(None);
    }
    rule.require(length.same(Expr::int(items.len() as i64)));
    let element =
        |(&value, index)| Operand { expr: Expr::prim(Prim::ListGet, [args[0].expr.clone(), Expr::int(index)]), value };
    let elements: Vec<Operand> = items.iter().zip(0..).map(element).collect();
    let beats = if rule.require_same(&args[1]) == Value::int(1) { Comparison::Less } else { Comparison::Greater };
    let mut have_shape =
        |shape| elements.iter().all(|it| rule.branch_on(it.expr.clone().has_shape(shape), it.value.shape() == shape));
    let beats = if have_shape(Shape::INT) {
        Prim::IntCompare(beats)
    } else if have_shape(Shape::FLOAT) && elements.iter().all(|float| is_number(rule, float)) {
        Prim::FloatCompare(beats)
    } else {
        return Ok(None);
    };
    Ok(Operand::exprs(&elements).reduce(|best, next| {
        best.bind(|best| Expr::if_else(Expr::prim(beats, [next.clone(), best.clone()]), next, best))
    }))
}

fn is_number(rule: &mut RuleBuilder, float: &Operand) -> bool {
    let equals_itself = Expr::prim(Prim::FloatCompare(Comparison::Equal), [float.expr.clone(), float.expr.clone()]);
    rule.branch_on(equals_itself, float.value.as_float().is_some_and(|float| !float.is_nan()))
}

#[natives]
pub mod methods {
    #[native]
    fn sort(cx: &mut Context, this: Array, block: Block) -> Result<Gc<List>> {
        let shape = Builtin::Array.shape(cx);
        let Some(block) = block.0 else {
            return sort::sorted(cx, shape, this.0, Order::NaturalOr(is_plain, &mut is_less));
        };
        let mut is_less = |cx: &mut Context, a, b| {
            let order = yield_values(cx, block, &[b, a])?;
            Ok(as_ordering(cx, order, b, a)?.is_gt())
        };
        sort::sorted(cx, shape, this.0, Order::By(&mut is_less))
    }

    /// The elements in the order of `keys`, which has one for each.
    #[native]
    fn __sort_by_keys(cx: &mut Context, this: Array, keys: Array) -> Result<Gc<List>> {
        if keys.len(cx) != this.len(cx) {
            return Err(Builtin::RuntimeError.error(cx, "sort_by reentered"));
        }
        sort::sorted_by_keys(
            cx,
            Builtin::Array.shape(cx),
            this.0,
            keys.0,
            false,
            Order::NaturalOr(is_plain, &mut is_less),
        )
    }

    /// The first of the elements that come before all others in `direction`, which is 1 for upward and -1 for downward.
    #[native(inline = inline_foremost)]
    fn __foremost(cx: &mut Context, this: Array, direction: i64) -> Result<Option<Value>> {
        let Some(mut best) = this.item(cx, 0) else { return Ok(None) };
        if this.items(cx).iter().all(|item| item.is_int()) {
            let numbers = this.items(cx).iter().filter_map(|item| item.as_int());
            return Ok(if direction > 0 { numbers.min() } else { numbers.max() }.map(Value::int));
        }
        each(cx, this, |cx, index, item| {
            if index > 0 && compare(cx, best, item)? as i64 == direction {
                best = item;
            }
            Ok(())
        })?;
        Ok(Some(best))
    }

    /// Those that may be among the first `count` in `direction`, in no order. It is all of them unless they are numbers.
    #[native]
    fn __contenders(cx: &mut Context, this: Array, count: usize, direction: i64) -> Result<Array> {
        cx.reserve(this.len(cx) * 8)?;
        let numbers: Option<Vec<_>> = this.items(cx).iter().map(|item| item.as_int()).collect();
        let Some(mut numbers) = numbers.filter(|numbers| count < numbers.len()) else { return Ok(this) };
        let (chosen, ..) = numbers.select_nth_unstable_by_key(count, |&number| number * direction.signum());
        Ok(Array::collect(cx, chosen.iter().map(|&number| Value::int(number))))
    }
}
