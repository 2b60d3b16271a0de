//! The built-in types: a file or a folder for each.

pub mod buffer;
pub mod builtin;
pub mod bytes;
pub mod cell;
pub mod class;
pub mod code;
pub mod complex;
pub mod descriptor;
pub mod dict;
pub mod exception;
pub mod float;
pub mod frame;
pub mod function;
pub mod generator;
pub mod int;
pub mod iterator;
pub mod list;
mod manual;
pub mod mappingproxy;
pub mod method;
pub mod module;
pub mod number;
pub mod object;
pub mod range;
mod reduce;
pub mod sequence;
pub mod set;
mod singletons;
pub mod slice;
pub mod str;
pub mod superobject;
pub mod text;
pub mod traceback;
pub mod tuple;

pub use bytes::new_bytes;
pub use code::{CodeInfo, CodeKind, Parameters};
pub use complex::new_complex;
pub use dict::Dict;
pub use int::Int;
pub use list::new_list;
pub use object::OBJECT;
pub use singletons::{ELLIPSIS, FOREIGN, NONE_TYPE, NOT_IMPLEMENTED, ellipsis, not_implemented};
pub use str::{Str, new_str};
pub use tuple::{Tuple, new_tuple};

/// Lets a newtype with a method `of` be a parameter and a result of natives.
#[macro_export]
macro_rules! value_wrapper {
    ($type:ident, $expected:literal) => {
        impl FromValue for $type {
            const EXPECTED: &'static str = $expected;

            fn accepts(cx: &Context, value: Value) -> bool {
                Self::of(cx, value).is_some()
            }

            #[inline]
            fn from_value(cx: &Context, value: Value) -> Result<Self> {
                Self::of(cx, value)
                    .ok_or_else(|| type_error(format!("must be {}, not {}", $expected, type_name(cx, value))))
            }
        }

        impl From<$type> for Value {
            #[inline]
            fn from(wrapper: $type) -> Self {
                wrapper.0.into()
            }
        }

        impl dlr_core::natives::IntoValue for $type {
            #[inline]
            fn into_value(self, _: &Context) -> Value {
                self.into()
            }
        }
    };
}
pub use value_wrapper;

/// Declares the module `comparisons`, whose six natives call `compare(cx, this, other, comparison)`. That yields
/// `None` for `NotImplemented`.
#[macro_export]
macro_rules! comparisons {
    ($this:ty) => {
        $crate::objects::comparisons!($this; __eq__ Equal, __ne__ NotEqual, __lt__ Less, __le__ LessOrEqual, __gt__ Greater, __ge__ GreaterOrEqual);
    };
    ($this:ty; $($name:ident $comparison:ident),*) => {
        #[natives]
        pub(crate) mod comparisons {
            $(#[native]
            fn $name(cx: &mut Context, this: $this, other: Value) -> Result<Value> {
                Ok(compare(cx, this, other, Comparison::$comparison)?.map_or_else(|| not_implemented(cx), Value::bool))
            })*
        }
    };
}
pub use comparisons;
