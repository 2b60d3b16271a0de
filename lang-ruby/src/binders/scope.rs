//! The scope's variables: Ruby's top-level locals, and what the host and other languages have set.

use dlr_core::Binder;
use dlr_core::protocol::CallShape;

use super::calls::{Access, bind_named};
use crate::interop;
use crate::model::method::BoundMethod;
use crate::prelude::*;

/// The variable `name`, unless Ruby made it.
pub fn shared_variable(cx: &mut Context, rule: &mut RuleBuilder, name: &Name) -> Option<Operand> {
    let is_own = state(cx).published(cx).lookup(cx, rule, name).is_some();
    if is_own { None } else { cx.variables().lookup(cx, rule, name) }
}

/// Lets the host and other languages see a top-level method or constant. A local of the same name stays.
pub fn publish(cx: &mut Context, name: &str, value: Value) {
    let published = state(cx).published(cx);
    if published.value_of(cx, name) != Some(Value::TRUE) {
        published.set(cx, name, Value::FALSE);
        cx.variables().set(cx, name, value);
    }
}

/// The value of `variable`. Another language's text becomes a frozen String, since a change could not reach it.
pub fn read(cx: &Context, rule: &mut RuleBuilder, variable: &Operand) -> Expr {
    let id = state(cx).id;
    let is_foreign = variable.value.is::<Text>(cx) && variable.value.owner(cx) != id;
    let is_constant = variable.expr.as_constant().is_some();
    if !is_constant {
        rule.branch_on(Expr::prim(Prim::IsForeignText(id), [variable.expr.clone()]), is_foreign);
    }
    if !is_foreign {
        return variable.expr.clone();
    }
    interop::freezing_text(variable.expr.clone())
}

/// A use of `variable` as a method: a bare name calls a function and reads anything else.
pub fn bind_use(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    name: &Name,
    variable: &Operand,
    is_bare_name: bool,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    if is_bare_name && !interop::is_function(cx, rule, variable)? {
        return Ok(read(cx, rule, variable));
    }
    if shape.positional == 1
        && (!variable.value.is_object() || variable.value.is::<Text>(cx) || variable.value.is::<List>(cx))
    {
        let advice = "put a space after the operator that follows it, or none before";
        return Err(type_error(cx, format!("'{name}' is a variable of the scope, and cannot be called: {advice}")));
    }
    let args: Vec<_> = std::iter::once(variable).chain(args).cloned().collect();
    bind_named(cx, rule, &"call".into(), Access::PublicWithParentheses, shape, &args)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GetScopeVariable {
    pub name: Name,
    /// Whether the source knows the name only because the scope had it.
    pub calls_functions: bool,
}

impl Binder for GetScopeVariable {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, _: &[Operand]) -> Result<Expr> {
        let Some(variable) = cx.variables().lookup(cx, rule, &self.name) else { return Ok(Expr::nil()) };
        let origin = state(cx).published(cx).lookup(cx, rule, &self.name).map(|origin| origin.value);
        if origin == Some(Value::FALSE) && variable.value.is::<BoundMethod>(cx) {
            return match self.calls_functions {
                true => bind_use(cx, rule, &self.name, &variable, false, &CallShape::default(), &[]),
                false => Ok(Expr::nil()),
            };
        }
        if self.calls_functions && origin.is_none() {
            return bind_use(cx, rule, &self.name, &variable, true, &CallShape::default(), &[]);
        }
        Ok(read(cx, rule, &variable))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SetScopeVariable(pub Name);

impl Binder for SetScopeVariable {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let (variables, published) = (cx.variables(), state(cx).published(cx));
        if variables.value_of(cx, &self.0).is_none() || published.value_of(cx, &self.0).is_some() {
            published.set(cx, &self.0, Value::TRUE);
        }
        Ok(variables.assignment(cx, rule, &self.0, args[0].expr.clone()))
    }
}
