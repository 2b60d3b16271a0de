//! `super`. The attribute binders do the searching.

use crate::prelude::*;

#[derive(Record)]
#[repr(C)]
pub struct Super {
    #[record(immutable)]
    pub class: Value,
    #[record(immutable)]
    pub receiver: Value,
}

pub static SUPER: TypeDef = TypeDef::new("super", storage::<Super>, &[methods::NATIVES]).sealed();

pub fn new(cx: &Context, class: Gc<Type>, receiver: Value) -> Value {
    SUPER.alloc(cx, Super { class: class.into(), receiver })
}

#[natives]
mod methods {
    fn allocate(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let is_bound = args.len() == 3 && rule.require_shape(&args[1]).holds::<Type>(cx);
        Ok(is_bound.then(|| Expr::prim(Prim::Allocate(SUPER.shape(cx)), Operand::exprs(&args[1..]))))
    }

    #[native(inline = allocate)]
    fn __new__(cx: &Context, _class: Value, start: Option<Gc<Type>>, receiver: Option<Value>) -> Result<Value> {
        let start = start.ok_or_else(|| runtime_error("super(): no arguments"))?;
        Ok(new(cx, start, receiver.ok_or_else(|| unsupported("super() with one argument"))?))
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Super>) -> Value {
        let Super { class, receiver } = *this.get(cx);
        let class = class.downcast::<Type>(cx).map_or("", |class| &class.get(cx).name);
        new_str(cx, &format!("<super: <class '{class}'>, <{} object>>", type_name(cx, receiver)))
    }

    #[native(getter)]
    fn __self__(cx: &Context, this: Gc<Super>) -> Value {
        this.get(cx).receiver
    }

    #[native(getter)]
    fn __thisclass__(cx: &Context, this: Gc<Super>) -> Value {
        this.get(cx).class
    }
}
