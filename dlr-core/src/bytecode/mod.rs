//! Register bytecode: what trees are compiled to, and what both tiers read. It is immutable, and shared by all scopes.
//!
//! A frame's registers are the callee, the parameters, the constants, the named variables, then temporaries.
//! Every backward jump is an [`Op::Loop`], and loops nest properly.

mod compile;
mod liveness;
mod op;

use std::sync::{Arc, OnceLock};

pub(crate) use liveness::Liveness;
pub(crate) use op::{Op, Reg, Span, Test};

use crate::{Binder, Field, Lambda, Literal, Name, Native, Prim, SyntaxError, Value, Variable};

/// A lambda that is ready to be instantiated in any scope, on any thread. It is compiled to bytecode at its first call.
#[derive(Clone)]
pub struct Prototype(Arc<Unit>);

struct Unit {
    lambda: Lambda,
    field_count: u16,
    /// The outer variables that follow the fields in a closure, and whether each is in a cell.
    captures: Vec<(Variable, bool)>,
    /// Boxed, since most functions are never called.
    bytecode: OnceLock<Box<Result<Bytecode, SyntaxError>>>,
}

#[derive(Default)]
pub(crate) struct Bytecode {
    pub ops: Vec<Op>,
    /// The registers that spans refer to.
    pub operands: Vec<Reg>,
    /// The first values of the constants and named variables, padded to whole chunks so that it copies quickly.
    pub template: Vec<Value>,
    pub parameter_count: usize,
    pub constant_count: usize,
    pub register_count: usize,
    pub sites: Vec<(Arc<dyn Binder>, Span)>,
    pub prims: Vec<Prim>,
    pub natives: Vec<Native>,
    pub literals: Vec<Arc<dyn Literal>>,
    pub children: Vec<Prototype>,
    /// For each op.
    pub origins: Vec<Origin>,
    pub handlers: Vec<Handler>,
    pub variables: Vec<(Name, Place)>,
    /// How many registers a suspension saves, at most.
    pub saved_register_count: usize,
    liveness: OnceLock<Liveness>,
}

/// The source line of an op, and the innermost handler around it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin {
    pub line: u32,
    pub span: crate::tree::Span,
    pub handler: Option<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Handler {
    pub kind: HandlerKind,
    pub register: Reg,
    pub target: u32,
    pub outer: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HandlerKind {
    /// Takes an exception, into the register.
    Catch,
    /// Takes an exception or an escape, into the register.
    Finally,
    /// Takes the escape that is in the register.
    Landing,
}

/// Where a variable is.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub home: Home,
    /// Whether its home holds a cell, rather than its value.
    pub is_boxed: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Home {
    Register(Reg),
    Closure(Field),
}

impl Prototype {
    fn nested(lambda: Lambda, field_count: u16, captures: Vec<(Variable, bool)>) -> Self {
        Self(Arc::new(Unit { lambda, field_count, captures, bytecode: OnceLock::new() }))
    }

    /// The lambda.
    pub fn lambda(&self) -> &Lambda {
        &self.0.lambda
    }

    /// Compiles the bytecode now, to find out whether that is possible.
    pub fn check(&self) -> Result<(), SyntaxError> {
        self.bytecode().map(drop)
    }

    /// The prototype of a whole source. If that is large, the bytecode of each function that has been lowered is
    /// compiled now, while [`Context::run_parser`](crate::Context::run_parser) lets the script be stopped.
    pub fn of_source(lambda: Lambda) -> Self {
        let whole = Self::from(lambda);
        if whole.lambda().source().is_some_and(|source| crate::Source::is_large(source.text.len())) {
            let mut waiting = vec![&whole];
            while let Some(next) = waiting.pop() {
                // An error is kept for the function's first call.
                let children = next.bytecode().map_or(&[][..], |bytecode| &bytecode.children);
                waiting.extend(children.iter().filter(|child| child.lambda().given_body().is_some()));
            }
        }
        whole
    }

    /// Whether both are clones of one prototype.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn bytecode(&self) -> Result<&Bytecode, SyntaxError> {
        self.0.bytecode.get_or_init(|| compile::compile(self).into()).as_ref().as_ref().map_err(Clone::clone)
    }

    pub(crate) fn captures(&self) -> &[(Variable, bool)] {
        &self.0.captures
    }
    pub(crate) fn field_count(&self) -> u16 {
        self.0.field_count
    }

    /// The number of fields and captured variables.
    pub(crate) fn closed_value_count(&self) -> u16 {
        self.0.field_count + self.0.captures.len() as u16
    }

    pub(crate) fn resume_state_field(&self) -> Option<Field> {
        self.lambda().is_resumable().then(|| Field::mutable(1 + self.closed_value_count()))
    }

    pub(crate) fn closure_words(&self) -> Result<usize, SyntaxError> {
        let frame = if self.lambda().is_resumable() { 1 + self.bytecode()?.saved_register_count } else { 0 };
        Ok(1 + usize::from(self.closed_value_count()) + frame)
    }
}

impl From<Lambda> for Prototype {
    fn from(lambda: Lambda) -> Self {
        Self::nested(lambda, 0, Vec::new())
    }
}

impl Bytecode {
    pub const TEMPLATE_CHUNK: usize = 4;

    pub fn registers(&self, span: Span) -> &[Reg] {
        &self.operands[span.start as usize..][..span.length as usize]
    }

    /// The handlers around the op at `pc`, innermost first.
    pub fn handlers_at(&self, pc: usize) -> impl Iterator<Item = Handler> {
        let handler = |index: Option<u32>| index.map(|index| self.handlers[index as usize]);
        std::iter::successors(handler(self.origins[pc].handler), move |inner| handler(inner.outer))
    }

    /// The registers that hold constants, and so are never written.
    pub fn constant_registers(&self) -> std::ops::Range<usize> {
        1 + self.parameter_count..1 + self.parameter_count + self.constant_count
    }

    /// The registers of the named variables.
    pub fn named_registers(&self) -> impl Iterator<Item = usize> {
        self.variables.iter().filter_map(|(_, place)| match place.home {
            Home::Register(register) => Some(register.into()),
            Home::Closure(_) => None,
        })
    }

    pub fn liveness(&self) -> &Liveness {
        self.liveness.get_or_init(|| Liveness::of(self))
    }
}
