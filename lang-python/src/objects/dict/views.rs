//! `keys()`, `values()` and `items()`.

use super::reversed::reversed;
use super::walk::iterate;
use crate::objects::{Tuple, sequence, set};
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Keys,
    Values,
    Items,
}

#[derive(Clone, Copy, Trace)]
pub struct View {
    pub dict: Dict,
    #[trace(skip)]
    pub part: Part,
}

const SET_LIKE: &[&[dlr_core::natives::NativeFunction]] =
    &[view::NATIVES, set::algebra::NATIVES, set::comparisons::NATIVES];
pub static VIEWS: [TypeDef; 3] = [
    TypeDef::new("dict_keys", storage::<View>, SET_LIKE).unhashable().sealed(),
    TypeDef::new("dict_values", storage::<View>, &[view::NATIVES]).sealed(),
    TypeDef::new("dict_items", storage::<View>, SET_LIKE).unhashable().sealed(),
];

pub(super) fn new(cx: &Context, dict: Dict, part: Part) -> Value {
    VIEWS[part as usize].alloc(cx, View { dict, part })
}

pub(crate) fn is_set_like(cx: &Context, value: Value) -> bool {
    value.downcast::<View>(cx).is_some_and(|view| view.get(cx).part != Part::Values)
}

pub fn show_entries(cx: &mut Context, dict: Dict) -> Result<String> {
    let mut text = String::from("{");
    dict.for_each(cx, |cx, key, value| {
        text += if text.len() > 1 { ", " } else { "" };
        ops::write_repr(cx, &mut text, key)?;
        text += ": ";
        ops::write_repr(cx, &mut text, value)
    })?;
    Ok(text + "}")
}

#[natives]
mod view {
    #[native]
    fn __len__(cx: &Context, this: Gc<View>) -> usize {
        this.get(cx).dict.len(cx)
    }

    #[native]
    fn __iter__(cx: &Context, this: Gc<View>) -> Value {
        iterate(cx, this.get(cx).dict, this.get(cx).part)
    }

    #[native]
    fn __reversed__(cx: &mut Context, this: Gc<View>) -> Result<Value> {
        reversed(cx, this.get(cx).dict, this.get(cx).part)
    }

    #[native(getter)]
    fn mapping(cx: &Context, this: Gc<View>) -> Value {
        crate::objects::mappingproxy::new(cx, this.get(cx).dict.into())
    }

    #[native]
    fn __contains__(cx: &mut Context, this: Gc<View>, item: Value) -> Result<bool> {
        let View { dict, part } = *this.get(cx);
        match (part, Tuple::of(cx, item).map(|pair| pair.0.items(cx))) {
            (Part::Keys, _) => Ok(dict.get(cx, item)?.is_some()),
            (Part::Values, _) => ops::search(cx, this.into(), item),
            (Part::Items, Some(&[key, value])) => {
                dict.get(cx, key)?.map_or(Ok(false), |found| ops::equal(cx, found, value))
            }
            (Part::Items, _) => Ok(false),
        }
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Value) -> Result<Value> {
        ops::repr_guarded(cx, this, "...", |cx| {
            let items = ops::collect(cx, this)?;
            Ok(format!("{}([{}])", type_name(cx, this), sequence::show_items(cx, items)?))
        })
    }
}
