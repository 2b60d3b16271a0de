//! Plain data, by value, through serde.

mod deserializer;
mod serializer;

use std::fmt;

use dlr_core::{Context, Error, FaultKind, Result, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::deserializer::Deserializer;
use self::serializer::Serializer;
use super::{FromScript, IntoScript, refuse};

/// Passes any serde type as plain data: structs and maps are mappings, sequences and tuples are lists.
///
/// An enum is the text of its variant's name, or a mapping from that name to its contents. Symbols count as text. An
/// error names the path to the field that caused it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Serde<T>(pub T);

impl<T: Serialize> IntoScript for Serde<T> {
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        self.0.serialize(Serializer { cx, is_read_only: false }).map_err(|failure| failure.0)
    }

    fn into_read_only(self, cx: &mut Context) -> Result<Value> {
        self.0.serialize(Serializer { cx, is_read_only: true }).map_err(|failure| failure.0)
    }
}

impl<T: DeserializeOwned> FromScript for Serde<T> {
    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        T::deserialize(Deserializer::new(cx, value)).map(Self).map_err(|failure| failure.0)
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
