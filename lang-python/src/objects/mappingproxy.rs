//! `mappingproxy`: a mapping that cannot be changed through it.

use crate::prelude::*;

#[derive(Trace)]
struct Proxy(Value);

pub static MAPPING_PROXY: TypeDef =
    TypeDef::new("mappingproxy", storage::<Proxy>, &[methods::NATIVES]).unhashable().sealed();

pub fn new(cx: &Context, mapping: Value) -> Value {
    MAPPING_PROXY.alloc(cx, Proxy(mapping))
}

macro_rules! forwarding {
    ($($name:ident)*) => {
        #[natives]
        mod methods {
            #[native]
            fn __new__(cx: &Context, _class: Value, #[named] mapping: Value) -> Value {
                new(cx, mapping)
            }

            #[native]
            fn __repr__(cx: &mut Context, this: Gc<Proxy>) -> Result<Value> {
                ops::repr(cx, this.get(cx).0).map(|inner| new_str(cx, &format!("mappingproxy({})", inner.get(cx))))
            }

            $(#[native]
            fn $name(cx: &mut Context, this: Gc<Proxy>, args: Rest) -> Result<Value> {
                let method = ops::get_attr(cx, this.get(cx).0, stringify!($name))?;
                ops::call_with_dict(cx, method, args.0, None)
            })*
        }
    };
}
forwarding!(__getitem__ __contains__ __len__ __iter__ __reversed__ __eq__ __ne__ __or__ __str__ get keys values items copy);
