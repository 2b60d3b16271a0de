//! The object model.

pub mod constants;
pub mod function;
pub mod lexical;
pub mod lookup;
pub mod method;
pub mod module;
pub mod refinements;
pub mod state;
pub mod values;
