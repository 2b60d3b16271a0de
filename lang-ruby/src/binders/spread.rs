//! Calls whose arguments are known only when they run: those with `*` or `**`.

use dlr_core::library::{Entry, Storage, Table};
use dlr_core::protocol::CallShape;
use dlr_core::{Binder, Named, Native, Node, Query};

use super::arguments::{RUBY2_KEYWORDS, WHOLE_HASH};
use super::calls::{self, Call, Target, find_super};
use crate::model::values::name_of;
use crate::prelude::*;
use crate::support::collections::{add_pairs, concatenate_splats};
use crate::support::exceptions::{Absence, no_method_error};

/// A call with more arguments or keywords than this gets no rule for their number.
const MAX_UNROLLED: usize = 6;
/// The methods whose rules depend on the very value of an argument.
const SENDERS: [&str; 3] = ["send", "__send__", "public_send"];
/// The rule for any other call is as long as the call.
const RULE_BYTES_PER_ARGUMENT: usize = 256;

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
        if let Some((names, values)) = unrolled_keywords(cx, rule, keywords)
            && let Some(target) = self.bind_unrolled(cx, rule, heads, list, (names, values), block)?
        {
            return Ok(target);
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

impl Spread {
    /// The rule for the call as if its arguments had been written out, if they are few or the callee gathers them.
    fn bind_unrolled(
        &self,
        cx: &mut Context,
        rule: &mut RuleBuilder,
        heads: &[Operand],
        list: &Operand,
        (names, keywords): (Vec<Name>, Vec<Operand>),
        block: &Operand,
    ) -> Result<Option<Expr>> {
        let items = list.value.downcast::<List>(cx).expect("lowering passes an Array").items(cx);
        let length = list.expr.clone().load(List::LENGTH);
        let is_short = Expr::prim(Prim::IntInRange, [length.clone(), Expr::int(MAX_UNROLLED as i64 + 1)]);
        let is_short = rule.branch_on(is_short, items.len() <= MAX_UNROLLED);
        if is_short {
            rule.require(length.same(Expr::int(items.len() as i64)));
        }
        let item =
            |(&value, index)| Operand { expr: Expr::prim(Prim::ListGet, [list.expr.clone(), Expr::int(index)]), value };
        let unrolled: Vec<_> = items.iter().take(MAX_UNROLLED + 1).zip(0..).map(item).collect();
        if !unrolled.is_empty() && names.is_empty() && ends_with_keywords(cx, rule, list) {
            return Ok(None);
        }
        let shape = CallShape { positional: unrolled.len(), keywords: names.into(), has_block: true };
        let operands = [heads, &unrolled, &keywords, std::slice::from_ref(block)].concat();
        // Rules are found by what their arguments are, so where there are many, the elements must be arguments.
        if is_short
            && rule.is_megamorphic()
            && matches!(&self.0, Target::Method(name, _) if SENDERS.contains(&name.as_str()))
        {
            return Ok(Some(Expr::dynamic(Call { target: self.0.clone(), shape }, Operand::exprs(&operands))));
        }
        let target = calls::bind(cx, rule, &self.0, &shape, &operands);
        match (unrolled.last().filter(|_| !is_short), target) {
            (None, target) => target.map(Some),
            (Some(_), Err(stop @ Error::Stop(_))) => Err(stop),
            (Some(last), target) => {
                Ok(target.ok().and_then(|target| gathering_the_rest(&target, &last.expr, &list.expr)))
            }
        }
    }
}

/// `target`, with all of `list` from `last` on where it had only `last`. That must be at the end of a rest parameter.
fn gathering_the_rest(target: &Expr, last: &Expr, list: &Expr) -> Option<Expr> {
    fn uses(expr: &Expr, part: &Expr) -> usize {
        usize::from(expr.is(part)) + expr.children().iter().map(|child| uses(child, part)).sum::<usize>()
    }
    let is_rest = |expr: &Expr| {
        matches!(expr.node(), Node::Prim(Prim::NewList(_))) && expr.children().last().is_some_and(|end| end.is(last))
    };
    let mut operands = target.children().to_vec();
    let rest = operands.iter_mut().find(|operand| is_rest(operand)).filter(|_| uses(target, last) == 1)?;
    let gather = Native::new("gather", |cx, args| {
        let [rest, list] = [args[0], args[1]].map(|list| list.downcast::<List>(cx).expect("both are lists"));
        cx.reserve(list.len(cx) * 8)?;
        let (start, others) = (rest.items(cx), list.items(cx).get(MAX_UNROLLED + 1..).unwrap_or_default());
        let item = |index: usize| start.get(index).copied().unwrap_or_else(|| others[index - start.len()]);
        Ok(List::from_fn(cx, rest.shape(), start.len() + others.len(), item).into())
    });
    *rest = gather.call([rest.clone(), list.clone()]);
    match target.node() {
        Node::Call => Some(operands.remove(0).call(operands)),
        Node::Native(native) => Some(native.call(operands)),
        _ => None,
    }
}

/// `[table, index]`: the key of an entry.
static KEY: Query = Named("key", |cx, args| nth_entry(cx, args).map_or(Value::NIL, |entry| entry.key));
/// `[table, index]`: the value of an entry.
static VALUE: Query = Named("value", |cx, args| nth_entry(cx, args).map_or(Value::NIL, |entry| entry.value));

fn nth_entry(cx: &Context, args: &[Value]) -> Option<Entry> {
    args[0].downcast::<Table>(cx)?.entries(cx).nth(args[1].as_int()? as usize)
}

/// The names and values in a Hash of keywords or nil, if the site can afford a rule for them.
fn unrolled_keywords(cx: &Context, rule: &mut RuleBuilder, keywords: &Operand) -> Option<(Vec<Name>, Vec<Operand>)> {
    let Some(table) = Hash::of(cx, keywords.value) else { return Some(Default::default()) };
    let length = keywords.expr.clone().load(Table::LENGTH);
    if rule.branch_on(length.clone().same(Expr::int(0)), table.is_empty(cx)) {
        return Some(Default::default());
    }
    if rule.is_megamorphic() || table.len(cx) > MAX_UNROLLED || !table.entries(cx).all(|entry| is_symbol(cx, entry.key))
    {
        rule.keep_private();
        return None;
    }
    rule.require(length.same(Expr::int(table.len(cx) as i64)));
    let keyword = |(entry, index): (Entry, i64)| {
        let part = |query| Expr::prim(Prim::Query(query), [keywords.expr.clone(), Expr::int(index)]);
        rule.require(part(&KEY).same(Expr::constant(entry.key)));
        (name_of(cx, entry.key), Operand { expr: part(&VALUE), value: entry.value })
    };
    Some(table.entries(cx).zip(0..).map(keyword).unzip())
}

fn is_flagged(cx: &Context, value: Value) -> bool {
    value.is::<Table>(cx) && value.shape().has_property(cx, RUBY2_KEYWORDS)
}

/// `[list]`
static ENDS_WITH_KEYWORDS: Query = Named("ends_with_keywords", |cx, args| {
    args[0].downcast::<List>(cx).and_then(|list| list.items(cx).last()).is_some_and(|&last| is_flagged(cx, last)).into()
});

/// Whether the last element of `list` is a Hash from a `ruby2_keywords` method.
fn ends_with_keywords(cx: &mut Context, rule: &mut RuleBuilder, list: &Operand) -> bool {
    state(cx).globals(cx).lookup(cx, rule, &Name::new_static(RUBY2_KEYWORDS)).is_some() && {
        let test = Expr::prim(Prim::Query(&ENDS_WITH_KEYWORDS), [list.expr.clone()]);
        rule.branch_on(test, ENDS_WITH_KEYWORDS.1(cx, &[list.value]) == Value::TRUE)
    }
}

fn dispatch(cx: &mut Context, target: &Target, args: &[Value]) -> Result<Value> {
    let [heads @ .., list, keywords, block] = args else { unreachable!("the rule passes these") };
    cx.reserve(list.downcast::<List>(cx).map_or(0, |list| list.len(cx)) * RULE_BYTES_PER_ARGUMENT)?;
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
