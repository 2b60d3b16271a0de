//! Objects across languages: answering their messages, and using their objects.

mod answers;
mod calls;
mod exceptions;
mod foreign;
mod natives;
mod receiver;
mod text;

pub use answers::{answer, import_module};
pub use calls::{bind_call, responds};
use dlr_core::protocol::{BinaryOp, UnaryOp};
pub use exceptions::is_like;
pub use foreign::{INTRINSICS, class_of_foreign, instance_test, is_foreign, is_function, superclass_for, type_name};
pub use natives::methods;
pub use text::{adopt_text, freezing_text, frozen_if_text};

use self::foreign::ask;

/// The methods that are the protocol's operators. The first for an operator is the one that answers it.
pub const BINARY_OPERATORS: &[(&str, BinaryOp)] = &[
    ("+", BinaryOp::Add),
    ("-", BinaryOp::Subtract),
    ("*", BinaryOp::Multiply),
    ("/", BinaryOp::Divide),
    ("div", BinaryOp::FloorDivide),
    ("%", BinaryOp::Modulo),
    ("**", BinaryOp::Power),
    ("&", BinaryOp::And),
    ("|", BinaryOp::Or),
    ("^", BinaryOp::Xor),
    ("<<", BinaryOp::ShiftLeft),
    (">>", BinaryOp::ShiftRight),
    ("==", BinaryOp::Equal),
    ("!=", BinaryOp::NotEqual),
    ("<", BinaryOp::Less),
    ("<=", BinaryOp::LessOrEqual),
    (">", BinaryOp::Greater),
    (">=", BinaryOp::GreaterOrEqual),
];

pub const UNARY_OPERATORS: &[(&str, UnaryOp)] =
    &[("-@", UnaryOp::Negate), ("+@", UnaryOp::Plus), ("~", UnaryOp::Invert), ("abs", UnaryOp::Absolute)];
