//! `tuple`.

use super::sequence;
use crate::prelude::*;
use crate::state::Common;

pub static TUPLE: TypeDef = TypeDef::new(
    "tuple",
    storage::<List>,
    &[methods::NATIVES, sequence::methods::NATIVES, sequence::comparisons::NATIVES, sequence::generic::NATIVES],
)
.common(Common::Tuple);

/// A tuple, or an instance of a subclass.
#[derive(Clone, Copy)]
pub struct Tuple(pub Gc<List>);
super::value_wrapper!(Tuple, "tuple");

impl Tuple {
    pub fn of(cx: &Context, value: Value) -> Option<Self> {
        value.downcast(cx).filter(|_| TUPLE.has_instance(cx, value)).map(Self)
    }
}

pub fn new_tuple(cx: &Context, items: &[Value]) -> Value {
    List::new(cx, TUPLE.shape(cx), items).into()
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, iterable: Option<Value>, keywords: Keywords) -> Result<Value> {
        ops::refuse_keywords(cx, class, &TUPLE, keywords)?;
        match iterable.unwrap_or_else(|| new_tuple(cx, &[])) {
            tuple if tuple.shape() == class.get(cx).shape && class.is_exactly(cx, &TUPLE) => Ok(tuple),
            iterable => ops::collect_as(cx, class.get(cx).shape, iterable).map(Value::from),
        }
    }

    #[native]
    fn __getnewargs__(cx: &Context, this: Gc<List>) -> Value {
        new_tuple(cx, &[new_tuple(cx, this.items(cx))])
    }
    #[native]
    fn __hash__(cx: &mut Context, this: Gc<List>) -> Result<i64> {
        cx.poll()?;
        let length = this.len(cx);
        let mix = |hash: u64, index| {
            let item = ops::hash(cx, this.items(cx)[index])?;
            Ok::<_, Error>((hash.rotate_left(23) ^ item as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
        };
        (0..length).try_fold(length as u64, mix).map(|hash| ((hash ^ hash >> 31) >> 3) as i64)
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<List>) -> Result<Value> {
        let comma = if this.len(cx) == 1 { "," } else { "" };
        ops::repr_guarded(cx, this.into(), "(...)", |cx| Ok(format!("({}{comma})", sequence::show_items(cx, this)?)))
    }
}
