//! Objects across languages: answering their messages, and using their objects.

mod answers;
mod exceptions;
mod foreign;
mod loading;

pub use answers::answer;
pub use exceptions::is_like;
pub use foreign::{
    INTRINSICS, bind_call, class_of_foreign, is_foreign, is_function, passes_for, responds, symbol_name, type_name,
};
pub use loading::methods;

use dlr_core::protocol::{BinaryOp, UnaryOp};

/// The methods that are the protocol's operators. The first for an operator is the one that answers it.
const BINARY_OPERATORS: &[(&str, BinaryOp)] = &[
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

const UNARY_OPERATORS: &[(&str, UnaryOp)] =
    &[("-@", UnaryOp::Negate), ("+@", UnaryOp::Plus), ("~", UnaryOp::Invert), ("abs", UnaryOp::Absolute)];
