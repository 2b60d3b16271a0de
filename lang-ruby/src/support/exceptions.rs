//! Making and matching exceptions.

use super::convert::describe;
use crate::builtins::exception::Exception;
use crate::builtins::object::recursion::unless_recursive;
use crate::interop;
use crate::model::module::{address_form, class_name, display_name};
use crate::model::values::name_of;
use crate::prelude::*;

impl Builtin {
    /// A new exception of this class, ready to be raised.
    #[cold]
    pub fn error(self, cx: &Context, message: impl AsRef<str>) -> Error {
        Error::Raise(Exception::new(cx, self, message.as_ref()).into())
    }

    /// As [`Builtin::error`], with these instance variables.
    pub fn error_with(self, cx: &mut Context, message: impl AsRef<str>, details: &[(&str, Value)]) -> Error {
        let exception = Exception::new(cx, self, message.as_ref()).value();
        details.iter().for_each(|&(name, value)| exception.set_property(cx, name, value));
        Error::Raise(exception)
    }
}

/// A TypeError.
pub fn type_error(cx: &Context, message: impl AsRef<str>) -> Error {
    Builtin::TypeError.error(cx, message)
}

/// The TypeError for an argument that is not of the `expected` class.
pub fn wrong_argument(cx: &Context, value: Value, expected: &str) -> Error {
    type_error(cx, format!("wrong argument type {} (expected {expected})", describe(cx, value)))
}

/// An ArgumentError.
pub fn argument_error(cx: &Context, message: impl AsRef<str>) -> Error {
    Builtin::ArgumentError.error(cx, message)
}

pub fn name_error(cx: &mut Context, class: Builtin, message: String, name: &str, receiver: Value) -> Error {
    class.error_with(cx, message, &[("@__name", symbol(cx, name)), ("@__receiver", receiver)])
}

pub fn private_constant_error(cx: &mut Context, owner: Gc<Module>, name: &str) -> Error {
    let message = format!("private constant {}::{name} referenced", display_name(cx, owner));
    name_error(cx, Builtin::NameError, message, name, owner.into())
}

/// What errors about comparison and coercion call `value`.
pub fn describe_operand(cx: &mut Context, value: Value) -> String {
    let is_special = !value.is_object() || value.as_float().is_some() || is_symbol(cx, value);
    is_special.then(|| inspect(cx, value).ok()).flatten().unwrap_or_else(|| describe(cx, value))
}

pub fn comparison_error(cx: &mut Context, a: Value, b: Value) -> Error {
    let other = describe_operand(cx, b);
    argument_error(cx, format!("comparison of {} with {other} failed", class_name(cx, a)))
}

#[inline]
pub fn is_frozen(cx: &Context, value: Value) -> bool {
    !value.is_object() || value.shape().is_frozen(cx) || value.owner(cx) == dlr_core::LanguageId::CORE
}

/// Raises FrozenError if `value` is frozen.
#[inline]
pub fn check_frozen(cx: &mut Context, value: Value) -> Result<()> {
    if is_frozen(cx, value) { refuse_change(cx, value) } else { Ok(()) }
}

#[cold]
fn refuse_change(cx: &mut Context, value: Value) -> Result<()> {
    let key = [Builtin::FrozenError.module(cx).into(), value, Value::NIL];
    let shown = unless_recursive(cx, key, |cx| inspect(cx, value))?;
    let class = real_class(cx, value);
    let message = format!("can't modify frozen {}: {}", display_name(cx, class), shown.as_deref().unwrap_or(" ..."));
    Err(Builtin::FrozenError.error_with(cx, message, &[("@__receiver", value)]))
}

/// Why a call found no method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    Method,
    /// It could also have been a local variable.
    Name,
    Private,
    Protected,
    Super,
}

pub fn no_method_error(cx: &mut Context, receiver: Value, name: &str, absence: Absence, args: &[Value]) -> Error {
    let whose = match receiver.downcast::<Module>(cx) {
        Some(module) => {
            format!("{} {}", if module.get(cx).is_class { "class" } else { "module" }, display_name(cx, module))
        }
        None if receiver.is_nil() || receiver.as_bool().is_some() => describe(cx, receiver),
        None if receiver == state(cx).main(cx) => "main".into(),
        None if class_of(cx, receiver).get(cx).attached.is_some() => address_form(cx, receiver),
        None if interop::is_foreign(cx, receiver) => format!("an instance of {}", interop::type_name(cx, receiver)),
        None => format!("an instance of {}", class_name(cx, receiver)),
    };
    let message = match absence {
        Absence::Method => format!("undefined method '{name}' for {whose}"),
        Absence::Name => format!("undefined local variable or method '{name}' for {whose}"),
        Absence::Private => format!("private method '{name}' called for {whose}"),
        Absence::Protected => format!("protected method '{name}' called for {whose}"),
        Absence::Super => format!("super: no superclass method '{name}' for {whose}"),
    };
    let class = if absence == Absence::Name { Builtin::NameError } else { Builtin::NoMethodError };
    let details = [("@__name", symbol(cx, name)), ("@__receiver", receiver), ("@__args", Array::new(cx, args).into())];
    class.error_with(cx, message, &details)
}

/// `[reason, value]`: a `break` or `return` whose method has already returned.
pub fn orphaned_jump(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let message = if name_of(cx, args[0]) == "break" { "break from proc-closure" } else { "unexpected return" };
    Err(Builtin::LocalJumpError.error_with(cx, message, &[("@__reason", args[0]), ("@__exit_value", args[1])]))
}

/// `[exception]`: whether a bare `rescue` takes it.
pub fn is_standard_error(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let classes = Array::new(cx, &[Builtin::StandardError.module(cx).into()]);
    is_rescued_by(cx, &[args[0], classes.into()])
}

/// `[exception, classes]`
pub fn is_rescued_by(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (exception, classes) = (args[0], Array::of(cx, args[1]).expect("lowering passes an Array"));
    for index in 0..classes.len(cx) {
        let class = classes.items(cx)[index];
        let is_match = match class.downcast::<Module>(cx) {
            Some(module) if interop::is_foreign(cx, exception) => interop::is_like(cx, exception, module)?,
            None if !interop::is_foreign(cx, class) => {
                return Err(type_error(cx, "class or module required for rescue clause"));
            }
            _ => send(cx, class, "===", &[exception])?.is_truthy(),
        };
        if is_match {
            return Ok(Value::TRUE);
        }
    }
    Ok(Value::FALSE)
}

/// A bare `super` that is not written within a `def`.
pub fn implicit_super(cx: &mut Context, _: &[Value]) -> Result<Value> {
    let problem = "implicit argument passing of super from method defined by define_method() is not supported";
    Err(Builtin::RuntimeError.error(cx, format!("{problem}. Specify all arguments explicitly.")))
}
