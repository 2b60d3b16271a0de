//! Constants.

use dlr_core::{Context, Expr, FaultKind, Literal, Result, Value};
use ruff_python_ast as ast;

use crate::objects::{ellipsis, int, new_bytes, new_complex, new_tuple, str::intern};

#[derive(Debug)]
pub(super) enum Constant {
    Immediate(Value),
    Float(f64),
    Imaginary(f64),
    /// As it was written, with any prefix and underscores.
    BigInt(String),
    Str(Box<str>),
    Bytes(Box<[u8]>),
    Tuple(Box<[Constant]>),
    Ellipsis,
    /// A string with a lone surrogate, which the parser has replaced.
    Surrogate,
}

impl Constant {
    /// `text` is the whole source.
    pub fn of(expression: &ast::Expr, text: &str) -> Option<Self> {
        use ast::Expr as E;
        Some(match expression {
            E::NoneLiteral(_) => Self::Immediate(Value::NIL),
            E::BooleanLiteral(literal) => Self::Immediate(literal.value.into()),
            E::EllipsisLiteral(_) => Self::Ellipsis,
            E::NumberLiteral(literal) => match &literal.value {
                ast::Number::Int(int) => int
                    .as_i64()
                    .and_then(Value::checked_int)
                    .map_or_else(|| Self::BigInt(int.to_string()), Self::Immediate),
                ast::Number::Float(float) => Self::Float(*float),
                ast::Number::Complex { imag, .. } => Self::Imaginary(*imag),
            },
            E::UnaryOp(ast::ExprUnaryOp { op: ast::UnaryOp::USub, operand, .. })
                if operand.is_number_literal_expr() =>
            {
                match Self::of(operand, text)? {
                    Self::Immediate(value) => Self::Immediate(Value::int(-value.as_int()?)),
                    Self::Float(float) => Self::Float(-float),
                    _ => return None,
                }
            }
            E::StringLiteral(literal) => Self::string(literal.value.to_str(), &text[literal.range]),
            E::BytesLiteral(literal) => Self::Bytes(literal.value.bytes().collect()),
            E::Tuple(tuple) if !tuple.elts.iter().any(ast::Expr::is_tuple_expr) => {
                Self::Tuple(tuple.elts.iter().map(|element| Self::of(element, text)).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    pub fn string(value: &str, written: &str) -> Self {
        let has_surrogate = value.contains('\u{fffd}') && written.to_ascii_lowercase().contains("\\ud");
        if has_surrogate { Self::Surrogate } else { Self::Str(value.into()) }
    }

    pub fn into_expr(self) -> Expr {
        match self {
            Self::Immediate(value) => Expr::constant(value),
            Self::Float(float) => Expr::float(float),
            other => Expr::literal(other),
        }
    }
}

impl Literal for Constant {
    fn materialize(&self, cx: &mut Context) -> Result<Value> {
        Ok(match self {
            Self::Immediate(value) => *value,
            Self::Float(float) => cx.float(*float),
            Self::Imaginary(imaginary) => new_complex(cx, 0.0, *imaginary),
            Self::BigInt(digits) => int::from_literal(cx, digits)?,
            Self::Str(text) => intern(cx, text),
            Self::Bytes(bytes) => new_bytes(cx, bytes),
            Self::Tuple(elements) => {
                // Making a constant only allocates, so nothing is collected before the tuple holds these.
                let values = elements.iter().map(|element| element.materialize(cx)).collect::<Result<Vec<_>>>()?;
                new_tuple(cx, &values)
            }
            Self::Ellipsis => ellipsis(cx),
            Self::Surrogate => {
                return Err(FaultKind::NotImplemented.error("lone surrogates in strings are not supported yet"));
            }
        })
    }
}

pub(super) fn text(text: &str) -> Expr {
    Expr::literal(Constant::Str(text.into()))
}
