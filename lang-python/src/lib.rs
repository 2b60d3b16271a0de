//! Python for dlr: lowering, binders and built-in types.
//!
//! | Module | Job |
//! |---|---|
//! | `lower` | from source to expression trees, in which every dynamic operation is a call site |
//! | `binders` | the rules of those sites |
//! | `runtime` | the Rust functions that lowered code calls directly |
//! | [`objects`] | the built-in types |
//! | [`ops`] | the same operations as the sites', for Rust code |
//! | `builtins` | the built-in functions |
//! | [`import`] | modules and packages |
//! | `interop` | the answers to other languages' messages |
//!
//! The standard library is in `lang-python-modules`, which also makes the [`Python`] that hosts use.

#![forbid(unsafe_code)]

pub mod binders;
mod builtins;
pub mod codecs;
pub mod format;
pub mod import;
mod interop;
mod language;
pub mod lower;
pub mod objects;
pub mod ops;
pub mod prelude;
mod runtime;
mod state;
mod stubs;

pub use binders::Operator;
pub use interop::DIALECT_NATIVES;
pub use language::Python;
pub use runtime::patterns::COLLECTION_KIND;
