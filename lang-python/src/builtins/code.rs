//! `eval`, `exec`, `compile`, `__import__`, and the running code's namespaces.

use std::sync::Arc;

use dlr_core::{Source, SourceKind};

use crate::import::statements::import_name;
use crate::lower::{self, TopLevel};
use crate::objects::frame::{self, Code};
use crate::prelude::*;

fn source_of(cx: &Context, name: &str, code: Value, kind: SourceKind) -> Result<Arc<Source>> {
    if let Some(code) =
        code.downcast::<Code>(cx).map(|code| &code.get(cx).0).filter(|lambda| lambda.name() == "<module>")
    {
        return Ok(code.source().expect("Python code has a source").clone());
    }
    let text = code
        .downcast::<Text>(cx)
        .ok_or_else(|| type_error("arg 1 must be a string, bytes or the code of a module"))?
        .bytes(cx);
    Ok(Arc::new(Source {
        kind,
        ..Source::new(name, if kind == SourceKind::Expression { text.trim_ascii_start() } else { text })
    }))
}

fn current_globals(cx: &mut Context) -> Gc<Namespace> {
    frame::current_globals(cx).unwrap_or_else(|| cx.variables())
}

fn run(cx: &mut Context, source: &Arc<Source>, globals: Option<Dict>, locals: Option<Value>) -> Result<Value> {
    let locals = if globals.is_none() && locals.is_none() { Some(frame::current_locals(cx)?) } else { locals };
    let globals = match globals {
        Some(dict) => dict.as_namespace(cx)?,
        None => current_globals(cx),
    };
    let locals =
        locals.filter(|&locals| Dict::of(cx, locals).is_none_or(|dict| dict.0.get(cx).extra[0] != globals.into()));
    let lambda = lower::compile(source, if locals.is_some() { TopLevel::Mapping } else { TopLevel::Globals })?;
    let closure = cx.instantiate(&lambda.into(), globals.into())?;
    let result = cx.call(closure, locals.as_slice())?;
    Ok(if source.kind == SourceKind::Expression { result } else { Value::NIL })
}

#[natives]
pub(super) mod functions {
    #[native]
    fn eval(
        cx: &mut Context,
        source: Value,
        #[named] globals: OrNil<Dict>,
        #[named] locals: OrNil<Value>,
    ) -> Result<Value> {
        run(cx, &source_of(cx, "<string>", source, SourceKind::Expression)?, globals.0, locals.0)
    }

    #[native]
    fn exec(
        cx: &mut Context,
        source: Value,
        #[named] globals: OrNil<Dict>,
        #[named] locals: OrNil<Value>,
    ) -> Result<()> {
        run(cx, &source_of(cx, "<string>", source, SourceKind::File)?, globals.0, locals.0).map(drop)
    }

    #[native]
    fn compile(cx: &Context, #[named] source: Value, #[named] filename: Str, #[named] mode: Str) -> Result<Value> {
        let kind = match mode.get(cx) {
            "exec" => SourceKind::File,
            "eval" => SourceKind::Expression,
            "single" => return Err(unsupported("compile() in the mode 'single'")),
            _ => return Err(value_error("compile() mode must be 'exec', 'eval' or 'single'")),
        };
        Ok(frame::new_code(cx, &lower::compile(&source_of(cx, filename.get(cx), source, kind)?, TopLevel::Globals)?))
    }

    #[native]
    fn globals(cx: &mut Context) -> Dict {
        let globals = current_globals(cx);
        Dict::view(cx, globals.into())
    }

    #[native]
    fn locals(cx: &mut Context) -> Result<Value> {
        frame::current_locals(cx)
    }

    #[native]
    fn __import__(
        cx: &mut Context,
        #[named] name: Str,
        #[named] globals: OrNil<Dict>,
        #[named] _locals: Option<Value>,
        #[named] fromlist: Option<Value>,
        #[named]
        #[default(0)]
        level: i64,
    ) -> Result<Value> {
        let globals = globals.0.unwrap_or_else(|| Dict::new(cx));
        import_name(cx, &[name.into(), globals.into(), fromlist.unwrap_or_default(), Value::int(level)])
    }
}
