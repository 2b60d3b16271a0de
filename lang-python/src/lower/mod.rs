//! From Ruff's syntax tree to expression trees.
//!
//! `parse` and `check` reject whatever is invalid, so lowering itself cannot fail.

mod annotations;
mod assign;
mod bindings;
mod call;
mod check;
mod class;
mod comprehension;
mod diagnose;
mod exceptions;
mod export;
mod expression;
mod function;
mod generator;
mod inspect;
mod literal;
mod messages;
mod names;
mod outline;
mod parse;
mod pattern;
mod statement;
mod string;
mod survey;
mod tree;
mod type_parameters;
mod unparsed;

use std::sync::Arc;

use dlr_core::{Expr, Label, Lambda, LambdaBuilder, LineIndex, Name, Source, SourceKind, SyntaxError, Variable};
use ruff_python_ast as ast;
use ruff_text_size::Ranged;

pub(crate) use self::diagnose::diagnose;
pub(crate) use self::export::syntax_tree;
use self::generator::Resumption;
pub(crate) use self::inspect::{constants, names_used, position};
use self::names::{Scope, ScopeKind};
pub(crate) use self::outline::{Definition, Outline};
use self::tree::SyntaxTree;
use crate::binders::native;
use crate::objects::{CodeInfo, CodeKind, frame};

/// The variable through which `locals()` finds the mapping of a class body or of `exec`.
pub const NAMESPACE: &str = ".namespace";

/// The variable that lists which of a module's or a class's annotated statements have run.
pub const REACHED_ANNOTATIONS: &str = ".reached";
/// Any stack has room for this many levels of syntax.
const SHALLOW: usize = 24;

/// Who wrote a source. The library's is not checked, and never reads other functions' variables.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Script,
    Library,
    /// See [`SourceDef::is_builtin`](crate::import::SourceDef::is_builtin).
    Builtin,
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub origin: Origin,
    /// Whether top-level names live in a mapping, which is the lambda's one parameter, rather than in the globals.
    pub has_mapping: bool,
    /// Whether the source came from a `str`, so that any declaration of its encoding is out of date.
    pub is_decoded: bool,
    /// Whether the source was written from a syntax tree, as `unparsed` describes.
    pub is_unparsed: bool,
    /// Whether the values of top-level expressions go to `sys.displayhook`.
    pub displays: bool,
    pub has_string_annotations: bool,
    /// Whether each run is of a fresh instance, so that sites outside its loops would never be used again.
    pub runs_once: bool,
    /// Whether the top level may await. If it does, running it makes a coroutine.
    pub allows_await: bool,
    /// From 1 there are no assertions, and from 2 no docstrings.
    pub optimization: u8,
}

/// A `SyntaxWarning`.
pub struct Warning(SyntaxError);

impl std::ops::Deref for Warning {
    type Target = SyntaxError;

    fn deref(&self) -> &SyntaxError {
        &self.0
    }
}

impl Warning {
    /// What is raised instead if warnings are errors.
    pub fn as_error(&self) -> SyntaxError {
        SyntaxError {
            message: self.message.replace(" Such sequences will not work in the future.", ""),
            ..self.0.clone()
        }
    }
}

/// What all the functions of one source share.
struct Unit {
    source: Arc<Source>,
    text: String,
    lines: LineIndex,
    tree_lines: Option<unparsed::TreeLines>,
    options: Options,
    survey: survey::Survey,
    outline: Option<Arc<Outline>>,
}

/// The state of the lambda being lowered.
#[derive(Default)]
struct Body {
    /// The labels of `break` and `continue`, innermost last.
    loops: Vec<(Label, Label)>,
    /// Whether it is in any part of a loop that is repeated.
    is_in_loop: bool,
    /// The locals that certainly have values here.
    assigned: Vec<Variable>,
    /// Where the outermost enclosing handler keeps the exception that was being handled before it.
    outer_exception: Option<Variable>,
    resumption: Option<Resumption>,
    /// For a module or a class whose annotations depend on which statements run: see [`REACHED_ANNOTATIONS`].
    reached: Option<Variable>,
    /// Whether it has `try` or `with`, and so would notice being closed while it is suspended.
    has_handlers: bool,

    /// What the pattern being lowered has captured. Nothing is bound until the whole of it matches.
    captures: dlr_core::FastIndexMap<dlr_core::Name, Variable>,
}

struct Lowerer {
    unit: Arc<Unit>,
    tree: Arc<SyntaxTree>,
    scopes: Vec<Scope>,
    body: Body,
    line: u32,
}

/// Lowers `source` to a lambda whose environment is its globals.
pub fn compile(source: &Arc<Source>, options: Options) -> Result<Lambda, SyntaxError> {
    compile_with_warnings(source, options).map(|(lambda, _)| lambda)
}

pub fn compile_with_warnings(source: &Arc<Source>, options: Options) -> Result<(Lambda, Vec<Warning>), SyntaxError> {
    let (unit, statements) = parse::parse(source, options)?;
    with_stack_for(unit.survey.depth, move || {
        let locate = |remark: check::Remark| match &unit.tree_lines {
            Some(lines) => SyntaxError::new(source, lines.line(remark.0), 0, remark.1),
            None => parse::located(source, &unit.lines, remark),
        };
        let remarks = if options.origin == Origin::Script {
            check::check(&statements, &unit.text, options.allows_await).map_err(locate)?
        } else {
            Vec::new()
        };
        let warnings = remarks.into_iter().map(locate).map(Warning).collect();
        Ok((lower(unit, statements), warnings))
    })
}

/// The part of the decoded source that `node` is.
fn span_of(node: &impl Ranged) -> dlr_core::Span {
    dlr_core::Span { start: node.start().into(), end: node.end().into() }
}
fn lower(unit: Unit, statements: ast::Suite) -> Lambda {
    let tree = Arc::new(SyntaxTree { statements, depth: unit.survey.depth });
    let statements = &tree.statements[..];
    let source = unit.source.clone();
    let namespace = unit.options.has_mapping.then(|| Variable::new(NAMESPACE));
    let mut scope = Scope::new(namespace.clone().map_or(ScopeKind::Module, ScopeKind::Mapping), Name::default());
    let bindings = bindings::Bindings::of(statements);
    scope.globals = bindings.globals;
    let inspects_any = unit.survey.reads_any_frame && unit.options.origin == Origin::Script;
    let switch = inspects_any.then(|| native("inspect_frames", frame::keep_all_inspectable, []));
    let mut lowerer = Lowerer::new(Arc::new(unit), tree.clone(), vec![scope]);
    let mut info = CodeInfo::new(CodeKind::Body, "<module>".into());
    let body = if bindings.has_await {
        info.makes = Some(CodeKind::Coroutine);
        let inner = CodeInfo { kind: CodeKind::Coroutine, ..info.clone() };
        lowerer.resumable(inner, "<module>", source.first_line, |this| {
            let value = this.module(statements, source.kind);
            this.result(if source.kind == SourceKind::Expression {
                value
            } else {
                Expr::sequence([value, Expr::nil()])
            })
        })
    } else {
        lowerer.module(statements, source.kind)
    };
    let body = Expr::sequence(switch.into_iter().chain([body]));
    lowerer
        .lambda_builder("<module>", source.first_line, info, bindings.reads_frame || inspects_any)
        .parameters(namespace)
        .body(body)
}

impl Lowerer {
    fn new(unit: Arc<Unit>, tree: Arc<SyntaxTree>, scopes: Vec<Scope>) -> Self {
        Self { unit, tree, scopes, body: Body::default(), line: 0 }
    }

    fn module(&mut self, statements: &[ast::Stmt], kind: SourceKind) -> Expr {
        let lower = |this: &mut Self| match statements.split_last() {
            Some((ast::Stmt::Expr(last), rest)) if !this.unit.options.displays && this.unit.outline.is_none() => {
                Expr::sequence([this.top_level(rest), this.located(last, |this| this.expression(&last.value))])
            }
            _ => Expr::sequence([this.top_level(statements), Expr::nil()]),
        };
        if kind != SourceKind::File && !self.unit.options.displays {
            return lower(self);
        }
        let doc = self
            .docstring(statements)
            .filter(|_| kind == SourceKind::File)
            .map(|doc| self.store_name("__doc__", literal::text(&doc)));
        Expr::sequence(doc.into_iter().chain([self.annotated_body(statements, "__annotate__", lower)]))
    }

    fn lambda_builder(&self, name: &str, line: u32, info: CodeInfo, reads_frame: bool) -> LambdaBuilder {
        let Options { origin, has_string_annotations, is_unparsed, .. } = self.unit.options;
        let builder = Lambda::builder(name).source(&self.unit.source, line).info(Arc::new(CodeInfo {
            has_string_annotations,
            is_unparsed,
            ..info
        }));
        let builder = if origin == Origin::Builtin { builder.hidden() } else { builder };
        if reads_frame { builder.inspectable() } else { builder }
    }

    /// Whether the code being lowered is outside any function or loop, in a source that is not run again and again.
    fn runs_once(&self) -> bool {
        let is_top = matches!(self.scope().kind, ScopeKind::Module | ScopeKind::Mapping(_));
        let is_transient = self.unit.options.runs_once || self.unit.source.kind == SourceKind::File;
        !self.body.is_in_loop && (is_top && is_transient || matches!(self.scope().kind, ScopeKind::Class { .. }))
    }

    /// Says where in the source `code` came from. Tracebacks do not show the library's source.
    fn spanning(&self, code: Expr, node: &impl Ranged) -> Expr {
        if self.unit.options.origin == Origin::Script { code.at_span(span_of(node)) } else { code }
    }

    fn line_of(&self, node: &impl Ranged) -> u32 {
        let in_text = || self.unit.lines.line(node.start().into());
        self.unit.tree_lines.as_ref().map_or_else(in_text, |lines| lines.line(node.start()))
    }

    /// Attributes what `lower` makes to the line on which `node` starts.
    fn located(&mut self, node: &impl Ranged, lower: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let line = self.line_of(node);
        let outer = std::mem::replace(&mut self.line, line);
        let lowered = lower(self);
        self.line = outer;
        if line == outer { lowered } else { lowered.at_line(line) }
    }

    /// Lowers the body of a nested lambda, in `scope`.
    fn nested<R>(&mut self, scope: Scope, lower: impl FnOnce(&mut Self) -> R) -> R {
        let outer = (std::mem::take(&mut self.body), std::mem::take(&mut self.line));
        self.scopes.push(scope);
        let lowered = lower(self);
        self.scopes.pop();
        (self.body, self.line) = outer;
        lowered
    }

    /// Lowers code that may not run, so that what it assigns cannot be relied on afterwards.
    fn optionally<R>(&mut self, lower: impl FnOnce(&mut Self) -> R) -> R {
        let known = self.body.assigned.len();
        let lowered = lower(self);
        self.body.assigned.truncate(known);
        lowered
    }
}

/// Runs `work`, which recurses over `depth` levels of syntax, whatever the size of the host's stack.
fn with_stack_for<R>(depth: usize, work: impl FnOnce() -> R) -> R {
    const BYTES_PER_LEVEL: usize = 32 << 10;
    if depth <= SHALLOW { work() } else { dlr_core::with_stack(depth * BYTES_PER_LEVEL, work) }
}
