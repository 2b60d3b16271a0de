//! What is wrong with a source, without running it.

use dlr_core::{Diagnosis, Diagnostic, Encoding, LineIndex, Name, Severity, Source, SourceKind, SyntaxError};

use super::{Mode, declared_encoding, options_with_locals, with_stack_for};

/// Prism's bindings do not give a warning's level. These are the ones that CRuby shows only with `-w`.
const VERBOSE_WARNINGS: &[&str] = &[
    "ambiguous",
    "assigned but unused",
    "interpreted as",
    "is ignored",
    "mismatched indentations",
    "out of range",
    "possibly useless use",
    "statement not reached",
    "literal in condition",
    "duplicates 'when'",
];

fn is_about_the_end(message: &str) -> bool {
    ["end-of-input", "end of file", "unterminated", "before EOF"].iter().any(|words| message.contains(words))
}

/// Ruby takes a carriage return for a space, so such a file is one line, and does nothing if it starts with a comment.
pub(super) fn check_line_endings(source: &Source) -> Result<(), SyntaxError> {
    let text = source.text.trim_ascii_end();
    if source.kind == SourceKind::File && !text.contains(&b'\n') && text.contains(&b'\r') {
        let message = "the lines end in carriage returns alone: save the file with LF or CRLF line endings";
        return Err(SyntaxError::new(source, source.first_line, 0, message));
    }
    Ok(())
}

pub fn diagnose(source: &Source, variables: &[Name]) -> Diagnosis {
    with_stack_for(source.text.len(), || {
        let options =
            options_with_locals(declared_encoding(&source.text).unwrap_or(Encoding::UTF8), Mode::Scope, variables);
        let parsed = ruby_prism::parse_with_options(&source.text, &options);
        let (lines, end) = (LineIndex::new(&source.text, source.first_line), source.text.trim_ascii_end().len());
        let errors = parsed.errors().map(|error| (Severity::Error, error));
        let (mut diagnostics, mut is_unfinished, mut is_broken) = (Vec::new(), false, false);
        for (severity, found) in errors.chain(parsed.warnings().map(|warning| (Severity::Warning, warning))) {
            let message = String::from_utf8_lossy(found.message());
            let span = found.location().start() as usize..found.location().end() as usize;
            if severity == Severity::Error {
                let is_at_end = is_about_the_end(&message) || span.end >= end && message.starts_with("expected");
                // What was left open is reported where it started, as something expected.
                is_broken |= !is_at_end && !message.starts_with("expected");
                is_unfinished |= is_at_end;
            } else if VERBOSE_WARNINGS.iter().any(|words| message.contains(words)) {
                continue;
            }
            diagnostics.push(Diagnostic::new(severity, message, &lines, span));
        }
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        Diagnosis { diagnostics, wants_more: is_unfinished && !is_broken || source.text[..end].ends_with(b"\\") }
    })
}
