//! Variables and labels. Both are equal only to their own clones, whatever their names.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Expr, Node};
use crate::{Name, Value};

/// A parameter or local variable. Nested lambdas capture it simply by using it.
#[derive(Clone, Debug)]
pub struct Variable(Arc<Declaration>);

#[derive(Debug, Default)]
struct Declaration {
    name: Option<Name>,
    initial: Value,
    is_readonly: bool,
    position: u32,
}

impl Variable {
    /// A variable that starts as nil, and that frames show by `name`.
    pub fn new(name: impl Into<Name>) -> Self {
        Self(Arc::new(Declaration { name: Some(name.into()), ..Declaration::default() }))
    }

    /// A variable that starts as [`Value::MISSING`], and that frames show by `name` once it is set.
    pub fn unassigned(name: impl Into<Name>) -> Self {
        Self(Arc::new(Declaration { name: Some(name.into()), initial: Value::MISSING, ..Declaration::default() }))
    }

    /// A variable that starts as nil, and that frames do not show.
    pub fn temporary() -> Self {
        Self(Arc::default())
    }

    /// A parameter or the like that is never assigned, and that frames do not show. Closures copy it.
    pub fn readonly() -> Self {
        Self(Arc::new(Declaration { is_readonly: true, ..Declaration::default() }))
    }

    /// A rule's parameter. It knows its place, since a rule may have too many to search.
    pub(crate) fn argument(position: usize) -> Self {
        Self(Arc::new(Declaration { is_readonly: true, position: position as u32, ..Declaration::default() }))
    }

    /// Where it is among a rule's `parameters`, if it is one.
    pub(crate) fn position_in(&self, parameters: &[Self]) -> Option<usize> {
        Some(self.0.position as usize).filter(|&position| parameters.get(position) == Some(self))
    }

    /// The name that frames show it by.
    pub fn name(&self) -> Option<&Name> {
        self.0.name.as_ref()
    }

    /// Reads the variable.
    pub fn get(&self) -> Expr {
        Expr::new(Node::Variable(self.clone()), [])
    }

    /// Sets the variable, and yields `value`.
    ///
    /// # Panics
    /// If it is read-only.
    pub fn set(&self, value: Expr) -> Expr {
        assert!(!self.is_readonly(), "a read-only variable cannot be assigned");
        Expr::new(Node::Assign(self.clone()), [value])
    }

    pub(crate) fn initial(&self) -> Value {
        self.0.initial
    }

    pub(crate) fn is_readonly(&self) -> bool {
        self.0.is_readonly
    }
}

/// The end of a labelled expression.
#[derive(Clone, Debug)]
pub struct Label(Arc<Name>);

impl Label {
    /// A new label. The name is for printed trees.
    pub fn new(name: impl Into<Name>) -> Self {
        Self(Arc::new(name.into()))
    }

    /// The name.
    pub fn name(&self) -> &Name {
        &self.0
    }

    /// Yields `body`, or the value of a [`Label::goto`] within it.
    pub fn around(&self, body: Expr) -> Expr {
        Expr::new(Node::Labeled(self.clone()), [body])
    }

    /// Leaves the labelled expression with `value`, running any cleanups on the way.
    pub fn goto(&self, value: Expr) -> Expr {
        Expr::new(Node::Goto(self.clone()), [value])
    }
}

macro_rules! compared_by_identity {
    ($($type:ty),*) => {$(
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                Arc::ptr_eq(&self.0, &other.0)
            }
        }

        impl Eq for $type {}

        impl Hash for $type {
            fn hash<H: Hasher>(&self, state: &mut H) {
                Arc::as_ptr(&self.0).hash(state);
            }
        }
    )*};
}
compared_by_identity!(Variable, Label);
