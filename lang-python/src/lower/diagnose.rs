//! Everything that is wrong with a source, for editors and prompts.

use std::sync::Arc;

use dlr_core::{Diagnosis, Diagnostic, LineIndex, Severity, Source, SourceKind};
use ruff_python_ast as ast;
use ruff_python_parser::{LexicalErrorType, ParseError, ParseErrorType};

use super::{Options, Warning, compile_with_warnings, messages, parse};

pub fn diagnose(source: &Arc<Source>) -> Diagnosis {
    let text = match parse::decode(source, Options::default()) {
        Ok(text) => text,
        Err(error) => return Diagnosis { diagnostics: vec![error.into()], wants_more: false },
    };
    let (parsed, lines) = (parse::parse_text(&text, source.kind), LineIndex::new(text.as_bytes(), source.first_line));
    let describe = |(position, error): (usize, &ParseError)| {
        let (_, message) = if position == 0 {
            messages::explain(error, parsed.tokens(), &text)
        } else {
            messages::reword(error, &text)
        };
        Diagnostic::new(Severity::Error, message, &lines, error.location.to_std_range())
    };
    let mut diagnostics: Vec<_> = parsed.errors().iter().enumerate().map(describe).collect();
    let wants_more = match parsed.errors().first() {
        Some(first) => is_for_want_of_more(first, &text),
        None => source.kind == SourceKind::Interactive && ends_in_open_block(parsed.syntax(), &text),
    };
    parse::discard(parsed, &text);
    if diagnostics.is_empty() {
        let warn = |Warning(warning)| Diagnostic { severity: Severity::Warning, ..warning.into() };
        diagnostics = compile_with_warnings(source, Options::default())
            .map_or_else(|error| vec![error.into()], |(_, all)| all.into_iter().map(warn).collect());
    }
    diagnostics.sort_by_key(|diagnostic| (diagnostic.span.start.line, diagnostic.span.start.column));
    Diagnosis { diagnostics, wants_more }
}

fn is_for_want_of_more(error: &ParseError, text: &str) -> bool {
    let rest = text.get(error.location.start().into()..).unwrap_or_default();
    let message = error.error.to_string();
    match &error.error {
        ParseErrorType::Lexical(LexicalErrorType::Eof) => true,
        ParseErrorType::Lexical(LexicalErrorType::LineContinuationError) => rest.trim_end() == "\\",
        ParseErrorType::Lexical(_) if message.contains("triple-quoted") => true,
        ParseErrorType::Lexical(LexicalErrorType::UnclosedStringError) => {
            let opening = rest.trim_start_matches(char::is_alphabetic);
            opening.starts_with("'''") || opening.starts_with("\"\"\"") || rest.ends_with("\\\n")
        }
        _ => {
            rest.trim().is_empty()
                && !text.ends_with("\n\n")
                && ["indented block", "after decorator", "`finally`"].iter().any(|it| message.contains(it))
        }
    }
}

/// At a prompt, a compound statement goes on until a blank line.
fn ends_in_open_block(tree: &ast::Mod, text: &str) -> bool {
    let is_compound =
        tree.as_module().and_then(|module| module.body.last()).is_some_and(ast::helpers::is_compound_statement);
    is_compound
        && !text.strip_suffix('\n').unwrap_or(text).rsplit('\n').next().is_some_and(|line| line.trim().is_empty())
}
