//! `property`, `classmethod`, `staticmethod`, and the descriptors of `__slots__`.

use super::method;
use crate::prelude::*;
use crate::runtime::variables::attribute_error;

/// A property whose name starts with this is not part of `__dict__`.
const HIDDEN: char = '\0';

/// An attribute that is kept in a hidden property.
#[derive(Trace)]
pub struct Slot {
    pub key: Name,
    /// Missing if reading it unset is an error.
    pub default: Value,
    owner: Gc<Type>,
}

#[derive(Clone, Default, Trace)]
pub struct Property {
    pub getter: Value,
    pub setter: Value,
    deleter: Value,
    doc: Value,
    name: Value,
}

/// A `classmethod` or a `staticmethod`.
#[derive(Trace)]
pub struct Wrapper {
    pub function: Value,
}

pub static SLOT: TypeDef = TypeDef::new("member_descriptor", storage::<Slot>, &[slot::NATIVES]).sealed();
pub static PROPERTY: TypeDef = TypeDef::new("property", storage::<Property>, &[property::NATIVES]);
pub static CLASS_METHOD: TypeDef =
    TypeDef::new("classmethod", storage::<Wrapper>, &[wrapper::NATIVES, class_method::NATIVES]).with_dict();
pub static STATIC_METHOD: TypeDef =
    TypeDef::new("staticmethod", storage::<Wrapper>, &[wrapper::NATIVES, static_method::NATIVES]).with_dict();

pub(crate) fn hidden(name: &str) -> Name {
    format!("{HIDDEN}{name}").into()
}

/// The names in the `__dict__` of `object`.
pub(crate) fn visible_properties(cx: &Context, object: Value) -> Vec<Name> {
    object.shape().property_names(cx).into_iter().filter(|name| !name.starts_with(HIDDEN)).collect()
}

/// One of the [members](TypeDef::members) of `object`, if it has been set.
pub fn member(cx: &Context, object: Value, name: &str) -> Option<Value> {
    object.property(cx, &hidden(name))
}

/// Sets one of the [members](TypeDef::members) of `object`.
pub fn set_member(cx: &mut Context, object: Value, name: &str, value: Value) {
    object.set_property(cx, &hidden(name), value);
}

pub(crate) fn new_slot(cx: &Context, owner: Gc<Type>, name: &str, default: Value) -> Value {
    SLOT.alloc(cx, Slot { key: hidden(name), default, owner })
}

pub(crate) fn wrap(cx: &Context, kind: &'static TypeDef, function: Value) -> Value {
    kind.alloc(cx, Wrapper { function })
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
        instance.remove_property(cx, &key).map(drop).ok_or_else(|| errors::ATTRIBUTE_ERROR.error(cx, &key[1..]))
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Slot>) -> Value {
        let Slot { key, owner, .. } = this.get(cx);
        new_str(cx, &format!("<member '{}' of '{}' objects>", &key[1..], owner.get(cx).name))
    }
}

#[natives]
mod property {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Property> {
        cx.alloc(class.get(cx).shape, Property::default())
    }

    #[native]
    fn __init__(
        cx: &mut Context,
        this: Gc<Property>,
        #[named]
        #[default(Value::NIL)]
        fget: Value,
        #[named]
        #[default(Value::NIL)]
        fset: Value,
        #[named]
        #[default(Value::NIL)]
        fdel: Value,
        #[named]
        #[default(Value::NIL)]
        doc: Value,
    ) {
        *this.get_mut(cx) = Property { getter: fget, setter: fset, deleter: fdel, doc, name: Value::NIL };
    }

    fn invoke(cx: &mut Context, this: Gc<Property>, function: Value, role: &str, args: &[Value]) -> Result<Value> {
        if !function.is_nil() {
            return ops::call(cx, function, args);
        }
        let name = Str::of(cx, this.get(cx).name).map(|name| format!(" '{}'", name.get(cx))).unwrap_or_default();
        let class = &class_of(cx, args[0]).get(cx).qualname;
        Err(errors::ATTRIBUTE_ERROR.error(cx, format!("property{name} of '{class}' object has no {role}")))
    }

    #[native]
    fn __get__(cx: &mut Context, this: Gc<Property>, instance: Value, _class: Option<Value>) -> Result<Value> {
        if instance.is_nil() { Ok(this.into()) } else { invoke(cx, this, this.get(cx).getter, "getter", &[instance]) }
    }

    #[native]
    fn __set__(cx: &mut Context, this: Gc<Property>, instance: Value, value: Value) -> Result<Value> {
        invoke(cx, this, this.get(cx).setter, "setter", &[instance, value])
    }

    #[native]
    fn __delete__(cx: &mut Context, this: Gc<Property>, instance: Value) -> Result<Value> {
        invoke(cx, this, this.get(cx).deleter, "deleter", &[instance])
    }

    #[native]
    fn __set_name__(cx: &mut Context, this: Gc<Property>, _class: Value, name: Value) {
        this.get_mut(cx).name = name;
    }

    fn copy(cx: &mut Context, this: Gc<Property>, index: usize, function: Value) -> Result<Value> {
        let Property { getter, setter, deleter, doc, .. } = *this.get(cx);
        let mut args = [getter, setter, deleter, doc];
        args[index] = function;
        ops::call(cx, class_of(cx, this.into()).into(), &args)
    }

    #[native]
    fn getter(cx: &mut Context, this: Gc<Property>, function: Value) -> Result<Value> {
        copy(cx, this, 0, function)
    }

    #[native]
    fn setter(cx: &mut Context, this: Gc<Property>, function: Value) -> Result<Value> {
        copy(cx, this, 1, function)
    }

    #[native]
    fn deleter(cx: &mut Context, this: Gc<Property>, function: Value) -> Result<Value> {
        copy(cx, this, 2, function)
    }

    #[native(getter)]
    fn fget(cx: &Context, this: Gc<Property>) -> Value {
        this.get(cx).getter
    }

    #[native(getter)]
    fn fset(cx: &Context, this: Gc<Property>) -> Value {
        this.get(cx).setter
    }

    #[native(getter)]
    fn fdel(cx: &Context, this: Gc<Property>) -> Value {
        this.get(cx).deleter
    }

    #[native(getter)]
    fn __doc__(cx: &mut Context, this: Gc<Property>) -> Result<Option<Value>> {
        let Property { getter, doc, .. } = *this.get(cx);
        if doc.is_nil() { ops::try_get_attr(cx, getter, "__doc__") } else { Ok(Some(doc)) }
    }

    #[native(setter, name = "__doc__")]
    fn set_doc(cx: &mut Context, this: Gc<Property>, doc: Value) {
        this.get_mut(cx).doc = doc;
    }

    #[native(getter)]
    fn __isabstractmethod__(cx: &mut Context, this: Gc<Property>) -> Result<bool> {
        Ok(is_abstract(cx, this.get(cx).getter)? || is_abstract(cx, this.get(cx).setter)?)
    }
}

#[natives]
mod wrapper {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Wrapper> {
        cx.alloc(class.get(cx).shape, Wrapper { function: Value::NIL })
    }

    #[native]
    fn __init__(cx: &mut Context, this: Gc<Wrapper>, function: Value) -> Result<()> {
        this.get_mut(cx).function = function;
        for name in ["__module__", "__name__", "__qualname__"] {
            ops::try_get_attr(cx, function, name)?
                .into_iter()
                .for_each(|value| this.value().set_property(cx, name, value));
        }
        Ok(())
    }

    #[native(getter, alias = "__wrapped__")]
    fn __func__(cx: &Context, this: Gc<Wrapper>) -> Value {
        this.get(cx).function
    }

    #[native(getter)]
    fn __isabstractmethod__(cx: &mut Context, this: Gc<Wrapper>) -> Result<bool> {
        is_abstract(cx, this.get(cx).function)
    }
}

#[natives]
mod class_method {
    #[native]
    fn __get__(cx: &Context, this: Gc<Wrapper>, instance: Value, class: OrNil<Value>) -> Value {
        method::new(cx, this.get(cx).function, class.0.unwrap_or_else(|| class_of(cx, instance).into()))
    }
}

#[natives]
mod static_method {
    #[native]
    fn __get__(cx: &Context, this: Gc<Wrapper>, _instance: Value, _class: Option<Value>) -> Value {
        this.get(cx).function
    }

    #[native]
    fn __call__(cx: &mut Context, this: Gc<Wrapper>, args: Rest, keywords: Keywords) -> Result<Value> {
        ops::forward(cx, this.get(cx).function, &[], Some(args.0), keywords)
    }
}
