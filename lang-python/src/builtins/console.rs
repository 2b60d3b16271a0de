//! `print` and `input`.

use dlr_core::platform::Stream;

use crate::prelude::*;

/// `sys.<name>`, if a script has put something else there.
fn redirection(cx: &Context, name: &str) -> Option<Value> {
    let namespace = crate::import::loaded(cx, "sys")?.downcast::<crate::objects::module::Module>(cx)?.get(cx).namespace;
    namespace.value_of(cx, name).filter(|&stream| Some(stream) != namespace.value_of(cx, &format!("__{name}__")))
}

fn write(cx: &mut Context, file: Option<Value>, text: Str) -> Result<()> {
    match file {
        Some(file) => ops::call_method(cx, file, "write", &[text.into()]).map(drop),
        None => cx.write_output(Stream::Output, &smallvec::SmallVec::<[u8; 128]>::from(text.0.bytes(cx))),
    }
}

#[natives]
pub(super) mod functions {
    #[native]
    fn print(
        cx: &mut Context,
        values: Rest,
        #[keyword] sep: OrNil<Str>,
        #[keyword] end: OrNil<Str>,
        #[keyword] file: OrNil<Value>,
        #[keyword]
        #[default(false)]
        flush: bool,
    ) -> Result<()> {
        let file = file.0.or_else(|| redirection(cx, "stdout"));
        if file == Some(Value::NIL) {
            return Ok(());
        }
        for index in 0..values.0.len(cx) {
            if index > 0 {
                write(cx, file, sep.0.unwrap_or_else(|| Str::new(cx, " ")))?;
            }
            ops::to_str(cx, values.0.items(cx)[index]).and_then(|text| write(cx, file, text))?;
        }
        write(cx, file, end.0.unwrap_or_else(|| Str::new(cx, "\n")))?;
        match file {
            _ if !flush => Ok(()),
            Some(file) => ops::call_method(cx, file, "flush", &[]).map(drop),
            None => cx.flush_output(),
        }
    }

    #[native]
    fn input(cx: &mut Context, prompt: Option<Value>) -> Result<Value> {
        if let Some(prompt) = prompt {
            ops::to_str(cx, prompt).and_then(|prompt| write(cx, redirection(cx, "stdout"), prompt))?;
        }
        cx.flush_output()?;
        let line = match redirection(cx, "stdin") {
            Some(file) => ops::call_method(cx, file, "readline", &[])?,
            None => cx.read_input_line().and_then(|line| ops::call_method(cx, new_bytes(cx, &line), "decode", &[]))?,
        };
        match Str::from_value(cx, line)?.get(cx) {
            "" => Err(errors::EOF_ERROR.error(cx, "EOF when reading a line")),
            line => Ok(new_str(cx, line.strip_suffix("\r\n").or(line.strip_suffix('\n')).unwrap_or(line))),
        }
    }
}
