//! Ruby 4.0 for dlr.
//!
//! | Module | Job |
//! |---|---|
//! | `lower` | turns Prism's syntax tree into expression trees |
//! | `binders` | gives each dynamic operation its rules |
//! | `model` | classes, methods, constants and the state of a scope |
//! | `support` | what lowered code calls for the operations that need no site |
//! | `builtins` | the core classes, in Rust and in Ruby |
//! | `interop` | answers other languages and the host |

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod binders;
mod builtins;
mod interop;
mod language;
mod lower;
mod model;
mod stubs;
mod support;

pub use language::{Library, Ruby};

/// What native methods are written with.
pub mod prelude {
    pub use dlr_core::natives::{Block, OrNil, Rest, natives};
    pub use dlr_core::{Context, Error, Expr, Gc, List, Name, Operand, Prim, Result, RuleBuilder, Shape, Text, Value};

    pub use crate::builtins::Builtin;
    pub(crate) use crate::model::lookup::{class_of, is_a, real_class};
    pub(crate) use crate::model::module::Module;
    pub(crate) use crate::model::state::{State, state};
    pub use crate::model::values::{Array, Hash, Str, ascii, is_symbol, string, symbol};
    pub use crate::support::calls::{send, try_send, yield_values};
    pub use crate::support::convert::{inspect, to_s};
    pub use crate::support::exceptions::{argument_error, check_frozen, type_error, wrong_argument};
}
