//! Handles to script values.

use std::fmt;
use std::marker::PhantomData;

use dlr_core::protocol::Message;
use dlr_core::{Context, Root, Value};

use crate::messages::send;
use crate::proxy::import;
use crate::scope::HostState;
use crate::{FromScript, IntoScript, Result, ScriptScope};

/// Any value of any language. It keeps the value and its scope alive, and answers in the value's own language.
///
/// Each operation enters the scope, so it waits while another thread is inside. `==` is identity. Another scope
/// that is given an object gets a proxy for it.
#[derive(Clone)]
pub struct ScriptValue {
    pub(crate) scope: ScriptScope,
    pub(crate) root: Root,
}

impl ScriptValue {
    /// `value`, as scripts in `scope` would see it.
    pub fn new(scope: &ScriptScope, value: impl IntoScript) -> Result<Self> {
        scope.enter(|cx| value.into_script(cx).and_then(|value| Self::from_script(cx, value)))
    }

    /// The scope that it lives in.
    pub fn scope(&self) -> &ScriptScope {
        &self.scope
    }

    /// Whether it is `None` or `nil`.
    pub fn is_nil(&self) -> bool {
        self.root.value().is_nil()
    }

    /// The value as a Rust type.
    pub fn convert<T: FromScript>(&self) -> Result<T> {
        self.scope.enter(|cx| T::from_script(cx, self.root.value()))
    }
}

impl FromScript for ScriptValue {
    #[inline]
    fn from_script(cx: &mut Context, value: Value) -> dlr_core::Result<Self> {
        Ok(Self { scope: ScriptScope::of(HostState::scope(cx)), root: cx.root(value) })
    }
}

impl IntoScript for &ScriptValue {
    #[inline]
    fn into_script(self, cx: &mut Context) -> dlr_core::Result<Value> {
        let value = self.root.value();
        if !value.is_object() || self.scope.is(&HostState::of(cx).scope) {
            return Ok(value);
        }
        import(cx, self)
    }
}

impl IntoScript for ScriptValue {
    #[inline]
    fn into_script(self, cx: &mut Context) -> dlr_core::Result<Value> {
        (&self).into_script(cx)
    }
}

impl PartialEq for ScriptValue {
    fn eq(&self, other: &Self) -> bool {
        self.root.value() == other.root.value() && (!self.root.value().is_object() || self.scope == other.scope)
    }
}

impl Eq for ScriptValue {}

/// It does not enter the scope, so an object shows only its address. See [`ScriptValue::inspect`].
impl fmt::Debug for ScriptValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ScriptValue({:?})", self.root.value())
    }
}

/// The elements of a script's iterable, as `T`s. It ends after the first error.
#[derive(Debug)]
pub struct ScriptIterator<T> {
    iterator: Option<ScriptValue>,
    element: PhantomData<fn() -> T>,
}

impl<T> ScriptIterator<T> {
    pub(crate) fn new(iterator: ScriptValue) -> Self {
        Self { iterator: Some(iterator), element: PhantomData }
    }
}

impl<T: FromScript> Iterator for ScriptIterator<T> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        let iterator = self.iterator.as_ref()?;
        let next = iterator.scope.enter(|cx| {
            let element = send(cx, Message::Next, &[iterator.root.value()])?.present();
            element.map(|element| T::from_script(cx, element)).transpose()
        });
        if !matches!(next, Ok(Some(_))) {
            self.iterator = None;
        }
        next.transpose()
    }
}
