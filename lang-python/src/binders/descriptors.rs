//! What an attribute of a class does when it is read or set through an instance.

use dlr_core::protocol::CallShape;

use super::attributes::Found;
use super::calls::bind_call;
use super::natives::bind_builtin;
use super::special::special;
use super::{native, require_class};
use crate::objects::builtin::{self, Accessor};
use crate::objects::descriptor::{self, Property, Slot, Wrapper};
use crate::objects::function::FUNCTION;
use crate::prelude::*;

pub(super) struct Descriptor {
    attribute: Operand,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Plain,
    Function,
    ClassMethod(Value),
    StaticMethod(Value),
    Accessor(Gc<Accessor>),
    Slot(Gc<Slot>),
    Property(Gc<Property>),
    Custom { gets: bool, sets: bool },
}

impl Descriptor {
    pub fn of(cx: &mut Context, rule: &mut RuleBuilder, attribute: Operand) -> Self {
        let (class, value) = (require_class(cx, rule, &attribute), attribute.value);
        let wrapped = value.downcast::<Wrapper>(cx).map(|wrapper| wrapper.get(cx).function);
        let kind = match class.get(cx).definition {
            Some(it) if it.is(&FUNCTION) || it.is(&builtin::METHOD_DESCRIPTOR) || it.is(&builtin::SLOT_WRAPPER) => {
                Some(Kind::Function)
            }
            Some(it) if it.is(&descriptor::CLASS_METHOD) || it.is(&descriptor::BUILTIN_CLASS_METHOD) => {
                wrapped.map(Kind::ClassMethod)
            }
            Some(it) if it.is(&descriptor::STATIC_METHOD) => wrapped.map(Kind::StaticMethod),
            Some(it) if it.is(&crate::objects::method::METHOD) => Some(Kind::Plain),
            Some(_) => (value.downcast(cx).map(Kind::Accessor))
                .or_else(|| value.downcast(cx).map(Kind::Slot))
                .or_else(|| value.downcast(cx).map(Kind::Property)),
            None => None,
        };
        if kind.is_some_and(|kind| !matches!(kind, Kind::Function | Kind::Plain)) {
            rule.require_same(&attribute);
        }
        let kind = kind.unwrap_or_else(|| {
            let mut has = |name| class.lookup(cx, rule, name).is_some();
            let (gets, sets) = (has("__get__"), has("__set__") || has("__delete__"));
            if gets || sets { Kind::Custom { gets, sets } } else { Kind::Plain }
        });
        Self { attribute, kind }
    }

    pub fn intercepts_stores(&self) -> bool {
        matches!(self.kind, Kind::Accessor(_) | Kind::Slot(_) | Kind::Property(_) | Kind::Custom { sets: true, .. })
    }

    /// Whether it is read in preference to the instance's own attribute.
    pub fn overrides_instance(&self) -> bool {
        self.intercepts_stores() && !matches!(self.kind, Kind::Custom { gets: false, .. })
    }

    /// Reads it through `instance`, or through `class` itself.
    pub fn get(
        &self,
        cx: &mut Context,
        rule: &mut RuleBuilder,
        instance: Option<&Operand>,
        class: Gc<Type>,
    ) -> Result<Option<Found>> {
        let attribute = self.attribute.clone();
        Ok(Some(match (self.kind, instance) {
            (Kind::Function, Some(instance)) => Found::Method { function: attribute, receiver: instance.clone() },
            (Kind::ClassMethod(function), _) => {
                Found::Method { function: Operand::constant(function), receiver: Operand::constant(class) }
            }
            (Kind::StaticMethod(function), _) => Found::Value(Operand::constant(function)),
            (Kind::Accessor(accessor), Some(instance)) => Found::Computed(bind_builtin(
                cx,
                rule,
                accessor.get(cx).getter,
                &CallShape::positional(1),
                std::slice::from_ref(instance),
            )?),
            (Kind::Slot(slot), Some(instance)) => {
                let Slot { key, default, .. } = slot.get(cx);
                return Ok(rule
                    .property(cx, instance, key)
                    .or(default.present().map(Operand::constant))
                    .map(Found::Value));
            }
            (Kind::Property(property), Some(instance)) if !property.get(cx).getter.is_nil() => {
                let getter = Operand::constant(property.get(cx).getter);
                Found::Computed(bind_call(
                    cx,
                    rule,
                    &getter,
                    &CallShape::positional(1),
                    std::slice::from_ref(instance),
                )?)
            }
            (Kind::Custom { gets: true, .. }, _) | (Kind::Property(_), Some(_)) => {
                let args =
                    [attribute, instance.cloned().unwrap_or(Operand::constant(Value::NIL)), Operand::constant(class)];
                return Ok(special(cx, rule, "__get__", &args)?.map(Found::Computed));
            }
            _ => Found::Value(attribute),
        }))
    }

    /// Sets it on `args[0]` to `args[1]`, or deletes it if there is no such argument.
    pub fn store(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        match (self.kind, args) {
            (Kind::Slot(slot), [instance, value]) if instance.value.owner(cx) == slot.value().owner(cx) => {
                Ok(rule.set_property(cx, instance, &slot.get(cx).key, value.expr.clone()))
            }
            (Kind::Property(property), [_, _]) if !property.get(cx).setter.is_nil() => {
                bind_call(cx, rule, &Operand::constant(property.get(cx).setter), &CallShape::positional(2), args)
            }
            _ => {
                let name = if args.len() == 2 { "__set__" } else { "__delete__" };
                let call = special(cx, rule, name, &super::prepend(&self.attribute, args))?;
                Ok(call.unwrap_or_else(|| {
                    native("no_method", move |cx, _| Err(errors::ATTRIBUTE_ERROR.error(cx, name)), [])
                }))
            }
        }
    }
}
