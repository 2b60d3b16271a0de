//! `type`.

use super::bases::{self, winning_metaclass};
use super::create::NewClass;
use crate::binders::Instantiate;
use crate::objects::{Tuple, object};
use crate::prelude::*;
use crate::state::Common;

/// The class of classes.
pub static TYPE: TypeDef = TypeDef::new(
    "type",
    storage::<Type>,
    &[members::NATIVES, super::attributes::members::NATIVES, object::access::NATIVES],
)
.with_dict()
.common(Common::Type);

pub(super) fn values(classes: &[Gc<Type>]) -> Vec<Value> {
    classes.iter().map(|class| class.value()).collect()
}

pub(super) fn checked_name(cx: &mut Context, name: Str) -> Result<Name> {
    crate::codecs::check_encodable(cx, name)?;
    if name.bytes(cx).contains(&0) {
        Err(value_error("type name must not contain null characters"))
    } else {
        Ok(name.name(cx))
    }
}

#[natives]
mod members {
    #[native]
    fn __new__(
        cx: &mut Context,
        metaclass: Gc<Type>,
        name: Str,
        bases: Tuple,
        attributes: Dict,
        keywords: Keywords,
    ) -> Result<Value> {
        for index in 0..bases.0.len(cx) {
            let base = bases.0.items(cx)[index];
            if !base.is::<Type>(cx) && ops::try_get_attr(cx, base, "__mro_entries__")?.is_some() {
                return Err(type_error("type() doesn't support MRO entry resolution; use types.new_class()"));
            }
        }
        let winner = winning_metaclass(cx, metaclass, bases.0)?;
        if winner != metaclass && winner.find(cx, "__new__") != TYPE.class(cx).find(cx, "__new__") {
            let new = ops::get_attr(cx, winner.into(), "__new__")?;
            return ops::forward(
                cx,
                new,
                &[winner.into(), name.into(), bases.into(), attributes.into()],
                None,
                keywords,
            );
        }
        let attributes = if Dict::exact(cx, attributes.into()).is_some() { attributes } else { attributes.copy(cx)? };
        NewClass { metaclass: winner, name: checked_name(cx, name)?, bases: bases.0, attributes, keywords }.create(cx)
    }

    #[native]
    fn __init__(cx: &Context, _this: Value, args: Rest, _keywords: Keywords) -> Result<()> {
        if matches!(args.0.len(cx), 1 | 3) { Ok(()) } else { Err(type_error("type.__init__() takes 1 or 3 arguments")) }
    }

    #[native]
    fn __call__(cx: &mut Context, this: Value, args: Rest, keywords: Keywords) -> Result<Value> {
        ops::spread(cx, Instantiate, this, &[], Some(args.0), keywords)
    }

    #[native(class)]
    fn __prepare__(cx: &Context, _class: Value, _args: Rest, _keywords: Keywords) -> Dict {
        Dict::new(cx)
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Type>) -> Value {
        new_str(cx, &format!("<class '{}'>", this.full_name(cx)))
    }

    #[native]
    fn __instancecheck__(cx: &mut Context, this: Value, instance: Value) -> Result<bool> {
        crate::builtins::is_plain_instance(cx, instance, this)
    }

    #[native]
    fn __subclasscheck__(cx: &mut Context, this: Value, other: Value) -> Result<bool> {
        crate::builtins::is_plain_subclass(cx, other, this)
    }

    #[native]
    fn __subclasses__(cx: &Context, this: Gc<Type>) -> Value {
        let built_in = crate::builtins::classes(cx).filter(|class| class.get(cx).bases.contains(&this));
        new_list(cx, &values(&built_in.chain(bases::subclasses(cx, this)).collect::<Vec<_>>()))
    }

    #[native]
    fn __or__(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        crate::import::call_library(cx, "_generics", "union", &[this, other])
    }

    #[native]
    fn __ror__(cx: &mut Context, this: Value, other: Value) -> Result<Value> {
        __or__(cx, other, this)
    }

    #[native]
    fn __dir__(cx: &mut Context, this: Gc<Type>) -> Value {
        object::attribute_names(cx, Some(this), Vec::new())
    }

    #[native]
    fn mro(cx: &Context, this: Gc<Type>) -> Result<Value> {
        Ok(new_list(cx, &values(&[vec![this], bases::linearize(cx, &this.get(cx).bases)?].concat())))
    }
}
