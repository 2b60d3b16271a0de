//! Union, intersection and the two differences. The operators also serve a dict's keys and items.

use dlr_core::library::Table;

use super::{FROZENSET, SET, Set, for_each_hashed};
use crate::objects::dict::is_set_like;
use crate::prelude::*;

type Change = fn(&mut Context, Set, Value) -> Result<()>;
/// Makes a new set of the receiver and the other operands.
type Derive = fn(&mut Context, Value, Gc<List>) -> Result<Set>;

pub(super) fn as_set(cx: &mut Context, iterable: Value) -> Result<Set> {
    Set::of(cx, iterable).map_or_else(|| Set::collect(cx, SET.shape(cx), iterable), Ok)
}

fn unite(cx: &mut Context, set: Set, other: Value) -> Result<()> {
    set.add_all(cx, other)
}

/// Whether the element was there.
fn take_out(cx: &mut Context, set: Set, hash: i64, element: Value) -> Result<bool> {
    Ok(set.find(cx, hash, element)?.and_then(|position| set.0.remove_at(cx, position)).is_some())
}

fn subtract(cx: &mut Context, set: Set, other: Value) -> Result<()> {
    if let Some(larger) = Set::of(cx, other).filter(|other| other.0.len(cx) * 2 > set.0.len(cx)) {
        return keep(cx, set, set.into(), |cx, hash, element| Ok(larger.find(cx, hash, element)?.is_none()));
    }
    keep_going(cx, set, other, |cx, hash, element| take_out(cx, set, hash, element).map(drop))
}

/// Visits the elements of `other`, which `visit` may change if it is `set`.
fn keep_going(
    cx: &mut Context,
    set: Set,
    other: Value,
    visit: impl FnMut(&mut Context, i64, Value) -> Result<()>,
) -> Result<()> {
    let other = if other == set.into() { Set::collect(cx, SET.shape(cx), other)?.into() } else { other };
    for_each_hashed(cx, other, visit)
}

/// Leaves in `set` the elements of `source` that pass `test`.
fn keep(
    cx: &mut Context,
    set: Set,
    source: Value,
    test: impl Fn(&mut Context, i64, Value) -> Result<bool>,
) -> Result<()> {
    let (kept, is_distinct) = (Set(Table::new(cx, SET.shape(cx))), Set::of(cx, source).is_some());
    for_each_hashed(cx, source, |cx, hash, element| {
        if test(cx, hash, element)? && (is_distinct || kept.find(cx, hash, element)?.is_none()) {
            kept.0.insert_new(cx, hash, element, Value::NIL)
        } else {
            Ok(())
        }
    })?;
    set.0.assign(cx, kept.0)
}

fn intersect(cx: &mut Context, set: Set, other: Value) -> Result<()> {
    intersect_into(cx, set, set, other)
}

fn intersect_into(cx: &mut Context, result: Set, set: Set, other: Value) -> Result<()> {
    let (source, filter) = Set::of(cx, other)
        .filter(|other| other.0.len(cx) > set.0.len(cx))
        .map_or((other, set), |larger| (set.into(), larger));
    keep(cx, result, source, |cx, hash, element| Ok(filter.find(cx, hash, element)?.is_some()))
}

fn toggle(cx: &mut Context, set: Set, other: Value) -> Result<()> {
    let other = as_set(cx, other)?.into();
    keep_going(cx, set, other, |cx, hash, element| {
        if take_out(cx, set, hash, element)? { Ok(()) } else { set.0.insert_new(cx, hash, element, Value::NIL) }
    })
}

/// The shape of the result of an operation on `this`.
fn result_shape(cx: &Context, this: Value) -> Shape {
    if FROZENSET.has_instance(cx, this) { FROZENSET.shape(cx) } else { SET.shape(cx) }
}

pub(super) fn copy_of(cx: &mut Context, this: Value) -> Result<Set> {
    Set::collect(cx, result_shape(cx, this), this)
}

/// A copy of `this`, changed by each of `others`.
fn derived(cx: &mut Context, this: Value, others: Gc<List>, change: Change) -> Result<Set> {
    let set = copy_of(cx, this)?;
    ops::for_each(cx, others.into(), |cx, other| change(cx, set, other)).map(|()| set)
}

fn united(cx: &mut Context, this: Value, others: Gc<List>) -> Result<Set> {
    derived(cx, this, others, unite)
}

fn subtracted(cx: &mut Context, this: Value, others: Gc<List>) -> Result<Set> {
    derived(cx, this, others, subtract)
}

fn toggled(cx: &mut Context, this: Value, others: Gc<List>) -> Result<Set> {
    derived(cx, this, others, toggle)
}

/// It does not start from a copy of `this`, which may be far larger than the result.
fn intersected(cx: &mut Context, this: Value, others: Gc<List>) -> Result<Set> {
    let Some(first) = others.item(cx, 0) else { return copy_of(cx, this) };
    let result = Set(Table::new(cx, result_shape(cx, this)));
    if let Some(set) = Set::of(cx, this).filter(|_| !is_set_like(cx, first)) {
        intersect_into(cx, result, set, first)?;
    } else {
        let (view, other) = if is_set_like(cx, this) { (this, first) } else { (first, this) };
        let (walked, searched) = walked_and_searched(cx, view, other)?;
        ops::for_each(cx, walked, |cx, element| {
            if ops::contains(cx, searched, element)? { result.add(cx, element) } else { Ok(()) }
        })?;
    }
    for index in 1..others.len(cx) {
        let other = others.items(cx)[index];
        intersect(cx, result, other)?;
    }
    Ok(result)
}

/// For finding what a set or a view shares with `other`. The smaller is walked, if either can be searched quickly.
fn walked_and_searched(cx: &mut Context, this: Value, other: Value) -> Result<(Value, Value)> {
    let is_plain_set = other.shape() == SET.shape(cx) || other.shape() == FROZENSET.shape(cx);
    let can_swap = is_plain_set || is_set_like(cx, this) && is_set_like(cx, other);
    Ok(if can_swap && element_count(cx, other)? > element_count(cx, this)? { (this, other) } else { (other, this) })
}

/// The length of a set or of a dict's view.
pub(super) fn element_count(cx: &mut Context, value: Value) -> Result<usize> {
    match Set::of(cx, value) {
        Some(set) => Ok(set.0.len(cx)),
        None => ops::length(cx, value),
    }
}

fn operator(cx: &mut Context, left: Value, right: Value, derive: Derive) -> Result<Value> {
    let are_sets = Set::of(cx, left).and(Set::of(cx, right)).is_some();
    if !are_sets && !is_set_like(cx, left) && !is_set_like(cx, right) {
        return Ok(not_implemented(cx));
    }
    // With a dict's view, the result is never frozen.
    let left = if !are_sets && FROZENSET.has_instance(cx, left) {
        Set::collect(cx, SET.shape(cx), left)?.into()
    } else {
        left
    };
    let others = List::new(cx, Shape::LIST, &[right]);
    derive(cx, left, others).map(Value::from)
}

macro_rules! operations {
    ($($change:ident $derive:ident: $method:ident $update:ident $plain:ident $reflected:ident $in_place:ident;)*) => {
        #[natives]
        pub(crate) mod algebra {
            $(#[native]
            fn $plain(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
                operator(cx, this, other, $derive)
            }

            #[native]
            fn $reflected(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
                operator(cx, other, this, $derive)
            })*

            #[native]
            fn isdisjoint(cx: &mut Context, this: Value, other: Value) -> Result<bool> {
                let (walked, searched) = walked_and_searched(cx, this, other)?;
                let mut elements = ops::Iteration::new(cx, walked)?;
                while let Some(element) = elements.next(cx)? {
                    if ops::contains(cx, searched, element)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
        }

        #[natives]
        pub(super) mod derivations {
            $(#[native]
            fn $method(cx: &mut Context, this: Value, others: Rest) -> Result<Set> {
                $derive(cx, this, others.0)
            })*
        }

        #[natives]
        pub(super) mod updates {
            $(#[native]
            fn $update(cx: &mut Context, this: Set, others: Rest) -> Result<()> {
                ops::for_each(cx, others.0.into(), |cx, other| $change(cx, this, other))
            }

            #[native]
            fn $in_place(cx: &mut Context, this: Set, other: Value) -> Result<Value> {
                if Set::of(cx, other).is_some() { $change(cx, this, other).map(|()| this.into()) } else { Ok(not_implemented(cx)) }
            })*
        }
    };
}

operations! {
    unite united: union update __or__ __ror__ __ior__;
    intersect intersected: intersection intersection_update __and__ __rand__ __iand__;
    subtract subtracted: difference difference_update __sub__ __rsub__ __isub__;
    toggle toggled: symmetric_difference symmetric_difference_update __xor__ __rxor__ __ixor__;
}
