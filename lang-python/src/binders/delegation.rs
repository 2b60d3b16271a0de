//! `await` and `yield from`. Between generators they take no call of Rust, so the JIT sees through them.

use super::{binder, native, require_class};
use crate::objects::generator::{self, COROUTINE, DELEGATE, Generator, RESULT, asynchronous};
use crate::prelude::*;
use crate::runtime::delegation;

binder! {
    /// The iterator that `await` runs: see `delegation::awaitable_of`.
    Await(Option<(&'static str, &'static str)>), |&Self(origin), cx, rule, args| {
        let (class, awaitable) = (require_class(cx, rule, &args[0]), args[0].expr.clone());
        let is_free = Generator::of(cx, args[0].value).filter(|_| class.is_exactly(cx, &COROUTINE)).is_some_and(|it| {
            rule.branch_on(awaitable.clone().load(DELEGATE).same(Expr::nil()), it.0.field(cx, 1).is_nil())
        });
        if is_free || asynchronous::is_step(cx, args[0].value) {
            return Ok(awaitable);
        }
        Ok(native("await", move |cx, args| delegation::awaitable_of(cx, args[0], origin), [awaitable]))
    }
}

binder! {
    /// One step of `yield from` or `await`: see `delegation::step`.
    Delegate, |_, cx, rule, args| {
        let [iterator, sent, thrown, _] = args else { unreachable!("the lowering passes four") };
        if rule.branch_on(thrown.expr.clone().is_missing(), thrown.value == Value::MISSING) {
            if let Some(target) = generator::inline_send(cx, rule, iterator, sent) {
                return Ok(target);
            }
            if asynchronous::is_step(cx, iterator.value) {
                return Ok(native("async_step", asynchronous::await_step, Operand::exprs(args)));
            }
        }
        Ok(native("delegate", delegation::step, Operand::exprs(args)))
    }
}

binder! {
    /// The value of the whole expression. The arguments are the iterator and the delegating generator, which keeps the
    /// result unless the iterator is a generator too.
    DelegateResult, |_, cx, rule, args| {
        rule.require_shape(&args[0]);
        let keeper = &args[usize::from(Generator::of(cx, args[0].value).is_none())].expr;
        Ok(keeper.clone().load(RESULT).bind(|result| Expr::sequence([keeper.clone().store(RESULT, Expr::nil()), result])))
    }
}
