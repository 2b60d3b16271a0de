//! `raise`, `assert`, `try` and `with`.

use dlr_core::protocol::CallShape;
use dlr_core::{Expr, Label, Variable};
use ruff_python_ast as ast;

use super::expression::truth;
use super::{Lowerer, span_of};
use crate::binders::{Call, ContextMethod, native, site};
use crate::runtime::handling;

impl Lowerer {
    pub(super) fn raise(&mut self, node: &ast::StmtRaise) -> Expr {
        let Some(exception) = &node.exc else { return native("active_exception", handling::active, []).rethrow() };
        let operands = std::iter::once(exception).chain(&node.cause).map(|it| self.expression(it));
        native("prepare_raise", handling::prepare_raise, operands).throw()
    }

    pub(super) fn assert(&mut self, node: &ast::StmtAssert) -> Expr {
        if self.unit.options.optimization > 0 {
            return Expr::nil();
        }
        let test = self.condition(&node.test);
        let message = self.optionally(|this| node.msg.as_ref().map(|message| this.expression(message)));
        let failure = native("assertion_error", handling::assertion_error, message).throw();
        Expr::if_then(!test, self.located(&*node.test, |_| failure.at_span(span_of(&*node.test))))
    }

    pub(super) fn try_statement(&mut self, node: &ast::StmtTry) -> Expr {
        if node.finalbody.is_empty() {
            return self.try_except(node);
        }
        let protected = self.optionally(|this| this.try_except(node));
        let passing = Variable::readonly();
        let cleanup = self.handling(passing.get(), |this| this.block(&node.finalbody));
        protected.finally_with(passing, cleanup)
    }

    fn try_except(&mut self, node: &ast::StmtTry) -> Expr {
        if node.handlers.is_empty() {
            return self.block(&node.body);
        }
        let (exception, end) = (Variable::readonly(), Label::new("handled"));
        let (body, otherwise) = self.optionally(|this| (this.block(&node.body), this.block(&node.orelse)));
        let handlers = node.handlers.iter().map(|ast::ExceptHandler::ExceptHandler(handler)| handler);
        let handled = self.handling(exception.get(), |this| {
            if node.is_star {
                return Expr::sequence([this.star_handlers(exception.get(), handlers), end.goto(Expr::nil())]);
            }
            let clauses = handlers.map(|handler| {
                this.located(handler, |this| {
                    let class = handler.type_.as_ref().map(|class| this.optionally(|this| this.expression(class)));
                    let test = class.map(|class| native("matches", handling::matches, [exception.get(), class]));
                    let body = Expr::sequence([this.handler_body(handler, exception.get()), end.goto(Expr::nil())]);
                    Expr::if_then(test.unwrap_or_else(|| Expr::constant(true)), body)
                })
            });
            Expr::sequence(clauses.chain([exception.get().rethrow()]))
        });
        end.around(Expr::sequence([body.catch(exception, handled), otherwise]))
    }

    fn handler_body(&mut self, handler: &ast::ExceptHandlerExceptHandler, exception: Expr) -> Expr {
        self.optionally(|this| {
            let Some(name) = &handler.name else { return this.block(&handler.body) };
            let body = Expr::sequence([this.store_name(name, exception), this.block(&handler.body)]);
            body.finally(Expr::sequence([this.store_name(name, Expr::nil()), this.delete_name(name)]))
        })
    }

    /// Each `except*` clause takes its part of the group. What they raise is gathered, and raised with what is left.
    fn star_handlers<'a>(
        &mut self,
        exception: Expr,
        handlers: impl Iterator<Item = &'a ast::ExceptHandlerExceptHandler>,
    ) -> Expr {
        native("begin_split", handling::begin_split, [exception]).bind(|split| {
            let clauses = handlers.map(|handler| {
                let class = self.optionally(|this| this.optional_expression(handler.type_.as_deref()));
                native("take_part", handling::take_part, [split.clone(), class]).bind(|part| {
                    let raised = Variable::readonly();
                    let gather = native("gather", handling::gather, [split.clone(), part.clone(), raised.get()]);
                    let body = self.handling(part.clone(), |this| this.handler_body(handler, part.clone()));
                    Expr::if_then(part.is_truthy(), body.catch(raised, gather))
                })
            });
            let rest = native("end_split", handling::end_split, [split.clone()]);
            Expr::sequence(clauses.chain([rest.bind(|rest| Expr::if_then(rest.clone().is_truthy(), rest.rethrow()))]))
        })
    }

    /// Runs `body` with `exception`, unless that is nil, as the one being handled.
    fn handling(&mut self, exception: Expr, body: impl FnOnce(&mut Self) -> Expr) -> Expr {
        self.body.has_handlers = true;
        let previous = Variable::temporary();
        let outer = self.body.outer_exception.clone();
        // A `finally` clause that runs with no exception keeps `previous` missing, and so saves two calls.
        let may_skip = self.body.resumption.is_none();
        self.body.outer_exception.get_or_insert(previous.clone());
        let body = self.optionally(body);
        self.body.outer_exception = outer;
        let enter = native("enter_handler", handling::enter, [exception.clone()]);
        let enter = if may_skip { Expr::if_else(exception.is_truthy(), enter, Expr::missing()) } else { enter };
        let leave = Expr::if_then(!previous.get().is_missing(), swap_handled(previous.get()));
        Expr::scope([previous.clone()], Expr::sequence([previous.set(enter), body.finally(leave)]))
    }

    pub(super) fn with_statement(&mut self, items: &[ast::WithItem], node: &ast::StmtWith) -> Expr {
        let Some((item, rest)) = items.split_first() else { return self.block(&node.body) };
        let (is_async, span) = (node.is_async, span_of(&item.context_expr));
        let call = |this: &mut Self, callee: Expr, args: Vec<Expr>| {
            let method = if args.is_empty() { "__aenter__" } else { "__aexit__" };
            let result = site(Call(CallShape::positional(args.len())), std::iter::once(callee).chain(args));
            if is_async { this.await_result(result, Some(("async with", method))) } else { result }
        };
        let (exception, has_failed) = (Variable::readonly(), Variable::temporary());
        self.expression(&item.context_expr)
            .bind(|manager| {
                let method = |is_exit| site(ContextMethod(is_exit, is_async), [manager.clone()]);
                method(true).bind(|exit| {
                    call(self, method(false), Vec::new()).bind(|entered| {
                        let body = self.optionally(|this| {
                            let store = item.optional_vars.as_ref().map(|target| this.assign(target, entered));
                            Expr::sequence(store.into_iter().chain([this.with_statement(rest, node)]))
                        });
                        let on_failure = self.handling(exception.get(), |this| {
                            let class = native("exception_class", handling::class_of, [exception.get()]);
                            let traceback = native("traceback", handling::traceback_of, [exception.get()]);
                            let is_suppressed =
                                truth(call(this, exit.clone(), vec![class, exception.get(), traceback]));
                            Expr::if_then(!is_suppressed, exception.get().rethrow())
                        });
                        let on_failure = Expr::sequence([has_failed.set(Expr::constant(true)), on_failure]);
                        let on_success =
                            Expr::if_then(!has_failed.get().is_truthy(), call(self, exit, vec![Expr::nil(); 3]))
                                .at_span(span);
                        Expr::scope([has_failed], body.catch(exception, on_failure).finally(on_success))
                    })
                })
            })
            .at_span(span)
    }
}

/// Makes `exception` the one being handled, and yields the one before.
pub(super) fn swap_handled(exception: Expr) -> Expr {
    native("swap_handled", |cx, args| Ok(cx.replace_handled_exception(args[0])), [exception])
}
