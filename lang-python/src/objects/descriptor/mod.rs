//! `property`, `classmethod`, `staticmethod`, and the descriptors of `__slots__`.

mod property;
mod wrappers;

pub use property::{PROPERTY, Property};
pub(crate) use wrappers::wrap;
pub use wrappers::{BUILTIN_CLASS_METHOD, CLASS_METHOD, STATIC_METHOD, Wrapper};

use crate::prelude::*;
use crate::runtime::variables::attribute_error;

/// An attribute that is kept in a hidden property.
#[derive(Trace)]
pub struct Slot {
    pub key: Name,
    /// Missing if reading it unset is an error.
    pub default: Value,
    owner: Gc<Type>,
}

pub static SLOT: TypeDef = TypeDef::new("member_descriptor", storage::<Slot>, &[slot::NATIVES]).sealed();

pub(crate) fn hidden(name: &str) -> Name {
    with_hidden(name, |key| Name::new(key))
}

fn with_hidden<R>(name: &str, work: impl FnOnce(&str) -> R) -> R {
    let mut key = smallvec::SmallVec::<[u8; 32]>::from_slice(&[Shape::HIDDEN as u8]);
    key.extend_from_slice(name.as_bytes());
    work(str::from_utf8(&key).expect("both parts are text"))
}

/// The names in the `__dict__` of `object`.
pub(crate) fn visible_properties(cx: &Context, object: Value) -> impl Iterator<Item = Name> {
    (0..)
        .map_while(move |index| object.shape().property_name(cx, index))
        .filter(|name| !name.starts_with(Shape::HIDDEN))
}

/// One of the [members](TypeDef::members) of `object`, if it has been set.
pub fn member(cx: &Context, object: Value, name: &str) -> Option<Value> {
    with_hidden(name, |key| object.property(cx, key))
}

/// Sets one of the [members](TypeDef::members) of `object`.
pub fn set_member(cx: &mut Context, object: Value, name: &str, value: Value) {
    with_hidden(name, |key| object.set_property(cx, key, value));
}

pub(crate) fn new_slot(cx: &Context, owner: Gc<Type>, name: &str, default: Value) -> Value {
    SLOT.alloc(cx, Slot { key: hidden(name), default, owner })
}

fn is_abstract(cx: &mut Context, function: Value) -> Result<bool> {
    ops::try_get_attr(cx, function, "__isabstractmethod__")?.map_or(Ok(false), |flag| ops::truth(cx, flag))
}

#[natives]
mod slot {
    fn key(cx: &Context, slot: Gc<Slot>, instance: Value) -> Result<Name> {
        let Slot { key, owner, .. } = slot.get(cx);
        let (name, class, actual) = (&key[1..], &owner.get(cx).name, type_name(cx, instance));
        let wrong =
            || type_error(format!("descriptor '{name}' for '{class}' objects doesn't apply to a '{actual}' object"));
        class_of(cx, instance).is_subclass(cx, *owner).then(|| key.clone()).ok_or_else(wrong)
    }

    #[native]
    fn __get__(cx: &mut Context, this: Gc<Slot>, instance: Value, _class: Option<Value>) -> Result<Value> {
        if instance.is_nil() {
            return Ok(this.into());
        }
        let key = key(cx, this, instance)?;
        instance
            .property(cx, &key)
            .or(this.get(cx).default.present())
            .ok_or_else(|| attribute_error(cx, instance, &key[1..]))
    }

    #[native]
    fn __set__(cx: &mut Context, this: Gc<Slot>, instance: Value, value: Value) -> Result<()> {
        key(cx, this, instance).map(|key| instance.set_property(cx, &key, value))
    }

    #[native]
    fn __delete__(cx: &mut Context, this: Gc<Slot>, instance: Value) -> Result<()> {
        let key = key(cx, this, instance)?;
        let removed = instance.remove_property(cx, &key).or(this.get(cx).default.present());
        removed.map(drop).ok_or_else(|| errors::ATTRIBUTE_ERROR.error(cx, &key[1..]))
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Slot>) -> Value {
        let Slot { key, owner, .. } = this.get(cx);
        new_str(cx, &format!("<member '{}' of '{}' objects>", &key[1..], owner.get(cx).name))
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Slot>) -> Result<Value> {
        ops::reduce_to_builtin(cx, "getattr", &[this.get(cx).owner.into(), __name__(cx, this)])
    }

    #[native(getter)]
    fn __name__(cx: &Context, this: Gc<Slot>) -> Value {
        new_str(cx, &this.get(cx).key[1..])
    }

    #[native(getter)]
    fn __qualname__(cx: &Context, this: Gc<Slot>) -> Value {
        new_str(cx, &format!("{}.{}", this.get(cx).owner.get(cx).qualname, &this.get(cx).key[1..]))
    }

    #[native(getter)]
    fn __objclass__(cx: &Context, this: Gc<Slot>) -> Gc<Type> {
        this.get(cx).owner
    }
}
