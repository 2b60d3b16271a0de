//! The objects that the machine itself is made of.

mod closure;
mod code;
mod namespace;

pub use closure::{Capture, Closure, ResumeState};
pub(crate) use code::Code;
pub use namespace::Namespace;

use crate::{Context, Gc, Record, Shape, Value};

/// A variable that outlives its frame, or that several rules share.
#[derive(Record)]
#[repr(C)]
pub struct Cell {
    /// The variable's value.
    pub value: Value,
}

impl Cell {
    /// A cell that holds `value`.
    pub fn new(cx: &Context, value: Value) -> Gc<Self> {
        cx.alloc(Shape::CELL, Self { value })
    }
}

/// The target of a jump out of any depth of calls: see [`Expr::landing`](crate::Expr::landing).
#[derive(Record)]
#[repr(C)]
pub struct Escape {
    /// True until the landing's body has ended.
    pub is_active: Value,
    /// What the jump carries.
    pub value: Value,
}
