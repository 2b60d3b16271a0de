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
    /// Only if it is not of a subclass.
    #[inline]
    pub fn exact(cx: &Context, value: Value) -> Option<Self> {
        (value.shape() == TUPLE.shape(cx)).then(|| value.downcast(cx).map(Self))?
    }

    #[inline]
    pub fn of(cx: &Context, value: Value) -> Option<Self> {
        value.downcast(cx).filter(|_| class_of(cx, value).get(cx).layout.is(&TUPLE)).map(Self)
    }
}

/// The same number as CPython's, which is from the rounds of xxHash.
pub(crate) fn hash(cx: &mut Context, items: Gc<List>) -> Result<i64> {
    const PRIME_1: u64 = 11_400_714_785_074_694_791;
    const PRIME_2: u64 = 14_029_467_366_897_019_727;
    const PRIME_5: u64 = 2_870_177_450_012_600_261;
    cx.poll()?;
    let (length, mut hash) = (items.len(cx), PRIME_5);
    for index in 0..length {
        let lane = ops::hash(cx, items.items(cx)[index])? as u64;
        hash = hash.wrapping_add(lane.wrapping_mul(PRIME_2)).rotate_left(31).wrapping_mul(PRIME_1);
    }
    Ok(match hash.wrapping_add(length as u64 ^ PRIME_5 ^ 3_527_539) as i64 {
        -1 => 1_546_275_796,
        hash => hash,
    })
}

#[inline]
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
        hash(cx, this)
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<List>) -> Result<Value> {
        let comma = if this.len(cx) == 1 { "," } else { "" };
        ops::repr_guarded(cx, this.into(), "(...)", |cx| Ok(format!("({}{comma})", sequence::show_items(cx, this)?)))
    }
}
