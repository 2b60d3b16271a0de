//! The parser's errors, in CPython's words where scripts and people know those.

mod brackets;
mod context;

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_parser::{
    InterpolatedStringErrorType as Field, LexicalErrorType as Lexical, ParseError, ParseErrorType as Kind,
};
use ruff_text_size::{Ranged, TextLen, TextSize};

use self::brackets::Nesting;
use self::context::Place;
pub(super) use self::context::invalid_number;
use super::check::Remark;

/// What CPython calls the expression written as `text`.
fn noun(text: &str) -> &str {
    match text.trim_matches(['(', ')']) {
        keyword @ ("None" | "True" | "False") => keyword,
        "..." => "ellipsis",
        inner if inner.starts_with("yield") => "yield expression",
        inner if inner.starts_with("await") => "await expression",
        inner if inner.starts_with("lambda") => "lambda",
        inner
            if inner.starts_with(|first: char| first.is_ascii_digit() || "'\"".contains(first))
                && !inner.contains([' ', '+']) =>
        {
            "literal"
        }
        _ if text.ends_with(')') && !text.starts_with('(') => "function call",
        _ => "expression",
    }
}

/// The first error of a source, which its tokens can help to explain. After that, the parser is only guessing.
pub(super) fn explain(error: &ParseError, tokens: &[Token], source: &str) -> Remark {
    let at = error.location.start();
    let nesting = match Nesting::before(tokens, at + TextSize::new(1), source).and(Nesting::before(tokens, at, source))
    {
        Ok(nesting) => nesting,
        Err(mismatch) => return mismatch,
    };
    let (place, (_, plain)) = (Place::new(tokens, at, source), reword(error, source));
    let is_vague =
        plain.starts_with("invalid syntax") || plain.contains("expecting '}'") || plain.contains("invalid conversion");
    let unclosed = nesting.innermost().filter(|bracket| {
        let at_end = Nesting::before(tokens, source.text_len(), source);
        let is_on_later_line = source[bracket.end().into()..at.into()].contains('\n') || at == source.text_len();
        let ends_in_field =
            plain.starts_with("unterminated") && plain.contains("-string") && nesting.field_kind().is_some();
        error.error == Kind::Lexical(Lexical::Eof)
            || ends_in_field
            || is_vague && is_on_later_line && at_end.is_ok_and(|at_end| at_end.innermost() == Some(bracket))
    });
    if let Some(bracket) = unclosed {
        return (bracket.start(), format!("'{}' was never closed", &source[bracket.range()]));
    }
    let ends_field =
        error.error == Kind::Lexical(Lexical::UnclosedStringError) && error.location.len() == TextSize::new(1);
    let specific = || {
        place
            .bad_number()
            .or_else(|| place.bad_prefix())
            .or_else(|| place.old_statement())
            .or_else(|| place.assigning_condition())
    };
    let in_brackets = || match nesting.innermost()?.kind() {
        TokenKind::Lsqb => place.bad_bound().or_else(|| place.bare_tuple()).or_else(|| place.missing_comma()),
        _ => place.missing_comma(),
    };
    let in_field = || nesting.field_kind().map(|kind| format!("{kind}: {}", place.bad_field()));
    let better = match () {
        _ if let Some(kind) =
            nesting.field_kind().filter(|_| nesting.innermost().is_some_and(|field| place.has_bare_lambda(field))) =>
        {
            Some(format!("{kind}: lambda expressions are not allowed without parentheses"))
        }
        _ if plain.starts_with("expected an indented block") => {
            place.block_line().map(|line| format!("{plain} on line {line}"))
        }
        _ if plain.contains("indent") && place.mixes_tabs() => {
            Some("inconsistent use of tabs and spaces in indentation".into())
        }
        _ if let Some(kind) = nesting.field_kind().filter(|_| ends_field) => Some(format!("{kind}: expecting '}}'")),
        _ if plain.starts_with("unterminated") => {
            let before = source[..error.location.end().into()].trim_end_matches('\n');
            Some(format!("{plain} (detected at line {})", before.matches('\n').count() + 1))
        }
        _ if is_vague && nesting.field_kind().is_some() && place.is_past_expression() => in_field(),
        _ if is_vague => specific().or_else(in_brackets).or_else(in_field),
        _ => None,
    };
    (at, better.unwrap_or(plain))
}

fn reword_field(kind: &str, problem: &Field) -> String {
    match problem {
        Field::UnterminatedString => format!("unterminated {kind} literal"),
        Field::UnterminatedTripleQuotedString => format!("unterminated triple-quoted {kind} literal"),
        Field::ConversionFlagNotImmediatelyAfterExclamation => {
            format!("{kind}: conversion type must come right after the exclamation mark")
        }
        Field::NewlineInFormatSpec => {
            format!("{kind}: newlines are not allowed in format specifiers for single quoted {kind}s")
        }
        other => format!("{kind}: {other}").replace('`', "'"),
    }
}

/// `next` is the character after `text`, where the error is.
fn reword_other(message: &str, text: &str, next: char) -> Option<String> {
    Some(match message {
        _ if message.starts_with("Expected an indented block") => message.replacen('E', "e", 1).replace('`', "'"),
        _ if message.starts_with("Bytes literal cannot be mixed") => "cannot mix bytes and nonbytes literals".into(),
        _ if message.starts_with("Cannot mix t-string") => message.replacen('C', "c", 1),
        _ if message.contains("`except` or `finally`") => "expected 'except' or 'finally' block".into(),
        _ if message.starts_with("Multiple exception types") => {
            "multiple exception types must be parenthesized when using 'as'".into()
        }
        _ if message.starts_with("Invalid decimal integer") => {
            "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers".into()
        }
        _ if text.starts_with(|first: char| first.is_ascii_digit()) && text.is_ascii() => {
            let stray = text
                .chars()
                .skip(2)
                .find(|&digit| digit.is_ascii_digit() && digit > if text.contains(['b', 'B']) { '1' } else { '7' });
            invalid_number(text, stray.unwrap_or(next))
        }
        _ => return None,
    })
}
pub(super) fn reword(error: &ParseError, source: &str) -> Remark {
    let text = source.get(error.location.to_std_range()).unwrap_or_default();
    let next = source.get(error.location.end().into()..).and_then(|rest| rest.chars().next()).unwrap_or('\n');
    let message = match &error.error {
        Kind::UnexpectedIndentation => "unexpected indent".into(),
        Kind::Lexical(Lexical::IndentationError) => "unindent does not match any outer indentation level".into(),
        Kind::Lexical(Lexical::UnclosedStringError) if text.contains("\"\"\"") || text.contains("'''") => {
            "unterminated triple-quoted string literal".into()
        }
        Kind::Lexical(Lexical::UnclosedStringError) => "unterminated string literal".into(),
        Kind::Lexical(Lexical::Eof) => "unexpected EOF while parsing: a bracket was never closed".into(),
        Kind::Lexical(Lexical::LineContinuationError) => {
            "unexpected character after line continuation character".into()
        }
        Kind::InvalidAssignmentTarget => format!("cannot assign to {}", noun(text)),
        Kind::InvalidDeleteTarget => format!("cannot delete {}", noun(text)),
        Kind::InvalidAugmentedAssignmentTarget => {
            format!("'{}' is an illegal expression for augmented assignment", noun(text))
        }
        Kind::InvalidNamedAssignmentTarget => {
            format!("cannot use assignment expressions with {}", if text.contains(',') { "tuple" } else { noun(text) })
        }
        Kind::InvalidAnnotatedAssignmentTarget => "illegal target for annotation".into(),
        Kind::PositionalAfterKeywordArgument => "positional argument follows keyword argument".into(),
        Kind::PositionalAfterKeywordUnpacking => "positional argument follows keyword argument unpacking".into(),
        Kind::InvalidArgumentUnpackingOrder => "iterable argument unpacking follows keyword argument unpacking".into(),
        Kind::NonDefaultParamAfterDefaultParam => "parameter without a default follows parameter with a default".into(),
        Kind::ExpectedKeywordParam => "named arguments must follow bare *".into(),
        Kind::UnparenthesizedGeneratorExpression => "Generator expression must be parenthesized".into(),
        Kind::IterableUnpackingInComprehension => "iterable unpacking cannot be used in comprehension".into(),
        Kind::InvalidStarredExpressionUsage => "can't use starred expression here".into(),
        Kind::EmptyTypeParams => "Type parameter list cannot be empty".into(),

        Kind::ExpectedRealNumber => "real number required in complex literal".into(),
        Kind::ExpectedImaginaryNumber => "imaginary number required in complex literal".into(),
        Kind::VarParameterWithDefault => "var-positional argument cannot have default value".into(),
        Kind::ParamAfterVarKeywordParam => "arguments cannot follow var-keyword argument".into(),
        Kind::ExpectedToken { expected: TokenKind::Colon, found: TokenKind::Newline } => "expected ':'".into(),
        Kind::ExpectedToken { expected: TokenKind::Colon, found: TokenKind::Rbrace } => {
            "':' expected after dictionary key".into()
        }
        Kind::ExpectedToken {
            expected: TokenKind::Else,
            found: TokenKind::Newline | TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Comma,
        } => "expected 'else' after 'if' expression".into(),
        Kind::Lexical(Lexical::UnrecognizedToken { tok: '$' | '?' | '`' }) => "invalid syntax".into(),
        Kind::Lexical(Lexical::InvalidByteLiteral) => "bytes can only contain ASCII literal characters".into(),
        Kind::Lexical(Lexical::MissingUnicodeLbrace | Lexical::MissingUnicodeRbrace) => {
            let start = usize::from(error.location.start());
            format!(
                "(unicode error) 'unicodeescape' codec can't decode bytes in position {start}: malformed \\N character escape"
            )
        }
        &Kind::Lexical(Lexical::UnrecognizedToken { tok }) if tok.is_whitespace() || tok.is_control() => {
            format!("invalid non-printable character U+{:04X}", u32::from(tok))
        }
        &Kind::Lexical(Lexical::UnrecognizedToken { tok }) if !tok.is_ascii() => {
            format!("invalid character '{tok}' (U+{:04X})", u32::from(tok))
        }
        Kind::FStringError(problem) | Kind::Lexical(Lexical::FStringError(problem)) => {
            reword_field("f-string", problem)
        }
        Kind::TStringError(problem) | Kind::Lexical(Lexical::TStringError(problem)) => {
            reword_field("t-string", problem)
        }
        Kind::OtherError(message) if let Some(better) = reword_other(message, "", next) => better,
        Kind::Lexical(Lexical::OtherError(message)) if let Some(better) = reword_other(message, text, next) => better,
        other => format!("invalid syntax: {other}"),
    };
    (error.location.start(), message)
}
