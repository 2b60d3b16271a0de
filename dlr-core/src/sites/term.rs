//! Terms: the trees that need no frame, because they only apply primitives.

use smallvec::SmallVec;

use crate::interpreter::apply;
use crate::{Context, Expr, Node, Prim, Value, Variable};

const MAX_LOCALS: usize = 8;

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

    fn convert(expr: &Expr, parameters: &[Variable], locals: &mut Vec<Variable>) -> Option<Self> {
        let mut children = || -> Option<Box<[Self]>> {
            expr.children().iter().map(|child| Self::convert(child, parameters, locals)).collect()
        };
        Some(match expr.node() {
            Node::Constant(value) => Self::Constant(*value),
            Node::Prim(prim) => Self::Prim(*prim, children()?),
            Node::If => Self::If(children()?.try_into().ok()?),
            Node::Sequence => Self::Sequence(children()?),
            Node::Variable(variable) => match parameters.iter().position(|parameter| parameter == variable) {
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
            _ => self.evaluate_compound(cx, args, &mut [Value::NIL; MAX_LOCALS]),
        }
    }

    #[inline(always)]
    fn evaluate_with(&self, cx: &mut Context, args: impl Arguments, locals: &mut [Value; MAX_LOCALS]) -> Value {
        match *self {
            Self::Argument(index) => args.get(index),
            Self::Constant(value) => value,
            Self::Local(index) => locals[index % MAX_LOCALS],
            _ => self.evaluate_compound(cx, args, locals),
        }
    }

    fn evaluate_compound(&self, cx: &mut Context, args: impl Arguments, locals: &mut [Value; MAX_LOCALS]) -> Value {
        match self {
            Self::Prim(prim, operands) if operands.len() <= 3 => {
                let mut values = [Value::NIL; 3];
                for (value, operand) in values.iter_mut().zip(operands) {
                    *value = operand.evaluate_with(cx, args, locals);
                }
                apply(cx, prim, &values[..operands.len()])
            }
            Self::Prim(prim, operands) => {
                let values: SmallVec<[Value; 8]> =
                    operands.iter().map(|term| term.evaluate_with(cx, args, locals)).collect();
                apply(cx, prim, &values)
            }
            Self::Let(index, parts) => {
                locals[*index] = parts[0].evaluate_with(cx, args, locals);
                parts[1].evaluate_with(cx, args, locals)
            }
            Self::If(parts) => {
                let is_false = parts[0].evaluate_with(cx, args, locals) == Value::FALSE;
                parts[1 + usize::from(is_false)].evaluate_with(cx, args, locals)
            }
            Self::Sequence(steps) => steps.iter().fold(Value::NIL, |_, step| step.evaluate_with(cx, args, locals)),
            Self::Argument(_) | Self::Constant(_) | Self::Local(_) => unreachable!("the caller handles leaves"),
        }
    }
}
