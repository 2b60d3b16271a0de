//! Nil, booleans, numbers, and the types that only wrap another.

use dlr_core::library::{IBig, integer};
use dlr_core::{Context, Error, FaultKind, Result, Value};

use super::{FromScript, IntoScript, mismatch, refuse, script_type};
use crate::error::raise;

impl IntoScript for () {
    script_type!(given_type, |_| Type::Nil);

    #[inline]
    fn into_script(self, _: &mut Context) -> Result<Value> {
        Ok(Value::NIL)
    }
}

impl FromScript for () {
    #[inline]
    fn from_script(_: &mut Context, _: Value) -> Result<Self> {
        Ok(())
    }
}

impl IntoScript for bool {
    script_type!(given_type, |_| Type::Bool);

    #[inline]
    fn into_script(self, _: &mut Context) -> Result<Value> {
        Ok(self.into())
    }

    #[inline]
    fn peek(&self, _: &Context, _: Value) -> Option<Value> {
        Some((*self).into())
    }
}

impl FromScript for bool {
    script_type!(taken_type, |_| Type::Bool);

    #[inline]
    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        value.as_bool().ok_or_else(|| mismatch(cx, "a boolean", value))
    }

    #[inline(always)]
    fn from_script_at_once(_: &Context, value: Value) -> Option<Self> {
        value.as_bool()
    }

    fn accepts(_: &mut Context, value: Value) -> bool {
        value.as_bool().is_some()
    }
}

#[cold]
fn unfit(cx: &mut Context, value: Value, expected: &str, rust_type: &str) -> Error {
    let shown = match value.as_ibig(cx) {
        Some(number) if integer::bit_length(cx, value) <= 256 => number.to_string(),
        Some(_) => "the integer".into(),
        None => return mismatch(cx, expected, value),
    };
    refuse(FaultKind::Overflow, format!("{shown} does not fit in {rust_type}"))
}

#[inline(always)]
fn new_integer<T: Copy + TryInto<i64> + Into<IBig>>(cx: &Context, number: T) -> Value {
    #[cold]
    #[inline(never)]
    fn large(cx: &Context, number: impl Into<IBig>) -> Value {
        cx.integer(number.into())
    }
    number.try_into().ok().and_then(Value::checked_int).unwrap_or_else(|| large(cx, number))
}

macro_rules! integers {
    ($($type:ident)*) => {$(
        impl IntoScript for $type {
            script_type!(given_type, |_| Type::Integer);

            #[inline]
            fn into_script(self, cx: &mut Context) -> Result<Value> {
                Ok(new_integer(cx, self))
            }

            #[inline]
            fn peek(&self, cx: &Context, _: Value) -> Option<Value> {
                Some(new_integer(cx, *self))
            }
        }

        impl FromScript for $type {
            script_type!(taken_type, |_| Type::Integer);

            #[inline]
            fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
                value.as_integer(cx).ok_or_else(|| unfit(cx, value, "an integer", stringify!($type)))
            }

            #[inline(always)]
            fn from_script_at_once(_: &Context, value: Value) -> Option<Self> {
                value.as_int()?.try_into().ok()
            }

            fn accepts(cx: &mut Context, value: Value) -> bool {
                value.is_integer(cx)
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl IntoScript for f64 {
    script_type!(given_type, |_| Type::Float);

    #[inline]
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        Ok(cx.float(self))
    }

    #[inline]
    fn peek(&self, cx: &Context, _: Value) -> Option<Value> {
        Some(cx.float(*self))
    }
}

impl FromScript for f64 {
    script_type!(taken_type, |_| Type::Float);

    #[inline]
    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        let exact = || {
            let nearest = value.is_integer(cx).then(|| integer::to_float(cx, value))?;
            integer::compare_float(cx, value, nearest)?.is_eq().then_some(nearest)
        };
        value.as_float().or_else(exact).ok_or_else(|| unfit(cx, value, "a number", "f64"))
    }

    #[inline(always)]
    fn from_script_at_once(_: &Context, value: Value) -> Option<Self> {
        value.as_float()
    }

    fn accepts(cx: &mut Context, value: Value) -> bool {
        value.as_float().is_some() || value.is_integer(cx)
    }
}

impl IntoScript for f32 {
    script_type!(given_type, |_| Type::Float);

    #[inline]
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        Ok(cx.float(self.into()))
    }
}

/// Scripts have only doubles, so this takes the nearest `f32` to a float. It refuses one that is out of range, and an
/// integer that is not an `f32` exactly.
impl FromScript for f32 {
    script_type!(taken_type, |_| Type::Float);

    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        let double = f64::from_script(cx, value)?;
        let single = double as f32;
        let is_lost = single.is_finite() != double.is_finite() || (single == 0.0) != (double == 0.0);
        if is_lost || value.is_integer(cx) && f64::from(single) != double {
            return Err(refuse(FaultKind::Overflow, format!("{double:?} does not fit in f32")));
        }
        Ok(single)
    }

    fn accepts(cx: &mut Context, value: Value) -> bool {
        f64::accepts(cx, value)
    }
}

impl<T: IntoScript> IntoScript for Option<T> {
    script_type!(given_type, |catalog| Type::Optional(T::given_type(catalog).into()));

    #[inline]
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        self.map_or(Ok(Value::NIL), |value| value.into_script(cx))
    }

    #[inline]
    fn into_read_only(self, cx: &mut Context) -> Result<Value> {
        self.map_or(Ok(Value::NIL), |value| value.into_read_only(cx))
    }

    #[inline]
    fn peek(&self, cx: &Context, sample: Value) -> Option<Value> {
        self.as_ref().map_or(Some(Value::NIL), |value| value.peek(cx, sample))
    }
}

impl<T: FromScript> FromScript for Option<T> {
    script_type!(taken_type, |catalog| Type::Optional(T::taken_type(catalog).into()));

    const IS_OPTIONAL: bool = true;

    #[inline]
    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        (!value.is_nil()).then(|| T::from_script(cx, value)).transpose()
    }

    #[inline(always)]
    fn from_script_at_once(cx: &Context, value: Value) -> Option<Self> {
        if value.is_nil() { Some(None) } else { T::from_script_at_once(cx, value).map(Some) }
    }

    fn accepts(cx: &mut Context, value: Value) -> bool {
        value.is_nil() || T::accepts(cx, value)
    }
}

impl<T: IntoScript, E: Into<Box<dyn std::error::Error + Send + Sync>>> IntoScript for Result<T, E> {
    script_type!(given_type, |catalog| T::given_type(catalog));

    #[inline]
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        self.map_err(|error| raise(cx, error.into()))?.into_script(cx)
    }

    fn into_read_only(self, cx: &mut Context) -> Result<Value> {
        self.map_err(|error| raise(cx, error.into()))?.into_read_only(cx)
    }
}
