//! Bound methods.

use super::builtin::{self, Builtin};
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
static BUILTIN_METHOD: TypeDef = TypeDef::new("", storage::<Method>, &[]).form_of(&builtin::BUILTIN_FUNCTION);

fn class_for(cx: &Context, function: Value) -> &'static TypeDef {
    match function.is::<Builtin>(cx) {
        true if function.shape() == builtin::SLOT_WRAPPER.shape(cx) => &builtin::METHOD_WRAPPER,
        true => &BUILTIN_METHOD,
        false => &METHOD,
    }
}

pub fn new(cx: &Context, function: Value, receiver: Value) -> Value {
    class_for(cx, function).alloc(cx, Method { function, receiver })
}

/// A tree that makes a bound method.
pub(crate) fn bind(cx: &Context, function: &Operand, receiver: Expr) -> Expr {
    Expr::prim(Prim::Allocate(class_for(cx, function.value).shape(cx)), [function.expr.clone(), receiver])
}

fn parts(cx: &Context, value: Value) -> (Value, Value) {
    value
        .downcast::<Method>(cx)
        .map_or((value, Value::MISSING), |method| (method.get(cx).function, method.get(cx).receiver))
}

pub(super) fn hash(cx: &Context, method: Value) -> i64 {
    let (function, receiver) = parts(cx, method);
    ((function.bits() ^ receiver.bits()) >> 4) as i64
}

fn compare(cx: &mut Context, this: Value, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    Ok((class_of(cx, this) == class_of(cx, other))
        .then(|| (parts(cx, this) == parts(cx, other)) == (comparison == Comparison::Equal)))
}

super::comparisons! { Value; __eq__ Equal, __ne__ NotEqual }

/// For the classes of functions that take the instance through which they are reached.
#[natives]
pub mod binding {
    #[native]
    fn __get__(cx: &Context, this: Value, instance: OrNil<Value>, class: OrNil<Value>) -> Result<Value> {
        instance.0.or(class.0).ok_or_else(|| type_error("__get__(None, None) is invalid"))?;
        Ok(instance.0.map_or(this, |instance| new(cx, this, instance)))
    }
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &mut Context, _class: Value, function: Value, instance: Value) -> Result<Value> {
        if !ops::is_callable(cx, function) {
            return Err(type_error("first argument must be callable"));
        }
        if instance.is_nil() {
            return Err(type_error("instance must not be None"));
        }
        Ok(METHOD.alloc(cx, Method { function, receiver: instance }))
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Method>) -> Result<Value> {
        let name = ops::get_attr(cx, this.get(cx).function, "__name__")?;
        ops::reduce_to_builtin(cx, "getattr", &[this.get(cx).receiver, name])
    }

    #[native]
    fn __call__(cx: &mut Context, this: Value, args: Rest, keywords: Keywords) -> Result<Value> {
        ops::forward(cx, this, &[], Some(args.0), keywords)
    }

    /// It is bound already.
    #[native]
    fn __get__(this: Value, _instance: Value, _class: Option<Value>) -> Value {
        this
    }
    #[native]
    fn __hash__(cx: &Context, this: Value) -> i64 {
        hash(cx, this)
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Method>) -> Result<Value> {
        let Method { function, receiver } = *this.get(cx);
        let name = ops::try_get_attr(cx, function, "__qualname__")?
            .map_or_else(|| ops::try_get_attr(cx, function, "__name__"), |name| Ok(Some(name)))?;
        let name = name.and_then(|name| Str::of(cx, name));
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
