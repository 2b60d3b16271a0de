//! The errors that the parser leaves to a later pass, and the syntax that is not lowered.

use dlr_core::{FastIndexSet, FastSet, Name};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextSize};

use super::bindings::{Bindings, FRAME_READERS};
use super::{SHALLOW, with_stack_for};

const MAX_DEPTH: usize = 1000;

/// What lowering needs to know of a whole source.
pub(super) struct Survey {
    /// How deeply the lowered trees will nest.
    pub depth: usize,
    /// Whether it might read the variables of functions that do not expect that.
    pub reads_any_frame: bool,
    /// Names that a nested function might delete, which their owner's own statements do not show.
    pub deleted_nonlocals: FastSet<Name>,
}

/// The error is the first problem, and where it is.
pub(super) fn validate(statements: &[Stmt]) -> Result<Survey, (TextSize, String)> {
    let mut validator = Validator::default();
    validator.visit_body(statements);
    let reads_any_frame = validator.reads_any_frame || !validator.passed_readers.is_subset(&validator.rebound_readers);
    let deleted_nonlocals = validator.declared_nonlocal.intersection(&validator.deleted).map(Name::new).collect();
    validator.problem.map_or(Ok(Survey { depth: validator.greatest_depth, reads_any_frame, deleted_nonlocals }), Err)
}

#[derive(Clone, Copy, Default)]
struct Place {
    is_function: bool,
    is_async: bool,
    is_loop: bool,
}

#[derive(Default)]
struct Validator<'a> {
    problem: Option<(TextSize, String)>,
    depth: usize,
    greatest_depth: usize,
    reads_any_frame: bool,
    /// Those of [`FRAME_READERS`] that are used other than by calling them, and those that name the source's own variables.
    passed_readers: FastIndexSet<&'a str>,
    rebound_readers: FastIndexSet<&'a str>,
    declared_nonlocal: FastIndexSet<&'a str>,
    deleted: FastIndexSet<&'a str>,
    place: Place,
    /// The enclosing functions, and `None` for each class.
    definitions: Vec<Option<&'a ast::StmtFunctionDef>>,
    /// `nonlocal` names with the functions around them, to be checked once those are known not to be too deep.
    nonlocals: Vec<(&'a ast::Identifier, Vec<&'a ast::StmtFunctionDef>)>,
}

impl<'a> Validator<'a> {
    fn reject_if(&mut self, is_wrong: bool, node: &impl Ranged, message: &str) {
        if is_wrong {
            self.problem.get_or_insert_with(|| (node.start(), message.to_owned()));
        }
    }

    /// `chain` counts the parts of `node` that follow one another in the source, but nest once they are lowered.
    fn descend(&mut self, node: &impl Ranged, chain: usize, visit: impl FnOnce(&mut Self)) {
        let (outer, inner) = (self.depth, self.depth + chain.max(1));
        self.reject_if(inner > MAX_DEPTH, node, "too many levels of nesting");
        if self.problem.is_none() {
            (self.depth, self.greatest_depth) = (inner, inner.max(self.greatest_depth));
            with_stack_for(if outer <= SHALLOW && inner > SHALLOW { MAX_DEPTH } else { 0 }, || visit(self));
            self.depth = outer;
        }
    }

    fn within(&mut self, place: Place, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.place, place);
        visit(self);
        self.place = outer;
    }

    fn definition(&mut self, statement: &'a Stmt, function: Option<&'a ast::StmtFunctionDef>) {
        let is_async = function.is_some_and(|function| function.is_async);
        self.definitions.push(function);
        let place = Place { is_function: function.is_some(), is_async, is_loop: false };
        self.within(place, |this| visitor::walk_stmt(this, statement));
        self.definitions.pop();
        if self.definitions.is_empty() && self.problem.is_none() {
            for (name, functions) in std::mem::take(&mut self.nonlocals) {
                let is_bound = name == "__class__"
                    || with_stack_for(self.greatest_depth, || {
                        functions.iter().any(|f| locals(f).contains(name.as_str()))
                    });
                self.reject_if(!is_bound, name, &format!("no binding for nonlocal '{name}' found"));
            }
        }
    }

    fn loop_body(&mut self, body: &'a [Stmt], otherwise: &'a [Stmt]) {
        self.within(Place { is_loop: true, ..self.place }, |this| this.visit_body(body));
        self.visit_body(otherwise);
    }

    fn statement(&mut self, statement: &'a Stmt) {
        let Place { is_function, is_async, is_loop } = self.place;
        match statement {
            Stmt::FunctionDef(function) => return self.definition(statement, Some(function)),
            Stmt::ClassDef(_) => return self.definition(statement, None),
            Stmt::For(node) => {
                self.reject_if(node.is_async && !is_async, node, "'async for' outside async function");
                self.target(&node.target);
                self.visit_expr(&node.iter);
                return self.loop_body(&node.body, &node.orelse);
            }
            Stmt::While(node) => {
                self.visit_expr(&node.test);
                return self.loop_body(&node.body, &node.orelse);
            }
            Stmt::Assign(node) => {
                node.targets.iter().for_each(|target| self.target(target));
                return self.visit_expr(&node.value);
            }
            Stmt::With(node) => self.reject_if(node.is_async && !is_async, node, "'async with' outside async function"),
            Stmt::Return(node) => self.reject_if(!is_function, node, "'return' outside function"),
            Stmt::Break(node) => self.reject_if(!is_loop, node, "'break' outside loop"),
            Stmt::Continue(node) => self.reject_if(!is_loop, node, "'continue' not properly in loop"),
            Stmt::Try(node) => {
                self.deleted
                    .extend(node.handlers.iter().filter_map(|handler| handler.as_except_handler()?.name.as_deref()));
                let is_bare =
                    |handler: &ast::ExceptHandler| handler.as_except_handler().is_some_and(|it| it.type_.is_none());
                self.reject_if(node.handlers.iter().rev().skip(1).any(is_bare), node, "default 'except:' must be last");
            }
            Stmt::ImportFrom(node) => {
                let is_nested_star = !self.definitions.is_empty() && node.names.iter().any(|alias| &alias.name == "*");
                self.reject_if(is_nested_star, node, "import * only allowed at module level");
            }
            Stmt::Nonlocal(node) => match self.definitions.split_last() {
                None => self.reject_if(true, node, "nonlocal declaration not allowed at module level"),
                Some((_, outer)) => {
                    let functions: Vec<_> = outer.iter().flatten().copied().collect();
                    self.declared_nonlocal.extend(node.names.iter().map(ast::Identifier::as_str));
                    self.nonlocals.extend(node.names.iter().map(|name| (name, functions.clone())));
                }
            },
            Stmt::IpyEscapeCommand(node) => self.reject_if(true, node, "invalid syntax"),
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn note_name(&mut self, name: &'a str, is_read: bool) {
        if FRAME_READERS.contains(&name) {
            if is_read { &mut self.passed_readers } else { &mut self.rebound_readers }.insert(name);
        }
    }

    fn target(&mut self, target: &'a ast::Expr) {
        self.reject_if(target.is_starred_expr(), target, "starred assignment target must be in a list or tuple");
        self.visit_expr(target);
    }

    /// Visits the elements of a display or the arguments of a call, which may be starred.
    fn elements(&mut self, elements: &'a [ast::Expr]) {
        for element in elements {
            self.visit_expr(element.as_starred_expr().map_or(element, |starred| &starred.value));
        }
    }

    fn expression(&mut self, expression: &'a ast::Expr) {
        use ast::Expr as E;
        let Place { is_function, is_async, .. } = self.place;
        match expression {
            E::Lambda(_) => {
                let place = Place { is_function: true, ..Place::default() };
                return self.within(place, |this| visitor::walk_expr(this, expression));
            }
            E::Generator(_) => {
                let place = Place { is_async: true, ..Place::default() };
                return self.within(place, |this| visitor::walk_expr(this, expression));
            }
            E::List(ast::ExprList { elts, ctx, .. }) | E::Tuple(ast::ExprTuple { elts, ctx, .. }) => {
                let is_ambiguous = ctx.is_store() && elts.iter().filter(|it| it.is_starred_expr()).count() > 1;
                self.reject_if(is_ambiguous, expression, "multiple starred expressions in assignment");
                return self.elements(elts);
            }
            E::Call(call) if call.func.is_name_expr() => return self.visit_arguments(&call.arguments),
            E::Name(name) => {
                self.deleted.extend(name.ctx.is_del().then_some(name.id.as_str()));
                self.note_name(&name.id, name.ctx.is_load());
            }
            E::Attribute(node) => {
                let is_of_builtins = node.value.as_name_expr().is_some_and(|module| module.id == "builtins");
                self.reads_any_frame |=
                    &node.attr == "f_locals" || is_of_builtins && FRAME_READERS.contains(&node.attr.as_str());
            }
            E::Set(set) => return self.elements(&set.elts),
            E::Starred(node) => self.reject_if(true, node, "can't use starred expression here"),
            E::Yield(node) => self.reject_if(!is_function, node, "'yield' outside function"),
            E::YieldFrom(node) => {
                self.reject_if(!is_function, node, "'yield from' outside function");
                self.reject_if(is_async, node, "'yield from' inside async function");
            }
            E::Await(node) => self.reject_if(!is_async, node, "'await' outside async function"),
            E::TString(node) => self.reject_if(true, node, "t-strings are not supported yet"),
            E::IpyEscapeCommand(node) => self.reject_if(true, node, "invalid syntax"),
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }
}

fn locals(function: &ast::StmtFunctionDef) -> FastIndexSet<Name> {
    let mut names = Bindings::of(&function.body).bound;
    names.extend(function.parameters.iter().map(|parameter| Name::new(parameter.name())));
    names
}

impl<'a> Visitor<'a> for Validator<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let chain = match statement {
            Stmt::FunctionDef(node) => node.decorator_list.len(),
            Stmt::ClassDef(node) => node.decorator_list.len(),
            Stmt::With(node) => 3 * node.items.len(),
            Stmt::Import(node) => node.names.iter().map(|alias| alias.name.matches('.').count()).max().unwrap_or(0),
            _ => 0,
        };
        self.descend(statement, chain, |this| this.statement(statement));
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

    fn visit_annotation(&mut self, annotation: &'a ast::Expr) {
        self.elements(std::slice::from_ref(annotation));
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

    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        let message = "asynchronous comprehension outside of an asynchronous function";
        self.reject_if(clause.is_async && !self.place.is_async, clause, message);
        visitor::walk_comprehension(self, clause);
    }

    fn visit_parameters(&mut self, parameters: &'a ast::Parameters) {
        let mut seen = FastIndexSet::default();
        for name in parameters.iter().map(|parameter| parameter.name()) {
            self.note_name(name, false);
            if !seen.insert(name.as_str()) {
                self.reject_if(true, name, &format!("duplicate argument '{name}' in function definition"));
            }
        }
        visitor::walk_parameters(self, parameters);
    }

    fn visit_arguments(&mut self, arguments: &'a ast::Arguments) {
        self.elements(&arguments.args);
        let mut seen = FastIndexSet::default();
        for keyword in &arguments.keywords {
            if let Some(name) = keyword.arg.as_ref().filter(|name| !seen.insert(name.as_str())) {
                self.reject_if(true, name, &format!("keyword argument repeated: {name}"));
            }
            self.visit_expr(&keyword.value);
        }
    }
}
