//! Statements that are out of place, and declarations that conflict.

use dlr_core::FastSet;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextSize};

use super::{Checker, Kind};

const FEATURES: [&str; 10] = [
    "nested_scopes",
    "generators",
    "division",
    "absolute_import",
    "with_statement",
    "print_function",
    "unicode_literals",
    "barry_as_FLUFL",
    "generator_stop",
    "annotations",
];

fn as_future(statement: &Stmt) -> Option<&ast::StmtImportFrom> {
    statement.as_import_from_stmt().filter(|import| import.level == 0 && import.module.as_deref() == Some("__future__"))
}

/// Where the docstring and the imports from `__future__` that may follow it end.
pub(super) fn end_of_futures(statements: &[Stmt]) -> TextSize {
    let has_docstring =
        statements.first().and_then(Stmt::as_expr_stmt).is_some_and(|first| first.value.is_string_literal_expr());
    statements[usize::from(has_docstring)..].iter().map_while(as_future).last().map(Ranged::end).unwrap_or_default()
}

impl<'a> Checker<'a> {
    pub(super) fn statement(&mut self, statement: &'a Stmt) {
        const LEAVING: &str = "'break', 'continue' and 'return' cannot appear in an except* block";
        let (kind, place) = (self.block().kind, self.block().place);
        let is_async = kind == Kind::Function { is_async: true } || kind == Kind::Module && self.allows_await;
        match statement {
            Stmt::FunctionDef(node) => return self.function_definition(node),
            Stmt::ClassDef(node) => return self.class_definition(node),
            Stmt::TypeAlias(node) => {
                self.visit_expr(&node.name);
                return self.generic(node.type_params.as_deref(), |this| {
                    this.within(Kind::Annotation("a type alias"), |this| this.visit_expr(&node.value))
                });
            }
            Stmt::For(node) => {
                self.reject_if(node.is_async && !is_async, node, "'async for' outside async function");
                self.visit_expr(&node.iter);
                self.target(&node.target);
                return self.loop_body(&node.body, &node.orelse);
            }
            Stmt::While(node) => {
                self.visit_expr(&node.test);
                return self.loop_body(&node.body, &node.orelse);
            }
            Stmt::Assign(node) => {
                self.visit_expr(&node.value);
                return node.targets.iter().for_each(|target| self.target(target));
            }
            Stmt::Try(node) => return self.try_statement(node),
            Stmt::Match(node) => return self.match_statement(node),
            Stmt::AnnAssign(node) => self.annotated_assignment(node),
            Stmt::With(node) => self.reject_if(node.is_async && !is_async, node, "'async with' outside async function"),
            Stmt::Return(node) => {
                self.reject_if(!matches!(kind, Kind::Function { .. }), node, "'return' outside function");
                self.reject_if(place.is_star_handler, node, LEAVING);
                self.block().returned_value = self.block().returned_value.or(node.value.as_ref().map(|_| node.start()));
            }
            Stmt::Break(_) | Stmt::Continue(_) if place.leaves_star_handler => self.reject(statement, LEAVING),
            Stmt::Break(node) => self.reject_if(!place.is_loop, node, "'break' outside loop"),
            Stmt::Continue(node) => self.reject_if(!place.is_loop, node, "'continue' not properly in loop"),
            Stmt::Assert(node) if node.test.as_tuple_expr().is_some_and(|tuple| !tuple.is_empty()) => {
                self.warnings.push((node.start(), "assertion is always true, perhaps remove parentheses?".into()));
            }
            Stmt::ImportFrom(node) if as_future(statement).is_some() => self.future(node),
            Stmt::ImportFrom(node) => self.reject_if(
                kind != Kind::Module && node.names.iter().any(|alias| &alias.name == "*"),
                node,
                "import * only allowed at module level",
            ),
            Stmt::Global(node) => node.names.iter().for_each(|name| self.declare(name, "global", statement)),
            Stmt::Nonlocal(node) if kind == Kind::Module => {
                self.reject(node, "nonlocal declaration not allowed at module level")
            }
            Stmt::Nonlocal(node) => node.names.iter().for_each(|name| self.declare(name, "nonlocal", statement)),
            Stmt::IpyEscapeCommand(node) => self.reject(node, "invalid syntax"),
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn future(&mut self, node: &ast::StmtImportFrom) {
        self.reject_if(
            node.end() > self.futures_end,
            node,
            "from __future__ imports must occur at the beginning of the file",
        );
        for alias in node.names.iter().filter(|alias| !FEATURES.contains(&alias.name.as_str())) {
            self.reject(
                alias,
                if &alias.name == "braces" {
                    "not a chance".into()
                } else {
                    format!("future feature {} is not defined", alias.name)
                },
            );
        }
    }

    fn declare(&mut self, name: &'a ast::Identifier, keyword: &str, statement: &Stmt) {
        let (block, text) = (self.block(), name.as_str());
        let problem = match () {
            () if block.parameters.contains(text) => Some(format!("name '{name}' is parameter and {keyword}")),
            () if block.used.contains(text) => Some(format!("name '{name}' is used prior to {keyword} declaration")),
            () if block.annotated.contains(text) => Some(format!("annotated name '{name}' can't be {keyword}")),
            () if block.assigned.contains(text) => {
                Some(format!("name '{name}' is assigned to before {keyword} declaration"))
            }
            () => None,
        };
        let is_repeated = !if keyword == "global" { &mut block.globals } else { &mut block.nonlocals }.insert(text);
        block.own_nonlocals.extend(Some(name).filter(|_| keyword == "nonlocal"));
        let conflict = (block.globals.contains(text) && block.nonlocals.contains(text))
            .then(|| format!("name '{name}' is nonlocal and global"));
        problem.filter(|_| !is_repeated).or(conflict).into_iter().for_each(|problem| self.reject(statement, problem));
    }

    fn annotated_assignment(&mut self, node: &'a ast::StmtAnnAssign) {
        let Some(name) = node.target.as_name_expr().map(|name| name.id.as_str()).filter(|_| node.simple) else {
            return;
        };
        let block = self.block();
        block.annotated.insert(name);
        let keyword = [(&block.globals, "global"), (&block.nonlocals, "nonlocal")]
            .into_iter()
            .find(|(names, _)| names.contains(name));
        if let Some((_, keyword)) = keyword.filter(|_| block.kind != Kind::Module) {
            self.reject(node, format!("annotated name '{name}' can't be {keyword}"));
        }
    }

    fn loop_body(&mut self, body: &'a [Stmt], otherwise: &'a [Stmt]) {
        self.at(|place| (place.is_loop, place.leaves_star_handler) = (true, false), |this| this.visit_body(body));
        self.visit_body(otherwise);
    }

    fn try_statement(&mut self, node: &'a ast::StmtTry) {
        self.visit_body(&node.body);
        for (index, ast::ExceptHandler::ExceptHandler(handler)) in node.handlers.iter().enumerate() {
            self.reject_if(
                handler.type_.is_none() && index + 1 < node.handlers.len(),
                handler,
                "default 'except:' must be last",
            );
            handler.type_.iter().for_each(|class| self.visit_expr(class));
            handler.name.iter().for_each(|name| self.bind(name, name));
            let enter = |place: &mut super::Place| {
                if node.is_star {
                    (place.is_star_handler, place.leaves_star_handler) = (true, true)
                }
            };
            self.at(enter, |this| this.visit_body(&handler.body));
        }
        self.visit_body(&node.orelse);
        self.visit_body(&node.finalbody);
    }

    fn function_definition(&mut self, node: &'a ast::StmtFunctionDef) {
        self.bind(&node.name, node);
        node.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
        self.defaults(&node.parameters);
        self.generic(node.type_params.as_deref(), |this| {
            node.parameters
                .iter()
                .filter_map(|parameter| parameter.annotation())
                .chain(node.returns.as_deref())
                .for_each(|it| this.visit_annotation(it));
            this.function(Some(&node.parameters), node.is_async, |this| this.visit_body(&node.body));
        });
    }

    pub(super) fn defaults(&mut self, parameters: &'a ast::Parameters) {
        parameters
            .iter_non_variadic_params()
            .filter_map(|parameter| parameter.default())
            .for_each(|default| self.visit_expr(default));
    }

    pub(super) fn function(
        &mut self,
        parameters: Option<&'a ast::Parameters>,
        is_async: bool,
        body: impl FnOnce(&mut Self),
    ) {
        self.within(Kind::Function { is_async }, |this| {
            for name in parameters.into_iter().flatten().map(|parameter| parameter.name()) {
                this.reject_if(name == "__debug__", name, "cannot assign to __debug__");
                if !this.block().parameters.insert(name) {
                    this.reject(name, format!("duplicate argument '{name}' in function definition"));
                }
            }
            body(this);
        });
    }

    fn class_definition(&mut self, node: &'a ast::StmtClassDef) {
        self.bind(&node.name, node);
        node.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
        self.generic(node.type_params.as_deref(), |this| {
            node.arguments.iter().for_each(|arguments| this.visit_arguments(arguments));
            this.within(Kind::Class, |this| this.visit_body(&node.body));
        });
    }

    fn generic(&mut self, parameters: Option<&'a ast::TypeParams>, definition: impl FnOnce(&mut Self)) {
        let Some(parameters) = parameters else { return definition(self) };
        self.within(Kind::Annotation("the definition of a generic"), |this| {
            let (mut seen, mut needs_default) = (FastSet::default(), false);
            for parameter in parameters {
                let name = parameter.name();
                this.bind(name, name);
                if !seen.insert(name.as_str()) {
                    this.reject(name, format!("duplicate type parameter '{name}'"));
                }
                if std::mem::replace(&mut needs_default, parameter.default().is_some()) && !needs_default {
                    this.reject(name, format!("non-default type parameter '{name}' follows default type parameter"));
                }
                let bound = parameter.as_type_var().and_then(|variable| variable.bound.as_deref());
                let role = if bound.is_some_and(ast::Expr::is_tuple_expr) {
                    "a TypeVar constraint"
                } else {
                    "a TypeVar bound"
                };
                for (part, role) in [(bound, role), (parameter.default(), "a TypeVar default")] {
                    part.into_iter().for_each(|part| {
                        this.within(Kind::Annotation(role), |this| this.elements(std::slice::from_ref(part)))
                    });
                }
            }
            definition(this);
        });
    }
}
