//! Makes the outline of a module: see `lang_python::import::SourceDef::outline`.

use std::ops::Range;

use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::{Stmt, StmtFunctionDef};
use ruff_text_size::Ranged;

use crate::postponable::Part;

/// A body shorter than this costs less to parse with the rest than by itself.
const MIN_BODY_BYTES: usize = 120;
/// Defining a function takes knowing these of its body, so one that mentions any keeps it.
const TELLING: [&str; 7] = ["yield", "dir(", "eval(", "exec(", "locals(", "vars(", "gc.collect"];

/// Copies a part of the source, without the bodies of its functions.
struct Outliner<'a> {
    source: &'a str,
    outline: String,
    /// How much of the source the outline covers so far.
    done: usize,
}

/// The outline, and the fields of a `Postponed` for each name that waits.
pub fn outline(parts: &[Part], source: &str) -> (String, Vec<[usize; 5]>) {
    let mut main = Outliner { source, outline: String::new(), done: 0 };
    let (mut later, mut postponed, mut line) = (String::new(), Vec::new(), (0, 1));
    let extent = |part: &Part| {
        part.statements[0].start().to_usize()..part.statements[part.statements.len() - 1].end().to_usize()
    };
    for run in parts.chunk_by(|first, second| first.waiting.is_some() && second.waiting.is_some()) {
        if run[0].waiting.is_none() {
            main.visit_body(run[0].statements);
            continue;
        }
        let first = postponed.len();
        for part in run {
            let Range { start, end } = extent(part);
            let mut copy = Outliner { source, outline: String::new(), done: start };
            line = (start, line.1 + source[line.0..start].matches('\n').count());
            copy.visit_body(part.statements);
            let text = copy.finish(end);
            for name in part.waiting.iter().flatten() {
                let name_start = later.len() + text.find(name).expect("a definition has its names");
                postponed.push([later.len(), later.len() + text.len(), name_start, name_start + name.len(), line.1]);
            }
            later += &text;
        }
        let whole_run = extent(&run[0]).start..extent(&run[run.len() - 1]).end;
        main.replace(whole_run, &format!("__postponed__({first}, {})", postponed.len()));
    }
    let main = main.finish(source.len());
    postponed.iter_mut().flat_map(|fields| &mut fields[..4]).for_each(|offset| *offset += main.len());
    (main + &later, postponed)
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
        self.replace(start..end, &format!("__omitted__({first_line}, {end}{class})"));
    }

    /// Puts `marker` in the place of `part`, and keeps the numbers of the lines after it.
    fn replace(&mut self, part: Range<usize>, marker: &str) {
        let lines = "\n".repeat(self.source[part.clone()].matches('\n').count());
        self.outline.extend([&self.source[self.done..part.start], marker, &lines]);
        self.done = part.end;
    }

    fn finish(self, end: usize) -> String {
        self.outline + &self.source[self.done..end]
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
