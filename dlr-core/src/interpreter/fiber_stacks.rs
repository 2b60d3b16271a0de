//! The stacks of fibers, which are kept for the next one since mapping them is most of its cost.

use corosensei::stack::DefaultStack;

use super::frame::RawFrame;
use super::stack::{NATIVE_RESERVE_BYTES, NATIVE_STACK_BYTES, REGISTER_STACK_WORDS};
use crate::{FaultKind, Result, Value};

const MAX_SPARE: usize = 16;

/// The native stack, and the interpreter's registers.
pub(super) type Stacks = (DefaultStack, DefaultStack);

#[derive(Clone, Copy)]
pub(super) enum Size {
    Fiber,
    /// As deep as any other entry from the host.
    Task,
}

impl Size {
    fn native_bytes(self) -> usize {
        match self {
            Self::Fiber => 3 << 20,
            Self::Task => NATIVE_STACK_BYTES,
        }
    }

    /// How much of the native stack is kept free for code that does not poll.
    pub fn reserve_bytes(self) -> usize {
        match self {
            Self::Fiber => 2 << 20,
            Self::Task => NATIVE_RESERVE_BYTES,
        }
    }

    pub fn register_bytes(self) -> usize {
        match self {
            Self::Fiber => (512 << 10) + 2 * RawFrame::MAX_WORDS * size_of::<Value>(),
            Self::Task => REGISTER_STACK_WORDS * size_of::<Value>(),
        }
    }
}

#[derive(Default)]
pub(super) struct SpareStacks([Vec<Stacks>; 2]);

impl SpareStacks {
    pub fn take(&mut self, size: Size) -> Result<Stacks> {
        let map = || Ok((DefaultStack::new(size.native_bytes())?, DefaultStack::new(size.register_bytes())?));
        let refusal = |error: std::io::Error| FaultKind::Memory.error(format!("cannot make a fiber's stack: {error}"));
        self.0[size as usize].pop().map_or_else(map, Ok).map_err(refusal)
    }

    pub fn keep(&mut self, size: Size, stacks: Stacks) {
        if self.0[size as usize].len() < MAX_SPARE {
            self.0[size as usize].push(stacks);
        }
    }
}
