//! Brackets that do not pair up, which explain whatever else the parser then finds wrong.

use ruff_python_ast::token::{Token, TokenKind};
use ruff_text_size::{Ranged, TextSize};

use crate::lower::check::Remark;

/// What is open at some point in the source.
#[derive(Default)]
pub(super) struct Nesting {
    /// Brackets, and the starts of f-strings and t-strings.
    open: Vec<Token>,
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
                TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => nesting.open.push(*token),
                TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => nesting.close(token, source)?,
                TokenKind::FStringEnd | TokenKind::TStringEnd => {
                    nesting.open.truncate(nesting.open.iter().rposition(starts_string).unwrap_or(0))
                }
                _ if starts_string(token) => nesting.open.push(*token),
                _ => {}
            }
        }
        Ok(nesting)
    }

    fn close(&mut self, token: &Token, source: &str) -> Result<(), Remark> {
        let (closing, field) = (&source[token.range()], self.field_kind());
        let message = match (self.open.pop().map(|opening| &source[opening.range()]), closing) {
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
        match self.open.iter().rev().nth(1)?.kind() {
            TokenKind::FStringStart => Some("f-string"),
            TokenKind::TStringStart => Some("t-string"),
            _ => None,
        }
    }

    pub fn innermost(&self) -> Option<&Token> {
        self.open.last().filter(|token| !starts_string(token))
    }
}
