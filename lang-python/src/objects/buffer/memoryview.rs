//! `memoryview`.

use dlr_core::library::index;

use super::element::Kind;
use super::{Element, View, exporter, lock, locked, unlock};
use crate::objects::bytes::hex;
use crate::objects::descriptor::{member, set_member};
use crate::objects::slice::{Bounds, Slice};
use crate::objects::{Tuple, comparisons, iterator, object, sequence};
use crate::prelude::*;
use crate::state::state;

pub static MEMORYVIEW: TypeDef = TypeDef::new(
    "memoryview",
    storage::<View>,
    &[methods::NATIVES, attributes::NATIVES, comparisons::NATIVES, exporter::NATIVES, sequence::generic::NATIVES],
)
.sealed();

/// The member of a view that a `with` statement has entered, which locks its object until it is released.
const ENTERED: &str = "entered";
fn usable(cx: &Context, this: Gc<View>) -> Result<&View> {
    this.get(cx).check(cx).map(|()| this.get(cx))
}

fn not_implemented_error(message: &str) -> Error {
    FaultKind::NotImplemented.error(message)
}

/// The offset of the element that `subscript`, an index or a tuple of them, names.
fn locate(cx: &mut Context, this: Gc<View>, subscript: Value) -> Result<usize> {
    let indices = Tuple::of(cx, subscript).map_or_else(|| List::new(cx, Shape::LIST, &[subscript]), |tuple| tuple.0);
    let view = usable(cx, this)?.clone();
    if !indices.is_empty(cx) && indices.items(cx).iter().all(|index| index.is::<Slice>(cx)) {
        return Err(not_implemented_error("multi-dimensional slicing is not implemented"));
    }
    if !(0..indices.len(cx)).all(|at| ops::is_index(cx, indices.items(cx)[at])) {
        return Err(type_error("memoryview: invalid slice key"));
    }
    match indices.len(cx) {
        count if count < view.shape.len() => {
            return Err(not_implemented_error("multi-dimensional sub-views are not implemented"));
        }
        count if count > view.shape.len() => {
            return Err(type_error(format!(
                "cannot index {}-dimension view with {count}-element tuple",
                view.shape.len()
            )));
        }
        _ => {}
    }
    let mut offset = view.start as i64;
    for (dimension, stride) in strides(&view).into_iter().enumerate() {
        let at = ops::index(cx, indices.items(cx)[dimension])?
            .as_int()
            .and_then(|at| index::element(at, view.shape[dimension]));
        offset += stride
            * at.ok_or_else(|| index_error(format!("index out of bounds on dimension {}", dimension + 1)))? as i64;
    }
    usable(cx, this).map(|_| offset as usize)
}

fn strides(view: &View) -> Vec<i64> {
    let inner = |dimension: usize| (view.shape[dimension + 1..].iter().product::<usize>() * view.element.size()) as i64;
    (0..view.shape.len()).map(|dimension| if dimension == 0 { view.stride } else { inner(dimension) }).collect()
}

fn slice_of(cx: &mut Context, this: Gc<View>, slice: Gc<Slice>) -> Result<View> {
    let view = usable(cx, this)?.clone();
    if view.shape.is_empty() {
        return Err(type_error("invalid indexing of 0-dim memory"));
    }
    Ok(view.sliced(Bounds::of(cx, slice)?.within(view.length())))
}

/// The elements in `bytes`, as lists within lists.
fn nested(cx: &Context, element: Element, shape: &[usize], bytes: &[u8]) -> Result<Value> {
    let Some((&count, inner)) = shape.split_first() else { return element.read(cx, bytes) };
    let rows = bytes.chunks((bytes.len() / count.max(1)).max(1)).map(|row| nested(cx, element, inner, row));
    Ok(new_list(cx, &rows.collect::<Result<Vec<_>>>()?))
}

fn compare(cx: &mut Context, this: Gc<View>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let is_released = |view: Gc<View>| view.get(cx).is_released;
    let is_equal = if is_released(this) || other.downcast(cx).is_some_and(is_released) {
        other == this.into()
    } else {
        let Some(other) = View::of(cx, other)? else { return Ok(None) };
        let elements = |view: &View| nested(cx, view.element, &view.shape, &view.to_bytes(cx)?);
        let own = this.get(cx);
        if own.shape != other.shape {
            false
        } else if own.element == other.element && own.element.kind == Kind::Unsigned {
            own.to_bytes(cx)? == other.to_bytes(cx)?
        } else {
            let (left, right) = (elements(own)?, elements(&other)?);
            let has_nan = left
                .downcast::<List>(cx)
                .is_some_and(|items| items.items(cx).iter().any(|item| item.as_float().is_some_and(f64::is_nan)));
            !has_nan && ops::compare(cx, Comparison::Equal, left, right)?
        }
    };
    Ok(Some(is_equal == (comparison == Comparison::Equal)))
}

comparisons! { Gc<View>; __eq__ Equal, __ne__ NotEqual }

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &mut Context, _class: Value, #[named] object: Value) -> Result<Value> {
        let view = View::of(cx, object)?.map(|view| MEMORYVIEW.alloc(cx, view));
        view.ok_or_else(|| {
            type_error(format!("memoryview: a bytes-like object is required, not '{}'", type_name(cx, object)))
        })
    }

    #[native]
    fn __len__(cx: &Context, this: Gc<View>) -> Result<usize> {
        usable(cx, this)?.shape.first().copied().ok_or_else(|| type_error("0-dim memory has no length"))
    }

    #[native]
    fn __getitem__(cx: &mut Context, this: Gc<View>, subscript: Value) -> Result<Value> {
        if let Some(slice) = subscript.downcast(cx) {
            return slice_of(cx, this, slice).map(|view| MEMORYVIEW.alloc(cx, view));
        }
        let offset = locate(cx, this, subscript)?;
        this.get(cx).element.read(cx, &this.get(cx).bytes.bytes(cx)[offset..])
    }

    #[native]
    fn __setitem__(cx: &mut Context, this: Gc<View>, subscript: Value, value: Value) -> Result<()> {
        let View { element, bytes, is_readonly, .. } = *usable(cx, this)?;
        if is_readonly {
            return Err(type_error("cannot modify read-only memory"));
        }
        if let Some(slice) = subscript.downcast(cx) {
            return assign_slice(cx, this, slice, value);
        }
        let offset = locate(cx, this, subscript)?;
        let bits = match element.bits(cx, value) {
            Err(Error::Fault(_)) => {
                return Err(type_error(format!("memoryview: invalid type for format '{}'", element.code)));
            }
            bits => {
                bits?.map_err(|_| value_error(format!("memoryview: invalid value for format '{}'", element.code)))?
            }
        };
        usable(cx, this)?;
        bytes.splice(cx, offset..offset + element.size(), &element.store(bits, cfg!(target_endian = "big")));
        Ok(())
    }

    fn assign_slice(cx: &mut Context, this: Gc<View>, slice: Gc<Slice>, value: Value) -> Result<()> {
        let source = View::of(cx, value)?
            .ok_or_else(|| type_error(format!("a bytes-like object is required, not '{}'", type_name(cx, value))))?;
        let target = slice_of(cx, this, slice)?;
        usable(cx, this)?;
        if target.shape.len() != 1 {
            return Err(not_implemented_error("memoryview slice assignments are currently restricted to ndim = 1"));
        }
        if (source.element, &source.shape) != (target.element, &target.shape) {
            return Err(value_error("memoryview assignment: lvalue and rvalue have different structures"));
        }
        let bytes = source.to_bytes(cx)?;
        if target.is_contiguous() {
            return target.write(cx, 0, &bytes);
        }
        for (index, element) in bytes.chunks(target.element.size()).enumerate() {
            target.bytes.splice(cx, target.offset(index)..target.offset(index) + element.len(), element);
        }
        Ok(())
    }

    #[native]
    fn __delitem__(cx: &Context, this: Gc<View>, _subscript: Value) -> Result<()> {
        Err(type_error(if usable(cx, this)?.is_readonly {
            "cannot modify read-only memory"
        } else {
            "cannot delete memory"
        }))
    }

    #[native]
    fn __iter__(cx: &Context, this: Gc<View>) -> Result<Value> {
        __len__(cx, this).map(|_| iterator::new(cx, &iterator::INDEX_ITERATOR, this.into()))
    }

    #[native]
    fn __hash__(cx: &mut Context, this: Gc<View>) -> Result<u32> {
        if let Some(known) = member(cx, this.into(), "hash") {
            return u32::from_value(cx, known);
        }
        let View { is_readonly, element, owner, .. } = *usable(cx, this)?;
        if !is_readonly {
            return Err(value_error("cannot hash writable memoryview object"));
        }
        if !"Bbc".contains(element.code) {
            return Err(value_error("memoryview: hashing is restricted to formats 'B', 'b' or 'c'"));
        }
        locked(cx, this.into(), |cx| ops::hash(cx, owner))?;
        let hash = cx.hash_bytes(&this.get(cx).to_bytes(cx)?);
        set_member(cx, this.into(), "hash", Value::int(hash.into()));
        Ok(hash)
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<View>) -> Value {
        new_str(cx, &object::describe(if this.get(cx).is_released { "released memory" } else { "memory" }, this.into()))
    }

    #[native]
    fn __enter__(cx: &mut Context, this: Gc<View>) -> Result<Gc<View>> {
        let bytes = usable(cx, this)?.bytes;
        if member(cx, this.into(), ENTERED).is_none() {
            set_member(cx, this.into(), ENTERED, Value::TRUE);
            lock(cx, bytes.into());
        }
        Ok(this)
    }

    #[native]
    fn __exit__(cx: &mut Context, this: Gc<View>, _details: Rest) -> Result<()> {
        release(cx, this)
    }

    #[native]
    fn release(cx: &mut Context, this: Gc<View>) -> Result<()> {
        if state(cx).buffer_locks.borrow().contains(&this.into()) {
            return Err(errors::BUFFER_ERROR.error(cx, "memoryview has 1 exported buffer"));
        }
        if member(cx, this.into(), ENTERED).is_some() {
            unlock(cx, this.get(cx).bytes.into());
        }
        let empty = crate::objects::bytes::Bytes::new(cx, b"").0;
        let view = this.get_mut(cx);
        (view.is_released, view.owner, view.bytes) = (true, Value::NIL, empty);
        Ok(())
    }

    #[native]
    fn tobytes(cx: &Context, this: Gc<View>, #[named] order: OrNil<Str>) -> Result<Value> {
        match order.0.map_or("C", |order| order.get(cx)) {
            "F" if this.get(cx).shape.len() > 1 => Err(unsupported("Fortran order in several dimensions")),
            "C" | "F" | "A" => Ok(new_bytes(cx, &this.get(cx).to_bytes(cx)?)),
            _ => Err(value_error("order must be 'C', 'F' or 'A'")),
        }
    }

    #[native]
    fn tolist(cx: &mut Context, this: Gc<View>) -> Result<Value> {
        cx.reserve(this.get(cx).size() * size_of::<Value>())?;
        nested(cx, this.get(cx).element, &this.get(cx).shape, &this.get(cx).to_bytes(cx)?)
    }

    #[native(name = "hex")]
    fn show_hex(
        cx: &mut Context,
        this: Gc<View>,
        #[named] sep: Option<Value>,
        #[named]
        #[default(1)]
        bytes_per_sep: i32,
    ) -> Result<Value> {
        let separator = locked(cx, this.into(), |cx| hex::separator(cx, sep))?;
        Ok(new_str(cx, &hex::show(cx, &this.get(cx).to_bytes(cx)?, separator, bytes_per_sep)?))
    }

    #[native]
    fn toreadonly(cx: &Context, this: Gc<View>) -> Result<Value> {
        Ok(MEMORYVIEW.alloc(cx, View { is_readonly: true, ..usable(cx, this)?.clone() }))
    }

    #[native]
    fn count(cx: &mut Context, this: Gc<View>, value: Value) -> Result<Value> {
        tolist(cx, this).and_then(|items| ops::call_method(cx, items, "count", &[value]))
    }

    #[native(name = "index")]
    fn find(
        cx: &mut Context,
        this: Gc<View>,
        value: Value,
        #[default(0)] start: i64,
        #[default(Value::MAX_INT)] stop: i64,
    ) -> Result<usize> {
        let items: Gc<List> = tolist(cx, this).and_then(|items| FromValue::from_value(cx, items))?;
        let [start, stop] = [start, stop].map(|bound| index::clamp(bound, items.len(cx)));
        sequence::position(cx, items, value, start, stop)?
            .ok_or_else(|| value_error("memoryview.index(x): x not found"))
    }

    fn dimensions(cx: &Context, shape: Value) -> Result<smallvec::SmallVec<[usize; 1]>> {
        const MAX_DIMENSIONS: usize = 64;
        let shape = shape.downcast::<List>(cx).ok_or_else(|| type_error("shape must be a list or a tuple"))?;
        if shape.len(cx) > MAX_DIMENSIONS {
            return Err(value_error("memoryview: number of dimensions must not exceed 64"));
        }
        let extent = |&extent| match Int::of(cx, extent)
            .ok_or_else(|| type_error("memoryview.cast(): elements of shape must be integers"))?
            .0
            .as_int()
        {
            Some(extent @ 1..) => Ok(extent as usize),
            _ => Err(value_error("memoryview.cast(): elements of shape must be integers > 0")),
        };
        shape.items(cx).iter().map(extent).collect()
    }

    #[native]
    fn cast(cx: &Context, this: Gc<View>, #[named] format: Str, #[named] shape: Option<Value>) -> Result<Value> {
        let (view, format) = (usable(cx, this)?, format.get(cx));
        if !view.is_contiguous() {
            return Err(type_error("memoryview: casts are restricted to C-contiguous views"));
        }
        let element = format
            .strip_prefix('@')
            .unwrap_or(format)
            .parse()
            .ok()
            .and_then(Element::native)
            .filter(|element| element.kind != Kind::Character);
        let element = element.ok_or_else(|| {
            value_error(
                "memoryview: destination format must be a native single character format prefixed with an optional '@'",
            )
        })?;
        if ![element, view.element].iter().any(|element| "Bbc".contains(element.code)) {
            return Err(type_error("memoryview: cannot cast between two non-byte formats"));
        }
        if view.size() % element.size() != 0 {
            return Err(type_error("memoryview: length is not a multiple of itemsize"));
        }
        let shape = shape
            .map_or_else(|| Ok(smallvec::smallvec![view.size() / element.size()]), |shape| dimensions(cx, shape))?;
        if shape.len() != 1 && view.shape.len() != 1 {
            return Err(type_error("memoryview: cast must be 1D -> ND or ND -> 1D"));
        }
        if shape.iter().try_fold(element.size(), |size, &extent| size.checked_mul(extent)) != Some(view.size()) {
            return Err(type_error("memoryview: product(shape) * itemsize != buffer size"));
        }
        let cast = View { element, shape, ..view.clone() };
        Ok(MEMORYVIEW.alloc(cx, View { stride: cast.row_size() as i64, ..cast }))
    }
}

#[natives]
mod attributes {
    fn tuple_of(cx: &Context, numbers: impl IntoIterator<Item = i64>) -> Value {
        new_tuple(cx, &numbers.into_iter().map(|number| cx.integer(number)).collect::<Vec<_>>())
    }

    #[native(getter)]
    fn obj(cx: &Context, this: Gc<View>) -> Result<Value> {
        Ok(usable(cx, this)?.owner)
    }

    #[native(getter)]
    fn nbytes(cx: &Context, this: Gc<View>) -> Result<usize> {
        Ok(usable(cx, this)?.size())
    }

    #[native(getter)]
    fn readonly(cx: &Context, this: Gc<View>) -> Result<bool> {
        Ok(usable(cx, this)?.is_readonly)
    }

    #[native(getter)]
    fn itemsize(cx: &Context, this: Gc<View>) -> Result<usize> {
        Ok(usable(cx, this)?.element.size())
    }

    #[native(getter)]
    fn format(cx: &Context, this: Gc<View>) -> Result<Value> {
        Ok(new_str(cx, &usable(cx, this)?.element.code.to_string()))
    }

    #[native(getter)]
    fn ndim(cx: &Context, this: Gc<View>) -> Result<usize> {
        Ok(usable(cx, this)?.shape.len())
    }

    #[native(getter)]
    fn shape(cx: &Context, this: Gc<View>) -> Result<Value> {
        Ok(tuple_of(cx, usable(cx, this)?.shape.iter().map(|&extent| extent as i64)))
    }

    #[native(getter, name = "strides")]
    fn distances(cx: &Context, this: Gc<View>) -> Result<Value> {
        Ok(tuple_of(cx, strides(usable(cx, this)?)))
    }

    #[native(getter)]
    fn suboffsets(cx: &Context, this: Gc<View>) -> Result<Value> {
        usable(cx, this).map(|_| tuple_of(cx, []))
    }

    #[native(getter, alias = "c_contiguous")]
    fn contiguous(cx: &Context, this: Gc<View>) -> Result<bool> {
        Ok(usable(cx, this)?.is_contiguous())
    }

    #[native(getter)]
    fn f_contiguous(cx: &Context, this: Gc<View>) -> Result<bool> {
        usable(cx, this)
            .map(|view| view.is_contiguous() && view.shape.iter().filter(|&&extent| extent > 1).count() <= 1)
    }
}
