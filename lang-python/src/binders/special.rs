//! Special methods, which are found on the class alone.

use dlr_core::protocol::CallShape;

use super::descriptors::Descriptor;
use super::{binder, call_found, native, require_class};
use crate::objects::builtin::Builtin;
use crate::objects::class::is_foreign;
use crate::objects::function::FUNCTION;
use crate::objects::method;
use crate::prelude::*;
use crate::runtime::handling;

binder! {
    /// Calls a special method of the first of so many arguments, or yields missing if it has none.
    CallSpecial(&'static str, usize), |Self(name, _), cx, rule, args| Ok(special(cx, rule, name, args)?.unwrap_or_else(Expr::missing))
}

binder! {
    /// The built-in class whose own `__hash__` an object has, or nil.
    HashOwner, |_, cx, rule, args| {
        let method = require_class(cx, rule, &args[0]).lookup(cx, rule, "__hash__");
        let method = method.filter(|method| !is_foreign(cx, args[0].value) && is_usual_hook(cx, rule, method, "__hash__"));
        let owner = method.and_then(|method| method.value.downcast::<Builtin>(cx)?.get(cx).owner);
        Ok(owner.map_or_else(Expr::nil, Expr::constant))
    }
}

binder! {
    /// One of the methods of a context manager, bound. The flags say whether it is for leaving, and is asynchronous.
    ContextMethod(bool, bool), |&Self(is_exit, is_async), cx, rule, args| {
        let method = require_class(cx, rule, &args[0]).lookup(cx, rule, handling::context_name(is_exit, is_async));
        Ok(match method.filter(|method| require_class(cx, rule, method).is_exactly(cx, &FUNCTION)) {
            Some(function) => method::bind(cx, &function, args[0].expr.clone()),
            None => {
                let bind = move |cx: &mut Context, args: &[Value]| handling::context_method(cx, args[0], is_exit, is_async);
                native("context_method", bind, Operand::exprs(args))
            }
        })
    }
}

/// A call of the special method `name` of `args[0]`, unless it has none or has set it to `None`.
/// A foreign object gets the message that means the same.
pub(crate) fn special(cx: &mut Context, rule: &mut RuleBuilder, name: &str, args: &[Operand]) -> Result<Option<Expr>> {
    require_class(cx, rule, &args[0]);
    if let Some(answer) = crate::interop::bind_special(cx, rule, name, args)? {
        return Ok(Some(answer));
    }
    let class = require_class(cx, rule, &args[0]);
    let Some(method) = class.lookup(cx, rule, name) else { return Ok(None) };
    if require_class(cx, rule, &method).is_exactly(cx, &crate::objects::NONE_TYPE) {
        // These have something to fall back on, which `None` forbids.
        return match name {
            "__bool__" => Err(type_error(format!("'{}' cannot be interpreted as a boolean", class.get(cx).name))),
            "__contains__" => Err(type_error(format!("'{}' object is not a container", class.get(cx).name))),
            "__len__" | "__bytes__" => Err(type_error("'NoneType' object is not callable")),
            _ => Ok(None),
        };
    }
    call_attribute(cx, rule, &method, class, &CallShape::positional(args.len() - 1), args).map(Some)
}

/// Calls `attribute` of `class` through the instance `args[0]`. `call` describes the other arguments.
pub(super) fn call_attribute(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    attribute: &Operand,
    class: Gc<Type>,
    call: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let found = Descriptor::of(cx, rule, attribute.clone()).get(cx, rule, Some(&args[0]), class)?;
    call_found(cx, rule, found.ok_or_else(|| type_error("a special method is an empty slot"))?, call, &args[1..])
}

/// Whether a class's attribute is written in Rust, and so can be trusted about what it returns.
pub(crate) fn is_builtin_method(cx: &Context, rule: &mut RuleBuilder, attribute: &Operand) -> bool {
    require_class(cx, rule, attribute);
    attribute.value.is::<Builtin>(cx)
}

/// Whether a class's attribute is the built-in method `name`, and not another that has been put in its place.
pub(super) fn is_usual_hook(cx: &Context, rule: &mut RuleBuilder, attribute: &Operand, name: &str) -> bool {
    is_builtin_method(cx, rule, attribute)
        && rule.require_same(attribute).downcast::<Builtin>(cx).is_some_and(|method| method.get(cx).name == name)
}
