//! Instance and global variables.

use dlr_core::{Binder, Native};

use crate::prelude::*;
use crate::support::exceptions::is_frozen;
use crate::support::variables::{global_name, prepare_global};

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

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GetGlobal(pub Name);

impl Binder for GetGlobal {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, _: &[Operand]) -> Result<Expr> {
        let name = global_name(cx, Some(rule), &self.0);
        prepare_global(cx, &name)?;
        Ok(state(cx).globals(cx).lookup(cx, rule, &name).map_or_else(Expr::nil, |found| found.expr))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SetGlobal(pub Name);

impl Binder for SetGlobal {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let name = global_name(cx, Some(rule), &self.0);
        if matches!(&*name, "$!" | "$:" | "$\"") {
            return Err(Builtin::NameError.error(cx, format!("{} is a read-only variable", self.0)));
        }
        Ok(state(cx).globals(cx).assignment(cx, rule, &name, args[0].expr.clone()))
    }
}
