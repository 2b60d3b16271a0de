//! Strings, Symbols, Arrays and Hashes, as native methods take and return them.

use std::ops::Deref;

use dlr_core::Encoding;
use dlr_core::library::Table;
use dlr_core::natives::{FromValue, IntoValue, wrong_type};

use crate::prelude::*;

macro_rules! wrapper {
    ($(#[$doc:meta])* $name:ident($inner:ty), $expected:literal, |$cx:ident, $value:ident| $is_own:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $name(pub Gc<$inner>);

        impl $name {
            /// The value, if it is one.
            #[inline]
            pub fn of($cx: &Context, $value: Value) -> Option<Self> {
                $value.downcast($cx).filter(|_| $is_own).map(Self)
            }
        }

        impl Deref for $name {
            type Target = Gc<$inner>;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl From<$name> for Value {
            fn from(object: $name) -> Self {
                object.0.into()
            }
        }

        impl IntoValue for $name {
            fn into_value(self, _: &Context) -> Value {
                self.into()
            }
        }

        impl FromValue for $name {
            const EXPECTED: &'static str = $expected;

            fn accepts(cx: &Context, value: Value) -> bool {
                Self::of(cx, value).is_some()
            }

            /// The rule has checked more than the storage already.
            #[inline]
            fn from_value(cx: &Context, value: Value) -> Result<Self> {
                value.downcast(cx).map(Self).ok_or_else(wrong_type::<Self>)
            }
        }
    };
}

wrapper!(
    /// A String.
    Str(Text), "text", |cx, value| !is_symbol(cx, value)
);
wrapper!(
    /// An Array.
    Array(List), "array", |cx, value| value.owner(cx) == state(cx).id
);
wrapper!(
    /// A Hash.
    Hash(Table), "hash", |cx, value| value.owner(cx) == state(cx).id
);

impl Str {
    /// A new String.
    #[inline]
    pub fn new(cx: &Context, encoding: Encoding, bytes: &[u8]) -> Self {
        Self(Text::new(cx, Builtin::String.shape(cx), encoding, bytes))
    }

    /// A new frozen String.
    pub fn frozen(cx: &Context, encoding: Encoding, bytes: &[u8]) -> Self {
        Self(Text::new(cx, Self::frozen_shape(cx), encoding, bytes))
    }

    fn frozen_shape(cx: &Context) -> Shape {
        *state(cx).frozen_string_shape.get_or_init(|| Builtin::String.shape(cx).frozen(cx))
    }

    /// The value, if it is a String with no subclass, methods or variables of its own.
    #[inline]
    pub fn plain(cx: &Context, value: Value) -> Option<Self> {
        let is_plain = |shape| shape == Builtin::String.shape(cx) || shape == Self::frozen_shape(cx);
        value.downcast(cx).filter(|_| is_plain(value.shape())).map(Self)
    }

    /// A new String of the bytes in `span`. A long one shares them.
    #[inline]
    pub fn part(self, cx: &Context, span: std::ops::Range<usize>) -> Self {
        Self(self.0.part(cx, Builtin::String.shape(cx), span))
    }

    /// A new String of the same text.
    #[inline]
    pub fn copy(self, cx: &Context) -> Self {
        self.part(cx, 0..self.bytes(cx).len())
    }

    /// The text as it is now, safe from changes.
    #[inline]
    pub fn snapshot(self, cx: &Context) -> Self {
        if self.shape().is_frozen(cx) {
            self
        } else {
            Self(self.0.part(cx, Self::frozen_shape(cx), 0..self.bytes(cx).len()))
        }
    }

    /// A new String of the same bytes, as BINARY.
    pub fn binary(self, cx: &Context) -> Self {
        Self::new(cx, Encoding::BINARY, self.bytes(cx))
    }

    /// A new String of `bytes`, in this one's encoding.
    pub fn derived(self, cx: &Context, bytes: &[u8]) -> Self {
        Self::new(cx, self.encoding(cx), bytes)
    }
}

impl Array {
    /// A new Array.
    #[inline]
    pub fn new(cx: &Context, values: &[Value]) -> Self {
        Self(List::new(cx, Builtin::Array.shape(cx), values))
    }

    /// The value, if it is an Array with no subclass, methods or variables of its own, and is not frozen.
    #[inline]
    pub fn plain(cx: &Context, value: Value) -> Option<Self> {
        value.downcast(cx).filter(|_| value.shape() == Builtin::Array.shape(cx)).map(Self)
    }

    /// A new Array of values whose making cannot collect.
    pub fn collect<T: Into<Value>>(cx: &Context, values: impl IntoIterator<Item = T>) -> Self {
        Self::new(cx, &values.into_iter().map(Into::into).collect::<smallvec::SmallVec<[Value; 16]>>())
    }
}

/// A new UTF-8 String.
pub fn string(cx: &Context, text: impl AsRef<[u8]>) -> Str {
    Str::new(cx, Encoding::UTF8, text.as_ref())
}

/// A new US-ASCII String.
pub fn ascii(cx: &Context, text: impl AsRef<[u8]>) -> Str {
    Str::new(cx, crate::builtins::encoding::US_ASCII, text.as_ref())
}

/// The Symbol of `name`.
pub fn symbol(cx: &Context, name: &str) -> Value {
    state(cx).symbol(cx, name)
}

/// Whether `value` is a Symbol.
#[inline]
pub fn is_symbol(cx: &Context, value: Value) -> bool {
    state(cx).classes[Builtin::Symbol as usize].get().is_some_and(|class| value.shape().class(cx) == class.value())
}

/// The text of a Symbol or String that lowered code or a rule vouches for.
pub fn name_of(cx: &Context, symbol: Value) -> Name {
    symbol.downcast::<Text>(cx).map(|text| text.to_name(cx)).unwrap_or_default()
}
