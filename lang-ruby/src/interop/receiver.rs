//! Finding and calling the methods of a Ruby object, on behalf of another language.

use dlr_core::protocol::CallShape;

use crate::binders::calls::{self, Access, Call, Target, bind_method};
use crate::binders::{GetConstant, ToProc};
use crate::model::lookup::Search;
use crate::model::method::{Body, Method, Visibility};
use crate::prelude::*;

/// The first of a message's arguments, while a rule for it is being made.
pub struct Receiver<'a> {
    pub cx: &'a mut Context,
    pub rule: &'a mut RuleBuilder,
    pub args: &'a [Operand],
}

impl Receiver<'_> {
    fn public_method(&mut self, name: &str) -> Result<Option<Gc<Method>>> {
        let found = Search(Some(self.rule)).method_of(self.cx, self.args[0].value, name)?;
        Ok(found.filter(|method| method.get(self.cx).visibility == Visibility::Public))
    }

    pub fn has(&mut self, name: &str) -> Result<bool> {
        Ok(self.public_method(name)?.is_some())
    }

    /// The public method that another language means by `name`: `is_empty` also finds `empty?`.
    fn spelling(&mut self, name: &str) -> Result<Option<(String, Gc<Method>)>> {
        let predicate = name.strip_prefix("is_").map(|stem| format!("{stem}?"));
        for name in [name.to_owned(), format!("{name}?")].into_iter().chain(predicate) {
            if let Some(method) = self.public_method(&name)? {
                return Ok(Some((name, method)));
            }
        }
        Ok(None)
    }

    /// A constant of a module, found as `const_get` would.
    fn constant(&mut self, name: &str) -> Result<Option<Expr>> {
        let Some(module) = self.args[0].value.downcast(self.cx).filter(|_| name.starts_with(char::is_uppercase)) else {
            return Ok(None);
        };
        self.rule.require_same(&self.args[0]);
        let found = Search(Some(self.rule)).constant_in(self.cx, module, &name.into(), true)?;
        Ok(found.map(|found| GetConstant::of(Some(Expr::constant(found.owner)), name.into())))
    }

    pub fn is_a(&mut self, class: Builtin) -> bool {
        let own = class_of(self.cx, self.args[0].value);
        Search(Some(self.rule)).ancestors(self.cx, own).contains(&class.module(self.cx))
    }

    /// Whether a subclass, or the object itself, has its own public method `name`.
    pub fn overrides(&mut self, name: &str) -> Result<bool> {
        let owner = self.public_method(name)?.map(|method| method.get(self.cx).owner);
        Ok(owner.is_some_and(|owner| owner.get(self.cx).builtin.is_none()))
    }

    /// Whether its own `method_missing` should get `name`. Other languages probe for hooks with double underscores.
    fn intercepts(&mut self, name: &str) -> Result<bool> {
        Ok(!name.starts_with("__")
            && !self.is_a(Builtin::Wrapper)
            && Search(Some(self.rule)).is_overridden(self.cx, self.args[0].value, "method_missing")?)
    }

    pub fn member(&mut self, name: &Name) -> Result<Option<Expr>> {
        let this = self.args[0].expr.clone();
        if let Some(constant) = self.constant(name)? {
            return Ok(Some(constant));
        }
        let Some((name, method)) = self.spelling(name)? else {
            let name_symbol = Expr::constant(symbol(self.cx, name));
            return Ok(self.intercepts(name)?.then(|| helper_call(self.cx, "__missing_member", [this, name_symbol])));
        };
        if matches!(method.get(self.cx).body, Body::Reader(_)) {
            return bind_method(self.cx, self.rule, method, &CallShape::default(), self.args).map(Some);
        }
        let fields = [this, Expr::constant(method), Expr::constant(symbol(self.cx, &name))];
        Ok(Some(Expr::prim(Prim::Allocate(Builtin::Method.shape(self.cx)), fields)))
    }

    pub fn invoke(&mut self, name: &str, shape: &CallShape) -> Result<Option<Expr>> {
        if let Some((name, _)) = self.spelling(name)? {
            return self.send(&name, shape).map(Some);
        }
        if let Some(constant) = self.constant(name)? {
            return Ok(Some(self.site("new", constant, shape)));
        }
        self.intercepts(name)?.then(|| self.send(name, shape)).transpose()
    }

    pub fn call(&mut self, name: &str, shape: &CallShape) -> Result<Option<Expr>> {
        self.has(name)?.then(|| self.send(name, shape)).transpose()
    }

    fn send(&mut self, name: &str, shape: &CallShape) -> Result<Expr> {
        if shape.has_block || shape.keywords.iter().any(|keyword| keyword == "block") {
            return Ok(self.site(name, self.args[0].expr.clone(), shape));
        }
        calls::bind(self.cx, self.rule, &Target::Method(name.into(), Access::Outside), shape, self.args)
    }

    /// A site that passes the arguments on. Any callable serves as the block, and so does the keyword `block`.
    fn site(&self, name: &str, receiver: Expr, shape: &CallShape) -> Expr {
        let (mut values, mut keywords): (Vec<_>, _) =
            (Operand::exprs(&self.args[1..]).collect(), shape.keywords.to_vec());
        let block = match keywords.iter().position(|keyword| keyword == "block") {
            _ if shape.has_block => values.pop(),
            Some(index) => (keywords.remove(index), Some(values.remove(shape.positional + index))).1,
            None => None,
        };
        let shape = CallShape { positional: shape.positional, keywords: keywords.into(), has_block: block.is_some() };
        let operands = [receiver].into_iter().chain(values).chain(block.map(|block| Expr::dynamic(ToProc, [block])));
        Expr::dynamic(Call { target: Target::Method(name.into(), Access::Outside), shape }, operands)
    }

    /// Calls the first of `names` that it has, with the message's arguments.
    pub fn first_of(&mut self, names: &[&str]) -> Result<Option<Expr>> {
        let shape = CallShape::positional(self.args.len() - 1);
        names.iter().find_map(|name| self.call(name, &shape).transpose()).transpose()
    }

    pub fn helper(&mut self, name: &str) -> Result<Option<Expr>> {
        Ok(Some(helper_call(self.cx, name, Operand::exprs(self.args))))
    }
}

/// A call of one of the functions in `core/interop/answers.rb`.
pub(super) fn helper_call(cx: &Context, name: &str, args: impl IntoIterator<Item = Expr>) -> Expr {
    let operands: Vec<_> = [Expr::constant(Builtin::DLR.module(cx))].into_iter().chain(args).collect();
    Expr::dynamic(Call::private(name, operands.len() - 1), operands)
}
