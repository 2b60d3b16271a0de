//! The hash functions under `Digest::Base`.

use dlr_core::Encoding;
use dlr_library::digest::Hasher;
use lang_ruby::prelude::*;

#[natives]
pub mod functions {
    #[native]
    fn __start(cx: &Context, _this: Value, name: Name) -> Result<Gc<Hasher>> {
        let hasher = Hasher::named(&name).ok_or_else(|| argument_error(cx, format!("unknown digest {name}")))?;
        Ok(cx.alloc_internal(hasher))
    }

    /// A new state, so that copies of a digest can share the old one.
    #[native]
    fn __updated(cx: &Context, _this: Value, hasher: Gc<Hasher>, text: Str) -> Result<Gc<Hasher>> {
        Ok(cx.alloc_internal(hasher.get(cx).updated(cx, text.bytes(cx))?))
    }

    #[native]
    fn __finish(cx: &Context, _this: Value, hasher: Gc<Hasher>) -> Str {
        Str::new(cx, Encoding::BINARY, &hasher.get(cx).digest())
    }

    #[native]
    fn __block_length(cx: &Context, _this: Value, hasher: Gc<Hasher>) -> usize {
        hasher.get(cx).algorithm().block_size
    }
}
