//! Calls that end with `*rest`, with `**keywords`, or with both.

use dlr_core::Binder;
use dlr_core::library::Table;
use dlr_core::protocol::CallShape;

use super::{bind_call, native};
use crate::objects::dict::DICT;
use crate::objects::tuple::TUPLE;
use crate::prelude::*;
use crate::runtime::displays;

/// Each length of tuple gets a rule, up to this one.
const MAX_UNPACKED: usize = 8;

/// The arguments are the callee, the positional ones, the iterable, the keywords' values, then the mapping.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CallSpread {
    /// Of those that are written out.
    pub call: CallShape,
    pub has_iterable: bool,
    pub has_mapping: bool,
}

/// The positional arguments, the iterable, the keywords' values and the mapping.
type Parts<'a, T> = (&'a [T], Option<&'a T>, &'a [T], Option<&'a T>);

impl CallSpread {
    fn parts<'a, T>(&self, args: &'a [T]) -> Parts<'a, T> {
        let (positional, rest) = args[1..].split_at(self.call.positional);
        let (iterable, rest) = rest.split_at(self.has_iterable.into());
        let (named, mapping) = rest.split_at(self.call.keywords.len());
        (positional, iterable.first(), named, mapping.first())
    }

    fn perform(&self, cx: &mut Context, args: &[Value]) -> Result<Value> {
        let (positional, iterable, named, mapping) = self.parts(args);
        let all = List::new(cx, Shape::LIST, positional);
        if let Some(&iterable) = iterable {
            if positional.is_empty() && !iterable.is::<List>(cx) && !ops::is_iterable(cx, iterable) {
                let (callee, kind) = (displays::title(cx, args[0])?, type_name(cx, iterable));
                return Err(type_error(format!("{callee} argument after * must be an iterable, not {kind}")));
            }
            displays::extend(cx, &[all.into(), iterable])?;
        }
        let only = mapping.and_then(|&mapping| Dict::exact(cx, mapping)).filter(|_| named.is_empty());
        if only.is_some() || mapping.is_none() && named.is_empty() {
            return ops::call_with_dict(cx, args[0], all, only);
        }
        let keywords = Dict::new(cx);
        for (name, &value) in self.call.keywords.iter().zip(named) {
            keywords.set(cx, new_str(cx, name), value)?;
        }
        mapping.map(|&mapping| displays::merge_keywords(cx, &[args[0], keywords.into(), mapping])).transpose()?;
        ops::call_with_dict(cx, args[0], all, Some(keywords))
    }
}

impl Binder for CallSpread {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let (positional, iterable, named, mapping) = self.parts(args);
        let has_no_more_keywords = mapping.is_none_or(|mapping| is_empty_dict(cx, rule, mapping));
        let elements = has_no_more_keywords.then(|| iterable.map_or(Some(Vec::new()), |it| elements(cx, rule, it)));
        let Some(elements) = elements.flatten() else {
            let this = self.clone();
            return Ok(native("call_spread", move |cx, args| this.perform(cx, args), Operand::exprs(args)));
        };
        let call = CallShape { positional: positional.len() + elements.len(), ..self.call.clone() };
        bind_call(cx, rule, &args[0], &call, &[positional, &elements, named].concat())
    }
}

fn is_empty_dict(cx: &Context, rule: &mut RuleBuilder, mapping: &Operand) -> bool {
    let is_dict = rule.require_shape(mapping) == DICT.shape(cx);
    mapping.value.downcast::<Table>(cx).filter(|_| is_dict).is_some_and(|table| {
        let has = |field, value| mapping.expr.clone().load(field).same(value);
        let is_empty = has(Table::LENGTH, Expr::int(0)).and(has(Table::EXTRA[0], Expr::nil()));
        rule.branch_on(is_empty, table.is_empty(cx) && table.get(cx).extra[0].is_nil())
    })
}

/// The elements of a short tuple. A list's might change between the test and their use.
fn elements(cx: &Context, rule: &mut RuleBuilder, iterable: &Operand) -> Option<Vec<Operand>> {
    let is_tuple = rule.require_shape(iterable) == TUPLE.shape(cx);
    let items = iterable.value.downcast::<List>(cx).filter(|_| is_tuple)?.items(cx);
    let length = || iterable.expr.clone().load(List::LENGTH);
    if items.len() > MAX_UNPACKED {
        rule.require(!Expr::prim(Prim::IntInRange, [length(), Expr::int(MAX_UNPACKED as i64 + 1)]));
        return None;
    }
    rule.require(length().same(Expr::int(items.len() as i64)));
    let element = |(&value, index)| {
        let expr = Expr::prim(Prim::ListGet, [iterable.expr.clone(), Expr::int(index)]);
        Operand { expr, value }
    };
    Some(items.iter().zip(0..).map(element).collect())
}
