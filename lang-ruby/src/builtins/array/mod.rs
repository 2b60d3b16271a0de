//! Array's native methods. Those that take a block are in Ruby, so that they inline with it.

pub mod comparing;
pub mod editing;
pub mod flattening;
pub mod indexing;
pub mod ordering;
pub mod sets;
pub mod summing;
