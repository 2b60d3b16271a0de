//! The modules that reach into the interpreter.

pub mod abc;
pub mod fibers;
pub mod gc;
pub mod imports;
pub mod strftime;
pub mod sys;
pub mod time;
pub mod types;
mod weak_map;
pub mod weakref;
