//! The switches under Fiber, which is in `core/thread/fiber.rb`.

use dlr_core::{Error, Fiber, FiberState};

use super::object::recursion::set_aside;
use crate::prelude::*;

#[natives]
pub mod methods {
    /// A line of execution that will call `__run` of `owner` with its first message.
    #[native(singleton)]
    fn __stack(cx: &Context, _this: Value, owner: Value) -> Gc<Fiber> {
        Fiber::new(cx, |cx, owner, message| send(cx, owner, "__run", &[message]), owner)
    }

    /// The Fiber that is running, unless that is the main thread's first.
    #[native(singleton)]
    fn __running(cx: &Context, _this: Value) -> Option<Value> {
        let owner = cx.current_fiber()?.data(cx);
        owner.shape().has_property(cx, "@__stack").then_some(owner)
    }

    #[native(singleton)]
    fn __resume(cx: &mut Context, _this: Value, stack: Gc<Fiber>, message: Value) -> Result<Value> {
        match set_aside(cx, |cx| stack.resume(cx, Ok(message))) {
            // The method or block that it would leave is on another fiber's stack.
            Err(Error::Leave(_)) => Err(Builtin::LocalJumpError.error(cx, "unexpected return")),
            outcome => outcome,
        }
    }

    #[native(singleton)]
    fn __suspend(cx: &mut Context, _this: Value, output: Value) -> Result<Value> {
        set_aside(cx, |cx| cx.suspend_fiber(output))
    }

    /// Whether it has yet to start or has suspended itself.
    #[native(singleton, name = "__waiting?")]
    fn is_waiting(cx: &Context, _this: Value, stack: Gc<Fiber>) -> bool {
        matches!(stack.state(cx), FiberState::Created | FiberState::Suspended)
    }

    #[native(singleton)]
    fn __state(cx: &Context, _this: Value, stack: Gc<Fiber>) -> Value {
        symbol(
            cx,
            match stack.state(cx) {
                FiberState::Created => "created",
                FiberState::Running => "resumed",
                FiberState::Suspended => "suspended",
                FiberState::Finished => "terminated",
            },
        )
    }
}
