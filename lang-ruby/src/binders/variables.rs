//! Instance, class and global variables.

use dlr_core::{Binder, Native};

use super::Call;
use crate::model::lookup::Search;
use crate::prelude::*;
use crate::support::definitions::as_module;
use crate::support::exceptions::{is_frozen, name_error};
use crate::support::variables::{
    class_variable_scope, global_name, prepare_global, read_class_variable, write_class_variable,
};

pub fn get_ivar(cx: &Context, rule: &mut RuleBuilder, object: &Operand, name: &str) -> Expr {
    rule.property(cx, object, name).map_or_else(Expr::nil, |found| found.expr)
}

pub fn set_ivar(cx: &mut Context, rule: &mut RuleBuilder, object: &Operand, name: &Name, value: Expr) -> Result<Expr> {
    rule.require_shape(object);
    if is_frozen(cx, object.value) || object.value.owner(cx) != state(cx).id {
        let refuse = Native::new("frozen", |cx, args| {
            check_frozen(cx, args[0])?;
            Err(type_error(cx, "can't set an instance variable of another language's object"))
        });
        return Ok(refuse.call([object.expr.clone()]));
    }
    Ok(rule.set_property(cx, object, name, value))
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GetIvar(pub Name);

impl Binder for GetIvar {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        Ok(get_ivar(cx, rule, &args[0], &self.0))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SetIvar(pub Name);

impl Binder for SetIvar {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        set_ivar(cx, rule, &args[0], &self.0, args[1].expr.clone())
    }
}

/// `defined?(@name)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HasIvar(pub Name);

impl Binder for HasIvar {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        Ok(Expr::constant(rule.property(cx, &args[0], &self.0).is_some()))
    }
}

/// Reads a class variable, or sets it to the argument.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClassVariable(pub Name);

impl Binder for ClassVariable {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let (class, name) = (class_variable_scope(cx, rule.environment())?, self.0.clone());
        let mut holders = Search(Some(rule)).ancestors(cx, class);
        holders.retain(|module| module.get(cx).constants.lookup(cx, rule, &name).is_some());
        let holder = if let [only] = holders[..] { Some(only) } else { None };
        let Some(value) = args.first() else {
            let found = holder.and_then(|holder| holder.get(cx).constants.lookup(cx, rule, &name));
            let read = Native::new("class_variable", move |cx, args| {
                as_module(cx, args[0]).and_then(|class| read_class_variable(cx, class, &name))
            });
            return Ok(found.map_or_else(|| read.call([Expr::constant(class)]), |found| found.expr));
        };
        if let Some(holder) = holder.filter(|holder| !rule.require_shape(&Operand::constant(*holder)).is_frozen(cx)) {
            return Ok(holder.get(cx).constants.assignment(cx, rule, &name, value.expr.clone()));
        }
        let write = move |cx: &mut Context, args: &[Value]| {
            as_module(cx, args[0]).and_then(|class| write_class_variable(cx, class, &name, args[1]))
        };
        Ok(Native::new("set_class_variable", write).call([Expr::constant(class), value.expr.clone()]))
    }
}

/// The globals that `core/kernel/globals.rb` computes.
const COMPUTED: &[&str] = &["$$", "$?", "$FILENAME", "$-W"];
/// Those whose new values it checks.
const CHECKED: &[&str] = &["$/", "$\\", "$,", "$;", "$.", "$0", "$stdout", "$stderr", "$VERBOSE", "$DEBUG", "$="];
const READ_ONLY: &[&str] = &["$!", "$:", "$\"", "$<", "$*", "$-a", "$-l", "$-p", "$&", "$`", "$'", "$+"];

fn call_kernel<const COUNT: usize>(cx: &Context, method: &str, args: [Expr; COUNT]) -> Expr {
    Expr::dynamic(Call::private(method, COUNT), [Expr::constant(Builtin::Kernel.module(cx))].into_iter().chain(args))
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GetGlobal(pub Name);

impl Binder for GetGlobal {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, _: &[Operand]) -> Result<Expr> {
        let name = global_name(cx, Some(rule), &self.0);
        if COMPUTED.contains(&&*name) {
            return Ok(call_kernel(cx, "__computed_global", [Expr::constant(symbol(cx, &name))]));
        }
        prepare_global(cx, &name)?;
        Ok(state(cx).globals(cx).lookup(cx, rule, &name).map_or_else(Expr::nil, |found| found.expr))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SetGlobal(pub Name);

impl Binder for SetGlobal {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let name = global_name(cx, Some(rule), &self.0);
        if READ_ONLY.contains(&&*name) || COMPUTED.contains(&&*name) {
            let message = format!("{} is a read-only variable", self.0);
            return Err(name_error(cx, Builtin::NameError, message, &self.0, Value::NIL));
        }
        let ([key, spelling], globals) =
            ([&name, &self.0].map(|name| Expr::constant(symbol(cx, name))), state(cx).globals(cx));
        let mut value = args[0].expr.clone();
        if CHECKED.contains(&&*name) {
            value = call_kernel(cx, "__checked_global", [key.clone(), spelling, value]);
        }
        let assignment = globals.assignment(cx, rule, &name, value);
        let is_traced = globals.lookup(cx, rule, &Name::new_static("$__tracers")).is_some() && !name.starts_with("$__");
        Ok(if is_traced { call_kernel(cx, "__trace_global", [key, assignment]) } else { assignment })
    }
}
