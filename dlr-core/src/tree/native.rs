//! Rust functions that trees can call.

use std::fmt;
use std::sync::Arc;

use super::{Expr, Node};
use crate::interpreter::Callable;
use crate::{Context, Name, Result, Value};

/// A Rust function over raw values. The collector does not see what it captures, so pass heap values as arguments.
#[derive(Clone)]
pub struct Native(pub(crate) Arc<Definition>);

pub(crate) struct Definition {
    pub name: Name,
    pub is_leaf: bool,
    pub function: Callable,
}

impl Native {
    /// A function that may do anything, such as change objects or run script code.
    pub fn new(
        name: impl Into<Name>,
        function: impl Fn(&mut Context, &[Value]) -> Result<Value> + Send + Sync + 'static,
    ) -> Self {
        Self::with_effects(name.into(), false, Callable::new(function))
    }

    /// A function that at most reads and allocates, so that compiled code keeps what it knows across the call.
    pub fn leaf(
        name: impl Into<Name>,
        function: impl Fn(&Context, &[Value]) -> Result<Value> + Send + Sync + 'static,
    ) -> Self {
        Self::with_effects(name.into(), true, Callable::new(move |cx, args| function(cx, args)))
    }

    pub(crate) fn with_effects(name: Name, is_leaf: bool, function: Callable) -> Self {
        Self(Arc::new(Definition { name, is_leaf, function }))
    }

    /// A tree that calls the function.
    pub fn call(&self, args: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::new(Node::Native(self.clone()), args)
    }

    /// Calls the function now.
    #[inline]
    pub fn invoke(&self, cx: &mut Context, args: &[Value]) -> Result<Value> {
        self.0.function.call(cx, args)
    }

    /// Whether it at most reads and allocates.
    pub fn is_leaf(&self) -> bool {
        self.0.is_leaf
    }
}

impl fmt::Debug for Native {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.name)
    }
}
