//! The fast paths that languages have in common.
//!
//! Each function adds its requirements to the rule, and returns the target. When it returns `None` it has still
//! required what led to that, so the slow rule that the caller makes instead never serves a fast case.

mod numbers;
mod sequences;

pub use numbers::{arithmetic, as_float, float_to_int, unary};
pub use sequences::{filled_list, index, list_get, list_set, texts_equal};
