//! Script functions with Rust types.

use std::fmt;
use std::marker::PhantomData;

use dlr_core::interface::Type;
use dlr_core::{Context, Value};

use crate::host::Catalog;
use crate::{Arguments, FromScript, IntoScript, Result, ScriptValue};

/// A script's function, method or block that takes the tuple `A` and returns an `R`.
///
/// The types are checked at each call, as they are for [`ScriptValue::invoke`].
pub struct ScriptFunction<A, R>(ScriptValue, PhantomData<fn(A) -> R>);

impl<A: Arguments, R: FromScript> ScriptFunction<A, R> {
    /// Calls it.
    #[inline]
    pub fn call(&self, arguments: A) -> Result<R> {
        self.0.invoke(arguments)
    }

    /// Calls it as [`ScriptValue::invoke_async`] does.
    pub async fn call_async(&self, arguments: A) -> Result<R> {
        self.0.invoke_async(arguments).await
    }
}

impl<A, R> FromScript for ScriptFunction<A, R> {
    fn from_script(cx: &mut Context, value: Value) -> dlr_core::Result<Self> {
        if !Self::accepts(cx, value) {
            return Err(crate::convert::mismatch(cx, "a function", value));
        }
        Ok(Self(ScriptValue::from_script(cx, value)?, PhantomData))
    }

    fn taken_type(_: &mut Catalog) -> Type {
        Type::Function
    }

    /// Whether an object can be called depends on the arguments, so this rules out only what never can be.
    fn accepts(cx: &mut Context, value: Value) -> bool {
        value.is_object() && !value.is::<dlr_core::Text>(cx) && !value.is_integer(cx) && value.as_float().is_none()
    }
}

impl<A, R> IntoScript for ScriptFunction<A, R> {
    fn into_script(self, cx: &mut Context) -> dlr_core::Result<Value> {
        self.0.into_script(cx)
    }
}

impl<A, R> Clone for ScriptFunction<A, R> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<A, R> fmt::Debug for ScriptFunction<A, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ScriptFunction").field(&self.0).finish()
    }
}
