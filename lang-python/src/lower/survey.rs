//! What lowering needs to know of a whole source. Nothing else recurses over a tree until this has found it shallow enough.

use dlr_core::{FastIndexSet, FastSet, Name};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextSize};

use super::bindings::FRAME_READERS;
use super::{SHALLOW, with_stack_for};

const MAX_DEPTH: usize = 1000;

pub(super) struct Survey {
    /// How deeply the lowered trees will nest.
    pub depth: usize,
    /// Whether it might read the variables of functions that do not expect that.
    pub reads_any_frame: bool,
    /// Names that a nested function might delete, which their owner's own statements do not show.
    pub deleted_nonlocals: FastSet<Name>,

    /// Names that any `global` statement lists. The top level treats them as global too, even if it has locals.
    pub globals: FastSet<Name>,
}

/// The error is where the nesting becomes too deep.
pub(super) fn survey(statements: &[Stmt]) -> Result<Survey, TextSize> {
    let mut surveyor = Surveyor::default();
    surveyor.visit_body(statements);
    let reads_any_frame = surveyor.reads_any_frame || !surveyor.passed_readers.is_subset(&surveyor.rebound_readers);
    let deleted_nonlocals = surveyor.declared_nonlocal.intersection(&surveyor.deleted).map(Name::new).collect();
    surveyor.too_deep.map_or(
        Ok(Survey { depth: surveyor.greatest_depth, reads_any_frame, deleted_nonlocals, globals: surveyor.globals }),
        Err,
    )
}

#[derive(Default)]
struct Surveyor<'a> {
    too_deep: Option<TextSize>,
    depth: usize,
    greatest_depth: usize,
    reads_any_frame: bool,
    /// Those of [`FRAME_READERS`] that are used other than by calling them, and those that name the source's own variables.
    passed_readers: FastIndexSet<&'a str>,
    rebound_readers: FastIndexSet<&'a str>,
    declared_nonlocal: FastIndexSet<&'a str>,
    deleted: FastIndexSet<&'a str>,

    globals: FastSet<Name>,
}

impl<'a> Surveyor<'a> {
    /// `chain` counts the parts of `node` that follow one another in the source, but nest once they are lowered.
    fn descend(&mut self, node: &impl Ranged, chain: usize, visit: impl FnOnce(&mut Self)) {
        let (outer, inner) = (self.depth, self.depth + chain.max(1));
        if inner > MAX_DEPTH {
            self.too_deep.get_or_insert(node.start());
        }
        if self.too_deep.is_none() {
            (self.depth, self.greatest_depth) = (inner, inner.max(self.greatest_depth));
            with_stack_for(if outer <= SHALLOW && inner > SHALLOW { MAX_DEPTH } else { 0 }, || visit(self));
            self.depth = outer;
        }
    }

    fn note_name(&mut self, name: &'a str, is_read: bool) {
        if FRAME_READERS.contains(&name) {
            if is_read { &mut self.passed_readers } else { &mut self.rebound_readers }.insert(name);
        }
    }

    fn expression(&mut self, expression: &'a ast::Expr) {
        match expression {
            ast::Expr::Call(call) if call.func.is_name_expr() => return self.visit_arguments(&call.arguments),
            ast::Expr::Name(name) => {
                self.deleted.extend(name.ctx.is_del().then_some(name.id.as_str()));
                self.note_name(&name.id, name.ctx.is_load());
            }
            ast::Expr::Attribute(node) => {
                let is_of_builtins = node.value.as_name_expr().is_some_and(|module| module.id == "builtins");
                self.reads_any_frame |=
                    &node.attr == "f_locals" || is_of_builtins && FRAME_READERS.contains(&node.attr.as_str());
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }
}

impl<'a> Visitor<'a> for Surveyor<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Try(node) => self
                .deleted
                .extend(node.handlers.iter().filter_map(|handler| handler.as_except_handler()?.name.as_deref())),
            Stmt::Global(node) => self.globals.extend(node.names.iter().map(Name::new)),
            Stmt::Nonlocal(node) => self.declared_nonlocal.extend(node.names.iter().map(ast::Identifier::as_str)),
            _ => {}
        }
        let chain = match statement {
            Stmt::FunctionDef(node) => node.decorator_list.len(),
            Stmt::ClassDef(node) => node.decorator_list.len(),
            Stmt::With(node) => 3 * node.items.len(),
            Stmt::Import(node) => node.names.iter().map(|alias| alias.name.matches('.').count()).max().unwrap_or(0),
            _ => 0,
        };
        self.descend(statement, chain, |this| visitor::walk_stmt(this, statement));
    }

    fn visit_expr(&mut self, expression: &'a ast::Expr) {
        let chain = match expression {
            ast::Expr::BoolOp(node) => node.values.len(),
            ast::Expr::Compare(node) => node.ops.len(),
            ast::Expr::ListComp(ast::ExprListComp { generators, .. })
            | ast::Expr::SetComp(ast::ExprSetComp { generators, .. })
            | ast::Expr::DictComp(ast::ExprDictComp { generators, .. })
            | ast::Expr::Generator(ast::ExprGenerator { generators, .. }) => {
                generators.iter().map(|clause| 2 + clause.ifs.len()).sum()
            }
            _ => 0,
        };
        self.descend(expression, chain, |this| this.expression(expression));
    }

    fn visit_pattern(&mut self, pattern: &'a ast::Pattern) {
        let chain = match pattern {
            ast::Pattern::MatchOr(node) => node.patterns.len(),
            ast::Pattern::MatchSequence(node) => node.patterns.len(),
            ast::Pattern::MatchMapping(node) => node.patterns.len(),
            ast::Pattern::MatchClass(node) => node.arguments.patterns.len() + node.arguments.keywords.len(),
            _ => 0,
        };
        self.descend(pattern, chain, |this| visitor::walk_pattern(this, pattern));
    }

    fn visit_parameter(&mut self, parameter: &'a ast::Parameter) {
        self.note_name(&parameter.name, false);
        visitor::walk_parameter(self, parameter);
    }
}
