//! Global and built-in names.

use super::{binder, native};
use crate::builtins;
use crate::objects::module::{self, Module};
use crate::prelude::*;
use crate::runtime::variables::{load_from_mapping, name_error};
use crate::state::state;

binder! {
    /// Reads a global of the site's module, or else a built-in.
    GetGlobal(Name), |Self(name), cx, rule, _args| read(cx, rule, name)
}

binder! {
    /// Sets a global of the site's module.
    SetGlobal(Name), |Self(name), cx, rule, args| Ok(globals(cx, rule).assignment(cx, rule, name, args[0].expr.clone()))
}

fn globals(cx: &Context, rule: &mut RuleBuilder) -> Gc<Namespace> {
    rule.environment().downcast(cx).expect("the environment of Python code is its globals")
}

fn read(cx: &mut Context, rule: &mut RuleBuilder, name: &Name) -> Result<Expr> {
    let globals = globals(cx, rule);
    // The globals may be an instance of a subclass of `dict`, with its own ideas.
    if let Some(dict) = Dict::showing(cx, globals.into()).filter(|dict| Dict::exact(cx, Value::from(*dict)).is_none()) {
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
    let absent = name.clone();
    let absent = native("undefined", move |cx, args| ask_host(cx, args[0], &absent), [Expr::constant(globals)]);
    let chosen = globals.lookup(cx, rule, &Name::new_static("__builtins__")).map(|chosen| rule.require_same(&chosen));
    let chosen = chosen.map(|chosen| {
        chosen
            .downcast::<Module>(cx)
            .map_or(chosen, |module| Dict::of_names(cx, module.get(cx).namespace.into()).into())
    });
    let usual = Dict::showing(cx, builtins::namespace(cx).into()).map(Value::from);
    Ok(match chosen.filter(|&chosen| Some(chosen) != usual) {
        Some(mapping) => from_mapping(cx, mapping, name, absent),
        None => builtins::lookup(cx, rule, name)?.map_or(absent, |builtin| builtin.expr),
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
