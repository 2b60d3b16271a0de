//! `list`.

use dlr_core::library::index;
use dlr_core::library::sort::{self, Order};

use super::sequence;
use super::slice::Subscript;
use super::str::STR;
use super::tuple::TUPLE;
use crate::builtins::loops;
use crate::prelude::*;
use crate::state::Common;

pub static LIST: TypeDef = TypeDef::new(
    "list",
    storage::<List>,
    &[methods::NATIVES, sequence::methods::NATIVES, sequence::comparisons::NATIVES, sequence::generic::NATIVES],
)
.unhashable()
.common(Common::List);

pub fn new_list(cx: &Context, items: &[Value]) -> Value {
    List::new(cx, LIST.shape(cx), items).into()
}

/// A new list of `values` in order. Nothing else may be able to change `values`.
pub fn sorted(cx: &mut Context, values: Gc<List>, key: Option<Value>, reverse: bool) -> Result<Gc<List>> {
    let keys = match key {
        None => values,
        Some(key) => {
            let keys = List::with_capacity(cx, Shape::LIST, values.len(cx));
            ops::for_each(cx, values.into(), |cx, value| ops::call(cx, key, &[value]).map(|key| keys.push(cx, key)))?;
            keys
        }
    };
    let mut is_less = |cx: &mut Context, a, b| ops::compare(cx, Comparison::Less, a, b);
    let is_plain = |cx: &Context, key: Value| [&STR, &TUPLE, &LIST].iter().any(|class| key.shape() == class.shape(cx));
    sort::sorted_by_keys(cx, LIST.shape(cx), values, keys, reverse, Order::NaturalOr(is_plain, &mut is_less))
}

fn replace_contents(cx: &mut Context, list: Gc<List>, contents: Gc<List>) {
    list.truncate(cx, 0);
    list.append(cx, contents);
}

fn assigned_position(cx: &Context, list: Gc<List>, at: i64) -> Result<usize> {
    index::element(at, list.len(cx)).ok_or_else(|| index_error("list assignment index out of range"))
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<List> {
        List::new(cx, class.get(cx).shape, &[])
    }

    fn inline_init(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let [this, source] = args else { return Ok(None) };
        let is_empty = Gc::<List>::from_value(cx, this.value)?.is_empty(cx);
        let is_empty = rule.branch_on(this.expr.clone().load(List::LENGTH).same(Expr::int(0)), is_empty);
        Ok(is_empty.then(|| loops::extend(cx, rule, this, source)).flatten())
    }

    #[native(inline = inline_init)]
    fn __init__(cx: &mut Context, this: Gc<List>, iterable: Option<Value>, keywords: Keywords) -> Result<()> {
        // A subclass's own `__new__` may have had a use for them.
        if !keywords.0.is_empty(cx)
            && class_of(cx, this.into()).find(cx, "__new__") == LIST.class(cx).find(cx, "__new__")
        {
            return Err(type_error("list() takes no keyword arguments"));
        }
        this.truncate(cx, 0);
        iterable.map_or(Ok(()), |iterable| ops::extend(cx, this, iterable))
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<List>) -> Result<Value> {
        ops::repr_guarded(cx, this.into(), "[...]", |cx| Ok(format!("[{}]", sequence::show_items(cx, this)?)))
    }

    #[native]
    fn __setitem__(cx: &mut Context, this: Gc<List>, subscript: Value, value: Value) -> Result<()> {
        let bounds = match Subscript::of(cx, subscript, "list")? {
            Subscript::Index(at) => return assigned_position(cx, this, at).map(|at| this.items_mut(cx)[at] = value),
            Subscript::Slice(bounds) => bounds,
        };
        if !ops::is_iterable(cx, value) {
            return Err(type_error("must assign iterable to extended slice"));
        }
        let values = smallvec::SmallVec::<[Value; 32]>::from_slice(ops::items_of(cx, value)?.items(cx));
        let slice = bounds.within(this.len(cx));
        match slice.range() {
            Some(range) => this.splice(cx, range, &values),
            None if values.len() == slice.count => {
                slice.positions().zip(values).for_each(|(at, value)| this.items_mut(cx)[at] = value)
            }
            None => {
                return Err(value_error(format!(
                    "attempt to assign sequence of size {} to extended slice of size {}",
                    values.len(),
                    slice.count
                )));
            }
        }
        Ok(())
    }

    #[native]
    fn __delitem__(cx: &mut Context, this: Gc<List>, subscript: Value) -> Result<()> {
        let slice = match Subscript::of(cx, subscript, "list")? {
            Subscript::Index(at) => return assigned_position(cx, this, at).map(|at| this.splice(cx, at..at + 1, &[])),
            Subscript::Slice(bounds) => bounds.within(this.len(cx)),
        };
        if let Some(range) = slice.range() {
            this.splice(cx, range, &[]);
            return Ok(());
        }
        slice.positions().for_each(|at| this.items_mut(cx)[at] = Value::MISSING);
        let kept: Vec<Value> = this.items(cx).iter().filter_map(|item| item.present()).collect();
        this.splice(cx, 0..this.len(cx), &kept);
        Ok(())
    }

    #[native]
    fn __iadd__(cx: &mut Context, this: Gc<List>, iterable: Value) -> Result<Gc<List>> {
        ops::extend(cx, this, iterable).map(|()| this)
    }

    #[native]
    fn __imul__(cx: &mut Context, this: Gc<List>, count: Value) -> Result<Value> {
        let Some(repeated) = sequence::repeated(cx, this, count)? else { return Ok(not_implemented(cx)) };
        replace_contents(cx, this, repeated);
        Ok(this.into())
    }

    fn inline_append(_: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(Some(Expr::sequence([Expr::prim(Prim::ListPush, Operand::exprs(args)), Expr::nil()])))
    }

    #[native(inline = inline_append)]
    fn append(cx: &mut Context, this: Gc<List>, item: Value) {
        this.push(cx, item);
    }

    fn inline_extend(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(loops::extend(cx, rule, &args[0], &args[1]))
    }

    #[native(inline = inline_extend)]
    fn extend(cx: &mut Context, this: Gc<List>, iterable: Value) -> Result<()> {
        ops::extend(cx, this, iterable)
    }

    #[native]
    fn insert(cx: &mut Context, this: Gc<List>, at: i64, item: Value) {
        let at = index::clamp(at, this.len(cx));
        this.splice(cx, at..at, &[item]);
    }

    #[native]
    fn pop(cx: &mut Context, this: Gc<List>, #[default(-1)] at: i64) -> Result<Value> {
        let problem = if this.is_empty(cx) { "pop from empty list" } else { "pop index out of range" };
        let at = index::element(at, this.len(cx)).ok_or_else(|| index_error(problem))?;
        let item = this.items(cx)[at];
        match at {
            _ if at + 1 == this.len(cx) => this.truncate(cx, at),
            0 => _ = this.pop_front(cx),
            _ => this.splice(cx, at..at + 1, &[]),
        }
        Ok(item)
    }

    #[native]
    fn remove(cx: &mut Context, this: Gc<List>, item: Value) -> Result<()> {
        let at = sequence::position(cx, this, item, 0, usize::MAX)?
            .ok_or_else(|| value_error("list.remove(x): x not in list"))?;
        let length = this.len(cx);
        this.splice(cx, at.min(length)..(at + 1).min(length), &[]);
        Ok(())
    }

    #[native]
    fn __reversed__(cx: &Context, this: Gc<List>) -> Value {
        crate::builtins::reversed_list(cx, this)
    }
    #[native]
    fn clear(cx: &mut Context, this: Gc<List>) {
        this.truncate(cx, 0);
    }

    #[native]
    fn copy(cx: &Context, this: Gc<List>) -> Value {
        new_list(cx, this.items(cx))
    }

    #[native]
    fn reverse(cx: &mut Context, this: Gc<List>) {
        this.items_mut(cx).reverse();
    }

    /// Sorts the list in place. It looks empty while that goes on.
    #[native]
    fn sort(
        cx: &mut Context,
        this: Gc<List>,
        #[keyword] key: OrNil<Value>,
        #[keyword]
        #[default(false)]
        reverse: bool,
    ) -> Result<()> {
        let values = List::new(cx, Shape::LIST, this.items(cx));
        this.truncate(cx, 0);
        let outcome = sorted(cx, values, key.0, reverse);
        let was_changed = !this.is_empty(cx);
        replace_contents(cx, this, *outcome.as_ref().unwrap_or(&values));
        outcome.and_then(|_| if was_changed { Err(value_error("list modified during sort")) } else { Ok(()) })
    }
}
