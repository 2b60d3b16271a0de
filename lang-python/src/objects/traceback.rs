//! Tracebacks.

use dlr_core::{FrameMark, Location};

use super::code::Code;
use super::exception::Exception;
use super::frame::{FRAME, Frame};
use crate::prelude::*;
use crate::state::state;

#[derive(Trace)]
pub struct Traceback {
    pub next: Value,
    /// `None` if a script made it, and gave its frame and its line.
    mark: Option<FrameMark>,
    line: u32,
    /// Made when it is first asked for, unless it must have the variables.
    frame: Option<Gc<Frame>>,
    /// `tb_lasti`, once that is known, and the code whose positions it refers to.
    offset: Option<(i64, Gc<Code>)>,
}

pub static TRACEBACK: TypeDef = TypeDef::new("traceback", storage::<Traceback>, &[attributes::NATIVES]).sealed();

/// Adds the innermost frame to the traceback of `exception`.
pub(crate) fn record(cx: &mut Context, exception: Value, mark: FrameMark) {
    let Some(exception) = exception.downcast::<Exception>(cx) else { return };
    let variables = state(cx).inspects_frames.get().then(|| cx.frames().next()?.variables()).flatten();
    let (next, frame) = (exception.get(cx).traceback, variables.map(|variables| new_frame(cx, mark, variables)));
    exception.get_mut(cx).traceback =
        TRACEBACK.alloc(cx, Traceback { next, mark: Some(mark), line: 0, frame, offset: None });
}

fn new_frame(cx: &Context, mark: FrameMark, variables: Vec<(Name, Value)>) -> Gc<Frame> {
    cx.alloc(
        FRAME.shape(cx),
        Frame { location: mark.location(cx), globals: mark.environment(cx), height: None, variables },
    )
}

impl Traceback {
    pub(crate) fn location(&self, cx: &Context) -> Location {
        let given =
            || Location { line: self.line, ..self.frame.expect("it has one or the other").get(cx).location.clone() };
        self.mark.map_or_else(given, |mark| mark.location(cx))
    }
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
        Ok(TRACEBACK.alloc(
            cx,
            Traceback {
                next: check_next(cx, tb_next)?,
                mark: None,
                line: tb_lineno.max(0) as u32,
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
        this.get(cx).location(cx).line
    }

    /// There is no bytecode to point into, so this only selects one of `co_positions()`, or is -1.
    #[native(getter)]
    fn tb_lasti(cx: &mut Context, this: Gc<Traceback>) -> i64 {
        let (offset, _) = this.get(cx).offset.unwrap_or_else(|| {
            let location = this.get(cx).location(cx);
            let (code, position) = (Code::of(cx, &location.lambda), crate::lower::position(&location));
            let offset = position.map_or(-1, |position| Code::offset_of(cx, code, position));
            *this.get_mut(cx).offset.insert((offset, code))
        });
        offset
    }

    #[native(getter)]
    fn tb_frame(cx: &mut Context, this: Gc<Traceback>) -> Gc<Frame> {
        let Traceback { mark, frame, .. } = *this.get(cx);
        let frame = frame.or_else(|| Some(new_frame(cx, mark?, Vec::new()))).expect("it has one or the other");
        *this.get_mut(cx).frame.insert(frame)
    }
}
