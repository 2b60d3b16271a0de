//! The interpreter: the first tier, and where compiled code goes when it cannot continue.
//!
//! Calls between interpreted functions push frames on a register stack and stay in one loop. Every register of a frame
//! that the bytecode reads has been written, and `pc` in a frame that is not running is the op that it is waiting in.

mod call;
mod entry;
mod frame;
mod inspect;
mod prims;
mod run;
mod stack;
mod unwind;

pub(crate) use call::invoke_call_site;
#[cfg(feature = "jit")]
pub(crate) use call::invoke_site;
pub(crate) use entry::EntryLock;
#[cfg(feature = "jit")]
pub(crate) use frame::RawFrame;
pub use inspect::{Frame, Location};
pub(crate) use prims::apply;
#[cfg(feature = "jit")]
pub(crate) use run::run;
#[cfg(feature = "jit")]
pub(crate) use stack::contain_panic;
pub(crate) use stack::{Thread, stack_pointer, with_script_stacks};
