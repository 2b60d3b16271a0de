//! A source's syntax tree, kept for the functions that are lowered at their first call.

use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextRange};

pub(super) struct SyntaxTree {
    pub statements: ast::Suite,
    pub depth: usize,
}

impl SyntaxTree {
    /// The definition that was at `range`.
    pub fn function_at(&self, range: TextRange) -> &ast::StmtFunctionDef {
        let mut search = Search { range, found: None };
        search.visit_body(&self.statements);
        search.found.expect("the range came from this tree")
    }
}

/// Dropping recurses, and may happen on the host's stack.
impl Drop for SyntaxTree {
    fn drop(&mut self) {
        super::with_stack_for(self.depth, || self.statements.clear());
    }
}

struct Search<'a> {
    range: TextRange,
    found: Option<&'a ast::StmtFunctionDef>,
}

impl<'a> StatementVisitor<'a> for Search<'a> {
    fn visit_body(&mut self, body: &'a [Stmt]) {
        let first_to_reach = body.get(body.partition_point(|statement| statement.end() < self.range.end()));
        match first_to_reach.filter(|statement| statement.range().contains_range(self.range)) {
            Some(Stmt::FunctionDef(function)) if function.range == self.range => self.found = Some(function),
            Some(statement) => statement_visitor::walk_stmt(self, statement),
            None => {}
        }
    }
}
