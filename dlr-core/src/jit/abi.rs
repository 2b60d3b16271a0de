//! How compiled code is called, and what it keeps on the stack.
//!
//! It takes the context, the callee and four arguments in registers; further arguments are passed in the context.
//! It returns a value, or zero with the error left in the thread.

use crate::interpreter::{take_pending, with_status};
use crate::objects::Code;
use crate::{Closure, Context, Gc, Result, Value};

/// The callee counts as one in both.
pub(super) const REGISTER_ARGUMENTS: usize = 5;
pub(super) const MAX_ARGUMENTS: usize = 32;

/// A caller may leave out the registers that the function has no parameters for.
pub(super) type Entry = unsafe extern "C" fn(*mut Context, u64, u64, u64, u64, u64) -> Option<Value>;
/// Takes the registers of a frame at a loop's header.
pub(super) type LoopEntry = unsafe extern "C" fn(*mut Context, *const Value) -> Option<Value>;

/// What a compiled function keeps on the native stack. The values that an exit stores follow it.
#[repr(C)]
pub(super) struct NativeFrame {
    pub previous: *mut (),
    /// Keeps the machine code alive while it runs.
    pub compiled: Gc<super::compiled::Compiled>,
    /// The exit that is being taken, or that follows the call in progress.
    pub exit: usize,
    /// For an exit after a call, what that returned.
    pub result: Option<Value>,
}

impl NativeFrame {
    pub fn slot(frame: *mut Self, index: usize) -> *mut u64 {
        frame.wrapping_add(1).cast::<u64>().wrapping_add(index)
    }
}

/// Runs the compiled form of `code`. `values` are a closure of it and its arguments.
#[inline(always)]
pub(crate) fn call(cx: &mut Context, code: Gc<Code>, values: &[Value]) -> Result<Value> {
    let word = |index: usize| values.get(index).map_or(0, |value| value.bits());
    if let Some(extra) = values.get(REGISTER_ARGUMENTS..).filter(|extra| !extra.is_empty()) {
        cx.jit.extra_arguments[..extra.len()].copy_from_slice(extra);
    }
    // SAFETY: the entry follows this convention, and the caller checked the number of arguments.
    let result = unsafe { code.get(cx).tiering.entry.get()(cx, word(0), word(1), word(2), word(3), word(4)) };
    result.ok_or_else(|| take_pending(cx))
}

/// The entry of code that is not compiled.
pub(super) unsafe extern "C" fn interpret(
    cx: *mut Context,
    callee: u64,
    a: u64,
    b: u64,
    c: u64,
    d: u64,
) -> Option<Value> {
    // SAFETY: compiled code passes on the context that it was lent.
    with_status(unsafe { &mut *cx }, |cx| {
        let closure = Gc::<Closure>::assume(Value::from_bits(callee));
        let (count, in_registers) = (1 + closure.lambda(cx).parameters().len(), [callee, a, b, c, d]);
        crate::interpreter::call(cx, count, |cx, index| match in_registers.get(index) {
            Some(&word) => Value::from_bits(word),
            None => cx.jit.extra_arguments[index - REGISTER_ARGUMENTS],
        })
    })
}
