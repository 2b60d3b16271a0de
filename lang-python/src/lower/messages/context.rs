//! Errors that are best told by the tokens on either side.

use ruff_python_ast::token::{Token, TokenKind};
use ruff_text_size::{Ranged, TextSize};

/// The place of an error.
pub(super) struct Place<'a> {
    source: &'a str,
    /// The tokens that come before it, without comments and line breaks that mean nothing.
    earlier: Vec<Token>,
    /// The source from there on.
    rest: &'a str,
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl<'a> Place<'a> {
    pub fn new(tokens: &[Token], at: TextSize, source: &'a str) -> Self {
        let earlier = tokens.iter().take_while(|token| token.start() < at).filter(|token| !token.kind().is_trivia());
        Self { source, earlier: earlier.copied().collect(), rest: source.get(at.into()..).unwrap_or_default() }
    }

    fn previous(&self) -> &'a str {
        self.earlier.last().map_or("", |token| &self.source[token.range()])
    }

    fn touches_previous(&self) -> bool {
        self.earlier.last().is_some_and(|token| usize::from(token.end()) + self.rest.len() == self.source.len())
    }

    fn starts_operand(&self) -> bool {
        self.rest.starts_with(|first| is_word_character(first) || "'\"{".contains(first))
    }

    /// A number that runs on into letters or digits that cannot be part of it.
    pub fn bad_number(&self) -> Option<String> {
        let next = self.rest.chars().next().filter(|&next| next.is_ascii() && is_word_character(next))?;
        let is_number = matches!(self.earlier.last()?.kind(), TokenKind::Int | TokenKind::Float | TokenKind::Complex);
        (is_number && self.touches_previous()).then(|| invalid_number(self.previous(), next))
    }

    /// Letters before a quote that are each a prefix, but not together.
    pub fn bad_prefix(&self) -> Option<String> {
        let letters = self.previous().to_ascii_lowercase();
        let is_prefix = self.touches_previous()
            && self.rest.starts_with(['"', '\''])
            && letters.chars().all(|it| "ubrft".contains(it));
        let pairs = [['u', 'b'], ['u', 'r'], ['u', 'f'], ['u', 't'], ['b', 'f'], ['b', 't'], ['f', 't']];
        let [first, second] =
            pairs.into_iter().find(|pair| is_prefix && pair.iter().all(|&it| letters.contains(it)))?;
        Some(format!("'{first}' and '{second}' prefixes are incompatible"))
    }

    /// The line on which the statement before starts.
    pub fn block_line(&self) -> Option<usize> {
        let is_layout =
            |token: &&Token| matches!(token.kind(), TokenKind::Newline | TokenKind::Indent | TokenKind::Dedent);
        let first = self.earlier.iter().rev().skip_while(is_layout).take_while(|token| !is_layout(token)).last()?;
        Some(self.source[..first.start().into()].matches('\n').count() + 1)
    }

    /// Whether neither of this line's indentation and that of the line before is the start of the other.
    pub fn mixes_tabs(&self) -> bool {
        let indentation = |at: usize| {
            let line = &self.source[self.source[..at].rfind('\n').map_or(0, |end| end + 1)..];
            &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
        };
        let last = self.earlier.iter().rfind(|token| token.kind() == TokenKind::Newline);
        let [before, here] = [last.map_or(0, |token| token.start().into()), self.source.len() - self.rest.len()];
        let [before, here] = [before, here].map(indentation);
        !before.starts_with(here) && !here.starts_with(before)
    }

    /// `if name = value`.
    pub fn assigning_condition(&self) -> Option<String> {
        let [.., keyword, name] = &self.earlier[..] else { return None };
        let is_condition = matches!(keyword.kind(), TokenKind::If | TokenKind::Elif | TokenKind::While);
        (is_condition && name.kind() == TokenKind::Name && self.rest.starts_with('='))
            .then(|| "invalid syntax. Maybe you meant '==' or ':=' instead of '='?".into())
    }
    /// A statement of Python 2's.
    pub fn old_statement(&self) -> Option<String> {
        let name = self.previous();
        let line = self.rest.lines().next().unwrap_or_default();
        let arguments =
            line.split(';').next().filter(|_| ["print", "exec"].contains(&name) && self.starts_operand())?;
        dlr_core::with_growable_stack(|| ruff_python_parser::parse_expression(arguments)).ok()?;
        Some(format!("Missing parentheses in call to '{name}'. Did you mean {name}(...)?"))
    }

    /// A bound on a type parameter that cannot have one.
    pub fn bad_bound(&self) -> Option<String> {
        let kind = match self.earlier.iter().rev().nth(1).filter(|_| self.rest.starts_with(':'))?.kind() {
            TokenKind::Star => "TypeVarTuple",
            TokenKind::DoubleStar => "ParamSpec",
            _ => return None,
        };
        let what = if self.rest[1..].trim_start().starts_with('(') { "constraints" } else { "bound" };
        Some(format!("cannot use {what} with {kind}"))
    }

    /// A comprehension of a tuple that has no parentheses.
    pub fn bare_tuple(&self) -> Option<String> {
        self.rest.starts_with("for ").then(|| "did you forget parentheses around the comprehension target?".into())
    }

    /// Whether the innermost field of an f-string has a `lambda`, whose colon has been taken for the field's.
    pub fn has_bare_lambda(&self, field: &Token) -> bool {
        let tokens = self.earlier.iter().skip_while(|token| token.start() < field.start()).map(Token::kind);
        let tokens: Vec<_> = tokens.chain(self.rest.starts_with("lambda").then_some(TokenKind::Lambda)).collect();
        tokens.windows(2).any(|pair| matches!(pair, [TokenKind::Lbrace | TokenKind::Comma, TokenKind::Lambda]))
    }
    /// Two operands in a row.
    pub fn missing_comma(&self) -> Option<String> {
        use TokenKind::{Complex, Float, Int, Name, Rbrace, Rpar, Rsqb, String};
        let ends_operand =
            matches!(self.earlier.last()?.kind(), Name | Int | Float | Complex | String | Rpar | Rsqb | Rbrace);
        let word = self.rest.split(|it| !is_word_character(it)).next().unwrap_or_default();
        let is_keyword = ["for", "async", "as", "else", "import", "def", "class", "return"].contains(&word);
        (ends_operand && self.starts_operand() && !is_keyword)
            .then(|| "invalid syntax. Perhaps you forgot a comma?".into())
    }

    /// Whether a field's expression would have ended by now.
    pub fn is_past_expression(&self) -> bool {
        self.rest.starts_with(['"', '\''])
            || self.earlier.iter().rev().take(2).any(|token| token.kind() == TokenKind::Exclamation)
    }
    /// What is wrong in a field of an f-string or a t-string.
    pub fn bad_field(&self) -> String {
        let next = self.rest.trim_start().chars().next().unwrap_or('"');
        let word = self.rest.split(|it| !is_word_character(it)).next().unwrap_or_default();
        let before_previous = self.earlier.iter().rev().nth(1).map(Token::kind);
        match (self.previous(), next) {
            ("{", '}' | '!' | ':' | '=') => format!("valid expression required before '{next}'"),
            ("{" | "!", '"' | '\'') => "expecting '}'".into(),
            ("{", _) => "expecting a valid expression after '{'".into(),
            ("+" | "-" | "*" | "~", _) if before_previous == Some(TokenKind::Lbrace) => {
                "expecting a valid expression after '{'".into()
            }
            ("!", ':' | '}') => "missing conversion character".into(),
            ("!", first) if first.is_alphabetic() => {
                format!("invalid conversion character '{word}': expected 's', 'r', or 'a'")
            }
            ("!", _) => "invalid conversion character".into(),
            (_, '"' | '\'') => "expecting '}'".into(),
            _ if before_previous == Some(TokenKind::Exclamation) => "expecting ':' or '}'".into(),
            ("=", _) => "expecting '!', or ':', or '}'".into(),
            _ => "expecting '=', or '!', or ':', or '}'".into(),
        }
    }
}

/// For a number that starts with `digits`, and cannot go on with `next`.
pub(in crate::lower) fn invalid_number(digits: &str, next: char) -> String {
    let kind = match digits.get(..2).map(str::to_ascii_lowercase).as_deref() {
        Some("0b") => "binary",
        Some("0o") => "octal",
        Some("0x") => "hexadecimal",
        _ if digits.ends_with(['j', 'J']) => "imaginary",
        _ => "decimal",
    };
    if next.is_ascii_digit() && ["binary", "octal"].contains(&kind) {
        format!("invalid digit '{next}' in {kind} literal")
    } else {
        format!("invalid {kind} literal")
    }
}
