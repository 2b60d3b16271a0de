//! Primitive operations: what rules are made of, and all that the JIT knows.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::{Context, Field, LanguageId, Shape, Value};

/// An operation that cannot fail and runs no script code.
///
/// **Operands are not checked.** A tree must first establish what each operation says that it takes, in a rule's test
/// or an enclosing conditional; otherwise behaviour is undefined. Integers here are 63-bit ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prim {
    /// Whether two values are the same word.
    Same,
    /// The opposite of a boolean.
    Not,
    /// Whether a value is neither nil nor false.
    IsTruthy,
    /// Whether a value is true or false.
    IsBool,
    /// Whether a value has this shape.
    HasShape(Shape),
    /// Whether a value is a text that this language does not own.
    IsForeignText(LanguageId),

    /// Whether the sum of two integers is an integer.
    IntAddFits,
    /// Whether the difference of two integers is an integer.
    IntSubFits,
    /// Whether the product of two integers is an integer.
    IntMulFits,
    /// Whether the second integer is from 0 to 62, and shifting the first left by it gives an integer.
    IntShlFits,
    /// Of integers whose sum fits.
    IntAdd,
    /// Of integers whose difference fits.
    IntSub,
    /// Of integers whose product fits.
    IntMul,
    /// Of an integer by a positive one, rounding down.
    IntFloorDiv,
    /// Of an integer by a positive one; never negative.
    IntFloorMod,
    /// Of integers.
    IntAnd,
    /// Of integers.
    IntOr,
    /// Of integers.
    IntXor,
    /// Of integers whose shift fits.
    IntShl,
    /// Of an integer by one that is not negative.
    IntShr,
    /// Of integers.
    IntCompare(Comparison),
    /// Whether the first integer is at least zero and less than the second, which is not negative.
    IntInRange,
    /// The nearest double to an integer.
    IntToFloat,

    /// Of doubles.
    FloatAdd,
    /// Of doubles.
    FloatSub,
    /// Of doubles.
    FloatMul,
    /// Of doubles; the divisor may be zero.
    FloatDiv,
    /// Of a double.
    FloatNeg,
    /// Of a double.
    FloatAbs,
    /// Of a double.
    FloatSqrt,
    /// Of a double; yields a double.
    FloatFloor,
    /// Of a double; yields a double.
    FloatCeil,
    /// Of doubles. Only `NotEqual` holds for NaN.
    FloatCompare(Comparison),
    /// Whether a double, truncated, is an integer.
    FloatFitsInt,
    /// Truncates a double that fits.
    FloatToInt,
    /// Applies a pure function to an unboxed double.
    FloatCall(&'static FloatFunction),

    /// Reads a field of an object that has it.
    Load(Field),
    /// Writes the second operand to a mutable field of the first, and yields it.
    Store(Field),
    /// Moves an object to this shape, which a transition from its own gave. Yields the object.
    SetShape(Shape),
    /// A new object of this shape, whose type is a record, from the values of its fields.
    Allocate(Shape),
    /// A new list of this shape, holding the operands.
    NewList(Shape),
    /// A new list of this shape. The first operand, a small count, says how many copies of the second it holds.
    FilledList(Shape),
    /// The element of a list at an index that is in range.
    ListGet,
    /// Sets the element of a list at an index that is in range, and yields the third operand.
    ListSet,
    /// Appends the second operand to a list, and yields the list.
    ListPush,
    /// The byte of a text at an index that is in range.
    TextByte,
    /// Calls a Rust function that at most reads and allocates. Unlike a [`Native`](crate::Native), it may be part of a
    /// rule's test.
    Query(&'static Query),
}

/// A relation between two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// `a == b`.
    Equal,
    /// `a != b`.
    NotEqual,
    /// `a < b`.
    Less,
    /// `a <= b`.
    LessOrEqual,
    /// `a > b`.
    Greater,
    /// `a >= b`.
    GreaterOrEqual,
}

/// A function with a name for printed trees. Declare it as a `static`: it is equal only to itself.
pub struct Named<F>(pub &'static str, pub F);

/// See [`Prim::FloatCall`].
pub type FloatFunction = Named<extern "C" fn(f64) -> f64>;
/// See [`Prim::Query`].
pub type Query = Named<fn(&Context, &[Value]) -> Value>;

impl Prim {
    /// The number of operands, if that is fixed.
    pub fn arity(self) -> Option<usize> {
        use Prim::*;
        match self {
            Allocate(_) | NewList(_) | Query(_) => None,
            Not | IsTruthy | IsBool | HasShape(_) | IsForeignText(_) | IntToFloat | Load(_) | SetShape(_) => Some(1),
            FloatNeg | FloatAbs | FloatSqrt | FloatFloor | FloatCeil | FloatFitsInt | FloatToInt | FloatCall(_) => {
                Some(1)
            }
            ListSet => Some(3),
            _ => Some(2),
        }
    }

    /// Whether it changes an object.
    pub fn writes(self) -> bool {
        matches!(self, Self::Store(_) | Self::SetShape(_) | Self::ListSet | Self::ListPush)
    }

    pub(crate) fn shape(self) -> Option<Shape> {
        match self {
            Self::HasShape(shape)
            | Self::SetShape(shape)
            | Self::Allocate(shape)
            | Self::NewList(shape)
            | Self::FilledList(shape) => Some(shape),
            _ => None,
        }
    }
}

impl Comparison {
    /// Whether the relation holds between `left` and `right`.
    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }
}

impl<F> PartialEq for Named<F> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl<F> Eq for Named<F> {}

impl<F> Hash for Named<F> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl<F> fmt::Debug for Named<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}
