//! The graph's operations, and the types of their results.

use std::ops::{BitAnd, BitOr};

use crate::objects::Code;
use crate::{Field, Gc, Prim, Query, Shape, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::jit) enum Op {
    Constant(Value),
    /// A double, by its bits.
    Float(u64),
    /// The callee, then the arguments; or for a loop's entry, a register of the interpreter's frame.
    Parameter(usize),
    Phi,
    /// A primitive that touches no mutable memory.
    Prim(Prim),
    /// Its argument, which a guard has shown to be of this type. A double is unboxed.
    Refine(Type),
    Load(Place),
    /// Takes the place's arguments, then the value.
    Store(Place),
    /// `[object, value]`: the write barrier.
    Barrier,
    /// `[list]`: makes room for one more element.
    Reserve,
    /// `[shape, fields...]`: a record of this many words. The rest are missing.
    Allocate(usize),
    /// `[shape, elements...]`.
    NewList,
    /// Exits unless its argument is this.
    Guard(bool),
    /// Checks the poll word, and the stack too if this is true.
    Poll(bool),
    /// Holds the exit for guards that are moved to before a loop.
    Checkpoint,
    /// Exits once unspecialised code has run long enough for its sites to have rules.
    CountDown,
    /// Exits afterwards if it failed, or if it broke an assumption.
    Call(Callee),
    /// `[call]`: whether it failed. A call that this asks about exits only if it broke an assumption.
    HasFailed,
    /// Exits if an assumption has broken.
    CheckAssumptions,
}

/// Two places can be the same memory only if they are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::jit) enum Place {
    /// `[value]`: the shape in an object's header, as an integer; one that no shape has for any other value.
    Shape,
    /// `[object]`.
    Field(Field),
    /// `[list, its items, index]`.
    Element,
    /// `[text, its bytes, index]`.
    Byte,
}

/// The addresses of a native's entry and of its closure.
pub(crate) type NativeEntry = [usize; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::jit) enum Callee {
    Native {
        entry: NativeEntry,
        is_leaf: bool,
    },
    /// The same, for one that may run anything, but that no exit can follow if it succeeds.
    Catch(NativeEntry),
    Query(&'static Query),
    /// A call site, through its caches.
    Site(Gc<Code>, usize),
    /// The closure in the first argument, whose code may be known.
    Closure(Option<Gc<Code>>),
}

impl Op {
    pub fn result_type(self) -> Type {
        use Prim::*;
        match self {
            Self::Constant(value) => Type::of(value),
            Self::Float(_) => Type::FLOAT,
            Self::Refine(ty) => ty,
            Self::Load(Place::Shape | Place::Byte) => Type::INT,
            Self::Load(Place::Field(field)) if field.is_length() => Type::INT,
            Self::Allocate(_) | Self::NewList => Type::OBJECT,
            Self::Prim(IntAdd | IntSub | IntMul | IntFloorDiv | IntFloorMod | FloatToInt) => Type::INT,
            Self::Prim(IntAnd | IntOr | IntXor | IntShl | IntShr) => Type::INT,
            Self::Prim(IntToFloat | FloatAdd | FloatSub | FloatMul | FloatDiv | FloatNeg | FloatAbs) => Type::FLOAT,
            Self::Prim(FloatSqrt | FloatFloor | FloatCeil | FloatCall(_)) => Type::FLOAT,
            Self::Prim(_) | Self::HasFailed => Type::BOOL,
            _ => Type::ANY,
        }
    }

    /// Whether its result depends on nothing but its arguments.
    pub fn is_pure(self) -> bool {
        match self {
            Self::Load(Place::Field(field)) => field.is_immutable(),
            _ => matches!(self, Self::Prim(_) | Self::Refine(_)),
        }
    }

    /// Whether it must run even if its result is not used.
    pub fn is_required(self) -> bool {
        match self {
            Self::Call(callee) => !matches!(callee, Callee::Query(_)),
            Self::CheckAssumptions => true,
            _ => matches!(
                self,
                Self::Store(_) | Self::Barrier | Self::Reserve | Self::Guard(_) | Self::Poll(_) | Self::CountDown
            ),
        }
    }

    /// Whether it may run script code, and so change any object and collect.
    pub fn runs_anything(self) -> bool {
        matches!(
            self,
            Self::Call(
                Callee::Native { is_leaf: false, .. } | Callee::Catch(_) | Callee::Site(..) | Callee::Closure(_)
            )
        )
    }

    pub fn is_allocation(self) -> bool {
        matches!(self, Self::Allocate(_) | Self::NewList)
    }

    /// Whether it takes its arguments as unboxed doubles.
    pub fn takes_floats(self) -> bool {
        use Prim::*;
        let Self::Prim(prim) = self else { return false };
        matches!(prim, FloatCompare(_) | FloatFitsInt | FloatToInt)
            || (prim != IntToFloat && self.result_type() == Type::FLOAT)
    }
}

/// The kinds of value that a node may have: a bit for each of the shapes from nil to float, and one for objects.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::jit) struct Type(u8);

impl Type {
    pub const NONE: Self = Self(0);
    pub const INT: Self = Self(16);
    pub const FLOAT: Self = Self(32);
    /// Any object but a boxed double.
    pub const OBJECT: Self = Self(64);
    pub const BOOL: Self = Self(2 | 4);
    pub const FALSY: Self = Self(1 | 2);
    pub const ANY: Self = Self(127);

    /// `value` is not a double.
    fn of(value: Value) -> Self {
        if value.is_object() { Self::OBJECT } else { Self::of_shape(value.shape()) }
    }

    pub fn of_shape(shape: Shape) -> Self {
        if shape.is_of_objects() { Self::OBJECT } else { Self(1 << shape.index()) }
    }

    pub fn is(self, other: Self) -> bool {
        self & other == self
    }

    pub fn may_be(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    /// Whether every value of this type is an `other`, or none is.
    pub fn decides(self, other: Self) -> Option<bool> {
        (self.is(other) || !self.may_be(other)).then(|| self.is(other))
    }
}

impl BitOr for Type {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Type {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl std::fmt::Debug for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const NAMES: [&str; 7] = ["nil", "false", "true", "missing", "int", "float", "object"];
        match *self {
            Self::ANY => f.write_str("any"),
            Self::BOOL => f.write_str("bool"),
            _ => {
                let names =
                    NAMES.iter().zip(0..).filter(|&(_, bit)| self.may_be(Self(1 << bit))).map(|(name, _)| *name);
                f.write_str(&names.collect::<Vec<_>>().join("|"))
            }
        }
    }
}
