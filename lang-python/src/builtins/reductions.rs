//! The built-ins that consume an iterable.

use dlr_core::protocol::BinaryOp;
use dlr_core::rules;

use super::loops;
use crate::Operator;
use crate::binders::{Compare, native, site};
use crate::objects::list;
use crate::prelude::*;

fn extreme(
    cx: &mut Context,
    name: &str,
    beats: Comparison,
    args: Gc<List>,
    key: Option<Value>,
    default: Option<Value>,
) -> Result<Value> {
    let source = match *args.items(cx) {
        [] => return Err(type_error(format!("{name} expected at least 1 argument, got 0"))),
        [iterable] => iterable,
        _ if default.is_some() => {
            return Err(type_error(format!(
                "Cannot specify a default for {name}() with multiple positional arguments"
            )));
        }
        _ => args.into(),
    };
    let mut best: Option<(Value, Value)> = None;
    ops::for_each(cx, source, |cx, item| {
        let score = key.map_or(Ok(item), |key| ops::call(cx, key, &[item]))?;
        if best.map_or(Ok(true), |(_, record)| ops::compare(cx, beats, score, record))? {
            best = Some((item, score));
        }
        Ok(())
    })?;
    best.map(|(item, _)| item).or(default).ok_or_else(|| empty(name))
}

fn empty(name: &str) -> Error {
    value_error(format!("{name}() iterable argument is empty"))
}

fn inline_extreme(
    cx: &Context,
    rule: &mut RuleBuilder,
    name: &'static str,
    beats: BinaryOp,
    args: &[Operand],
) -> Option<Expr> {
    match args {
        [source] => {
            loops::extreme(cx, rule, source, beats.comparison()?, native(name, move |_, _| Err(empty(name)), []))
        }
        [first, second] => {
            Some(Expr::if_else(rules::arithmetic(rule, beats, second, first)?, second.expr.clone(), first.expr.clone()))
        }
        [_, _, _] | [_, _, _, _] => {
            args.iter().all(|it| [Shape::INT, Shape::FLOAT].contains(&rule.require_shape(it))).then_some(())?;
            let comparison = Compare { comparison: beats.comparison()?, is_condition: true };
            rule.keep_private();
            Operand::exprs(args).reduce(|best, next| {
                best.bind(|best| Expr::if_else(site(comparison.clone(), [next.clone(), best.clone()]), next, best))
            })
        }
        _ => None,
    }
}

/// Whether any element's truth is `wanted`.
fn finds(cx: &mut Context, iterable: Value, wanted: bool) -> Result<bool> {
    let mut elements = ops::Iteration::new(cx, iterable)?;
    while let Some(element) = elements.next(cx)? {
        if ops::truth(cx, element)? == wanted {
            return Ok(true);
        }
    }
    Ok(false)
}

#[natives]
pub(super) mod functions {
    fn inline_min(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(inline_extreme(cx, rule, "min", BinaryOp::Less, args))
    }

    #[native(inline = inline_min)]
    fn min(
        cx: &mut Context,
        args: Rest,
        #[keyword] key: OrNil<Value>,
        #[keyword] default: Option<Value>,
    ) -> Result<Value> {
        extreme(cx, "min", Comparison::Less, args.0, key.0, default)
    }

    fn inline_max(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(inline_extreme(cx, rule, "max", BinaryOp::Greater, args))
    }

    #[native(inline = inline_max)]
    fn max(
        cx: &mut Context,
        args: Rest,
        #[keyword] key: OrNil<Value>,
        #[keyword] default: Option<Value>,
    ) -> Result<Value> {
        extreme(cx, "max", Comparison::Greater, args.0, key.0, default)
    }

    fn inline_sum(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(if let [source] = args { loops::sum(cx, rule, source) } else { None })
    }

    /// Adds up the elements. The rounding errors of adding floats are kept, and added at the end.
    #[native(inline = inline_sum)]
    fn sum(
        cx: &mut Context,
        iterable: Value,
        #[named]
        #[default(Value::int(0))]
        start: Value,
    ) -> Result<Value> {
        if start.is::<Text>(cx) {
            let (kind, empty) = match class_of(cx, start).get(cx).layout.name {
                "str" => ("strings", "''"),
                kind => (kind, "b''"),
            };
            return Err(type_error(format!("sum() can't sum {kind} [use {empty}.join(seq) instead]")));
        }
        let (mut total, mut lost) = (start, 0.0_f64);
        let settled = |cx: &Context, total: Value, lost: f64| {
            total.as_float().filter(|_| lost != 0.0 && lost.is_finite()).map_or(total, |sum| cx.float(sum + lost))
        };
        ops::for_each(cx, iterable, |cx, item| {
            total = if let Some(sum) = total.as_int().zip(item.as_int()).and_then(|(a, b)| Value::checked_int(a + b)) {
                sum
            } else if let Some((a, b)) = total.as_float().zip(item.as_float().or(item.as_int().map(|int| int as f64))) {
                lost += dlr_core::library::float::lost_in_sum(a, b);
                cx.float(a + b)
            } else {
                ops::binary(cx, Operator::Add, settled(cx, total, std::mem::take(&mut lost)), item)?
            };
            Ok(())
        })?;
        Ok(settled(cx, total, lost))
    }

    fn inline_any(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(loops::search(cx, rule, &args[0], true))
    }

    #[native(inline = inline_any)]
    fn any(cx: &mut Context, iterable: Value) -> Result<bool> {
        finds(cx, iterable, true)
    }

    fn inline_all(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(loops::search(cx, rule, &args[0], false))
    }

    #[native(inline = inline_all)]
    fn all(cx: &mut Context, iterable: Value) -> Result<bool> {
        finds(cx, iterable, false).map(|found| !found)
    }

    #[native]
    fn sorted(
        cx: &mut Context,
        iterable: Value,
        #[keyword] key: OrNil<Value>,
        #[keyword]
        #[default(false)]
        reverse: bool,
    ) -> Result<Gc<List>> {
        ops::collect(cx, iterable).and_then(|values| list::sorted(cx, values, key.0, reverse))
    }
}
