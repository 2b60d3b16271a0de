//! Indexing and comparing lists and texts.

use crate::{Comparison, Context, Expr, Gc, List, Named, Operand, Prim, Query, RuleBuilder, Shape, Text, Value};

/// The position that `index` names in a sequence of `length` elements, counting from the end if it is negative.
/// Requires the index's shape, and declines one that is out of range or not an integer.
pub fn index(rule: &mut RuleBuilder, index: &Operand, length: &Operand) -> Option<Expr> {
    rule.require_shape(index);
    let (wanted, count) = (index.value.as_int()?, length.value.as_int()?);
    let in_range = |position: &Expr| Expr::prim(Prim::IntInRange, [position.clone(), length.expr.clone()]);
    if rule.branch_on(in_range(&index.expr), (0..count).contains(&wanted)) {
        return Some(index.expr.clone());
    }
    let is_negative = Expr::prim(Prim::IntCompare(Comparison::Less), [index.expr.clone(), Expr::int(0)]);
    let from_end = Expr::prim(Prim::IntAdd, [index.expr.clone(), length.expr.clone()]);
    (rule.branch_on(is_negative, wanted < 0) && rule.branch_on(in_range(&from_end), wanted >= -count))
        .then_some(from_end)
}

/// The element of a [`List`] at an [`index`]. Requires the list's shape, and declines anything else.
pub fn list_get(cx: &Context, rule: &mut RuleBuilder, list: &Operand, index: &Operand) -> Option<Expr> {
    Some(Expr::prim(Prim::ListGet, [list.expr.clone(), list_index(cx, rule, list, index)?]))
}

/// Sets the element that [`list_get`] would read, and yields `value`.
pub fn list_set(cx: &Context, rule: &mut RuleBuilder, list: &Operand, index: &Operand, value: Expr) -> Option<Expr> {
    Some(Expr::prim(Prim::ListSet, [list.expr.clone(), list_index(cx, rule, list, index)?, value]))
}

fn list_index(cx: &Context, rule: &mut RuleBuilder, list: &Operand, position: &Operand) -> Option<Expr> {
    rule.require_shape(list);
    let value = Value::int(list.value.downcast::<List>(cx)?.len(cx) as i64);
    index(rule, position, &Operand { expr: list.expr.clone().load(List::LENGTH), value })
}

/// A new [`List`] of `shape` with `count` copies of `value`. Requires the count's shape, and declines one that is
/// negative, not an integer, or so large that the memory limit must be checked first.
pub fn filled_list(rule: &mut RuleBuilder, shape: Shape, count: &Operand, value: Expr) -> Option<Expr> {
    const LIMIT: i64 = 1 << 13;
    rule.require_shape(count);
    let is_small = Expr::prim(Prim::IntInRange, [count.expr.clone(), Expr::int(LIMIT)]);
    rule.branch_on(is_small, (0..LIMIT).contains(&count.value.as_int()?))
        .then(|| Expr::prim(Prim::FilledList(shape), [count.expr.clone(), value]))
}

/// Whether two [`Text`]s have the same bytes. Requires both shapes, and declines anything else.
pub fn texts_equal(cx: &Context, rule: &mut RuleBuilder, a: &Operand, b: &Operand) -> Option<Expr> {
    static SAME_BYTES: Query = Named("same_bytes", |cx, texts| {
        Value::bool(Gc::<Text>::assume(texts[0]).has_same_bytes(cx, Gc::assume(texts[1])))
    });
    let are_texts = [a, b].map(|text| rule.require_shape(text).holds::<Text>(cx)) == [true; 2];
    let [a, b] = [a, b].map(|text| text.expr.clone());
    let first_byte = |text: &Expr| Expr::prim(Prim::TextByte, [text.clone(), Expr::int(0)]);
    // Most texts that differ do so in their length or their first byte, which takes no call to find.
    are_texts.then(|| {
        a.clone().load(Text::LENGTH).bind(|length| {
            let is_length = |wanted| length.clone().same(Expr::int(wanted));
            let rest_is_same = is_length(1).or(Expr::prim(Prim::Query(&SAME_BYTES), [a.clone(), b.clone()]));
            let bytes_are_same = is_length(0).or(first_byte(&a).same(first_byte(&b)).and(rest_is_same));
            length.clone().same(b.load(Text::LENGTH)).and(bytes_are_same)
        })
    })
}
