//! `functools.cmp_to_key`.

use lang_python::prelude::*;

static KEY: TypeDef = TypeDef::new("KeyWrapper", storage::<Key>, &[methods::NATIVES, comparisons::NATIVES])
    .module("functools")
    .unhashable()
    .sealed();

#[derive(Trace)]
struct Key {
    function: Value,
    /// `None` in the key function itself.
    object: Option<Value>,
}

fn compare(cx: &mut Context, this: Gc<Key>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let other = other.downcast::<Key>(cx).ok_or_else(|| type_error("other argument must be K instance"))?;
    let objects = this.get(cx).object.zip(other.get(cx).object);
    let objects = objects.ok_or_else(|| errors::ATTRIBUTE_ERROR.error(cx, "object"))?;
    let order = ops::call(cx, this.get(cx).function, &[objects.0, objects.1])?;
    ops::compare(cx, comparison, order, Value::int(0)).map(Some)
}
lang_python::comparisons!(Gc<Key>);

#[natives]
mod methods {
    #[native]
    fn __call__(cx: &Context, this: Gc<Key>, #[named] obj: Value) -> Gc<Key> {
        cx.alloc(this.shape(), Key { function: this.get(cx).function, object: Some(obj) })
    }

    #[native(getter)]
    fn obj(cx: &Context, this: Gc<Key>) -> Option<Value> {
        this.get(cx).object
    }

    #[native(getter)]
    fn __text_signature__(cx: &Context, _this: Value) -> Value {
        new_str(cx, "(obj)")
    }
}

#[natives]
pub(super) mod functions {
    /// Makes a key function of a function that compares two values.
    #[native]
    fn cmp_to_key(cx: &Context, #[named] mycmp: Value) -> Value {
        KEY.alloc(cx, Key { function: mycmp, object: None })
    }
}
