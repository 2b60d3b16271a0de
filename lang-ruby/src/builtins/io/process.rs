//! The clock, the program's arguments and the environment.

use std::time::UNIX_EPOCH;

use super::path_string;
use crate::prelude::*;

#[natives]
pub mod methods {
    /// Nanoseconds on the monotonic clock, or since 1970.
    #[native(singleton)]
    fn __nanoseconds(cx: &Context, _this: Value, is_monotonic: bool) -> Result<Value> {
        let platform = cx.platform();
        let time = if is_monotonic {
            platform.monotonic_time()?
        } else {
            platform.now()?.duration_since(UNIX_EPOCH).unwrap_or_default()
        };
        Ok(cx.integer(time.as_nanos()))
    }

    /// Scripts use it to name files, so it is granted along with those.
    #[native(singleton)]
    fn pid(cx: &Context, _this: Value) -> Result<u32> {
        cx.platform().files()?;
        Ok(std::process::id())
    }

    #[native(singleton)]
    fn __arguments(cx: &Context, _this: Value) -> Array {
        Array::collect(cx, cx.program_arguments().iter().skip(1).map(|argument| path_string(cx, argument)))
    }

    #[native(singleton)]
    fn __variable_names(cx: &mut Context, _this: Value) -> Array {
        let names: Vec<_> = cx.environment_variables().keys().cloned().collect();
        Array::collect(cx, names.iter().map(|name| path_string(cx, name)))
    }

    #[native(singleton)]
    fn __variable(cx: &mut Context, _this: Value, name: String) -> Option<Str> {
        cx.environment_variables().get(std::ffi::OsStr::new(&name)).cloned().map(|value| path_string(cx, value))
    }

    #[native(singleton)]
    fn __set_variable(cx: &mut Context, _this: Value, name: String, value: OrNil<String>) {
        match value.0 {
            Some(value) => cx.environment_variables().insert(name.into(), value.into()),
            None => cx.environment_variables().shift_remove(std::ffi::OsStr::new(&name)),
        };
    }
}
