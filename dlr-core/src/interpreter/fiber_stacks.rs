//! The stacks of fibers. They count toward the memory limit as they are used, and are kept for the next fiber, since
//! mapping them is most of its cost.

use corosensei::stack::{DefaultStack, Stack};

use super::frame::RawFrame;
use super::stack::{NATIVE_RESERVE_BYTES, NATIVE_STACK_BYTES, REGISTER_STACK_WORDS, Thread, stack_pointer, usable};
use crate::context::stack_overflow;
use crate::{Context, FaultKind, Result, Value};

const MAX_SPARE: usize = 16;
/// Stacks that were used further than this go back to the system.
const MAX_SPARE_BYTES: usize = 256 << 10;
/// How much more of a stack is counted at a time.
const STEP_BYTES: usize = 16 << 10;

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
    fn reserve_bytes(self) -> usize {
        match self {
            Self::Fiber => 2 << 20,
            Self::Task => NATIVE_RESERVE_BYTES,
        }
    }

    fn register_bytes(self) -> usize {
        match self {
            Self::Fiber => (512 << 10) + 2 * RawFrame::MAX_WORDS * size_of::<Value>(),
            Self::Task => REGISTER_STACK_WORDS * size_of::<Value>(),
        }
    }
}

#[derive(Default)]
pub(super) struct SpareStacks([Vec<Stacks>; 2]);

impl SpareStacks {
    pub fn has(&self, size: Size) -> bool {
        !self.0[size as usize].is_empty()
    }

    pub fn take(&mut self, size: Size) -> Result<Stacks> {
        let map = || Ok((DefaultStack::new(size.native_bytes())?, DefaultStack::new(size.register_bytes())?));
        let refusal = |error: std::io::Error| FaultKind::Memory.error(format!("cannot make a fiber's stack: {error}"));
        self.0[size as usize].pop().map_or_else(map, Ok).map_err(refusal)
    }

    pub fn keep(&mut self, size: Size, stacks: Stacks, used_bytes: usize) {
        if self.0[size as usize].len() < MAX_SPARE && used_bytes <= MAX_SPARE_BYTES {
            self.0[size as usize].push(stacks);
        }
    }
}

impl Thread {
    pub(super) fn of_fiber(size: Size, (native, registers): &Stacks) -> Self {
        let end = std::ptr::with_exposed_provenance_mut::<Value>(registers.base().get());
        let registers = usable(end.wrapping_byte_sub(size.register_bytes())..end);
        Self {
            registers: registers.start..registers.start.wrapping_byte_add(STEP_BYTES),
            register_ceiling: registers.end,
            stack_limit: native.base().get() - STEP_BYTES,
            stack_floor: native.limit().get() + size.reserve_bytes(),
            counted_bytes: 2 * STEP_BYTES,
            ..Self::default()
        }
    }
}

impl Context {
    /// Lets the native stack be used further, if it has passed its limit and has room.
    pub(crate) fn extend_stack(&mut self) {
        if stack_pointer() < self.thread.stack_limit {
            let lower = (stack_pointer() - STEP_BYTES).max(self.thread.stack_floor);
            let upper = std::mem::replace(&mut self.thread.stack_limit, lower);
            self.count_stack(upper - lower);
        }
    }

    /// Lets the register stack be used from `top` on, unless that is beyond its room.
    #[cold]
    pub(super) fn extend_registers(&mut self, top: *mut Value) -> Result<()> {
        if top >= self.thread.register_ceiling {
            return Err(stack_overflow());
        }
        let upper = top.wrapping_byte_add(STEP_BYTES).min(self.thread.register_ceiling);
        let lower = std::mem::replace(&mut self.thread.registers.end, upper);
        self.count_stack(upper.addr() - lower.addr());
        Ok(())
    }

    fn count_stack(&mut self, bytes: usize) {
        self.thread.counted_bytes += bytes;
        self.account(bytes);
    }
}
