//! What a library module's [outline](crate::import::SourceDef::outline) leaves for later: the bodies of its functions,
//! its imports, and some of its definitions.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use dlr_core::{Expr, Lambda, Name, Prototype, Source, SourceKind, SyntaxError, Trace, Value};
use ruff_python_ast::{self as ast, Stmt};

use super::statement::is_for_type_checkers;
use super::tree::SyntaxTree;
use super::{Lowerer, Options, Origin, Unit, literal, lower, parse, with_stack_for};
use crate::binders::native;
use crate::import::deferred::{define_when_used, import_when_used};
use crate::import::{Postponed, SourceDef};

pub(crate) struct Outline {
    file_name: Name,
    source: &'static SourceDef,
    unpack: fn(&[u8]) -> Vec<u8>,
    text: Vec<u8>,
    /// The module's real text, unpacked when a body is first needed.
    whole: OnceLock<Vec<u8>>,
}

impl Outline {
    pub fn new(file_name: String, source: &'static SourceDef, unpack: fn(&[u8]) -> Vec<u8>) -> Arc<Self> {
        Arc::new(Self {
            file_name: file_name.into(),
            source,
            unpack,
            text: unpack(source.outline),
            whole: OnceLock::new(),
        })
    }

    /// Lowers all but the postponed definitions.
    pub fn lower_module(self: &Arc<Self>, options: Options) -> Result<Lambda, SyntaxError> {
        let end = self.source.postponed.first().map_or(self.text.len() as u32, |first| first.text.start);
        self.lower(&(0..end), 1, options)
    }

    fn lower(self: &Arc<Self>, part: &Range<u32>, first_line: u32, options: Options) -> Result<Lambda, SyntaxError> {
        let source =
            Source { first_line, kind: SourceKind::File, ..Source::new(self.file_name.clone(), self.part(part)) };
        let (unit, statements) = parse::parse(&Arc::new(source), Options { is_decoded: true, ..options })?;
        Ok(with_stack_for(unit.survey.depth, || lower(Unit { outline: Some(self.clone()), ..unit }, statements)))
    }

    fn part(&self, range: &Range<u32>) -> &[u8] {
        &self.text[range.start as usize..range.end as usize]
    }
}

/// A postponed definition, which all of a runtime's scopes share.
#[derive(Clone, Trace)]
pub(crate) struct Definition {
    #[trace(skip)]
    run: Arc<Definitions>,
    index: usize,
}

/// Those that one marker stands for.
struct Definitions {
    outline: Arc<Outline>,
    options: Options,
    each: Box<[(&'static Postponed, OnceLock<Prototype>)]>,
}

impl Definition {
    pub fn name(&self) -> &str {
        let name = self.run.outline.part(&self.run.each[self.index].0.name);
        str::from_utf8(name).expect("the build found it in text")
    }

    /// Code that makes the definition in its environment.
    pub fn prototype(&self) -> Result<&Prototype, SyntaxError> {
        let (place, known) = &self.run.each[self.index];
        if let Some(known) = known.get() {
            return Ok(known);
        }
        let lambda = self.run.outline.lower(&place.text, place.line, self.run.options)?;
        Ok(known.get_or_init(|| lambda.into()))
    }
}

/// The range that `statement` gives, if it is a call of `marker`.
fn marked_range(statement: &Stmt, marker: &str) -> Option<Range<usize>> {
    let call = statement.as_expr_stmt()?.value.as_call_expr()?;
    call.func.as_name_expr().filter(|callee| callee.id == marker)?;
    let number = |index: usize| call.arguments.args.get(index)?.as_number_literal_expr()?.value.as_int()?.as_usize();
    Some(number(0)?..number(1)?)
}

/// Where a function is in the whole text.
pub(super) struct Omission {
    bytes: Range<usize>,
    line: u32,
}

impl Unit {
    /// Where `function` really is, if its body has been left out.
    pub(super) fn omission(&self, function: &ast::StmtFunctionDef) -> Option<Omission> {
        let bytes = marked_range(function.body.last().filter(|_| self.outline.is_some())?, "__omitted__")?;
        Some(Omission { bytes, line: self.lines.line(function.name.range.start().into()) })
    }

    /// Parses a function that was left out, as a unit of its own.
    pub(super) fn restore(&self, omission: &Omission) -> Result<(Arc<Self>, Arc<SyntaxTree>), SyntaxError> {
        let outline = self.outline.as_ref().expect("only an outline has omissions");
        let definition = &outline.whole.get_or_init(|| (outline.unpack)(outline.source.whole))[omission.bytes.clone()];
        let opening: &[u8] = if definition[0].is_ascii_whitespace() { b"if 1:\n" } else { b"" };
        let source = Source {
            first_line: omission.line - u32::from(!opening.is_empty()),
            kind: SourceKind::File,
            ..Source::new(self.source.name.clone(), [opening, definition].concat())
        };
        let (unit, mut statements) = parse::parse(&Arc::new(source), Options { is_decoded: true, ..self.options })?;
        if let [Stmt::If(block)] = &mut statements[..] {
            statements = std::mem::take(&mut block.body);
        }
        let tree = SyntaxTree { statements, depth: unit.survey.depth };
        Ok((Arc::new(Self { source: self.source.clone(), ..unit }), Arc::new(tree)))
    }
}

impl Lowerer {
    /// An import that may wait: one of the library's, with no dots, which would define more than the name.
    pub(super) fn deferred_import(&self, statement: &Stmt) -> Option<Expr> {
        let origin = self.unit.options.origin;
        let (from, level, aliases) = match statement {
            _ if origin == Origin::Script || origin == Origin::Builtin && is_for_type_checkers(statement) => {
                return None;
            }
            Stmt::Import(node) => (None, 0, &node.names),
            Stmt::ImportFrom(node) if node.level <= 1 => (Some(node.module.as_deref()?), node.level, &node.names),
            _ => return None,
        };
        let import = |alias: &ast::Alias| {
            let module =
                Some(from.unwrap_or(&alias.name)).filter(|module| !module.contains('.') && &alias.name != "*")?;
            let member = from.map_or_else(Expr::nil, |_| literal::text(&alias.name));
            let name = literal::text(alias.asname.as_ref().unwrap_or(&alias.name));
            let (module, level) = (literal::text(module), Expr::int(level.into()));
            Some(native("import", import_when_used, [Expr::environment(), name, module, member, level]))
        };
        aliases.iter().map(import).collect::<Option<Vec<_>>>().map(Expr::sequence)
    }

    /// The definitions that `statement` stands for, if it is such a marker.
    pub(super) fn deferred_definitions(&self, statement: &Stmt) -> Option<Expr> {
        let outline = self.unit.outline.as_ref()?;
        let places = &outline.source.postponed[marked_range(statement, "__postponed__")?];
        let each = places.iter().map(|place| (place, OnceLock::new())).collect();
        let run = Arc::new(Definitions { outline: outline.clone(), options: self.unit.options, each });
        let postpone = move |cx: &mut dlr_core::Context, args: &[Value]| {
            let mut definitions = (0..run.each.len()).map(|index| Definition { run: run.clone(), index });
            definitions.try_for_each(|definition| define_when_used(cx, args[0], definition)).map(|()| Value::NIL)
        };
        Some(native("postpone", postpone, [Expr::environment()]))
    }
}
