//! The constructors of expression trees. [`Node`] says what each does.

use std::iter::once;
use std::sync::Arc;

use super::{Expr, Extension, Lambda, Literal, Node, Prim, Variable};
use crate::{Binder, Field, Shape, Value};

impl Expr {
    /// A constant. Outside a rule it must not point into the heap: use [`Expr::literal`].
    pub fn constant(value: impl Into<Value>) -> Self {
        Self::new(Node::Constant(value.into()), [])
    }

    /// Nil.
    pub fn nil() -> Self {
        Self::constant(Value::NIL)
    }

    /// [`Value::MISSING`].
    pub fn missing() -> Self {
        Self::constant(Value::MISSING)
    }

    /// An integer that fits in 63 bits.
    pub fn int(value: i64) -> Self {
        Self::constant(Value::int(value))
    }

    /// Any double.
    pub fn float(value: f64) -> Self {
        Value::inline_float(value).map_or_else(|| Self::literal(value), Self::constant)
    }

    /// A value that is made once in each scope.
    pub fn literal(literal: impl Literal + 'static) -> Self {
        Self::new(Node::Literal(Arc::new(literal)), [])
    }

    /// The value that the code was instantiated with.
    pub fn environment() -> Self {
        Self::new(Node::Environment, [])
    }

    /// The running closure.
    pub fn callee() -> Self {
        Self::new(Node::Callee, [])
    }

    /// Evaluates this once, and passes `body` a tree that reads the result.
    pub fn bind(self, body: impl FnOnce(Self) -> Self) -> Self {
        match self.node() {
            Node::Constant(_) => body(self),
            Node::Variable(variable) if variable.is_readonly() => body(self),
            _ => {
                let variable = Variable::readonly();
                let body = body(variable.get());
                Self::let_in(variable, self, body)
            }
        }
    }

    /// Declares `variable` with `value`, for `body`.
    pub fn let_in(variable: Variable, value: Self, body: Self) -> Self {
        Self::new(Node::Let(variable), [value, body])
    }

    /// Declares `variables` for `body`.
    pub fn scope(variables: impl IntoIterator<Item = Variable>, body: Self) -> Self {
        Self::new(Node::Scope(variables.into_iter().collect()), [body])
    }

    /// Evaluates each step, and yields the last, or nil.
    pub fn sequence(steps: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Node::Sequence, steps)
    }

    /// A conditional, whose `test` yields true or false.
    pub fn if_else(test: Self, then: Self, otherwise: Self) -> Self {
        Self::new(Node::If, [test, then, otherwise])
    }

    /// A conditional that yields nil when `test` is false.
    pub fn if_then(test: Self, then: Self) -> Self {
        Self::if_else(test, then, Self::nil())
    }

    /// Of booleans; `other` is evaluated only if this is true.
    pub fn and(self, other: Self) -> Self {
        Self::if_else(self, other, Self::constant(false))
    }

    /// Of booleans; `other` is evaluated only if this is false.
    pub fn or(self, other: Self) -> Self {
        Self::if_else(self, Self::constant(true), other)
    }

    /// Repeats `body` until something leaves it.
    pub fn repeat(body: Self) -> Self {
        Self::new(Node::Loop, [body])
    }

    /// Leaves the lambda with this value.
    pub fn returned(self) -> Self {
        Self::new(Node::Return, [self])
    }

    /// If this raises, yields `handler`, with the exception in `exception`.
    pub fn catch(self, exception: Variable, handler: Self) -> Self {
        Self::new(Node::Catch(exception), [self, handler])
    }

    /// Runs `cleanup` however this ends.
    pub fn finally(self, cleanup: Self) -> Self {
        self.finally_with(Variable::readonly(), cleanup)
    }

    /// Runs `cleanup` however this ends, with the passing exception, or nil, in `exception`.
    pub fn finally_with(self, exception: Variable, cleanup: Self) -> Self {
        Self::new(Node::Finally(exception), [self, cleanup])
    }

    /// Raises this value.
    pub fn throw(self) -> Self {
        Self::new(Node::Throw, [self])
    }

    /// Raises this value again.
    pub fn rethrow(self) -> Self {
        Self::new(Node::Rethrow, [self])
    }

    /// Runs `body` with a new escape in `escape`.
    pub fn landing(escape: Variable, body: Self) -> Self {
        Self::new(Node::Landing(escape), [body])
    }

    /// Jumps with `value` to the landing of this escape. [`Escape::IS_ACTIVE`](crate::Escape::IS_ACTIVE) must be true.
    pub fn leave(self, value: Self) -> Self {
        Self::new(Node::Leave, [self, value])
    }

    /// Returns this value from a resumable lambda, until its closure is called again.
    pub fn suspend(self) -> Self {
        Self::new(Node::Suspend, [self])
    }

    /// A closure of `lambda`. `fields` are the language's own: see [`Closure::field`](crate::Closure::field).
    pub fn closure(lambda: Lambda, fields: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Node::Lambda(lambda), fields)
    }

    /// Calls this closure.
    pub fn call(self, args: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Node::Call, once(self).chain(args))
    }

    /// A primitive operation.
    ///
    /// # Panics
    /// If the number of operands is wrong.
    pub fn prim(prim: Prim, operands: impl IntoIterator<Item = Self>) -> Self {
        let expr = Self::new(Node::Prim(prim), operands);
        assert!(prim.arity().is_none_or(|arity| arity == expr.children().len()), "wrong operands for {prim:?}");
        expr
    }

    /// A call site.
    pub fn dynamic(binder: impl Binder, args: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Node::Dynamic(Arc::new(binder)), args)
    }

    /// Attributes this to a source line.
    pub fn at_line(self, line: u32) -> Self {
        Self::new(Node::Line(line), [self])
    }

    /// A language's own node.
    pub fn extension(extension: impl Extension, children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Node::Extension(Arc::new(extension)), children)
    }

    /// Whether this is the very same value as `other`.
    pub fn same(self, other: Self) -> Self {
        Self::prim(Prim::Same, [self, other])
    }

    /// Whether this is [`Value::MISSING`].
    pub fn is_missing(self) -> Self {
        self.same(Self::missing())
    }

    /// Whether this is neither nil nor false.
    pub fn is_truthy(self) -> Self {
        Self::prim(Prim::IsTruthy, [self])
    }

    /// Whether this has `shape`.
    pub fn has_shape(self, shape: Shape) -> Self {
        Self::prim(Prim::HasShape(shape), [self])
    }

    /// Reads a field of this object.
    pub fn load(self, field: Field) -> Self {
        Self::prim(Prim::Load(field), [self])
    }

    /// Writes a field of this object, and yields `value`.
    pub fn store(self, field: Field, value: Self) -> Self {
        Self::prim(Prim::Store(field), [self, value])
    }
}

/// Of a boolean.
impl std::ops::Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        Self::prim(Prim::Not, [self])
    }
}

impl Literal for f64 {
    fn materialize(&self, cx: &mut crate::Context) -> crate::Result<Value> {
        Ok(cx.float(*self))
    }
}
