//! `mappingproxy`: a mapping that cannot be changed through it.

use crate::Operator;
use crate::prelude::*;

#[derive(Trace)]
struct Proxy(Value);

pub static MAPPING_PROXY: TypeDef = TypeDef::new(
    "mappingproxy",
    storage::<Proxy>,
    &[methods::NATIVES, forwarded::NATIVES, comparisons::NATIVES, super::sequence::generic::NATIVES],
)
.sealed();

pub fn new(cx: &Context, mapping: Value) -> Value {
    MAPPING_PROXY.alloc(cx, Proxy(mapping))
}

fn unwrapped(cx: &Context, value: Value) -> Value {
    value.downcast::<Proxy>(cx).map_or(value, |proxy| proxy.get(cx).0)
}

fn compare(cx: &mut Context, this: Gc<Proxy>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    ops::compare(cx, comparison, this.get(cx).0, other).map(Some)
}

super::comparisons!(Gc<Proxy>);

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &mut Context, _class: Value, #[named] mapping: Value) -> Result<Value> {
        let is_mapping = !mapping.is::<List>(cx) && class_of(cx, mapping).find(cx, "__getitem__").is_some();
        if is_mapping {
            Ok(new(cx, mapping))
        } else {
            Err(type_error(format!("mappingproxy() argument must be a mapping, not {}", type_name(cx, mapping))))
        }
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Proxy>) -> Result<Value> {
        ops::repr(cx, this.get(cx).0).map(|inner| new_str(cx, &format!("mappingproxy({})", inner.get(cx))))
    }

    #[native]
    fn __getitem__(cx: &mut Context, this: Gc<Proxy>, key: Value) -> Result<Value> {
        ops::get_item(cx, this.get(cx).0, key)
    }

    #[native]
    fn __contains__(cx: &mut Context, this: Gc<Proxy>, key: Value) -> Result<bool> {
        ops::contains(cx, this.get(cx).0, key)
    }

    #[native]
    fn __len__(cx: &mut Context, this: Gc<Proxy>) -> Result<usize> {
        ops::length(cx, this.get(cx).0)
    }

    #[native]
    fn __iter__(cx: &mut Context, this: Gc<Proxy>) -> Result<Value> {
        ops::iter(cx, this.get(cx).0)
    }

    #[native]
    fn __hash__(cx: &mut Context, this: Gc<Proxy>) -> Result<i64> {
        ops::hash(cx, this.get(cx).0)
    }

    #[native]
    fn __or__(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        ops::binary(cx, Operator::Or, unwrapped(cx, this), unwrapped(cx, other))
    }

    #[native]
    fn __ror__(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        __or__(cx, other, this)
    }

    #[native]
    fn __ior__(_this: Value, _other: Value) -> Result<()> {
        Err(type_error("'|=' is not supported by mappingproxy; use '|' instead"))
    }

    #[native]
    fn get(cx: &mut Context, this: Gc<Proxy>, key: Value, #[default(Value::NIL)] default: Value) -> Result<Value> {
        ops::call_method(cx, this.get(cx).0, "get", &[key, default])
    }
}

macro_rules! forwarding {
    ($($name:ident)*) => {
        #[natives]
        mod forwarded {
            $(#[native]
            fn $name(cx: &mut Context, this: Gc<Proxy>) -> Result<Value> {
                ops::call_method(cx, this.get(cx).0, stringify!($name), &[])
            })*
        }
    };
}

forwarding! { __reversed__ __str__ keys values items copy }
