//! The built-ins that consume an iterator, as loops in rules. The JIT compiles such a loop, and inlines a generator
//! into it, where a loop in Rust would pay for a call of each step.

use dlr_core::{Label, Variable};

use crate::Operator;
use crate::binders::{Binary, Compare, Iter, Next, Truth, require_class, site};
use crate::objects::generator::GENERATOR;
use crate::prelude::*;

/// Runs `body` for each element of `source`, if that is an iterator that runs script code. `body` may leave by the label
/// with a result; otherwise the result is `finish`.
fn consume(
    cx: &Context,
    rule: &mut RuleBuilder,
    source: &Operand,
    finish: Expr,
    body: impl FnOnce(Expr, &Label) -> Expr,
) -> Option<Expr> {
    let class = require_class(cx, rule, source);
    [&GENERATOR, &super::iterators::MAP, &super::iterators::ZIP].iter().find(|lazy| class.is_exactly(cx, lazy))?;
    // The loop's own sites should see this caller's elements alone.
    rule.keep_private();
    let done = Label::new("done");
    Some(site(Iter, [source.expr.clone()]).bind(|iterator| {
        let turn = site(Next, [iterator])
            .bind(|element| Expr::if_else(element.clone().is_missing(), done.goto(finish), body(element, &done)));
        done.around(Expr::repeat(turn))
    }))
}

/// Appends the elements to `list`, and yields nil.
pub(crate) fn extend(cx: &Context, rule: &mut RuleBuilder, list: &Operand, source: &Operand) -> Option<Expr> {
    consume(cx, rule, source, Expr::nil(), |element, _| Expr::prim(Prim::ListPush, [list.expr.clone(), element]))
}

/// `any` if `wanted` is true, and otherwise `all`.
pub(super) fn search(cx: &Context, rule: &mut RuleBuilder, source: &Operand, wanted: bool) -> Option<Expr> {
    consume(cx, rule, source, Expr::constant(!wanted), |element, done| {
        Expr::if_then(site(Truth, [element]).same(Expr::constant(wanted)), done.goto(Expr::constant(wanted)))
    })
}

/// `min` or `max`. `empty` is what happens if there are no elements.
pub(super) fn extreme(
    cx: &Context,
    rule: &mut RuleBuilder,
    source: &Operand,
    beats: Comparison,
    empty: Expr,
) -> Option<Expr> {
    let best = Variable::temporary();
    let search = consume(cx, rule, source, Expr::if_else(best.get().is_missing(), empty, best.get()), |element, _| {
        let is_better = site(Compare { comparison: beats, is_condition: true }, [element.clone(), best.get()]);
        Expr::if_then(best.get().is_missing().or(is_better), best.set(element))
    })?;
    Some(Expr::scope([best.clone()], Expr::sequence([best.set(Expr::missing()), search])))
}

/// `sum`, which keeps the rounding errors of adding floats just as the native does.
pub(super) fn sum(cx: &Context, rule: &mut RuleBuilder, source: &Operand) -> Option<Expr> {
    let (total, lost) = (Variable::temporary(), Variable::temporary());
    let apply = |prim, a: &Expr, b: &Expr| Expr::prim(prim, [a.clone(), b.clone()]);
    let size = |float: &Expr| Expr::prim(Prim::FloatAbs, [float.clone()]);
    let zero = Expr::float(0.0);
    let is_within = |comparison, bound: Expr| apply(Prim::FloatCompare(comparison), &size(&lost.get()), &bound);
    let has_loss =
        is_within(Comparison::Greater, zero.clone()).and(is_within(Comparison::Less, Expr::float(f64::INFINITY)));
    let settled = Expr::if_else(has_loss, apply(Prim::FloatAdd, &total.get(), &lost.get()), total.get());
    let add_float = |b: Expr| {
        apply(Prim::FloatAdd, &total.get(), &b).bind(|next| {
            let error = |large: &Expr, small: &Expr| apply(Prim::FloatAdd, &apply(Prim::FloatSub, large, &next), small);
            let is_larger = apply(Prim::FloatCompare(Comparison::GreaterOrEqual), &size(&total.get()), &size(&b));
            let error = Expr::if_else(is_larger, error(&total.get(), &b), error(&b, &total.get()));
            Expr::sequence([lost.set(apply(Prim::FloatAdd, &lost.get(), &error)), total.set(next)])
        })
    };
    let additions = consume(cx, rule, source, settled.clone(), |element, _| {
        let add = |total_so_far| total.set(site(Binary(Operator::Add), [total_so_far, element.clone()]));
        let as_float = Expr::if_else(
            element.clone().has_shape(Shape::INT),
            Expr::prim(Prim::IntToFloat, [element.clone()]),
            element.clone(),
        );
        let to_float = as_float.bind(|float| {
            Expr::if_else(
                float.clone().has_shape(Shape::FLOAT),
                add_float(float),
                Expr::sequence([add(settled), lost.set(zero.clone())]),
            )
        });
        Expr::if_else(total.get().has_shape(Shape::FLOAT), to_float, add(total.get()))
    })?;
    Some(Expr::scope(
        [total.clone(), lost.clone()],
        Expr::sequence([total.set(Expr::int(0)), lost.set(zero), additions]),
    ))
}
