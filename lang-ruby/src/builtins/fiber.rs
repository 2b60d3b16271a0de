//! The switches under Fiber, which is in `core/fiber.rb`.

use dlr_core::{Error, Fiber, FiberState};

use crate::prelude::*;

#[natives]
pub mod methods {
    /// A line of execution that will pass its first message to the block.
    #[native(singleton)]
    fn __stack(cx: &Context, _this: Value, block: Block) -> Gc<Fiber> {
        Fiber::new(cx, |cx, block, message| yield_values(cx, block, &[message]), block.0.unwrap_or_default())
    }

    #[native(singleton)]
    fn __resume(cx: &mut Context, _this: Value, stack: Gc<Fiber>, message: Value) -> Result<Value> {
        match stack.resume(cx, Ok(message)) {
            // The method or block that it would leave is on another fiber's stack.
            Err(Error::Leave(_)) => Err(Builtin::LocalJumpError.error(cx, "unexpected return")),
            outcome => outcome,
        }
    }

    #[native(singleton)]
    fn __suspend(cx: &mut Context, _this: Value, output: Value) -> Result<Value> {
        cx.suspend_fiber(output)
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
