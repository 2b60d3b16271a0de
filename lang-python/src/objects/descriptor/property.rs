//! `property`.

use super::is_abstract;
use crate::prelude::*;

#[derive(Clone, Default, Trace)]
pub struct Property {
    pub getter: Value,
    pub setter: Value,
    deleter: Value,
    doc: Value,
    /// Whether `doc` is the getter's, and so should not outlive it.
    has_getters_doc: bool,
    name: Option<Value>,
}

pub static PROPERTY: TypeDef = TypeDef::new("property", storage::<Property>, &[methods::NATIVES]);

fn name_of(cx: &mut Context, this: Gc<Property>) -> Result<Option<Value>> {
    match *this.get(cx) {
        Property { name: Some(name), .. } => Ok(Some(name)),
        Property { getter, .. } => ops::try_get_attr(cx, getter, "__name__"),
    }
}

fn invoke(cx: &mut Context, this: Gc<Property>, function: Value, role: &str, args: &[Value]) -> Result<Value> {
    if !function.is_nil() {
        return ops::call(cx, function, args);
    }
    let name = name_of(cx, this)?.map(|name| ops::repr(cx, name)).transpose()?;
    let (name, class) =
        (name.map(|name| format!(" {}", name.get(cx))).unwrap_or_default(), &class_of(cx, args[0]).get(cx).qualname);
    Err(errors::ATTRIBUTE_ERROR.error(cx, format!("property{name} of '{class}' object has no {role}")))
}

/// A property like `this`, with `function` as its getter, setter or deleter.
fn copy(cx: &mut Context, this: Gc<Property>, index: usize, function: Value) -> Result<Value> {
    let Property { getter, setter, deleter, doc, has_getters_doc, name } = *this.get(cx);
    let mut args = [getter, setter, deleter, if has_getters_doc { Value::NIL } else { doc }];
    args[index] = if function.is_nil() { args[index] } else { function };
    let copy = ops::call(cx, class_of(cx, this.into()).into(), &args)?;
    copy.downcast::<Property>(cx).into_iter().for_each(|copy| copy.get_mut(cx).name = name);
    Ok(copy)
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Property> {
        cx.alloc(class.get(cx).shape, Property::default())
    }

    #[native]
    fn __init__(
        cx: &mut Context,
        this: Gc<Property>,
        #[named] fget: OrNil<Value>,
        #[named] fset: OrNil<Value>,
        #[named] fdel: OrNil<Value>,
        #[named] doc: OrNil<Value>,
    ) -> Result<()> {
        let getters_doc =
            fget.0.filter(|_| doc.0.is_none()).map(|getter| ops::try_get_attr(cx, getter, "__doc__")).transpose()?;
        let getters_doc = getters_doc.flatten().filter(|doc| !doc.is_nil());
        let [getter, setter, deleter, doc] =
            [fget.0, fset.0, fdel.0, doc.0.or(getters_doc)].map(Option::unwrap_or_default);
        *this.get_mut(cx) =
            Property { getter, setter, deleter, doc, has_getters_doc: getters_doc.is_some(), name: None };
        if class_of(cx, this.into()).is_exactly(cx, &PROPERTY) {
            return Ok(());
        }
        // A subclass's own `__doc__` would hide it.
        let stored = ops::set_attr(cx, this.into(), "__doc__", doc);
        if getters_doc.is_some() { stored } else { ops::unless(cx, stored, &errors::ATTRIBUTE_ERROR).map(drop) }
    }

    #[native]
    fn __get__(cx: &mut Context, this: Gc<Property>, instance: Value, _class: Option<Value>) -> Result<Value> {
        if instance.is_nil() { Ok(this.into()) } else { invoke(cx, this, this.get(cx).getter, "getter", &[instance]) }
    }

    #[native]
    fn __set__(cx: &mut Context, this: Gc<Property>, instance: Value, value: Value) -> Result<()> {
        invoke(cx, this, this.get(cx).setter, "setter", &[instance, value]).map(drop)
    }

    #[native]
    fn __delete__(cx: &mut Context, this: Gc<Property>, instance: Value) -> Result<()> {
        invoke(cx, this, this.get(cx).deleter, "deleter", &[instance]).map(drop)
    }

    #[native]
    fn __set_name__(cx: &mut Context, this: Gc<Property>, args: Rest) -> Result<()> {
        let &[_, name] = args.0.items(cx) else {
            return Err(type_error(format!(
                "__set_name__() takes 2 positional arguments but {} were given",
                args.0.len(cx)
            )));
        };
        this.get_mut(cx).name = Some(name);
        Ok(())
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
    fn __name__(cx: &mut Context, this: Gc<Property>) -> Result<Value> {
        name_of(cx, this)?
            .ok_or_else(|| errors::ATTRIBUTE_ERROR.error(cx, "'property' object has no attribute '__name__'"))
    }

    #[native(setter, name = "__name__")]
    fn set_name(cx: &mut Context, this: Gc<Property>, name: Option<Value>) {
        this.get_mut(cx).name = name;
    }

    #[native(getter)]
    fn __doc__(cx: &Context, this: Gc<Property>) -> Value {
        this.get(cx).doc
    }

    #[native(setter, name = "__doc__")]
    fn set_doc(cx: &mut Context, this: Gc<Property>, #[default(Value::NIL)] doc: Value) {
        this.get_mut(cx).doc = doc;
    }

    #[native(getter)]
    fn __isabstractmethod__(cx: &mut Context, this: Gc<Property>) -> Result<bool> {
        let Property { getter, setter, deleter, .. } = *this.get(cx);
        Ok(is_abstract(cx, getter)? || is_abstract(cx, setter)? || is_abstract(cx, deleter)?)
    }
}
