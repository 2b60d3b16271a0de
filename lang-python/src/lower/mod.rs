//! From Ruff's syntax tree to expression trees.
//!
//! [`parse`] rejects whatever is invalid or unsupported, so lowering itself cannot fail.

mod assign;
mod bindings;
mod call;
mod class;
mod comprehension;
mod exceptions;
mod expression;
mod function;
mod generator;
mod literal;
mod names;
mod parse;
mod pattern;
mod statement;
mod string;
mod validate;

use std::sync::Arc;

use dlr_core::{Expr, Label, Lambda, LambdaBuilder, LineIndex, Name, Source, SourceKind, SyntaxError, Variable};
use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use self::generator::Resumption;
use self::names::{Scope, ScopeKind};
use crate::binders::native;
use crate::objects::{CodeInfo, CodeKind, frame};

/// The variable through which `locals()` finds the mapping of a class body or of `exec`.
pub const NAMESPACE: &str = ".namespace";

/// Any stack has room for this many levels of syntax.
const SHALLOW: usize = 24;

/// Where a source's top-level names live.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TopLevel {
    /// In the globals. The lambda has no parameters.
    Globals,
    /// The same, for a module of the standard library. None of those reads other functions' variables.
    Library,
    /// In a mapping, which is the lambda's one parameter.
    Mapping,
}

/// What all the functions of one source share.
struct Unit {
    source: Arc<Source>,
    text: String,
    lines: LineIndex,
    has_string_annotations: bool,
    survey: validate::Survey,
}

/// The state of the lambda being lowered.
#[derive(Default)]
struct Body {
    /// The labels of `break` and `continue`, innermost last.
    loops: Vec<(Label, Label)>,
    /// The locals that certainly have values here.
    assigned: Vec<Variable>,
    /// Where the outermost enclosing handler keeps the exception that was being handled before it.
    outer_exception: Option<Variable>,
    resumption: Option<Resumption>,
    /// Whether it has `try` or `with`, and so would notice being closed while it is suspended.
    has_handlers: bool,
}

struct Lowerer {
    unit: Arc<Unit>,
    scopes: Vec<Scope>,
    body: Body,
    line: u32,
}

/// Lowers `source` to a lambda whose environment is its globals.
pub fn compile(source: &Arc<Source>, top_level: TopLevel) -> Result<Lambda, SyntaxError> {
    let (unit, statements) = parse::parse(source)?;
    Ok(with_stack_for(unit.survey.depth, move || lower(unit, &statements, top_level)))
}

fn lower(unit: Unit, statements: &[ast::Stmt], top_level: TopLevel) -> Lambda {
    let source = unit.source.clone();
    let namespace = (top_level == TopLevel::Mapping).then(|| Variable::new(NAMESPACE));
    let mut scope = Scope::new(namespace.clone().map_or(ScopeKind::Module, ScopeKind::Mapping), Name::default());
    let bindings = bindings::Bindings::of(statements);
    scope.globals = bindings.globals;
    let inspects_any = unit.survey.reads_any_frame && top_level != TopLevel::Library;
    let switch = inspects_any.then(|| native("inspect_frames", frame::keep_all_inspectable, []));
    let mut lowerer = Lowerer { unit: Arc::new(unit), scopes: vec![scope], body: Body::default(), line: 0 };
    let body = Expr::sequence(switch.into_iter().chain([lowerer.module(statements, source.kind)]));
    let info = CodeInfo::new(CodeKind::Body, "<module>".into());
    lowerer
        .lambda_builder("<module>", source.first_line, info, bindings.reads_frame || inspects_any)
        .parameters(namespace)
        .body(body)
}

impl Lowerer {
    fn module(&mut self, statements: &[ast::Stmt], kind: SourceKind) -> Expr {
        let mut steps = Vec::new();
        if kind == SourceKind::File {
            steps.extend(function::docstring(statements).map(|doc| self.store_name("__doc__", literal::text(&doc))));
            steps.extend(self.variable_annotations(statements).map(|it| self.store_name("__annotate__", it)));
        }
        match statements.split_last() {
            Some((ast::Stmt::Expr(last), rest)) => {
                steps.push(self.block(rest));
                steps.push(self.located(last, |this| this.expression(&last.value)));
            }
            _ => steps.extend([self.block(statements), Expr::nil()]),
        }
        Expr::sequence(steps)
    }

    fn lambda_builder(&self, name: &str, line: u32, info: CodeInfo, reads_frame: bool) -> LambdaBuilder {
        let builder = Lambda::builder(name).source(&self.unit.source, line).info(Arc::new(info));
        if reads_frame { builder.inspectable() } else { builder }
    }

    fn line_of(&self, node: &impl Ranged) -> u32 {
        self.unit.lines.line(node.start().into())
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
    if depth <= SHALLOW { work() } else { stacker::grow(depth * BYTES_PER_LEVEL, work) }
}
