//! The built-ins that ask an object about itself.

use dlr_core::library::integer;

use crate::binders::{
    DelAttr, GetAttr, SetAttr, TryGetAttr, is_trusted, literal_name, native, require_class, site, special,
    unless_raises,
};
use crate::objects::class::is_foreign;
use crate::objects::{frame, list};
use crate::prelude::*;

/// A tree for the length of `args[0]`, if it has one.
pub(crate) fn bind_length(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let Some(length) = special(cx, rule, "__len__", args)? else { return Ok(None) };
    if is_foreign(cx, args[0].value) || is_trusted(cx, rule, &args[0], "__len__") {
        return Ok(Some(length));
    }
    Ok(Some(length.bind(|length| {
        let is_count = Expr::prim(Prim::IntCompare(Comparison::GreaterOrEqual), [length.clone(), Expr::int(0)]);
        let converted = native("check_length", |cx, args| checked_length(cx, args[0]), [length.clone()]);
        Expr::if_else(length.clone().has_shape(Shape::INT).and(is_count), length, converted)
    })))
}

fn checked_length(cx: &mut Context, length: Value) -> Result<Value> {
    match ops::index(cx, length)? {
        length if integer::is_negative(cx, length) => Err(value_error("__len__() should return >= 0")),
        length if length.as_integer::<i64>(cx).is_some() => Ok(length),
        _ => Err(overflow_error("cannot fit 'int' into an index-sized integer")),
    }
}

/// `len(value)`.
pub fn length(cx: &mut Context, value: Value) -> Result<usize> {
    let length = ops::call_special(cx, "__len__", &[value])?;
    let length =
        length.ok_or_else(|| type_error(format!("object of type '{}' has no len()", ops::describe_type(cx, value))))?;
    checked_length(cx, length).map(|length| length.as_integer(cx).unwrap_or(usize::MAX))
}

/// `callable(value)`.
pub fn is_callable(cx: &mut Context, value: Value) -> bool {
    if is_foreign(cx, value) {
        crate::interop::is_callable(cx, value)
    } else {
        class_of(cx, value).find(cx, "__call__").is_some()
    }
}

fn attribute_name(cx: &Context, name: Value) -> Result<Name> {
    Str::of(cx, name)
        .map(|name| name.name(cx))
        .ok_or_else(|| type_error(format!("attribute name must be string, not '{}'", type_name(cx, name))))
}

/// Passes `work` a copy of an attribute's name.
#[inline]
fn with_name<R>(cx: &mut Context, name: Value, work: impl FnOnce(&mut Context, &str) -> Result<R>) -> Result<R> {
    match Str::of(cx, name).and_then(|name| name.0.to_short(cx)) {
        Some(short) => work(cx, &short),
        None => attribute_name(cx, name).and_then(|name| work(cx, &name)),
    }
}

#[natives]
pub(super) mod functions {
    #[native(inline = bind_length)]
    fn len(cx: &mut Context, value: Value) -> Result<usize> {
        length(cx, value)
    }

    fn inline_callable(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let has_call = require_class(cx, rule, &args[0]).lookup(cx, rule, "__call__").is_some();
        Ok((!is_foreign(cx, args[0].value)).then(|| Expr::constant(has_call)))
    }

    #[native(inline = inline_callable)]
    fn callable(cx: &mut Context, value: Value) -> bool {
        is_callable(cx, value)
    }

    /// The attribute, or missing.
    fn attempt(object: &Operand, name: Name) -> Expr {
        unless_raises(site(TryGetAttr(name), [object.expr.clone()]), &errors::ATTRIBUTE_ERROR, Expr::missing())
    }

    fn inline_get(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(literal_name(cx, rule, &args[1]).map(|name| match args.get(2) {
            Some(default) => attempt(&args[0], name)
                .bind(|found| Expr::if_else(found.clone().is_missing(), default.expr.clone(), found)),
            None => site(GetAttr(name), [args[0].expr.clone()]),
        }))
    }

    #[native(inline = inline_get)]
    fn getattr(cx: &mut Context, object: Value, name: Value, default: Option<Value>) -> Result<Value> {
        with_name(cx, name, |cx, name| match default {
            Some(default) => Ok(ops::try_get_attr(cx, object, name)?.unwrap_or(default)),
            None => ops::get_attr(cx, object, name),
        })
    }

    fn inline_has(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(literal_name(cx, rule, &args[1]).map(|name| !attempt(&args[0], name).is_missing()))
    }

    #[native(inline = inline_has)]
    fn hasattr(cx: &mut Context, object: Value, name: Value) -> Result<bool> {
        Ok(with_name(cx, name, |cx, name| ops::try_get_attr(cx, object, name))?.is_some())
    }

    fn inline_set(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let set = |name| site(SetAttr(name), [args[0].expr.clone(), args[2].expr.clone()]);
        Ok(literal_name(cx, rule, &args[1]).map(|name| Expr::sequence([set(name), Expr::nil()])))
    }

    #[native(inline = inline_set)]
    fn setattr(cx: &mut Context, object: Value, name: Value, value: Value) -> Result<()> {
        ops::set_attr(cx, object, &attribute_name(cx, name)?, value)
    }

    #[native]
    fn delattr(cx: &mut Context, object: Value, name: Value) -> Result<()> {
        cx.dispatch(&DelAttr(attribute_name(cx, name)?), &[object]).map(drop)
    }

    #[native]
    fn dir(cx: &mut Context, object: Option<Value>) -> Result<Gc<List>> {
        let names = match object {
            Some(object) => ops::call_special(cx, "__dir__", &[object])?
                .ok_or_else(|| type_error("object does not provide __dir__"))?,
            None => frame::current_locals(cx).and_then(|locals| ops::call_method(cx, locals, "keys", &[]))?,
        };
        ops::collect(cx, names).and_then(|names| list::sorted(cx, names, None, false))
    }

    #[native]
    fn vars(cx: &mut Context, object: Option<Value>) -> Result<Value> {
        let Some(object) = object else { return frame::current_locals(cx) };
        ops::try_get_attr(cx, object, "__dict__")?
            .ok_or_else(|| type_error("vars() argument must have __dict__ attribute"))
    }

    #[native]
    fn id(cx: &Context, object: Value) -> Value {
        cx.integer(object.bits())
    }

    #[native]
    fn hash(cx: &mut Context, object: Value) -> Result<i64> {
        ops::hash(cx, object)
    }

    #[native]
    fn repr(cx: &mut Context, object: Value) -> Result<Str> {
        ops::repr(cx, object)
    }

    #[native]
    fn ascii(cx: &mut Context, object: Value) -> Result<Str> {
        ops::ascii(cx, object)
    }

    #[native]
    fn format(cx: &mut Context, value: Value, spec: Option<Str>) -> Result<Str> {
        ops::format(cx, value, spec.unwrap_or_else(|| Str::new(cx, "")))
    }
}
