//! From a source's bytes to a syntax tree.

use std::sync::Arc;

use dlr_core::{LineIndex, Source, SourceKind, SyntaxError};
use dlr_library::charset::Charset;
use ruff_python_ast::{self as ast, PythonVersion};
use ruff_python_parser::{Mode, ParseOptions, parse_unchecked};
use ruff_text_size::Ranged;

use super::check::Remark;
use super::survey::survey;
use super::unparsed::TreeLines;
use super::{Options, Unit, messages};
use crate::codecs::Codec;

/// Dropping a syntax tree recurses, and each byte of source can add a level.
const DROP_STACK_PER_BYTE: usize = 512;

pub(super) fn parse(source: &Arc<Source>, mut options: Options) -> Result<(Unit, ast::Suite), SyntaxError> {
    let text = decode(source, options)?;
    let lines = LineIndex::new(text.as_bytes(), source.first_line);
    let parsed = parse_text(&text, source.kind);
    let invalid = parsed
        .errors()
        .iter()
        .min_by_key(|error| error.location.start())
        .map(|error| messages::explain(error, parsed.tokens(), &text));
    let too_new = || parsed.unsupported_syntax_errors().first().map(|error| (error.range.start(), error.to_string()));
    let problem: Option<Remark> = invalid.or_else(too_new);
    let statements = match parsed.into_syntax() {
        ast::Mod::Module(module) => module.body,
        ast::Mod::Expression(ast::ModExpression { body, .. }) => {
            let statement = ast::StmtExpr { node_index: Default::default(), range: body.range(), value: body };
            std::iter::once(statement.into()).collect()
        }
    };
    let survey = match problem
        .map_or_else(|| survey(&statements).map_err(|at| (at, "too many levels of nesting".into())), Err)
    {
        Ok(survey) => survey,
        Err(remark) => {
            discard(statements, &text);
            return Err(located(source, &lines, remark));
        }
    };
    options.has_string_annotations |= statements.iter().filter_map(ast::Stmt::as_import_from_stmt).any(|import| {
        import.module.as_deref() == Some("__future__") && import.names.iter().any(|alias| &alias.name == "annotations")
    });
    let tree_lines = options.is_unparsed.then(|| TreeLines::of(&text));
    Ok((Unit { source: source.clone(), text, lines, tree_lines, options, survey, outline: None }, statements))
}

pub(super) fn parse_text(text: &str, kind: SourceKind) -> ruff_python_parser::Parsed<ast::Mod> {
    let mode = if kind == SourceKind::Expression { Mode::Expression } else { Mode::Module };
    dlr_core::with_growable_stack(|| {
        parse_unchecked(text, ParseOptions::from(mode).with_target_version(PythonVersion::PY314))
    })
}

pub(super) fn discard<T>(tree: T, text: &str) {
    dlr_core::with_stack(text.len() * DROP_STACK_PER_BYTE + (1 << 20), || drop(tree));
}

pub(super) fn located(source: &Source, lines: &LineIndex, (offset, message): Remark) -> SyntaxError {
    SyntaxError::new(source, lines.line(offset.into()), lines.column(offset.into()), message)
}

/// The encoding that a comment on one of the first two lines names.
fn declared_encoding(bytes: &[u8]) -> Option<&str> {
    let lines = bytes.split(|&byte| byte == b'\n').take(2).map(<[u8]>::trim_ascii_start);
    lines.take_while(|line| line.is_empty() || line.starts_with(b"#")).find_map(|line| {
        let mut rests = memchr::memmem::find_iter(line, "coding").map(|at| &line[at + "coding".len()..]);
        let rest = rests.find(|rest| matches!(rest, [b':' | b'=', ..]))?[1..].trim_ascii_start();
        let length = rest.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)).count();
        str::from_utf8(&rest[..length]).ok().filter(|name| !name.is_empty())
    })
}

fn decode_declared(bytes: &[u8], encoding: &str) -> Result<String, String> {
    let charset = Charset::named(if Codec::named(encoding) == Some(Codec::Latin1) { "iso-8859-1" } else { encoding });
    if charset.is_none() && Codec::named(encoding).is_none() {
        return Err(format!("unknown encoding: {encoding}"));
    }
    let (mut text, mut rest) = (String::with_capacity(bytes.len()), bytes);
    while let Some(&first) = rest.first() {
        let decoded =
            charset.map_or_else(|| first.is_ascii().then_some((first.into(), 1)), |charset| charset.decode(rest).ok());
        let (character, length) =
            decoded.ok_or_else(|| format!("'{encoding}' codec can't decode byte {first:#04x}"))?;
        text.push(character);
        rest = &rest[length..];
    }
    Ok(text)
}

/// The text, with `\n` for every kind of line ending.
pub(super) fn decode(source: &Source, options: Options) -> Result<String, SyntaxError> {
    let bytes = source.text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&source.text);
    let fail = |at: usize, message: String| {
        SyntaxError::new(source, LineIndex::new(bytes, source.first_line).line(at), 0, message)
    };
    if let Some(at) = memchr::memchr(0, bytes) {
        return Err(fail(at, "source code string cannot contain null bytes".into()));
    }
    let is_utf8 = |name: &&str| name.to_ascii_lowercase().replace(['-', '_'], "").starts_with("utf8");
    let text = match declared_encoding(bytes).filter(|name| !options.is_decoded && !is_utf8(name)) {
        Some(encoding) if bytes.len() < source.text.len() => {
            return Err(fail(0, format!("encoding problem: {encoding} with BOM")));
        }
        Some(encoding) => decode_declared(bytes, encoding).map_err(|message| fail(0, message))?,
        None => str::from_utf8(bytes).map(String::from).map_err(|error| {
            let byte = bytes[error.valid_up_to()];
            fail(
                error.valid_up_to(),
                format!(
                    "Non-UTF-8 code starting with '\\x{byte:02x}', but no encoding declared: save the file as UTF-8"
                ),
            )
        })?,
    };
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
    Ok(if source.kind == SourceKind::Expression { text.trim_start_matches([' ', '\t']).into() } else { text })
}
