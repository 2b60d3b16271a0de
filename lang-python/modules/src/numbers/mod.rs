//! The modules of mathematics.

pub mod cmath;
pub mod math;
pub mod random;
