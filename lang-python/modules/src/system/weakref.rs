//! `_weakref`: weak references. `python/_weakref.py` adds the proxies.

use dlr_core::Weak;
use lang_python::import::ModuleDef;
use lang_python::objects::{object, sequence};
use lang_python::prelude::*;

use super::weak_map::WeakMap;

pub static MODULE: ModuleDef = ModuleDef::native("_weakref", &[functions::NATIVES]).classes(&[&REFERENCE]);
static REFERENCE: TypeDef = TypeDef::new(
    "ReferenceType",
    storage::<Reference>,
    &[methods::NATIVES, comparisons::NATIVES, sequence::generic::NATIVES],
)
.module("weakref");

#[derive(Trace)]
struct Reference {
    target: Weak,
    callback: Value,
    hash: Option<i64>,
}

/// The references to each object.
#[derive(Default, Trace)]
struct Referrers(WeakMap<WeakMap<()>>);

/// A reference that dies first must not have its callback called.
#[derive(Trace)]
struct Watcher(Weak);

fn notify(cx: &mut Context, _: Value, watcher: Value) -> Result<()> {
    let Some(reference) = Gc::<Watcher>::from_value(cx, watcher)?.get(cx).0.get() else { return Ok(()) };
    let callback = std::mem::take(&mut Gc::<Reference>::from_value(cx, reference)?.get_mut(cx).callback);
    let result = ops::call(cx, callback, &[reference]);
    object::ignore_error(cx, result, "while calling weakref callback", callback)
}

fn references_to(cx: &Context, target: Value) -> Vec<Value> {
    cx.state::<Referrers>().and_then(|all| all.0.get(target)).map(WeakMap::keys).unwrap_or_default()
}

fn compare(cx: &mut Context, this: Gc<Reference>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let Some(other) = other.downcast::<Reference>(cx) else { return Ok(None) };
    match this.get(cx).target.get().zip(other.get(cx).target.get()) {
        Some((left, right)) => ops::compare(cx, comparison, left, right).map(Some),
        None => Ok(Some((this == other) == (comparison == Comparison::Equal))),
    }
}

lang_python::comparisons! { Gc<Reference>; __eq__ Equal, __ne__ NotEqual }

#[natives]
mod methods {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        target: Value,
        #[default(Value::NIL)] callback: Value,
        _keywords: Keywords,
    ) -> Result<Value> {
        if !target.is_object() || !class_of(cx, target).get(cx).has_weak_references {
            return Err(type_error(format!("cannot create weak reference to '{}' object", type_name(cx, target))));
        }
        let is_plain = |it: &Value| {
            it.shape() == REFERENCE.shape(cx)
                && it.downcast::<Reference>(cx).is_some_and(|it| it.get(cx).callback.is_nil())
        };
        if callback.is_nil()
            && class.is_exactly(cx, &REFERENCE)
            && let Some(known) = references_to(cx, target).into_iter().find(is_plain)
        {
            return Ok(known);
        }
        let reference =
            cx.alloc(class.get(cx).shape, Reference { target: Weak::new(target), callback, hash: None }).into();
        if cx.state::<Referrers>().is_none() {
            cx.set_state(Referrers::default());
        }
        cx.state_mut::<Referrers>().expect("it was just set").0.entry(target).entry(reference);
        if !callback.is_nil() {
            cx.on_unreachable(target, cx.alloc_internal(Watcher(Weak::new(reference))).into(), notify);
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
    fn __repr__(cx: &Context, this: Gc<Reference>) -> Value {
        let describe = |target: Value| format!("to '{}' at {:#x}", class_of(cx, target).full_name(cx), target.bits());
        new_str(
            cx,
            &format!(
                "<weakref at {:#x}; {}>",
                this.value().bits(),
                this.get(cx).target.get().map_or("dead".into(), describe)
            ),
        )
    }

    #[native(getter)]
    fn __callback__(cx: &Context, this: Gc<Reference>) -> Value {
        this.get(cx).callback
    }
}

#[natives]
mod functions {
    #[native]
    fn getweakrefs(cx: &mut Context, target: Value) -> Value {
        new_list(cx, &references_to(cx, target))
    }

    #[native]
    fn getweakrefcount(cx: &mut Context, target: Value) -> usize {
        references_to(cx, target).len()
    }
}
