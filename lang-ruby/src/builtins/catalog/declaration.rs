//! How a built-in class is declared.

use dlr_core::natives::NativeFunction;

use crate::model::method::Intrinsic;
use crate::model::module::Layout;
use crate::prelude::*;

/// Constants that are too many to write out, and are made from their names.
#[derive(Clone, Copy)]
pub struct ConstantFamily {
    pub names: fn() -> Vec<String>,
    pub make: fn(&mut Context, &str) -> Result<Value>,
}

/// What a built-in class is made of.
#[derive(Clone, Copy)]
pub struct Declaration {
    pub name: &'static str,
    pub is_class: bool,
    pub superclass: Option<Builtin>,
    pub(super) includes: &'static [Builtin],
    pub(super) layout: Option<Layout>,
    /// The tags are `private`, `singleton` and `function`, which is both of those.
    pub(super) natives: &'static [&'static [NativeFunction]],
    pub(super) intrinsics: &'static [(&'static str, Intrinsic)],
    pub(super) sources: &'static [&'static str],
    pub(super) constants: Option<ConstantFamily>,
    /// The singleton methods that it does not inherit, such as `new`.
    pub(super) lacks: &'static [&'static str],
}

impl Declaration {
    pub const fn module(name: &'static str) -> Self {
        Self {
            name,
            is_class: false,
            superclass: None,
            includes: &[],
            layout: None,
            natives: &[],
            intrinsics: &[],
            sources: &[],
            constants: None,
            lacks: &[],
        }
    }

    pub const fn class(self, superclass: Option<Builtin>) -> Self {
        Self { is_class: true, superclass, ..self }
    }

    pub const fn includes(self, includes: &'static [Builtin]) -> Self {
        Self { includes, ..self }
    }

    pub const fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    pub const fn natives(self, natives: &'static [&'static [NativeFunction]]) -> Self {
        Self { natives, ..self }
    }

    /// A name may follow a native's tag and a space.
    pub const fn intrinsics(self, intrinsics: &'static [(&'static str, Intrinsic)]) -> Self {
        Self { intrinsics, ..self }
    }

    pub const fn sources(self, sources: &'static [&'static str]) -> Self {
        Self { sources, ..self }
    }

    pub const fn lacks(self, lacks: &'static [&'static str]) -> Self {
        Self { lacks, ..self }
    }

    pub const fn constants(self, family: ConstantFamily) -> Self {
        Self { constants: Some(family), ..self }
    }
}
