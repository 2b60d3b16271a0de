//! `isinstance` and `issubclass`.

use crate::binders::{is_trusted, require_class};
use crate::interop;
use crate::objects::Tuple;
use crate::objects::class::{TYPE, is_foreign};
use crate::prelude::*;

/// Whether `hook`, which is `__instancecheck__` or `__subclasscheck__`, of any of `classes` accepts `subject`.
fn check(cx: &mut Context, subject: Value, classes: Value, hook: &'static str, complaint: &str) -> Result<bool> {
    cx.poll()?;
    let Some(Tuple(classes)) = Tuple::of(cx, classes) else {
        let answer = ops::call_special(cx, hook, &[classes, subject])?.ok_or_else(|| type_error(complaint))?;
        return ops::truth(cx, answer);
    };
    (0..classes.len(cx))
        .try_fold(false, |found, index| Ok(found || check(cx, subject, classes.items(cx)[index], hook, complaint)?))
}

/// `isinstance(value, classes)`.
pub fn is_instance(cx: &mut Context, value: Value, classes: Value) -> Result<bool> {
    match classes.downcast::<Type>(cx) {
        Some(class) if class == class_of(cx, value) => Ok(true),
        Some(class) if classes.shape() == TYPE.shape(cx) => {
            Ok(interop::apparent_class(cx, value).is_subclass(cx, class))
        }
        _ => check(
            cx,
            value,
            classes,
            "__instancecheck__",
            "isinstance() arg 2 must be a type, a tuple of types, or a union",
        ),
    }
}

/// `issubclass(class, classes)`.
pub fn is_subclass(cx: &mut Context, class: Value, classes: Value) -> Result<bool> {
    check(cx, class, classes, "__subclasscheck__", "issubclass() arg 2 must be a class, a tuple of classes, or a union")
}

/// The answer for any value of the class `actual`, if the classes are plain ones.
fn settle(cx: &mut Context, rule: &mut RuleBuilder, actual: Gc<Type>, classes: &Operand) -> Option<bool> {
    if let Some(class) = classes.value.downcast::<Type>(cx) {
        rule.require_same(classes);
        return (class == actual || is_trusted(cx, rule, classes, "__instancecheck__"))
            .then(|| actual.is_subclass(cx, class));
    }
    rule.require_shape(classes);
    let items = Tuple::of(cx, classes.value)?.0.items(cx).to_vec();
    rule.require(classes.expr.clone().load(List::LENGTH).same(Expr::int(items.len() as i64)));
    cx.check_stack().ok()?;
    items.into_iter().zip(0..).try_fold(false, |found, (value, index)| {
        let item = Operand { expr: Expr::prim(Prim::ListGet, [classes.expr.clone(), Expr::int(index)]), value };
        Some(found || settle(cx, rule, actual, &item)?)
    })
}

#[natives]
pub(super) mod functions {
    fn inline_isinstance(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let actual = require_class(cx, rule, &args[0]);
        actual.assume_hierarchy(cx, rule);
        Ok(if is_foreign(cx, args[0].value) { None } else { settle(cx, rule, actual, &args[1]).map(Expr::constant) })
    }

    #[native(inline = inline_isinstance)]
    fn isinstance(cx: &mut Context, value: Value, classes: Value) -> Result<bool> {
        is_instance(cx, value, classes)
    }

    #[native]
    fn issubclass(cx: &mut Context, class: Value, classes: Value) -> Result<bool> {
        is_subclass(cx, class, classes)
    }
}
