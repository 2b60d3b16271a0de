//! `eval`, `exec`, `compile`, `__import__`, and the running code's namespaces.

use std::sync::Arc;

use dlr_core::{Closure, Prototype, Source, SourceKind, SyntaxError, Weak};

use crate::import::call_library;
use crate::import::statements::import_name;
use crate::lower::{self, Options, Warning};
use crate::objects::bytes::Bytes;
use crate::objects::code::{CODE, Code};
use crate::objects::{CodeInfo, Tuple, exception, frame, function};
use crate::prelude::*;

/// The flags of `compile`.
const ONLY_TREE: i64 = 0x400;
const TOP_LEVEL_AWAIT: i64 = 0x2000;
const STRING_ANNOTATIONS: i64 = 0x100_0000;
const ALL_FLAGS: i64 = 0x1fe_f610;

/// `error` as an exception that shows the line.
pub(crate) fn syntax_error(cx: &mut Context, error: &SyntaxError, source: &Source) -> Error {
    let index = error.line.saturating_sub(source.first_line) as usize;
    let line = source.text.split_inclusive(|&byte| byte == b'\n').nth(index).unwrap_or_default();
    let column = dlr_core::library::utf8::count(&line[..line.len().min(error.column.saturating_sub(1) as usize)]) + 1;
    let [number, start] = [error.line.into(), column as i64].map(Value::int);
    let details = [
        new_str(cx, &error.source_name),
        number,
        start,
        new_str(cx, &String::from_utf8_lossy(line)),
        number,
        Value::int(column as i64 + 1),
    ];
    let exception = ops::call(
        cx,
        exception::syntax_class(error).class(cx).into(),
        &[new_str(cx, &error.message), new_tuple(cx, &details)],
    );
    exception.map_or_else(|error| error, |exception| ops::raise(cx, exception))
}

/// Compiles `source`, and issues its warnings.
pub(crate) fn compile_source(cx: &mut Context, source: &Arc<Source>, options: Options) -> Result<Prototype> {
    let (prototype, warnings) = compile_quietly(cx, source, options)?;
    for warning in warnings {
        let args = [
            new_str(cx, &warning.message),
            errors::SYNTAX_WARNING.class(cx).into(),
            new_str(cx, &source.name),
            Value::int(warning.line.into()),
        ];
        let issued = call_library(cx, "_warnings", "warn_explicit", &args);
        ops::unless(cx, issued, &errors::SYNTAX_WARNING)?
            .ok_or_else(|| syntax_error(cx, &warning.as_error(), source))?;
    }
    Ok(prototype)
}

fn compile_quietly(cx: &mut Context, source: &Arc<Source>, options: Options) -> Result<(Prototype, Vec<Warning>)> {
    let compiled = cx.parse_for_script(source, move |source| {
        lower::compile_with_warnings(source, options).map(|(lambda, all)| (Prototype::of_source(lambda), all))
    })?;
    compiled.map_err(|error| syntax_error(cx, &error, source))
}

/// The source in a string or a buffer, and whether it has been decoded.
fn source_of(cx: &mut Context, name: &str, code: Value, kind: SourceKind) -> Result<Option<(Arc<Source>, bool)>> {
    let text = Str::of(cx, code);
    let bytes = match text {
        Some(text) if text.0.as_str(cx).is_some() => Some(text.0),
        Some(text) => Some(crate::codecs::encode(cx, text, None, None)?.0),
        None => Bytes::from_buffer(cx, code)?.map(|bytes| bytes.0),
    };
    Ok(bytes.map(|bytes| (Arc::new(Source { kind, ..Source::new(name, bytes.bytes(cx)) }), text.is_some())))
}

/// The options that code inherits from its caller.
fn inherited(cx: &Context) -> Options {
    let has_string_annotations = cx
        .frames()
        .next()
        .and_then(|frame| frame.lambda().info::<CodeInfo>())
        .is_some_and(|info| info.has_string_annotations);
    Options { has_string_annotations, runs_once: true, ..Options::default() }
}

fn current_globals(cx: &mut Context) -> Gc<Namespace> {
    frame::current_globals(cx).unwrap_or_else(|| cx.variables())
}

/// The globals, and the locals unless they are the same.
fn namespaces(
    cx: &mut Context,
    caller: &str,
    globals: Option<Value>,
    locals: Option<Value>,
) -> Result<(Gc<Namespace>, Option<Value>)> {
    if let Some(locals) = locals.filter(|&locals| class_of(cx, locals).find(cx, "__getitem__").is_none()) {
        return Err(type_error(format!("locals must be a mapping or None, not {}", type_name(cx, locals))));
    }
    let locals = if globals.or(locals).is_none() { Some(frame::current_locals(cx)?) } else { locals };
    let namespace = match globals {
        Some(globals) => {
            let wrong = || type_error(format!("{caller}() globals must be a dict, not {}", type_name(cx, globals)));
            Dict::of(cx, globals).ok_or_else(wrong)?.as_namespace(cx)?
        }
        None => current_globals(cx),
    };
    if globals.is_some()
        && namespace != cx.variables()
        && namespace.value_of(cx, "__builtins__").is_none()
        && namespace.value_of(cx, "__package__").is_none()
    {
        let builtins = super::seen_from(cx, Value::NIL)?;
        namespace.set(cx, "__builtins__", builtins);
    }
    Ok((
        namespace,
        locals.filter(|&locals| Dict::exact(cx, locals).is_none_or(|dict| dict.0.get(cx).extra[0] != namespace.into())),
    ))
}

/// The form of compiled code that does or does not take a mapping for its locals.
fn prototype_of(cx: &mut Context, code: Gc<Code>, has_mapping: bool) -> Result<Prototype> {
    let (options, known) = code.get(cx).compiled.clone().unwrap_or_default();
    if let Some(known) = &known[usize::from(has_mapping)] {
        return Ok(known.clone());
    }
    let source = code.get(cx).lambda.source().filter(|_| code.get(cx).lambda.name() == "<module>");
    let source = source.ok_or_else(|| unsupported("running the code of a class or a generator by itself"))?;
    let (prototype, _) = compile_quietly(cx, &source.clone(), Options { has_mapping, ..options })?;
    code.get_mut(cx).compiled.get_or_insert((options, known)).1[usize::from(has_mapping)] = Some(prototype.clone());
    Ok(prototype)
}

fn closure_of(cx: &mut Context, code: Gc<Code>, globals: Gc<Namespace>, has_mapping: bool) -> Result<Gc<Closure>> {
    let latest =
        code.get(cx).latest[usize::from(has_mapping)].as_ref().and_then(|it| it.get()?.downcast::<Closure>(cx));
    if let Some(latest) = latest.filter(|latest| latest.environment(cx) == globals.into()) {
        return Ok(latest);
    }
    let closure =
        prototype_of(cx, code, has_mapping).and_then(|prototype| cx.instantiate(&prototype, globals.into()))?;
    code.get_mut(cx).latest[usize::from(has_mapping)] = Some(Weak::new(closure.into()));
    Ok(closure)
}

fn run(
    cx: &mut Context,
    kind: SourceKind,
    code: Value,
    [globals, locals]: [Option<Value>; 2],
    cells: Option<Tuple>,
) -> Result<Value> {
    let caller = if kind == SourceKind::Expression { "eval" } else { "exec" };
    let (globals, locals) = namespaces(cx, caller, globals, locals)?;
    let template = code.downcast::<Code>(cx).and_then(|code| code.get(cx).template);
    if let Some(template) = template {
        let cells = cells.map_or_else(|| List::new(cx, Shape::LIST, &[]), |cells| cells.0);
        if template.captures(cx).count() != cells.len(cx) {
            return Err(type_error(format!("code object passed to {caller}() may not contain free variables")));
        }
        return function::assemble(cx, template, globals.into(), cells)
            .and_then(|function| ops::call(cx, function.into(), &[]));
    }
    if cells.is_some() {
        return Err(type_error("closure can only be used when source is a code object"));
    }
    let closure = match code.downcast::<Code>(cx) {
        Some(code) => closure_of(cx, code, globals, locals.is_some())?,
        None => {
            let wrong = || type_error(format!("{caller}() arg 1 must be a string, bytes or code object"));
            let (source, is_decoded) = source_of(cx, "<string>", code, kind)?.ok_or_else(wrong)?;
            let options = Options { is_decoded, has_mapping: locals.is_some(), ..inherited(cx) };
            compile_source(cx, &source, options).and_then(|prototype| cx.instantiate(&prototype, globals.into()))?
        }
    };
    let result = cx.call(closure, locals.as_slice())?;
    let is_coroutine = closure.lambda(cx).info::<CodeInfo>().is_some_and(|info| info.makes.is_some());
    Ok(if is_coroutine || closure.lambda(cx).source().is_some_and(|source| source.kind == SourceKind::Expression) {
        result
    } else {
        Value::NIL
    })
}

#[natives]
pub(super) mod functions {
    #[native]
    fn eval(
        cx: &mut Context,
        source: Value,
        #[named] globals: OrNil<Value>,
        #[named] locals: OrNil<Value>,
    ) -> Result<Value> {
        run(cx, SourceKind::Expression, source, [globals.0, locals.0], None)
    }

    #[native]
    fn exec(
        cx: &mut Context,
        source: Value,
        #[named] globals: OrNil<Value>,
        #[named] locals: OrNil<Value>,
        #[keyword] closure: OrNil<Tuple>,
    ) -> Result<()> {
        run(cx, SourceKind::File, source, [globals.0, locals.0], closure.0).map(drop)
    }

    #[native]
    #[expect(clippy::too_many_arguments, reason = "they are Python's")]
    fn compile(
        cx: &mut Context,
        #[named] source: Value,
        #[named] filename: Value,
        #[named] mode: Str,
        #[named]
        #[default(0)]
        flags: i64,
        #[named]
        #[default(false)]
        dont_inherit: bool,
        #[named]
        #[default(-1)]
        optimize: i64,
        private: Keywords,
    ) -> Result<Value> {
        // `ast.parse` always passes this one. The grammar is always 3.14's.
        let mut names = private.0.items(cx).iter().step_by(2).filter_map(|&name| Str::of(cx, name));
        if let Some(name) = names.find(|name| name.get(cx) != "_feature_version") {
            let name = name.get(cx);
            return Err(type_error(format!("compile() got an unexpected keyword argument '{name}'")));
        }
        let filename = ops::call_special(cx, "__fspath__", &[filename])?.unwrap_or(filename);
        let filename = Name::from_value(cx, filename).map_err(|_| {
            type_error(format!("expected str, bytes or os.PathLike object, not {}", type_name(cx, filename)))
        })?;
        let kind = match mode.get(cx) {
            _ if flags & !ALL_FLAGS != 0 => return Err(value_error("compile(): unrecognised flags")),
            _ if !(-1..=2).contains(&optimize) => return Err(value_error("compile(): invalid optimize value")),

            "exec" => SourceKind::File,
            "eval" => SourceKind::Expression,
            "single" => SourceKind::Interactive,
            _ => return Err(value_error("compile() mode must be 'exec', 'eval' or 'single'")),
        };
        let (source, is_decoded) = match source_of(cx, &filename, source, kind)? {
            Some(source) => source,
            None if flags & ONLY_TREE != 0 => return call_library(cx, "_ast", "_source_of", &[source]).map(|_| source),
            None => {
                let text = call_library(cx, "_ast", "_source_of", &[source])?;
                source_of(cx, &filename, text, kind)?
                    .ok_or_else(|| type_error("ast.unparse() did not return a string"))?
            }
        };
        let has_string_annotations =
            flags & STRING_ANNOTATIONS != 0 || !dont_inherit && inherited(cx).has_string_annotations;
        let options = Options {
            is_decoded,
            has_string_annotations,
            runs_once: true,
            displays: kind == SourceKind::Interactive,
            optimization: optimize.max(0) as u8,
            allows_await: flags & TOP_LEVEL_AWAIT != 0,
            ..Options::default()
        };
        if flags & ONLY_TREE != 0 {
            return lower::syntax_tree(cx, &source, options);
        }
        let prototype = compile_source(cx, &source, options)?;
        let lambda = prototype.lambda().clone();
        Ok(CODE.alloc(
            cx,
            Code { compiled: Some((options, [Some(prototype), None])), lambda, template: None, latest: [None, None] },
        ))
    }

    #[native]
    fn globals(cx: &mut Context) -> Result<Dict> {
        let globals = current_globals(cx);
        crate::import::deferred::resolve_all(cx, globals).map(|()| Dict::of_names(cx, globals.into()))
    }

    #[native]
    fn locals(cx: &mut Context) -> Result<Value> {
        frame::current_locals(cx)
    }

    #[native]
    fn __import__(
        cx: &mut Context,
        #[named] name: Str,
        #[named] globals: OrNil<Value>,
        #[named] _locals: Option<Value>,
        #[named] fromlist: Option<Value>,
        #[named]
        #[default(0)]
        level: i64,
    ) -> Result<Value> {
        let globals = globals.0.and_then(|globals| Dict::of(cx, globals)).unwrap_or_else(|| Dict::new(cx));
        import_name(cx, &[name.into(), globals.into(), fromlist.unwrap_or_default(), Value::int(level)])
    }
}
