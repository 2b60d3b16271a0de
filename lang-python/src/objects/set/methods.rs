//! The methods of sets. The comparisons also serve a dict's keys and items.

use dlr_core::library::Table;

use super::operations::{as_set, copy_of, element_count};
use super::{FROZENSET, ITERATOR, SET, Set, Walk};
use crate::objects::dict::is_set_like;
use crate::objects::{comparisons, sequence};
use crate::prelude::*;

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
    Ok(Some(comparison.holds(element_count(cx, this)?, element_count(cx, other)?) && is_within(cx, inner, outer)?))
}
comparisons!(Value);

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
        copy_of(cx, this)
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
    fn __hash__(cx: &mut Context, this: Gc<Table>) -> Value {
        /// The extra field that keeps the hash, which takes time in proportion to the size.
        const HASH: usize = 1;
        if this.get(cx).extra[HASH].is_nil() {
            let hash = cx.integer(hash_of_elements(cx, this));
            this.get_mut(cx).extra[HASH] = hash;
        }
        this.get(cx).extra[HASH]
    }

    fn hash_of_elements(cx: &Context, this: Gc<Table>) -> i64 {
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
        iterable.map_or(Ok(()), |iterable| Set(this).add_all(cx, iterable))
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
