//! The clock, the program's arguments and environment, and its children.

use std::time::{Duration, UNIX_EPOCH};

use dlr_core::platform::Command;

use super::{FilePath, os_string, path_string};
use crate::builtins::io::errno::worded;
use crate::prelude::*;

#[natives]
pub mod methods {
    /// Nanoseconds since 1970 for the clock 0, on the monotonic clock for 1, and otherwise of processor time.
    #[native(singleton)]
    fn __nanoseconds(cx: &Context, _this: Value, clock: i64) -> Result<Value> {
        let time = match clock {
            0 => cx.platform().now()?.duration_since(UNIX_EPOCH).unwrap_or_default(),
            1 => cx.platform().monotonic_time()?,
            2 => cx.platform().processor_time()?.process,
            _ => cx.platform().processor_time()?.thread,
        };
        Ok(cx.integer(time.as_nanos()))
    }

    #[native(singleton)]
    fn pid(cx: &Context, _this: Value) -> Result<u32> {
        Ok(cx.platform().process_id()?)
    }

    /// The parent, the process group, then the real and effective user and group.
    #[native(singleton)]
    fn __identity(cx: &Context, _this: Value) -> Result<Array> {
        let who = cx.platform().identity()?;
        let numbers =
            [who.parent_process, who.process_group, who.user, who.effective_user, who.group, who.effective_group];
        Ok(Array::collect(cx, numbers.map(|number| Value::int(number.into()))))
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
    fn __environment_variable(cx: &mut Context, _this: Value, name: Str) -> Option<Str> {
        let name = os_string(cx, name);
        cx.environment_variables().get(&name).cloned().map(|value| path_string(cx, value))
    }

    #[native(singleton)]
    fn __set_environment_variable(cx: &mut Context, _this: Value, name: Str, value: OrNil<Str>) {
        let name = os_string(cx, name);
        match value.0.map(|value| os_string(cx, value)) {
            Some(value) => cx.environment_variables().insert(name, value),
            None => cx.environment_variables().shift_remove(&name),
        };
    }

    /// `words` are the program and its arguments, `environment` names and values in turn, and `streams` three
    /// descriptors.
    #[native(singleton)]
    fn __spawn(
        cx: &mut Context,
        _this: Value,
        words: Array,
        environment: Array,
        directory: OrNil<FilePath>,
        streams: Array,
    ) -> Result<u32> {
        let texts = |list: Array| -> Vec<_> {
            list.items(cx).iter().filter_map(|&item| Some(os_string(cx, Str::of(cx, item)?))).collect()
        };
        let (arguments, environment) = (texts(words), texts(environment));
        let program = arguments.first().cloned().unwrap_or_default();
        let environment = Some(environment.as_chunks().0.iter().cloned().map(|[name, value]| (name, value)).collect());
        let stream = |index| streams.item(cx, index).and_then(Value::as_int).unwrap_or(-1) as i32;
        let (streams, directory) = ([0, 1, 2].map(stream), directory.0.map(|path| path.0));
        let outcome =
            cx.spawn(Command { program: program.clone(), arguments, environment, directory, group: None }, streams);
        worded(cx, "", program.display(), outcome)
    }

    /// The id and raw status of a child that has ended: any child, without an `id`.
    #[native(singleton)]
    fn __wait(cx: &mut Context, _this: Value, id: OrNil<u32>, may_block: bool) -> Result<Option<Array>> {
        let ended = cx.wait_for_child(id.0, (!may_block).then_some(Duration::ZERO))?;
        Ok(ended.map(|(id, status)| Array::new(cx, &[Value::int(id.into()), status.into()])))
    }

    #[native(singleton)]
    fn __signal(cx: &Context, _this: Value, process: i32, signal: i32) -> Result<()> {
        Ok(cx.platform().processes()?.signal(process, signal)?)
    }

    /// Each signal's name, then its number.
    #[native(singleton)]
    fn __signals(cx: &Context, _this: Value) -> Array {
        let pair = |(name, number): (&str, i32)| Array::new(cx, &[ascii(cx, &name[3..]).into(), number.into()]);
        Array::collect(cx, dlr_library::constants::signals().map(pair))
    }

    /// What `RUBY_PLATFORM` says.
    #[native(singleton)]
    fn __platform(cx: &Context, _this: Value) -> Str {
        let system = if cfg!(target_os = "macos") { "darwin" } else { std::env::consts::OS };
        ascii(cx, format!("{}-{system}", std::env::consts::ARCH))
    }
}
