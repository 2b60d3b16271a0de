//! The Rust functions that lowered code calls directly, for work that has no fast path worth a rule.
//! Most take their operands as a slice, in the order that the lowering passes them.

pub mod classes;
pub mod delegation;
pub mod displays;
pub mod handling;
pub mod patterns;
pub mod variables;

use crate::prelude::*;

/// An operand whose type the lowering has settled.
#[inline]
fn known<T: FromValue>(cx: &Context, operand: Value) -> T {
    T::from_value(cx, operand).expect("the lowering passes this type")
}
