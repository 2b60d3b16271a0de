//! Frames.

use dlr_core::Location;

use super::code::Code;
use super::{CodeInfo, CodeKind, comparisons};
use crate::prelude::*;
use crate::state::state;

/// A call as it was at one moment.
#[derive(Clone, Trace)]
pub struct Frame {
    pub location: Location,
    pub globals: Value,
    /// How many frames were below it, while it is running.
    pub height: Option<usize>,
    /// Its variables when an exception passed through it.
    pub variables: Vec<(Name, Value)>,
}

pub static FRAME: TypeDef = TypeDef::new("frame", storage::<Frame>, &[attributes::NATIVES, comparisons::NATIVES])
    .members(&["f_trace"])
    .sealed();

/// Keeps every function's variables readable from now on.
pub(crate) fn keep_all_inspectable(cx: &mut Context, _: &[Value]) -> Result<Value> {
    if !state(cx).inspects_frames.replace(true) {
        cx.keep_frames_inspectable();
    }
    Ok(Value::NIL)
}

/// The globals of the innermost Python code.
pub fn current_globals(cx: &Context) -> Option<Gc<Namespace>> {
    cx.frames().find(|frame| frame.language() == state(cx).id)?.environment().downcast(cx)
}

/// `locals()`: a copy of a function's variables, or the very mapping of a module or class.
pub fn current_locals(cx: &mut Context) -> Result<Value> {
    let depth = cx.frames().position(|frame| frame.language() == state(cx).id);
    depth.map_or(Ok(Dict::new(cx).into()), |depth| locals_at(cx, depth))
}

fn is_body(lambda: &dlr_core::Lambda) -> bool {
    lambda.info::<CodeInfo>().is_some_and(|info| info.kind == CodeKind::Body)
}

fn locals_at(cx: &mut Context, depth: usize) -> Result<Value> {
    let frame = cx.frames().nth(depth).expect("the caller found the frame");
    let variables =
        frame.variables().ok_or_else(|| unsupported("reading the variables of a frame that was compiled earlier"))?;
    if !is_body(frame.lambda()) {
        return dict_of(cx, &variables);
    }
    let (mapping, globals) = (variables.iter().find(|(name, _)| name == crate::lower::NAMESPACE), frame.environment());
    Ok(mapping.map_or_else(|| Dict::of_names(cx, globals).into(), |&(_, mapping)| mapping))
}

/// Something else must keep the values alive.
fn dict_of(cx: &mut Context, variables: &[(Name, Value)]) -> Result<Value> {
    let dict = Dict::new(cx);
    let mut visible = variables.iter().filter(|(name, _)| !name.starts_with('.'));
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

impl Frame {
    /// Where it is among the running frames, unless it has returned.
    fn depth(&self, cx: &Context) -> Option<usize> {
        let depth = cx.frames().count().checked_sub(self.height? + 1)?;
        std::ptr::eq(self.location.lambda.name(), cx.frames().nth(depth)?.lambda().name()).then_some(depth)
    }
}

/// Two objects may stand for one running call.
fn compare(cx: &mut Context, this: Gc<Frame>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let is_same = |other: Gc<Frame>| {
        this == other || this.get(cx).depth(cx).is_some_and(|depth| other.get(cx).depth(cx) == Some(depth))
    };
    Ok(other.downcast(cx).map(|other| is_same(other) == (comparison == Comparison::Equal)))
}

comparisons! { Gc<Frame>; __eq__ Equal, __ne__ NotEqual }

#[natives]
mod attributes {
    #[native]
    fn __hash__(cx: &Context, this: Gc<Frame>) -> u32 {
        this.get(cx).location.lambda.line()
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Frame>) -> Value {
        let (location, address) = (&this.get(cx).location, this.value().bits());
        new_str(
            cx,
            &format!(
                "<frame at {address:#x}, file '{}', line {}, code {}>",
                location.source_name(),
                f_lineno(cx, this),
                location.lambda.name()
            ),
        )
    }

    #[native]
    fn clear(cx: &mut Context, this: Gc<Frame>) -> Result<()> {
        if this.get(cx).depth(cx).is_some() {
            return Err(runtime_error("cannot clear an executing frame"));
        }
        this.get_mut(cx).variables.clear();
        Ok(())
    }

    #[native(getter)]
    fn f_code(cx: &Context, this: Gc<Frame>) -> Gc<Code> {
        Code::of(cx, &this.get(cx).location.lambda)
    }

    #[native(getter)]
    fn f_lineno(cx: &Context, this: Gc<Frame>) -> u32 {
        this.get(cx)
            .depth(cx)
            .and_then(|depth| cx.backtrace().nth(depth))
            .map_or(this.get(cx).location.line, |it| it.line)
    }

    /// There is no bytecode to point into.
    #[native(getter)]
    fn f_lasti(_this: Value) -> i32 {
        -1
    }

    #[native(getter)]
    fn f_back(cx: &Context, this: Gc<Frame>) -> Option<Value> {
        running(cx, this.get(cx).depth(cx)? + 1)
    }

    #[native(getter)]
    fn f_globals(cx: &mut Context, this: Gc<Frame>) -> Dict {
        let globals = this.get(cx).globals;
        if globals.is::<Namespace>(cx) { Dict::of_names(cx, globals) } else { Dict::new(cx) }
    }

    #[native(getter)]
    fn f_builtins(cx: &mut Context, this: Gc<Frame>) -> Result<Value> {
        crate::builtins::seen_from(cx, this.get(cx).globals)
    }

    #[native(getter)]
    fn f_locals(cx: &mut Context, this: Gc<Frame>) -> Result<Value> {
        match this.get(cx).depth(cx) {
            None if this.get(cx).location.lambda.name() == "<module>" => Ok(f_globals(cx, this).into()),
            None => dict_of(cx, &this.get(cx).variables.clone()),
            Some(depth) if is_body(&this.get(cx).location.lambda) => locals_at(cx, depth),
            Some(_) => crate::import::call_library(cx, "_frames", "FrameLocalsProxy", &[this.into()]),
        }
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
