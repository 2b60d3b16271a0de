//! The methods of sets. The operators and comparisons also serve a dict's keys and items.

use dlr_core::library::Table;

use super::{FROZENSET, ITERATOR, SET, Set, Walk, for_each_hashed};
use crate::objects::dict::is_set_like;
use crate::objects::{comparisons, sequence};
use crate::prelude::*;

type Change = fn(&mut Context, Set, Value) -> Result<()>;

fn as_set(cx: &mut Context, iterable: Value) -> Result<Set> {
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
    let (source, filter) = Set::of(cx, other)
        .filter(|other| other.0.len(cx) >= set.0.len(cx))
        .map_or((other, set), |larger| (set.into(), larger));
    keep(cx, set, source, |cx, hash, element| Ok(filter.find(cx, hash, element)?.is_some()))
}

fn toggle(cx: &mut Context, set: Set, other: Value) -> Result<()> {
    let other = as_set(cx, other)?.into();
    keep_going(cx, set, other, |cx, hash, element| {
        if take_out(cx, set, hash, element)? { Ok(()) } else { set.0.insert_new(cx, hash, element, Value::NIL) }
    })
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
    // With a dict's view, the result is never frozen.
    let left = if !are_sets && FROZENSET.has_instance(cx, left) {
        Set::collect(cx, SET.shape(cx), left)?.into()
    } else {
        left
    };
    derived(cx, left, List::new(cx, Shape::LIST, &[right]), change).map(Value::from)
}

fn is_within(cx: &mut Context, inner: Value, outer: Value) -> Result<bool> {
    if let Some((inner, outer)) = Set::of(cx, inner).zip(Set::of(cx, outer)) {
        let mut position = 0;
        while let Some(entry) = inner.0.next_entry(cx, position) {
            cx.poll()?;
            if outer.find(cx, entry.hash, entry.key)?.is_none() {
                return Ok(false);
            }
            position = entry.position + 1;
        }
        return Ok(true);
    }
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
    let mut length = |value| Set::of(cx, value).map(|set| set.0.len(cx)).map_or_else(|| ops::length(cx, value), Ok);
    Ok(Some(comparison.holds(length(this)?, length(other)?) && is_within(cx, inner, outer)?))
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

            )*

            #[native]
            fn isdisjoint(cx: &mut Context, this: Value, other: Value) -> Result<bool> {
                let mut elements = ops::Iteration::new(cx, other)?;
                while let Some(element) = elements.next(cx)? {
                    if ops::contains(cx, this, element)? {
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
                derived(cx, this, others.0, $change)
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
        ITERATOR.alloc(
            cx,
            Walk {
                taken: 0,
                set: Some(Set(this)),
                order: super::super::order::customary(cx, this),
                position: 0,
                length: this.len(cx),
            },
        )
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
    fn __reduce__(cx: &mut Context, this: Set) -> Result<Value> {
        let state = ops::call_method(cx, this.into(), "__getstate__", &[])?;
        Ok(new_tuple(
            cx,
            &[class_of(cx, this.into()).into(), new_tuple(cx, &[new_list(cx, this.elements(cx).items(cx))]), state],
        ))
    }

    #[native]
    fn copy(cx: &mut Context, this: Value) -> Result<Set> {
        if this.shape() == FROZENSET.shape(cx) {
            return Set::from_value(cx, this);
        }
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
    fn __new__(cx: &mut Context, class: Gc<Type>, iterable: Option<Value>, keywords: Keywords) -> Result<Set> {
        ops::refuse_keywords(cx, class, &FROZENSET, keywords)?;
        if let Some(same) = iterable.filter(|it| it.shape() == FROZENSET.shape(cx) && class.is_exactly(cx, &FROZENSET))
        {
            return Set::from_value(cx, same);
        }
        Set::collect(cx, class.get(cx).shape, iterable.unwrap_or_else(|| new_tuple(cx, &[])))
    }

    #[native]
    fn __hash__(cx: &Context, this: Gc<Table>) -> i64 {
        // `collections.abc.Set._hash` must give the same.
        let shuffle = |hash: u64| (hash ^ 89_869_747 ^ hash << 16).wrapping_mul(3_644_798_167);
        let seed = (this.len(cx) as u64 + 1).wrapping_mul(1_927_868_237);
        let hash = this.entries(cx).fold(seed, |hash, entry| hash ^ shuffle(entry.hash as u64));
        match (hash ^ hash >> 11 ^ hash >> 25).wrapping_mul(69069).wrapping_add(907_133_923) as i64 {
            -1 => 590_923_713,
            hash => hash,
        }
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
