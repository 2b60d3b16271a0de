//! The interpreter: the first tier, and where compiled code goes when it cannot continue.
//!
//! Calls between interpreted functions push frames on a register stack and stay in one loop. Every register of a frame
//! that the bytecode reads has been written, and `pc` in a frame that is not running is the op that it is waiting in.

mod call;
mod entry;
mod fiber;
mod fiber_stacks;
mod frame;
mod inspect;
mod native;
mod precompiled;
mod prims;
mod run;
mod stack;
mod stack_room;
mod step;
mod unwind;

pub(crate) use call::invoke_call_site;
pub(crate) use entry::EntryLock;
pub(crate) use fiber::Fibers;
pub use fiber::{Fiber, FiberBody, FiberState};
pub use inspect::{Frame, FrameMark, Location};
pub(crate) use native::Callable;
pub use native::StaticFunction;
pub(crate) use precompiled::Form;
pub(crate) use prims::apply;
pub(crate) use stack::{Thread, stack_pointer};
pub use stack_room::{with_growable_stack, with_stack};
pub(crate) use step::Step;
#[cfg(feature = "jit")]
pub(crate) use {
    call::{call, invoke_site},
    frame::RawFrame,
    inspect::Registers,
    native::{take_pending, with_status},
    prims::apply_to_words,
    run::run,
    stack::contain_panic,
    unwind::reach_frame,
};
