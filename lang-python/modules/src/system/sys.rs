//! `sys`. The rest of it is in `python/sys.py`.

use lang_python::codecs::from_os;
use lang_python::import::{self, ModuleDef};
use lang_python::objects::exception::Exception;
use lang_python::objects::generator::unawaited;
use lang_python::objects::{frame, int, object};
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("sys", &[functions::NATIVES])
    .constants(&[("maxsize", i64::MAX), ("maxunicode", 0x10_ffff), ("hexversion", 0x030e_00f0)])
    .initialize(initialize);

fn initialize(cx: &mut Context, sys: Gc<Namespace>) -> Result<()> {
    ["builtins", "__main__"].into_iter().try_for_each(|name| import::import(cx, name).map(drop))?;
    let mut arguments: Vec<Value> = cx.program_arguments().iter().map(|argument| from_os(cx, argument)).collect();
    arguments.extend(arguments.is_empty().then(|| new_str(cx, "")));
    let path: Vec<Value> =
        import::initial_path(cx).iter().map(|directory| from_os(cx, directory.as_os_str())).collect();
    let platform = match std::env::consts::OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    };
    let executable = from_os(cx, cx.program_executable().map_or("".as_ref(), |path| path.as_os_str()));
    let members = [
        ("executable", executable),
        ("_base_executable", executable),
        ("argv", new_list(cx, &arguments)),
        ("path", new_list(cx, &path)),
        ("modules", import::modules(cx).into()),
        ("platform", new_str(cx, platform)),
        ("byteorder", new_str(cx, if cfg!(target_endian = "little") { "little" } else { "big" })),
    ];
    members.into_iter().for_each(|(name, value)| sys.set(cx, name, value));
    Ok(())
}

/// The strings that scripts have interned.
#[derive(Trace)]
struct Interned(Dict);

#[natives]
mod functions {
    #[native]
    fn exit(cx: &Context, status: OrNil<Value>) -> Result<()> {
        Err(Error::Raise(errors::SYSTEM_EXIT.exception(cx, status.0.as_slice())))
    }

    /// The exception that is being handled, if any.
    #[native]
    fn exception(cx: &mut Context) -> Value {
        cx.handled_exception()
    }

    #[native]
    fn exc_info(cx: &mut Context) -> Result<Value> {
        let exception = cx.handled_exception();
        let class = if exception.is_nil() { Value::NIL } else { ops::reported_class(cx, exception)? };
        Ok(new_tuple(
            cx,
            &[class, exception, exception.downcast::<Exception>(cx).map_or(Value::NIL, |it| it.get(cx).traceback)],
        ))
    }

    #[native]
    fn intern(cx: &mut Context, text: Str) -> Result<Value> {
        if Str::exact(cx, text.into()).is_none() {
            return Err(type_error("can't intern subclass of string"));
        }
        let table = cx.state::<Interned>().map(|interned| interned.0).unwrap_or_else(|| Dict::new(cx));
        cx.set_state(Interned(table));
        let shared = text.0.as_str(cx).map_or(text.into(), |text| lang_python::objects::str::intern(cx, text));
        table.get(cx, shared)?.map_or_else(|| table.set(cx, shared, shared).map(|()| shared), Ok)
    }

    #[native]
    fn _getframe(cx: &mut Context, #[default(0)] depth: i64) -> Result<Value> {
        frame::running(cx, depth.max(0) as usize).ok_or_else(|| value_error("call stack is not deep enough"))
    }

    #[native]
    fn _getframemodulename(
        cx: &mut Context,
        #[named]
        #[default(0)]
        depth: i64,
    ) -> Option<Value> {
        let globals = cx.frames().nth(depth.max(0) as usize)?.environment().downcast::<Namespace>(cx)?;
        globals.value_of(cx, "__name__").or_else(|| (globals == cx.variables()).then(|| new_str(cx, "__main__")))
    }

    /// `dataclasses` calls this before it remakes a class with slots.
    #[native]
    fn _clear_type_descriptors(cx: &mut Context, class: Gc<Type>) -> Result<()> {
        if class.get(cx).definition.is_some() {
            return Err(type_error("argument is immutable"));
        }
        ["__dict__", "__weakref__"].into_iter().for_each(|name| _ = class.get(cx).dict.remove(cx, name));
        Ok(())
    }

    #[native]
    fn is_finalizing(cx: &mut Context) -> bool {
        object::is_exiting(cx)
    }

    #[native]
    fn get_coroutine_origin_tracking_depth(cx: &mut Context) -> usize {
        unawaited::origin_depth(cx).get()
    }

    /// Makes new coroutines record so many of the calls that led to them, as `cr_origin`.
    #[native]
    fn set_coroutine_origin_tracking_depth(cx: &mut Context, #[named] depth: i64) -> Result<()> {
        unawaited::origin_depth(cx).set(depth.try_into().map_err(|_| value_error("depth must be >= 0"))?);
        Ok(())
    }
    #[native]
    fn get_int_max_str_digits(cx: &mut Context) -> usize {
        int::digit_limit(cx).get()
    }

    #[native]
    fn set_int_max_str_digits(cx: &mut Context, #[named] maxdigits: i32) -> Result<()> {
        if maxdigits != 0 && maxdigits < 640 {
            return Err(value_error("maxdigits must be 0 or larger than 640"));
        }
        int::digit_limit(cx).set(maxdigits as usize);
        Ok(())
    }
}
