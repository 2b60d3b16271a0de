//! Plain data, by value, through serde.

mod deserializer;
mod field_names;
mod serializer;

use std::fmt;

use dlr_core::{Context, Error, FaultKind, Gc, LanguageId, List, Result, Root, Shape, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::deserializer::deserialize;
pub(crate) use self::field_names::FieldNames;
use self::serializer::serialize;
use super::{FromScript, IntoScript, Tally, refuse};
use crate::host::HostLanguage;

/// Passes any serde type as plain data: structs and maps are mappings, sequences and tuples are lists.
///
/// An enum is the text of its variant's name, or a mapping from that name to its contents. Symbols count as text. An
/// error names the path to the field that caused it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Serde<T>(pub T);

impl<T: Serialize> IntoScript for Serde<T> {
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        serialize(cx, &self.0, false)
    }

    fn into_read_only(self, cx: &mut Context) -> Result<Value> {
        serialize(cx, &self.0, true)
    }
}

impl<T: DeserializeOwned> FromScript for Serde<T> {
    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        deserialize(cx, value).map(Self)
    }
}

/// The collections that are open. The host's code may keep a serializer anywhere, so the collector cannot be relied on
/// to find them on the stack.
struct Open {
    list: Gc<List>,
    host: LanguageId,
    tally: Tally,
    _root: Root,
}

impl Open {
    fn new(cx: &Context) -> Self {
        let list = List::with_capacity(cx, Shape::LIST, 8);
        Self { list, host: cx.language_id::<HostLanguage>(), tally: Tally::start(cx), _root: cx.root(list.into()) }
    }

    /// Returns the depth to close it at.
    #[inline]
    fn keep(&self, cx: &mut Context, value: Value) -> usize {
        self.list.push(cx, value);
        self.list.len(cx) - 1
    }

    #[inline]
    fn close(&self, cx: &mut Context, depth: usize) {
        self.list.truncate(cx, depth);
    }
}

/// The machine's error, in the form that serde needs.
#[derive(Debug)]
struct Failure(Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Error::Fault(fault) = &self.0 { fault.fmt(f) } else { f.write_str("the script failed") }
    }
}

impl std::error::Error for Failure {}

impl serde::ser::Error for Failure {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(refuse(FaultKind::Value, message.to_string()))
    }
}

impl serde::de::Error for Failure {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(refuse(FaultKind::Type, message.to_string()))
    }
}
