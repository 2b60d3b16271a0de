//! The hosting API of dlr. Applications use it through the `dlr` crate, which adds the languages.
//!
//! It knows no language: everything that it does to a script's objects is a message of [`dlr_core::protocol`], and
//! host objects answer the same messages.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod arguments;
mod callable;
mod code;
mod convert;
mod engine;
mod error;
mod host;
mod invokers;
mod limits;
mod messages;
mod operations;
mod output;
mod proxy;
mod runtime;
mod scope;
mod source;
mod task;
mod value;

pub use arguments::{Arguments, CallArguments};
pub use callable::ScriptFunction;
pub use code::CompiledCode;
pub use convert::{Bytes, FromScript, IntoScript, Serde, Timestamp};
pub use dlr_core::interface::Stub;
pub use dlr_core::platform::{self, Grants};
pub use dlr_core::protocol::{BinaryOp, UnaryOp};
pub use dlr_core::{
    Diagnostic, Fault, FaultKind, FunctionProfile, Options, Position, Profile, Severity, SourceKind, Stats, Tier,
};
pub use dlr_hosting_macros::{HostObject, methods};
pub use engine::ScriptEngine;
pub use error::{ErrorKind, ScriptError, ScriptFrame};
pub use host::{
    DynamicObject, ExpandoObject, Function, Host, HostFunction, HostObject, HostReadGuard, HostWriteGuard, Namespace,
    Operator, TypeBuilder, Variadic,
};
pub use limits::{InterruptHandle, Limits};
pub use operations::ObjectOperations;
pub use output::OutputBuffer;
pub use runtime::{Language, RuntimeBuilder, ScriptRuntime};
pub use scope::{ScriptScope, WeakScope};
pub use source::{Completeness, ScriptSource};
pub use value::{ScriptIterator, ScriptValue};

/// The result of anything that a host asks of scripts.
pub type Result<T, E = ScriptError> = std::result::Result<T, E>;

/// What the macros' output refers to.
#[doc(hidden)]
pub mod __macro_support {
    pub use crate::host::{ByValue, ByView, Detach, FieldProbe, NoMethods};

    /// The hash of an enum's variant.
    pub fn hash_of(name: &str) -> u64 {
        std::hash::BuildHasher::hash_one(&std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new(), name)
    }
}
