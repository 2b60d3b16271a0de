//! `print` and `input`.

use dlr_core::platform::Stream;

use crate::import::loaded_member;
use crate::prelude::*;

/// `sys.<name>`, if a script has put something else there.
fn redirection(cx: &Context, name: &str) -> Option<Value> {
    let stream = loaded_member(cx, "sys", name)?;
    // A standard stream has its descriptor here for as long as it is just as it was made.
    (stream.property(cx, "_standard") != Some(Value::int((name == "stdout").into()))).then_some(stream)
}

fn write(cx: &mut Context, file: Option<Value>, text: Str) -> Result<()> {
    if let Some(file) = file {
        return ops::call_method(cx, file, "write", &[text.into()]).map(drop);
    }
    crate::codecs::check_encodable(cx, text)?;
    cx.write_output(Stream::Output, &smallvec::SmallVec::<[u8; 128]>::from_slice(text.bytes(cx)))
}

fn separator(cx: &Context, name: &str, given: Option<Value>, default: &str) -> Result<Str> {
    let check = |given| {
        Str::of(cx, given)
            .ok_or_else(|| type_error(format!("{name} must be None or a string, not {}", type_name(cx, given))))
    };
    given.map_or_else(|| Ok(Str::new(cx, default)), check)
}

#[natives]
pub(super) mod functions {
    #[native]
    fn print(
        cx: &mut Context,
        values: Rest,
        #[keyword] sep: OrNil<Value>,
        #[keyword] end: OrNil<Value>,
        #[keyword] file: OrNil<Value>,
        #[keyword]
        #[default(false)]
        flush: bool,
    ) -> Result<()> {
        let (separator, end) = (separator(cx, "sep", sep.0, " ")?, separator(cx, "end", end.0, "\n")?);
        let file = file.0.or_else(|| redirection(cx, "stdout"));
        if file == Some(Value::NIL) {
            return Ok(());
        }
        for index in 0..values.0.len(cx) {
            if index > 0 {
                write(cx, file, separator)?;
            }
            ops::to_str(cx, values.0.items(cx)[index]).and_then(|text| write(cx, file, text))?;
        }
        write(cx, file, end)?;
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
        match Str::from_value(cx, line)?.bytes(cx) {
            b"" => Err(errors::EOF_ERROR.error(cx, "EOF when reading a line")),
            line => {
                Ok(Str::from_bytes(cx, line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line)).into())
            }
        }
    }
}
