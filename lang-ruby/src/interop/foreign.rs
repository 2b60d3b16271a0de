//! Calling methods of other languages' objects and the host's.
//!
//! The owner answers first, except that a list or mapping first tries Array's or Hash's methods. What it declines goes
//! to the classes in `core/interop.rb`, and so to Object.

use dlr_core::library::Storage;
use dlr_core::protocol::{self, CallShape, Conversion, Message};
use dlr_core::{Binder, Native, Node};

use super::{BINARY_OPERATORS, UNARY_OPERATORS};
use crate::binders::calls::{Access, Call, Target, bind_method, bind_missing};
use crate::binders::scope::frozen_if_text;
use crate::builtins::object::reflection::is_identifier;
use crate::model::lookup::Search;
use crate::model::method::{BoundMethod, Intrinsic, Method, Visibility};
use crate::prelude::*;
use crate::support::exceptions::Absence;

macro_rules! messages {
    ($($name:literal => $message:expr,)*) => {
        /// The protocol's messages, as methods for `core/interop.rb`.
        pub const INTRINSICS: &[(&str, Intrinsic)] = &[$(($name, |cx, rule, _, args| demand(cx, rule, $name, &$message, args))),*];
    };
}

messages! {
    "__length" => Message::Length,
    "__get" => Message::GetIndex,
    "__set" => Message::SetIndex,
    "__delete" => Message::DeleteIndex,
    "__contains" => Message::Contains,
    "__iterate" => Message::Iterate,
    "__next" => Message::Next,
    "__sequence" => Message::Convert(Conversion::Sequence),
    "__mapping" => Message::Convert(Conversion::Mapping),
    "__members" => Message::ListMembers,
}

pub fn is_foreign(cx: &Context, value: Value) -> bool {
    value.shape() > Shape::FLOAT && value.owner(cx) != state(cx).id && !value.is_integer(cx)
}

/// The name, if another language's `text` stands for a Symbol.
pub fn symbol_name(cx: &Context, text: Gc<Text>) -> Option<&str> {
    text.as_str(cx).filter(|_| cx.runtime().language(text.value().owner(cx)).is_symbol(cx, text))
}

pub fn class_of_foreign(cx: &Context, value: Value) -> Builtin {
    if value.is::<Text>(cx) { Builtin::String } else { Builtin::Foreign }
}

fn ask(cx: &mut Context, rule: &mut RuleBuilder, message: &Message, args: &[Operand]) -> Result<Option<Expr>> {
    protocol::bind(cx, rule, state(cx).id, message, args)
}

/// As [`ask`], for what reads a part of the object: text in that is frozen, since a change could not reach it.
fn ask_for_part(cx: &mut Context, rule: &mut RuleBuilder, message: &Message, args: &[Operand]) -> Result<Option<Expr>> {
    let answer = protocol::bind_in(cx, rule, args[0].value.owner(cx), message, args)?;
    Ok(answer.map(|part| match part.node() {
        Node::Call | Node::Native(_) | Node::Dynamic(_) | Node::Let(_) if matches!(message, Message::Access(_)) => {
            protocol::adopt::<crate::Ruby>(part)
        }
        _ => part.bind(|part| {
            let freeze = Native::leaf("frozen_text", |cx, args| Ok(frozen_if_text(cx, args[0]))).call([part.clone()]);
            Expr::if_else(Expr::prim(Prim::IsForeignText(state(cx).id), [part.clone()]), freeze, part)
        }),
    }))
}

fn demand(cx: &mut Context, rule: &mut RuleBuilder, name: &str, message: &Message, args: &[Operand]) -> Result<Expr> {
    let Some(answer) = ask_for_part(cx, rule, message, args)? else {
        let what = type_name(cx, args[0].value);
        return Err(match message {
            Message::SetIndex | Message::DeleteIndex => {
                Builtin::FrozenError.error(cx, format!("can't modify frozen {what}"))
            }
            _ => type_error(cx, format!("{what} does not support {}", &name[2..])),
        });
    };
    let as_array = Native::leaf("as_array", |cx, args| {
        let items = args[0].downcast::<List>(cx).map_or(&[][..], |list| list.items(cx));
        Ok(Array::collect(cx, items.iter().map(|&item| frozen_if_text(cx, item))).into())
    });
    Ok(match message {
        Message::Convert(_) | Message::ListMembers => as_array.call([answer]),
        Message::Next => answer.bind(|item| Expr::if_else(item.clone().is_missing(), args[0].expr.clone(), item)),
        _ => answer,
    })
}

fn accepts(cx: &mut Context, rule: &mut RuleBuilder, message: &Message, object: &Operand) -> Result<bool> {
    Ok(ask(cx, rule, message, std::slice::from_ref(object))?.is_some())
}

/// Array or Hash, if `object` is another language's own kind of that.
fn dialect(cx: &mut Context, rule: &mut RuleBuilder, object: &Operand) -> Result<Option<Builtin>> {
    Ok(if object.value.storage(cx) == Some(Storage::List) && accepts(cx, rule, &Message::Length, object)? {
        Some(Builtin::Array)
    } else {
        (object.value.storage(cx) == Some(Storage::Table)
            && accepts(cx, rule, &Message::Convert(Conversion::Mapping), object)?)
        .then_some(Builtin::Hash)
    })
}

/// Whether the foreign `object` counts as an instance of `module`.
pub fn passes_for(cx: &mut Context, rule: &mut RuleBuilder, object: &Operand, module: Gc<Module>) -> Result<bool> {
    if !is_foreign(cx, object.value) {
        return Ok(false);
    }
    Ok(match module.get(cx).builtin {
        Some(Builtin::Enumerable) => accepts(cx, rule, &Message::Iterate, object)?,
        Some(wanted @ (Builtin::Array | Builtin::Hash)) => dialect(cx, rule, object)? == Some(wanted),
        _ => false,
    })
}

/// Whether a bare name for `value` calls it.
pub fn is_function(cx: &mut Context, rule: &mut RuleBuilder, value: &Operand) -> Result<bool> {
    rule.require_shape(value);
    if !is_foreign(cx, value.value) || value.value.is::<Text>(cx) {
        return Ok(value.value.is::<BoundMethod>(cx));
    }
    // An owner that finds no arguments too few may say so at once; that is still a function.
    let mut takes = |message| accepts(cx, rule, &message, value).unwrap_or(true);
    Ok(takes(Message::Invoke(CallShape::default())) && !takes(Message::CreateInstance(CallShape::default())))
}

/// The message that the method `name` stands for, whatever members the object has.
fn syntax_message(name: &str, shape: &CallShape) -> Option<Message> {
    let count = Some(shape.positional).filter(|&count| count == shape.argument_count());
    Some(match (name, count) {
        ("call", _) => Message::Invoke(shape.clone()),
        ("new", _) => Message::CreateInstance(shape.clone()),
        ("[]", Some(1)) => Message::GetIndex,
        ("[]=", Some(2)) => Message::SetIndex,
        ("===", Some(1)) => Message::IsInstance,
        ("to_s", Some(0)) => Message::Display,
        ("inspect", Some(0)) => Message::Inspect,
        (_, Some(1)) if let Some(member) = name.strip_suffix('=').filter(|name| is_identifier(name)) => {
            Message::SetMember(member.into())
        }
        (_, Some(1)) if !is_identifier(name) => {
            Message::Binary(BINARY_OPERATORS.iter().find(|(known, _)| *known == name)?.1)
        }
        (_, Some(0)) if !is_identifier(name) => {
            Message::Unary(UNARY_OPERATORS.iter().find(|(known, _)| *known == name)?.1)
        }
        _ => return None,
    })
}

/// The message that the method `name` stands for when the object has no such member.
fn fallback_message(name: &str, shape: &CallShape) -> Option<Message> {
    Some(match (name, shape.argument_count()) {
        ("size" | "length", 0) => Message::Length,
        ("include?" | "member?" | "key?" | "has_key?", 1) => Message::Contains,
        ("hash", 0) => Message::Hash,
        ("abs", 0) => Message::Unary(protocol::UnaryOp::Absolute),
        ("to_i" | "to_int", 0) => Message::Convert(Conversion::Integer),
        ("to_f", 0) => Message::Convert(Conversion::Float),
        _ => return None,
    })
}

/// Whether the owner should not be asked for a member `name`, which Ruby's own conversions or reflection use.
fn is_reserved(name: &str, shape: &CallShape) -> bool {
    let is_helper = name.starts_with("__") && !name.ends_with("__") || name == "__send__";
    let is_conversion = matches!(
        name,
        "class" | "to_proc" | "to_ary" | "to_a" | "to_str" | "to_hash" | "to_int" | "to_enum" | "coerce"
    );
    !is_identifier(name) || is_helper || is_conversion || name == "method" && shape.positional == 1
}

enum Found {
    Answer(Expr),
    Method(Gc<Method>),
    /// One of Array's or Hash's, to be run on a copy by this method.
    ThroughCopy(Gc<Method>),
}

fn find(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    name: &Name,
    access: Access,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Option<Found>> {
    let dialect = dialect(cx, rule, &args[0])?;
    if let Some(native) = dialect {
        let adapter = if native == Builtin::Array { Builtin::ForeignList } else { Builtin::ForeignMap }.module(cx);
        let mut search = Search(Some(rule));
        if let Some(direct) = search.own_method(cx, adapter, name)? {
            return Ok(Some(Found::Method(direct)));
        }
        let object = Builtin::Object.module(cx);
        let own = search
            .method(cx, native.module(cx), name)?
            .filter(|method| method.get(cx).visibility == Visibility::Public);
        if !name.starts_with("__")
            && own.is_some_and(|method| !crate::model::module::inherits(cx, object, method.get(cx).owner))
        {
            return Ok(search.method(cx, adapter, &"__through_copy".into())?.map(Found::ThroughCopy));
        }
    }
    let is_plain_read = shape.argument_count() == 0 && access != Access::PublicWithParentheses;
    let member =
        if is_plain_read { Message::Access(name.clone()) } else { Message::InvokeMember(name.clone(), shape.clone()) };
    let messages =
        [syntax_message(name, shape), (!is_reserved(name, shape)).then_some(member), fallback_message(name, shape)];
    for message in messages.iter().flatten() {
        let is_part = matches!(message, Message::Access(_) | Message::GetIndex);
        if let Some(answer) = if is_part { ask_for_part } else { ask }(cx, rule, message, args)? {
            return Ok(Some(Found::Answer(answer)));
        }
    }
    let class =
        if accepts(cx, rule, &Message::Iterate, &args[0])? { Builtin::ForeignIterable } else { Builtin::Foreign };
    let is_inside = matches!(access, Access::Private | Access::Implicit { .. });
    let method = Search(Some(rule)).method(cx, class.module(cx), name)?;
    Ok(method.filter(|method| is_inside || method.get(cx).visibility == Visibility::Public).map(Found::Method))
}

pub fn bind_call(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    name: &Name,
    access: Access,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    if args[0].value.is::<Text>(cx) {
        let receiver =
            Native::leaf("frozen_text", |cx, args| Ok(frozen_if_text(cx, args[0]))).call([args[0].expr.clone()]);
        let call = Call { target: Target::Method(name.clone(), access), shape: shape.clone() };
        return Ok(Expr::dynamic(call, [receiver].into_iter().chain(Operand::exprs(&args[1..]))));
    }
    match find(cx, rule, name, access, shape, args)? {
        Some(Found::Answer(answer)) => Ok(answer),
        Some(Found::Method(method)) => bind_method(cx, rule, method, shape, args),
        Some(Found::ThroughCopy(method)) => {
            let mut args = args.to_vec();
            args.insert(1, Operand::constant(symbol(cx, name)));
            bind_method(cx, rule, method, &CallShape { positional: shape.positional + 1, ..shape.clone() }, &args)
        }
        None => bind_missing(cx, rule, name, Absence::Method, shape, args),
    }
}

/// Whether the foreign `object` has a method `name`.
pub fn responds(cx: &mut Context, rule: &mut RuleBuilder, object: &Operand, name: &Name) -> Result<bool> {
    let (no_arguments, args) = (CallShape::default(), std::slice::from_ref(object));
    let has_member = !is_reserved(name, &no_arguments) && accepts(cx, rule, &Message::GetMember(name.clone()), object)?;
    // An owner that objects to the lack of arguments has the method.
    Ok(has_member || !matches!(find(cx, rule, name, Access::Public, &no_arguments, args), Ok(None)))
}

/// A message to a foreign object, whose answer is nil if the owner declines.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ask(pub Message);

impl Binder for Ask {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        Ok(ask(cx, rule, &self.0, args)?.unwrap_or_else(Expr::nil))
    }
}

pub fn type_name(cx: &mut Context, object: Value) -> String {
    let name = cx.dispatch(&Ask(Message::TypeName), &[object]).ok().and_then(|name| name.downcast::<Text>(cx));
    name.map_or("DLR::Object".into(), |name| name.to_string_lossy(cx).into_owned())
}

/// Whether the argument's elements can be set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IsMutable;

impl Binder for IsMutable {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let store = [args[0].clone(), Operand::constant(0), Operand::constant(Value::NIL)];
        Ok(Expr::constant(ask(cx, rule, &Message::SetIndex, &store)?.is_some()))
    }
}
