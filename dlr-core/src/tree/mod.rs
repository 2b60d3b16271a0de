//! Expression trees: the immutable, language-neutral form of all code, whole functions and call sites' rules alike.

mod build;
mod lambda;
mod native;
mod prim;
mod print;
mod rewrite;
mod variable;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

pub(crate) use lambda::Usage;
pub use lambda::{FunctionInfo, Lambda, LambdaBuilder};
pub use native::Native;
pub use prim::{Comparison, FloatFunction, Named, Prim, Query};
pub(crate) use print::rule_as_text;
pub use rewrite::Rewriter;
use smallvec::SmallVec;
pub use variable::{Label, Variable};

use crate::{Binder, Context, Result, Value};

/// A [`Node`] and its children. Cloning one shares it.
#[derive(Clone)]
pub struct Expr(Arc<Tree>);

struct Tree {
    node: Node,
    children: SmallVec<[Expr; 3]>,
    height: u32,
    span: Span,
    has_assignments: bool,
    has_extensions: bool,
}

/// A part of a source, as offsets whose meaning is up to its language. An empty one says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// Where it starts.
    pub start: u32,
    /// Where it ends.
    pub end: u32,
}

impl Span {
    /// This, or `other` if this is empty.
    pub fn or(self, other: Self) -> Self {
        if self.start == self.end { other } else { self }
    }
}
/// What an expression does. Every node yields a value, and evaluates its children from left to right unless it says
/// otherwise. Each is described with the children that it takes.
#[derive(Clone)]
pub enum Node {
    /// A value. Only a rule, which stays in one scope, may hold one that points into the heap.
    Constant(Value),
    /// A value that is made once in each scope.
    Literal(Arc<dyn Literal>),
    /// The value that the code was instantiated with, such as a module's globals. Nested lambdas inherit it.
    Environment,
    /// The running closure.
    Callee,
    /// Reads a variable.
    Variable(Variable),
    /// `[value]`: sets a variable, and yields the value.
    Assign(Variable),
    /// `[value, body]`: declares a variable that keeps `value` throughout `body`.
    Let(Variable),
    /// `[body]`: declares variables, which are fresh each time that it is entered.
    Scope(Arc<[Variable]>),
    /// Any children: yields the last, or nil.
    Sequence,
    /// `[test, then, otherwise]`: the test yields true or false.
    If,
    /// `[body]`: repeats for ever.
    Loop,
    /// `[body]`: yields the body's value, or that of a `Goto` from within it.
    Labeled(Label),
    /// `[value]`: leaves the enclosing `Labeled` of the same lambda.
    Goto(Label),
    /// `[value]`: leaves the lambda.
    Return,
    /// `[body, handler]`: if the body raises, declares the variable as the exception and yields the handler.
    Catch(Variable),
    /// `[body, cleanup]`: runs the cleanup however the body ends, short of a stop. Declares the variable, for the
    /// cleanup, as the exception that is passing, or nil.
    Finally(Variable),
    /// `[exception]`: raises.
    Throw,
    /// `[exception]`: raises again, without recording this frame a second time.
    Rethrow,
    /// `[body]`: declares the variable as a new [`Escape`](crate::Escape), and yields the body's value, or that of a
    /// `Leave` to the escape from any depth of calls.
    Landing(Variable),
    /// `[escape, value]`: jumps to the landing of an escape, which must be active.
    Leave,
    /// `[value]`: in a resumable lambda, returns the value. The next call of the closure continues from here, with
    /// new values in the parameters, and this node yields nil.
    Suspend,
    /// The closure's fields: makes a closure.
    Lambda(Lambda),
    /// `[closure, arguments...]`: calls a closure, with exactly one argument for each of its lambda's parameters.
    Call,
    /// The operands: a primitive operation.
    Prim(Prim),
    /// The arguments: calls Rust.
    Native(Native),
    /// The arguments: a call site, which does what its binder says.
    Dynamic(Arc<dyn Binder>),
    /// `[body]`: gives the source line for tracebacks.
    Line(u32),
    /// Any children: a language's own node.
    Extension(Arc<dyn Extension>),
}

/// A node that is defined by what it reduces to.
pub trait Extension: Any + Debug + Send + Sync {
    /// An equivalent tree, which may hold other extensions.
    fn reduce(&self, children: &[Expr]) -> Expr;
}

/// A constant that lives on the heap, such as a string. Trees are shared between scopes, so they hold the recipe.
pub trait Literal: Debug + Send + Sync {
    /// Makes the value, the first time that the node is run in a scope.
    fn materialize(&self, cx: &mut Context) -> Result<Value>;
}

impl Expr {
    /// The tallest tree that can be compiled. A lowering checks [`Expr::height`], or its own depth, as it goes.
    pub const MAX_HEIGHT: u32 = 4000;

    fn new(node: Node, children: impl IntoIterator<Item = Self>) -> Self {
        let children: SmallVec<[Self; 3]> = children.into_iter().collect();
        Self(Arc::new(Tree {
            height: 1 + children.iter().map(Self::height).max().unwrap_or(0),
            has_assignments: matches!(node, Node::Assign(_) | Node::Suspend)
                || children.iter().any(Self::has_assignments),
            has_extensions: matches!(node, Node::Extension(_)) || children.iter().any(|child| child.0.has_extensions),
            span: Span::default(),
            node,
            children,
        }))
    }

    /// The part of the source that it stands for.
    pub fn span(&self) -> Span {
        self.0.span
    }

    /// Attributes a tree that has just been made to a part of the source, unless it has one. It costs no node.
    pub fn at_span(mut self, span: Span) -> Self {
        if let Some(tree) = Arc::get_mut(&mut self.0) {
            tree.span = tree.span.or(span);
        }
        self
    }

    /// What the expression does.
    pub fn node(&self) -> &Node {
        &self.0.node
    }

    /// The children. A lambda's body is not among them.
    pub fn children(&self) -> &[Self] {
        &self.0.children
    }

    /// The length of the longest path down to a leaf.
    pub fn height(&self) -> u32 {
        self.0.height
    }

    /// Whether both are the very same tree.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The value, if this is a constant.
    pub fn as_constant(&self) -> Option<Value> {
        if let Node::Constant(value) = self.node() { Some(*value) } else { None }
    }

    pub(crate) fn has_assignments(&self) -> bool {
        self.0.has_assignments
    }
}

impl Node {
    /// The variables that this node declares.
    pub fn declarations(&self) -> &[Variable] {
        match self {
            Self::Scope(variables) => variables,
            Self::Let(variable) | Self::Catch(variable) | Self::Finally(variable) | Self::Landing(variable) => {
                std::slice::from_ref(variable)
            }
            _ => &[],
        }
    }
}
