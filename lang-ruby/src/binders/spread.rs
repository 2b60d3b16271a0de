//! Calls whose arguments are known only when they run: those with `*` or `**`.

use dlr_core::library::{Storage, Table};
use dlr_core::protocol::CallShape;
use dlr_core::{Binder, Native};

use super::arguments::{RUBY2_KEYWORDS, WHOLE_HASH};
use super::calls::{self, Call, Target, find_super};
use crate::model::values::name_of;
use crate::prelude::*;
use crate::support::collections::{add_pairs, concatenate_splats};
use crate::support::exceptions::{Absence, no_method_error};

/// A call with more arguments than this gets no rule of its own.
const MAX_UNROLLED: usize = 6;

/// The Array or Hash for a call's only `*value` or `**value`. The call copies what it needs, so this does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Splat {
    Positional,
    Keywords,
}

impl Binder for Splat {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        rule.require_shape(&args[0]);
        let Operand { expr, value } = args[0].clone();
        Ok(match self {
            Self::Positional if Array::of(cx, value).is_none() => Native::new("splat", concatenate_splats).call([expr]),
            // The text keys of another language's mapping are names.
            Self::Keywords if crate::interop::is_foreign(cx, value) && value.storage(cx) == Some(Storage::Table) => {
                Expr::dynamic(Call::private("deconstruct_keys", 1), [expr, Expr::nil()])
            }
            Self::Keywords if Hash::of(cx, value).is_none() => {
                Native::new("splat", add_pairs).call([Expr::nil(), Expr::missing(), expr])
            }
            _ => expr,
        })
    }
}

/// Takes what the target says, an Array, a Hash of keywords or nil, and a block or nil.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spread(pub Target);

impl Binder for Spread {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let [heads @ .., list, keywords, block] = args else { unreachable!("lowering passes these") };
        rule.require_shape(list);
        rule.require_shape(keywords);
        let items = list.value.downcast::<List>(cx).expect("lowering passes an Array").items(cx).to_vec();
        let has_keywords = Hash::of(cx, keywords.value).is_some_and(|table| {
            !rule.branch_on(keywords.expr.clone().load(Table::LENGTH).same(Expr::int(0)), table.is_empty(cx))
        });
        let length = list.expr.clone().load(List::LENGTH);
        let is_short = Expr::prim(Prim::IntInRange, [length.clone(), Expr::int(MAX_UNROLLED as i64 + 1)]);
        let is_unrolled = !has_keywords && rule.branch_on(is_short, items.len() <= MAX_UNROLLED) && {
            rule.require(length.same(Expr::int(items.len() as i64)));
            !ends_with_keywords(cx, rule, list, &items)
        };
        if is_unrolled {
            let item = |(value, index)| Operand {
                expr: Expr::prim(Prim::ListGet, [list.expr.clone(), Expr::int(index)]),
                value,
            };
            let shape = CallShape { has_block: true, ..CallShape::positional(items.len()) };
            let unrolled = items.into_iter().zip(0..).map(item);
            let operands: Vec<_> = heads.iter().cloned().chain(unrolled).chain([block.clone()]).collect();
            return calls::bind(cx, rule, &self.0, &shape, &operands);
        }
        let (mut target, mut method) = (self.0.clone(), None);
        if target == Target::Super {
            let (name, found) = find_super(cx, rule, &heads[0])?;
            let found = found.ok_or_else(|| no_method_error(cx, heads[0].value, &name, Absence::Super, &[]))?;
            (target, method) = (Target::Given, Some(Expr::constant(found)));
        }
        let call = Native::new("spread", move |cx, args| dispatch(cx, &target, args));
        Ok(call.call(method.into_iter().chain(Operand::exprs(args))))
    }
}

fn is_flagged(cx: &Context, value: Value) -> bool {
    value.shape().has_property(cx, RUBY2_KEYWORDS) && value.is::<Table>(cx)
}

/// Whether the last of `items`, whose number is required, is a Hash from a `ruby2_keywords` method.
fn ends_with_keywords(cx: &mut Context, rule: &mut RuleBuilder, list: &Operand, items: &[Value]) -> bool {
    let is_possible = state(cx).globals(cx).lookup(cx, rule, &Name::new_static(RUBY2_KEYWORDS)).is_some();
    items.last().filter(|_| is_possible).is_some_and(|&value| {
        let expr = Expr::prim(Prim::ListGet, [list.expr.clone(), Expr::int(items.len() as i64 - 1)]);
        rule.require_shape(&Operand { expr, value });
        is_flagged(cx, value)
    })
}

fn dispatch(cx: &mut Context, target: &Target, args: &[Value]) -> Result<Value> {
    let [heads @ .., list, keywords, block] = args else { unreachable!("the rule passes these") };
    // Nothing collects before the callee has these values.
    let mut values = heads.to_vec();
    values.extend(list.downcast::<List>(cx).iter().flat_map(|list| list.items(cx)));
    let may_end_with_keywords = keywords.is_nil() && values.len() > heads.len();
    let keywords = values.pop_if(|last| may_end_with_keywords && is_flagged(cx, *last)).unwrap_or(*keywords);
    let mut shape = CallShape { has_block: true, ..CallShape::positional(values.len() - heads.len()) };
    if let Some(table) = Hash::of(cx, keywords) {
        let mut names = Vec::new();
        for entry in table.entries(cx).filter(|entry| is_symbol(cx, entry.key)).collect::<Vec<_>>() {
            names.push(name_of(cx, entry.key));
            values.push(entry.value);
        }
        if names.len() < table.len(cx) {
            values.insert(heads.len() + shape.positional, table.into());
            names.insert(0, Name::new_static(WHOLE_HASH));
        }
        shape.keywords = names.into();
    }
    values.push(*block);
    cx.dispatch(&Call { target: target.clone(), shape }, &values)
}
