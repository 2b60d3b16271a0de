//! `compile`.

use std::sync::Arc;

use dlr_core::{Prototype, Source, SourceKind, SyntaxError};

use crate::import::call_library;
use crate::lower::{self, Options, Warning};
use crate::objects::bytes::Bytes;
use crate::objects::code::{CODE, Code};
use crate::objects::{CodeInfo, exception};
use crate::prelude::*;

/// The flags of `compile`.
const ONLY_TREE: i64 = 0x400;
const TOP_LEVEL_AWAIT: i64 = 0x2000;
const STRING_ANNOTATIONS: i64 = 0x100_0000;
const ALL_FLAGS: i64 = 0x1fe_f610;

/// `error` as an exception that shows the line.
pub(crate) fn syntax_error(cx: &mut Context, error: &SyntaxError, source: &Source) -> Error {
    let index = error.line.saturating_sub(source.first_line) as usize;
    let line = source.text.split_inclusive(|&byte| byte == b'\n').nth(index).unwrap_or_default();
    let column = dlr_core::library::utf8::count(&line[..line.len().min(error.column.saturating_sub(1) as usize)]) + 1;
    let [number, start] = [error.line.into(), column as i64].map(Value::int);
    let details = [
        new_str(cx, &error.source_name),
        number,
        start,
        new_str(cx, &String::from_utf8_lossy(line)),
        number,
        Value::int(column as i64 + 1),
    ];
    let exception = ops::call(
        cx,
        exception::syntax_class(error).class(cx).into(),
        &[new_str(cx, &error.message), new_tuple(cx, &details)],
    );
    exception.map_or_else(|error| error, |exception| ops::raise(cx, exception))
}

/// Compiles `source`, and issues its warnings.
pub(crate) fn compile_source(cx: &mut Context, source: &Arc<Source>, options: Options) -> Result<Prototype> {
    let (prototype, warnings) = compile_quietly(cx, source, options)?;
    issue(cx, warnings, source).map(|()| prototype)
}

pub(super) fn issue(cx: &mut Context, warnings: Vec<Warning>, source: &Source) -> Result<()> {
    for warning in warnings {
        let args = [
            new_str(cx, &warning.message),
            errors::SYNTAX_WARNING.class(cx).into(),
            new_str(cx, &source.name),
            Value::int(warning.line.into()),
        ];
        let issued = call_library(cx, "_warnings", "warn_explicit", &args);
        ops::unless(cx, issued, &errors::SYNTAX_WARNING)?
            .ok_or_else(|| syntax_error(cx, &warning.as_error(), source))?;
    }
    Ok(())
}

pub(super) fn compiled_code(cx: &Context, prototype: Prototype, options: Options) -> Gc<Code> {
    let (lambda, mut forms) = (prototype.lambda().clone(), [None, None]);
    forms[usize::from(options.has_mapping)] = Some(prototype);
    cx.alloc(CODE.shape(cx), Code { compiled: Some((options, forms)), lambda, template: None, latest: [None, None] })
}

pub(super) fn compile_quietly(
    cx: &mut Context,
    source: &Arc<Source>,
    options: Options,
) -> Result<(Prototype, Vec<Warning>)> {
    let compiled = cx.parse_for_script(source, move |source| {
        lower::compile_with_warnings(source, options).map(|(lambda, all)| (Prototype::of_source(lambda), all))
    })?;
    compiled.map_err(|error| syntax_error(cx, &error, source))
}

/// The source in a string or a buffer, and whether it has been decoded.
pub(super) fn source_of(
    cx: &mut Context,
    name: &str,
    code: Value,
    kind: SourceKind,
) -> Result<Option<(Arc<Source>, bool)>> {
    let text = Str::of(cx, code);
    let bytes = match text {
        Some(text) if text.0.as_str(cx).is_some() => Some(text.0),
        Some(text) => Some(crate::codecs::encode(cx, text, None, None)?.0),
        None => Bytes::from_buffer(cx, code)?.map(|bytes| bytes.0),
    };
    Ok(bytes.map(|bytes| (Arc::new(Source { kind, ..Source::new(name, bytes.bytes(cx)) }), text.is_some())))
}

/// The options that code inherits from its caller.
pub(super) fn inherited(cx: &Context) -> Options {
    let has_string_annotations = cx
        .frames()
        .next()
        .and_then(|frame| frame.lambda().info::<CodeInfo>())
        .is_some_and(|info| info.has_string_annotations);
    Options { has_string_annotations, runs_once: true, ..Options::default() }
}

#[natives]
pub(super) mod functions {
    #[native]
    #[expect(clippy::too_many_arguments, reason = "they are Python's")]
    fn compile(
        cx: &mut Context,
        #[named] source: Value,
        #[named] filename: Value,
        #[named] mode: Str,
        #[named]
        #[default(0)]
        flags: i64,
        #[named]
        #[default(false)]
        dont_inherit: bool,
        #[named]
        #[default(-1)]
        optimize: i64,
        private: Keywords,
    ) -> Result<Value> {
        // `ast.parse` always passes this one. The grammar is always 3.14's.
        let mut names = private.0.items(cx).iter().step_by(2).filter_map(|&name| Str::of(cx, name));
        if let Some(name) = names.find(|name| name.get(cx) != "_feature_version") {
            let name = name.get(cx);
            return Err(type_error(format!("compile() got an unexpected keyword argument '{name}'")));
        }
        let filename = ops::call_special(cx, "__fspath__", &[filename])?.unwrap_or(filename);
        let filename = Name::from_value(cx, filename).map_err(|_| {
            type_error(format!("expected str, bytes or os.PathLike object, not {}", type_name(cx, filename)))
        })?;
        let kind = match mode.get(cx) {
            _ if flags & !ALL_FLAGS != 0 => return Err(value_error("compile(): unrecognised flags")),
            _ if !(-1..=2).contains(&optimize) => return Err(value_error("compile(): invalid optimize value")),

            "exec" => SourceKind::File,
            "eval" => SourceKind::Expression,
            "single" => SourceKind::Interactive,
            _ => return Err(value_error("compile() mode must be 'exec', 'eval' or 'single'")),
        };
        let given = source_of(cx, &filename, source, kind)?;
        let is_unparsed = given.is_none();
        let (source, is_decoded) = match given {
            Some(source) => source,
            None if flags & ONLY_TREE != 0 => {
                return call_library(cx, "_unparsed", "text_of", &[source]).map(|_| source);
            }
            None => {
                let text = call_library(cx, "_unparsed", "text_of", &[source])?;
                source_of(cx, &filename, text, kind)?
                    .ok_or_else(|| type_error("ast.unparse() did not return a string"))?
            }
        };
        let has_string_annotations =
            flags & STRING_ANNOTATIONS != 0 || !dont_inherit && inherited(cx).has_string_annotations;
        let options = Options {
            is_decoded,
            is_unparsed,
            has_string_annotations,
            runs_once: true,
            displays: kind == SourceKind::Interactive,
            optimization: optimize.max(0) as u8,
            allows_await: flags & TOP_LEVEL_AWAIT != 0,
            ..Options::default()
        };
        if flags & ONLY_TREE != 0 {
            return lower::syntax_tree(cx, &source, options);
        }
        compile_source(cx, &source, options).map(|prototype| compiled_code(cx, prototype, options).into())
    }
}
