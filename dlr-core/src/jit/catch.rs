//! Taking an exception to a handler in the same compiled code, without leaving it.

use super::exit::ExitPoint;
use crate::interpreter::{reach_frame, take_pending};
use crate::{Context, Error, Gc, Result, Shape, Value};

/// Passes an exception through the `count` innermost frames of the running compiled code, and returns it. It is
/// `thrown`, with whether the first frame has seen it already, or else the error of the call that has just failed.
/// Any other error is returned untouched, for an exit to deal with.
pub(super) fn catch(cx: &mut Context, count: usize, thrown: Option<(Value, bool)>) -> Result<Value> {
    let mut error = match thrown {
        Some((escape, _)) if escape.has_object_shape(Shape::ESCAPE) => Error::Leave(Gc::assume(escape)),
        Some((exception, _)) => Error::Raise(exception),
        None => take_pending(cx),
    };
    let native = cx.thread.compiled;
    // SAFETY: compiled code is calling this, so its frame is the innermost and has stored its exit.
    let frames = &unsafe { ExitPoint::of(native.cast()) }.frames[..count];
    let outer = cx.jit.unwound_frames;
    for (index, frame) in frames.iter().enumerate() {
        cx.jit.unwound_frames = (native.addr(), index);
        let is_recorded = index == 0 && thrown.is_some_and(|(_, is_again)| is_again);
        error = reach_frame(cx, frame.code, error, index + 1 == count, is_recorded);
    }
    cx.jit.unwound_frames = outer;
    if let Error::Raise(exception) = error { Ok(exception) } else { Err(error) }
}
