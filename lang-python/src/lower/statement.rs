//! Statements.

use dlr_core::{Expr, Label, Variable};
use ruff_python_ast::{self as ast, Stmt};

use super::names::ScopeKind;
use super::{Lowerer, Origin, literal, span_of};
use crate::binders::{Iter, Next, native, site};
use crate::import::statements as imports;

impl Lowerer {
    pub(super) fn block(&mut self, statements: &[Stmt]) -> Expr {
        Expr::sequence(statements.iter().map(|statement| self.located_statement(statement)))
    }

    fn located_statement(&mut self, statement: &Stmt) -> Expr {
        self.located(statement, |this| {
            let is_loop = matches!(statement, Stmt::For(_) | Stmt::While(_));
            let was_in_loop = this.body.is_in_loop;
            this.body.is_in_loop |= is_loop;
            let lowered = this.statement(statement);
            this.body.is_in_loop = was_in_loop;
            this.spanning(lowered, statement)
        })
    }

    /// The statements of a module.
    pub(super) fn top_level(&mut self, statements: &[Stmt]) -> Expr {
        Expr::sequence(statements.iter().map(|statement| {
            match self.deferred_import(statement).or_else(|| self.deferred_definitions(statement)) {
                Some(deferral) => self.located(statement, |_| deferral),
                None => self.located_statement(statement),
            }
        }))
    }

    pub(super) fn optional_block(&mut self, statements: &[Stmt]) -> Expr {
        self.optionally(|this| this.block(statements))
    }

    fn statement(&mut self, statement: &Stmt) -> Expr {
        match statement {
            _ if self.unit.options.origin == Origin::Builtin && is_for_type_checkers(statement) => Expr::nil(),
            Stmt::Expr(node) if self.unit.options.displays && self.scopes.len() == 1 => native(
                "display",
                |cx, args| crate::import::call_library(cx, "sys", "displayhook", args),
                [self.expression(&node.value)],
            ),
            Stmt::Expr(node) if node.value.is_literal_expr() => Expr::nil(),
            Stmt::Expr(node) => self.expression(&node.value),
            Stmt::Assign(node) => self.assignment(node),
            Stmt::AugAssign(node) => self.augmented_assignment(node),
            Stmt::AnnAssign(node) => self.annotated_assignment(node),
            Stmt::Delete(node) => Expr::sequence(node.targets.iter().map(|target| self.delete(target))),
            Stmt::Return(node) => {
                let value = self.optional_expression(node.value.as_deref());
                self.result(value).returned()
            }
            Stmt::If(node) => self.if_statement(node),
            Stmt::While(node) => {
                let (test, done) = (self.condition(&node.test), Label::new("done"));
                let step = |this: &mut Self| Expr::if_else(test, this.loop_body(&node.body), done.goto(Expr::nil()));
                self.loop_statement(&node.orelse, |this| done.around(Expr::repeat(step(this))))
            }
            Stmt::For(node) => {
                let iterable = self.expression(&node.iter);
                let iterator = self.iterator(iterable, node.is_async);
                self.loop_statement(&node.orelse, |this| {
                    this.for_each(iterator, node.is_async, &node.target, |this| this.loop_body(&node.body))
                        .at_span(span_of(&*node.iter))
                })
            }
            Stmt::Break(_) => self.innermost_loop().0.goto(Expr::nil()),
            Stmt::Continue(_) => self.innermost_loop().1.goto(Expr::nil()),
            Stmt::FunctionDef(node) => self.function_definition(node),
            Stmt::ClassDef(node) => self.class_definition(node),
            Stmt::TypeAlias(node) => self.type_alias(node),
            Stmt::Raise(node) => self.raise(node),
            Stmt::Try(node) => self.try_statement(node),
            Stmt::With(node) => self.with_statement(&node.items, node),
            Stmt::Assert(node) => self.assert(node),
            Stmt::Match(node) => self.match_statement(node),
            Stmt::Import(node) => Expr::sequence(node.names.iter().map(|alias| self.import(alias))),
            Stmt::ImportFrom(node) => self.import_from(node),
            Stmt::Nonlocal(node) => Expr::sequence(node.names.iter().filter_map(|name| self.capture_name(name))),
            Stmt::Global(_) | Stmt::Pass(_) | Stmt::IpyEscapeCommand(_) => Expr::nil(),
        }
    }

    /// The clauses follow one another, so that a long chain of `elif` is not a deep tree.
    fn if_statement(&mut self, node: &ast::StmtIf) -> Expr {
        let end = Label::new("end");
        let first = self.condition(&node.test);
        let known = self.body.assigned.len();
        let clauses = node.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body));
        // What every clause that can reach the end assigns.
        let mut common: Option<Vec<Variable>> = None;
        let (mut steps, mut has_else) = (Vec::new(), false);
        for (index, (test, body)) in std::iter::once((None, &node.body)).chain(clauses).enumerate() {
            let test = if index == 0 { Some(first.clone()) } else { test.map(|test| self.condition(test)) };
            let lowered = self.block(body);
            let assigned = self.body.assigned.split_off(known);
            if !matches!(body.last(), Some(Stmt::Return(_) | Stmt::Raise(_) | Stmt::Break(_) | Stmt::Continue(_))) {
                common.get_or_insert_with(|| assigned.clone()).retain(|variable| assigned.contains(variable));
            }
            has_else = test.is_none();
            steps.push(match test {
                Some(test) if index == node.elif_else_clauses.len() => Expr::if_then(test, lowered),
                Some(test) => Expr::if_then(test, Expr::sequence([lowered, end.goto(Expr::nil())])),
                None => lowered,
            });
        }
        self.body.assigned.extend(common.filter(|_| has_else).into_iter().flatten());
        end.around(Expr::sequence(steps))
    }

    fn innermost_loop(&self) -> &(Label, Label) {
        self.body.loops.last().expect("validation found the loop")
    }

    fn loop_statement(&mut self, otherwise: &[Stmt], lower: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let exit = Label::new("break");
        self.body.loops.push((exit.clone(), Label::new("continue")));
        let repetition = self.optionally(lower);
        self.body.loops.pop();
        exit.around(Expr::sequence([repetition, self.optional_block(otherwise)]))
    }

    fn loop_body(&mut self, body: &[Stmt]) -> Expr {
        self.innermost_loop().1.clone().around(self.block(body))
    }

    pub(super) fn iterator(&mut self, iterable: Expr, is_async: bool) -> Expr {
        if is_async { super::generator::async_iterator(iterable) } else { site(Iter, [iterable]) }
    }

    /// Assigns each element of `iterator` to `target`, and runs `body`.
    pub(super) fn for_each(
        &mut self,
        iterator: Expr,
        is_async: bool,
        target: &ast::Expr,
        body: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        let done = Label::new("done");
        iterator.bind(|iterator| {
            let next = if is_async { self.async_next(iterator) } else { site(Next, [iterator]) };
            done.around(Expr::repeat(next.bind(|element| {
                let stop = Expr::if_then(element.clone().is_missing(), done.goto(Expr::nil()));
                Expr::sequence([stop, self.assign(target, element), body(self)])
            })))
        })
    }

    fn import(&mut self, alias: &ast::Alias) -> Expr {
        let module = import_module(&alias.name, Expr::nil(), 0);
        let mut parts = alias.name.split('.');
        let package = parts.next().unwrap_or_default();
        match &alias.asname {
            Some(name) => self.store_name(name, parts.fold(module, import_member)),
            None => self.store_name(package, module),
        }
    }

    fn import_from(&mut self, node: &ast::StmtImportFrom) -> Expr {
        let names = node.names.iter().map(|alias| literal::Constant::Str(alias.name.as_bytes().into()));
        let names = literal::Constant::Tuple(names.collect()).into_expr();
        import_module(node.module.as_deref().unwrap_or(""), names, node.level).bind(|module| {
            Expr::sequence(node.names.iter().map(|alias| {
                if &alias.name != "*" {
                    let value = import_member(module.clone(), &alias.name);
                    return self.store_name(alias.asname.as_ref().unwrap_or(&alias.name), value);
                }
                let target =
                    if let ScopeKind::Mapping(it) = &self.scope().kind { it.get() } else { Expr::environment() };
                let may_wait = Expr::constant(self.unit.options.origin != Origin::Script);
                native("import_all", imports::import_all, [module.clone(), target, may_wait])
            }))
        })
    }
}

/// Built-in modules have annotations, but never evaluate them, and must not wait for `typing` to load.
pub(super) fn is_for_type_checkers(statement: &Stmt) -> bool {
    match statement {
        Stmt::ImportFrom(node) => matches!(node.module.as_deref(), Some("typing" | "collections.abc")),
        Stmt::If(node) => node.test.as_name_expr().is_some_and(|name| name.id == "TYPE_CHECKING"),
        _ => false,
    }
}
pub(super) fn import_module(name: &str, members: Expr, level: u32) -> Expr {
    native(
        "import",
        imports::import_statement,
        [literal::text(name), Expr::environment(), members, Expr::int(level.into())],
    )
}

pub(super) fn import_member(module: Expr, name: &str) -> Expr {
    native("import_from", imports::import_from, [module, literal::text(name)])
}
