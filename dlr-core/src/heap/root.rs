//! Values held from outside the heap.

use std::sync::Arc;

use crate::{Context, Value};

/// Keeps a value alive from anywhere. Cloning and dropping one never locks the scope.
#[derive(Clone, Debug)]
pub struct Root {
    value: Value,
    /// The heap holds another count, and lets go when it finds that to be the last.
    _count: Option<Arc<Value>>,
}

impl Root {
    /// The value, for use inside its own scope.
    #[inline]
    pub fn value(&self) -> Value {
        self.value
    }
}

impl Context {
    /// Keeps `value` alive until the result and its clones are dropped.
    #[inline]
    pub fn root(&self, value: Value) -> Root {
        let count = value.is_object().then(|| {
            self.account(4 * size_of::<usize>());
            self.heap.roots.borrow_mut().push_mut(Arc::new(value)).clone()
        });
        Root { value, _count: count }
    }
}
