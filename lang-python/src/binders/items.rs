//! Subscripts, membership and truth.

use dlr_core::protocol::{CallShape, Conversion, Message};

use super::special::{is_builtin_method, special};
use super::{ask_owner, binder, call_found, find_attribute, native, require_class, site};
use crate::objects::class::TYPE;
use crate::prelude::*;

binder! {
    /// `object[index]`.
    GetItem, |_, cx, rule, args| {
        if let Some(target) = special(cx, rule, "__getitem__", args)? {
            return Ok(target);
        }
        let Some(class) = args[0].value.downcast::<Type>(cx) else { return Err(refusal(cx, args, "is not subscriptable")) };
        if rule.require_same(&args[0]) == TYPE.class(cx).into() {
            return Ok(native("alias", |cx, args| crate::import::call_library(cx, "_generics", "GenericAlias", args), Operand::exprs(args)));
        }
        let found = find_attribute(cx, rule, &args[0], &"__class_getitem__".into())?;
        let found = found.filter(|found| !matches!(found, super::Found::Value(hook) if rule.require_shape(hook) == Shape::NIL));
        let found = found.ok_or_else(|| type_error(format!("type '{}' is not subscriptable", class.get(cx).name)))?;
        call_found(cx, rule, found, &CallShape::positional(1), &args[1..])
    }
}

binder! {
    /// `object[index] = value`.
    SetItem, |_, cx, rule, args| {
        // Not the method's own fast path: this yields the value, which the statement ignores.
        if require_class(cx, rule, &args[0]).is_exactly(cx, &crate::objects::list::LIST)
            && let Some(target) = dlr_core::rules::list_set(cx, rule, &args[0], &args[1], args[2].expr.clone())
        {
            return Ok(target);
        }
        special(cx, rule, "__setitem__", args)?.ok_or_else(|| refusal(cx, args, "does not support item assignment"))
    }
}

binder! {
    /// `del object[index]`.
    DelItem, |_, cx, rule, args| {
        special(cx, rule, "__delitem__", args)?.ok_or_else(|| refusal(cx, args, "doesn't support item deletion"))
    }
}

binder! {
    /// `item in container`, with the container first. It yields true or false.
    Contains, |_, cx, rule, args| {
        if let Some(target) = special(cx, rule, "__contains__", args)? {
            return Ok(if is_trusted(cx, rule, &args[0], "__contains__") { target } else { site(Truth, [target]) });
        }
        if !ops::is_iterable(cx, args[0].value) {
            return Err(type_error(format!("argument of type '{}' is not a container or iterable", type_name(cx, args[0].value))));
        }
        Ok(native("search", |cx, args| ops::search(cx, args[0], args[1]).map(Value::bool), Operand::exprs(args)))
    }
}

binder! {
    /// Yields true or false.
    Truth, |_, cx, rule, args| {
        let value = args[0].expr.clone();
        if args[0].value.as_bool().is_some() {
            rule.require(Expr::prim(Prim::IsBool, [value.clone()]));
            return Ok(value);
        }
        match rule.require_shape(&args[0]) {
            Shape::NIL => return Ok(Expr::constant(false)),
            Shape::INT => return Ok(Expr::prim(Prim::IntCompare(Comparison::NotEqual), [value, Expr::int(0)])),
            Shape::FLOAT => return Ok(Expr::prim(Prim::FloatCompare(Comparison::NotEqual), [value, Expr::float(0.0)])),
            _ => {}
        }
        // Python's truth applies to a foreign object: it is false if it is an empty collection.
        if let Some(length) = ask_owner(cx, rule, || Message::Length, args)? {
            return Ok(!length.same(Expr::int(0)));
        }
        if let Some(answer) = ask_owner(cx, rule, || Message::Convert(Conversion::Bool), args)? {
            return Ok(answer);
        }
        if let Some(target) = special(cx, rule, "__bool__", args)? {
            return Ok(if is_trusted(cx, rule, &args[0], "__bool__") { target } else { native("check_bool", check_bool, [target]) });
        }
        Ok(crate::builtins::bind_length(cx, rule, args)?.map_or_else(|| Expr::constant(true), |length| !length.same(Expr::int(0))))
    }
}

/// Whether the special method `name` of `object` is written in Rust.
pub(crate) fn is_trusted(cx: &mut Context, rule: &mut RuleBuilder, object: &Operand, name: &str) -> bool {
    require_class(cx, rule, object).lookup(cx, rule, name).is_some_and(|method| is_builtin_method(cx, rule, &method))
}

fn check_bool(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let wrong = || type_error(format!("__bool__ should return bool, returned {}", type_name(cx, args[0])));
    args[0].as_bool().map(Value::bool).ok_or_else(wrong)
}

fn refusal(cx: &mut Context, args: &[Operand], problem: &str) -> Error {
    type_error(format!("'{}' object {problem}", ops::describe_type(cx, args[0].value)))
}
