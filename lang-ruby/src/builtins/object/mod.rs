//! What every object has: BasicObject, and Kernel's public methods.

pub mod basic;
pub mod copying;
pub mod identity;
pub mod recursion;
pub mod reflection;
