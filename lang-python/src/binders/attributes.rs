//! Reading attributes.

use dlr_core::protocol::{CallShape, Message};

use super::descriptors::Descriptor;
use super::special::{call_attribute, is_usual_hook};
use super::{Call, ask_owner, binder, field, native, require_class, site};
use crate::objects::class::lookup_in;
use crate::objects::dict::SHARED;
use crate::objects::method::{self, Method};
use crate::objects::module::Module;
use crate::objects::superobject::{self, Super};
use crate::prelude::*;
use crate::runtime::variables::attribute_error;
use crate::state::state;

/// What an attribute turned out to be.
pub(crate) enum Found {
    /// A function that takes the receiver first. Calling it needs no bound method.
    Method {
        function: Operand,
        receiver: Operand,
    },
    Value(Operand),
    /// The result of code, which may raise `AttributeError`.
    Computed(Expr),
}

impl Found {
    pub fn into_expr(self, cx: &Context) -> Expr {
        match self {
            Self::Method { function, receiver } => method::bind(cx, &function, receiver.expr),
            Self::Value(operand) => operand.expr,
            Self::Computed(expr) => expr,
        }
    }
}

binder! {
    /// `object.name`.
    GetAttr(Name), |Self(name), cx, rule, args| {
        Ok(read(cx, rule, args, name)?.unwrap_or_else(|| no_attribute(&args[0], name)))
    }
}

binder! {
    /// The same, but yields missing where it is plain that there is no such attribute.
    TryGetAttr(Name), |Self(name), cx, rule, args| Ok(read(cx, rule, args, name)?.unwrap_or_else(Expr::missing))
}

binder! {
    /// `object.__getattribute__`, which ignores the class's own hooks.
    GenericGet(Name), |Self(name), cx, rule, args| {
        let class = require_class(cx, rule, &args[0]);
        let found = find_plainly(cx, rule, &args[0], class, name)?;
        Ok(found.map_or_else(|| no_attribute(&args[0], name), |found| found.into_expr(cx)))
    }
}

/// Programs often try an attribute and catch the error, so its absence is a rule too.
pub(super) fn no_attribute(object: &Operand, name: &Name) -> Expr {
    let name = name.clone();
    native("no_attribute", move |cx, args| Err(attribute_error(cx, args[0], &name)), [object.expr.clone()])
}

/// The name that `getattr` or its like is given, if that came from a literal, and so is likely to come again.
pub(crate) fn literal_name(cx: &Context, rule: &mut RuleBuilder, name: &Operand) -> Option<Name> {
    let text = Str::exact(cx, name.value).map(|text| text.name(cx));
    let is_literal = |text: &Name| state(cx).interned.borrow().get(text) == Some(&name.value);
    let text = text.filter(|text| is_literal(text) && !rule.is_megamorphic());
    match text {
        Some(_) => _ = rule.require_same(name),
        // The general rule takes any name, and other sites should not get it.
        None => rule.keep_private(),
    }
    text
}

fn read(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand], name: &Name) -> Result<Option<Expr>> {
    if let Some(method) = find_in_dialect(cx, rule, &args[0], name)? {
        return Ok(Some(method.into_expr(cx)));
    }
    if let Some(answer) = ask_owner(cx, rule, || Message::GetMember(name.clone()), args)? {
        return Ok(Some(answer));
    }
    if let Some(expected) = crate::interop::attribute(cx, rule, &args[0], name)? {
        return Ok(Some(expected));
    }
    Ok(find_attribute(cx, rule, &args[0], name)?.map(|found| found.into_expr(cx)))
}

/// A method of `list` or `dict`, for a foreign collection.
pub(super) fn find_in_dialect(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    object: &Operand,
    name: &str,
) -> Result<Option<Found>> {
    require_class(cx, rule, object);
    Ok(crate::interop::dialect_method(cx, rule, object, name)?
        .map(|function| Found::Method { function, receiver: object.clone() }))
}

pub(crate) fn find_attribute(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    object: &Operand,
    name: &Name,
) -> Result<Option<Found>> {
    let class = require_class(cx, rule, object);
    let call_hook = |cx: &mut Context, rule: &mut RuleBuilder, hook: Operand| {
        let args = [object.clone(), Operand::constant(crate::objects::str::intern(cx, name))];
        call_attribute(cx, rule, &hook, class, &CallShape::positional(1), &args)
    };
    let found = match class.lookup(cx, rule, "__getattribute__") {
        Some(hook) if !is_usual_hook(cx, rule, &hook, "__getattribute__") => {
            Some(Found::Computed(call_hook(cx, rule, hook)?))
        }
        _ => find_plainly(cx, rule, object, class, name)?,
    };
    if matches!(found, Some(Found::Method { .. } | Found::Value(_))) {
        return Ok(found);
    }
    let Some(hook) = class.lookup(cx, rule, "__getattr__") else { return Ok(found) };
    let fallback = super::deferred(call_hook(cx, rule, hook))?;
    let Some(Found::Computed(first)) = found else { return Ok(Some(Found::Computed(fallback))) };
    Ok(Some(Found::Computed(super::unless_raises(first, &errors::ATTRIBUTE_ERROR, fallback))))
}

fn find_plainly(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    object: &Operand,
    class: Gc<Type>,
    name: &Name,
) -> Result<Option<Found>> {
    if let Some(found) = find_in_super(cx, rule, object, name)? {
        return Ok(Some(found));
    }
    let inherited = class.lookup(cx, rule, name).map(|attribute| Descriptor::of(cx, rule, attribute));
    if let Some(descriptor) = inherited.as_ref().filter(|descriptor| descriptor.overrides_instance()) {
        return descriptor.get(cx, rule, Some(object), class);
    }
    if let Some(dict) = shared_dict(cx, rule, object) {
        let key = Expr::constant(new_str(cx, name));
        let inherited =
            inherited.map(|descriptor| descriptor.get(cx, rule, Some(object), class)).transpose()?.flatten();
        let otherwise = inherited.map_or_else(|| no_attribute(object, name), |found| found.into_expr(cx));
        let own = native(
            "shared_attribute",
            |cx, args| Ok(Dict::from_value(cx, args[0])?.get(cx, args[1])?.unwrap_or(Value::MISSING)),
            [dict, key],
        );
        return Ok(Some(Found::Computed(own.bind(|own| Expr::if_else(own.clone().is_missing(), otherwise, own)))));
    }
    if let Some(found) = find_own(cx, rule, object, name)? {
        return Ok(Some(found));
    }
    match inherited {
        Some(descriptor) => descriptor.get(cx, rule, Some(object), class),
        None => find_elsewhere(cx, rule, object, name),
    }
}

/// The `__dict__` of `object`, if that holds its attributes rather than showing them.
pub(super) fn shared_dict(cx: &Context, rule: &mut RuleBuilder, object: &Operand) -> Option<Expr> {
    object.value.shape().has_property(cx, SHARED).then(|| rule.property(cx, object, SHARED))?.map(|dict| dict.expr)
}
fn find_own(cx: &mut Context, rule: &mut RuleBuilder, object: &Operand, name: &Name) -> Result<Option<Found>> {
    if let Some(class) = object.value.downcast::<Type>(cx) {
        rule.require_same(object);
        let Some(attribute) = class.lookup(cx, rule, name) else { return Ok(None) };
        return Descriptor::of(cx, rule, attribute).get(cx, rule, None, class);
    }
    if let Some(module) = object.value.downcast::<Module>(cx) {
        rule.require_same(object);
        let namespace = module.get(cx).namespace;
        let is_builtins = state(cx).builtins.get() == Some(&namespace);
        let member =
            if is_builtins { crate::builtins::lookup(cx, rule, name)? } else { namespace.lookup(cx, rule, name) };
        return Ok(member.map(Found::Value));
    }
    Ok(rule.property(cx, object, name).map(Found::Value))
}

/// A module has its own `__getattr__`, and a bound method has its function's attributes.
fn find_elsewhere(cx: &mut Context, rule: &mut RuleBuilder, object: &Operand, name: &Name) -> Result<Option<Found>> {
    if let Some(module) = object.value.downcast::<Module>(cx) {
        if let Some(value) = crate::objects::module::implicit_attribute(cx, module.get(cx).namespace, name)? {
            return Ok(Some(Found::Value(Operand::constant(value))));
        }
        let hook = module.get(cx).namespace.lookup(cx, rule, &"__getattr__".into());
        let call = |hook: Operand| site(Call(CallShape::positional(1)), [hook.expr, Expr::constant(new_str(cx, name))]);
        return Ok(hook.map(call).map(Found::Computed));
    }
    let Some(method) = object.value.downcast::<Method>(cx).filter(|_| method::METHOD.has_instance(cx, object.value))
    else {
        return Ok(None);
    };
    let function = field(object, Method::FUNCTION, method.get(cx).function);
    Ok(find_attribute(cx, rule, &function, name)?.map(|found| Found::Computed(found.into_expr(cx))))
}

fn find_in_super(cx: &mut Context, rule: &mut RuleBuilder, object: &Operand, name: &Name) -> Result<Option<Found>> {
    let Some(&Super { class: start, receiver }) = object.value.downcast::<Super>(cx).map(|it| it.get(cx)) else {
        return Ok(None);
    };
    rule.require_same(&field(object, Super::CLASS, start));
    let receiver = field(object, Super::RECEIVER, receiver);
    rule.require_shape(&receiver);
    let Some(start_class) = start.downcast::<Type>(cx).filter(|_| name != "__class__" && !receiver.value.is_nil())
    else {
        return Ok(None);
    };
    let class = superobject::class_to_search(cx, start_class, receiver.value)?;
    if class != class_of(cx, receiver.value) || receiver.value.is::<Type>(cx) {
        rule.require_same(&receiver);
    }
    let instance = Some(&receiver).filter(|receiver| receiver.value != class.into());
    class.assume_hierarchy(cx, rule);
    let mro = class.mro(cx);
    let position = mro.iter().position(|&ancestor| ancestor == start_class).expect("it is a subclass");
    let Some(attribute) = lookup_in(cx, rule, &mro[position + 1..], name) else { return Ok(None) };
    Descriptor::of(cx, rule, attribute).get(cx, rule, instance, class)
}
