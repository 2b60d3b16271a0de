//! The second tier.
//!
//! ```text
//! bytecode + rules ─ build ─▶ graph ─ passes ─▶ graph ─ lower ─▶ Cranelift ─▶ machine code
//!    the scope's thread      │                 the compiler thread
//! ```
//!
//! Building is the snapshot: it inlines each site's rules, and the functions that they call, into one SSA graph, and
//! nothing after it reads the heap. Whatever the rules do not cover is an *exit*, which rebuilds the interpreter's
//! frames and continues there. So is an error, unless it goes to a handler in the same graph that has been used.

mod abi;
mod build;
mod catch;
mod compiled;
mod compiler;
mod exit;
mod frames;
mod graph;
mod helpers;
mod lower;
mod passes;
mod tiering;

pub(crate) use abi::call;
pub(crate) use compiled::{CodeState, ScopeState};
pub(crate) use compiler::Compiler;
pub(crate) use frames::{CompiledFrames, SpilledRegisters};
pub(crate) use graph::NO_SHAPE;
pub(crate) use tiering::{install_finished, on_call_budget_spent, on_loop_budget_spent};
