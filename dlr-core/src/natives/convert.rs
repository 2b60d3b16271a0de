//! Between values and the types in a native function's signature.

use crate::signature::ParameterKind;
use crate::{Context, Error, FaultKind, Gc, List, Name, Result, Text, Trace, Value};

/// A type that a native function's parameter can have.
pub trait FromValue: Sized {
    /// What it takes, for [`Conventions::coerce`](super::Conventions::coerce) and for messages. The core's own types
    /// say `integer`, `float`, `boolean`, `text` or `object`.
    const EXPECTED: &'static str;
    /// Whether [`FromValue::accepts`] is always true, so that a rule need not look at the argument.
    const ACCEPTS_ALL: bool = false;
    /// Whether the argument may be omitted, and `from_value` then takes [`Value::MISSING`].
    const IS_OPTIONAL: bool = false;
    /// How the argument is passed, unless the parameter says otherwise.
    const KIND: ParameterKind = ParameterKind::Positional;

    /// Whether `value` is of the right type. It may depend on nothing but the value's shape.
    fn accepts(cx: &Context, value: Value) -> bool;

    /// Converts `value`, which may be of any type.
    fn from_value(cx: &Context, value: Value) -> Result<Self>;
}

/// A type that a native function can return.
pub trait IntoValue {
    /// Converts `self`.
    fn into_value(self, cx: &Context) -> Value;
}

/// An [`IntoValue`], bare or in a [`Result`].
pub trait IntoResult {
    /// Converts `self`.
    fn into_result(self, cx: &Context) -> Result<Value>;
}

/// The positional arguments that are left over.
#[derive(Clone, Copy)]
pub struct Rest(pub Gc<List>);

/// The keyword arguments that are left over: each name, as a text of no language, then its value.
#[derive(Clone, Copy)]
pub struct Keywords(pub Gc<List>);

/// The block, if there is one.
#[derive(Clone, Copy)]
pub struct Block(pub Option<Value>);

/// An argument that may be omitted or nil.
#[derive(Clone, Copy)]
pub struct OrNil<T>(pub Option<T>);

/// The error for a value that is not a `T`.
#[cold]
pub fn wrong_type<T: FromValue>() -> Error {
    FaultKind::Type.error(format!("wrong argument type (expected {})", T::EXPECTED))
}

/// Implements [`FromValue`] from a conversion that gives `None` for a value of the wrong type.
macro_rules! from_value {
    ($type:ty, $expected:literal $(, const $name:ident: $kind:ty = $setting:expr)*; |$cx:pat_param, $value:ident| $convert:expr) => {
        impl FromValue for $type {
            const EXPECTED: &'static str = $expected;
            $(const $name: $kind = $setting;)*

            fn accepts($cx: &Context, $value: Value) -> bool {
                $convert.is_some()
            }

            #[inline]
            fn from_value($cx: &Context, $value: Value) -> Result<Self> {
                $convert.ok_or_else(wrong_type::<Self>)
            }
        }
    };
}

from_value! { Value, "object", const ACCEPTS_ALL: bool = true; |_, value| Some(value) }
from_value! { bool, "boolean"; |_, value| value.as_bool() }
from_value! { i64, "integer"; |_, value| value.as_int() }
from_value! { isize, "integer"; |_, value| value.as_int().map(|int| int as isize) }
from_value! { f64, "float"; |_, value| value.as_float().or_else(|| value.as_int().map(|int| int as f64)) }
from_value! { String, "text"; |cx, value| value.downcast::<Text>(cx).map(|text| text.to_string_lossy(cx).into_owned()) }
impl Gc<Text> {
    /// A copy of the text as an identifier. A long one is counted, since scripts choose the length.
    #[inline]
    pub fn to_name(self, cx: &Context) -> Name {
        let name = Name::new(self.to_string_lossy(cx));
        if name.is_heap_allocated() {
            cx.account(name.len());
        }
        name
    }
}

from_value! { Name, "text"; |cx, value| value.downcast::<Text>(cx).map(|text| text.to_name(cx)) }
from_value! {
    Rest, "list", const ACCEPTS_ALL: bool = true, const KIND: ParameterKind = ParameterKind::Rest;
    |cx, value| value.downcast(cx).map(Rest)
}
from_value! {
    Keywords, "list", const ACCEPTS_ALL: bool = true, const KIND: ParameterKind = ParameterKind::KeywordRest;
    |cx, value| value.downcast(cx).map(Keywords)
}
from_value! {
    Block, "block", const ACCEPTS_ALL: bool = true, const KIND: ParameterKind = ParameterKind::Block;
    |_, value| Some(Block(value.present().filter(|block| !block.is_nil())))
}

macro_rules! narrow_integers {
    ($($type:ty),*) => {$(
        impl FromValue for $type {
            const EXPECTED: &'static str = i64::EXPECTED;

            fn accepts(_: &Context, value: Value) -> bool {
                value.is_int()
            }

            #[inline]
            fn from_value(cx: &Context, value: Value) -> Result<Self> {
                let int = i64::from_value(cx, value)?;
                int.try_into().map_err(|_| FaultKind::Overflow.error(format!("integer {int} is out of range")))
            }
        }
    )*};
}
narrow_integers!(u8, u32, i32, usize);

impl FromValue for char {
    const EXPECTED: &'static str = String::EXPECTED;

    fn accepts(cx: &Context, value: Value) -> bool {
        value.is::<Text>(cx)
    }

    fn from_value(cx: &Context, value: Value) -> Result<Self> {
        String::from_value(cx, value)?.parse().map_err(|_| FaultKind::Type.error("expected exactly one character"))
    }
}

impl<T: Trace> FromValue for Gc<T> {
    const EXPECTED: &'static str = "object";

    fn accepts(cx: &Context, value: Value) -> bool {
        value.is::<T>(cx)
    }

    #[inline]
    fn from_value(cx: &Context, value: Value) -> Result<Self> {
        let name = || std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
        value.downcast(cx).ok_or_else(|| FaultKind::Type.error(format!("wrong argument type (expected {})", name())))
    }
}

impl<T: FromValue> FromValue for Option<T> {
    const EXPECTED: &'static str = T::EXPECTED;
    const ACCEPTS_ALL: bool = T::ACCEPTS_ALL;
    const IS_OPTIONAL: bool = true;

    fn accepts(cx: &Context, value: Value) -> bool {
        T::accepts(cx, value)
    }

    #[inline]
    fn from_value(cx: &Context, value: Value) -> Result<Self> {
        value.present().map(|value| T::from_value(cx, value)).transpose()
    }
}

impl<T: FromValue> FromValue for OrNil<T> {
    const EXPECTED: &'static str = T::EXPECTED;
    const ACCEPTS_ALL: bool = T::ACCEPTS_ALL;
    const IS_OPTIONAL: bool = true;

    fn accepts(cx: &Context, value: Value) -> bool {
        value.is_nil() || T::accepts(cx, value)
    }

    #[inline]
    fn from_value(cx: &Context, value: Value) -> Result<Self> {
        if value.is_nil() { Ok(Self(None)) } else { Option::from_value(cx, value).map(Self) }
    }
}

macro_rules! into_value {
    ($($type:ty => |$cx:pat_param, $this:pat_param| $convert:expr;)*) => {$(
        impl IntoValue for $type {
            #[inline]
            fn into_value(self, $cx: &Context) -> Value {
                let $this = self;
                $convert
            }
        }
    )*};
}
into_value! {
    Value => |_, value| value;
    () => |_, ()| Value::NIL;
    bool => |_, value| Value::bool(value);
    u8 => |_, int| Value::int(int.into());
    u32 => |_, int| Value::int(int.into());
    i32 => |_, int| Value::int(int.into());
    i64 => |cx, int| cx.integer(int);
    isize => |cx, int| cx.integer(int as i64);
    usize => |cx, int| cx.integer(int as i128);
    f64 => |cx, float| cx.float(float);
}

impl<T> IntoValue for Gc<T> {
    #[inline]
    fn into_value(self, _: &Context) -> Value {
        self.into()
    }
}

/// `None` is nil.
impl<T: IntoValue> IntoValue for Option<T> {
    #[inline]
    fn into_value(self, cx: &Context) -> Value {
        self.map_or(Value::NIL, |value| value.into_value(cx))
    }
}

impl<T: IntoValue> IntoResult for T {
    #[inline]
    fn into_result(self, cx: &Context) -> Result<Value> {
        Ok(self.into_value(cx))
    }
}

impl<T: IntoValue> IntoResult for Result<T> {
    #[inline]
    fn into_result(self, cx: &Context) -> Result<Value> {
        self.map(|value| value.into_value(cx))
    }
}
