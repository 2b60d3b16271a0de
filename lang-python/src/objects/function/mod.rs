//! Functions. One is a closure whose fields are its defaults; what a script assigns to it later is in its properties.

mod attributes;

pub(crate) use attributes::names;
use dlr_core::{Cell, Closure};

use super::code::capture_name;
use super::descriptor::{hidden, member};
use super::{CodeInfo, Tuple, method, object};
use crate::binders::{field, native};
use crate::prelude::*;
use crate::state::Common;

pub static FUNCTION: TypeDef = TypeDef::new(
    "function",
    storage::<()>,
    &[attributes::members::NATIVES, names::NATIVES, method::binding::NATIVES, object::attributes::NATIVES],
)
.with_dict()
.sealed()
.common(Common::Function);
/// See [`CodeKind::LibraryFunction`](super::CodeKind::LibraryFunction).
pub static LIBRARY_FUNCTION: TypeDef = TypeDef::new(
    "builtin_function",
    storage::<()>,
    &[attributes::members::NATIVES, names::NATIVES, attributes::by_name::NATIVES],
)
.sealed();

/// The member that holds the closure to call instead, once `__code__` has been assigned.
pub(crate) const REPLACEMENT: &str = "replacement";

pub(crate) fn info_of(cx: &Context, closure: Gc<Closure>) -> &CodeInfo {
    closure.lambda(cx).info().expect("Python made the closure")
}

pub(crate) fn qualname(cx: &Context, closure: Gc<Closure>) -> Name {
    let assigned = member(cx, closure.into(), "__qualname__").and_then(|name| Str::of(cx, name));
    assigned.map_or_else(|| info_of(cx, closure).qualname.clone(), |name| name.name(cx))
}

pub(crate) fn module_name(cx: &mut Context, globals: Gc<Namespace>) -> Value {
    globals
        .value_of(cx, "__name__")
        .unwrap_or_else(|| if globals == cx.variables() { new_str(cx, "__main__") } else { Value::NIL })
}

pub(crate) fn evaluate_annotations(cx: &mut Context, annotate: Option<Value>) -> Result<Value> {
    let Some(annotate) = annotate.filter(|&annotate| ops::is_callable(cx, annotate)) else {
        return Ok(Dict::new(cx).into());
    };
    let annotations = ops::call(cx, annotate, &[Value::int(1)])?;
    Dict::of(cx, annotations)
        .map(Value::from)
        .ok_or_else(|| type_error(format!("__annotate__ returned non-dict of type '{}'", type_name(cx, annotations))))
}

/// Checks what is assigned to `__annotate__`.
pub(crate) fn check_annotate(cx: &mut Context, annotate: Option<Value>) -> Result<Value> {
    let annotate = annotate.ok_or_else(|| type_error("cannot delete __annotate__ attribute"))?;
    if annotate.is_nil() || ops::is_callable(cx, annotate) {
        Ok(annotate)
    } else {
        Err(type_error("__annotate__ must be callable or None"))
    }
}

/// The name and the position of each captured variable, in the order in which scripts see them.
pub(crate) fn sorted_captures(cx: &Context, closure: Gc<Closure>) -> Vec<(Name, usize)> {
    let mut captures: Vec<_> = closure.captures(cx).map(|capture| capture_name(cx, &capture)).zip(0..).collect();
    captures.sort();
    captures
}

/// Whether the closure holds the capture as a cell: one that is assigned, or the cell of a class.
fn is_cell(cx: &Context, capture: &dlr_core::Capture) -> bool {
    capture.is_boxed || capture_name(cx, capture) == "__class__" && capture.value.is::<Cell>(cx)
}

/// `__closure__`. A variable that nothing assigns has no cell, so it gets one with a copy.
fn cells(cx: &Context, closure: Gc<Closure>) -> Vec<Value> {
    let cell = |capture: dlr_core::Capture| {
        if is_cell(cx, &capture) { capture.value } else { Cell::new(cx, capture.value).into() }
    };
    let cells: Vec<Value> = closure.captures(cx).map(cell).collect();
    sorted_captures(cx, closure).into_iter().map(|(_, position)| cells[position]).collect()
}

/// A function with the code of `template`, and with `cells` as its `__closure__`.
pub(crate) fn assemble(
    cx: &mut Context,
    template: Gc<Closure>,
    globals: Value,
    cells: Gc<List>,
) -> Result<Gc<Closure>> {
    let order = sorted_captures(cx, template);
    if order.len() != cells.len(cx) {
        return Err(value_error(format!(
            "{} requires closure of length {}, not {}",
            template.lambda(cx).name(),
            order.len(),
            cells.len(cx)
        )));
    }
    let closure =
        if template.environment(cx) == globals { template } else { template.with_environment(cx, globals)? };
    let (captures, mut values): (Vec<_>, _) = (closure.captures(cx).collect(), vec![Value::NIL; order.len()]);
    for ((_, position), &cell) in order.into_iter().zip(cells.items(cx)) {
        let contents = cell
            .downcast::<Cell>(cx)
            .ok_or_else(|| type_error(format!("arg 5 (closure) expected cell, found {}", type_name(cx, cell))))?;
        values[position] = if is_cell(cx, &captures[position]) {
            cell
        } else {
            contents
                .get(cx)
                .value
                .present()
                .ok_or_else(|| unsupported("an empty cell for a variable that nothing assigns"))?
        };
    }
    Ok(closure.with_captures(cx, &values))
}

/// The default of each named parameter of `code`, which is `callee` or its replacement.
pub(crate) fn defaults_for_rule(
    cx: &Context,
    rule: &mut RuleBuilder,
    callee: &Operand,
    code: Gc<Closure>,
) -> Vec<Option<Expr>> {
    let parameters = &info_of(cx, code).parameters;
    let read = |index| field(callee, Closure::field(index), Value::NIL).expr;
    let mut defaults: Vec<_> = parameters.default_fields.iter().map(|index| index.map(read)).collect();
    let mut assigned = |name| rule.property(cx, callee, &hidden(name)).map(|assigned| rule.require_same(&assigned));
    if let Some(tuple) = assigned("__defaults__") {
        let mut values = Tuple::of(cx, tuple).map_or(&[][..], |tuple| tuple.0.items(cx)).iter().rev();
        defaults[..parameters.positional]
            .iter_mut()
            .rev()
            .for_each(|default| *default = values.next().copied().map(Expr::constant));
    }
    if let Some(dict) = assigned("__kwdefaults__") {
        for (default, name) in defaults.iter_mut().zip(&parameters.names).skip(parameters.positional) {
            let is_given = Dict::of(cx, dict).is_some_and(|dict| dict.get_str(cx, name).is_some());
            let operands = [callee.expr.clone(), Expr::constant(dict), Expr::constant(new_str(cx, name))];
            *default = is_given.then(|| native("keyword_default", keyword_default, operands));
        }
    }
    defaults
}

/// Scripts can change `__kwdefaults__` in place, so each call reads it.
fn keyword_default(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (function, defaults, name) = (args[0], args[1], args[2]);
    if let Some(default) = Dict::from_value(cx, defaults)?.get(cx, name)? {
        return Ok(default);
    }
    let (function, name) = (qualname(cx, FromValue::from_value(cx, function)?), Name::from_value(cx, name)?);
    Err(type_error(format!("{function}() missing 1 required keyword-only argument: '{name}'")))
}
