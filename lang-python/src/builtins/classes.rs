//! `isinstance` and `issubclass`.

use crate::binders::{is_trusted, require_class};
use crate::interop;
use crate::objects::Tuple;
use crate::objects::builtin::{Accessor, Builtin};
use crate::objects::class::{TYPE, is_foreign};
use crate::prelude::*;

/// How deep tuples of classes can be nested, and how deep a rule looks into them.
const MOST_NESTING: usize = 1000;
const MOST_NESTING_IN_RULES: usize = 4;
/// Whether `hook`, which is `__instancecheck__` or `__subclasscheck__`, of any of `classes` accepts `subject`.
fn check(
    cx: &mut Context,
    subject: Value,
    classes: Value,
    hook: &'static str,
    plain: fn(&mut Context, Value, Value) -> Result<bool>,
    depth: usize,
) -> Result<bool> {
    cx.poll()?;
    if depth > MOST_NESTING {
        return Err(FaultKind::Recursion.error(format!("maximum recursion depth exceeded in {hook}")));
    }
    if classes.shape() == TYPE.shape(cx) {
        return plain(cx, subject, classes);
    }
    let Some(Tuple(classes)) = Tuple::of(cx, classes) else {
        return match ops::call_special(cx, hook, &[classes, subject])? {
            Some(answer) => ops::truth(cx, answer),
            None => plain(cx, subject, classes),
        };
    };
    (0..classes.len(cx)).try_fold(false, |found, index| {
        Ok(found || check(cx, subject, classes.items(cx)[index], hook, plain, depth + 1)?)
    })
}

/// Whatever has a tuple of bases can stand for a class.
fn bases_of(cx: &mut Context, class: Value) -> Result<Option<Tuple>> {
    Ok(ops::try_get_attr(cx, class, "__bases__")?.and_then(|bases| Tuple::of(cx, bases)))
}

fn descends(cx: &mut Context, derived: Value, class: Value) -> Result<bool> {
    cx.poll()?;
    if derived == class {
        return Ok(true);
    }
    let Some(Tuple(bases)) = bases_of(cx, derived)? else { return Ok(false) };
    (0..bases.len(cx)).try_fold(false, |found, index| Ok(found || descends(cx, bases.items(cx)[index], class)?))
}

/// What `value` says that its class is.
fn claimed_class(cx: &mut Context, value: Value) -> Result<Option<Value>> {
    let is_honest = class_of(cx, value).get(cx).definition.is_some();
    if is_honest { Ok(Some(class_of(cx, value).into())) } else { ops::try_get_attr(cx, value, "__class__") }
}

/// `type.__instancecheck__`.
pub fn is_plain_instance(cx: &mut Context, value: Value, class: Value) -> Result<bool> {
    if let Some(class) = class.downcast::<Type>(cx) {
        let is_subclass = |cx: &Context, actual: Gc<Type>| actual.is_subclass(cx, class);
        let apparent = interop::apparent_class(cx, value)?;
        return Ok(is_subclass(cx, apparent)
            || claimed_class(cx, value)?.and_then(|it| it.downcast(cx)).is_some_and(|it| is_subclass(cx, it)));
    }
    bases_of(cx, class)?
        .ok_or_else(|| type_error("isinstance() arg 2 must be a type, a tuple of types, or a union"))?;
    claimed_class(cx, value)?.map_or(Ok(false), |claimed| descends(cx, claimed, class))
}

/// `type.__subclasscheck__`.
pub fn is_plain_subclass(cx: &mut Context, derived: Value, class: Value) -> Result<bool> {
    if let Some((derived, class)) = derived.downcast::<Type>(cx).zip(class.downcast(cx)) {
        return Ok(derived.is_subclass(cx, class));
    }
    bases_of(cx, derived)?.ok_or_else(|| type_error("issubclass() arg 1 must be a class"))?;
    bases_of(cx, class)?
        .ok_or_else(|| type_error("issubclass() arg 2 must be a class, a tuple of classes, or a union"))?;
    descends(cx, derived, class)
}

/// `isinstance(value, classes)`.
pub fn is_instance(cx: &mut Context, value: Value, classes: Value) -> Result<bool> {
    match classes.downcast::<Type>(cx) {
        Some(class) if class == class_of(cx, value) => Ok(true),
        _ => check(cx, value, classes, "__instancecheck__", is_plain_instance, 0),
    }
}

/// `issubclass(class, classes)`.
pub fn is_subclass(cx: &mut Context, class: Value, classes: Value) -> Result<bool> {
    check(cx, class, classes, "__subclasscheck__", is_plain_subclass, 0)
}

/// `isinstance(value, classes)`, if the rule can be sure of it without running anything.
pub(crate) fn settle_instance(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    value: &Operand,
    classes: &Operand,
) -> Option<bool> {
    let actual = require_class(cx, rule, value);
    actual.assume_hierarchy(cx, rule);
    let mut is_own = |name| {
        actual.lookup(cx, rule, name).is_some_and(|it| it.value.is::<Builtin>(cx) || it.value.is::<Accessor>(cx))
    };
    let is_honest = is_own("__class__") && is_own("__getattribute__");
    if is_foreign(cx, value.value) || !is_honest { None } else { settle(cx, rule, actual, classes, 0) }
}

/// The answer for any value of the class `actual`, if the classes are plain ones.
fn settle(cx: &mut Context, rule: &mut RuleBuilder, actual: Gc<Type>, classes: &Operand, depth: usize) -> Option<bool> {
    if let Some(class) = classes.value.downcast::<Type>(cx) {
        rule.require_same(classes);
        return (class == actual || is_trusted(cx, rule, classes, "__instancecheck__"))
            .then(|| actual.is_subclass(cx, class));
    }
    rule.require_shape(classes);
    let items = Tuple::of(cx, classes.value).filter(|_| depth < MOST_NESTING_IN_RULES)?.0.items(cx).to_vec();
    rule.require(classes.expr.clone().load(List::LENGTH).same(Expr::int(items.len() as i64)));

    items.into_iter().zip(0..).try_fold(false, |found, (value, index)| {
        let item = Operand { expr: Expr::prim(Prim::ListGet, [classes.expr.clone(), Expr::int(index)]), value };
        Some(found || settle(cx, rule, actual, &item, depth + 1)?)
    })
}

#[natives]
pub(super) mod functions {
    fn inline_isinstance(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(settle_instance(cx, rule, &args[0], &args[1]).map(Expr::constant))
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
