//! Integer, Float, Math and Random.

pub mod float;
pub mod integer;
pub mod math;
pub mod operators;
pub mod random;
