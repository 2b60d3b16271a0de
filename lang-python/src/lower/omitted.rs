//! The bodies that a library module's [outline](crate::import::SourceDef::outline) leaves out.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use dlr_core::{Source, SourceKind, SyntaxError};
use ruff_python_ast::{self as ast, Stmt};

use super::tree::SyntaxTree;
use super::{Options, Unit, parse};

/// The module's real text, unpacked when a body is first needed.
pub type WholeText = LazyLock<Vec<u8>, Box<dyn FnOnce() -> Vec<u8> + Send>>;

/// Where a function is in the whole text.
pub(super) struct Omission {
    bytes: Range<usize>,
    line: u32,
}

impl Unit {
    /// Where `function` really is, if its body has been left out.
    pub(super) fn omission(&self, function: &ast::StmtFunctionDef) -> Option<Omission> {
        let call = function.body.first().filter(|_| self.whole.is_some())?.as_expr_stmt()?.value.as_call_expr()?;
        call.func.as_name_expr().filter(|callee| callee.id == "__omitted__")?;
        let offset =
            |index: usize| call.arguments.args.get(index)?.as_number_literal_expr()?.value.as_int()?.as_usize();
        Some(Omission { bytes: offset(0)?..offset(1)?, line: self.lines.line(function.name.range.start().into()) })
    }

    /// Parses a function that was left out, as a unit of its own.
    pub(super) fn restore(&self, omission: &Omission) -> Result<(Arc<Self>, Arc<SyntaxTree>), SyntaxError> {
        let definition = &self.whole.as_ref().expect("only an outline has omissions")[omission.bytes.clone()];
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
