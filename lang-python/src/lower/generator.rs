//! Generators and coroutines: see [`crate::objects::generator`] for how their closures are resumed.

use dlr_core::{Expr, Label, Variable};
use ruff_python_ast as ast;

use super::Lowerer;
use super::exceptions::swap_handled;
use crate::binders::{Await, Delegate, DelegateResult, native, site};
use crate::objects::generator::{self, DELEGATE, RESULT};
use crate::objects::{CodeInfo, CodeKind};
use crate::runtime::delegation;

/// The parameters through which a suspended body gets its input.
#[derive(Clone)]
pub(super) struct Resumption {
    sent: Variable,
    thrown: Variable,
    kind: CodeKind,
}

impl Resumption {
    fn raise_if_thrown(&self, is_handling: bool) -> Expr {
        let exception = self.thrown.get();
        let exception =
            if is_handling { native("chain_thrown", delegation::chain_thrown, [exception]) } else { exception };
        Expr::if_then(!self.thrown.get().is_missing(), exception.throw())
    }
}

impl Lowerer {
    /// A new generator or coroutine that runs what `lower` makes, with the innermost scope's locals.
    pub(super) fn resumable(
        &mut self,
        info: CodeInfo,
        name: &str,
        line: u32,
        lower: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        let kind = info.kind;
        let resumption = Resumption { sent: Variable::readonly(), thrown: Variable::readonly(), kind };
        self.body.resumption = Some(resumption.clone());
        // A closure captures only what it mentions, and a frame that is read must have all the parameters.
        let scope = self.scope();
        let mentions = Expr::sequence(scope.locals.values().filter(|_| scope.reads_frame).map(Variable::get));
        let body = Expr::sequence([mentions, resumption.raise_if_thrown(false), lower(self)]).at_line(line);
        let escaping = Variable::readonly();
        let checked =
            native("check_escaping", move |cx, args| generator::check_escaping(cx, args[0], kind), [escaping.get()]);
        let body = Expr::scope(self.scope().declarations(), body.catch(escaping, checked.rethrow()));
        let builder = self.lambda_builder(name, line, info, self.scope().reads_frame);
        let lambda = builder.parameters([resumption.sent, resumption.thrown]).resumable().body(body);
        let is_async = kind == CodeKind::AsyncGenerator;
        Expr::closure(lambda, vec![Expr::nil(); if is_async { 3 } else { 2 }]).bind(|closure| {
            let watch =
                (kind == CodeKind::Coroutine).then(|| native("watch", generator::unawaited::watch, [closure.clone()]));
            let close = (self.body.has_handlers && !is_async)
                .then(|| native("close_later", generator::close_later, [closure.clone()]));
            Expr::sequence(watch.into_iter().chain(close).chain([closure]))
        })
    }

    /// What the running lambda returns when its Python function returns `value`.
    pub(super) fn result(&self, value: Expr) -> Expr {
        match self.body.resumption {
            Some(_) => Expr::sequence([Expr::callee().store(RESULT, value), Expr::missing()]),
            None => value,
        }
    }

    fn resumption(&self) -> Resumption {
        self.body.resumption.clone().expect("a body that suspends is resumable")
    }

    /// While it is suspended, the exceptions that the body is handling are put aside.
    fn suspend(&self, value: Expr) -> Expr {
        let Some(outer) = &self.body.outer_exception else { return value.suspend() };
        value.bind(|value| {
            swap_handled(outer.get()).bind(|own| Expr::sequence([value.suspend(), outer.set(swap_handled(own))]))
        })
    }

    pub(super) fn yield_value(&mut self, value: Expr) -> Expr {
        let resumption = self.resumption();
        let is_async = resumption.kind == CodeKind::AsyncGenerator;
        let value = if is_async { native("async_yield", delegation::wrap_yielded, [value]) } else { value };
        let raise = resumption.raise_if_thrown(self.body.outer_exception.is_some());
        Expr::sequence([self.suspend(value), raise, resumption.sent.get()])
    }

    pub(super) fn yield_from(&mut self, iterable: &ast::Expr) -> Expr {
        let iterator = native("yield_from", delegation::iterator_of, [self.expression(iterable), Expr::callee()]);
        self.delegate(iterator)
    }

    pub(super) fn await_value(&mut self, awaitable: Expr) -> Expr {
        self.await_result(awaitable, None)
    }

    /// `origin` names the statement and the method that `awaitable` came from, for the error if it is no such thing.
    pub(super) fn await_result(&mut self, awaitable: Expr, origin: Option<(&'static str, &'static str)>) -> Expr {
        self.delegate(site(Await(origin), [awaitable]))
    }

    fn delegate(&mut self, iterator: Expr) -> Expr {
        let resumption = self.resumption();
        let (sent, thrown, done) = (Variable::temporary(), Variable::temporary(), Label::new("done"));
        let delegation = iterator.bind(|iterator| {
            let mut step = site(Delegate, [iterator.clone(), sent.get(), thrown.get(), Expr::callee()]);
            if self.body.outer_exception.is_some() {
                let escaping = Variable::readonly();
                let chained = native("chain_thrown", delegation::chain_escaped, [escaping.get(), thrown.get()]);
                step = step.catch(escaping, chained.rethrow());
            }
            let step = step.bind(|value| {
                Expr::sequence([
                    Expr::if_then(value.clone().is_missing(), done.goto(Expr::nil())),
                    Expr::callee().store(DELEGATE, iterator.clone()),
                    self.suspend(value),
                    Expr::callee().store(DELEGATE, Expr::nil()),
                    sent.set(resumption.sent.get()),
                    thrown.set(resumption.thrown.get()),
                ])
            });
            let result = site(DelegateResult, [iterator, Expr::callee()]);
            Expr::sequence([thrown.set(Expr::missing()), done.around(Expr::repeat(step)), result])
        });
        Expr::scope([sent, thrown], delegation)
    }

    /// The next element of an asynchronous iterator, or missing at its end.
    pub(super) fn async_next(&mut self, iterator: Expr) -> Expr {
        let exception = Variable::readonly();
        let is_end = native("is_async_end", delegation::is_async_end, [exception.get()]);
        let handler = Expr::if_else(is_end, Expr::missing(), exception.get().rethrow());
        self.await_result(native("anext", delegation::async_next, [iterator]), Some(("async for", "__anext__")))
            .catch(exception, handler)
    }
}

pub(super) fn async_iterator(iterable: Expr) -> Expr {
    native("aiter", delegation::async_iterator, [iterable])
}
