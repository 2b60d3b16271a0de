//! `functools.partial`, and its `Placeholder`.

use std::sync::Arc;

use dlr_core::Native;
use dlr_core::library::{Entry, Table};
use dlr_core::protocol::CallShape;
use lang_python::binders::{Call, field};
use lang_python::objects::object::{self, Instance};
use lang_python::objects::{Tuple, method, sequence, tuple};
use lang_python::prelude::*;

use super::getters::show_arguments;

pub static PARTIAL: TypeDef = TypeDef::new(
    "partial",
    storage::<Partial>,
    &[methods::NATIVES, method::binding::NATIVES, object::attributes::NATIVES, sequence::generic::NATIVES],
)
.module("functools")
.with_dict();
pub static PLACEHOLDER: TypeDef =
    TypeDef::new("_PlaceholderType", storage::<Instance>, &[gap::NATIVES]).module("functools").sealed();

/// A call is inlined only with fewer stored arguments of each kind than this.
const MAX_STORED: usize = 8;
#[derive(Record)]
#[repr(C)]
struct Partial {
    function: Value,
    /// A tuple.
    args: Value,
    /// A dict, which scripts may change.
    keywords: Value,
    /// How many of `args` are placeholders.
    gaps: Value,
}

pub fn placeholder(cx: &Context) -> Value {
    PLACEHOLDER.singleton(cx, || Instance {})
}

impl Partial {
    fn new(cx: &Context, function: Value, args: &[Value], keywords: Dict) -> Result<Self> {
        let gap = placeholder(cx);
        if args.last() == Some(&gap) {
            return Err(type_error("trailing Placeholders are not allowed"));
        }
        let gaps = Value::int(args.iter().filter(|&&arg| arg == gap).count() as i64);
        Ok(Self { function, args: new_tuple(cx, args), keywords: keywords.into(), gaps })
    }

    /// Its own arguments with the first of `given` in their gaps, and then the rest.
    fn merged(&self, cx: &Context, given: Gc<List>) -> Result<Gc<List>> {
        let (own, gap) = (Gc::<List>::from_value(cx, self.args)?.items(cx), placeholder(cx));
        let mut given = given.items(cx).iter().copied();
        let mut all: Vec<_> =
            own.iter().map(|&arg| if arg == gap { given.next().unwrap_or(gap) } else { arg }).collect();
        all.extend(given);
        Ok(List::new(cx, Shape::LIST, &all))
    }
}

/// A partial that does nothing but call, and so can be merged into another.
fn plain(cx: &mut Context, function: Value) -> Option<Gc<Partial>> {
    let partial = function.downcast(cx)?;
    let calls_plainly = class_of(cx, function).find(cx, "__call__") == PARTIAL.class(cx).find(cx, "__call__");
    (calls_plainly && Dict::view(cx, function).is_empty(cx)).then_some(partial)
}

/// The names of a few keywords, and the test of whether another table of that length has the same.
fn keyword_names(cx: &Context, named: Gc<Table>, table: &Expr) -> Option<(Arc<[Name]>, Expr)> {
    let name = |entry: Entry| Str::of(cx, entry.key)?.0.as_str(cx).map(Name::new);
    let names: Arc<[Name]> = named.entries(cx).take(MAX_STORED).map(name).collect::<Option<_>>()?;
    let wanted = names.clone();
    let compare = move |cx: &mut Context, args: &[Value]| {
        let mut pairs = Gc::<Table>::from_value(cx, args[0])?.entries(cx).zip(&*wanted);
        Ok(pairs.all(|(entry, name)| Str::of(cx, entry.key).is_some_and(|key| key.bytes(cx) == name.as_bytes())).into())
    };
    let has_names = Native::new("has_keywords", compare).call([table.clone()]).same(Expr::constant(Value::TRUE));
    (names.len() == named.len(cx)).then_some((names, has_names))
}

fn keyword_value(table: &Expr, at: usize) -> Expr {
    let read = move |cx: &mut Context, args: &[Value]| {
        Ok(Gc::<Table>::from_value(cx, args[0])?.entries(cx).nth(at).map_or(Value::NIL, |entry| entry.value))
    };
    Native::new("keyword", read).call([table.clone()])
}
#[natives]
mod methods {
    /// Makes a function that calls the first argument with the others, and then with its own.
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, function: Value, args: Rest, keywords: Keywords) -> Result<Value> {
        if !ops::is_callable(cx, function) {
            return Err(type_error("the first argument must be callable"));
        }
        if keywords.0.items(cx).contains(&placeholder(cx)) {
            return Err(type_error("Placeholder cannot be passed as a keyword argument"));
        }
        let mut partial = Partial::new(cx, function, args.0.items(cx), Dict::new(cx))?;
        if let Some(inner) = plain(cx, function) {
            let named = Dict::from_value(cx, inner.get(cx).keywords)?.copy(cx)?;
            partial = Partial::new(cx, inner.get(cx).function, inner.get(cx).merged(cx, args.0)?.items(cx), named)?;
        }
        Dict::from_value(cx, partial.keywords)?.add_keywords(cx, keywords)?;
        Ok(cx.alloc(class.get(cx).shape, partial).into())
    }

    /// Without gaps or more keywords, it is one call.
    fn inline(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let partial = Gc::<Partial>::from_value(cx, args[0].value)?.get(cx);
        let (stored, named) = (Gc::<List>::from_value(cx, partial.args)?, Dict::from_value(cx, partial.keywords)?.0);
        let [list, table] = [Partial::ARGS, Partial::KEYWORDS].map(|place| args[0].expr.clone().load(place));
        rule.require_shape(&field(&args[0], Partial::ARGS, partial.args));
        rule.require_shape(&field(&args[0], Partial::KEYWORDS, partial.keywords));
        let length = list.clone().load(List::LENGTH);
        let Some((keywords, has_keywords)) = keyword_names(cx, named, &table) else { return Ok(None) };
        let conditions = [
            (args[0].expr.clone().load(Partial::GAPS).same(Expr::int(0)), partial.gaps == Value::int(0)),
            (table.clone().load(Table::EXTRA[0]).same(Expr::nil()), named.get(cx).extra[0].is_nil()),
            (Expr::prim(Prim::IntInRange, [length.clone(), Expr::int(MAX_STORED as i64)]), stored.len(cx) < MAX_STORED),
        ];
        if !conditions.into_iter().all(|(test, holds)| rule.branch_on(test, holds)) {
            return Ok(None);
        }
        rule.require(length.same(Expr::int(stored.len(cx) as i64)));
        rule.require(table.clone().load(Table::LENGTH).same(Expr::int(keywords.len() as i64)));
        let first = (0..stored.len(cx)).map(|at| Expr::prim(Prim::ListGet, [list.clone(), Expr::int(at as i64)]));
        let all =
            [args[0].expr.clone().load(Partial::FUNCTION)].into_iter().chain(first).chain(Operand::exprs(&args[1..]));
        let all = all.chain((0..keywords.len()).map(|at| keyword_value(&table, at)));
        let call = CallShape { keywords, ..CallShape::positional(stored.len(cx) + args.len() - 1) };
        let direct = Expr::dynamic(Call(call), all);
        let general = Native::new("partial", |cx, args| {
            let [given, none] = [&args[1..], &[]].map(|items| List::new(cx, Shape::LIST, items));
            __call__(cx, Gc::from_value(cx, args[0])?, Rest(given), Keywords(none))
        });
        Ok(Some(if named.is_empty(cx) {
            direct
        } else {
            Expr::if_else(has_keywords, direct, general.call(Operand::exprs(args)))
        }))
    }

    #[native(inline = inline)]
    fn __call__(cx: &mut Context, this: Gc<Partial>, args: Rest, keywords: Keywords) -> Result<Value> {
        cx.poll()?;
        let (partial, given) = (this.get(cx), args.0.len(cx));
        let (function, gaps) = (partial.function, usize::from_value(cx, partial.gaps)?);
        if given < gaps {
            let counts = format!("expected at least {gaps}, got {given}");
            return Err(type_error(format!("missing positional arguments in 'partial' call; {counts}")));
        }
        let (all, mut named) = (partial.merged(cx, args.0)?, Dict::from_value(cx, partial.keywords)?);
        if named.is_empty(cx) {
            return ops::forward(cx, function, &[], Some(all), keywords);
        }
        if !keywords.0.is_empty(cx) {
            named = named.copy(cx)?;
            named.add_keywords(cx, keywords)?;
        }
        ops::call_with_dict(cx, function, all, Some(named))
    }

    #[native(getter)]
    fn func(cx: &Context, this: Gc<Partial>) -> Value {
        this.get(cx).function
    }

    #[native(getter)]
    fn args(cx: &Context, this: Gc<Partial>) -> Value {
        this.get(cx).args
    }

    #[native(getter)]
    fn keywords(cx: &Context, this: Gc<Partial>) -> Value {
        this.get(cx).keywords
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Partial>) -> Result<Value> {
        ops::repr_guarded(cx, this.into(), "...", |cx| {
            let Partial { function, args, keywords, .. } = *this.get(cx);
            let all = List::new(cx, tuple::TUPLE.shape(cx), &[function]);
            ops::extend(cx, all, args)?;
            let shown = show_arguments(cx, all, Dict::from_value(cx, keywords)?.flattened(cx))?;
            Ok(format!("{}({shown})", class_of(cx, this.into()).full_name(cx)))
        })
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Partial>) -> Value {
        let Partial { function, args, keywords, .. } = *this.get(cx);
        let attributes = Some(Dict::of_names(cx, this.into())).filter(|attributes| !attributes.is_empty(cx));
        let state = new_tuple(cx, &[function, args, keywords, attributes.map_or(Value::NIL, Value::from)]);
        new_tuple(cx, &[class_of(cx, this.into()).into(), new_tuple(cx, &[function]), state])
    }

    #[native]
    fn __setstate__(cx: &mut Context, this: Gc<Partial>, state: Value) -> Result<()> {
        let invalid = || type_error("invalid partial state");
        let &[function, args, keywords, attributes] = Tuple::of(cx, state).ok_or_else(invalid)?.0.items(cx) else {
            return Err(invalid());
        };
        let dict = |cx: &Context, given: Value| if given.is_nil() { Some(Dict::new(cx)) } else { Dict::of(cx, given) };
        let (keywords, attributes) = dict(cx, keywords).zip(dict(cx, attributes)).ok_or_else(invalid)?;
        let args = Tuple::of(cx, args).filter(|_| ops::is_callable(cx, function)).ok_or_else(invalid)?;
        let keywords = Dict::exact(cx, keywords.into()).map_or_else(|| keywords.copy(cx), Ok)?;
        let partial = Partial::new(cx, function, args.0.items(cx), keywords)?;
        let args = if args.0.shape() == tuple::TUPLE.shape(cx) { args.into() } else { partial.args };
        *this.get_mut(cx) = Partial { args, ..partial };
        let attributes = attributes.copy(cx)?;
        ops::set_attr(cx, this.into(), "__dict__", attributes.into())
    }
}

#[natives]
mod gap {
    #[native]
    fn __new__(cx: &Context, _class: Value) -> Value {
        placeholder(cx)
    }

    #[native(alias = "__reduce__")]
    fn __repr__(cx: &Context, _this: Value) -> Value {
        new_str(cx, "Placeholder")
    }
}
