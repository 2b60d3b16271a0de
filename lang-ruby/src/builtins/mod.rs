//! The core classes. Each is a [declaration](classes) of native methods and of Ruby source in `lang-ruby/core`, which
//! the [`catalog`] turns into a class, a method or a constant when a script first needs it.

pub mod array;
pub mod backtrace;
mod binding;
pub mod catalog;
mod classes;
pub mod encoding;
pub mod exception;
mod fiber;
mod format;
pub mod hash;
pub mod io;
mod kernel;
mod marshal;
mod module;
pub mod numeric;
pub mod object;
mod pack;
pub mod procs;
pub mod range;
mod records;
pub mod regexp;
pub mod string;
mod time;
mod weak;

pub use classes::Builtin;
