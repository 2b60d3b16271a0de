//! Calls.

use std::iter::once;

use dlr_core::protocol::CallShape;
use dlr_core::{Cell, Expr, Name};
use ruff_python_ast as ast;

use super::names::ScopeKind;
use super::{Lowerer, literal};
use crate::binders::{Call, CallLoaded, CallMethod, CallSpread, ImplicitSuper, LoadMethod, native, site};
use crate::runtime::displays;

impl Lowerer {
    pub(super) fn call(&mut self, call: &ast::ExprCall) -> Expr {
        let arguments = &call.arguments;
        let Some(shape) = shape_of(&arguments.args, &arguments.keywords) else {
            if let Some(spread) = self.spread_of(arguments) {
                let operands = once(&*call.func).chain(values(arguments));
                let unstarred = operands.map(|operand| operand.as_starred_expr().map_or(operand, |it| &it.value));
                return site(spread, unstarred.map(|operand| self.expression(operand)));
            }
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

    /// `None` unless any `*` and any `**` come last, and unpacking both after the rest is evaluated changes nothing.
    fn spread_of(&self, arguments: &ast::Arguments) -> Option<CallSpread> {
        let ast::Arguments { args, keywords, .. } = arguments;
        let has_iterable = args.last().is_some_and(ast::Expr::is_starred_expr);
        let has_mapping = keywords.last().is_some_and(|keyword| keyword.arg.is_none());
        let call = shape_of(
            &args[..args.len() - usize::from(has_iterable)],
            &keywords[..keywords.len() - usize::from(has_mapping)],
        )?;
        let keeps_order = !has_iterable || args.len() == 1 || keywords.iter().all(|it| self.has_no_effects(&it.value));
        keeps_order.then_some(CallSpread { call, has_iterable, has_mapping })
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
fn shape_of(args: &[ast::Expr], keywords: &[ast::Keyword]) -> Option<CallShape> {
    let mut call = (!args.iter().any(ast::Expr::is_starred_expr)).then(|| CallShape::positional(args.len()))?;
    if !keywords.is_empty() {
        call.keywords = keywords.iter().map(|keyword| keyword.arg.as_ref().map(Name::new)).collect::<Option<_>>()?;
    }
    Some(call)
}
