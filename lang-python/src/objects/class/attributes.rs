//! The attributes that every class has.

use super::bases;
use super::methods::{checked_name, values};
use crate::objects::function::{check_annotate, evaluate_annotations};
use crate::objects::{Tuple, mappingproxy};
use crate::prelude::*;
use crate::runtime::variables::attribute_error;

/// The first of `names` that a script's class has itself.
fn own(cx: &Context, class: Gc<Type>, names: &[&str]) -> Option<Value> {
    let Type { dict, definition, .. } = class.get(cx);
    names.iter().find_map(|name| dict.value_of(cx, name)).filter(|_| definition.is_none())
}

/// The same, with any descriptor applied.
fn own_bound(cx: &mut Context, class: Gc<Type>, names: &[&str]) -> Result<Option<Value>> {
    let Some(value) = own(cx, class, names) else { return Ok(None) };
    Ok(ops::call_special(cx, "__get__", &[value, Value::NIL, class.into()])?.or(Some(value)))
}

fn check_mutable(cx: &Context, class: Gc<Type>, name: &str) -> Result<Gc<Namespace>> {
    let Type { definition, dict, name: class, .. } = class.get(cx);
    definition
        .is_none()
        .then_some(*dict)
        .ok_or_else(|| type_error(format!("cannot set '{name}' attribute of immutable type '{class}'")))
}

fn assign(cx: &mut Context, class: Gc<Type>, name: &str, value: Value) -> Result<()> {
    check_mutable(cx, class, name).map(|dict| dict.set(cx, name, value))
}

fn assigned_name(cx: &Context, class: Gc<Type>, attribute: &str, name: Value) -> Result<Str> {
    check_mutable(cx, class, attribute)?;
    Str::of(cx, name).ok_or_else(|| {
        type_error(format!(
            "can only assign string to {}.{attribute}, not '{}'",
            class.get(cx).name,
            type_name(cx, name)
        ))
    })
}

#[natives]
pub(super) mod members {
    #[native(getter)]
    fn __mro__(cx: &Context, this: Gc<Type>) -> Value {
        new_tuple(cx, &values(&this.mro(cx)))
    }

    #[native(getter)]
    fn __bases__(cx: &Context, this: Gc<Type>) -> Value {
        new_tuple(cx, &values(&this.get(cx).bases))
    }

    #[native(setter, name = "__bases__")]
    fn set_bases(cx: &mut Context, this: Gc<Type>, bases: Tuple) -> Result<()> {
        check_mutable(cx, this, "__bases__")?;
        if bases.0.is_empty(cx) {
            return Err(type_error(format!(
                "can only assign non-empty tuple to {}.__bases__, not ()",
                this.get(cx).name
            )));
        }
        bases::replace(cx, this, bases.0)
    }

    #[native(getter)]
    fn __base__(cx: &Context, this: Gc<Type>) -> Result<Option<Gc<Type>>> {
        Some(&this.get(cx).bases).filter(|bases| !bases.is_empty()).map(|all| bases::best(cx, all)).transpose()
    }

    #[native(getter)]
    fn __name__(cx: &Context, this: Gc<Type>) -> Value {
        crate::objects::str::intern(cx, &this.get(cx).name)
    }

    #[native(setter, name = "__name__")]
    fn set_name(cx: &mut Context, this: Gc<Type>, name: Value) -> Result<()> {
        checked_name(cx, assigned_name(cx, this, "__name__", name)?).map(|name| this.get_mut(cx).name = name)
    }

    #[native(getter)]
    fn __qualname__(cx: &Context, this: Gc<Type>) -> Value {
        new_str(cx, &this.get(cx).qualname)
    }

    #[native(setter, name = "__qualname__")]
    fn set_qualname(cx: &mut Context, this: Gc<Type>, name: Value) -> Result<()> {
        assigned_name(cx, this, "__qualname__", name).map(|name| this.get_mut(cx).qualname = name.name(cx))
    }

    #[native(getter)]
    fn __module__(cx: &mut Context, this: Gc<Type>) -> Result<Value> {
        let built_in = this.get(cx).definition.map(|definition| crate::objects::str::intern(cx, definition.module));
        built_in
            .or_else(|| own(cx, this, &["__module__"]))
            .ok_or_else(|| attribute_error(cx, this.into(), "__module__"))
    }

    #[native(setter, name = "__module__")]
    fn set_module(cx: &mut Context, this: Gc<Type>, module: Value) -> Result<()> {
        check_mutable(cx, this, "__module__")?.remove(cx, "__firstlineno__");
        assign(cx, this, "__module__", module)
    }

    #[native(getter)]
    fn __doc__(cx: &mut Context, this: Gc<Type>) -> Result<Option<Value>> {
        match this.get(cx).definition {
            Some(definition) => Ok(definition.documentation().map(|entry| new_str(cx, &entry.text()))),
            None => own_bound(cx, this, &["__doc__"]),
        }
    }

    #[native(setter, name = "__doc__")]
    fn set_doc(cx: &mut Context, this: Gc<Type>, doc: Option<Value>) -> Result<()> {
        let refuse =
            || type_error(format!("cannot delete '__doc__' attribute of immutable type '{}'", this.get(cx).name));
        assign(cx, this, "__doc__", doc.ok_or_else(refuse)?)
    }

    #[native(getter)]
    fn __text_signature__(cx: &Context, this: Gc<Type>) -> Option<Value> {
        this.get(cx).definition?.documentation()?.signature("").map(|signature| new_str(cx, &signature))
    }

    #[native(getter)]
    fn __dict__(cx: &mut Context, this: Gc<Type>) -> Value {
        let namespace = this.namespace(cx);
        mappingproxy::new(cx, Dict::view(cx, namespace.into()).into())
    }

    #[native(getter)]
    fn __type_params__(cx: &Context, this: Gc<Type>) -> Value {
        own(cx, this, &["__type_params__"]).unwrap_or_else(|| new_tuple(cx, &[]))
    }

    #[native(setter, name = "__type_params__")]
    fn set_type_parameters(cx: &mut Context, this: Gc<Type>, parameters: Value) -> Result<()> {
        assign(cx, this, "__type_params__", parameters)
    }

    #[native(getter)]
    fn __abstractmethods__(cx: &Context, this: Gc<Type>) -> Result<Value> {
        own(cx, this, &["__abstractmethods__"]).ok_or_else(|| errors::ATTRIBUTE_ERROR.error(cx, "__abstractmethods__"))
    }

    #[native(setter, name = "__abstractmethods__")]
    fn set_abstract_methods(cx: &mut Context, this: Gc<Type>, names: Option<Value>) -> Result<()> {
        match names {
            Some(names) => assign(cx, this, "__abstractmethods__", names),
            None => __abstractmethods__(cx, this).map(|_| _ = this.get(cx).dict.remove(cx, "__abstractmethods__")),
        }
    }

    #[native(getter)]
    fn __annotate__(cx: &mut Context, this: Gc<Type>) -> Result<Option<Value>> {
        if this.get(cx).definition.is_some() {
            return Err(attribute_error(cx, this.into(), "__annotate__"));
        }
        own_bound(cx, this, &["__annotate__", "__annotate_func__"])
    }

    #[native(setter, name = "__annotate__")]
    fn set_annotate(cx: &mut Context, this: Gc<Type>, annotate: Option<Value>) -> Result<()> {
        let annotate = check_annotate(cx, annotate)?;
        if !annotate.is_nil() {
            check_mutable(cx, this, "__annotate__")?.remove(cx, "__annotations_cache__");
        }
        assign(cx, this, "__annotate_func__", annotate)
    }

    #[native(getter)]
    fn __annotations__(cx: &mut Context, this: Gc<Type>) -> Result<Value> {
        if this.get(cx).definition.is_some() {
            return Err(attribute_error(cx, this.into(), "__annotations__"));
        }
        if let Some(known) = own_bound(cx, this, &["__annotations__", "__annotations_cache__"])? {
            return Ok(known);
        }
        let annotate = ops::get_attr(cx, this.into(), "__annotate__")?;
        evaluate_annotations(cx, Some(annotate))
            .inspect(|&annotations| this.get(cx).dict.set(cx, "__annotations_cache__", annotations))
    }

    #[native(setter, name = "__annotations__")]
    fn set_annotations(cx: &mut Context, this: Gc<Type>, annotations: Option<Value>) -> Result<()> {
        let dict = check_mutable(cx, this, "__annotations__")?;
        let name =
            if own(cx, this, &["__annotations__"]).is_some() { "__annotations__" } else { "__annotations_cache__" };
        match annotations {
            Some(annotations) => dict.set(cx, name, annotations),
            None => _ = dict.remove(cx, name).ok_or_else(|| errors::ATTRIBUTE_ERROR.error(cx, "__annotations__"))?,
        }
        ["__annotate__", "__annotate_func__"].into_iter().for_each(|name| _ = dict.remove(cx, name));
        Ok(())
    }

    /// Of CPython's flags, those that say whether it is immutable, a script's, a possible base, and abstract.
    #[native(getter)]
    fn __flags__(cx: &mut Context, this: Gc<Type>) -> Result<u32> {
        let is_abstract = own(cx, this, &["__abstractmethods__"]).map_or(Ok(false), |names| ops::truth(cx, names))?;
        let definition = this.get(cx).definition;
        let flags = [
            (definition.is_some(), 8),
            (definition.is_none(), 9),
            (!definition.is_some_and(|it| it.is_final), 10),
            (is_abstract, 20),
        ];
        Ok(flags.into_iter().map(|(is_set, bit)| u32::from(is_set) << bit).sum())
    }

    /// Libraries only ask whether this is zero.
    #[native(getter)]
    fn __dictoffset__(cx: &Context, this: Gc<Type>) -> i32 {
        -i32::from(this.get(cx).has_dict)
    }

    #[native(getter)]
    fn __weakrefoffset__(cx: &Context, this: Gc<Type>) -> i32 {
        -i32::from(this.get(cx).has_weak_references)
    }
}
