//! What lists and tuples share, and the operators of all built-in sequences.

use dlr_core::library::index;
use dlr_core::rules;

use super::bytes::{BYTEARRAY, BYTES};
use super::int::INT;
use super::iterator::{self, LIST_ITERATOR, TUPLE_ITERATOR};
use super::list::LIST;
use super::slice::{Bounds, Subscript, bound, inline_part};
use super::str::STR;
use super::tuple::TUPLE;
use crate::binders::Operator;
use crate::prelude::*;

static SEQUENCES: [&TypeDef; 5] = [&LIST, &TUPLE, &STR, &BYTES, &BYTEARRAY];

/// `list` or `tuple`.
#[inline]
fn kind_of(cx: &Context, sequence: Gc<List>) -> &'static TypeDef {
    class_of(cx, sequence.into()).get(cx).layout
}

/// `other`, if it is of the same kind as `this`.
fn sibling(cx: &Context, this: Gc<List>, other: Value) -> Option<Gc<List>> {
    other.downcast(cx).filter(|&other| kind_of(cx, other).is(kind_of(cx, this)))
}

/// Whether the built-in method for `op` never returns `NotImplemented` for operands of these classes.
pub(crate) fn settles(cx: &Context, op: Operator, left: Gc<Type>, right: Gc<Type>) -> bool {
    let is_sequence = SEQUENCES.iter().any(|kind| left.is_exactly(cx, kind));
    match op {
        Operator::Add => is_sequence && left == right,
        Operator::Multiply => is_sequence && right.is_exactly(cx, &INT),
        Operator::Modulo => left.is_exactly(cx, &STR) && right.get(cx).definition.is_some(),
        _ => false,
    }
}

/// Whether comparing two instances of `class` always yields true or false.
pub(crate) fn compares_fully(cx: &Context, class: Gc<Type>) -> bool {
    SEQUENCES.iter().chain([&&INT]).any(|kind| class.is_exactly(cx, kind))
}

/// The message for an operator that a sequence has, but not for these operands.
pub(crate) fn operand_problem(cx: &Context, op: Operator, left: Value, right: Value) -> Option<String> {
    let kind = |value| SEQUENCES.iter().find(|kind| kind.has_instance(cx, value)).map(|kind| kind.name);
    let non_int = |count| format!("can't multiply sequence by non-int of type '{}'", type_name(cx, count));
    match (op, kind(left), kind(right)) {
        (Operator::Add, Some(kind @ ("bytes" | "bytearray")), _) => {
            Some(format!("can't concat {} to {kind}", type_name(cx, right)))
        }
        (Operator::Add, Some(kind), _) => {
            Some(format!("can only concatenate {kind} (not \"{}\") to {kind}", type_name(cx, right)))
        }
        (Operator::Multiply, Some(_), _) => Some(non_int(right)),
        (Operator::Multiply, _, Some(_)) => Some(non_int(left)),
        _ => None,
    }
}

/// The count in `sequence * count`, once there is room for that many copies of `bytes`. `None` if it is not an integer.
pub fn repetitions(cx: &mut Context, count: Value, bytes: usize) -> Result<Option<usize>> {
    if !ops::is_index(cx, count) {
        return Ok(None);
    }
    let count = ops::index(cx, count)?
        .as_integer::<i64>(cx)
        .ok_or_else(|| overflow_error("cannot fit 'int' into an index-sized integer"))?;
    let count = if bytes == 0 { 0 } else { count.max(0) as usize };
    cx.reserve(bytes.saturating_mul(count)).map(|()| Some(count))
}

pub(super) fn repeated(cx: &mut Context, this: Gc<List>, count: Value) -> Result<Option<Gc<List>>> {
    let Some(count) = repetitions(cx, count, this.len(cx) * size_of::<Value>())? else { return Ok(None) };
    if (count == 1 || this.is_empty(cx)) && this.shape() == TUPLE.shape(cx) {
        return Ok(Some(this));
    }
    let (items, shape) = (this.items(cx), kind_of(cx, this).shape(cx));
    Ok(Some(match *items {
        [item] => List::from_fn(cx, shape, count, |_| item),
        _ => List::from_fn(cx, shape, items.len() * count, |index| items[index % items.len()]),
    }))
}

/// The `repr` of each element, with commas between.
pub fn show_items(cx: &mut Context, items: Gc<List>) -> Result<String> {
    let (mut text, mut index) = (String::new(), 0);
    while let Some(item) = items.item(cx, index) {
        text += if index == 0 { "" } else { ", " };
        ops::write_repr(cx, &mut text, item)?;
        index += 1;
    }
    Ok(text)
}

/// The first position from `start`, and before `stop`, whose element equals `wanted`.
pub fn position(cx: &mut Context, items: Gc<List>, wanted: Value, start: usize, stop: usize) -> Result<Option<usize>> {
    for index in start..stop {
        cx.poll()?;
        let Some(item) = items.item(cx, index) else { break };
        if ops::equal(cx, item, wanted)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// Compares two sequences by their first unequal elements.
pub fn compare_items(cx: &mut Context, left: Gc<List>, right: Gc<List>, comparison: Comparison) -> Result<bool> {
    let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
    let mut index = if is_equality && left.len(cx) != right.len(cx) { usize::MAX } else { 0 };
    while let Some((a, b)) = left.item(cx, index).zip(right.item(cx, index)) {
        // An element that is shared takes no time, and cannot lead back here.
        if a != b && !cx.poll().and_then(|()| ops::equal(cx, a, b))? {
            return if is_equality {
                Ok(comparison == Comparison::NotEqual)
            } else {
                ops::compare(cx, comparison, a, b)
            };
        }
        index += 1;
    }
    Ok(comparison.holds(left.len(cx), right.len(cx)))
}

fn compare(cx: &mut Context, this: Gc<List>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    sibling(cx, this, other).map(|other| compare_items(cx, this, other, comparison)).transpose()
}
super::comparisons!(Gc<List>);

/// `list[int]` and its like.
#[natives]
pub mod generic {
    #[native(class)]
    fn __class_getitem__(cx: &mut Context, class: Value, arguments: Value) -> Result<Value> {
        crate::import::call_library(cx, "_generics", "GenericAlias", &[class, arguments])
    }
}

#[natives]
pub(super) mod methods {
    fn inline_len(_: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(Some(args[0].expr.clone().load(List::LENGTH)))
    }

    #[native(inline = inline_len)]
    fn __len__(cx: &Context, this: Gc<List>) -> usize {
        this.len(cx)
    }

    fn inline_get(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let kind = kind_of(cx, Gc::from_value(cx, args[0].value)?);
        let select = move |cx: &Context, this, bounds| Ok(part(cx, kind, Gc::from_value(cx, this)?, bounds));
        Ok(rules::list_get(cx, rule, &args[0], &args[1]).or_else(|| inline_part(cx, rule, args, select)))
    }

    #[inline]
    fn part(cx: &Context, kind: &'static TypeDef, this: Gc<List>, bounds: Bounds) -> Value {
        let (items, slice) = (this.items(cx), bounds.within(this.len(cx)));
        match slice.range() {
            Some(range) if range.len() == items.len() && this.shape() == TUPLE.shape(cx) => this.into(),
            Some(range) => List::new(cx, kind.shape(cx), &items[range]).into(),
            None => List::from_fn(cx, kind.shape(cx), slice.count, |index| items[slice.position(index)]).into(),
        }
    }

    #[native(inline = inline_get)]
    fn __getitem__(cx: &mut Context, this: Gc<List>, subscript: Value) -> Result<Value> {
        let kind = kind_of(cx, this);
        match Subscript::of(cx, subscript, kind.name)? {
            Subscript::Index(at) => index::element(at, this.len(cx))
                .map(|at| this.items(cx)[at])
                .ok_or_else(|| index_error(format!("{} index out of range", kind.name))),
            Subscript::Slice(bounds) => Ok(part(cx, kind, this, bounds)),
        }
    }

    fn iterator_class(cx: &Context, this: Value) -> &'static TypeDef {
        if LIST.has_instance(cx, this) { &LIST_ITERATOR } else { &TUPLE_ITERATOR }
    }

    fn inline_iter(cx: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(Some(iterator::start(cx, iterator_class(cx, args[0].value), args[0].expr.clone())))
    }

    #[native(inline = inline_iter)]
    fn __iter__(cx: &Context, this: Value) -> Value {
        iterator::new(cx, iterator_class(cx, this), this)
    }

    #[native]
    fn __contains__(cx: &mut Context, this: Gc<List>, item: Value) -> Result<bool> {
        Ok(position(cx, this, item, 0, usize::MAX)?.is_some())
    }

    #[native]
    fn __add__(cx: &mut Context, this: Gc<List>, other: Value) -> Result<Value> {
        let Some(other) = sibling(cx, this, other) else { return Ok(not_implemented(cx)) };
        let length = this.len(cx) + other.len(cx);
        cx.reserve(length * size_of::<Value>())?;
        let joined = List::with_capacity(cx, kind_of(cx, this).shape(cx), length);
        [this, other].into_iter().for_each(|part| joined.append(cx, part));
        Ok(joined.into())
    }

    fn inline_repeat(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let (this, list) = (Gc::<List>::from_value(cx, args[0].value)?, args[0].expr.clone());
        if this.shape() == TUPLE.shape(cx) {
            return Ok(None);
        }
        let is_single = rule.branch_on(list.clone().load(List::LENGTH).same(Expr::int(1)), this.len(cx) == 1);
        let element = Expr::prim(Prim::ListGet, [list, Expr::int(0)]);
        Ok(is_single.then(|| rules::filled_list(rule, kind_of(cx, this).shape(cx), &args[1], element)).flatten())
    }

    #[native(alias = "__rmul__", inline = inline_repeat)]
    fn __mul__(cx: &mut Context, this: Gc<List>, count: Value) -> Result<Value> {
        Ok(repeated(cx, this, count)?.map_or_else(|| not_implemented(cx), Value::from))
    }

    #[native]
    fn count(cx: &mut Context, this: Gc<List>, item: Value) -> Result<usize> {
        let (mut count, mut start) = (0, 0);
        while let Some(found) = position(cx, this, item, start, usize::MAX)? {
            (count, start) = (count + 1, found + 1);
        }
        Ok(count)
    }

    #[native]
    fn index(
        cx: &mut Context,
        this: Gc<List>,
        item: Value,
        #[default(Value::NIL)] start: Value,
        #[default(Value::NIL)] stop: Value,
    ) -> Result<usize> {
        let (start, stop, kind) = (bound(cx, start)?, bound(cx, stop)?, kind_of(cx, this).name);
        let [start, stop] = [start.unwrap_or(0), stop.unwrap_or(Value::MAX_INT)]
            .map(|bound| if bound < 0 { index::clamp(bound, this.len(cx)) } else { bound as usize });
        position(cx, this, item, start, stop)?.ok_or_else(|| value_error(format!("{kind}.index(x): x not in {kind}")))
    }
}
