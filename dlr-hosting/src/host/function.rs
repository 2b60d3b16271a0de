//! Rust functions that scripts can call.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use dlr_core::interface::Type;
use dlr_core::signature::{Parameter as Declared, ParameterKind};
use dlr_core::{Context, Error, Fault, FaultKind, Name, Native, Record, Result, Shape, Value};

use super::catalog::{Catalog, Describe};
use super::loan::retry;
use super::outcome::Outcome;
use super::parameter::Parameter;
use super::signature::{Accepts, Overloads, Signature};
use super::types::{HostType, shape_of};
use crate::IntoScript;
use crate::arguments::for_each_tuple;
use crate::convert::in_context_of;
use crate::error::passing_through;

/// A Rust function or closure of up to twelve parameters that scripts can call. `M` is inferred.
///
/// A parameter is any [`FromScript`](crate::FromScript) type, `&str`, `Option<&str>`, a slice, `&T` or `&mut T` for a
/// [`HostObject`](crate::HostObject), or last a [`Variadic`](crate::Variadic). Trailing `Option`s may be omitted. A
/// block arrives as the last positional argument.
///
/// The result is any [`IntoScript`] type. An `Err` becomes an exception, and so does a panic. A [`Fault`](crate::Fault)
/// chooses the exception's class. The result may also be a `Send + 'static` future of any of those, which a script run by
/// [`ScriptValue::invoke_async`](crate::ScriptValue::invoke_async) or its like waits for.
///
/// The function may use its own scope, through a [`WeakScope`](crate::WeakScope) or a
/// [`ScriptValue`](crate::ScriptValue) argument.
#[diagnostic::on_unimplemented(
    message = "scripts cannot call `{Self}`",
    note = "annotate each parameter's type; it must be `FromScript`, `&str`, a slice, or a reference to a `HostObject`",
    note = "the result must be `IntoScript` or a `Send` future of that, and the function `Fn + Send + Sync + 'static`"
)]
pub trait HostFunction<M>: Send + Sync + 'static {
    #[doc(hidden)]
    fn into_signature(self, naming: Naming) -> Signature;
}

/// What a function and its parameters are called.
#[derive(Clone)]
pub struct Naming {
    name: Name,
    /// Those after the receiver. The rest are passed by position only.
    parameters: Vec<Name>,
    has_receiver: bool,
}

impl Naming {
    pub(super) fn new(name: &str, parameters: &[&str], has_receiver: bool) -> Self {
        Self { name: name.into(), parameters: parameters.iter().map(|&name| name.into()).collect(), has_receiver }
    }

    fn parameter(&self, index: usize) -> Option<&Name> {
        self.parameters.get(index.checked_sub(self.has_receiver.into())?).filter(|name| !name.is_empty())
    }

    #[cold]
    fn blame(&self, error: Error, index: usize) -> Error {
        match self.parameter(index) {
            Some(parameter) => in_context_of(error, format_args!("{}() argument '{parameter}'", self.name)),
            None if self.has_receiver && index == 0 => in_context_of(error, &self.name),
            None => in_context_of(
                error,
                format_args!("{}() argument {}", self.name, index + usize::from(!self.has_receiver)),
            ),
        }
    }

    /// `kinds` says of each parameter whether it is optional, and whether it is variadic.
    fn signature(
        self,
        kinds: &[(bool, bool)],
        accepts: Vec<Accepts>,
        types: Vec<Describe>,
        result: Describe,
        native: Native,
    ) -> Signature {
        let declare = |(index, &(_, is_variadic)): (usize, &(bool, bool))| {
            let name = self.parameter(index).cloned();
            let fixed = if name.is_some() { ParameterKind::Either } else { ParameterKind::Positional };
            let is_optional = kinds[index..].iter().all(|&(is_optional, is_variadic)| is_optional || is_variadic);
            Declared {
                name: name.unwrap_or_default(),
                kind: if is_variadic { ParameterKind::Rest } else { fixed },
                is_optional,
            }
        };
        let parameters = kinds.iter().enumerate().map(declare).collect();
        Signature {
            name: self.name,
            parameters,
            accepts,
            types,
            result,
            doc: "",
            has_receiver: self.has_receiver && !kinds.is_empty(),
            native,
        }
    }
}

/// Runs host code, which may enter the scope again.
#[inline(always)]
fn call_host<R>(cx: &mut Context, name: &Name, work: impl FnOnce() -> R) -> Result<R> {
    cx.call_host_function(|| catch_unwind(AssertUnwindSafe(work)))?.map_err(|panic| panic_fault(name, panic).into())
}

#[inline(always)]
fn deliver<M>(cx: &mut Context, name: &Name, result: impl Outcome<M>) -> Result<Value> {
    result.deliver(cx, name).map_err(|error| passing_through(cx, name, error))
}

#[cold]
#[inline(never)]
fn out_of_line<C>(
    cx: &mut Context,
    args: &[Value],
    callee: &C,
    work: impl FnOnce(&mut Context, &[Value], &C) -> Result<Value>,
) -> Result<Value> {
    work(cx, args, callee)
}

#[cold]
#[inline(never)]
pub(crate) fn panic_fault(name: &str, panic: Box<dyn Any + Send>) -> Fault {
    let message = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(|message| &**message));
    Fault::new(FaultKind::Runtime, format!("{name}() panicked: {}", message.unwrap_or("no message")))
}

macro_rules! host_function {
    ($(($type:ident $marker:ident $value:ident))*) => {
        impl<F, R, MR, $($type, $marker),*> HostFunction<fn($($type, $marker),*) -> (R, MR)> for F
        where
            F: Fn($($type),*) -> R + for<'a> Fn($($type::Item<'a>),*) -> R + Send + Sync + 'static,
            R: Outcome<MR>,
            $($type: Parameter<$marker>,)*
        {
            #[allow(unused_mut, unused_variables, clippy::too_many_arguments)]
            fn into_signature(self, naming: Naming) -> Signature {
                /// Picks one of the two `Fn` bounds.
                #[inline(always)]
                fn apply<R, $($type),*>(function: &impl Fn($($type),*) -> R, $($value: $type),*) -> R {
                    function($($value),*)
                }

                let callee = (self, naming.clone());
                let native = Native::new(naming.name.clone(), move |cx, args| {
                    let &[$($value),*] = args else { unreachable!("the rule passes a value for each parameter") };
                    let result = if cx.is_ready_for_host()
                        $(&& let Some(mut $value) = $type::hold_at_once(cx, $value))*
                        $(&& let Some(mut $value) = $type::borrow_at_once(&mut $value))*
                    {
                        let call = || apply::<R, $($type::Item<'_>),*>(&callee.0, $($type::item_at_once(&mut $value)),*);
                        call_host(cx, &callee.1.name, call)?
                    } else {
                        // Kept apart, so that the path above has few registers to save and no jumps to take.
                        std::hint::cold_path();
                        return out_of_line(cx, args, &callee, |cx, args, (function, names)| {
                            let mut args = args.iter().enumerate();
                            $(
                                let (index, &value) = args.next().expect("they were counted");
                                let mut $value = $type::hold(cx, value).map_err(|error| names.blame(error, index))?;
                            )*
                            cx.poll()?;
                            // What the host prints must follow what the script has printed.
                            cx.flush_output()?;
                            let result = retry(cx, |cx| {
                                $(let mut $value = $type::borrow(&mut $value)?;)*
                                let call = || apply::<R, $($type::Item<'_>),*>(function, $($type::item(&mut $value)),*);
                                Ok(call_host(cx, &names.name, call))
                            });
                            deliver(cx, &names.name, result??)
                        });
                    };
                    deliver(cx, &callee.1.name, result)
                });
                let kinds = [$(($type::IS_OPTIONAL, $type::IS_VARIADIC)),*];
                naming.signature(&kinds, vec![$($type::accepts),*], vec![$($type::taken_type),*], R::given_type, native)
            }
        }
    };
}
host_function!();
for_each_tuple!(host_function);

/// A Rust function as a value, to pass as an argument, a block or a member.
#[derive(Clone)]
pub struct Function(Overloads);

impl Function {
    /// A function whose arguments are passed by position. Errors call it `name`.
    pub fn new<M>(name: &str, function: impl HostFunction<M>) -> Self {
        Self::with_parameters(name, &[], function)
    }

    /// A function whose arguments can also be passed by the names in `parameters`.
    pub fn with_parameters<M>(name: &str, parameters: &[&str], function: impl HostFunction<M>) -> Self {
        let mut overloads = Overloads::default();
        overloads.push(function.into_signature(Naming::new(name, parameters, false)));
        Self(overloads)
    }

    /// Adds the overloads of `other`. A call gets the first that accepts its arguments' types.
    #[must_use]
    pub fn or(mut self, other: Self) -> Self {
        self.0.0.extend(other.0.0);
        self
    }

    /// Documents it, or its last overload.
    #[must_use]
    pub fn with_doc(mut self, doc: &'static str) -> Self {
        self.0.0.last_mut().expect("it has at least one").doc = doc;
        self
    }

    pub(crate) fn into_native(mut self) -> Native {
        self.0.0.swap_remove(0).native
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Function").field(self.0.name()).finish()
    }
}

impl IntoScript for Function {
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        let (shape, overloads) = (Callable::shape(cx), cx.alloc_internal(self.0).into());
        cx.account(size_of::<Signature>());
        Ok(cx.alloc(shape, Callable { overloads, receiver: Value::NIL }).into())
    }

    fn given_type(_: &mut Catalog) -> Type {
        Type::Function
    }
}

/// A function on the heap.
#[derive(Record)]
#[repr(C)]
pub(super) struct Callable {
    #[record(immutable)]
    pub overloads: Value,
    /// The object that a method is bound to, or nil.
    #[record(immutable)]
    pub receiver: Value,
}

impl Callable {
    pub fn shape(cx: &mut Context) -> Shape {
        shape_of::<Self>(cx, || HostType::named("function"), false)
    }
}
