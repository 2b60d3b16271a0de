//! `eval`, `exec`, `__import__`, and the running code's namespaces.

use dlr_core::{Closure, Prototype, SourceKind, Weak};

use super::code::{compile_quietly, compiled_code, inherited, issue, source_of};
use crate::import::statements::import_name;
use crate::lower::Options;
use crate::objects::code::Code;
use crate::objects::{CodeInfo, Tuple, frame, function};
use crate::prelude::*;
use crate::state::state;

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

/// Runs the result of `compile`, with the sites that its last run warmed if it can.
fn run_compiled(cx: &mut Context, code: Gc<Code>, globals: Gc<Namespace>, locals: Option<Value>) -> Result<Value> {
    let form = usize::from(locals.is_some());
    let latest = code.get_mut(cx).latest[form].take().and_then(|it| it.get()?.downcast::<Closure>(cx));
    // Statements may have kept an exception, whose traceback would then show the wrong globals.
    let latest = latest.filter(|it| {
        it.environment(cx) == globals.into() || is_expression(cx, *it) && it.move_to_environment(cx, globals.into())
    });
    let closure = match latest {
        Some(latest) => latest,
        None => {
            prototype_of(cx, code, locals.is_some()).and_then(|prototype| cx.instantiate(&prototype, globals.into()))?
        }
    };
    run_closure(cx, closure, locals).inspect(|_| code.get_mut(cx).latest[form] = Some(Weak::new(closure.into())))
}

fn is_expression(cx: &Context, closure: Gc<Closure>) -> bool {
    closure.lambda(cx).source().is_some_and(|source| source.kind == SourceKind::Expression)
}

fn run_closure(cx: &mut Context, closure: Gc<Closure>, locals: Option<Value>) -> Result<Value> {
    let result = cx.call(closure, locals.as_slice())?;
    let is_coroutine = closure.lambda(cx).info::<CodeInfo>().is_some_and(|info| info.makes.is_some());
    Ok(if is_coroutine || is_expression(cx, closure) { result } else { Value::NIL })
}

/// The code for the source in `text`. A short expression's is kept from the second time that it is seen.
fn code_of_text(cx: &mut Context, caller: &str, kind: SourceKind, text: Value, has_mapping: bool) -> Result<Gc<Code>> {
    const MAX_FORMULA_BYTES: usize = 256;
    const MAX_FORMULAS: usize = 128;
    let is_formula = kind == SourceKind::Expression
        && Str::exact(cx, text).is_some_and(|it| it.bytes(cx).len() <= MAX_FORMULA_BYTES);
    let formulas = is_formula.then(|| *state(cx).codes.formulas.get_or_init(|| Dict::new(cx)));
    let seen = formulas.map(|formulas| formulas.get(cx, text)).transpose()?.flatten();
    if let Some(known) = seen.and_then(|known| known.downcast(cx)) {
        return Ok(known);
    }
    let wrong = || type_error(format!("{caller}() arg 1 must be a string, bytes or code object"));
    let (source, is_decoded) = source_of(cx, "<string>", text, kind)?.ok_or_else(wrong)?;
    let options = Options { is_decoded, has_mapping, ..inherited(cx) };
    let (prototype, warnings) = compile_quietly(cx, &source, options)?;
    let (code, formulas) = (compiled_code(cx, prototype, options), formulas.filter(|_| warnings.is_empty()));
    issue(cx, warnings, &source)?;
    if let Some(formulas) = formulas {
        if seen.is_none() && formulas.len(cx) == MAX_FORMULAS {
            formulas.0.pop_first(cx);
        }
        formulas.set(cx, text, seen.map_or(Value::NIL, |_| code.into()))?;
    }
    Ok(code)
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
    let code = code.downcast(cx).map_or_else(|| code_of_text(cx, caller, kind, code, locals.is_some()), Ok)?;
    run_compiled(cx, code, globals, locals)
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
