//! `None`, `NotImplemented`, `...`, and the class of whatever is not Python's.

use super::object::Instance;
use crate::prelude::*;
use crate::state::Common;

pub static NONE_TYPE: TypeDef =
    TypeDef::new("NoneType", storage::<Instance>, &[none::NATIVES]).sealed().common(Common::None);
pub static NOT_IMPLEMENTED: TypeDef =
    TypeDef::new("NotImplementedType", storage::<Instance>, &[declined::NATIVES]).sealed();
pub static ELLIPSIS: TypeDef = TypeDef::new("ellipsis", storage::<Instance>, &[dots::NATIVES]).sealed();
/// Stands for the class of an object of the host or of another language.
pub static FOREIGN: TypeDef = TypeDef::new("foreign", storage::<Instance>, &[]).module("dlr").sealed();

/// `NotImplemented`.
pub fn not_implemented(cx: &Context) -> Value {
    NOT_IMPLEMENTED.singleton(cx, || Instance {})
}

/// `...`.
pub fn ellipsis(cx: &Context) -> Value {
    ELLIPSIS.singleton(cx, || Instance {})
}

#[natives]
mod none {
    #[native]
    fn __new__(_class: Value) {}

    #[native]
    fn __repr__(cx: &Context, _this: Value) -> Value {
        new_str(cx, "None")
    }

    #[native]
    fn __bool__(_this: Value) -> bool {
        false
    }
}

#[natives]
mod declined {
    #[native]
    fn __new__(cx: &Context, _class: Value) -> Value {
        not_implemented(cx)
    }
    #[native(alias = "__reduce__")]
    fn __repr__(cx: &Context, _this: Value) -> Value {
        new_str(cx, "NotImplemented")
    }

    #[native]
    fn __bool__(_this: Value) -> Result<bool> {
        Err(type_error("NotImplemented should not be used in a boolean context"))
    }
}

#[natives]
mod dots {
    #[native]
    fn __new__(cx: &Context, _class: Value) -> Value {
        ellipsis(cx)
    }
    #[native(alias = "__reduce__")]
    fn __repr__(cx: &Context, _this: Value) -> Value {
        new_str(cx, "Ellipsis")
    }
}
