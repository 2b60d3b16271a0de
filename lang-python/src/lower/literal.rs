//! Constants.

use dlr_core::{Context, Expr, Literal, Result, Value};
use ruff_python_ast as ast;

use crate::objects::set::{FROZENSET, Set};
use crate::objects::str::{intern, points};
use crate::objects::{Str, ellipsis, int, new_bytes, new_complex, new_tuple};

#[derive(Debug)]
pub(super) enum Constant {
    Immediate(Value),
    Float(f64),
    Imaginary(f64),
    /// As it was written, with any prefix and underscores.
    BigInt(String),
    /// Encoded as the [code points](points) of a string are.
    Str(Box<[u8]>),
    Bytes(Box<[u8]>),
    Tuple(Box<[Constant]>),
    FrozenSet(Box<Constant>),
    Ellipsis,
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
            E::StringLiteral(literal) => {
                let parts = literal.value.iter().map(|part| with_surrogates(&part.value, &text[part.range]));
                Self::Str(
                    parts
                        .reduce(|mut whole, part| {
                            whole.extend(part);
                            whole
                        })
                        .unwrap_or_default()
                        .into(),
                )
            }
            E::BytesLiteral(literal) => Self::Bytes(literal.value.bytes().collect()),
            E::Tuple(tuple) if !tuple.elts.iter().any(ast::Expr::is_tuple_expr) => {
                Self::Tuple(tuple.elts.iter().map(|element| Self::of(element, text)).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    /// The same for the right operand of `in`, where nothing can tell that a list or a set is not a new one.
    pub fn of_searched(expression: &ast::Expr, text: &str) -> Option<Self> {
        let tuple = |elements: &[ast::Expr]| {
            elements.iter().map(|element| Self::of(element, text)).collect::<Option<_>>().map(Self::Tuple)
        };
        match expression {
            ast::Expr::List(list) => tuple(&list.elts),
            ast::Expr::Set(set) => Some(Self::FrozenSet(tuple(&set.elts)?.into())),
            _ => None,
        }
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
            Self::Str(bytes) => {
                str::from_utf8(bytes).map_or_else(|_| Str::from_bytes(cx, bytes).into(), |text| intern(cx, text))
            }
            Self::Bytes(bytes) => new_bytes(cx, bytes),
            Self::Tuple(elements) => {
                // Making a constant only allocates, so nothing is collected before the tuple holds these.
                let values = elements.iter().map(|element| element.materialize(cx)).collect::<Result<Vec<_>>>()?;
                new_tuple(cx, &values)
            }
            Self::FrozenSet(elements) => {
                let elements = elements.materialize(cx)?;
                Set::collect(cx, FROZENSET.shape(cx), elements)?.into()
            }
            Self::Ellipsis => ellipsis(cx),
        })
    }
}

pub(super) fn text(text: &str) -> Expr {
    Expr::literal(Constant::Str(text.as_bytes().into()))
}

/// The `value` of a literal that was `written` so, with the surrogates that the parser has replaced put back.
pub(super) fn with_surrogates(value: &str, written: &str) -> Vec<u8> {
    const REPLACEMENT: u32 = 0xfffd;
    if value.is_ascii() || !value.contains(char::REPLACEMENT_CHARACTER) {
        return value.into();
    }
    let (mut meant, mut rest) = (Vec::new(), written.chars());
    while let Some(character) = rest.next() {
        let escape = (character == '\\').then(|| rest.next()).flatten();
        let code = |digits| u32::from_str_radix(rest.as_str().get(..digits)?, 16).ok();
        let point = match escape {
            Some('u') => code(4),
            Some('U') => code(8),
            Some('N') => {
                rest.as_str().to_ascii_uppercase().starts_with("{REPLACEMENT CHARACTER}").then_some(REPLACEMENT)
            }
            other => Some(other.unwrap_or(character).into()),
        };
        meant.extend(point.filter(|&point| point == REPLACEMENT || points::is_surrogate(point)));
    }
    // In a raw string, the escapes are still there and nothing has been replaced.
    if meant.len() != value.matches(char::REPLACEMENT_CHARACTER).count() {
        return value.into();
    }
    let mut meant = meant.into_iter();
    points::encode(
        value
            .chars()
            .map(u32::from)
            .map(|point| if point == REPLACEMENT { meant.next().unwrap_or(point) } else { point }),
    )
}
