//! Iteration and unpacking.

use dlr_core::Binder;
use dlr_core::protocol::Message;

use super::special::{is_builtin_method, special};
use super::{ask_owner, binder, is_trusted, native, require_class};
use crate::objects::builtin::Builtin;
use crate::objects::class::is_foreign;
use crate::objects::{iterator, list, tuple};
use crate::prelude::*;
use crate::runtime::displays;

binder! {
    /// `iter(object)`.
    Iter, |_, cx, rule, args| {
        if let Some(target) = special(cx, rule, "__iter__", args)? {
            let is_sure = is_foreign(cx, args[0].value) || is_trusted(cx, rule, &args[0], "__iter__");
            return Ok(if is_sure { target } else { native("check_iterator", check_iterator, [target]) });
        }
        let class = class_of(cx, args[0].value);
        if class.lookup(cx, rule, "__getitem__").is_none() || class.lookup(cx, rule, "__iter__").is_some() {
            return Err(type_error(format!("'{}' object is not iterable", ops::describe_type(cx, args[0].value))));
        }
        Ok(iterator::start(cx, &iterator::INDEX_ITERATOR, args[0].expr.clone()))
    }
}

binder! {
    /// The next element of an iterator, or missing.
    Next, |_, cx, rule, args| {
        if let Some(answer) = ask_owner(cx, rule, || Message::Next, args)? {
            return Ok(answer);
        }
        if let Some(target) = iterator::inline_next(cx, rule, &args[0]) {
            return Ok(target);
        }
        let method = require_class(cx, rule, &args[0]).lookup(cx, rule, "__next__").filter(|it| is_builtin_method(cx, rule, it));
        let owner = method.and_then(|method| rule.require_same(&method).downcast::<Builtin>(cx)?.get(cx).owner);
        if let Some(advance) = owner.filter(|&it| class_of(cx, args[0].value).is_subclass(cx, it)).and_then(|it| it.get(cx).definition?.advance) {
            return Ok(native("next", move |cx, args| advance(cx, args[0]), Operand::exprs(args)));
        }
        let call = special(cx, rule, "__next__", args)?;
        let call = call.ok_or_else(|| type_error(format!("'{}' object is not an iterator", ops::describe_type(cx, args[0].value))))?;
        Ok(ending_at_stop(call))
    }
}

/// Yields a [`List`] with a value for each of `count` targets, of which one may be starred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unpack {
    pub count: usize,
    pub star: Option<usize>,
}

impl Binder for Unpack {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let (Self { count, star }, class) = (*self, require_class(cx, rule, &args[0]));
        let is_plain = star.is_none() && (class.is_exactly(cx, &tuple::TUPLE) || class.is_exactly(cx, &list::LIST));
        if let Some(items) = args[0].value.downcast::<List>(cx).filter(|_| is_plain) {
            let has_count = args[0].expr.clone().load(List::LENGTH).same(Expr::int(count as i64));
            if rule.branch_on(has_count, items.len(cx) == count) {
                return Ok(args[0].expr.clone());
            }
        }
        Ok(native("unpack", move |cx, args| displays::unpack(cx, args[0], count, star), Operand::exprs(args)))
    }
}

/// Yields missing if `call` raises `StopIteration`.
pub(crate) fn ending_at_stop(call: Expr) -> Expr {
    super::unless_raises(call, &errors::STOP_ITERATION, Expr::missing())
}

fn check_iterator(cx: &mut Context, args: &[Value]) -> Result<Value> {
    if is_foreign(cx, args[0]) || class_of(cx, args[0]).find(cx, "__next__").is_some() {
        return Ok(args[0]);
    }
    Err(type_error(format!("iter() returned non-iterator of type '{}'", type_name(cx, args[0]))))
}
