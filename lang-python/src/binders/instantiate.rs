//! Calling a class.

use dlr_core::Closure;
use dlr_core::protocol::CallShape;

use super::attributes::Found;
use super::calls::with_receiver;
use super::descriptors::Descriptor;
use super::functions::bind_function;
use super::special::{call_attribute, is_builtin_method};
use super::{binder, call_found, native, prepend, require_class, site};
use crate::objects::builtin::Builtin;
use crate::objects::class::TYPE;
use crate::objects::function::FUNCTION;
use crate::objects::{OBJECT, object};
use crate::prelude::*;

binder! {
    /// `type.__call__`.
    Instantiate(CallShape), |Self(call), cx, rule, args| instantiate(cx, rule, call, args)
}

binder! {
    /// Calls `__init__` of the first argument, if that is an instance of the second. The rest are the call's.
    Initialize(CallShape), |Self(call), cx, rule, args| {
        let class = require_class(cx, rule, &args[0]);
        let is_instance = rule.require_same(&args[1]).downcast(cx).is_some_and(|wanted| class.is_subclass(cx, wanted));
        match class.lookup(cx, rule, "__init__").filter(|init| is_instance && !is_objects(cx, rule, init)) {
            Some(init) => call_attribute(cx, rule, &init, class, call, &prepend(&args[0], &args[2..])),
            None => Ok(Expr::nil()),
        }
    }
}

/// `args[0]` is the class.
pub(super) fn instantiate(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    call: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let class: Gc<Type> = rule.require_same(&args[0]).downcast(cx).expect("only a class is instantiated");
    if class.is_exactly(cx, &TYPE) && call.argument_count() != 3 && call.keywords.is_empty() {
        let [_, value] = args else { return Err(type_error("type() takes 1 or 3 arguments")) };
        let class = require_class(cx, rule, value);
        if crate::objects::class::is_foreign(cx, value.value) {
            return Ok(native("type", |cx, args| ops::reported_class(cx, args[0]), [value.expr.clone()]));
        }
        return Ok(Expr::constant(class));
    }
    let [new, init] = ["__new__", "__init__"].map(|name| class.lookup(cx, rule, name).expect("`object` has it"));
    let (is_plain, has_init) = (is_objects(cx, rule, &new), !is_objects(cx, rule, &init));
    let class_operand = Operand::constant(class);
    let mut created = if is_plain {
        let instance = object::bind_allocation(cx, rule, class)?;
        if !has_init && call.argument_count() > 0 {
            return Err(type_error(format!("{}() takes no arguments", class.get(cx).name)));
        }
        instance
    } else {
        let found =
            Descriptor::of(cx, rule, new.clone()).get(cx, rule, None, class)?.unwrap_or(Found::Value(new.clone()));
        call_found(cx, rule, found, &with_receiver(call), &prepend(&class_operand, &args[1..]))?
    };
    if is_builtin_method(cx, rule, &new) && class.lookup(cx, rule, "__del__").is_some() {
        created = native("watch", |cx, args| Ok(object::finalize_later(cx, args[0])), [created]);
    }
    if !has_init && is_builtin_method(cx, rule, &new) {
        return Ok(created);
    }
    let instance = dlr_core::Variable::readonly();
    let function = init.value.downcast::<Closure>(cx).filter(|_| is_plain && FUNCTION.has_instance(cx, init.value));
    let initialized = match function {
        Some(closure) => {
            let receiver = Operand { expr: instance.get(), value: Value::NIL };
            bind_function(cx, rule, &init, closure, &with_receiver(call), &prepend(&receiver, &args[1..]))?
        }
        None => site(
            Initialize(call.clone()),
            [instance.get(), class_operand.expr].into_iter().chain(Operand::exprs(&args[1..])),
        ),
    };
    let complain = |cx: &mut Context, args: &[Value]| {
        Err(type_error(format!("__init__() should return None, not '{}'", type_name(cx, args[0]))))
    };
    let checked = initialized.bind(|result| {
        Expr::if_else(result.clone().same(Expr::nil()), instance.get(), native("init_result", complain, [result]))
    });
    Ok(Expr::let_in(instance, created, checked))
}

/// Whether a class's attribute is the one of `object`.
pub(super) fn is_objects(cx: &Context, rule: &mut RuleBuilder, attribute: &Operand) -> bool {
    is_builtin_method(cx, rule, attribute)
        && rule
            .require_same(attribute)
            .downcast::<Builtin>(cx)
            .and_then(|it| it.get(cx).owner)
            .is_some_and(|it| it.is_exactly(cx, &OBJECT))
}
