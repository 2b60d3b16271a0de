//! `sys`. The rest of it is in `python/sys.py`.

use dlr_core::platform::Stream;
use lang_python::import::{self, ModuleDef};
use lang_python::objects::bytes::Bytes;
use lang_python::objects::frame;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef {
    initialize: Some(initialize),
    source: Some(include_str!("../python/sys.py")),
    ..ModuleDef::native("sys", &[functions::NATIVES])
};

fn initialize(cx: &mut Context, sys: Gc<Namespace>) -> Result<()> {
    let mut arguments: Vec<Value> =
        cx.program_arguments().iter().map(|argument| new_str(cx, &argument.to_string_lossy())).collect();
    arguments.extend(arguments.is_empty().then(|| new_str(cx, "")));
    let path: Vec<Value> =
        import::initial_path(cx).iter().map(|directory| new_str(cx, &directory.to_string_lossy())).collect();
    let platform = match std::env::consts::OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    };
    let members = [
        ("argv", new_list(cx, &arguments)),
        ("path", new_list(cx, &path)),
        ("modules", import::modules(cx).into()),
        ("platform", new_str(cx, platform)),
        ("byteorder", new_str(cx, if cfg!(target_endian = "little") { "little" } else { "big" })),
    ];
    members.into_iter().for_each(|(name, value)| sys.set(cx, name, value));
    Ok(())
}

fn stream(number: i64) -> Stream {
    if number == 1 { Stream::Output } else { Stream::Error }
}

#[natives]
mod functions {
    #[native]
    fn exit(cx: &Context, status: Option<Value>) -> Result<()> {
        Err(Error::Raise(errors::SYSTEM_EXIT.exception(cx, status.as_slice())))
    }

    /// The exception that is being handled, if any.
    #[native]
    fn exception(cx: &mut Context) -> Value {
        cx.handled_exception()
    }

    #[native]
    fn intern(cx: &mut Context, text: Str) -> Value {
        lang_python::objects::str::intern(cx, text.get(cx))
    }

    #[native]
    fn _getframe(cx: &mut Context, #[default(0)] depth: i64) -> Result<Value> {
        frame::running(cx, depth.max(0) as usize).ok_or_else(|| value_error("call stack is not deep enough"))
    }

    #[native]
    fn _write(cx: &mut Context, number: i64, bytes: Bytes) -> Result<usize> {
        let bytes = bytes.0.bytes(cx).to_vec();
        cx.write_output(stream(number), &bytes).map(|()| bytes.len())
    }

    #[native]
    fn _flush(cx: &mut Context) -> Result<()> {
        cx.flush_output()
    }

    #[native]
    fn _is_terminal(cx: &Context, number: i64) -> bool {
        number != 0 && cx.platform().is_terminal(stream(number))
    }

    /// Standard input, to the end of a line if that is asked for, and at most `limit` bytes unless that is negative.
    #[native]
    fn _read(cx: &mut Context, is_line: bool, limit: i64) -> Result<Value> {
        cx.read_input_until(is_line.then_some(b'\n'), limit.try_into().unwrap_or(usize::MAX))
            .map(|bytes| new_bytes(cx, &bytes))
    }
}
