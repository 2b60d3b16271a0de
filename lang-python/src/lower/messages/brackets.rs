//! Brackets that do not pair up, which explain whatever else the parser then finds wrong.

use ruff_python_ast::token::{Token, TokenKind};
use ruff_text_size::{Ranged, TextSize};

use crate::lower::check::Remark;

/// What is open at some point in the source.
#[derive(Default)]
pub(super) struct Nesting {
    /// Brackets, and the starts of f-strings and t-strings.
    open: Vec<Opening>,
}

struct Opening {
    token: Token,
    /// The kind of string, if it is a string or a field of one.
    string: Option<&'static str>,
    /// Whether a brace here would start a field, as it does in a string or in a format specifier.
    has_fields: bool,
}

fn starts_string(token: &Token) -> bool {
    matches!(token.kind(), TokenKind::FStringStart | TokenKind::TStringStart)
}

impl Nesting {
    /// What is open before `end`, or else the first closing bracket that is wrong.
    pub fn before(tokens: &[Token], end: TextSize, source: &str) -> Result<Self, Remark> {
        let mut nesting = Self::default();
        for token in tokens.iter().take_while(|token| token.start() < end) {
            match token.kind() {
                TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => {
                    let string = nesting.open.last().filter(|outer| outer.has_fields).and_then(|outer| outer.string);
                    nesting.open.push(Opening { token: *token, string, has_fields: false });
                }
                TokenKind::Colon if let Some(opening) = nesting.open.last_mut() => {
                    opening.has_fields = opening.string.is_some()
                }
                TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => nesting.close(token, source)?,
                TokenKind::FStringEnd | TokenKind::TStringEnd => {
                    nesting.open.truncate(nesting.open.iter().rposition(|it| starts_string(&it.token)).unwrap_or(0))
                }
                TokenKind::FStringStart => {
                    nesting.open.push(Opening { token: *token, string: Some("f-string"), has_fields: true })
                }
                TokenKind::TStringStart => {
                    nesting.open.push(Opening { token: *token, string: Some("t-string"), has_fields: true })
                }
                _ => {}
            }
        }
        Ok(nesting)
    }

    fn close(&mut self, token: &Token, source: &str) -> Result<(), Remark> {
        let (closing, field) = (&source[token.range()], self.field_kind());
        let message = match (self.open.pop().map(|opening| &source[opening.token.range()]), closing) {
            (Some("("), ")") | (Some("["), "]") | (Some("{"), "}") => return Ok(()),
            _ if let Some(kind) = field => format!("{kind}: unmatched '{closing}'"),
            (Some(opening @ ("(" | "[" | "{")), _) => {
                format!("closing parenthesis '{closing}' does not match opening parenthesis '{opening}'")
            }
            _ => format!("unmatched '{closing}'"),
        };
        Err((token.start(), message))
    }

    /// The kind of string, if the innermost bracket starts a field of one.
    pub fn field_kind(&self) -> Option<&'static str> {
        self.open.last().filter(|opening| !starts_string(&opening.token))?.string
    }

    pub fn innermost(&self) -> Option<&Token> {
        self.open.last().map(|opening| &opening.token).filter(|token| !starts_string(token))
    }
}
