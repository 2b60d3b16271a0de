//! Frames, tracebacks and code objects.

use dlr_core::{Lambda, Location};

use super::exception::Exception;
use super::{CodeInfo, CodeKind};
use crate::prelude::*;
use crate::state::state;

/// A call as it was at one moment.
#[derive(Trace)]
pub struct Frame {
    location: Location,
    globals: Value,
    /// How many frames were below it, while it is running.
    height: Option<usize>,
    /// Its variables when an exception passed through it.
    variables: Vec<(Name, Value)>,
}

#[derive(Trace)]
pub struct Traceback {
    pub next: Value,
    pub location: Location,
    globals: Value,
    variables: Vec<(Name, Value)>,
}

/// A lambda, as scripts see it.
#[derive(Trace)]
pub struct Code(#[trace(skip)] pub Lambda);

pub static FRAME: TypeDef = TypeDef::new("frame", storage::<Frame>, &[attributes::NATIVES]).sealed();
pub static TRACEBACK: TypeDef = TypeDef::new("traceback", storage::<Traceback>, &[traceback::NATIVES]).sealed();
pub static CODE: TypeDef = TypeDef::new("code", storage::<Code>, &[code::NATIVES]).sealed();

/// Keeps every function's variables readable from now on.
pub(crate) fn keep_all_inspectable(cx: &mut Context, _: &[Value]) -> Result<Value> {
    if !state(cx).inspects_frames.replace(true) {
        cx.keep_frames_inspectable();
    }
    Ok(Value::NIL)
}

/// Adds the innermost frame to the traceback of `exception`.
pub(crate) fn record(cx: &mut Context, exception: Value, location: Location) {
    let Some(exception) = exception.downcast::<Exception>(cx) else { return };
    let frame = cx.frames().next();
    let globals = frame.as_ref().map_or(Value::NIL, |frame| frame.environment());
    let variables =
        frame.filter(|_| state(cx).inspects_frames.get()).and_then(|frame| frame.variables()).unwrap_or_default();
    let traceback = TRACEBACK.alloc(cx, Traceback { next: exception.get(cx).traceback, location, globals, variables });
    exception.get_mut(cx).traceback = traceback;
}

fn python_frame(cx: &Context) -> Option<dlr_core::Frame<'_>> {
    cx.frames().find(|frame| frame.language() == state(cx).id)
}

/// The globals of the innermost Python code.
pub fn current_globals(cx: &Context) -> Option<Gc<Namespace>> {
    python_frame(cx)?.environment().downcast(cx)
}

/// `locals()`: a copy of a function's variables, or the very mapping of a module or class.
pub fn current_locals(cx: &mut Context) -> Result<Value> {
    let depth = cx.frames().position(|frame| frame.language() == state(cx).id);
    match depth {
        Some(depth) => locals_at(cx, depth),
        None => Ok(Dict::new(cx).into()),
    }
}

fn locals_at(cx: &mut Context, depth: usize) -> Result<Value> {
    let frame = cx.frames().nth(depth).expect("the caller found the frame");
    let variables =
        frame.variables().ok_or_else(|| unsupported("reading the variables of a frame that was compiled earlier"))?;
    if frame.lambda().info::<CodeInfo>().is_some_and(|info| info.kind == CodeKind::Body) {
        let mapping = variables.iter().find(|(name, _)| name == crate::lower::NAMESPACE);
        return Ok(mapping.map_or_else(|| Dict::view(cx, frame.environment()).into(), |&(_, mapping)| mapping));
    }
    dict_of(cx, &variables)
}

/// Something else must keep the values alive.
fn dict_of(cx: &mut Context, variables: &[(Name, Value)]) -> Result<Value> {
    let dict = Dict::new(cx);
    let mut visible = variables.iter().filter(|(name, _)| name != crate::lower::NAMESPACE);
    visible.try_for_each(|(name, value)| dict.set(cx, new_str(cx, name), *value))?;
    Ok(dict.into())
}

/// The running frame that is `depth` calls from the innermost.
pub fn running(cx: &Context, depth: usize) -> Option<Value> {
    let (frame, height) = (cx.frames().nth(depth)?, cx.frames().count() - depth - 1);
    Some(FRAME.alloc(
        cx,
        Frame { location: frame.location(), globals: frame.environment(), height: Some(height), variables: Vec::new() },
    ))
}

pub(crate) fn new_code(cx: &Context, lambda: &Lambda) -> Value {
    CODE.alloc(cx, Code(lambda.clone()))
}

impl Frame {
    /// Where it is among the running frames, unless it has returned.
    fn depth(&self, cx: &Context) -> Option<usize> {
        let depth = cx.frames().count().checked_sub(self.height? + 1)?;
        let (own, found) = (&self.location.lambda, cx.frames().nth(depth)?.lambda());
        std::ptr::eq(own.name(), found.name()).then_some(depth)
    }
}

#[natives]
mod attributes {
    #[native(getter)]
    fn f_code(cx: &Context, this: Gc<Frame>) -> Value {
        new_code(cx, &this.get(cx).location.lambda)
    }

    #[native(getter)]
    fn f_lineno(cx: &Context, this: Gc<Frame>) -> u32 {
        this.get(cx)
            .depth(cx)
            .and_then(|depth| cx.backtrace().nth(depth))
            .map_or(this.get(cx).location.line, |it| it.line)
    }

    #[native(getter)]
    fn f_back(cx: &Context, this: Gc<Frame>) -> Option<Value> {
        running(cx, this.get(cx).depth(cx)? + 1)
    }

    #[native(getter)]
    fn f_globals(cx: &Context, this: Gc<Frame>) -> Dict {
        Some(this.get(cx).globals)
            .filter(|globals| globals.is::<Namespace>(cx))
            .map_or_else(|| Dict::new(cx), |it| Dict::view(cx, it))
    }

    #[native(getter)]
    fn f_locals(cx: &mut Context, this: Gc<Frame>) -> Result<Value> {
        let Some(depth) = this.get(cx).depth(cx) else { return dict_of(cx, &this.get(cx).variables.clone()) };
        if this.get(cx).location.lambda.info::<CodeInfo>().is_some_and(|info| info.kind == CodeKind::Body) {
            return locals_at(cx, depth);
        }
        crate::import::call_library(cx, "_frames", "FrameLocalsProxy", &[this.into()])
    }

    /// A copy of the variables, for `FrameLocalsProxy`.
    #[native]
    fn _variables(cx: &mut Context, this: Gc<Frame>) -> Result<Value> {
        let depth =
            this.get(cx).depth(cx).ok_or_else(|| unsupported("reading the variables of a frame that has returned"))?;
        locals_at(cx, depth)
    }

    /// Sets a variable, for `FrameLocalsProxy`.
    #[native]
    fn _assign(cx: &mut Context, this: Gc<Frame>, name: Name, value: Value) -> Result<()> {
        let is_set = this.get(cx).depth(cx).is_some_and(|depth| cx.set_frame_variable(depth, &name, value));
        if is_set { Ok(()) } else { Err(unsupported(&format!("setting '{name}' in this frame"))) }
    }
}

#[natives]
mod traceback {
    #[native(getter)]
    fn tb_next(cx: &Context, this: Gc<Traceback>) -> Value {
        this.get(cx).next
    }

    #[native(getter)]
    fn tb_lineno(cx: &Context, this: Gc<Traceback>) -> u32 {
        this.get(cx).location.line
    }

    #[native(getter)]
    fn tb_frame(cx: &Context, this: Gc<Traceback>) -> Value {
        let Traceback { location, globals, variables, .. } = this.get(cx);
        FRAME.alloc(
            cx,
            Frame { location: location.clone(), globals: *globals, height: None, variables: variables.clone() },
        )
    }
}

#[natives]
mod code {
    fn info(cx: &Context, code: Gc<Code>) -> Result<&CodeInfo> {
        code.get(cx).0.info().ok_or_else(|| errors::ATTRIBUTE_ERROR.error(cx, "the code is not Python's"))
    }

    #[native(getter)]
    fn co_name(cx: &Context, this: Gc<Code>) -> Value {
        new_str(cx, this.get(cx).0.name())
    }

    #[native(getter)]
    fn co_qualname(cx: &Context, this: Gc<Code>) -> Result<Value> {
        Ok(new_str(cx, &info(cx, this)?.qualname))
    }

    #[native(getter)]
    fn co_filename(cx: &Context, this: Gc<Code>) -> Value {
        new_str(cx, this.get(cx).0.source().map_or("", |source| &source.name))
    }

    #[native(getter)]
    fn co_firstlineno(cx: &Context, this: Gc<Code>) -> u32 {
        this.get(cx).0.line()
    }

    #[native(getter)]
    fn co_argcount(cx: &Context, this: Gc<Code>) -> Result<usize> {
        Ok(info(cx, this)?.parameters.positional)
    }

    #[native(getter)]
    fn co_posonlyargcount(cx: &Context, this: Gc<Code>) -> Result<usize> {
        Ok(info(cx, this)?.parameters.positional_only)
    }

    #[native(getter)]
    fn co_kwonlyargcount(cx: &Context, this: Gc<Code>) -> Result<usize> {
        info(cx, this).map(|info| info.parameters.names.len() - info.parameters.positional)
    }

    /// The parameters. Other locals are not listed.
    #[native(getter)]
    fn co_varnames(cx: &Context, this: Gc<Code>) -> Result<Value> {
        Ok(new_tuple(cx, &info(cx, this)?.parameters.all_names().map(|name| new_str(cx, name)).collect::<Vec<_>>()))
    }

    #[native(getter)]
    fn co_flags(cx: &Context, this: Gc<Code>) -> Result<u32> {
        let CodeInfo { parameters, makes, kind, .. } = info(cx, this)?;
        let flavour = match makes.unwrap_or(*kind) {
            CodeKind::Body => return Ok(0),
            CodeKind::Function => 0,
            CodeKind::Generator => 0x20,
            CodeKind::Coroutine => 0x80,
            CodeKind::AsyncGenerator => 0x200,
        };
        Ok(3 | u32::from(parameters.rest.is_some()) << 2 | u32::from(parameters.keywords.is_some()) << 3 | flavour)
    }
}
