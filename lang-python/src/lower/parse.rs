//! From a source's bytes to a valid syntax tree.

use std::sync::Arc;

use dlr_core::{LineIndex, Source, SourceKind, SyntaxError};
use ruff_python_ast::{self as ast, PythonVersion};
use ruff_python_parser::{Mode, ParseOptions, parse_unchecked};
use ruff_text_size::{Ranged, TextSize};

use super::Unit;
use super::validate::validate;

/// Dropping a syntax tree recurses, and each byte of source can add a level.
const DROP_STACK_PER_BYTE: usize = 512;

pub(super) fn parse(source: &Arc<Source>) -> Result<(Unit, ast::Suite), SyntaxError> {
    let text = decode(source)?;
    let lines = LineIndex::new(text.as_bytes(), source.first_line);
    let mode = if source.kind == SourceKind::Expression { Mode::Expression } else { Mode::Module };
    let parsed = parse_unchecked(&text, ParseOptions::from(mode).with_target_version(PythonVersion::PY314));
    let invalid = parsed.errors().first().map(|error| (error.location.start(), error.error.to_string()));
    let too_new = || parsed.unsupported_syntax_errors().first().map(|error| (error.range.start(), error.to_string()));
    let problem: Option<(TextSize, String)> = invalid.or_else(too_new);
    let statements = match parsed.into_syntax() {
        ast::Mod::Module(module) => module.body,
        ast::Mod::Expression(ast::ModExpression { body, .. }) => {
            let statement = ast::StmtExpr { node_index: Default::default(), range: body.range(), value: body };
            std::iter::once(statement.into()).collect()
        }
    };
    let survey = match problem.map_or_else(|| validate(&statements), Err) {
        Ok(survey) => survey,
        Err((offset, message)) => {
            stacker::grow(text.len() * DROP_STACK_PER_BYTE + (1 << 20), || drop(statements));
            return Err(SyntaxError::new(source, lines.line(offset.into()), lines.column(offset.into()), message));
        }
    };
    let has_string_annotations = statements.iter().filter_map(ast::Stmt::as_import_from_stmt).any(|import| {
        import.module.as_deref() == Some("__future__") && import.names.iter().any(|alias| &alias.name == "annotations")
    });
    Ok((Unit { source: source.clone(), text, lines, has_string_annotations, survey }, statements))
}

/// The text, with `\n` for every kind of line ending.
fn decode(source: &Source) -> Result<String, SyntaxError> {
    let bytes = source.text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&source.text);
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = LineIndex::new(bytes, source.first_line).line(error.valid_up_to());
        let byte = bytes[error.valid_up_to()];
        SyntaxError::new(
            source,
            line,
            0,
            format!("Non-UTF-8 code starting with '\\x{byte:02x}': save the file as UTF-8"),
        )
    })?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() })
}
