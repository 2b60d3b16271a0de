//! Finding the handler for an error.

use super::frame::RawFrame;
use crate::bytecode::HandlerKind;
use crate::objects::Code;
use crate::{Context, Error, Escape, Gc, LanguageId, Result, Stop, Value};

/// Pops frames until one handles `error`, and points that at its handler. Fails once `entry` has been popped.
///
/// # Safety
/// `entry` is the innermost frame or one below it, with only interpreter frames in between.
pub(super) unsafe fn unwind(
    cx: &mut Context,
    entry: *mut RawFrame,
    mut error: Error,
    mut is_recorded: bool,
) -> Result<()> {
    loop {
        let frame = cx.thread.frame;
        // SAFETY: the frame is live, and keeps its bytecode alive.
        let (code, bytecode, pc) = unsafe { ((*frame).code, (*frame).bytecode(), (*frame).position()) };
        error = reach_frame(cx, code, error, bytecode.origins[pc].handler.is_some(), is_recorded);
        for handler in bytecode.handlers_at(pc) {
            // SAFETY: a handler's register and target are in bounds, and a landing's register holds its escape.
            unsafe {
                let register = RawFrame::registers(frame).add(handler.register.into());
                match (handler.kind, &error) {
                    (HandlerKind::Catch | HandlerKind::Finally, Error::Raise(exception)) => *register = *exception,
                    (HandlerKind::Finally, Error::Leave(escape)) => *register = escape.value(),
                    (HandlerKind::Landing, Error::Leave(escape)) if *register == escape.value() => {}
                    (HandlerKind::Landing, _) => {
                        (*register).store(cx, Escape::IS_ACTIVE, Value::FALSE);
                        continue;
                    }
                    _ => continue,
                }
                (*frame).set_position(handler.target as usize);
            }
            code.get_mut(cx).has_handled_errors |= matches!(error, Error::Raise(_));
            return Ok(());
        }
        // SAFETY: the frame is live.
        cx.thread.frame = unsafe { (*frame).parent };
        if frame == entry {
            return Err(error);
        }
        is_recorded = false;
    }
}

/// What `error` becomes when it reaches the innermost frame, which runs `code`: a script's frame makes an exception of
/// a fault, and adds itself to the traceback.
pub(crate) fn reach_frame(
    cx: &mut Context,
    code: Gc<Code>,
    mut error: Error,
    has_handler: bool,
    is_recorded: bool,
) -> Error {
    if let Error::Stop(reason @ (Stop::Timeout | Stop::Interrupted | Stop::MemoryLimit)) = error {
        // A builtin without `&mut` could not record where it was stopped.
        return cx.stop(reason);
    }
    let is_visible = !code.get(cx).prototype.lambda().is_hidden();
    if matches!(error, Error::Fault(_))
        && (has_handler || is_visible && code.get(cx).shape.owner(cx) != LanguageId::CORE)
    {
        let language = cx.frames().map(|frame| frame.language()).find(|&language| language != LanguageId::CORE);
        error = cx.catch(language.unwrap_or(LanguageId::CORE), error).map_or_else(|error| error, Error::Raise);
    }
    if let Error::Raise(exception) = error
        && is_visible
        && !is_recorded
    {
        let mark = cx.frames().next().expect("the frame is visible").mark();
        cx.runtime().language(exception.owner(cx)).clone().record_frame(cx, exception, mark);
    }
    error
}
