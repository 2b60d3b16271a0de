//! Code objects. There is no bytecode behind them, only what describes a function.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use dlr_core::{Capture, Cell, Closure, FastMap, Lambda, Prototype, Tracer, Weak};

use super::locals_of;
use super::{CodeInfo, CodeKind};
use crate::lower::{self, Options};
use crate::objects::comparisons;
use crate::objects::descriptor::{member, set_member};
use crate::prelude::*;
use crate::state::{State, state};

/// A lambda, as scripts see it. What `replace` has changed is in its members.
#[derive(Trace)]
pub struct Code {
    #[trace(skip)]
    pub lambda: Lambda,
    /// Some function of this code, from which others can be made.
    pub template: Option<Gc<Closure>>,
    /// For the result of `compile`: its options, and its forms without and with a mapping for its locals.
    #[trace(skip)]
    pub(crate) compiled: Option<(Options, [Option<Prototype>; 2])>,
    /// What last ran each of those forms, and is not running now. A formula is often evaluated again and again.
    pub(crate) latest: [Option<dlr_core::Weak>; 2],
}

pub static CODE: TypeDef = TypeDef::new("code", storage::<Code>, &[attributes::NATIVES, comparisons::NATIVES]).sealed();

const ITERABLE_COROUTINE: i64 = 0x100;
const POSITIONS: &str = "positions";
const REPLACEABLE: [&str; 5] = ["co_name", "co_qualname", "co_filename", "co_firstlineno", "co_flags"];

/// What a scope knows of its code, by [`identity`].
#[derive(Default)]
pub(crate) struct Codes {
    /// Each lambda has one object for as long as that is in use.
    objects: RefCell<FastMap<usize, Box<Weak>>>,
    /// The code of the short expressions that `eval` has lately been given, by their text.
    pub formulas: std::cell::OnceCell<Dict>,
    /// The generators that `types.coroutine` has made awaitable.
    awaitable: FastMap<usize, Arc<OnceLock<Vec<Name>>>>,
}

impl Trace for Codes {
    fn trace(&self, tracer: &mut Tracer) {
        self.formulas.get().copied().trace(tracer);
        let mut objects = self.objects.borrow_mut();
        objects.retain(|_, object| object.get().is_some());
        objects.values().for_each(|object| object.trace(tracer));
    }
}

fn identity(lambda: &Lambda) -> usize {
    lambda.info::<CodeInfo>().map_or(std::ptr::from_ref(lambda.name()).addr(), |info| Arc::as_ptr(&info.locals).addr())
}

pub(crate) fn is_iterable_coroutine(cx: &Context, lambda: &Lambda) -> bool {
    state(cx).codes.awaitable.contains_key(&identity(lambda))
}

/// What scripts call a captured variable.
pub(crate) fn capture_name(cx: &Context, capture: &Capture) -> Name {
    match capture.variable.name().map(Name::as_str) {
        Some(lower::NAMESPACE) => "__classdict__",
        Some(lower::REACHED_ANNOTATIONS) => "__conditional_annotations__",
        Some(name) => name,
        None if capture.value.is::<Cell>(cx) => "__class__",
        None => ".0",
    }
    .into()
}

impl Code {
    pub fn of(cx: &Context, lambda: &Lambda) -> Gc<Self> {
        let mut objects = state(cx).codes.objects.borrow_mut();
        objects.get(&identity(lambda)).and_then(|object| object.get()?.downcast(cx)).unwrap_or_else(|| {
            let code = cx.alloc(
                CODE.shape(cx),
                Self { lambda: lambda.clone(), template: None, compiled: None, latest: [None, None] },
            );
            objects.insert(identity(lambda), Box::new(Weak::new(code.into())));
            code
        })
    }

    /// Whether scripts see both as one piece of code.
    pub(crate) fn are_one(first: &Lambda, second: &Lambda) -> bool {
        identity(first) == identity(second)
    }

    /// What stands for an instruction's offset: the place of `position` in `co_positions()`, to which it is added.
    pub(crate) fn offset_of(cx: &mut Context, code: Gc<Self>, position: [u32; 4]) -> i64 {
        let known = member(cx, code.into(), POSITIONS).and_then(|known| known.downcast(cx));
        let known = known.unwrap_or_else(|| List::new(cx, Shape::LIST, &[]));
        let position = position.map(|number| Value::int(number.into()));
        let is_same = |other: &Value| other.downcast::<List>(cx).is_some_and(|other| other.items(cx) == position);
        let index = known.items(cx).iter().position(is_same).unwrap_or(known.len(cx));
        if index == known.len(cx) {
            known.push(cx, new_tuple(cx, &position));
            set_member(cx, code.into(), POSITIONS, known.into());
        }
        2 * index as i64
    }
    pub(crate) fn is_of(&self, lambda: &Lambda) -> bool {
        identity(&self.lambda) == identity(lambda)
    }

    /// Lets the flags of `code`, which has become a function's, take effect.
    pub(crate) fn adopt_flags(cx: &mut Context, code: Gc<Self>) -> Result<()> {
        if member(cx, code.into(), "co_flags")
            .and_then(Value::as_int)
            .is_some_and(|flags| flags & ITERABLE_COROUTINE != 0)
        {
            let (key, pin) = (identity(&code.get(cx).lambda), info(cx, code)?.locals.clone());
            cx.state_mut::<State>().expect("Python has been entered").codes.awaitable.insert(key, pin);
        }
        Ok(())
    }
}

fn info(cx: &Context, code: Gc<Code>) -> Result<&CodeInfo> {
    code.get(cx).lambda.info().ok_or_else(|| errors::ATTRIBUTE_ERROR.error(cx, "the code is not Python's"))
}

fn names<'a>(cx: &Context, names: impl Iterator<Item = &'a Name>) -> Value {
    new_tuple(cx, &names.map(|name| new_str(cx, name)).collect::<Vec<_>>())
}

fn compare(cx: &mut Context, this: Gc<Code>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let changes = |code: Gc<Code>| REPLACEABLE.map(|name| member(cx, code.into(), name));
    let is_equal = |other: Gc<Code>| this.get(cx).is_of(&other.get(cx).lambda) && changes(this) == changes(other);
    Ok(other.downcast(cx).map(|other| is_equal(other) == (comparison == Comparison::Equal)))
}

comparisons! { Gc<Code>; __eq__ Equal, __ne__ NotEqual }

#[natives]
mod attributes {
    #[native]
    fn __hash__(cx: &Context, this: Gc<Code>) -> usize {
        identity(&this.get(cx).lambda) >> 4
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Code>) -> Result<Value> {
        let (name, file) = (Name::from_value(cx, co_name(cx, this))?, Name::from_value(cx, co_filename(cx, this))?);
        let line = ops::to_str(cx, co_firstlineno(cx, this))?.get(cx);
        Ok(new_str(cx, &format!("<code object {name} at {:#x}, file \"{file}\", line {line}>", this.value().bits())))
    }

    #[native(alias = "__replace__")]
    fn replace(cx: &mut Context, this: Gc<Code>, changes: Keywords) -> Result<Value> {
        let Code { lambda, template, compiled, .. } = this.get(cx);
        let copy = CODE.alloc(
            cx,
            Code { lambda: lambda.clone(), template: *template, compiled: compiled.clone(), latest: [None, None] },
        );
        for name in REPLACEABLE {
            member(cx, this.into(), name).into_iter().for_each(|value| set_member(cx, copy, name, value));
        }
        for pair in changes.0.items(cx).to_vec().chunks(2) {
            let name = Name::from_value(cx, pair[0])?;
            if !REPLACEABLE.contains(&name.as_str()) {
                return Err(unsupported(&format!("replacing {name}")));
            }
            set_member(cx, copy, &name, pair[1]);
        }
        Ok(copy)
    }

    #[native(getter)]
    fn co_name(cx: &Context, this: Gc<Code>) -> Value {
        member(cx, this.into(), "co_name").unwrap_or_else(|| new_str(cx, this.get(cx).lambda.name()))
    }

    #[native(getter)]
    fn co_qualname(cx: &Context, this: Gc<Code>) -> Value {
        let lambda = &this.get(cx).lambda;
        member(cx, this.into(), "co_qualname")
            .unwrap_or_else(|| new_str(cx, lambda.info::<CodeInfo>().map_or(lambda.name(), |info| &info.qualname)))
    }

    #[native(getter)]
    fn co_filename(cx: &Context, this: Gc<Code>) -> Value {
        member(cx, this.into(), "co_filename")
            .unwrap_or_else(|| new_str(cx, this.get(cx).lambda.source().map_or("", |source| &source.name)))
    }

    #[native(getter)]
    fn co_firstlineno(cx: &Context, this: Gc<Code>) -> Value {
        member(cx, this.into(), "co_firstlineno").unwrap_or(Value::int(this.get(cx).lambda.line().into()))
    }

    #[native(getter)]
    fn co_argcount(cx: &Context, this: Gc<Code>) -> Result<usize> {
        Ok(info(cx, this)?.parameters.positional)
    }

    #[native(getter)]
    fn co_posonlyargcount(cx: &Context, this: Gc<Code>) -> Result<usize> {
        Ok(info(cx, this)?.parameters.positional_only)
    }

    #[native(getter)]
    fn co_kwonlyargcount(cx: &Context, this: Gc<Code>) -> Result<usize> {
        info(cx, this).map(|info| info.parameters.names.len() - info.parameters.positional)
    }

    #[native(getter)]
    fn co_varnames(cx: &Context, this: Gc<Code>) -> Result<Value> {
        info(cx, this).map(|info| names(cx, info.parameters.all_names().chain(locals_of(&this.get(cx).lambda))))
    }

    #[native(getter)]
    fn co_consts(cx: &mut Context, this: Gc<Code>) -> Result<Gc<List>> {
        lower::constants(cx, &this.get(cx).lambda.clone())
    }

    #[native(getter)]
    fn co_names(cx: &Context, this: Gc<Code>) -> Result<Value> {
        Ok(names(cx, lower::names_used(&this.get(cx).lambda)?.iter()))
    }

    /// The lines and columns that tracebacks have asked about. There are no instructions to list.
    #[native]
    fn co_positions(cx: &mut Context, this: Value) -> Result<Value> {
        ops::iter(cx, member(cx, this, POSITIONS).unwrap_or_else(|| new_tuple(cx, &[])))
    }
    #[native(getter)]
    fn co_nlocals(cx: &Context, this: Gc<Code>) -> Result<usize> {
        info(cx, this).map(|info| info.parameters.all_names().count() + locals_of(&this.get(cx).lambda).len())
    }

    #[native(getter)]
    fn co_freevars(cx: &Context, this: Gc<Code>) -> Value {
        let captures = this
            .get(cx)
            .template
            .into_iter()
            .flat_map(|template| crate::objects::function::sorted_captures(cx, template));
        names(cx, captures.map(|(name, _)| name).collect::<Vec<_>>().iter())
    }

    #[native(getter)]
    fn co_flags(cx: &Context, this: Gc<Code>) -> Result<Value> {
        let CodeInfo { parameters, makes, kind, doc, qualname, .. } = info(cx, this)?;
        let flavour = match makes.unwrap_or(*kind) {
            CodeKind::Body => 0,
            CodeKind::Function | CodeKind::LibraryFunction => 0x03,
            CodeKind::Generator => 0x23,
            CodeKind::Coroutine => 0x83,
            CodeKind::AsyncGenerator => 0x203,
        };
        let options = [
            (parameters.rest.is_some(), 0x04),
            (parameters.keywords.is_some(), 0x08),
            (*kind != CodeKind::Body && qualname.contains("<locals>"), 0x10),
            (is_iterable_coroutine(cx, &this.get(cx).lambda), ITERABLE_COROUTINE),
            (doc.is_some(), 0x400_0000),
        ];
        let flags = options.into_iter().filter(|&(is_set, _)| is_set).fold(flavour, |flags, (_, flag)| flags | flag);
        Ok(member(cx, this.into(), "co_flags").unwrap_or(Value::int(flags)))
    }
}
