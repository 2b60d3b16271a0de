//! This process, its environment, and its children.

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use dlr_core::platform::{self, Command};
use lang_python::objects::bytes::Bytes;
use lang_python::prelude::*;

use super::{invalid, naming, os_string};

fn os_strings(cx: &mut Context, iterable: Value) -> Result<Vec<OsString>> {
    let mut strings = Vec::new();
    ops::for_each(cx, iterable, |cx, item| os_string(cx, item).map(|string| strings.push(string))).map(|()| strings)
}

#[natives]
pub(super) mod functions {
    #[native]
    fn _create_environ(cx: &mut Context) -> Result<Dict> {
        let dict = Dict::new(cx);
        for (name, value) in cx.environment_variables().clone() {
            dict.set(cx, new_bytes(cx, name.as_encoded_bytes()), new_bytes(cx, value.as_encoded_bytes()))?;
        }
        Ok(dict)
    }

    #[native]
    fn putenv(cx: &mut Context, name: Value, value: Value) -> Result<()> {
        let (name, value) = (os_string(cx, name)?, os_string(cx, value)?);
        if name.as_encoded_bytes().contains(&b'=') {
            return Err(value_error("illegal environment variable name"));
        }
        if name.is_empty() {
            return Err(invalid());
        }
        cx.account(name.len() + value.len());
        cx.environment_variables().insert(name, value);
        Ok(())
    }

    #[native]
    fn unsetenv(cx: &mut Context, name: Value) -> Result<()> {
        os_string(cx, name).map(|name| _ = cx.environment_variables().shift_remove(&name))
    }

    #[native]
    fn getpid(cx: &mut Context) -> Result<u32> {
        Ok(cx.platform().process_id()?)
    }

    /// The parent, the process group, the real and effective user and group, the other groups, and `uname`'s fields.
    #[native]
    fn _identity(cx: &mut Context) -> Result<Value> {
        let it = cx.platform().identity()?;
        let numbers = [it.parent_process, it.process_group, it.user, it.effective_user, it.group, it.effective_group]
            .map(|id| Value::int(id.into()));
        let groups = new_list(cx, &it.groups.iter().map(|&id| Value::int(id.into())).collect::<Vec<_>>());
        Ok(new_tuple(
            cx,
            &[&numbers[..], &[groups, new_tuple(cx, &it.system.map(|field| new_str(cx, &field)))]].concat(),
        ))
    }

    #[native]
    fn urandom(cx: &mut Context, size: i64) -> Result<Bytes> {
        let size = usize::try_from(size).map_err(|_| value_error("negative argument not allowed"))?;
        cx.reserve(size)?;
        let mut bytes = vec![0; size];
        cx.platform().fill_random(&mut bytes)?;
        Ok(Bytes::new(cx, &bytes))
    }

    #[native]
    fn strerror(cx: &Context, code: i32) -> Value {
        new_str(cx, &platform::error_text(&io::Error::from_raw_os_error(code)))
    }

    #[native]
    fn kill(cx: &mut Context, pid: i32, signal: i32) -> Result<()> {
        Ok(cx.platform().processes()?.signal(pid, signal)?)
    }

    /// Starts a child. `environment` alternates names and values, and `streams` has three descriptors.
    #[native]
    fn _spawn(
        cx: &mut Context,
        program: Value,
        arguments: Value,
        environment: OrNil<Value>,
        directory: OrNil<Value>,
        group: OrNil<i32>,
        streams: Rest,
    ) -> Result<u32> {
        let environment = environment.0.map(|environment| os_strings(cx, environment)).transpose()?;
        let command = Command {
            program: os_string(cx, program)?,
            arguments: os_strings(cx, arguments)?,
            environment: environment
                .map(|it| it.as_chunks().0.iter().map(|[name, value]| (name.clone(), value.clone())).collect()),
            directory: directory.0.map(|directory| os_string(cx, directory)).transpose()?.map(Into::into),
            group: group.0,
        };
        let streams = streams.0.items(cx).iter().map(|&fd| i32::from_value(cx, fd)).collect::<Result<Vec<_>>>()?;
        let outcome = cx.spawn(command, streams.try_into().map_err(|_| invalid())?);
        naming(cx, &[program], outcome)
    }

    /// The id and status of a child that has ended, or `None` if none has and this `may_not_block`.
    #[native]
    fn _wait(cx: &mut Context, pid: i32, may_not_block: bool) -> Result<Option<Value>> {
        let ended =
            cx.wait_for_child(u32::try_from(pid).ok().filter(|&pid| pid > 0), may_not_block.then_some(Duration::ZERO))?;
        Ok(ended.map(|(pid, status)| new_tuple(cx, &[Value::int(pid.into()), status.into()])))
    }
}
