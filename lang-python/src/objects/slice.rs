//! `slice`, and reading subscripts.

use dlr_core::Native;
use dlr_core::library::{IBig, index, integer};

use crate::binders::field;
use crate::prelude::*;

#[derive(Record)]
#[repr(C)]
pub struct Slice {
    #[record(immutable)]
    start: Value,
    #[record(immutable)]
    stop: Value,
    #[record(immutable)]
    step: Value,
}

pub static SLICE: TypeDef = TypeDef::new("slice", storage::<Slice>, &[methods::NATIVES, comparisons::NATIVES]).sealed();

/// A slice's bounds as integers. Finding them may run script code, so it comes before looking at the sequence.
#[derive(Clone, Copy)]
pub struct Bounds(Option<i64>, Option<i64>, i64);

impl Bounds {
    #[inline]
    pub fn of(cx: &mut Context, slice: Gc<Slice>) -> Result<Self> {
        let Slice { start, stop, step } = *slice.get(cx);
        match bound(cx, step)?.unwrap_or(1) {
            0 => Err(value_error("slice step cannot be zero")),
            step => Ok(Self(bound(cx, start)?, bound(cx, stop)?, step)),
        }
    }

    #[inline]
    pub fn within(self, length: usize) -> index::Slice {
        index::Slice::new(self.0, self.1, self.2, length)
    }
}

/// A call of `select` with the sequence `args[0]` and the start and stop of `args[1]`, if that is a slice with no step,
/// of small integers or `None`. The slice itself is then never made in compiled code.
pub(super) fn inline_part(
    cx: &Context,
    rule: &mut RuleBuilder,
    args: &[Operand],
    select: impl Fn(&Context, Value, Bounds) -> Result<Value> + Send + Sync + 'static,
) -> Option<Expr> {
    rule.require_shape(&args[1]);
    let Slice { start, stop, step } = *args[1].value.downcast::<Slice>(cx)?.get(cx);
    let bounds = [(Slice::START, start), (Slice::STOP, stop), (Slice::STEP, step)]
        .map(|(name, value)| field(&args[1], name, value));
    let is_plain = matches!(
        bounds.each_ref().map(|bound| rule.require_shape(bound)),
        [Shape::INT | Shape::NIL, Shape::INT | Shape::NIL, Shape::NIL]
    );
    let select = move |cx: &Context, args: &[Value]| select(cx, args[0], Bounds(args[1].as_int(), args[2].as_int(), 1));
    is_plain.then(|| Native::leaf("part", select).call(Operand::exprs(&args[..1]).chain(Operand::exprs(&bounds[..2]))))
}

/// `slice.indices`, for numbers of any size.
pub(super) fn wide_indices(cx: &mut Context, slice: Gc<Slice>, length: IBig) -> Result<[IBig; 3]> {
    let Slice { start, stop, step } = *slice.get(cx);
    let mut read = |part: Value| match part {
        Value::NIL => Ok(None),
        _ if ops::is_index(cx, part) => ops::index(cx, part).map(|int| Some(Int(int).to_ibig(cx))),
        _ => bound(cx, part).map(|_| None),
    };
    let step = Some(read(step)?.unwrap_or(IBig::ONE))
        .filter(|step| !step.is_zero())
        .ok_or_else(|| value_error("slice step cannot be zero"))?;
    let (lowest, highest) = if step < IBig::ZERO { (IBig::NEG_ONE, &length - 1) } else { (IBig::ZERO, length.clone()) };
    let fit = |at: IBig| if at < IBig::ZERO { at + &length } else { at }.clamp(lowest.clone(), highest.clone());
    let (first, last) = if step < IBig::ZERO { (&highest, &lowest) } else { (&lowest, &highest) };
    Ok([read(start)?.map_or_else(|| first.clone(), fit), read(stop)?.map_or_else(|| last.clone(), fit), step])
}
/// One bound of a slice, or of a search. One that is too large is as good as the largest.
#[inline]
pub fn bound(cx: &mut Context, value: Value) -> Result<Option<i64>> {
    if value.is_nil() || value.is_int() { Ok(value.as_int()) } else { converted_bound(cx, value) }
}

fn converted_bound(cx: &mut Context, value: Value) -> Result<Option<i64>> {
    if class_of(cx, value).find(cx, "__index__").is_none() {
        return Err(type_error("slice indices must be integers or None or have an __index__ method"));
    }
    let int = ops::index(cx, value)?;
    Ok(int.as_int().or(Some(if integer::is_negative(cx, int) { -Value::MAX_INT } else { Value::MAX_INT })))
}

pub enum Subscript {
    Index(i64),
    Slice(Bounds),
}

impl Subscript {
    /// `kind` is what messages call the sequence.
    #[inline]
    pub fn of(cx: &mut Context, value: Value, kind: &str) -> Result<Self> {
        if let Some(index) = value.as_int() {
            return Ok(Self::Index(index));
        }
        if let Some(slice) = value.downcast(cx) {
            return Bounds::of(cx, slice).map(Self::Slice);
        }
        if class_of(cx, value).find(cx, "__index__").is_some() {
            return ops::index(cx, value)?
                .as_int()
                .map(Self::Index)
                .ok_or_else(|| index_error("cannot fit 'int' into an index-sized integer"));
        }
        let actual = type_name(cx, value);
        Err(type_error(match kind {
            "string" => format!("string indices must be integers, not '{actual}'"),
            _ => format!("{kind} indices must be integers or slices, not {actual}"),
        }))
    }
}

fn as_tuple(cx: &Context, slice: Gc<Slice>) -> Value {
    let Slice { start, stop, step } = *slice.get(cx);
    new_tuple(cx, &[start, stop, step])
}

fn compare(cx: &mut Context, this: Gc<Slice>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    other.downcast(cx).map(|other| ops::compare(cx, comparison, as_tuple(cx, this), as_tuple(cx, other))).transpose()
}
super::comparisons!(Gc<Slice>);

#[natives]
mod methods {
    #[native]
    fn __new__(
        cx: &Context,
        _class: Value,
        first: Value,
        second: Option<Value>,
        #[default(Value::NIL)] step: Value,
    ) -> Value {
        let (start, stop) = second.map_or((Value::NIL, first), |stop| (first, stop));
        SLICE.alloc(cx, Slice { start, stop, step })
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Slice>) -> Result<Value> {
        ops::repr(cx, as_tuple(cx, this)).map(|bounds| new_str(cx, &format!("slice{}", bounds.get(cx))))
    }

    #[native]
    fn __hash__(cx: &mut Context, this: Gc<Slice>) -> Result<i64> {
        ops::hash(cx, as_tuple(cx, this))
    }

    #[native]
    fn indices(cx: &mut Context, this: Gc<Slice>, length: Int) -> Result<Value> {
        if integer::is_negative(cx, length.0) {
            return Err(value_error("length should not be negative"));
        }
        let indices = wide_indices(cx, this, length.to_ibig(cx))?;
        Ok(new_tuple(cx, &indices.map(|index| cx.integer(index))))
    }

    #[native]
    fn __reduce__(cx: &Context, this: Gc<Slice>) -> Value {
        new_tuple(cx, &[SLICE.class(cx).into(), as_tuple(cx, this)])
    }

    #[native(getter)]
    fn start(cx: &Context, this: Gc<Slice>) -> Value {
        this.get(cx).start
    }

    #[native(getter)]
    fn stop(cx: &Context, this: Gc<Slice>) -> Value {
        this.get(cx).stop
    }

    #[native(getter)]
    fn step(cx: &Context, this: Gc<Slice>) -> Value {
        this.get(cx).step
    }
}
