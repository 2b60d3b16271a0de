//! `_fibers`: the stacks on which `_thread` runs its threads.

use dlr_core::Fiber;
use lang_python::import::ModuleDef;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("_fibers", &[functions::NATIVES]).classes(&[&STACK]);
static STACK: TypeDef = TypeDef::new("Stack", storage::<Stack>, &[methods::NATIVES]).module("_fibers").sealed();

#[derive(Trace)]
struct Stack(Gc<Fiber>);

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
}
