//! The layout of a frame on the register stack.

use crate::bytecode::{Bytecode, Op, Reg};
use crate::objects::Code;
use crate::sites::Arguments;
use crate::{Context, Gc, Value};

/// The words before a frame's registers.
#[repr(C)]
pub(crate) struct RawFrame {
    pub parent: *mut RawFrame,
    pub code: Gc<Code>,
    pub bytecode: *const Bytecode,
    pub pc: *const Op,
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
        // SAFETY: a live frame keeps its code, and so its bytecode, alive.
        Self::registers(frame).wrapping_add(unsafe { (*(*frame).bytecode).register_count })
    }

    /// The position of `pc` in the bytecode.
    pub fn position(&self) -> usize {
        // SAFETY: `pc` points into the frame's bytecode.
        unsafe { self.pc.offset_from_unsigned((*self.bytecode).ops.as_ptr()) }
    }

    /// Makes `frame` the innermost, at the start of `code`. The callee and arguments are left as they are.
    ///
    /// # Safety
    /// `frame` is the top of the register stack, before its limit, and `code` is prepared.
    #[inline(always)]
    pub unsafe fn push(cx: &mut Context, frame: *mut Self, code: Gc<Code>, result: *mut Value) {
        // SAFETY: the stack has room for any frame, and the template fits in this one.
        unsafe {
            let bytecode = &*code.get(cx).bytecode;
            let (parent, compiled_below) = (cx.thread.frame, cx.thread.compiled);
            frame.write(Self { parent, code, bytecode, pc: bytecode.ops.as_ptr(), result, compiled_below });
            let rest = Self::registers(frame).add(1 + bytecode.parameter_count);
            // Templates are short, and a volatile loop is not turned into a call of `memcpy`.
            bytecode.template.iter().enumerate().for_each(|(index, &value)| rest.add(index).write_volatile(value));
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
