//! The parser's errors, in CPython's words where scripts and people know those.

use ruff_python_parser::{LexicalErrorType as Lexical, ParseError, ParseErrorType as Kind};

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

pub(super) fn reword(error: &ParseError, source: &str) -> Remark {
    let text = source.get(error.location.to_std_range()).unwrap_or_default();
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
        Kind::OtherError(message) if message.starts_with("Expected an indented block") => {
            message.replacen('E', "e", 1).replace('`', "'")
        }
        other if other.to_string().contains("-string") => other.to_string(),
        other => format!("invalid syntax: {other}"),
    };
    (error.location.start(), message)
}
