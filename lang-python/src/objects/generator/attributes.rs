//! What generators and coroutines tell of themselves. Each kind has its own prefix for the same attributes.

use dlr_core::{Location, ResumeState};

use super::Generator;
use crate::objects::code::Code;
use crate::objects::descriptor::{member, set_member};
use crate::objects::frame::{FRAME, Frame};
use crate::objects::{function, object};
use crate::prelude::*;

/// The frame has the generator's first line, and the arguments that it uses.
fn frame_of(cx: &mut Context, this: Generator) -> Option<Value> {
    if this.state(cx) == ResumeState::Finished {
        return None;
    }
    member(cx, this.into(), "frame").or_else(|| {
        let lambda = this.0.lambda(cx).clone();
        let contents = |it: &dlr_core::Capture| {
            if it.is_boxed {
                Gc::<dlr_core::Cell>::from_value(cx, it.value).ok()?.get(cx).value.present()
            } else {
                it.value.present()
            }
        };
        let variables =
            this.0.captures(cx).filter_map(|it| Some((it.variable.name()?.clone(), contents(&it)?))).collect();
        let frame = FRAME.alloc(
            cx,
            Frame {
                location: Location { line: lambda.line(), span: Default::default(), lambda },
                globals: this.0.environment(cx),
                height: None,
                variables,
            },
        );
        set_member(cx, this.into(), "frame", frame);
        Some(frame)
    })
}

macro_rules! attributes {
    ($module:ident: $running:ident $suspended:ident $delegate:ident $code:ident $frame:ident) => {
        #[natives]
        pub(super) mod $module {
            #[native(getter)]
            fn $running(cx: &Context, this: Generator) -> bool {
                this.state(cx) == ResumeState::Running || super::super::asynchronous::is_busy(cx, this)
            }

            #[native(getter)]
            fn $suspended(cx: &Context, this: Generator) -> bool {
                this.state(cx) == ResumeState::Suspended
            }

            #[native(getter)]
            fn $delegate(cx: &Context, this: Generator) -> Value {
                this.delegate(cx)
            }

            #[native(getter)]
            fn $code(cx: &Context, this: Generator) -> Gc<Code> {
                Code::of(cx, this.0.lambda(cx))
            }

            #[native(getter)]
            fn $frame(cx: &mut Context, this: Generator) -> Option<Value> {
                frame_of(cx, this)
            }
        }
    };
}

attributes! { generator: gi_running gi_suspended gi_yieldfrom gi_code gi_frame }
attributes! { coroutine: cr_running cr_suspended cr_await cr_code cr_frame }
attributes! { asynchronous: ag_running ag_suspended ag_await ag_code ag_frame }

#[natives]
pub(super) mod common {
    #[native]
    fn __repr__(cx: &Context, this: Generator) -> Value {
        let kind = format!("{} object {}", type_name(cx, this.into()), function::qualname(cx, this.0));
        new_str(cx, &object::describe(&kind, this.into()))
    }
}
