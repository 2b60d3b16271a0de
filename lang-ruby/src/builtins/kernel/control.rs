//! Looking at the stack, running source, and raising what is not Ruby's.

use crate::builtins::backtrace;
use crate::builtins::object::basic::eval_in;
use crate::model::function::Function;
use crate::model::lexical::{Definee, Lexical};
use crate::prelude::*;
use crate::support::binding::{self, Binding};

/// How long a thread runs before the others have a turn.
const TIME_SLICE: std::time::Duration = std::time::Duration::from_millis(20);
/// The core classes whose methods count on not being interrupted.
const ATOMIC_CLASSES: [&str; 4] = ["Thread", "Fiber", "IO", "File"];

/// Lets the other threads run, unless this one is in the midst of an atomic method or in another language.
fn end_time_slice(cx: &mut Context) -> Result<()> {
    let is_atomic = |class: &str| ATOMIC_CLASSES.iter().any(|name| class.starts_with(name));
    let may_switch = cx.frames().next().is_some_and(|frame| frame.language() == state(cx).id)
        && !cx
            .all_frames()
            .take_while(|frame| frame.lambda().is_hidden())
            .any(|frame| is_atomic(frame.location().source_name()));
    if !may_switch {
        return cx.set_alarm(TIME_SLICE / 4, end_time_slice);
    }
    send(cx, Builtin::Thread.module(cx).into(), "__preempt", &[]).map(drop)
}

#[natives]
pub mod methods {
    /// The built-in method that is running is left out, unless it `is_included`.
    #[native(function)]
    fn __caller_locations(
        cx: &mut Context,
        _this: Value,
        start: usize,
        count: OrNil<usize>,
        is_included: Option<bool>,
    ) -> Option<Array> {
        let calls = backtrace::calls(cx).skip_while(|call| call.lambda.is_hidden() && is_included != Some(true));
        // One more says where the last was called from.
        let wanted = count.0.map_or(usize::MAX, |count| start.saturating_add(count).saturating_add(1));
        let locations: Vec<_> = calls.filter(backtrace::is_shown).take(wanted).collect();
        Some(backtrace::location_objects(cx, locations.get(start..)?, count.0.unwrap_or(usize::MAX)))
    }

    #[native(function)]
    fn __raise_foreign(_this: Value, exception: Value) -> Result<()> {
        Err(Error::Raise(exception))
    }

    /// Lowering passes the caller's binding when a call by this name has none.
    #[native(function)]
    fn eval(
        cx: &mut Context,
        this: Value,
        code: Str,
        place: OrNil<Gc<Binding>>,
        file: OrNil<Str>,
        line: OrNil<i64>,
    ) -> Result<Value> {
        match place.0 {
            Some(place) => binding::eval(cx, place, code, file.0, line.0),
            None => eval_in(cx, this, Lexical::of_caller(cx), code, file.0, line.0),
        }
    }

    /// Lowering makes the binding itself for a plain call. One made here has none of the caller's locals.
    #[native(function, name = "binding")]
    fn caller_binding(cx: &mut Context, this: Value) -> Result<Value> {
        binding::new(cx, &[this, Value::NIL, Lexical::of_caller(cx).into(), Value::NIL])
    }

    #[native(function, name = "__method__", alias = "__callee__")]
    fn caller_name(cx: &Context, _this: Value) -> Option<Value> {
        let function = cx.frames().next()?.lambda().info::<Function>()?;
        function.name.as_ref().map(|name| symbol(cx, name))
    }

    /// The class whose constants the caller defines.
    #[native(function)]
    fn __caller_module(cx: &Context, _this: Value) -> Gc<Module> {
        let lexical = Lexical::of_caller(cx).get(cx);
        if let Definee::Module(module) = lexical.definee { module } else { lexical.module }
    }

    #[native(function)]
    fn __top_level_binding(cx: &mut Context, _this: Value) -> Result<Value> {
        let made =
            binding::new(cx, &[state(cx).main(cx), Value::NIL, Lexical::top_level(cx, true).into(), Value::NIL])?;
        made.downcast::<Binding>(cx).expect("it was just made").get_mut(cx).is_top_level = true;
        Ok(made)
    }

    #[native(function)]
    fn __global_variables(cx: &Context, _this: Value) -> Array {
        let names = state(cx).globals(cx).names(cx);
        Array::collect(
            cx,
            names.iter().filter(|name| name.starts_with('$') && !name.starts_with("$__")).map(|name| symbol(cx, name)),
        )
    }

    #[native(function)]
    fn __sleep(cx: &mut Context, _this: Value, seconds: f64) -> Result<()> {
        cx.sleep(std::time::Duration::try_from_secs_f64(seconds).unwrap_or(std::time::Duration::from_secs(1 << 40)))
    }

    #[native(function)]
    fn __start_time_slice(cx: &mut Context, _this: Value) -> Result<()> {
        cx.set_alarm(TIME_SLICE, end_time_slice)
    }

    #[native(function)]
    fn __collect_garbage(cx: &mut Context, _this: Value) -> Result<()> {
        cx.collect_garbage()
    }
}
