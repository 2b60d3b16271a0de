//! Python for dlr: lowering, binders and built-in types.
//!
//! | Module | Job |
//! |---|---|
//! | `lower` | from source to expression trees, in which every dynamic operation is a call site |
//! | `binders` | the rules of those sites |
//! | `runtime` | the Rust functions that lowered code calls directly |
//! | `objects` | the built-in types |
//! | `ops` | the same operations as the sites', for Rust code |
//! | `builtins` | the built-in functions |
//! | `import` | modules and packages |
//! | `interop` | the answers to other languages' messages |
//!
//! The standard library is in `lang-python-modules`, which also makes the [`Python`] that hosts use. The modules
//! here are public only for that crate.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[doc(hidden)]
pub mod binders;
mod builtins;
#[doc(hidden)]
pub mod codecs;
#[doc(hidden)]
pub mod format;
#[doc(hidden)]
pub mod import;
mod interop;
mod language;
#[doc(hidden)]
pub mod lower;
#[doc(hidden)]
pub mod objects;
#[doc(hidden)]
pub mod ops;
#[doc(hidden)]
pub mod prelude;
mod runtime;
mod state;
mod stubs;

#[doc(hidden)]
pub use binders::Operator;
#[doc(hidden)]
pub use interop::DIALECT_NATIVES;
pub use language::Python;
#[doc(hidden)]
pub use runtime::patterns::COLLECTION_KIND;
