//! `_references`: weak references, on which `python/_weakref.py` builds.

use dlr_core::Weak;
use lang_python::import::ModuleDef;
use lang_python::objects::{object, sequence};
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef { classes: &[&REFERENCE], ..ModuleDef::native("_references", &[]) };

static REFERENCE: TypeDef =
    TypeDef::new("ReferenceType", storage::<Reference>, &[methods::NATIVES, sequence::generic::NATIVES])
        .module("weakref");

#[derive(Trace)]
struct Reference {
    target: Weak,
    callback: Value,
    hash: Option<i64>,
}

/// A reference that dies first must not have its callback called.
#[derive(Trace)]
struct Watcher(Weak);

fn notify(cx: &mut Context, _: Value, watcher: Value) -> Result<()> {
    let Some(reference) = Gc::<Watcher>::from_value(cx, watcher)?.get(cx).0.get() else { return Ok(()) };
    let callback = std::mem::take(&mut Gc::<Reference>::from_value(cx, reference)?.get_mut(cx).callback);
    let result = ops::call(cx, callback, &[reference]);
    object::ignore_error(cx, result, "while calling weakref callback")
}

#[natives]
mod methods {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        target: Value,
        #[default(Value::NIL)] callback: Value,
    ) -> Result<Gc<Reference>> {
        let is_data = target.is::<List>(cx)
            || target.is::<Text>(cx)
            || Dict::of(cx, target).is_some()
            || Int::of(cx, target).is_some();
        if !target.is_object()
            || target.as_float().is_some()
            || is_data && class_of(cx, target).get(cx).definition.is_some()
        {
            return Err(type_error(format!("cannot create weak reference to '{}' object", type_name(cx, target))));
        }
        let reference = cx.alloc(class.get(cx).shape, Reference { target: Weak::new(target), callback, hash: None });
        if !callback.is_nil() {
            cx.on_unreachable(target, cx.alloc_internal(Watcher(Weak::new(reference.into()))).into(), notify);
        }
        Ok(reference)
    }

    #[native]
    fn __init__(_this: Value, _target: Value, _callback: Option<Value>) {}

    #[native]
    fn __call__(cx: &mut Context, this: Gc<Reference>) -> Option<Value> {
        this.get(cx).target.get()
    }

    #[native]
    fn __hash__(cx: &mut Context, this: Gc<Reference>) -> Result<i64> {
        let hash = match (this.get(cx).hash, this.get(cx).target.get()) {
            (Some(hash), _) => hash,
            (None, target) => ops::hash(cx, target.ok_or_else(|| type_error("weak object has gone away"))?)?,
        };
        Ok(*this.get_mut(cx).hash.insert(hash))
    }

    #[native]
    fn __eq__(cx: &mut Context, this: Gc<Reference>, other: Value) -> Result<Value> {
        let Some(other) = other.downcast::<Reference>(cx) else { return Ok(not_implemented(cx)) };
        let targets = this.get(cx).target.get().zip(other.get(cx).target.get());
        targets.map_or(Ok((this == other).into()), |(a, b)| ops::rich_compare(cx, Comparison::Equal, a, b))
    }

    #[native(getter)]
    fn __callback__(cx: &Context, this: Gc<Reference>) -> Value {
        this.get(cx).callback
    }
}
