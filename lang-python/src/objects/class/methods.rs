//! `type`.

use super::create::{self, NewClass, winning_metaclass};
use crate::binders::Instantiate;
use crate::objects::{Tuple, mappingproxy, object};
use crate::prelude::*;
use crate::state::Common;

/// The class of classes.
pub static TYPE: TypeDef = TypeDef::new("type", storage::<Type>, &[members::NATIVES, object::access::NATIVES])
    .with_dict()
    .common(Common::Type);

fn tuple_of(cx: &Context, classes: &[Gc<Type>]) -> Value {
    new_tuple(cx, &classes.iter().map(|class| class.value()).collect::<Vec<_>>())
}

#[natives]
mod members {
    #[native]
    fn __new__(
        cx: &mut Context,
        metaclass: Gc<Type>,
        name: Str,
        bases: Tuple,
        attributes: Dict,
        keywords: Keywords,
    ) -> Result<Value> {
        let metaclass = winning_metaclass(cx, metaclass, bases.0)?;
        NewClass { metaclass, name: name.name(cx), bases: bases.0, attributes, keywords }.create(cx)
    }

    #[native]
    fn __init__(_this: Value, _args: Rest, _keywords: Keywords) {}

    #[native]
    fn __call__(cx: &mut Context, this: Value, args: Rest, keywords: Keywords) -> Result<Value> {
        ops::spread(cx, Instantiate, this, &[], Some(args.0), keywords)
    }

    #[native(class)]
    fn __prepare__(cx: &Context, _class: Value, _args: Rest, _keywords: Keywords) -> Dict {
        Dict::new(cx)
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Type>) -> Value {
        new_str(cx, &format!("<class '{}'>", this.full_name(cx)))
    }

    #[native]
    fn __instancecheck__(cx: &Context, this: Gc<Type>, instance: Value) -> bool {
        crate::interop::apparent_class(cx, instance).is_subclass(cx, this)
    }

    #[native]
    fn __subclasscheck__(cx: &Context, this: Gc<Type>, other: Value) -> Result<bool> {
        let other = other.downcast::<Type>(cx).ok_or_else(|| type_error("issubclass() arg 1 must be a class"))?;
        Ok(other.is_subclass(cx, this))
    }

    #[native]
    fn __subclasses__(cx: &Context, this: Gc<Type>) -> Value {
        new_list(cx, &create::subclasses(cx, this).iter().map(|class| class.value()).collect::<Vec<_>>())
    }

    #[native]
    fn __or__(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        crate::import::call_library(cx, "_generics", "union", &[this, other])
    }

    #[native]
    fn __ror__(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        __or__(cx, other, this)
    }

    #[native]
    fn __dir__(cx: &mut Context, this: Gc<Type>) -> Value {
        object::attribute_names(cx, this, Vec::new())
    }

    #[native]
    fn mro(cx: &Context, this: Gc<Type>) -> Value {
        new_list(cx, &this.mro(cx).iter().map(|class| class.value()).collect::<Vec<_>>())
    }

    #[native(getter)]
    fn __mro__(cx: &Context, this: Gc<Type>) -> Value {
        tuple_of(cx, &this.mro(cx))
    }

    #[native(getter)]
    fn __bases__(cx: &Context, this: Gc<Type>) -> Value {
        tuple_of(cx, &this.get(cx).bases)
    }

    #[native(setter, name = "__bases__")]
    fn set_bases(cx: &mut Context, this: Gc<Type>, bases: Tuple) -> Result<()> {
        create::set_bases(cx, this, bases.0)
    }

    #[native(getter)]
    fn __base__(cx: &Context, this: Gc<Type>) -> Option<Gc<Type>> {
        let Type { bases, layout, .. } = this.get(cx);
        bases.iter().find(|base| base.get(cx).layout.is(layout)).or(bases.first()).copied()
    }

    #[native(getter)]
    fn __name__(cx: &Context, this: Gc<Type>) -> Value {
        new_str(cx, &this.get(cx).name)
    }

    #[native(setter, name = "__name__")]
    fn set_name(cx: &mut Context, this: Gc<Type>, name: Str) {
        this.get_mut(cx).name = name.name(cx);
    }

    #[native(getter)]
    fn __qualname__(cx: &Context, this: Gc<Type>) -> Value {
        new_str(cx, &this.get(cx).qualname)
    }

    #[native(setter, name = "__qualname__")]
    fn set_qualname(cx: &mut Context, this: Gc<Type>, name: Str) {
        this.get_mut(cx).qualname = name.name(cx);
    }

    #[native(getter)]
    fn __module__(cx: &Context, this: Gc<Type>) -> Option<Value> {
        let Type { definition, dict, .. } = this.get(cx);
        definition.map(|definition| new_str(cx, definition.module)).or_else(|| dict.value_of(cx, "__module__"))
    }

    #[native(setter, name = "__module__")]
    fn set_module(cx: &mut Context, this: Gc<Type>, module: Value) {
        this.get(cx).dict.set(cx, "__module__", module);
    }

    #[native(getter)]
    fn __doc__(cx: &Context, this: Gc<Type>) -> Option<Value> {
        this.get(cx).dict.value_of(cx, "__doc__").filter(|_| this.get(cx).definition.is_none())
    }

    #[native(setter, name = "__doc__")]
    fn set_doc(cx: &mut Context, this: Gc<Type>, doc: Value) {
        this.get(cx).dict.set(cx, "__doc__", doc);
    }

    #[native(getter)]
    fn __dict__(cx: &mut Context, this: Gc<Type>) -> Value {
        let namespace = this.namespace(cx);
        mappingproxy::new(cx, Dict::view(cx, namespace.into()).into())
    }

    #[native(getter)]
    fn __annotations__(cx: &mut Context, this: Gc<Type>) -> Result<Value> {
        let dict = this.get(cx).dict;
        if let Some(known) =
            ["__annotations__", "__annotations_cache__"].iter().find_map(|name| dict.value_of(cx, name))
        {
            return Ok(known);
        }
        let annotations = crate::objects::function::evaluate_annotations(cx, dict.value_of(cx, "__annotate_func__"))?;
        dict.set(cx, "__annotations_cache__", annotations);
        Ok(annotations)
    }

    #[native(setter, name = "__annotations__")]
    fn set_annotations(cx: &mut Context, this: Gc<Type>, annotations: Value) {
        this.get(cx).dict.set(cx, "__annotations_cache__", annotations);
    }
}
