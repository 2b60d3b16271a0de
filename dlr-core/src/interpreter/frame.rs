//! The layout of a frame on the register stack.

use super::step::Step;
use crate::bytecode::{Bytecode, Reg};
use crate::objects::Code;
use crate::sites::Arguments;
use crate::{Context, Gc, Value};

/// The words before a frame's registers.
#[repr(C)]
pub(crate) struct RawFrame {
    pub parent: *mut RawFrame,
    pub code: Gc<Code>,
    /// Just past the last register.
    end: *mut Value,
    pub pc: *const Step,
    /// The parent's register for the result. Unused if the frame was called from outside the interpreter's loop.
    pub result: *mut Value,
    /// The innermost compiled frame when this one was pushed, which orders the two kinds.
    pub compiled_below: *mut (),
}

impl RawFrame {
    /// The most words that a frame takes. The register stack has this many to spare after its limit.
    pub const MAX_WORDS: usize = 1 << 16;

    #[inline(always)]
    pub fn registers(frame: *mut Self) -> *mut Value {
        frame.wrapping_add(1).cast()
    }

    /// # Safety
    /// The frame is live.
    #[inline(always)]
    pub unsafe fn end(frame: *mut Self) -> *mut Value {
        // SAFETY: as the caller says.
        unsafe { (*frame).end }
    }

    /// The frame's bytecode, for as long as the frame is live.
    #[inline(always)]
    pub fn bytecode<'a>(&self) -> &'a Bytecode {
        // SAFETY: a live frame keeps its code, which is prepared, and so its bytecode, alive.
        unsafe { &*(*self.code.as_ptr()).bytecode }
    }

    fn steps(&self) -> &[Step] {
        // SAFETY: a live frame keeps its code alive.
        unsafe { &(*self.code.as_ptr()).steps }
    }

    /// The position of `pc` in the bytecode.
    pub fn position(&self) -> usize {
        (self.pc.addr() - self.steps().as_ptr().addr()) / size_of::<Step>()
    }

    pub fn set_position(&mut self, position: usize) {
        self.pc = &self.steps()[position];
    }

    /// Makes `frame` the innermost, at the start of `code`. The callee and arguments are left as they are.
    ///
    /// # Safety
    /// `frame` is the top of the register stack, before its limit, and `code` is prepared.
    #[inline(always)]
    pub unsafe fn push(cx: &mut Context, frame: *mut Self, code: Gc<Code>, result: *mut Value) {
        // SAFETY: the stack has room for any frame, and the template fits in this one.
        unsafe {
            let (bytecode, pc) = (&*code.get(cx).bytecode, code.get(cx).steps.as_ptr());
            let (parent, compiled_below) = (cx.thread.frame, cx.thread.compiled);
            let end = Self::registers(frame).add(bytecode.register_count);
            frame.write(Self { parent, code, end, pc, result, compiled_below });
            let mut rest = Self::registers(frame).add(1 + bytecode.parameter_count).cast();
            for &chunk in bytecode.template.as_chunks::<{ Bytecode::TEMPLATE_CHUNK }>().0 {
                std::ptr::write(rest, chunk);
                // Templates are short, so this is better left a loop than made a call of `memcpy`.
                rest = std::hint::black_box(rest.add(1));
            }
        }
        cx.thread.frame = frame;
    }
}

/// An op's operands, read in place.
#[derive(Clone, Copy)]
pub(super) struct Operands {
    registers: *const Value,
    list: *const Reg,
}

impl Operands {
    /// # Safety
    /// `list` is an op's operands, `registers` are its frame's, and only as many are read as there are.
    #[inline(always)]
    pub unsafe fn new(registers: *const Value, list: *const Reg) -> Self {
        Self { registers, list }
    }
}

impl Arguments for Operands {
    #[inline(always)]
    fn get(self, index: usize) -> Value {
        // SAFETY: see `new`.
        unsafe { *self.registers.add(usize::from(*self.list.add(index))) }
    }
}
