//! Weak references and finalisers, under ObjectSpace.

use dlr_core::{Trace, Weak};

use crate::prelude::*;

#[derive(Trace)]
pub struct Reference(Weak);

#[natives]
pub mod methods {
    #[native(singleton)]
    fn __weak(cx: &Context, _this: Value, target: Value) -> Gc<Reference> {
        cx.alloc_internal(Reference(Weak::new(target)))
    }

    /// The target, in an Array that is empty if it has died.
    #[native(singleton)]
    fn __target(cx: &Context, _this: Value, reference: Gc<Reference>) -> Array {
        Array::new(cx, reference.get(cx).0.get().as_slice())
    }

    /// Calls `finalizer` once `object` has died.
    #[native(singleton)]
    fn __on_unreachable(cx: &mut Context, _this: Value, object: Value, finalizer: Value) {
        cx.on_unreachable(object, finalizer, |cx, _, finalizer| match yield_values(cx, finalizer, &[]) {
            Err(stop @ Error::Stop(_)) => Err(stop),
            _ => Ok(()),
        });
    }

    #[native(singleton)]
    fn __collections(cx: &Context, _this: Value) -> usize {
        (cx.stats().minor_collections + cx.stats().full_collections) as usize
    }
}
