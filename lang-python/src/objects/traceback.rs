//! Tracebacks.

use dlr_core::Location;

use super::code::Code;
use super::exception::Exception;
use super::frame::{FRAME, Frame};
use crate::prelude::*;
use crate::state::state;

#[derive(Trace)]
pub struct Traceback {
    pub next: Value,
    pub location: Location,
    globals: Value,
    variables: Vec<(Name, Value)>,
    /// Made when it is first asked for.
    frame: Option<Gc<Frame>>,
    /// `tb_lasti`, once that is known, and the code whose positions it refers to.
    offset: Option<(i64, Gc<Code>)>,
}

pub static TRACEBACK: TypeDef = TypeDef::new("traceback", storage::<Traceback>, &[attributes::NATIVES]).sealed();

/// Adds the innermost frame to the traceback of `exception`.
pub(crate) fn record(cx: &mut Context, exception: Value, location: Location) {
    let Some(exception) = exception.downcast::<Exception>(cx) else { return };
    let frame = cx.frames().next();
    let globals = frame.as_ref().map_or(Value::NIL, |frame| frame.environment());
    let variables =
        frame.filter(|_| state(cx).inspects_frames.get()).and_then(|frame| frame.variables()).unwrap_or_default();
    let traceback = TRACEBACK.alloc(
        cx,
        Traceback { next: exception.get(cx).traceback, location, globals, variables, frame: None, offset: None },
    );
    exception.get_mut(cx).traceback = traceback;
}

pub(crate) fn entries(cx: &Context, first: Value) -> impl Iterator<Item = Gc<Traceback>> {
    std::iter::successors(first.downcast::<Traceback>(cx), |entry| entry.get(cx).next.downcast(cx))
}

fn check_next(cx: &Context, next: Value) -> Result<Value> {
    let wrong = || type_error(format!("expected traceback object or None, got '{}'", type_name(cx, next)));
    (next.is_nil() || next.is::<Traceback>(cx)).then_some(next).ok_or_else(wrong)
}

#[natives]
mod attributes {
    #[native]
    fn __new__(
        cx: &Context,
        _class: Value,
        #[named] tb_next: Value,
        #[named] tb_frame: Gc<Frame>,
        #[named] tb_lasti: i32,
        #[named] tb_lineno: i32,
    ) -> Result<Value> {
        let location = Location { line: tb_lineno.max(0) as u32, ..tb_frame.get(cx).location.clone() };
        Ok(TRACEBACK.alloc(
            cx,
            Traceback {
                next: check_next(cx, tb_next)?,
                location,
                globals: Value::NIL,
                variables: Vec::new(),
                frame: Some(tb_frame),
                offset: Some((tb_lasti.into(), Code::of(cx, &tb_frame.get(cx).location.lambda))),
            },
        ))
    }

    #[native(getter)]
    fn tb_next(cx: &Context, this: Gc<Traceback>) -> Value {
        this.get(cx).next
    }

    #[native(setter, name = "tb_next")]
    fn set_next(cx: &mut Context, this: Gc<Traceback>, next: Option<Value>) -> Result<()> {
        let next = check_next(cx, next.ok_or_else(|| type_error("can't delete tb_next attribute"))?)?;
        if entries(cx, next).any(|entry| entry == this) {
            return Err(value_error("traceback loop detected"));
        }
        this.get_mut(cx).next = next;
        Ok(())
    }

    #[native(getter)]
    fn tb_lineno(cx: &Context, this: Gc<Traceback>) -> u32 {
        this.get(cx).location.line
    }

    /// There is no bytecode to point into, so this only selects one of `co_positions()`, or is -1.
    #[native(getter)]
    fn tb_lasti(cx: &mut Context, this: Gc<Traceback>) -> i64 {
        let (offset, _) = this.get(cx).offset.unwrap_or_else(|| {
            let (code, position) =
                (Code::of(cx, &this.get(cx).location.lambda), crate::lower::position(&this.get(cx).location));
            let offset = position.map_or(-1, |position| Code::offset_of(cx, code, position));
            *this.get_mut(cx).offset.insert((offset, code))
        });
        offset
    }

    #[native(getter)]
    fn tb_frame(cx: &mut Context, this: Gc<Traceback>) -> Gc<Frame> {
        let Traceback { location, globals, variables, frame: None, .. } = this.get_mut(cx) else {
            return this.get(cx).frame.expect("it was just matched");
        };
        let frame =
            Frame { location: location.clone(), globals: *globals, height: None, variables: std::mem::take(variables) };
        let frame = cx.alloc(FRAME.shape(cx), frame);
        *this.get_mut(cx).frame.insert(frame)
    }
}
