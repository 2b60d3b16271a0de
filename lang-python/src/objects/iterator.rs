//! What built-in iterators share, and those that walk a sequence.

use dlr_core::library::utf8;

use super::generator::{self, Generator};
use super::{range, str};
use crate::prelude::*;

/// A position in a sequence. It is [`Value::MAX_INT`] once the iterator has ended, so that it stays ended.
#[derive(Record)]
#[repr(C)]
pub struct Cursor {
    #[record(immutable)]
    pub source: Value,
    pub position: Value,
}

pub static LIST_ITERATOR: TypeDef = walker("list_iterator", next_item);
pub static TUPLE_ITERATOR: TypeDef = walker("tuple_iterator", next_item);
pub static STR_ITERATOR: TypeDef = walker("str_iterator", next_character);
pub static BYTES_ITERATOR: TypeDef = walker("bytes_iterator", next_byte);
pub static BYTEARRAY_ITERATOR: TypeDef = walker("bytearray_iterator", next_byte);
/// Walks anything that has `__getitem__`.
pub static INDEX_ITERATOR: TypeDef = walker("iterator", next_by_index);

/// A class of iterators that start as [`new`] makes them, and advance by [`step`].
pub const fn walker(name: &'static str, advance: super::class::Advance) -> TypeDef {
    const TABLES: &[&[dlr_core::natives::NativeFunction]] = &[cursor::NATIVES];
    TypeDef::new(name, storage::<Cursor>, TABLES).iterator(advance).sealed()
}

/// Whether it walks a list, a tuple or a string.
pub(crate) fn is_walker(class: &TypeDef) -> bool {
    [&LIST_ITERATOR, &TUPLE_ITERATOR, &STR_ITERATOR].iter().any(|walker| walker.is(class))
}

/// How to pickle an iterator, given a copy of it that can be used up.
pub fn reduce_to_rest(cx: &mut Context, copy: Value) -> Result<Value> {
    let rest = ops::collect(cx, copy)?;
    ops::reduce_to_builtin(cx, "iter", &[rest.into()])
}

/// An iterator of `class` at the start of `source`.
pub fn new(cx: &Context, class: &'static TypeDef, source: Value) -> Value {
    class.alloc(cx, Cursor { source, position: Value::int(0) })
}

/// A tree that does what [`new`] does.
pub(crate) fn start(cx: &Context, class: &'static TypeDef, source: Expr) -> Expr {
    Expr::prim(Prim::Allocate(class.shape(cx)), [source, Expr::int(0)])
}

/// `read` gives the element at a position, and the next position.
#[inline]
pub fn step(
    cx: &mut Context,
    cursor: Value,
    read: impl FnOnce(&mut Context, Value, usize) -> Result<Option<(Value, usize)>>,
) -> Result<Value> {
    let cursor = Gc::<Cursor>::from_value(cx, cursor)?;
    let Cursor { source, position } = *cursor.get(cx);
    let position = position.as_int().filter(|&position| position != Value::MAX_INT);
    let found = position.map_or(Ok(None), |position| read(cx, source, position as usize))?;
    cursor.get_mut(cx).position = Value::int(found.map_or(Value::MAX_INT, |(_, next)| next as i64));
    if found.is_none() && position.is_some() && class_of(cx, source).get(cx).has_weak_references {
        // Its death can be seen, so it is let go. Compiled code that still has it finds the cursor ended regardless.
        let empty = if source.is::<Text>(cx) { new_str(cx, "") } else { new_list(cx, &[]) };
        cursor.get_mut(cx).source = empty;
    }
    Ok(found.map_or(Value::MISSING, |(element, _)| element))
}

fn next_item(cx: &mut Context, cursor: Value) -> Result<Value> {
    step(cx, cursor, |cx, source, at| Ok(Gc::<List>::from_value(cx, source)?.item(cx, at).map(|item| (item, at + 1))))
}

fn next_character(cx: &mut Context, cursor: Value) -> Result<Value> {
    step(cx, cursor, |cx, source, at| {
        let bytes = Gc::<Text>::from_value(cx, source)?.bytes(cx);
        Ok(bytes.get(at).map(|&first| match str::characters(cx).item(cx, first.into()) {
            Some(ascii) => (ascii, at + 1),
            None => {
                let end = utf8::next_boundary(bytes, at);
                (str::from_utf8(cx, &bytes[at..end]), end)
            }
        }))
    })
}

fn next_byte(cx: &mut Context, cursor: Value) -> Result<Value> {
    step(cx, cursor, |cx, source, at| {
        Ok(Gc::<Text>::from_value(cx, source)?.bytes(cx).get(at).map(|&byte| (Value::int(byte.into()), at + 1)))
    })
}

fn next_by_index(cx: &mut Context, cursor: Value) -> Result<Value> {
    step(cx, cursor, |cx, source, at| {
        let item = ops::get_item(cx, source, Value::int(at as i64));
        let item = ops::unless(cx, item, &errors::INDEX_ERROR);
        Ok(ops::unless(cx, item, &errors::STOP_ITERATION)?.flatten().map(|item| (item, at + 1)))
    })
}

/// A tree for the next element of `iterator`, whose shape is required, if it has a fast path.
pub(crate) fn inline_next(cx: &mut Context, rule: &mut RuleBuilder, iterator: &Operand) -> Option<Expr> {
    let definition = class_of(cx, iterator.value).get(cx).definition?;
    if definition.is(&generator::GENERATOR) {
        return generator::inline_send(cx, rule, iterator, &Operand::constant(Value::NIL));
    }
    let cursor = || iterator.expr.clone();
    let source = || cursor().load(Cursor::SOURCE);
    let is_text = !definition.is(&LIST_ITERATOR) && !definition.is(&TUPLE_ITERATOR);
    let (length, characters) = if !is_text {
        (List::LENGTH, None)
    } else if definition.is(&BYTES_ITERATOR) || definition.is(&BYTEARRAY_ITERATOR) {
        (Text::LENGTH, None)
    } else if definition.is(&STR_ITERATOR) {
        let text = iterator.value.downcast::<Cursor>(cx)?.get(cx).source.downcast::<Text>(cx)?;
        rule.branch_on(source().load(Text::IS_ASCII), text.is_ascii(cx))
            .then(|| (Text::LENGTH, Some(str::characters(cx))))?
    } else {
        return range::inline_next(definition, iterator)
            .or_else(|| super::dict::inline_next(cx, definition, iterator))
            .or_else(|| crate::builtins::inline_next(cx, rule, definition, iterator));
    };
    Some(cursor().load(Cursor::POSITION).bind(|position| {
        let advance = cursor().store(Cursor::POSITION, Expr::prim(Prim::IntAdd, [position.clone(), Expr::int(1)]));
        let read = if is_text { Prim::TextByte } else { Prim::ListGet };
        let element = Expr::prim(read, [source(), position.clone()]);
        let element =
            characters.into_iter().fold(element, |byte, all| Expr::prim(Prim::ListGet, [Expr::constant(all), byte]));
        Expr::if_else(
            Expr::prim(Prim::IntInRange, [position, source().load(length)]),
            Expr::sequence([advance, element]),
            Expr::sequence([cursor().store(Cursor::POSITION, Expr::int(Value::MAX_INT)), Expr::missing()]),
        )
    }))
}

#[natives]
pub(crate) mod protocol {
    fn itself(_: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(Some(args[0].expr.clone()))
    }

    #[native(inline = itself)]
    fn __iter__(this: Value) -> Value {
        this
    }

    #[native]
    fn __next__(cx: &mut Context, this: Value) -> Result<Value> {
        if let Some(generator) = Generator::of(cx, this) {
            return generator.step(cx, Value::NIL, Value::MISSING);
        }
        let class = class_of(cx, this);
        let advance =
            std::iter::once(&class).chain(&class.get(cx).ancestors).find_map(|it| it.get(cx).definition?.advance);
        advance.expect("only an iterator has this method")(cx, this)?
            .present()
            .ok_or_else(|| generator::stop_iteration(cx, Value::NIL))
    }
}

#[natives]
mod cursor {
    /// The index of the next element, unless it has ended.
    fn index(cx: &Context, this: Gc<Cursor>) -> Option<usize> {
        let Cursor { source, position } = *this.get(cx);
        let position = position.as_int().filter(|&position| position != Value::MAX_INT)? as usize;
        Some(
            Str::of(cx, source)
                .filter(|_| this.shape() == STR_ITERATOR.shape(cx))
                .map_or(position, |text| text.index_at(cx, position)),
        )
    }

    #[native]
    fn __length_hint__(cx: &mut Context, this: Gc<Cursor>) -> Result<Value> {
        let (source, Some(index)) = (this.get(cx).source, index(cx, this)) else { return Ok(Value::int(0)) };
        if class_of(cx, source).find(cx, "__len__").is_none() {
            return Ok(not_implemented(cx));
        }
        Ok(Value::int(ops::length(cx, source)?.saturating_sub(index) as i64))
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Cursor>) -> Result<Value> {
        let (iter, source) = (ops::builtin(cx, "iter")?, this.get(cx).source);
        let empty = || match this.shape() {
            shape if shape == LIST_ITERATOR.shape(cx) => new_list(cx, &[]),
            shape if shape == STR_ITERATOR.shape(cx) => new_str(cx, ""),
            _ => new_tuple(cx, &[]),
        };
        Ok(match index(cx, this) {
            Some(index) => new_tuple(cx, &[iter, new_tuple(cx, &[source]), Value::int(index as i64)]),
            None => new_tuple(cx, &[iter, new_tuple(cx, &[empty()])]),
        })
    }

    #[native]
    fn __setstate__(cx: &mut Context, this: Gc<Cursor>, position: i64) {
        let (position, text) = (position.clamp(0, Value::MAX_INT - 1) as usize, Str::of(cx, this.get(cx).source));
        let position =
            text.filter(|_| this.shape() == STR_ITERATOR.shape(cx)).map_or(position, |text| text.offset(cx, position));
        if index(cx, this).is_some() {
            this.get_mut(cx).position = Value::int(position as i64);
        }
    }
}
