//! Whether an object has a method.

use dlr_core::Binder;

use super::calls::Call;
use crate::interop;
use crate::model::function::Function;
use crate::model::lookup::Search;
use crate::model::method::{Body, Visibility};
use crate::prelude::*;

/// What the built-in `respond_to?` says of the argument.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Responds {
    pub name: Name,
    pub includes_private: bool,
}

impl Binder for Responds {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let object = &args[0];
        rule.require_shape(object);
        if interop::is_foreign(cx, object.value) && !object.value.is::<Text>(cx) {
            return interop::responds(cx, rule, object, &self.name).map(Expr::constant);
        }
        let mut search = Search(Some(rule));
        let found = search.method_of(cx, object.value, &self.name)?;
        let is_found =
            found.is_some_and(|method| self.includes_private || method.get(cx).visibility == Visibility::Public);
        if is_found || !search.is_overridden(cx, object.value, "respond_to_missing?")? {
            return Ok(Expr::constant(is_found));
        }
        let question =
            [object.expr.clone(), Expr::constant(symbol(cx, &self.name)), Expr::constant(self.includes_private)];
        Ok(Expr::dynamic(Call::private("respond_to_missing?", 2), question).is_truthy())
    }
}

/// Whether a conversion should call this method of the argument: true, false, or nil if only trying will tell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MayAnswer(pub Name);

impl Binder for MayAnswer {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let object = args[0].value;
        let answer = Responds { name: self.0.clone(), includes_private: true }.bind(cx, rule, args)?;
        let mut search = Search(Some(rule));
        let is_lacking = answer.as_constant() == Some(Value::FALSE);
        let answer =
            if is_lacking && search.is_overridden(cx, object, "method_missing")? { Expr::nil() } else { answer };
        let Some(own) = search.method_of(cx, object, "respond_to?")?.filter(|method| !method.get(cx).is_builtin) else {
            return Ok(answer);
        };
        let takes_one =
            matches!(own.get(cx).body, Body::Closure(code) if Function::of(cx, code).signature.arity(true) == 1);
        let count = if takes_one { 1 } else { 2 };
        let question = [args[0].expr.clone(), Expr::constant(symbol(cx, &self.0)), Expr::constant(true)];
        Ok(Expr::dynamic(Call::private("respond_to?", count), question.into_iter().take(count + 1))
            .is_truthy()
            .and(answer))
    }
}
