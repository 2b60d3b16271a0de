//! `super`. The attribute binders do the searching.

use crate::prelude::*;

#[derive(Record)]
#[repr(C)]
pub struct Super {
    #[record(immutable)]
    pub class: Value,
    /// Nil if it is not bound.
    #[record(immutable)]
    pub receiver: Value,
}

pub static SUPER: TypeDef = TypeDef::new("super", storage::<Super>, &[methods::NATIVES]);

pub fn new(cx: &Context, class: Gc<Type>, receiver: Value) -> Value {
    SUPER.alloc(cx, Super { class: class.into(), receiver })
}

/// The class whose ancestors after `start` are searched for `receiver`.
pub(crate) fn class_to_search(cx: &mut Context, start: Gc<Type>, receiver: Value) -> Result<Gc<Type>> {
    let (itself, actual) = (receiver.downcast::<Type>(cx), class_of(cx, receiver));
    if let Some(class) = itself.into_iter().chain([actual]).find(|class| class.is_subclass(cx, start)) {
        return Ok(class);
    }
    let claimed = ops::try_get_attr(cx, receiver, "__class__")?.and_then(|class| class.downcast::<Type>(cx));
    claimed.filter(|class| class.is_subclass(cx, start)).ok_or_else(|| {
        let (what, actual, wanted) = (
            if itself.is_some() { "type" } else { "instance of" },
            &itself.unwrap_or(actual).get(cx).name,
            &start.get(cx).name,
        );
        type_error(format!("super(type, obj): obj ({what} {actual}) is not an instance or subtype of type ({wanted})."))
    })
}

#[natives]
mod methods {
    fn allocate(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let [class, start, receiver] = args else { return Ok(None) };
        let Some(start) =
            rule.require_same(start).downcast::<Type>(cx).filter(|_| class.value == SUPER.class(cx).into())
        else {
            return Ok(None);
        };
        let is_instance = crate::binders::require_class(cx, rule, receiver).is_subclass(cx, start);
        Ok(is_instance.then(|| Expr::prim(Prim::Allocate(SUPER.shape(cx)), Operand::exprs(&args[1..]))))
    }

    #[native(inline = allocate)]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        start: Option<Value>,
        #[default(Value::NIL)] receiver: Value,
    ) -> Result<Gc<Super>> {
        let start = start.ok_or_else(|| runtime_error("super(): no arguments"))?;
        let start = start
            .downcast::<Type>(cx)
            .ok_or_else(|| type_error(format!("super() argument 1 must be a type, not {}", type_name(cx, start))))?;
        if !receiver.is_nil() {
            class_to_search(cx, start, receiver)?;
        }
        Ok(cx.alloc(class.get(cx).shape, Super { class: start.into(), receiver }))
    }

    /// `__new__` has done everything, but a subclass passes its arguments on to this.
    #[native(inline = |_, _, _| Ok(Some(Expr::nil())))]
    fn __init__(_this: Value, _start: Option<Value>, _receiver: Option<Value>) {}
    #[native]
    fn __get__(cx: &mut Context, this: Gc<Super>, instance: Value, _class: Option<Value>) -> Result<Value> {
        let Super { class, receiver } = *this.get(cx);
        if instance.is_nil() || !receiver.is_nil() {
            Ok(this.into())
        } else {
            ops::call(cx, class_of(cx, this.into()).into(), &[class, instance])
        }
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Super>) -> Result<Value> {
        let receiver =
            __self_class__(cx, this)?.map_or("NULL".into(), |class| format!("<{} object>", class.get(cx).name));
        let class = this.get(cx).class.downcast::<Type>(cx).map_or("", |class| &class.get(cx).name);
        Ok(new_str(cx, &format!("<super: <class '{class}'>, {receiver}>")))
    }

    #[native(getter)]
    fn __self__(cx: &Context, this: Gc<Super>) -> Value {
        this.get(cx).receiver
    }

    #[native(getter)]
    fn __self_class__(cx: &mut Context, this: Gc<Super>) -> Result<Option<Gc<Type>>> {
        let Super { class, receiver } = *this.get(cx);
        class.downcast(cx).filter(|_| !receiver.is_nil()).map(|class| class_to_search(cx, class, receiver)).transpose()
    }

    #[native(getter)]
    fn __thisclass__(cx: &Context, this: Gc<Super>) -> Value {
        this.get(cx).class
    }
}
