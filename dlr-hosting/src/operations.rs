//! Operations on objects, with one language's meaning for the values that belong to none.

use dlr_core::protocol::{BinaryOp, CallShape, Conversion, Message, UnaryOp};
use dlr_core::{Context, LanguageId, Value};

use crate::invokers::invoke;
use crate::messages::{Callee, HostBinder, Request, ask_any};
use crate::{Arguments, FromScript, IntoScript, Result, ScriptEngine, ScriptIterator, ScriptValue};

/// The messages of [`ScriptValue`], sent on behalf of one language.
///
/// An object always answers in its own language. Nil, booleans, numbers and text from the host belong to none, and
/// here they behave as they do in the language of [`ScriptEngine::operations`]: nil displays as `None` or as nothing.
#[derive(Clone, Debug)]
pub struct ObjectOperations(pub(crate) Option<ScriptEngine>);

impl ObjectOperations {
    #[inline(always)]
    fn perform<T: FromScript>(
        &self,
        target: &ScriptValue,
        arguments: impl Arguments,
        perform: impl FnOnce(&mut Context, Option<LanguageId>, &[Value], Option<CallShape>) -> dlr_core::Result<Value>,
    ) -> Result<T> {
        if let Some(engine) = &self.0 {
            target.scope.check_runtime(&engine.runtime)?;
        }
        let language = self.0.as_ref().map(|engine| engine.language);
        // The arguments may be large, so the closure that is passed down only refers to them.
        let arguments = &mut Some(arguments);
        target.scope.enter(move |cx| {
            let arguments = arguments.take().expect("it is called once");
            let call = |cx: &mut Context, values: &[Value], shape| perform(cx, language, values, shape);
            let result = arguments.apply(cx, target.root.value(), call)?;
            T::from_script(cx, result)
        })
    }

    #[inline]
    fn send<T: FromScript>(&self, target: &ScriptValue, message: Message, arguments: impl Arguments) -> Result<T> {
        self.perform(target, arguments, |cx, language, values, _| {
            cx.dispatch(&HostBinder { request: Request::Message(message), language, is_optional: false }, values)
        })
    }

    #[inline]
    fn call<T: FromScript>(&self, target: &ScriptValue, callee: Callee, arguments: impl Arguments) -> Result<T> {
        self.perform(target, arguments, |cx, language, values, shape| call(cx, callee, language, values, shape))
    }
}

fn call(
    cx: &mut Context,
    callee: Callee,
    language: Option<LanguageId>,
    values: &[Value],
    shape: Option<CallShape>,
) -> dlr_core::Result<Value> {
    cx.dispatch(&HostBinder { request: callee.request(values.len() - 1, shape), language, is_optional: false }, values)
}

/// Defines each operation on both [`ObjectOperations`] and [`ScriptValue`].
macro_rules! operations {
    ($this:ident, $target:ident; $(
        $(#[$doc:meta])* fn $name:ident $(<$generic:ident>)? ($($parameter:ident: $type:ty),*) -> $result:ty $body:block
    )*) => {
        impl ObjectOperations {$(
            $(#[$doc])*
            #[inline]
            pub fn $name $(<$generic: FromScript>)? (&$this, $target: &ScriptValue, $($parameter: $type),*) -> Result<$result> $body
        )*}

        impl ScriptValue {$(
            $(#[$doc])*
            #[inline]
            pub fn $name $(<$generic: FromScript>)? (&self, $($parameter: $type),*) -> Result<$result> {
                ObjectOperations(None).$name(self, $($parameter),*)
            }
        )*}
    };
}

operations! {
    self, target;

    /// Calls the object.
    fn invoke<T>(arguments: impl Arguments) -> T {
        self.perform(target, arguments, |cx, language, values, shape| match (language, shape) {
            (None, None) => invoke(cx, values),
            (_, shape) => call(cx, Callee::Receiver, language, values, shape),
        })
    }

    /// Calls a member.
    fn invoke_member<T>(name: &str, arguments: impl Arguments) -> T {
        self.call(target, Callee::Member(name.into()), arguments)
    }

    /// Makes an instance of this class.
    fn create_instance<T>(arguments: impl Arguments) -> T {
        self.call(target, Callee::Constructor, arguments)
    }

    /// The value of a member. A method is returned bound, not called.
    fn get_member<T>(name: &str) -> T {
        self.send(target, Message::GetMember(name.into()), ())
    }

    /// Sets a member.
    fn set_member(name: &str, value: impl IntoScript) -> () {
        self.send(target, Message::SetMember(name.into()), (value,))
    }

    /// Removes a member.
    fn delete_member(name: &str) -> () {
        self.send(target, Message::DeleteMember(name.into()), ())
    }

    /// The names of the members.
    fn member_names() -> Vec<String> {
        self.send(target, Message::ListMembers, ())
    }

    /// The element at an index or key.
    fn get_index<T>(index: impl IntoScript) -> T {
        self.send(target, Message::GetIndex, (index,))
    }

    /// Sets the element at an index or key.
    fn set_index(index: impl IntoScript, value: impl IntoScript) -> () {
        self.send(target, Message::SetIndex, (index, value))
    }

    /// Removes the element at an index or key.
    fn delete_index(index: impl IntoScript) -> () {
        self.send(target, Message::DeleteIndex, (index,))
    }

    /// The number of elements.
    fn length() -> usize {
        self.send(target, Message::Length, ())
    }

    /// Whether it holds `element`, or has it as a key.
    fn contains(element: impl IntoScript) -> bool {
        self.send(target, Message::Contains, (element,))
    }

    /// The elements, each fetched when it is asked for.
    fn iterate<T>() -> ScriptIterator<T> {
        self.send(target, Message::Iterate, ()).map(ScriptIterator::new)
    }

    /// Applies an operator.
    fn unary<T>(operator: UnaryOp) -> T {
        self.send(target, Message::Unary(operator), ())
    }

    /// Applies an operator, with the object on the left.
    fn binary<T>(operator: BinaryOp, right: impl IntoScript) -> T {
        self.send(target, Message::Binary(operator), (right,))
    }

    /// Whether the object's language finds it equal to `other`.
    fn equals(other: impl IntoScript) -> bool {
        self.binary(target, BinaryOp::Equal, other)
    }

    /// Whether a condition takes it as true.
    fn is_truthy() -> bool {
        self.send(target, Message::Convert(Conversion::Bool), ())
    }

    /// A number that equal objects of one scope share.
    fn hash_code() -> i64 {
        self.send(target, Message::Hash, ())
    }

    /// Whether `object` is an instance of this class.
    fn has_instance(object: impl IntoScript) -> bool {
        self.send(target, Message::IsInstance, (object,))
    }

    /// Text for users, as `str` or `to_s` gives.
    fn display() -> String {
        self.send(target, Message::Display, ())
    }

    /// Text for programmers, as `repr` or `inspect` gives.
    fn inspect() -> String {
        self.send(target, Message::Inspect, ())
    }

    /// Its documentation: a docstring, or the doc comment of a host type or function.
    fn documentation() -> Option<String> {
        self.perform(target, (), |cx, _, values, _| Ok(ask_any(cx, Message::Documentation, values)?.unwrap_or_default()))
    }

    /// The ways to call it, one for each overload. There are none if they are not known.
    fn signatures() -> Vec<String> {
        let ask = |cx: &mut Context, _, values: &[Value], _| Ok(ask_any(cx, Message::Signatures, values)?.unwrap_or_default());
        self.perform::<Option<_>>(target, (), ask).map(Option::unwrap_or_default)
    }

    /// The name of its type.
    fn type_name() -> String {
        self.send(target, Message::TypeName, ())
    }
}
