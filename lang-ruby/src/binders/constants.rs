//! Reading constants.

use dlr_core::protocol::{self, Message};
use dlr_core::{Binder, Native};

use super::calls::Call;
use super::scope;
use crate::interop;
use crate::model::constants::{Autoload, Constant, autoload};
use crate::model::lexical::Lexical;
use crate::model::lookup::Search;
use crate::prelude::*;
use crate::support::definitions::as_module;
use crate::support::exceptions::{name_error, private_constant_error};

/// `Name`, or `scope::Name`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GetConstant {
    name: Name,
    has_scope: bool,
}

impl GetConstant {
    pub fn of(scope: Option<Expr>, name: Name) -> Expr {
        Expr::dynamic(Self { name, has_scope: scope.is_some() }, scope)
    }

    fn search(&self, cx: &mut Context, search: &mut Search, start: Value) -> Result<(Gc<Module>, Option<Constant>)> {
        if !self.has_scope {
            let lexical = Lexical::of(cx, start);
            return Ok((lexical.get(cx).module, search.lexical_constant(cx, lexical, &self.name)?));
        }
        let module = as_module(cx, start)?;
        let found = search.constant_in(cx, module, &self.name, false)?;
        Ok((module, found))
    }

    fn is_out_of_reach(&self, cx: &Context, found: Constant) -> bool {
        self.has_scope && found.owner.get(cx).is_private(&self.name)
    }

    /// What the host offers under this name.
    fn host_value(&self, cx: &mut Context, start: Value) -> Result<Option<Value>> {
        if self.has_scope {
            return Ok(None);
        }
        if Lexical::of(cx, start).get(cx).sees_scope && cx.resolve_variable(&self.name)? {
            return Ok(cx.variables().value_of(cx, &self.name).map(|value| interop::frozen_if_text(cx, value)));
        }
        cx.host_global(&self.name)
    }

    fn load(&self, cx: &mut Context, start: Value) -> Result<Value> {
        loop {
            let (module, found) = self.search(cx, &mut Search::once(), start)?;
            match found {
                Some(constant) if self.is_out_of_reach(cx, constant) => {
                    if !Search::once().is_overridden(cx, module.into(), "const_missing")? {
                        return Err(private_constant_error(cx, constant.owner, &self.name));
                    }
                    return send(cx, module.into(), "const_missing", &[symbol(cx, &self.name)]);
                }
                None => return send(cx, module.into(), "const_missing", &[symbol(cx, &self.name)]),
                Some(constant) if !autoload(cx, found, &self.name)? => return constant.read(cx, &self.name),
                Some(_) => {}
            }
        }
    }
}

/// `defined?(Name)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HasConstant(pub Name);

impl Binder for HasConstant {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, _: &[Operand]) -> Result<Expr> {
        let start = rule.environment();
        let found = Search(Some(rule)).lexical_constant(cx, Lexical::of(cx, start), &self.0)?;
        if found.is_some_and(|found| !found.value.is::<Autoload>(cx)) {
            return Ok(Expr::constant(true));
        }
        let question = [Expr::constant(start), Expr::missing(), Expr::constant(symbol(cx, &self.0))];
        Ok(Native::new("defined", crate::support::defined::constant).call(question))
    }
}

impl Binder for GetConstant {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let start = match args.first() {
            Some(scope) if interop::is_foreign(cx, scope.value) => {
                let member = protocol::bind(cx, rule, state(cx).id, &Message::GetMember(self.name.clone()), args)?;
                let message = format!("uninitialized constant {}", self.name);
                return member.ok_or_else(|| name_error(cx, Builtin::NameError, message, &self.name, scope.value));
            }
            Some(scope) => rule.require_same(scope),
            None => rule.environment(),
        };
        let (module, found) = self.search(cx, &mut Search(Some(rule)), start)?;
        if !self.has_scope
            && found.is_none_or(|found| found.owner == Builtin::Object.module(cx))
            && Lexical::of(cx, start).get(cx).sees_scope
            && let Some(variable) = scope::shared_variable(cx, rule, &self.name)
        {
            return Ok(scope::read(cx, rule, &variable));
        }
        Ok(match found {
            Some(found)
                if found.value.is::<Autoload>(cx)
                    || found.is_deprecated(cx, &self.name)
                    || self.is_out_of_reach(cx, found) =>
            {
                let this = self.clone();
                Native::new("autoload", move |cx, args| this.load(cx, args[0])).call([Expr::constant(start)])
            }
            Some(found) => Expr::constant(found.value),
            None if let Some(offered) = self.host_value(cx, start)? => Expr::constant(offered),
            None => {
                let args = [module.into(), symbol(cx, &self.name)].map(Expr::constant);
                Expr::dynamic(Call::private("const_missing", 1), args)
            }
        })
    }
}
