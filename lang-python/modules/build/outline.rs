//! Makes the outline of a module: see `lang_python::import::SourceDef::outline`.

use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::{Stmt, StmtFunctionDef};
use ruff_text_size::Ranged;

/// A body shorter than this costs less to parse with the rest than by itself.
const MIN_BODY_BYTES: usize = 120;
/// Defining a function takes knowing these of its body, so one that mentions any keeps it.
const TELLING: [&str; 7] = ["yield", "dir(", "eval(", "exec(", "locals(", "vars(", "gc.collect"];

struct Outliner<'a> {
    source: &'a str,
    outline: String,
    /// How much of the source the outline covers so far.
    done: usize,
}

pub fn outline(module: &[Stmt], source: &str) -> String {
    let mut outliner = Outliner { source, outline: String::new(), done: 0 };
    outliner.visit_body(module);
    outliner.outline + &source[outliner.done..]
}

impl Outliner<'_> {
    fn omit_body(&mut self, function: &StmtFunctionDef) {
        // Decorators read the docstring, so it stays.
        let has_doc = function.body[0].as_expr_stmt().is_some_and(|first| first.value.is_string_literal_expr());
        let Some(first) = function.body.get(usize::from(has_doc)) else { return };
        let (start, end) = (first.start().to_usize(), function.end().to_usize());
        let body = &self.source[start..end];
        if body.len() < MIN_BODY_BYTES || TELLING.iter().any(|word| body.contains(word)) {
            return;
        }
        let first_line = self.source[..function.name.start().to_usize()].rfind('\n').map_or(0, |newline| newline + 1);
        let class = if body.contains("super") || body.contains("__class__") { ", __class__" } else { "" };
        self.outline += &self.source[self.done..start];
        self.outline += &format!("__omitted__({first_line}, {end}{class}){}", "\n".repeat(body.matches('\n').count()));
        self.done = end;
    }
}

impl StatementVisitor<'_> for Outliner<'_> {
    fn visit_stmt(&mut self, statement: &Stmt) {
        // What can use type parameters is lowered at once.
        match statement {
            Stmt::FunctionDef(function) if function.type_params.is_none() => self.omit_body(function),
            Stmt::FunctionDef(_) => {}
            Stmt::ClassDef(class) if class.type_params.is_some() => {}
            _ => statement_visitor::walk_stmt(self, statement),
        }
    }
}
