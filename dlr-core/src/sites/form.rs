//! Precompiled rules: the commonest forms of test and target, which the interpreter runs inline.

use super::{Action, Term};
use crate::{Comparison, Field, LanguageId, List, Prim, Shape, Value};

/// What a whole rule amounts to. `a`, `b` and `c` are the site's arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Form {
    /// Accepts nothing.
    Invalid,
    /// None of the forms below.
    General,
    IntAdd,
    IntSub,
    IntMul,
    IntAnd,
    IntCompare(Comparison),
    FloatAdd,
    FloatSub,
    FloatMul,
    FloatCompare(Comparison),
    /// Whatever the arguments.
    Constant(Value),
    /// A field of a constant object, whatever the arguments.
    LoadFrom(Value, Field),
    /// `a`, if it is a boolean.
    Bool,
    /// `a`, if it is not another language's text.
    NotForeign(LanguageId),
    /// A constant, if `a` has the shape.
    ConstantFor(Shape, Value),
    /// A field of `a`.
    Load(Shape, Field),
    /// Stores `b` in a field of `a`.
    Store(Shape, Field),
    /// `a[b]`, if `b` is in range.
    ListGet(Shape),
    /// `a[b] = c`, if `b` is in range.
    ListSet(Shape),
}

impl Form {
    pub fn of(guards: &[(usize, Shape)], conditions: &[Term], action: &Action) -> Self {
        match action {
            Action::Value(target) => Self::recognize(guards, conditions, target).unwrap_or(Self::General),
            Action::Call(_) | Action::Native(..) => Self::General,
        }
    }

    fn recognize(guards: &[(usize, Shape)], conditions: &[Term], target: &Term) -> Option<Self> {
        const INTS: &[(usize, Shape)] = &[(0, Shape::INT), (1, Shape::INT)];
        const FLOATS: &[(usize, Shape)] = &[(0, Shape::FLOAT), (1, Shape::FLOAT)];
        let condition = match conditions {
            [] => None,
            [condition] => Some(condition),
            _ => return None,
        };
        let condition_prim = condition.map(applied_to_arguments);
        Some(match (guards, condition_prim, applied_to_arguments(target), target) {
            (INTS, Some(Some(Prim::IntAddFits)), Some(Prim::IntAdd), _) => Self::IntAdd,
            (INTS, Some(Some(Prim::IntSubFits)), Some(Prim::IntSub), _) => Self::IntSub,
            (INTS, Some(Some(Prim::IntMulFits)), Some(Prim::IntMul), _) => Self::IntMul,
            (INTS, None, Some(Prim::IntAnd), _) => Self::IntAnd,
            (INTS, None, Some(Prim::IntCompare(comparison)), _) => Self::IntCompare(comparison),
            (FLOATS, None, Some(Prim::FloatAdd), _) => Self::FloatAdd,
            (FLOATS, None, Some(Prim::FloatSub), _) => Self::FloatSub,
            (FLOATS, None, Some(Prim::FloatMul), _) => Self::FloatMul,
            (FLOATS, None, Some(Prim::FloatCompare(comparison)), _) => Self::FloatCompare(comparison),
            ([], None, _, &Term::Constant(value)) => Self::Constant(value),
            ([], None, _, Term::Prim(Prim::Load(field), operands)) if let [Term::Constant(object)] = **operands => {
                Self::LoadFrom(object, *field)
            }
            ([], Some(Some(Prim::IsBool)), _, Term::Argument(0)) => Self::Bool,
            ([], _, _, Term::Argument(0))
                if let Some(Term::Prim(Prim::Not, operands)) = condition
                    && let Some(Prim::IsForeignText(language)) = applied_to_arguments(&operands[0]) =>
            {
                Self::NotForeign(language)
            }
            (&[(0, shape)], None, _, &Term::Constant(value)) => Self::ConstantFor(shape, value),
            (&[(0, shape)], None, Some(Prim::Load(field)), _) if shape.is_of_objects() => Self::Load(shape, field),
            (&[(0, shape)], None, Some(Prim::Store(field)), _) if shape.is_of_objects() => Self::Store(shape, field),
            (&[(0, shape), (1, Shape::INT)], _, Some(prim), _) if condition == Some(&index_in_range()) => match prim {
                Prim::ListGet => Self::ListGet(shape),
                Prim::ListSet => Self::ListSet(shape),
                _ => return None,
            },
            _ => return None,
        })
    }
}

/// The primitive, if `term` applies one to the site's first arguments in order.
fn applied_to_arguments(term: &Term) -> Option<Prim> {
    let Term::Prim(prim, operands) = term else { return None };
    operands.iter().enumerate().all(|(index, operand)| *operand == Term::Argument(index)).then_some(*prim)
}

fn index_in_range() -> Term {
    let length = Term::Prim(Prim::Load(List::LENGTH), Box::new([Term::Argument(0)]));
    Term::Prim(Prim::IntInRange, Box::new([Term::Argument(1), length]))
}
