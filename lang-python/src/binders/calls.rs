//! Calls.

use dlr_core::Closure;
use dlr_core::protocol::{CallShape, Message};

use super::attributes::{Found, find_attribute, find_in_dialect, no_attribute};
use super::functions::bind_function;
use super::instantiate::instantiate;
use super::natives::bind_builtin;
use super::special::{call_attribute, is_builtin_method};
use super::{GetAttr, ask_owner, binder, field, prepend, require_class, site};
use crate::objects::builtin::Builtin;
use crate::objects::class::is_foreign;
use crate::objects::function::{FUNCTION, LIBRARY_FUNCTION};
use crate::objects::method::Method;
use crate::objects::superobject::{SUPER, Super};
use crate::prelude::*;

/// What [`LoadMethod`] yields for an attribute that is called without the receiver.
#[derive(Record)]
#[repr(C)]
struct Loaded {
    #[record(immutable)]
    callee: Value,
}

static LOADED: TypeDef = TypeDef::new("loaded_attribute", storage::<Loaded>, &[]).sealed();

binder! {
    /// `callee(...)`.
    Call(CallShape), |Self(call), cx, rule, args| bind_call(cx, rule, &args[0], call, &args[1..])
}

binder! {
    /// `receiver.name(...)`, where evaluating the arguments could not have changed the method.
    CallMethod(Name, CallShape), |Self(name, call), cx, rule, args| {
        if let Some(method) = find_in_dialect(cx, rule, &args[0], name)? {
            return call_found(cx, rule, method, call, &args[1..]);
        }
        if let Some(answer) = ask_owner(cx, rule, || Message::InvokeMember(name.clone(), call.clone()), args)? {
            return Ok(answer);
        }
        if is_foreign(cx, args[0].value) {
            return call_found(cx, rule, Found::Computed(site(GetAttr(name.clone()), [args[0].expr.clone()])), call, &args[1..]);
        }
        let Some(found) = find_attribute(cx, rule, &args[0], name)? else { return Ok(no_attribute(&args[0], name)) };
        call_found(cx, rule, found, call, &args[1..])
    }
}

binder! {
    /// The first half of a method call. It yields a function that takes the receiver, a `Loaded`, or missing for a
    /// foreign receiver.
    LoadMethod(Name), |Self(name), cx, rule, args| {
        require_class(cx, rule, &args[0]);
        if is_foreign(cx, args[0].value) {
            return Ok(Expr::missing());
        }
        let Some(found) = find_attribute(cx, rule, &args[0], name)? else { return Ok(no_attribute(&args[0], name)) };
        let callee = match found {
            Found::Method { function, receiver } if takes_receiver(cx, &args[0], &receiver) => return Ok(function.expr),
            found => found.into_expr(cx),
        };
        Ok(match callee.as_constant() {
            Some(callee) => Expr::constant(LOADED.alloc(cx, Loaded { callee })),
            None => Expr::prim(Prim::Allocate(LOADED.shape(cx)), [callee]),
        })
    }
}

binder! {
    /// The second half: the arguments are what [`LoadMethod`] yielded, the receiver, and those of the call.
    CallLoaded(Name, CallShape), |Self(name, call), cx, rule, args| {
        let [method, receiver, arguments @ ..] = args else { unreachable!("a method call has both") };
        if rule.require_shape(method) == Shape::MISSING {
            return CallMethod(name.clone(), call.clone()).bind(cx, rule, &args[1..]);
        }
        if let Some(loaded) = method.value.downcast::<Loaded>(cx) {
            return bind_call(cx, rule, &field(method, Loaded::CALLEE, loaded.get(cx).callee), call, arguments);
        }
        rule.require_shape(receiver);
        let proxy = receiver.value.downcast::<Super>(cx);
        let receiver = proxy.map_or_else(|| receiver.clone(), |proxy| field(receiver, Super::RECEIVER, proxy.get(cx).receiver));
        call_found(cx, rule, Found::Method { function: method.clone(), receiver }, call, arguments)
    }
}

binder! {
    /// `super()` in a method: the arguments are the value of `super`, the method's class and its first argument.
    ImplicitSuper, |_, cx, rule, args| {
        if rule.require_same(&args[0]) != SUPER.class(cx).into() {
            return bind_call(cx, rule, &args[0], &CallShape::default(), &[]);
        }
        for (arg, problem) in args[1..].iter().zip(["empty __class__ cell", "arg[0] deleted"]) {
            if rule.branch_on(arg.expr.clone().is_missing(), arg.value == Value::MISSING) {
                return Err(runtime_error(format!("super(): {problem}")));
            }
        }
        Ok(Expr::prim(Prim::Allocate(SUPER.shape(cx)), Operand::exprs(&args[1..])))
    }
}

/// Whether [`CallLoaded`] will arrive at `receiver`, given `object`.
fn takes_receiver(cx: &Context, object: &Operand, receiver: &Operand) -> bool {
    let is_itself = receiver.expr.is(&object.expr);
    if object.value.is::<Super>(cx) { !is_itself && receiver.expr.as_constant().is_none() } else { is_itself }
}

pub(crate) fn call_found(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    found: Found,
    call: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    match found {
        Found::Method { function, receiver } => {
            bind_call(cx, rule, &function, &with_receiver(call), &prepend(&receiver, args))
        }
        Found::Value(callee) => bind_call(cx, rule, &callee, call, args),
        Found::Computed(callee) => Ok(site(Call(call.clone()), std::iter::once(callee).chain(Operand::exprs(args)))),
    }
}

pub(super) fn with_receiver(call: &CallShape) -> CallShape {
    CallShape { positional: call.positional + 1, ..call.clone() }
}

pub(crate) fn bind_call(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    callee: &Operand,
    call: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    cx.check_stack()?;
    let class = require_class(cx, rule, callee);
    if let Some(closure) = callee
        .value
        .downcast::<Closure>(cx)
        .filter(|_| class.is_exactly(cx, &FUNCTION) || class.is_exactly(cx, &LIBRARY_FUNCTION))
    {
        return bind_function(cx, rule, callee, closure, call, args);
    }
    if let Some(builtin) = callee.value.downcast::<Builtin>(cx) {
        rule.require_same(callee);
        return bind_builtin(cx, rule, builtin, call, args);
    }
    if let Some(&Method { function, receiver }) = callee.value.downcast::<Method>(cx).map(|method| method.get(cx)) {
        let (function, receiver) =
            (field(callee, Method::FUNCTION, function), field(callee, Method::RECEIVER, receiver));
        // Rules are found by what their arguments are, so where there are many, the function must be one.
        if rule.is_megamorphic() {
            return Ok(site(
                Call(with_receiver(call)),
                [function.expr, receiver.expr].into_iter().chain(Operand::exprs(args)),
            ));
        }
        return call_found(cx, rule, Found::Method { function, receiver }, call, args);
    }
    let all = prepend(callee, args);
    if let Some(answer) = ask_owner(cx, rule, || Message::Invoke(call.clone()), &all)? {
        return Ok(answer);
    }
    match class.lookup(cx, rule, "__call__") {
        Some(method) if callee.value.is::<Type>(cx) && is_builtin_method(cx, rule, &method) => {
            instantiate(cx, rule, call, &all)
        }
        Some(method) => call_attribute(cx, rule, &method, class, call, &all),
        None => Err(type_error(format!("'{}' object is not callable", ops::describe_type(cx, callee.value)))),
    }
}
