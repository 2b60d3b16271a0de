//! What Sprig's values do with each message, whichever language sent it. `None` declines.

use dlr_core::protocol::{CallShape, Conversion, Message};
use dlr_core::{
    Closure, Context, Expr, FaultKind, List, Name, Native, Operand, Prim, Result, RuleBuilder, Shape, Text, Value,
    rules,
};

use super::errors::{self, Failure};
use super::values::{self, Cursor, Method, Object, World, find_member, new_text};
use super::{calls, operators};

pub fn answer(cx: &mut Context, rule: &mut RuleBuilder, message: &Message, args: &[Operand]) -> Result<Option<Expr>> {
    let (world, value, this) = (World::of(cx), args[0].value, args[0].expr.clone());
    Ok(match message {
        Message::Binary(op) => operators::binary(cx, rule, *op, args),
        Message::Unary(op) => rules::unary(rule, *op, &args[0]),
        Message::Invoke(call) if value.is::<Closure>(cx) || value.is::<Method>(cx) => {
            Some(calls::bind(cx, rule, &args[0], Expr::constant(world.undefined), call, &args[1..])?)
        }
        Message::Convert(Conversion::Bool) => Some(Expr::constant(value.is_truthy() && value != world.undefined)),
        Message::Convert(Conversion::Text) => value.is::<Text>(cx).then_some(this),
        Message::Convert(Conversion::Exception) if value.is::<Failure>(cx) => {
            Some(Native::leaf("exception_kind", errors::kind).call([this]))
        }
        Message::Display | Message::Inspect if value.is_object() => Some(Native::new("show", show).call([this])),
        Message::TypeName => Some(Expr::constant(new_text(cx, type_name(cx, value)))),
        Message::Next if value.is::<Cursor>(cx) => Some(advance(this)),
        _ if value.is::<List>(cx) => list(cx, rule, message, args),
        _ if value.is::<Object>(cx) || value.is::<Failure>(cx) => object(cx, rule, message, args)?,
        _ => None,
    })
}

fn object(cx: &mut Context, rule: &mut RuleBuilder, message: &Message, args: &[Operand]) -> Result<Option<Expr>> {
    let (receiver, this) = (&args[0], args[0].expr.clone());
    let member = match message {
        Message::GetMember(name) | Message::Access(name) | Message::InvokeMember(name, _) => {
            find_member(cx, rule, receiver, name)
        }
        _ => None,
    };
    let is_function = member.as_ref().is_some_and(|member| calls::is_function(cx, rule, member));
    Ok(Some(match (message, member) {
        (Message::InvokeMember(_, call), Some(member)) => calls::bind(cx, rule, &member, this, call, &args[1..])?,
        (Message::Access(_), Some(member)) if is_function => {
            calls::bind(cx, rule, &member, this, &CallShape::default(), &[])?
        }
        (_, Some(member)) if is_function => Expr::prim(Prim::Allocate(World::of(cx).method), [member.expr, this]),
        (_, Some(member)) => member.expr,
        (Message::SetMember(name), _) => rule.set_property(cx, receiver, name, args[1].expr.clone()),
        (Message::CreateInstance(call), _) if call.argument_count() == 0 && receiver.value.is::<Object>(cx) => {
            Native::new("new_heir", values::new_heir).call([this])
        }
        (Message::IsInstance, _) => {
            let inherits = |cx: &Context, args: &[Value]| {
                Ok(values::lineage(cx, args[1]).skip(1).any(|prototype| prototype == args[0]).into())
            };
            Native::leaf("inherits", inherits).call(Operand::exprs(args))
        }
        (Message::ListMembers, _) => Native::leaf("member_names", member_names).call([this]),
        _ => return Ok(None),
    }))
}

fn member_names(cx: &Context, args: &[Value]) -> Result<Value> {
    let names: Vec<Name> = values::lineage(cx, args[0]).flat_map(|holder| holder.shape().property_names(cx)).collect();
    Ok(List::from_fn(cx, Shape::LIST, names.len(), |index| new_text(cx, &names[index])).into())
}

/// With these answers, the other languages give a Sprig list all the methods of their own lists.
fn list(cx: &Context, rule: &mut RuleBuilder, message: &Message, args: &[Operand]) -> Option<Expr> {
    let this = args[0].expr.clone();
    let no_element = || Native::leaf("no_element", |_, _| Err(FaultKind::Index.error("no such element"))).call([]);
    Some(match message {
        Message::Length => this.load(List::LENGTH),
        Message::GetIndex => rules::list_get(cx, rule, &args[0], &args[1]).unwrap_or_else(no_element),
        Message::SetIndex => {
            rules::list_set(cx, rule, &args[0], &args[1], args[2].expr.clone()).unwrap_or_else(no_element)
        }
        Message::InvokeMember(name, call) if name == "push" && *call == CallShape::positional(1) => {
            Expr::prim(Prim::ListPush, Operand::exprs(args))
        }
        Message::Iterate => Expr::prim(Prim::Allocate(World::of(cx).cursor), [this, Expr::int(0)]),
        Message::Convert(Conversion::Sequence) => this,
        _ => return None,
    })
}

/// The next element of a cursor. It is all primitives, so the JIT can remove the cursor itself.
fn advance(cursor: Expr) -> Expr {
    let list = cursor.clone().load(Cursor::LIST);
    cursor.clone().load(Cursor::INDEX).bind(|index| {
        let has_more = Expr::prim(Prim::IntInRange, [index.clone(), list.clone().load(List::LENGTH)]);
        let step = cursor.store(Cursor::INDEX, Expr::prim(Prim::IntAdd, [index.clone(), Expr::int(1)]));
        Expr::if_else(has_more, Expr::sequence([step, Expr::prim(Prim::ListGet, [list, index])]), Expr::missing())
    })
}

fn type_name(cx: &Context, value: Value) -> &'static str {
    match () {
        () if value == World::of(cx).undefined => "undefined",
        () if value.is::<Text>(cx) => "text",
        () if value.is::<List>(cx) => "list",
        () if value.is::<Failure>(cx) => "error",
        () if value.is::<Closure>(cx) || value.is::<Method>(cx) => "function",
        () => "object",
    }
}

fn show(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let shown = match args[0].downcast::<Failure>(cx) {
        Some(failure) => &failure.get(cx).fault.message,
        None if args[0].is::<Text>(cx) => return Ok(args[0]),
        None if args[0] == World::of(cx).undefined => "undefined",
        None => &format!("<{}>", type_name(cx, args[0])),
    };
    Ok(new_text(cx, shown))
}
