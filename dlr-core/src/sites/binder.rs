//! Binders, and what they make rules with.

use std::any::{Any, TypeId};
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::{Assumption, Context, Expr, LanguageId, Result, Shape, Value};

/// The meaning of one kind of dynamic operation in one language. Sites whose binders are equal share their rules, so
/// derive `PartialEq`, `Eq` and `Hash`. A binder is shared between scopes, so it holds no heap values.
pub trait Binder: Identity + Debug + Send + Sync {
    /// Returns what to do with `args`, and tells `rule` what that relies on. The same tree will run for any later
    /// arguments that meet those requirements.
    ///
    /// An error is raised at the site, and nothing is cached. No collection happens during the call.
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr>;
}

/// `Eq` and `Hash` for trait objects.
pub trait Identity: Any {
    #[doc(hidden)]
    fn is_equal(&self, other: &dyn Any) -> bool;
    #[doc(hidden)]
    fn hash_into(&self, hasher: &mut foldhash::fast::FoldHasher<'static>);
}

impl<T: Any + Eq + Hash> Identity for T {
    fn is_equal(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    #[inline]
    fn hash_into(&self, hasher: &mut foldhash::fast::FoldHasher<'static>) {
        hash_parts::<T>(self, hasher);
    }
}

#[inline]
pub(super) fn hash_parts<B: Any>(parts: impl Hash, hasher: &mut impl Hasher) {
    (TypeId::of::<B>(), parts, 0_u8).hash(hasher);
}

/// A tree that yields a value when the rule runs, and the value that it has this time.
#[derive(Clone, Debug)]
pub struct Operand {
    /// It has no effects, and can be part of a test.
    pub expr: Expr,
    /// The value now.
    pub value: Value,
}

impl Operand {
    /// An operand that is always `value`.
    pub fn constant(value: impl Into<Value>) -> Self {
        let value = value.into();
        Self { expr: Expr::constant(value), value }
    }

    /// The trees of `operands`.
    pub fn exprs(operands: &[Self]) -> impl Iterator<Item = Expr> {
        operands.iter().map(|operand| operand.expr.clone())
    }
}

/// The test and assumptions of the rule being made.
pub struct RuleBuilder {
    pub(super) tests: SmallVec<[Expr; 4]>,
    pub(super) assumptions: Vec<Assumption>,
    pub(super) is_private: bool,
    pub(super) is_for_environment: bool,
    pub(crate) caller: LanguageId,
    shaped: SmallVec<[Expr; 4]>,
    pub(super) environment: Value,
    is_megamorphic: bool,
}

impl RuleBuilder {
    pub(super) fn new(environment: Value, is_megamorphic: bool) -> Self {
        Self {
            tests: SmallVec::new(),
            assumptions: Vec::new(),
            is_private: false,
            is_for_environment: false,
            caller: LanguageId::CORE,
            shaped: SmallVec::new(),
            environment,
            is_megamorphic,
        }
    }

    /// Adds to the test, after what has been required so far. `test` must be true now. It is made of operands,
    /// constants, conditionals, [`Expr::bind`] and primitives that do not write.
    pub fn require(&mut self, test: Expr) {
        self.tests.push(test);
    }

    /// Requires `test` to come out as it does now, which is `outcome`. Returns that.
    pub fn branch_on(&mut self, test: Expr, outcome: bool) -> bool {
        self.require(if outcome { test } else { !test });
        outcome
    }

    /// Requires the operand to have the shape that it has now, and returns it.
    pub fn require_shape(&mut self, operand: &Operand) -> Shape {
        let shape = operand.value.shape();
        let is_settled = operand.expr.as_constant().is_some() && !shape.is_of_objects();
        if !is_settled && !self.knows_shape(operand) {
            self.shaped.push(operand.expr.clone());
            self.require(operand.expr.clone().has_shape(shape));
        }
        shape
    }

    /// Requires the operand to be the very value that it is now, and returns it.
    pub fn require_same(&mut self, operand: &Operand) -> Value {
        if operand.expr.as_constant().is_none() {
            self.require(operand.expr.clone().same(Expr::constant(operand.value)));
        }
        operand.value
    }

    /// Discards the rule when `assumption` is invalidated.
    pub fn assume(&mut self, assumption: &Assumption) {
        self.assumptions.push(assumption.clone());
    }

    /// The environment of the code that the site is in; nil for a [`CallSite`](crate::CallSite). Asking for it keeps
    /// the rule to this site.
    pub fn environment(&mut self) -> Value {
        self.keep_private();
        self.environment
    }

    /// The same, for a rule that any site with that environment can share.
    pub fn shared_environment(&mut self) -> Value {
        self.is_for_environment = true;
        self.environment
    }

    /// The language that will adopt the result of the message being answered; the core if none will.
    pub fn caller(&self) -> LanguageId {
        self.caller
    }

    /// Keeps the rule to this site, rather than sharing it with all the sites of an equal binder.
    pub fn keep_private(&mut self) {
        self.is_private = true;
    }

    /// Whether the site has seen too many rules for a private one to be worth making.
    pub fn is_megamorphic(&self) -> bool {
        self.is_megamorphic
    }

    pub(crate) fn knows_shape(&self, operand: &Operand) -> bool {
        self.shaped.iter().any(|expr| expr.is(&operand.expr))
    }
}
