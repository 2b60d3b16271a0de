//! The messages, and what they carry.

use std::fmt;
use std::sync::Arc;

#[cfg(doc)]
use crate::{Context, Text, Value};
use crate::{FaultKind, Name, Trace, Tracer};

/// How a call's arguments are laid out after its receiver: positional ones, the keywords' values, then the block.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct CallShape {
    /// The number of positional arguments.
    pub positional: usize,
    /// The names of the keyword arguments.
    pub keywords: Arc<[Name]>,
    /// Whether a block follows.
    pub has_block: bool,
}

impl CallShape {
    /// A call of `count` positional arguments and nothing else.
    pub fn positional(count: usize) -> Self {
        Self { positional: count, ..Self::default() }
    }

    /// The number of arguments of all three kinds.
    pub fn argument_count(&self) -> usize {
        self.positional + self.keywords.len() + usize::from(self.has_block)
    }
}

/// As a call looks, such as `[_, key: _, &_]`.
impl fmt::Debug for CallShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = vec!["_".to_owned(); self.positional];
        parts.extend(self.keywords.iter().map(|name| format!("{name}: _")));
        parts.extend(self.has_block.then(|| "&_".to_owned()));
        write!(f, "[{}]", parts.join(", "))
    }
}

/// An operator of one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// `-a`.
    Negate,
    /// `+a`.
    Plus,
    /// `~a`.
    Invert,
    /// The magnitude.
    Absolute,
}

/// An operator of two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    /// `a + b`.
    Add,
    /// `a - b`.
    Subtract,
    /// `a * b`.
    Multiply,
    /// `a / b`.
    Divide,
    /// `a / b`, rounded down.
    FloorDivide,
    /// `a % b`.
    Modulo,
    /// `a ** b`.
    Power,
    /// `a & b`.
    And,
    /// `a | b`.
    Or,
    /// `a ^ b`.
    Xor,
    /// `a << b`.
    ShiftLeft,
    /// `a >> b`.
    ShiftRight,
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

/// What [`Message::Convert`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Conversion {
    /// True or false.
    Bool,
    /// An integer, from an object that stands for one.
    Integer,
    /// A double.
    Float,
    /// A [`Text`], from an object that stands for one, such as a symbol.
    Text,
    /// A [`List`](crate::List) of the elements of a sequence or other finite collection.
    Sequence,
    /// A [`List`](crate::List) of a mapping's keys and values, alternating.
    Mapping,
    /// What inheritance across languages rests on. A class that others may subclass answers with itself, and an
    /// instance of such a subclass with the instance of that class which it wraps.
    Base,
    /// The nanoseconds since 1970 began in UTC, from an object that stands for a moment.
    Time,
    /// An [`ExceptionKind`], from an exception. [`Context::exception_kind`] asks for it.
    Exception,
}

/// A request to an object. The receiver is the first argument; any others are given with each message.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Message {
    /// The value of a member. A method is returned bound, not called.
    GetMember(Name),
    /// Sets a member to the second argument.
    SetMember(Name),
    /// Removes a member.
    DeleteMember(Name),
    /// For languages whose member access is a call: calls a method or a module's function, and reads anything else.
    Access(Name),
    /// The element at the second argument.
    GetIndex,
    /// Sets the element at the second argument to the third.
    SetIndex,
    /// Removes the element at the second argument.
    DeleteIndex,
    /// Calls the receiver. A class answers by making an instance.
    Invoke(CallShape),
    /// Calls a member.
    InvokeMember(Name, CallShape),
    /// Makes an instance of the receiver.
    CreateInstance(CallShape),
    /// The receiver as another kind of value.
    Convert(Conversion),
    /// Applies an operator.
    Unary(UnaryOp),
    /// Applies an operator, with the receiver on the left. Between classes, `LessOrEqual` asks about descent.
    Binary(BinaryOp),
    /// Applies an arithmetic operator with the receiver on the right, once the second argument has declined it.
    Reflected(BinaryOp),
    /// An object that answers [`Message::Next`].
    Iterate,
    /// The next element, or [`Value::MISSING`] at the end.
    Next,
    /// The number of elements.
    Length,
    /// Whether the receiver holds the second argument.
    Contains,
    /// A 63-bit integer that equal objects share.
    Hash,
    /// Text for users.
    Display,
    /// Text for programmers.
    Inspect,
    /// The name of the receiver's type, as text.
    TypeName,
    /// The name of a class or a function, as text.
    Name,
    /// A [`List`](crate::List) of the members' names, as texts.
    ListMembers,
    /// Whether the second argument is an instance of the receiver.
    IsInstance,
    /// The receiver's documentation as text, or nil.
    Documentation,
    /// A [`List`](crate::List) of the ways to call the receiver, as texts such as `add(a, b=1)`.
    Signatures,
    /// True, from a list or a mapping whose class has a member of this name that the built-in one does not give it.
    Overrides(Name),
    /// Whether [`Message::GetIndex`] of a mapping may have an answer for a key that it does not contain.
    HasDefault,
    /// The exception that led to this one, or nil.
    Cause,
    /// Text that a report of this exception should end with, such as a likely correction; or nil.
    Advice,
}

impl Message {
    /// How many arguments go with it, the receiver included.
    pub fn operand_count(&self) -> usize {
        match self {
            Self::Invoke(call) | Self::InvokeMember(_, call) | Self::CreateInstance(call) => 1 + call.argument_count(),
            Self::SetIndex => 3,
            Self::SetMember(_) | Self::GetIndex | Self::DeleteIndex | Self::Contains | Self::IsInstance => 2,
            Self::Binary(_) | Self::Reflected(_) => 2,
            _ => 1,
        }
    }
}

/// What an exception is to a language that does not own it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExceptionKind {
    /// An error that has a counterpart in every language.
    Like(FaultKind),
    /// Any other error that a catch-all handler should take.
    Ordinary,
    /// A request to end the program.
    Exit,
    /// Something else that a catch-all handler should let pass.
    Exceptional,
}

impl Trace for ExceptionKind {
    fn trace(&self, _: &mut Tracer) {}
}
