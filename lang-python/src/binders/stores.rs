//! Setting and deleting attributes. A site that deletes has no second argument.

use dlr_core::protocol::{CallShape, Message};

use super::descriptors::Descriptor;
use super::special::{call_attribute, is_usual_hook};
use super::{ask_owner, binder, native, require_class};
use crate::objects::module::Module;
use crate::prelude::*;
use crate::runtime::variables::attribute_error;

binder! {
    /// `object.name = value`.
    SetAttr(Name), |Self(name), cx, rule, args| store(cx, rule, name, args, Message::SetMember, "__setattr__")
}

binder! {
    /// `del object.name`.
    DelAttr(Name), |Self(name), cx, rule, args| store(cx, rule, name, args, Message::DeleteMember, "__delattr__")
}

binder! {
    /// `object.__setattr__`, or `object.__delattr__` if the flag is set.
    GenericStore(Name, bool), |Self(name, _), cx, rule, args| store_plainly(cx, rule, name, args)
}

fn store(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    name: &Name,
    args: &[Operand],
    message: fn(Name) -> Message,
    hook: &str,
) -> Result<Expr> {
    if let Some(answer) = ask_owner(cx, rule, || message(name.clone()), args)? {
        return Ok(answer);
    }
    if crate::interop::ignores_store(cx, rule, &args[0], name) {
        return Ok(Expr::nil());
    }
    let class = class_of(cx, args[0].value);
    match class.lookup(cx, rule, hook) {
        Some(method) if !is_usual_hook(cx, rule, &method, hook) => {
            let mut args = args.to_vec();
            args.insert(1, Operand::constant(crate::objects::str::intern(cx, name)));
            call_attribute(cx, rule, &method, class, &CallShape::positional(args.len() - 1), &args)
        }
        _ => store_plainly(cx, rule, name, args),
    }
}

fn store_plainly(cx: &mut Context, rule: &mut RuleBuilder, name: &Name, args: &[Operand]) -> Result<Expr> {
    let (object, class) = (&args[0], require_class(cx, rule, &args[0]));
    let own_namespace = match (object.value.downcast::<Type>(cx), object.value.downcast::<Module>(cx)) {
        (Some(class), _) if class.get(cx).definition.is_some() => {
            return Err(type_error(format!(
                "cannot set '{name}' attribute of immutable type '{}'",
                class.get(cx).name
            )));
        }
        (Some(class), _) => Some(class.get(cx).dict),
        (_, module) => module.map(|module| module.get(cx).namespace),
    };
    if own_namespace.is_some() {
        rule.require_same(object);
    }
    let inherited = class.lookup(cx, rule, name).map(|attribute| Descriptor::of(cx, rule, attribute));
    if let Some(descriptor) = inherited.as_ref().filter(|descriptor| descriptor.intercepts_stores()) {
        return descriptor.store(cx, rule, args);
    }
    if !class.get(cx).has_dict {
        let class = &class.get(cx).name;
        let message = match inherited {
            Some(_) => format!("'{class}' object attribute '{name}' is read-only"),
            None => format!("'{class}' object has no attribute '{name}' and no __dict__ for setting new attributes"),
        };
        return Err(errors::ATTRIBUTE_ERROR.error(cx, message));
    }
    if let Some(dict) = super::attributes::shared_dict(cx, rule, object) {
        let operands = [dict, Expr::constant(new_str(cx, name))].into_iter().chain(Operand::exprs(args));
        return Ok(native("store_shared", store_shared, operands));
    }
    Ok(match (own_namespace, args.get(1)) {
        (Some(namespace), Some(value)) => namespace.assignment(cx, rule, name, value.expr.clone()),
        (None, Some(value)) => rule.set_property(cx, object, name, value.expr.clone()),
        (_, None) => {
            let name = name.clone();
            let delete = move |cx: &mut Context, args: &[Value]| {
                let removed = match args[1].downcast::<Namespace>(cx) {
                    Some(namespace) => {
                        if namespace == crate::builtins::namespace(cx) {
                            crate::builtins::find(cx, &name)?;
                        }
                        let was_waiting = crate::import::deferred::forget(cx, namespace, &name)?;
                        namespace.remove(cx, &name).or(was_waiting.then_some(Value::NIL))
                    }
                    None => args[0].remove_property(cx, &name),
                };
                removed.map(|_| Value::NIL).ok_or_else(|| attribute_error(cx, args[0], &name))
            };
            native(
                "delete_attribute",
                delete,
                [object.expr.clone(), own_namespace.map_or_else(Expr::nil, Expr::constant)],
            )
        }
    })
}

/// `[dict, name, object]`, and the value unless it is a deletion.
fn store_shared(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (dict, name) = (Dict::from_value(cx, args[0])?, Name::from_value(cx, args[1])?);
    match args.get(3) {
        Some(&value) => dict.set(cx, args[1], value).map(|()| value),
        None => dict.remove(cx, args[1])?.ok_or_else(|| attribute_error(cx, args[2], &name)),
    }
}
