//! What an array does as a list would.

use dlr_core::Native;
use dlr_core::library::index;
use lang_python::objects::slice::Subscript;
use lang_python::objects::{iterator, sequence};
use lang_python::prelude::*;

use super::{ARRAY, Array};

#[inline]
fn position(cx: &Context, array: Array, at: i64, complaint: &str) -> Result<usize> {
    index::element(at, array.len(cx)).ok_or_else(|| index_error(complaint))
}

const ASSIGNMENT: &str = "array assignment index out of range";

/// The bytes of `other`, which must be an array of the same type. `purpose` goes in the error.
fn sibling(cx: &Context, this: Array, other: Value, purpose: [&str; 2]) -> Result<Vec<u8>> {
    let [verb, target] = purpose;
    let other = other
        .downcast::<Array>(cx)
        .ok_or_else(|| type_error(format!("can only {verb} array (not \"{}\") {target}", type_name(cx, other))))?
        .get(cx);
    if other.element == this.element {
        Ok(other.bytes.bytes(cx).into())
    } else {
        Err(type_error(format!("can only {verb} an array of the same kind")))
    }
}

fn find(cx: &mut Context, array: Array, wanted: Value, range: std::ops::Range<usize>) -> Result<Option<usize>> {
    for at in range {
        cx.poll()?;
        if at >= array.len(cx) {
            break;
        }
        if ops::compare(cx, Comparison::Equal, array.item(cx, at)?, wanted)? {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

fn delete_slice(cx: &mut Context, array: Array, slice: index::Slice) -> Result<()> {
    if let Some(range) = slice.range() {
        return array.splice(cx, range, &[]);
    }
    let doomed: dlr_core::FastSet<usize> = slice.positions().collect();
    let kept: Vec<u8> =
        (0..array.len(cx)).filter(|at| !doomed.contains(at)).flat_map(|at| array.raw(cx, at)).copied().collect();
    array.splice(cx, 0..array.len(cx), &kept)
}

fn compare(cx: &mut Context, this: Gc<Array>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let Some((left, right)) = other.downcast::<Array>(cx).map(|other| (*this.get(cx), *other.get(cx))) else {
        return Ok(None);
    };
    let mut at = 0;
    while at < left.len(cx).min(right.len(cx)) {
        let (a, b) = (left.item(cx, at)?, right.item(cx, at)?);
        if !ops::compare(cx, Comparison::Equal, a, b)? {
            return ops::compare(cx, comparison, a, b).map(Some);
        }
        cx.poll()?;
        at += 1;
    }
    Ok(Some(comparison.holds(left.len(cx), right.len(cx))))
}

lang_python::comparisons!(Gc<Array>);

#[natives]
pub(super) mod methods {
    #[native]
    fn __len__(cx: &Context, this: Gc<Array>) -> usize {
        this.get(cx).len(cx)
    }

    #[native]
    fn __iter__(cx: &Context, this: Value) -> Value {
        iterator::new(cx, &super::super::ITERATOR, this)
    }

    fn inline_get(_: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let read = |cx: &Context, args: &[Value]| {
            element(cx, *Gc::<Array>::from_value(cx, args[0])?.get(cx), i64::from_value(cx, args[1])?)
        };
        Ok((rule.require_shape(&args[1]) == Shape::INT)
            .then(|| Native::leaf("element", read).call(Operand::exprs(args))))
    }

    #[inline]
    fn element(cx: &Context, array: Array, at: i64) -> Result<Value> {
        array.item(cx, position(cx, array, at, "array index out of range")?)
    }

    #[native(inline = inline_get)]
    fn __getitem__(cx: &mut Context, this: Gc<Array>, subscript: Value) -> Result<Value> {
        let array = *this.get(cx);
        match Subscript::of(cx, subscript, "array")? {
            Subscript::Index(at) => element(cx, array, at),
            Subscript::Slice(bounds) => {
                let bytes: Vec<u8> =
                    bounds.within(array.len(cx)).positions().flat_map(|at| array.raw(cx, at)).copied().collect();
                Ok(ARRAY.alloc(cx, Array::new(cx, array.element, &bytes)))
            }
        }
    }

    #[native]
    fn __setitem__(cx: &mut Context, this: Gc<Array>, subscript: Value, value: Value) -> Result<()> {
        let array = *this.get(cx);
        let slice = match Subscript::of(cx, subscript, "array")? {
            Subscript::Slice(bounds) => bounds.within(array.len(cx)),
            Subscript::Index(at) => {
                let bytes = position(cx, array, at, ASSIGNMENT).and_then(|_| array.encode(cx, value))?;
                return position(cx, array, at, ASSIGNMENT).map(|at| array.write(cx, at, &bytes));
            }
        };
        let bytes = sibling(cx, array, value, ["assign", "to array slice"])?;
        let elements = bytes.chunks(array.element.size());
        match slice.range() {
            Some(range) => array.splice(cx, range, &bytes)?,
            None if bytes.is_empty() => delete_slice(cx, array, slice)?,
            None if elements.len() == slice.count => {
                slice.positions().zip(elements).for_each(|(at, element)| array.write(cx, at, element))
            }
            None => {
                return Err(value_error(format!(
                    "attempt to assign array of size {} to extended slice of size {}",
                    elements.len(),
                    slice.count
                )));
            }
        }
        Ok(())
    }

    #[native]
    fn __delitem__(cx: &mut Context, this: Gc<Array>, subscript: Value) -> Result<()> {
        let array = *this.get(cx);
        match Subscript::of(cx, subscript, "array")? {
            Subscript::Index(at) => {
                position(cx, array, at, ASSIGNMENT).and_then(|at| array.splice(cx, at..at + 1, &[]))
            }
            Subscript::Slice(bounds) => delete_slice(cx, array, bounds.within(array.len(cx))),
        }
    }

    #[native]
    fn __contains__(cx: &mut Context, this: Gc<Array>, item: Value) -> Result<bool> {
        Ok(find(cx, *this.get(cx), item, 0..usize::MAX)?.is_some())
    }

    #[native]
    fn __add__(cx: &mut Context, this: Gc<Array>, other: Value) -> Result<Value> {
        let array = *this.get(cx);
        let (more, sum) =
            (sibling(cx, array, other, ["append", "to array"])?, Array::new(cx, array.element, array.bytes.bytes(cx)));
        sum.append(cx, &more).map(|()| ARRAY.alloc(cx, sum))
    }

    #[native]
    fn __iadd__(cx: &mut Context, this: Gc<Array>, other: Value) -> Result<Gc<Array>> {
        let array = *this.get(cx);
        array.append(cx, &sibling(cx, array, other, ["extend", "to array"])?).map(|()| this)
    }

    #[native(alias = "__rmul__")]
    fn __mul__(cx: &mut Context, this: Gc<Array>, count: Value) -> Result<Value> {
        __imul__(
            cx,
            cx.alloc(ARRAY.shape(cx), Array::new(cx, this.get(cx).element, this.get(cx).bytes.bytes(cx))),
            count,
        )
    }

    #[native]
    fn __imul__(cx: &mut Context, this: Gc<Array>, count: Value) -> Result<Value> {
        let array = *this.get(cx);
        let Some(count) = sequence::repetitions(cx, count, array.bytes.bytes(cx).len())? else {
            return ops::index(cx, count);
        };
        array.splice(cx, 0..array.len(cx), &array.bytes.bytes(cx).repeat(count))?;
        Ok(this.into())
    }

    #[native]
    fn append(cx: &mut Context, this: Gc<Array>, item: Value) -> Result<()> {
        insert(cx, this, Value::MAX_INT, item)
    }

    #[native]
    fn extend(cx: &mut Context, this: Gc<Array>, items: Value) -> Result<()> {
        if items.is::<Array>(cx) { __iadd__(cx, this, items).map(drop) } else { this.get(cx).append_all(cx, items) }
    }

    #[native]
    fn insert(cx: &mut Context, this: Gc<Array>, at: i64, item: Value) -> Result<()> {
        let array = *this.get(cx);
        let (bytes, at) = (array.encode(cx, item)?, index::clamp(at, array.len(cx)));
        array.splice(cx, at..at, &bytes)
    }

    #[native]
    fn pop(cx: &mut Context, this: Gc<Array>, #[default(-1)] at: i64) -> Result<Value> {
        let array = *this.get(cx);
        let at = position(
            cx,
            array,
            at,
            if array.len(cx) == 0 { "pop from empty array" } else { "pop index out of range" },
        )?;
        array.item(cx, at).and_then(|item| array.splice(cx, at..at + 1, &[]).map(|()| item))
    }

    #[native]
    fn remove(cx: &mut Context, this: Gc<Array>, item: Value) -> Result<()> {
        let at = find(cx, *this.get(cx), item, 0..usize::MAX)?
            .ok_or_else(|| value_error("array.remove(x): x not in array"))?;
        pop(cx, this, at as i64).map(drop)
    }

    #[native(name = "index")]
    fn locate(
        cx: &mut Context,
        this: Gc<Array>,
        item: Value,
        #[default(0)] start: i64,
        #[default(Value::MAX_INT)] stop: i64,
    ) -> Result<usize> {
        let [start, stop] = [start, stop].map(|bound| index::clamp(bound, __len__(cx, this)));
        find(cx, *this.get(cx), item, start..stop)?.ok_or_else(|| value_error("array.index(x): x not in array"))
    }

    #[native]
    fn count(cx: &mut Context, this: Gc<Array>, item: Value) -> Result<usize> {
        let (mut count, mut start) = (0, 0);
        while let Some(found) = find(cx, *this.get(cx), item, start..usize::MAX)? {
            (count, start) = (count + 1, found + 1);
        }
        Ok(count)
    }

    #[native]
    fn clear(cx: &mut Context, this: Gc<Array>) -> Result<()> {
        this.get(cx).splice(cx, 0..__len__(cx, this), &[])
    }

    #[native]
    fn reverse(cx: &mut Context, this: Gc<Array>) -> Result<()> {
        let array = *this.get(cx);
        let reversed: Vec<u8> = array.bytes.bytes(cx).rchunks(array.element.size()).flatten().copied().collect();
        array.splice(cx, 0..array.len(cx), &reversed)
    }
}
