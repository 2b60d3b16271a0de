//! Compiled frames as [`Context::frames`] shows them: through the exit that follows the call that each is in.

use super::abi::NativeFrame;
use super::exit::{ExitFrame, ExitPoint, Source};
use crate::interpreter::Registers;
use crate::sites::Dependent;
use crate::{Context, Frame, Value};

pub(crate) struct CompiledFrames<'cx> {
    cx: &'cx Context,
    native: *mut NativeFrame,
    /// How many of its frames, which are itself and the calls inlined into it, have been shown.
    shown: usize,
}

impl<'cx> CompiledFrames<'cx> {
    pub fn new(cx: &'cx Context) -> Self {
        Self { cx, native: cx.thread.compiled.cast(), shown: 0 }
    }

    /// The next frame, unless it belongs to the native frame `limit` or one below that.
    pub fn next_above(&mut self, limit: *mut ()) -> Option<Frame<'cx>> {
        while self.native.cast() != limit {
            // SAFETY: a linked frame is live and in a call while the context is borrowed.
            let (native, exit) = unsafe { (&*self.native, ExitPoint::of(self.native)) };
            let (unwinding, unwound) = self.cx.jit.unwound_frames;
            self.shown = self.shown.max(if unwinding == self.native.addr() { unwound } else { 0 });
            if let Some(frame) = exit.frames.get(self.shown) {
                self.shown += 1;
                let registers = Registers::Compiled(SpilledRegisters { native: self.native, frame });
                return Some(Frame { cx: self.cx, code: frame.code, pc: frame.pc, registers });
            }
            (self.native, self.shown) = (native.previous.cast(), 0);
        }
        None
    }
}

/// The registers of a compiled frame. They are in memory only if it was compiled to be inspectable.
pub(crate) struct SpilledRegisters<'cx> {
    native: *mut NativeFrame,
    frame: &'cx ExitFrame,
}

impl SpilledRegisters<'_> {
    pub fn address(&self, wanted: usize) -> Option<*mut Value> {
        self.compiled().machine.as_ref().filter(|machine| machine.keeps_frames_inspectable)?;
        match self.frame.registers.iter().find(|&&(register, _)| usize::from(register) == wanted)? {
            &(_, Source::Slot(index)) => Some(NativeFrame::slot(self.native, index as usize).cast()),
            _ => None,
        }
    }

    /// Makes the frame continue in the interpreter, with whatever its registers hold by then.
    pub fn deoptimize_on_return(&self) {
        self.compiled().status.invalidate();
    }

    fn compiled(&self) -> &super::compiled::Compiled {
        // SAFETY: the frame is live, and keeps its code alive.
        unsafe { &*(*self.native).compiled.as_ptr() }
    }
}
