//! `Array#pack` and `String#unpack`.

pub mod packing;
mod template;
mod transfer;
pub mod unpacking;

use crate::prelude::*;

fn no_pointers(cx: &Context) -> Error {
    Builtin::NotImplementedError.error(cx, "dlr gives scripts no pointers, so it lacks the directives p and P")
}
