//! Terms: the trees that need no frame, because they only apply primitives.

use smallvec::SmallVec;

use crate::interpreter::apply;
use crate::{Context, Expr, Node, Prim, Value, Variable};

const MAX_LOCALS: usize = 8;

/// The values of the `Let`s being evaluated. A term calls nothing, so one set serves a scope.
pub(crate) type Locals = [Value; MAX_LOCALS];

/// The arguments of a site, wherever they are.
pub(crate) trait Arguments: Copy {
    fn get(self, index: usize) -> Value;
}

impl Arguments for &[Value] {
    #[inline(always)]
    fn get(self, index: usize) -> Value {
        self[index]
    }
}

#[derive(Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Term {
    Argument(usize),
    Constant(Value),
    /// The value of the `Let` that has this many others around it.
    Local(usize),
    Let(usize, Box<[Term; 2]>),
    Prim(Prim, Box<[Term]>),
    If(Box<[Term; 3]>),
    Sequence(Box<[Term]>),
}

impl Term {
    /// `None` if the tree needs a frame.
    pub fn from_expr(expr: &Expr, parameters: &[Variable]) -> Option<Self> {
        Self::convert(expr, parameters, &mut Vec::new())
    }

    /// As [`Term::from_expr`], for each of `exprs`.
    pub fn from_exprs(exprs: &[Expr], parameters: &[Variable]) -> Option<Box<[Self]>> {
        Self::convert_all(exprs, parameters, &mut Vec::new())
    }

    /// Collecting into an `Option` would allocate too much, and then again to shrink.
    fn convert_all(exprs: &[Expr], parameters: &[Variable], locals: &mut Vec<Variable>) -> Option<Box<[Self]>> {
        let mut terms = Vec::with_capacity(exprs.len());
        for expr in exprs {
            terms.push(Self::convert(expr, parameters, locals)?);
        }
        Some(terms.into_boxed_slice())
    }

    fn convert(expr: &Expr, parameters: &[Variable], locals: &mut Vec<Variable>) -> Option<Self> {
        let mut children = || Self::convert_all(expr.children(), parameters, locals);
        Some(match expr.node() {
            Node::Constant(value) => Self::Constant(*value),
            Node::Prim(prim) => Self::Prim(*prim, children()?),
            Node::If => Self::If(children()?.try_into().ok()?),
            Node::Sequence => Self::Sequence(children()?),
            Node::Variable(variable) => match variable.position_in(parameters) {
                Some(index) => Self::Argument(index),
                None => Self::Local(locals.iter().position(|local| local == variable)?),
            },
            Node::Let(variable) if locals.len() < MAX_LOCALS => {
                let value = Self::convert(&expr.children()[0], parameters, locals)?;
                locals.push(variable.clone());
                let body = Self::convert(&expr.children()[1], parameters, locals)?;
                locals.pop();
                Self::Let(locals.len(), Box::new([value, body]))
            }
            _ => return None,
        })
    }

    #[inline(always)]
    pub fn evaluate(&self, cx: &mut Context, args: impl Arguments) -> Value {
        match *self {
            Self::Argument(index) => args.get(index),
            Self::Constant(value) => value,
            Self::Local(index) => cx.term_locals[index % MAX_LOCALS],
            _ => self.evaluate_compound(cx, args),
        }
    }

    fn evaluate_compound(&self, cx: &mut Context, args: impl Arguments) -> Value {
        match self {
            Self::Prim(prim, operands) => match &**operands {
                [a] => {
                    let a = a.evaluate(cx, args);
                    if let Prim::Load(field) = *prim { a.load(field) } else { apply(cx, prim, &[a]) }
                }
                [a, b] => {
                    let values = [a.evaluate(cx, args), b.evaluate(cx, args)];
                    if matches!(prim, Prim::Same) {
                        Value::bool(values[0] == values[1])
                    } else {
                        apply(cx, prim, &values)
                    }
                }
                _ => Self::apply_to_many(cx, prim, operands, args),
            },
            Self::Let(index, parts) => {
                cx.term_locals[index % MAX_LOCALS] = parts[0].evaluate(cx, args);
                parts[1].evaluate(cx, args)
            }
            Self::If(parts) if parts[0].evaluate(cx, args) == Value::FALSE => parts[2].evaluate(cx, args),
            Self::If(parts) => parts[1].evaluate(cx, args),
            Self::Sequence(steps) => steps.iter().fold(Value::NIL, |_, step| step.evaluate(cx, args)),
            Self::Argument(_) | Self::Constant(_) | Self::Local(_) => unreachable!("the caller handles leaves"),
        }
    }

    #[inline(never)]
    fn apply_to_many(cx: &mut Context, prim: &Prim, operands: &[Self], args: impl Arguments) -> Value {
        let values: SmallVec<[Value; 8]> = operands.iter().map(|term| term.evaluate(cx, args)).collect();
        apply(cx, prim, &values)
    }
}
