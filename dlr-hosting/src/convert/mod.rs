//! Conversions between Rust's types and script values. None of them loses information: it fails instead.

mod collections;
mod scalars;
mod serde;
mod tally;
mod text;
mod time;

use std::fmt::Display;

pub(crate) use collections::{pairs_of, sequence_of, snapshot};
use dlr_core::interface::Type;
use dlr_core::{Context, Error, Fault, FaultKind, Result, Value};
pub(crate) use tally::Tally;
pub use text::Bytes;
pub(crate) use text::{HeldText, new_text, stand_in_text};

pub(crate) use self::serde::FieldNames;
pub use self::serde::Serde;
use crate::host::Catalog;
use crate::messages::type_name;
pub use time::Timestamp;

/// A Rust value that scripts can be given.
///
/// | Rust | Scripts see |
/// |---|---|
/// | `()`, `None` | nil |
/// | `bool`, integers, `f32`, `f64` | the same |
/// | `&str`, `String`, `char` | their own kind of text |
/// | [`Bytes`] | their own kind of binary text |
/// | `Duration` | a float of seconds |
/// | `SystemTime` | a [`Timestamp`] |
/// | `Vec`, arrays, slices, `VecDeque`, sets | a list; a tuple is one that cannot change |
/// | `HashMap`, `BTreeMap` | a mapping |
/// | a [`HostObject`](crate::HostObject), [`Host`](crate::Host), [`Function`](crate::Function) | a host object |
/// | [`Serde`] | plain data |
/// | [`ScriptValue`](crate::ScriptValue) | the value, or a proxy for an object of another scope |
/// | `Result<T, E>` | the `T`, or an exception |
#[diagnostic::on_unimplemented(
    message = "scripts cannot be given a `{Self}`",
    note = "derive `HostObject` for it, or wrap it in `Serde` to pass it as plain data"
)]
pub trait IntoScript {
    #[doc(hidden)]
    fn into_script(self, cx: &mut Context) -> Result<Value>;

    /// Converts a copy, changes to which would be lost, and so must be refused.
    #[doc(hidden)]
    fn into_read_only(self, cx: &mut Context) -> Result<Value>
    where
        Self: Sized,
    {
        self.into_script(cx)
    }

    /// As [`IntoScript::into_read_only`] of a clone, for a type that can do that without making the clone. Text
    /// gets the shape of `sample`, which saves the caller from copying it again.
    #[doc(hidden)]
    fn peek(&self, _cx: &Context, _sample: Value) -> Option<Value> {
        None
    }

    /// What stubs and signatures call it.
    #[doc(hidden)]
    fn given_type(_catalog: &mut Catalog) -> Type {
        Type::Any
    }
}

/// A Rust value that can be taken from a script: the types of [`IntoScript`] that own their contents.
///
/// `()` accepts anything. An integer is accepted as a float if it is one exactly, but a float is never an integer, and
/// only true and false are booleans. A [`HostObject`](crate::HostObject) is cloned; a [`Host`](crate::Host) is shared.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be taken from a script",
    note = "use `Host<T>` for a host object that is not `Clone`, `Serde<T>` for plain data, or `ScriptValue` for anything"
)]
pub trait FromScript: Sized {
    /// Whether an argument of this type may be left out, and is then nil.
    #[doc(hidden)]
    const IS_OPTIONAL: bool = false;

    #[doc(hidden)]
    fn from_script(cx: &mut Context, value: Value) -> Result<Self>;

    /// The usual case of [`FromScript::from_script`], for a type where that is a few instructions.
    #[doc(hidden)]
    #[inline(always)]
    fn from_script_at_once(_cx: &Context, _value: Value) -> Option<Self> {
        None
    }

    /// Whether values of this one's shape may convert. It chooses among overloads.
    #[doc(hidden)]
    fn accepts(_cx: &mut Context, _value: Value) -> bool {
        true
    }

    /// What stubs and signatures call it.
    #[doc(hidden)]
    fn taken_type(_catalog: &mut Catalog) -> Type {
        Type::Any
    }
}

/// The method `given_type` or `taken_type`, from an expression that may use `$catalog`.
macro_rules! script_type {
    ($method:ident, |$catalog:pat_param| $type:expr) => {
        fn $method($catalog: &mut $crate::host::Catalog) -> dlr_core::interface::Type {
            #[allow(unused_imports)]
            use dlr_core::interface::Type;
            $type
        }
    };
}
use script_type;

/// A copy of something that the host keeps. Scripts cannot change it, since the change would be lost.
pub struct Snapshot<T>(pub T);

impl<T: IntoScript> IntoScript for Snapshot<T> {
    #[inline]
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        self.0.into_read_only(cx)
    }

    script_type!(given_type, |catalog| T::given_type(catalog));
}

/// Converts `value`, read-only or not.
#[inline]
pub(crate) fn convert(cx: &mut Context, value: impl IntoScript, is_read_only: bool) -> Result<Value> {
    if is_read_only { value.into_read_only(cx) } else { value.into_script(cx) }
}

/// Marks a fault as a failed conversion.
#[derive(Debug, thiserror::Error)]
#[error("the value cannot be converted")]
pub(crate) struct ConversionError;

#[cold]
pub(crate) fn refuse(kind: FaultKind, message: impl Into<String>) -> Error {
    Fault { message: message.into(), ..Fault::caused_by(kind, ConversionError) }.into()
}

#[cold]
pub(crate) fn mismatch(cx: &mut Context, expected: &str, found: Value) -> Error {
    refuse(FaultKind::Type, format!("expected {expected}, got {}", type_name(cx, found)))
}

pub(crate) fn is_conversion_error(error: &Error) -> bool {
    matches!(error, Error::Fault(fault) if fault.source.as_ref().is_some_and(|cause| cause.is::<ConversionError>()))
}

/// Adds `place` to the front of the path that a failed conversion names. Other errors pass unchanged.
#[cold]
pub(crate) fn in_context_of(mut error: Error, place: impl Display) -> Error {
    if is_conversion_error(&error)
        && let Error::Fault(fault) = &mut error
    {
        fault.message = format!("{place}: {}", fault.message);
    }
    error
}
