//! Global and built-in names.

use super::{binder, native};
use crate::builtins;
use crate::objects::module::{self, Module};
use crate::prelude::*;
use crate::runtime::variables::{load_from_mapping, name_error};
use crate::state::state;

binder! {
    /// Reads a global of the site's module, or else a built-in.
    GetGlobal(Name), |Self(name), cx, rule, _args| {
        let globals = globals(cx, rule);
        read(cx, rule, globals, name)
    }
}

binder! {
    /// The same, with the globals as its argument.
    GetGlobalOf(Name), |Self(name), cx, rule, args| {
        let globals = FromValue::from_value(cx, rule.require_same(&args[0]))?;
        read(cx, rule, globals, name)
    }
}

binder! {
    /// Sets a global of the site's module.
    SetGlobal(Name), |Self(name), cx, rule, args| Ok(globals(cx, rule).assignment(cx, rule, name, args[0].expr.clone()))
}

fn globals(cx: &Context, rule: &mut RuleBuilder) -> Gc<Namespace> {
    rule.shared_environment().downcast(cx).expect("the environment of Python code is its globals")
}

/// What [`GetGlobal`] does, for code that runs once. The usual cases then need no rule.
pub(crate) fn get_global_once(name: Name) -> Expr {
    let get = move |cx: &mut Context, args: &[Value]| {
        let globals = FromValue::from_value(cx, args[0])?;
        let found = if odd_dict(cx, globals).is_some() { None } else { find_plainly(cx, globals, &name)? };
        found.map_or_else(|| cx.dispatch(&GetGlobalOf(name.clone()), args), Ok)
    };
    native("get_global", get, [Expr::environment()])
}

/// What [`SetGlobal`] does, for code that runs once.
pub(crate) fn set_global_once(name: Name, value: Expr) -> Expr {
    let set = move |cx: &mut Context, args: &[Value]| {
        Gc::<Namespace>::from_value(cx, args[1]).map(|globals| globals.set(cx, &name, args[0])).map(|()| args[0])
    };
    native("set_global", set, [value, Expr::environment()])
}

fn find_plainly(cx: &mut Context, globals: Gc<Namespace>, name: &str) -> Result<Option<Value>> {
    if let Some(value) = globals.value_of(cx, name) {
        return cx.adopt(state(cx).id, value).map(Some);
    }
    let chosen = globals.value_of(cx, "__builtins__");
    match module::implicit_global(cx, globals, name)? {
        None if chosen.is_none() || chosen == usual_builtins(cx) => builtins::find(cx, name),
        found => Ok(found),
    }
}

/// The globals may be an instance of a subclass of `dict`, with its own ideas.
fn odd_dict(cx: &Context, globals: Gc<Namespace>) -> Option<Dict> {
    Dict::showing(cx, globals.into()).filter(|dict| Dict::exact(cx, Value::from(*dict)).is_none())
}

fn usual_builtins(cx: &Context) -> Option<Value> {
    Dict::showing(cx, builtins::namespace(cx).into()).map(Value::from)
}

fn read(cx: &mut Context, rule: &mut RuleBuilder, globals: Gc<Namespace>, name: &Name) -> Result<Expr> {
    if let Some(dict) = odd_dict(cx, globals) {
        let otherwise = read_builtin(cx, rule, globals, name)?;
        return Ok(from_mapping(cx, dict.into(), name, otherwise));
    }
    match globals.lookup(cx, rule, name) {
        Some(global) => Ok(adopted(cx, rule, globals, global)),
        None => read_builtin(cx, rule, globals, name),
    }
}

fn from_mapping(cx: &Context, mapping: Value, name: &Name, otherwise: Expr) -> Expr {
    let found = native("load_name", load_from_mapping, [Expr::constant(mapping), Expr::constant(new_str(cx, name))]);
    found.bind(|found| Expr::if_else(found.clone().is_missing(), otherwise, found))
}

fn read_builtin(cx: &mut Context, rule: &mut RuleBuilder, globals: Gc<Namespace>, name: &Name) -> Result<Expr> {
    if let Some(value) = module::implicit_global(cx, globals, name)? {
        return Ok(Expr::constant(value));
    }
    let absent = || {
        let name = name.clone();
        native("undefined", move |cx, args| ask_host(cx, args[0], &name), [Expr::constant(globals)])
    };
    let chosen = globals.lookup(cx, rule, &Name::new_static("__builtins__")).map(|chosen| rule.require_same(&chosen));
    let chosen = chosen.map(|chosen| {
        chosen
            .downcast::<Module>(cx)
            .map_or(chosen, |module| Dict::of_names(cx, module.get(cx).namespace.into()).into())
    });
    Ok(match chosen.filter(|&chosen| Some(chosen) != usual_builtins(cx)) {
        Some(mapping) => from_mapping(cx, mapping, name, absent()),
        None => builtins::lookup(cx, rule, name)?.map_or_else(absent, |builtin| builtin.expr),
    })
}

/// The host gets a last chance to define one of the scope's variables.
fn ask_host(cx: &mut Context, globals: Value, name: &str) -> Result<Value> {
    let is_defined = globals == cx.variables().into() && cx.resolve_variable(name)?;
    let value = cx.variables().value_of(cx, name).filter(|_| is_defined).ok_or_else(|| name_error(cx, name))?;
    cx.adopt(state(cx).id, value)
}
/// The host and other languages put their own texts among the scope's variables.
fn adopted(cx: &mut Context, rule: &mut RuleBuilder, globals: Gc<Namespace>, global: Operand) -> Expr {
    let id = state(cx).id;
    let is_foreign = global.value.is::<Text>(cx) && global.value.owner(cx) != id;
    if global.expr.as_constant().is_none() && (is_foreign || globals == cx.variables()) {
        rule.branch_on(Expr::prim(Prim::IsForeignText(id), [global.expr.clone()]), is_foreign);
    }
    if is_foreign {
        dlr_core::Native::leaf("adopt", move |cx, args| cx.adopt(id, args[0])).call([global.expr])
    } else {
        global.expr
    }
}
