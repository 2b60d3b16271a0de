//! Array's native methods. Those that take a block are in Ruby, so that they inline with it.

pub mod editing;
pub mod indexing;
pub mod whole;
