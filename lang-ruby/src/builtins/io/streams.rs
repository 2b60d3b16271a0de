//! The standard streams.

use dlr_core::platform::Stream;

use crate::prelude::*;

fn stream(descriptor: i64) -> Stream {
    if descriptor == 2 { Stream::Error } else { Stream::Output }
}

#[natives]
pub mod methods {
    #[native(singleton)]
    fn __write_standard(cx: &mut Context, _this: Value, descriptor: i64, text: Str) -> Result<usize> {
        let bytes = text.bytes(cx).to_vec();
        cx.write_output(stream(descriptor), &bytes).map(|()| bytes.len())
    }

    #[native(singleton)]
    fn __flush_standard(cx: &mut Context, _this: Value) -> Result<()> {
        cx.flush_output()
    }

    #[native(singleton, name = "__terminal?")]
    fn is_terminal(cx: &Context, _this: Value, descriptor: i64) -> bool {
        descriptor != 0 && cx.platform().is_terminal(stream(descriptor))
    }

    /// The next line of input; nothing at its end.
    #[native(singleton)]
    fn __read_standard(cx: &mut Context, _this: Value) -> Result<Str> {
        cx.read_input_line().map(|line| Str::new(cx, dlr_core::Encoding::BINARY, &line))
    }
}
