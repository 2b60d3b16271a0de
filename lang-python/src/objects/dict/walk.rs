//! The iterators of a dict.

use dlr_core::library::Table;

use super::Part;
use crate::binders::native;
use crate::objects::tuple::TUPLE;
use crate::prelude::*;

#[derive(Clone, Copy, Record)]
#[repr(C)]
struct Walk {
    #[record(immutable)]
    dict: Value,
    /// The dict's, when the walk began.
    #[record(immutable)]
    length: Value,
    position: Value,
    /// [`ENDED`] once it has ended.
    remaining: Value,
}

const ENDED: i64 = -1;
const PARTS: [Part; 3] = [Part::Keys, Part::Values, Part::Items];
static ITERATORS: [TypeDef; 3] = [
    walker("dict_keyiterator", |cx, walk| advance(cx, walk, Part::Keys)),
    walker("dict_valueiterator", |cx, walk| advance(cx, walk, Part::Values)),
    walker("dict_itemiterator", |cx, walk| advance(cx, walk, Part::Items)),
];

const fn walker(name: &'static str, advance: crate::objects::class::Advance) -> TypeDef {
    const TABLES: &[&[dlr_core::natives::NativeFunction]] = &[methods::NATIVES];
    TypeDef::new(name, storage::<Walk>, TABLES).iterator(advance).sealed()
}

pub(super) fn iterate(cx: &Context, dict: Dict, part: Part) -> Value {
    let length = Value::int(dict.len(cx) as i64);
    ITERATORS[part as usize].alloc(cx, Walk { dict: dict.into(), length, position: Value::int(0), remaining: length })
}

impl Walk {
    /// The dict, its first length, the position, and what remains.
    #[inline(always)]
    fn parts(self, cx: &Context) -> Result<(Dict, usize, usize, i64)> {
        let [length, position, remaining] =
            [self.length, self.position, self.remaining].map(|it| it.as_int().unwrap_or(0));
        Ok((Dict(Gc::from_value(cx, self.dict)?), length as usize, position as usize, remaining))
    }
}

#[inline]
fn advance(cx: &mut Context, iterator: Value, part: Part) -> Result<Value> {
    let iterator = Gc::<Walk>::from_value(cx, iterator)?;
    let (dict, length, mut position, remaining) = iterator.get(cx).parts(cx)?;
    if remaining == ENDED {
        return Ok(Value::MISSING);
    }
    if dict.len(cx) != length {
        return Err(runtime_error("dictionary changed size during iteration"));
    }
    let pair = dict.next_pair(cx, &mut position);
    let walk = iterator.get_mut(cx);
    (walk.position, walk.remaining) = (Value::int(position as i64), Value::int(pair.map_or(ENDED, |_| remaining - 1)));
    Ok(match (pair, part) {
        (None, _) => Value::MISSING,
        _ if remaining == 0 => return Err(runtime_error("dictionary keys changed during iteration")),
        (Some((key, _)), Part::Keys) => key,
        (Some((_, value)), Part::Values) => value,
        (Some((key, value)), Part::Items) => new_tuple(cx, &[key, value]),
    })
}

/// A tree for the next element, if `class` is one of these iterators. It leaves gaps, views and the end to [`advance`].
pub(crate) fn inline_next(cx: &Context, class: &TypeDef, iterator: &Operand) -> Option<Expr> {
    let part = PARTS[ITERATORS.iter().position(|walker| walker.is(class))?];
    let load = |field| iterator.expr.clone().load(field);
    let add =
        |field, step| iterator.expr.clone().store(field, Expr::prim(Prim::IntAdd, [load(field), Expr::int(step)]));
    let is_plain = Expr::prim(Prim::IntCompare(Comparison::Greater), [load(Walk::REMAINING), Expr::int(0)])
        .and(load(Walk::DICT).load(Table::LENGTH).same(load(Walk::LENGTH)))
        .and(load(Walk::DICT).load(Table::EXTRA[0]).same(Expr::nil()));
    let take = |key, value| {
        let element = match part {
            Part::Keys => key,
            Part::Values => value,
            Part::Items => Expr::prim(Prim::NewList(TUPLE.shape(cx)), [key, value]),
        };
        element.bind(|element| Expr::sequence([add(Walk::POSITION, 1), add(Walk::REMAINING, -1), element]))
    };
    let slowly = native("next", move |cx, args| advance(cx, args[0], part), [iterator.expr.clone()]);
    let quickly = Table::with_entry(load(Walk::DICT), load(Walk::POSITION), take, slowly.clone());
    Some(Expr::if_else(is_plain, quickly, slowly))
}

#[natives]
mod methods {
    #[native]
    fn __length_hint__(cx: &Context, this: Gc<Walk>) -> Result<i64> {
        let (dict, length, _, remaining) = this.get(cx).parts(cx)?;
        Ok(if dict.len(cx) == length { remaining.max(0) } else { 0 })
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Walk>) -> Result<Value> {
        crate::objects::iterator::reduce_to_rest(cx, cx.alloc(this.shape(), *this.get(cx)).into())
    }
}
