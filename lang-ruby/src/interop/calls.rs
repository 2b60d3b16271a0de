//! Calling methods of other languages' objects and the host's.
//!
//! The owner answers first, except that a list or mapping first tries Array's or Hash's methods. What it declines goes
//! to the classes in `core/interop`, and so to Object.

use dlr_core::Native;
use dlr_core::protocol::{self, CallShape, Conversion, Message};

use super::foreign::{accepts, bind, dialect};
use super::{BINARY_OPERATORS, UNARY_OPERATORS, freezing_text, type_name};
use crate::binders::calls::{Access, Call, Target, bind_method};
use crate::builtins::object::reflection::is_identifier;
use crate::model::lookup::Search;
use crate::model::method::{Method, Visibility};
use crate::model::module::inherits;
use crate::prelude::*;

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
        (_, Some(1)) if let Some(member) = member_set_by(name) => Message::SetMember(member.into()),
        (_, Some(1)) if !is_identifier(name) => {
            Message::Binary(BINARY_OPERATORS.iter().find(|(known, _)| *known == name)?.1)
        }
        (_, Some(0)) if !is_identifier(name) => {
            Message::Unary(UNARY_OPERATORS.iter().find(|(known, _)| *known == name)?.1)
        }
        _ => return None,
    })
}

fn member_set_by(name: &str) -> Option<&str> {
    name.strip_suffix('=').filter(|name| is_identifier(name))
}

/// The message that the method `name` stands for when the object has no such member.
fn fallback_message(name: &str, shape: &CallShape) -> Option<Message> {
    Some(match (name, shape.argument_count()) {
        ("size" | "length", 0) => Message::Length,
        ("include?" | "member?" | "key?" | "has_key?", 1) => Message::Contains,
        ("name", 0) => Message::Name,
        ("hash", 0) => Message::Hash,
        ("abs", 0) => Message::Unary(protocol::UnaryOp::Absolute),
        ("div", 1) => Message::Binary(protocol::BinaryOp::FloorDivide),
        ("to_i" | "to_int", 0) => Message::Convert(Conversion::Integer),
        ("to_f", 0) => Message::Convert(Conversion::Float),
        _ => return None,
    })
}

/// The members that the owner is asked for when a script calls `name`. There are none for what Ruby's own conversions
/// and reflection use, which an object that claims every member would otherwise take.
fn spellings(name: &Name, shape: &CallShape) -> Vec<Name> {
    const RESERVED: &[&str] = &[
        "__send__",
        "class",
        "coerce",
        "deconstruct",
        "deconstruct_keys",
        "eql?",
        "equal?",
        "frozen?",
        "instance_of?",
        "is_a?",
        "kind_of?",
        "nil?",
        "respond_to?",
        "respond_to_missing?",
        "to_a",
        "to_ary",
        "to_enum",
        "to_hash",
        "to_int",
        "to_io",
        "to_path",
        "to_proc",
        "to_str",
    ];
    let is_helper = name.starts_with("__") && !name.ends_with("__");
    match name.strip_suffix(['?', '!']) {
        _ if is_helper || RESERVED.contains(&&**name) || name == "method" && shape.positional == 1 => Vec::new(),
        Some(stem) if !is_identifier(stem) => Vec::new(),
        Some(stem) if name.ends_with('?') => vec![format!("is_{stem}").into(), name.clone()],
        Some(_) => vec![name.clone()],
        None => Vec::from_iter(is_identifier(name).then(|| name.clone())),
    }
}

enum Found {
    Answer(Expr),
    Method(Gc<Method>),
    /// One of Array's or Hash's, to be run on a copy by this method.
    ThroughCopy(Gc<Method>),
}

/// What the method `name` of Array or Hash comes to, unless a subclass in the owner's language has its own.
fn find_in_dialect(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    name: &Name,
    shape: &CallShape,
    object: &Operand,
) -> Result<Option<Found>> {
    let Some(native) = dialect(cx, rule, object) else { return Ok(None) };
    if is_identifier(name) && accepts(cx, rule, Message::Overrides(name.clone()), object) {
        return Ok(None);
    }
    let adapter = if native == Builtin::Array { Builtin::ForeignList } else { Builtin::ForeignMap }.module(cx);
    let mut search = Search(Some(rule));
    if let Some(direct) = search.own_method(cx, adapter, name)? {
        return Ok(Some(Found::Method(direct)));
    }
    // With a block, Enumerable's methods do what Array's do, and need no copy.
    if native == Builtin::Array
        && shape.has_block
        && let Some(general) = search.own_method(cx, Builtin::Enumerable.module(cx), name)?
    {
        return Ok(Some(Found::Method(general)));
    }
    let own = search.method(cx, native.module(cx), name)?.map(|method| method.get(cx));
    let is_general = |method: &Method| inherits(cx, Builtin::Object.module(cx), method.owner);
    if name.starts_with("__") || own.is_none_or(|method| method.visibility != Visibility::Public || is_general(method))
    {
        return Ok(None);
    }
    Ok(search.method(cx, adapter, &"__through_copy".into())?.map(Found::ThroughCopy))
}

fn find(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    name: &Name,
    access: Access,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Option<Found>> {
    if let Some(found) = find_in_dialect(cx, rule, name, shape, &args[0])? {
        return Ok(Some(found));
    }
    let is_plain_read = shape.argument_count() == 0 && access != Access::PublicWithParentheses;
    let member = |name| if is_plain_read { Message::Access(name) } else { Message::InvokeMember(name, shape.clone()) };
    let members = spellings(name, shape).into_iter().map(member);
    for message in syntax_message(name, shape).into_iter().chain(members).chain(fallback_message(name, shape)) {
        if let Some(answer) = bind(cx, rule, &message, args)? {
            return Ok(Some(Found::Answer(answer)));
        }
    }
    let roles = [
        (Message::Convert(Conversion::Exception), Builtin::ForeignError),
        (Message::Iterate, Builtin::ForeignIterable),
        (Message::CreateInstance(CallShape::default()), Builtin::ForeignClass),
    ];
    let role = roles.into_iter().find_map(|(message, class)| accepts(cx, rule, message, &args[0]).then_some(class));
    let is_inside = matches!(access, Access::Private | Access::Implicit { .. });
    let method = Search(Some(rule)).method(cx, role.unwrap_or(Builtin::Foreign).module(cx), name)?;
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
        let receiver = freezing_text(args[0].expr.clone());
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
        None => {
            let name = name.clone();
            Ok(Native::new("no_method", move |cx, args| no_method(cx, args[0], &name)).call([args[0].expr.clone()]))
        }
    }
}

fn no_method(cx: &mut Context, receiver: Value, name: &str) -> Result<Value> {
    let hint = cx.similar_member(receiver, name)?.map(|meant| format!(". Did you mean '{meant}'?")).unwrap_or_default();
    let message = format!("undefined method '{name}' for an instance of {}{hint}", type_name(cx, receiver));
    Err(Builtin::NoMethodError.error_with(cx, message, &[("@__name", symbol(cx, name)), ("@__receiver", receiver)]))
}

/// Whether the foreign `object` has a method `name`.
pub fn responds(cx: &mut Context, rule: &mut RuleBuilder, object: &Operand, name: &Name) -> Result<bool> {
    let count = match &**name {
        "[]=" => 2,
        "[]" | "include?" | "member?" | "key?" | "has_key?" => 1,
        name => usize::from(member_set_by(name).is_some() || BINARY_OPERATORS.iter().any(|(known, _)| *known == name)),
    };
    let (shape, args) = (CallShape::positional(count), vec![object.clone(); 1 + count]);
    // An owner that objects to the arguments has the method.
    Ok(!matches!(find(cx, rule, name, Access::Public, &shape, &args), Ok(None)))
}
