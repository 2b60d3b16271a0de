//! Calls.

use std::iter::once;

use dlr_core::protocol::CallShape;
use dlr_core::{Cell, Expr, Name};
use ruff_python_ast as ast;

use super::names::ScopeKind;
use super::{Lowerer, literal};
use crate::binders::{Call, CallLoaded, CallMethod, ImplicitSuper, LoadMethod, native, site};
use crate::runtime::displays;

impl Lowerer {
    pub(super) fn call(&mut self, call: &ast::ExprCall) -> Expr {
        let arguments = &call.arguments;
        let Some(shape) = shape_of(arguments) else {
            return self.expression(&call.func).bind(|callee| {
                let operands = [callee.clone(), self.list(&arguments.args), self.keywords(callee, &arguments.keywords)];
                native("call_spread", displays::call_spread, operands)
            });
        };
        if let ast::Expr::Attribute(method) = &*call.func {
            let receiver = self.expression(&method.value);
            return self.located(&method.attr, |this| this.method_call(receiver, &method.attr, shape, arguments));
        }
        let callee = self.expression(&call.func);
        if arguments.is_empty()
            && call.func.as_name_expr().is_some_and(|name| name.id == "super")
            && let Some([class, receiver]) = self.implicit_super_arguments()
        {
            return site(ImplicitSuper, [callee, class, receiver]);
        }
        site(Call(shape), once(callee).chain(self.arguments(arguments)))
    }

    /// The method is looked up before the arguments are evaluated, which takes a second site if they have effects.
    fn method_call(&mut self, receiver: Expr, name: &str, shape: CallShape, arguments: &ast::Arguments) -> Expr {
        let name = self.mangle(name);
        if values(arguments).all(|argument| self.has_no_effects(argument)) {
            return site(CallMethod(name, shape), once(receiver).chain(self.arguments(arguments)));
        }
        let arguments = self.arguments(arguments);
        let call = |receiver: Expr| {
            let method = site(LoadMethod(name.clone()), [receiver.clone()]);
            site(CallLoaded(name, shape), [method, receiver].into_iter().chain(arguments))
        };
        receiver.bind(call)
    }

    fn has_no_effects(&self, expression: &ast::Expr) -> bool {
        expression.is_literal_expr() || expression.as_name_expr().is_some_and(|name| self.is_plain_local(&name.id))
    }

    fn arguments(&mut self, arguments: &ast::Arguments) -> Vec<Expr> {
        values(arguments).map(|argument| self.expression(argument)).collect()
    }

    /// A dict of the keyword arguments for `callee`, or nil if there are none.
    pub(super) fn keywords(&mut self, callee: Expr, keywords: &[ast::Keyword]) -> Expr {
        if keywords.is_empty() {
            return Expr::nil();
        }
        native("new_dict", displays::dict_from_pairs, []).bind(|dict| {
            let steps = keywords.iter().map(|keyword| {
                let value = self.expression(&keyword.value);
                let mapping = match &keyword.arg {
                    Some(name) => native("new_dict", displays::dict_from_pairs, [literal::text(name), value]),
                    None => value,
                };
                native("merge_keywords", displays::merge_keywords, [callee.clone(), dict.clone(), mapping])
            });
            Expr::sequence(steps.chain([dict.clone()]))
        })
    }

    fn implicit_super_arguments(&self) -> Option<[Expr; 2]> {
        let mut scopes = self.scopes.iter().rev().skip_while(|scope| matches!(scope.kind, ScopeKind::Comprehension));
        let ScopeKind::Function { receiver: Some(receiver) } = &scopes.next()?.kind else { return None };
        scopes.find_map(|scope| match &scope.kind {
            ScopeKind::Class { cell, .. } => Some([cell.get().load(Cell::VALUE), receiver.get()]),
            _ => None,
        })
    }
}

fn values(arguments: &ast::Arguments) -> impl Iterator<Item = &ast::Expr> {
    arguments.args.iter().chain(arguments.keywords.iter().map(|keyword| &keyword.value))
}

/// `None` if the call has `*` or `**`.
fn shape_of(arguments: &ast::Arguments) -> Option<CallShape> {
    let keywords =
        arguments.keywords.iter().map(|keyword| keyword.arg.as_ref().map(Name::new)).collect::<Option<_>>()?;
    let has_star = arguments.args.iter().any(ast::Expr::is_starred_expr);
    (!has_star).then_some(CallShape { positional: arguments.args.len(), keywords, has_block: false })
}
