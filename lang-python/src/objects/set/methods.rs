//! The methods of sets. The operators and comparisons also serve a dict's keys and items.

use dlr_core::library::Table;

use super::{FROZENSET, ITERATOR, SET, Set, Walk};
use crate::objects::dict::is_set_like;
use crate::objects::{comparisons, sequence};
use crate::prelude::*;

type Change = fn(&mut Context, Set, Value) -> Result<()>;

fn as_set(cx: &mut Context, iterable: Value) -> Result<Set> {
    Set::of(cx, iterable).map_or_else(|| Set::collect(cx, SET.shape(cx), iterable), Ok)
}

fn unite(cx: &mut Context, set: Set, other: Value) -> Result<()> {
    ops::for_each(cx, other, |cx, element| set.add(cx, element))
}

fn subtract(cx: &mut Context, set: Set, other: Value) -> Result<()> {
    let other = Set::of(cx, other).map_or(other, |other| other.elements(cx).into());
    ops::for_each(cx, other, |cx, element| set.discard(cx, element).map(drop))
}

fn intersect(cx: &mut Context, set: Set, other: Value) -> Result<()> {
    let other = as_set(cx, other)?;
    ops::for_each(cx, set.elements(cx).into(), |cx, element| {
        if other.has(cx, element)? { Ok(()) } else { set.discard(cx, element).map(drop) }
    })
}

fn toggle(cx: &mut Context, set: Set, other: Value) -> Result<()> {
    let elements = as_set(cx, other)?.elements(cx);
    ops::for_each(
        cx,
        elements.into(),
        |cx, element| if set.discard(cx, element)? { Ok(()) } else { set.add(cx, element) },
    )
}

/// A copy of `this`, changed by each of `others`.
fn derived(cx: &mut Context, this: Value, others: Gc<List>, change: Change) -> Result<Set> {
    let class = if FROZENSET.has_instance(cx, this) { &FROZENSET } else { &SET };
    let set = Set::collect(cx, class.shape(cx), this)?;
    ops::for_each(cx, others.into(), |cx, other| change(cx, set, other)).map(|()| set)
}

fn operator(cx: &mut Context, left: Value, right: Value, change: Change) -> Result<Value> {
    let are_sets = Set::of(cx, left).and(Set::of(cx, right)).is_some();
    if !are_sets && !is_set_like(cx, left) && !is_set_like(cx, right) {
        return Ok(not_implemented(cx));
    }
    derived(cx, left, List::new(cx, Shape::LIST, &[right]), change).map(Value::from)
}

fn is_within(cx: &mut Context, inner: Value, outer: Value) -> Result<bool> {
    let mut elements = ops::Iteration::new(cx, inner)?;
    while let Some(element) = elements.next(cx)? {
        if !ops::contains(cx, outer, element)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn compare(cx: &mut Context, this: Value, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    if Set::of(cx, other).is_none() && !is_set_like(cx, other) {
        return Ok(None);
    }
    if comparison == Comparison::NotEqual {
        return Ok(compare(cx, this, other, Comparison::Equal)?.map(|is_equal| !is_equal));
    }
    let (inner, outer) = if matches!(comparison, Comparison::Greater | Comparison::GreaterOrEqual) {
        (other, this)
    } else {
        (this, other)
    };
    Ok(Some(comparison.holds(ops::length(cx, this)?, ops::length(cx, other)?) && is_within(cx, inner, outer)?))
}
comparisons!(Value);

macro_rules! operations {
    ($($change:ident: $method:ident $update:ident $plain:ident $reflected:ident $in_place:ident;)*) => {
        #[natives]
        pub(crate) mod algebra {
            $(#[native]
            fn $plain(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
                operator(cx, this, other, $change)
            }

            #[native]
            fn $reflected(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
                operator(cx, other, this, $change)
            }

            #[native]
            fn $method(cx: &mut Context, this: Value, others: Rest) -> Result<Set> {
                derived(cx, this, others.0, $change)
            })*

            #[native]
            fn isdisjoint(cx: &mut Context, this: Value, other: Value) -> Result<bool> {
                Ok(derived(cx, this, List::new(cx, Shape::LIST, &[other]), intersect)?.0.is_empty(cx))
            }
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
    unite: union update __or__ __ror__ __ior__;
    intersect: intersection intersection_update __and__ __rand__ __iand__;
    subtract: difference difference_update __sub__ __rsub__ __isub__;
    toggle: symmetric_difference symmetric_difference_update __xor__ __rxor__ __ixor__;
}

#[natives]
pub(super) mod common {
    #[native]
    fn __len__(cx: &Context, this: Gc<Table>) -> usize {
        this.len(cx)
    }

    #[native]
    fn __contains__(cx: &mut Context, this: Gc<Table>, element: Value) -> Result<bool> {
        Set(this).has(cx, element)
    }

    #[native]
    fn __iter__(cx: &Context, this: Gc<Table>) -> Value {
        ITERATOR.alloc(cx, Walk { set: Some(Set(this)), position: 0, length: this.len(cx) })
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Set) -> Result<Value> {
        let name = type_name(cx, this.into());
        ops::repr_guarded(cx, this.into(), &format!("{name}(...)"), |cx| {
            Ok(match sequence::show_items(cx, this.elements(cx))? {
                _ if this.0.is_empty(cx) => format!("{name}()"),
                items if this.0.shape() == SET.shape(cx) => format!("{{{items}}}"),
                items => format!("{name}({{{items}}})"),
            })
        })
    }

    #[native]
    fn copy(cx: &mut Context, this: Value) -> Result<Set> {
        derived(cx, this, List::new(cx, Shape::LIST, &[]), unite)
    }

    #[native]
    fn issubset(cx: &mut Context, this: Value, other: Value) -> Result<bool> {
        as_set(cx, other).and_then(|other| is_within(cx, this, other.into()))
    }

    #[native]
    fn issuperset(cx: &mut Context, this: Value, other: Value) -> Result<bool> {
        is_within(cx, other, this)
    }
}

#[natives]
pub(super) mod frozen {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, iterable: Option<Value>) -> Result<Set> {
        Set::collect(cx, class.get(cx).shape, iterable.unwrap_or_else(|| new_tuple(cx, &[])))
    }

    #[native]
    fn __hash__(cx: &Context, this: Gc<Table>) -> i64 {
        let scattered =
            this.entries(cx).map(|entry| (entry.hash as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29));
        (scattered.fold(0, |hash, part| hash ^ part) >> 2) as i64
    }
}

#[natives]
pub(super) mod mutable {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Table> {
        Table::new(cx, class.get(cx).shape)
    }

    #[native]
    fn __init__(cx: &mut Context, this: Gc<Table>, iterable: Option<Value>) -> Result<()> {
        this.clear(cx);
        iterable.map_or(Ok(()), |iterable| unite(cx, Set(this), iterable))
    }

    #[native]
    fn add(cx: &mut Context, this: Gc<Table>, element: Value) -> Result<()> {
        Set(this).add(cx, element)
    }

    #[native]
    fn discard(cx: &mut Context, this: Gc<Table>, element: Value) -> Result<()> {
        Set(this).discard(cx, element).map(drop)
    }

    #[native]
    fn remove(cx: &mut Context, this: Gc<Table>, element: Value) -> Result<()> {
        if Set(this).discard(cx, element)? { Ok(()) } else { Err(key_error(cx, element)) }
    }

    #[native]
    fn pop(cx: &mut Context, this: Gc<Table>) -> Result<Value> {
        this.pop_first(cx).map(|entry| entry.key).ok_or_else(|| errors::KEY_ERROR.error(cx, "pop from an empty set"))
    }

    #[native]
    fn clear(cx: &mut Context, this: Gc<Table>) {
        this.clear(cx);
    }
}
