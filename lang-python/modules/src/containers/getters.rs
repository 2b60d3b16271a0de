//! `itemgetter`, `attrgetter` and `methodcaller`. A call of one that gets a single thing binds as that operation.

use dlr_core::Binder;
use dlr_core::protocol::CallShape;
use lang_python::binders::{CallMethod, GetAttr, field};
use lang_python::import::import;
use lang_python::objects::str::intern;
use lang_python::objects::{sequence, tuple};
use lang_python::prelude::*;

pub static ITEM_GETTER: TypeDef = define("itemgetter", &[items::NATIVES, common::NATIVES]);
pub static ATTRIBUTE_GETTER: TypeDef = define("attrgetter", &[attributes::NATIVES, common::NATIVES]);
pub static METHOD_CALLER: TypeDef = define("methodcaller", &[methods::NATIVES, common::NATIVES]);

const fn define(name: &'static str, natives: &'static [&'static [dlr_core::natives::NativeFunction]]) -> TypeDef {
    TypeDef::new(name, storage::<Getter>, natives).module("operator").sealed()
}

#[derive(Record)]
#[repr(C)]
struct Getter {
    /// The one item or interned name that says all there is to get, or else missing.
    #[record(immutable)]
    only: Value,
    /// The tuple of its constructor's arguments.
    #[record(immutable)]
    args: Value,
    /// Their names and values, alternating.
    #[record(immutable)]
    keywords: Value,
}

fn new(cx: &Context, class: Gc<Type>, only: Option<Value>, args: Rest, keywords: Gc<List>) -> Value {
    let (only, args) = (only.unwrap_or(Value::MISSING), new_tuple(cx, args.0.items(cx)));
    cx.alloc(class.get(cx).shape, Getter { only, args, keywords: keywords.into() }).into()
}

fn new_getter(cx: &Context, class: Gc<Type>, only: Option<Value>, args: Rest) -> Result<Value> {
    if args.0.is_empty(cx) {
        return Err(type_error(format!("{} expected 1 argument, got 0", class.get(cx).name)));
    }
    Ok(new(cx, class, only.filter(|_| args.0.len(cx) == 1), args, List::new(cx, Shape::LIST, &[])))
}

/// The one string that all getters of this name hold, so that they share their rules.
fn shared_name(cx: &Context, name: Value) -> Option<Value> {
    let name = Str::exact(cx, name)?.get(cx);
    Some(intern(cx, name)).filter(|&first| first == intern(cx, name) && !name.contains('.'))
}

fn only(cx: &Context, rule: &mut RuleBuilder, getter: &Operand) -> Result<Option<Operand>> {
    let only = field(getter, Getter::ONLY, Gc::<Getter>::from_value(cx, getter.value)?.get(cx).only);
    Ok((!rule.branch_on(only.expr.clone().is_missing(), only.value == Value::MISSING)).then_some(only))
}

fn only_name(cx: &Context, rule: &mut RuleBuilder, getter: &Operand) -> Result<Option<Name>> {
    only(cx, rule, getter)?.map(|name| Name::from_value(cx, rule.require_same(&name))).transpose()
}

/// What `get` makes of the getter's one argument, or a tuple of what it makes of each.
fn gather(cx: &mut Context, this: Gc<Getter>, get: impl Fn(&mut Context, Value) -> Result<Value>) -> Result<Value> {
    let (args, results) = (this.get(cx).args, List::new(cx, tuple::TUPLE.shape(cx), &[]));
    ops::for_each(cx, args, |cx, wanted| get(cx, wanted).map(|result| results.push(cx, result)))?;
    Ok(if let &[result] = results.items(cx) { result } else { results.into() })
}

/// `repr` for a call with `args`, and with `keywords`, which are alternating names and values.
pub(super) fn show_arguments(cx: &mut Context, args: Gc<List>, keywords: Gc<List>) -> Result<String> {
    let mut text = sequence::show_items(cx, args)?;
    for at in (0..keywords.len(cx)).step_by(2) {
        text += if text.is_empty() { "" } else { ", " };
        text += ops::to_str(cx, keywords.items(cx)[at])?.get(cx);
        text += "=";
        text += ops::repr(cx, keywords.items(cx)[at + 1])?.get(cx);
    }
    Ok(text)
}

#[natives]
mod common {
    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Getter>) -> Result<Value> {
        let (name, &Getter { args, keywords, .. }) = (type_name(cx, this.into()), this.get(cx));
        ops::repr_guarded(cx, this.into(), &format!("{name}(...)"), |cx| {
            Ok(format!("{name}({})", show_arguments(cx, Gc::from_value(cx, args)?, Gc::from_value(cx, keywords)?)?))
        })
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Getter>) -> Result<Value> {
        let (class, &Getter { args, keywords, .. }) = (class_of(cx, this.into()).into(), this.get(cx));
        let keywords = Keywords(Gc::from_value(cx, keywords)?);
        if keywords.0.is_empty(cx) {
            return Ok(new_tuple(cx, &[class, args]));
        }
        let partial = import(cx, "functools").and_then(|module| ops::get_attr(cx, module, "partial"))?;
        let args = Gc::<List>::from_value(cx, args)?;
        let constructor = ops::forward(cx, partial, &[class, args.items(cx)[0]], None, keywords)?;
        Ok(new_tuple(cx, &[constructor, new_tuple(cx, &args.items(cx)[1..])]))
    }

    #[native(getter)]
    fn __text_signature__(cx: &Context, _this: Value) -> Value {
        new_str(cx, "(obj, /)")
    }
}

#[natives]
mod items {
    /// Makes a function that gets these items of its argument.
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, items: Rest) -> Result<Value> {
        new_getter(cx, class, items.0.item(cx, 0), items)
    }

    #[native]
    fn __call__(cx: &mut Context, this: Gc<Getter>, obj: Value) -> Result<Value> {
        match this.get(cx).only.present() {
            Some(item) => ops::get_item(cx, obj, item),
            None => gather(cx, this, |cx, item| ops::get_item(cx, obj, item)),
        }
    }
}

#[natives]
mod attributes {
    /// Makes a function that gets these attributes of its argument. A name may have dots.
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, names: Rest) -> Result<Value> {
        if names.0.items(cx).iter().any(|&name| Str::of(cx, name).is_none()) {
            return Err(type_error("attribute name must be a string"));
        }
        new_getter(cx, class, names.0.item(cx, 0).and_then(|name| shared_name(cx, name)), names)
    }

    fn inline(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        only_name(cx, rule, &args[0])?.map(|name| GetAttr(name).bind(cx, rule, &args[1..])).transpose()
    }

    #[native(inline = inline)]
    fn __call__(cx: &mut Context, this: Gc<Getter>, obj: Value) -> Result<Value> {
        gather(cx, this, |cx, path| {
            let step = |cx: &mut Context, object, name| cx.poll().and_then(|()| ops::get_attr(cx, object, name));
            Name::from_value(cx, path)?.split('.').try_fold(obj, |object, name| step(cx, object, name))
        })
    }
}

#[natives]
mod methods {
    /// Makes a function that calls the named method of its argument, with the other arguments given here.
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, args: Rest, keywords: Keywords) -> Result<Value> {
        let name = args.0.item(cx, 0);
        let name = name.ok_or_else(|| type_error("methodcaller needs at least one argument, the method name"))?;
        Str::of(cx, name).ok_or_else(|| type_error("method name must be a string"))?;
        let only = shared_name(cx, name).filter(|_| args.0.len(cx) == 1 && keywords.0.is_empty(cx));
        Ok(new(cx, class, only, args, keywords.0))
    }

    fn inline(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let name = only_name(cx, rule, &args[0])?;
        name.map(|name| CallMethod(name, CallShape::default()).bind(cx, rule, &args[1..])).transpose()
    }

    #[native(inline = inline)]
    fn __call__(cx: &mut Context, this: Gc<Getter>, obj: Value) -> Result<Value> {
        let (args, keywords) = (Gc::<List>::from_value(cx, this.get(cx).args)?, this.get(cx).keywords);
        let method = ops::get_attr(cx, obj, &Name::from_value(cx, args.items(cx)[0])?)?;
        let rest = List::new(cx, Shape::LIST, &args.items(cx)[1..]);
        ops::forward(cx, method, &[], Some(rest), Keywords(Gc::from_value(cx, keywords)?))
    }
}
