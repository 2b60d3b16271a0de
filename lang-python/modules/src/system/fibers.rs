//! `_fibers`: the stacks on which `_thread` runs its threads.

use dlr_core::Fiber;
use lang_python::import::{self, ModuleDef};
use lang_python::objects::CodeInfo;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("_fibers", &[functions::NATIVES]).classes(&[&STACK]);
static STACK: TypeDef = TypeDef::new("Stack", storage::<Stack>, &[methods::NATIVES]).module("_fibers").sealed();

#[derive(Trace)]
struct Stack(Gc<Fiber>);

/// Gives the other threads a turn, unless this one is doing what CPython would not interrupt.
fn end_turn(cx: &mut Context) -> Result<()> {
    let innermost = cx.all_frames().map(|frame| frame.lambda()).find(|lambda| lambda.source().is_some());
    let is_in_python = innermost.is_some_and(|lambda| !lambda.is_hidden() && lambda.info::<CodeInfo>().is_some());
    // Another thread must not see a module that is half made.
    let may_switch = is_in_python && !import::is_importing(cx);
    let fiber = cx.current_fiber().map_or(Value::NIL, |fiber| fiber.data(cx));
    import::call_library(cx, "_threads", "end_turn", &[may_switch.into(), fiber]).map(drop)
}
#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, _class: Value, function: Value) -> Value {
        STACK.alloc(cx, Stack(Fiber::new(cx, |cx, function, _| ops::call(cx, function, &[]), function)))
    }

    /// Runs the function until it suspends or ends.
    #[native]
    fn resume(cx: &mut Context, this: Gc<Stack>) -> Result<Value> {
        this.get(cx).0.resume(cx, Ok(Value::NIL))
    }
}

#[natives]
mod functions {
    #[native]
    fn suspend(cx: &mut Context) -> Result<Value> {
        cx.suspend_fiber(Value::NIL)
    }

    /// Arranges for `_threads.end_turn` to be called after so many seconds.
    #[native]
    fn start_turn(cx: &mut Context, seconds: f64) -> Result<()> {
        cx.set_alarm(std::time::Duration::try_from_secs_f64(seconds.clamp(1e-4, 1e9)).unwrap_or_default(), end_turn)
    }
}
