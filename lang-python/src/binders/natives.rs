//! Calls of functions written in Rust.

use dlr_core::natives::{self, Conventions, NativeFunction};
use dlr_core::protocol::CallShape;
use dlr_core::signature::{Mismatch, ParameterKind, positional_range};

use super::functions::plural;
use super::{Truth, native, require_class, site, tail};
use crate::objects::builtin::{Builtin, Receiver};
use crate::objects::bytes::Bytes;
use crate::prelude::*;

pub(super) fn bind_builtin(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    builtin: Gc<Builtin>,
    call: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let builtin = builtin.get(cx).clone();
    check_receiver(cx, rule, &builtin, args.first().filter(|_| call.positional > 0))?;
    if tail::has_tail(cx, rule, call, args)
        && let Some(target) = tail::call_native(cx, builtin.overloads[0], call, args)
    {
        return Ok(target);
    }
    natives::bind(cx, rule, &builtin.overloads, call, args, &builtin)
}

/// A method's Rust code relies on what its receiver is made of.
fn check_receiver(cx: &Context, rule: &mut RuleBuilder, builtin: &Builtin, first: Option<&Operand>) -> Result<()> {
    let (Some(owner), name) = (builtin.owner, &builtin.name) else { return Ok(()) };
    let owner_name = &owner.get(cx).name;
    match (builtin.receiver, first) {
        (Receiver::None, _) => Ok(()),
        (_, None) => Err(type_error(format!("unbound method {owner_name}.{name}() needs an argument"))),
        (Receiver::Instance, Some(first)) => {
            let class = require_class(cx, rule, first);
            let wrong = || {
                format!(
                    "descriptor '{name}' for '{owner_name}' objects doesn't apply to a '{}' object",
                    class.get(cx).name
                )
            };
            if class.is_subclass(cx, owner) { Ok(()) } else { Err(type_error(wrong())) }
        }
        (Receiver::Class, Some(first)) => match rule.require_same(first).downcast::<Type>(cx) {
            Some(class) if !class.is_subclass(cx, owner) => {
                let class = &class.get(cx).name;
                Err(type_error(format!("{owner_name}.{name}({class}): {class} is not a subtype of {owner_name}")))
            }
            Some(class) if name == "__new__" && !class.get(cx).layout.is(owner.get(cx).layout) => {
                let Type { name: class, layout, .. } = class.get(cx);
                Err(type_error(format!("{owner_name}.__new__({class}) is not safe, use {}.__new__()", layout.name)))
            }
            Some(_) => Ok(()),
            None => Err(type_error(format!(
                "{owner_name}.{name}(X): X is not a type object ({})",
                type_name(cx, first.value)
            ))),
        },
    }
}

impl Builtin {
    /// What messages call it. A constructor goes by the name of its class.
    fn title(&self, cx: &Context) -> Name {
        let is_constructor = self.name == "__new__" || self.name == "__init__";
        self.owner.filter(|_| is_constructor).map_or(&self.name, |owner| &owner.get(cx).name).clone()
    }
}

impl Conventions for Builtin {
    fn mismatch(&self, cx: &mut Context, function: &NativeFunction, call: &CallShape, mismatch: &Mismatch) -> Error {
        let (name, hidden) = (self.title(cx), usize::from(self.receiver != Receiver::None));
        let (least, most) = positional_range(function.parameters);
        let (least, most, given) =
            (least - hidden.min(least), most.map(|most| most - hidden), call.positional - hidden);
        let qualified = if name == self.name { self.qualname(cx) } else { name.to_string() };
        let position = |name: &Name| function.parameters.iter().take_while(|it| it.name != *name).count() + 1 - hidden;
        let is_named =
            |name: &Name| function.parameters.iter().any(|it| it.name == *name && it.kind != ParameterKind::Positional);
        type_error(match (mismatch.unknown_keywords.first(), mismatch.repeated_keywords.first()) {
            (Some(_), _) if function.parameters.iter().all(|it| it.kind == ParameterKind::Positional) => {
                format!("{qualified}() takes no keyword arguments")
            }
            (Some(keyword), _) => format!("{name}() got an unexpected keyword argument '{keyword}'"),
            (_, Some(_)) if let Some(most) = most.filter(|&most| call.argument_count() - hidden > most) => {
                format!(
                    "{name}() takes at most {most} argument{} ({} given)",
                    plural(most),
                    call.argument_count() - hidden
                )
            }
            (_, Some(keyword)) => {
                format!("argument for {name}() given by name ('{keyword}') and position ({})", position(keyword))
            }
            _ if let Some(missing) = mismatch.missing_positional.first().filter(|name| is_named(name)) => {
                format!("{name}() missing required argument '{missing}' (pos {})", position(missing))
            }
            _ if most == Some(0) => format!("{qualified}() takes no arguments ({given} given)"),
            _ if most == Some(1) && least == 1 => format!("{qualified}() takes exactly one argument ({given} given)"),
            _ if most == Some(least) => format!("{name} expected {least} argument{}, got {given}", plural(least)),
            _ => {
                let (bound, count) =
                    most.filter(|_| mismatch.has_too_many).map_or(("least", least), |most| ("most", most));
                format!("{name} expected at {bound} {count} argument{}, got {given}", plural(count))
            }
        })
    }

    fn coerce(
        &self,
        cx: &mut Context,
        _: &mut RuleBuilder,
        function: &NativeFunction,
        index: usize,
        argument: &Operand,
    ) -> Result<Expr> {
        let operand = [argument.expr.clone()];
        let expected = match function.types[index].expected {
            "boolean" => return Ok(site(Truth, operand)),
            "integer" => {
                return Ok(native("small_index", |cx, args| ops::small_index(cx, args[0]).map(Value::int), operand));
            }
            "int" => return Ok(native("index", |cx, args| ops::index(cx, args[0]), operand)),
            "float" => {
                return Ok(native("to_float", |cx, args| ops::to_float(cx, args[0]).map(|it| cx.float(it)), operand));
            }
            "bytes" => return Ok(native("to_bytes", |cx, args| Bytes::coerce(cx, args[0]).map(Value::from), operand)),
            "text" => "str",
            "object" => "of another type",
            other => other,
        };
        let hidden = usize::from(self.receiver != Receiver::None);
        let position = match &function.parameters[index] {
            parameter if parameter.kind != ParameterKind::Positional => format!(" '{}'", parameter.name),
            _ if function.parameters.len() - hidden == 1 => String::new(),
            _ => format!(" {}", index + 1 - hidden),
        };
        let actual = if argument.value.is_nil() { "None".into() } else { type_name(cx, argument.value) };
        Err(type_error(format!("{}() argument{position} must be {expected}, not {actual}", self.title(cx))))
    }
}
