//! Bound methods.

use super::builtin::Builtin;
use super::object;
use crate::prelude::*;

#[derive(Record)]
#[repr(C)]
pub struct Method {
    #[record(immutable)]
    pub function: Value,
    #[record(immutable)]
    pub receiver: Value,
}

pub static METHOD: TypeDef =
    TypeDef::new("method", storage::<Method>, &[methods::NATIVES, comparisons::NATIVES]).sealed();
static BUILTIN_METHOD: TypeDef =
    TypeDef::new("builtin_function_or_method", storage::<Method>, &[methods::NATIVES, comparisons::NATIVES]).sealed();

fn class_for(cx: &Context, function: Value) -> &'static TypeDef {
    if function.is::<Builtin>(cx) { &BUILTIN_METHOD } else { &METHOD }
}

pub fn new(cx: &Context, function: Value, receiver: Value) -> Value {
    class_for(cx, function).alloc(cx, Method { function, receiver })
}

/// A tree that makes a bound method.
pub(crate) fn bind(cx: &Context, function: &Operand, receiver: Expr) -> Expr {
    Expr::prim(Prim::Allocate(class_for(cx, function.value).shape(cx)), [function.expr.clone(), receiver])
}

fn compare(cx: &mut Context, this: Gc<Method>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let parts = |method: Gc<Method>| (method.get(cx).function, method.get(cx).receiver);
    Ok(other.downcast(cx).map(|other| (parts(this) == parts(other)) == (comparison == Comparison::Equal)))
}
super::comparisons!(Gc<Method>; __eq__ Equal, __ne__ NotEqual);

/// For the classes of functions that take the instance through which they are reached.
#[natives]
pub(crate) mod binding {
    #[native]
    fn __get__(cx: &Context, this: Value, instance: Value, _class: Option<Value>) -> Value {
        if instance.is_nil() { this } else { new(cx, this, instance) }
    }
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, _class: Value, function: Value, instance: Value) -> Value {
        METHOD.alloc(cx, Method { function, receiver: instance })
    }

    #[native]
    fn __call__(cx: &mut Context, this: Value, args: Rest, keywords: Keywords) -> Result<Value> {
        ops::forward(cx, this, &[], Some(args.0), keywords)
    }

    #[native]
    fn __hash__(cx: &Context, this: Gc<Method>) -> i64 {
        ((this.get(cx).function.bits() ^ this.get(cx).receiver.bits()) >> 4) as i64
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Method>) -> Result<Value> {
        let Method { function, receiver } = *this.get(cx);
        if let Some(builtin) = function.downcast::<Builtin>(cx) {
            let kind = format!("built-in method {} of {} object", builtin.get(cx).name, type_name(cx, receiver));
            return Ok(new_str(cx, &object::describe(&kind, receiver)));
        }
        let name = ops::try_get_attr(cx, function, "__qualname__")?.and_then(|name| Str::of(cx, name));
        let receiver = ops::repr(cx, receiver)?;
        Ok(new_str(cx, &format!("<bound method {} of {}>", name.map_or("?", |name| name.get(cx)), receiver.get(cx))))
    }

    #[native(getter)]
    fn __func__(cx: &Context, this: Gc<Method>) -> Value {
        this.get(cx).function
    }

    #[native(getter)]
    fn __self__(cx: &Context, this: Gc<Method>) -> Value {
        this.get(cx).receiver
    }

    #[native(getter)]
    fn __doc__(cx: &mut Context, this: Gc<Method>) -> Result<Value> {
        ops::get_attr(cx, this.get(cx).function, "__doc__")
    }
}
