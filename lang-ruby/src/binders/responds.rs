//! Whether an object has a method.

use dlr_core::Binder;

use super::calls::Call;
use crate::interop;
use crate::model::lookup::Search;
use crate::model::method::Visibility;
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
