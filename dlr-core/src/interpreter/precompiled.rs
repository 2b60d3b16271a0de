//! Precompiled rules: recognising the commonest forms of test and target, which the interpreter runs inline.

use std::cmp::Ordering;

use super::step::Opcode;
use crate::sites::{Action, Term};
use crate::{Comparison, Context, Field, Gc, LanguageId, List, Prim, Shape, Text, Value};

/// What a whole rule amounts to. The opcode says which of the rest matter.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub opcode: Opcode,
    pub outcomes: Outcomes,
    pub language: LanguageId,
    pub field: Field,
    pub shape: Shape,
    pub value: Value,
}

/// A comparison as the set of orderings for which it holds, so that applying it takes no branch.
#[derive(Clone, Copy)]
pub(crate) struct Outcomes(u8);

impl Outcomes {
    fn of(comparison: Comparison) -> Self {
        let holds = [0.0, 1.0, 2.0, f64::NAN].map(|left| comparison.holds(left, 1.0));
        Self(holds.iter().zip(0..).map(|(&holds, bit)| u8::from(holds) << bit).sum())
    }

    #[inline(always)]
    fn include(self, ordering: Option<Ordering>) -> bool {
        self.0 >> ordering.map_or(3, |ordering| ordering as i8 + 1) & 1 == 1
    }
}

impl Form {
    const GENERAL: Self = Self {
        opcode: Opcode::AnyRule,
        outcomes: Outcomes(0),
        language: LanguageId::CORE,
        field: Field::mutable(0),
        shape: Shape::NIL,
        value: Value::NIL,
    };

    pub fn of(guards: &[(usize, Shape)], identities: &[(usize, Value)], conditions: &[Term], action: &Action) -> Self {
        let is_leaf = |term: &Term| matches!(term, Term::Argument(_) | Term::Constant(_));
        match (guards, conditions, action) {
            _ if !identities.is_empty() => Self::GENERAL,
            (_, [] | [_], Action::Value(target)) => {
                Self::of_value(guards, conditions.first(), target).unwrap_or(Self::GENERAL)
            }
            (&[(0, shape)], [], Action::Call(terms)) if terms.iter().all(is_leaf) => {
                Self { shape, ..Self::new(Opcode::CallForShape) }
            }
            _ => Self::GENERAL,
        }
    }

    /// The rule's result, if it yields a value in a precompiled form and accepts the arguments. `opcode` is the form's
    /// own, passed so that the interpreter's arm for each form is compiled to that form alone.
    #[inline(always)]
    pub fn attempt(
        &self,
        opcode: Opcode,
        cx: &mut Context,
        a: Value,
        b: Value,
        c: impl FnOnce() -> Value,
    ) -> Option<Value> {
        let ints = || (a.bits() & b.bits() & 1 == 1).then_some((a.bits() as i64, b.bits() as i64));
        let floats = || Some((a.as_float()?, b.as_float()?));
        let tagged = |bits: i64| Value::from_bits(bits as u64);
        let compared = |ordering| Value::bool(self.outcomes.include(ordering));
        match opcode {
            Opcode::IntAdd => ints().and_then(|(a, b)| a.checked_add(b - 1)).map(tagged),
            Opcode::IntSub => ints().and_then(|(a, b)| a.checked_sub(b - 1)).map(tagged),
            Opcode::IntMul => ints().and_then(|(a, b)| (a - 1).checked_mul(b >> 1)).map(|doubled| tagged(doubled + 1)),
            Opcode::IntAnd => ints().map(|(a, b)| tagged(a & b)),
            Opcode::IntCompare => ints().map(|(a, b)| compared(a.partial_cmp(&b))),
            Opcode::FloatAdd => floats().map(|(a, b)| cx.float(a + b)),
            Opcode::FloatSub => floats().map(|(a, b)| cx.float(a - b)),
            Opcode::FloatMul => floats().map(|(a, b)| cx.float(a * b)),
            Opcode::FloatCompare => floats().map(|(a, b)| compared(a.partial_cmp(&b))),
            Opcode::KnownValue => Some(self.value),
            Opcode::KnownCell => Some(self.value.load(self.field)),
            Opcode::Bool => a.as_bool().map(|_| a),
            Opcode::NotForeign => (!Text::is_foreign(a, self.language)).then_some(a),
            Opcode::ValueForShape => (a.shape() == self.shape).then_some(self.value),
            Opcode::Identity => (a.shape() == self.shape).then(|| compared(a.bits().partial_cmp(&b.bits()))),
            Opcode::GetField => a.has_object_shape(self.shape).then(|| a.load(self.field)),
            Opcode::SetField => a.has_object_shape(self.shape).then(|| a.store(cx, self.field, b)).map(|()| b),
            Opcode::GetElement => element(cx, self.shape, a, b).map(|(list, index)| list.items(cx)[index]),
            Opcode::SetElement => element(cx, self.shape, a, b).map(|(list, index)| {
                let value = c();
                list.items_mut(cx)[index] = value;
                value
            }),
            _ => None,
        }
    }

    fn new(opcode: Opcode) -> Self {
        Self { opcode, ..Self::GENERAL }
    }

    fn of_value(guards: &[(usize, Shape)], condition: Option<&Term>, target: &Term) -> Option<Self> {
        const INTS: &[(usize, Shape)] = &[(0, Shape::INT), (1, Shape::INT)];
        const FLOATS: &[(usize, Shape)] = &[(0, Shape::FLOAT), (1, Shape::FLOAT)];
        let comparing = |opcode, comparison| Self { outcomes: Outcomes::of(comparison), ..Self::new(opcode) };
        Some(match (guards, condition.map(applied_to_arguments), applied_to_arguments(target), target) {
            (INTS, Some(Some(Prim::IntAddFits)), Some(Prim::IntAdd), _) => Self::new(Opcode::IntAdd),
            (INTS, Some(Some(Prim::IntSubFits)), Some(Prim::IntSub), _) => Self::new(Opcode::IntSub),
            (INTS, Some(Some(Prim::IntMulFits)), Some(Prim::IntMul), _) => Self::new(Opcode::IntMul),
            (INTS, None, Some(Prim::IntAnd), _) => Self::new(Opcode::IntAnd),
            (INTS, None, Some(Prim::IntCompare(comparison)), _) => comparing(Opcode::IntCompare, comparison),
            (FLOATS, None, Some(Prim::FloatAdd), _) => Self::new(Opcode::FloatAdd),
            (FLOATS, None, Some(Prim::FloatSub), _) => Self::new(Opcode::FloatSub),
            (FLOATS, None, Some(Prim::FloatMul), _) => Self::new(Opcode::FloatMul),
            (FLOATS, None, Some(Prim::FloatCompare(comparison)), _) => comparing(Opcode::FloatCompare, comparison),
            ([], None, _, &Term::Constant(value)) => Self { value, ..Self::new(Opcode::KnownValue) },
            ([], None, _, &Term::Prim(Prim::Load(field), ref operands)) if let [Term::Constant(value)] = **operands => {
                Self { value, field, ..Self::new(Opcode::KnownCell) }
            }
            ([], Some(Some(Prim::IsBool)), _, Term::Argument(0)) => Self::new(Opcode::Bool),
            ([], _, _, Term::Argument(0)) if let Some(Prim::IsForeignText(language)) = negated(condition?) => {
                Self { language, ..Self::new(Opcode::NotForeign) }
            }
            (&[(0, shape)], None, prim, _) => {
                let form = match (prim, target) {
                    (_, &Term::Constant(value)) => Self { value, ..Self::new(Opcode::ValueForShape) },
                    (Some(Prim::Same), _) => comparing(Opcode::Identity, Comparison::Equal),
                    _ if negated(target) == Some(Prim::Same) => comparing(Opcode::Identity, Comparison::NotEqual),
                    (Some(Prim::Load(field)), _) => Self { field, ..Self::new(Opcode::GetField) },
                    (Some(Prim::Store(field)), _) => Self { field, ..Self::new(Opcode::SetField) },
                    _ => return None,
                };
                Self { shape, ..form }
            }
            (&[(0, shape), (1, Shape::INT)], _, Some(prim), _) if condition == Some(&index_in_range()) => match prim {
                Prim::ListGet => Self { shape, ..Self::new(Opcode::GetElement) },
                Prim::ListSet => Self { shape, ..Self::new(Opcode::SetElement) },
                _ => return None,
            },
            _ => return None,
        })
    }
}

/// The list and the position, if `list` has `shape` and `index` is in range.
#[inline(always)]
fn element(cx: &Context, shape: Shape, list: Value, index: Value) -> Option<(Gc<List>, usize)> {
    let list = (list.has_object_shape(shape) && index.is_int()).then(|| Gc::<List>::assume(list))?;
    Some((list, index.assume_int() as usize)).filter(|&(list, index)| index < list.len(cx))
}

/// The primitive, if `term` applies one to the site's first arguments in order.
fn applied_to_arguments(term: &Term) -> Option<Prim> {
    let Term::Prim(prim, operands) = term else { return None };
    operands.iter().enumerate().all(|(index, operand)| *operand == Term::Argument(index)).then_some(*prim)
}

/// The same, under a negation.
fn negated(term: &Term) -> Option<Prim> {
    let Term::Prim(Prim::Not, operands) = term else { return None };
    applied_to_arguments(&operands[0])
}

fn index_in_range() -> Term {
    let length = Term::Prim(Prim::Load(List::LENGTH), Box::new([Term::Argument(0)]));
    Term::Prim(Prim::IntInRange, Box::new([Term::Argument(1), length]))
}
