//! What a library module's [outline](crate::import::SourceDef::outline) leaves for later: the bodies of its functions,
//! its imports, and some of its definitions.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use dlr_core::{Expr, Name, Source, SourceKind, SyntaxError};
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::Ranged;

use super::names::{Scope, ScopeKind};
use super::statement::is_for_type_checkers;
use super::tree::SyntaxTree;
use super::{Lowerer, Options, Origin, Unit, literal, parse, with_stack_for};
use crate::binders::native;
use crate::import::deferred::{define_when_used, import_when_used};
use crate::objects::{CodeInfo, CodeKind};

pub(crate) struct Outline {
    postponed: &'static [&'static str],
    /// The module's real text, unpacked when a body is first needed.
    whole: LazyLock<Vec<u8>, Box<dyn FnOnce() -> Vec<u8> + Send>>,
}

impl Outline {
    pub fn new(postponed: &'static [&'static str], whole: impl FnOnce() -> Vec<u8> + Send + 'static) -> Self {
        Self { postponed, whole: LazyLock::new(Box::new(whole)) }
    }
}

/// Where a function is in the whole text.
pub(super) struct Omission {
    bytes: Range<usize>,
    line: u32,
}

impl Unit {
    /// Where `function` really is, if its body has been left out.
    pub(super) fn omission(&self, function: &ast::StmtFunctionDef) -> Option<Omission> {
        let call = function.body.last().filter(|_| self.outline.is_some())?.as_expr_stmt()?.value.as_call_expr()?;
        call.func.as_name_expr().filter(|callee| callee.id == "__omitted__")?;
        let offset =
            |index: usize| call.arguments.args.get(index)?.as_number_literal_expr()?.value.as_int()?.as_usize();
        Some(Omission { bytes: offset(0)?..offset(1)?, line: self.lines.line(function.name.range.start().into()) })
    }

    /// Parses a function that was left out, as a unit of its own.
    pub(super) fn restore(&self, omission: &Omission) -> Result<(Arc<Self>, Arc<SyntaxTree>), SyntaxError> {
        let definition = &self.outline.as_ref().expect("only an outline has omissions").whole[omission.bytes.clone()];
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
        let (from, aliases) = match statement {
            _ if origin == Origin::Script || origin == Origin::Builtin && is_for_type_checkers(statement) => {
                return None;
            }
            Stmt::Import(node) => (None, &node.names),
            Stmt::ImportFrom(node) if node.level == 0 => (node.module.as_deref(), &node.names),
            _ => return None,
        };
        let import = |alias: &ast::Alias| {
            let module =
                Some(from.unwrap_or(&alias.name)).filter(|module| !module.contains('.') && &alias.name != "*")?;
            let member = from.map_or_else(Expr::nil, |_| literal::text(&alias.name));
            let name = literal::text(alias.asname.as_ref().unwrap_or(&alias.name));
            Some(native("import", import_when_used, [Expr::environment(), name, literal::text(module), member]))
        };
        aliases.iter().map(import).collect::<Option<Vec<_>>>().map(Expr::sequence)
    }

    /// A top-level definition that may wait. It is not even lowered until then.
    pub(super) fn deferred_definition(&self, statement: &Stmt) -> Option<Expr> {
        let name = match statement {
            Stmt::ClassDef(class) => class.name.as_str(),
            Stmt::FunctionDef(function) => function.name.as_str(),
            _ => statement.as_assign_stmt()?.targets[0].as_name_expr()?.id.as_str(),
        };
        self.unit.outline.as_ref().filter(|outline| outline.postponed.contains(&name))?;
        let (unit, tree, start) = (self.unit.clone(), self.tree.clone(), statement.start());
        let info = CodeInfo::new(CodeKind::Body, "<module>".into());
        let lambda = self.lambda_builder("<module>", self.line_of(statement), info, false).deferred_body(
            Vec::new(),
            move || {
                let index = tree.statements.partition_point(|earlier| earlier.start() < start);
                let mut lowerer =
                    Self::new(unit.clone(), tree.clone(), vec![Scope::new(ScopeKind::Module, Name::default())]);
                Ok(with_stack_for(tree.depth, || lowerer.block(&tree.statements[index..=index])))
            },
        );
        Some(native(
            "postpone",
            define_when_used,
            [Expr::environment(), literal::text(name), Expr::closure(lambda, [])],
        ))
    }
}
