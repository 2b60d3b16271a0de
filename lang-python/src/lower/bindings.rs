//! What one body binds and does, not counting the bodies nested in it.

use dlr_core::{FastIndexSet, FastSet, Name};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, ExprContext, Pattern, Stmt};

/// The built-ins that read their caller's variables.
pub(super) const FRAME_READERS: [&str; 5] = ["dir", "eval", "exec", "locals", "vars"];

#[derive(Default)]
pub(super) struct Bindings {
    /// The locals: names that it binds and does not declare `global` or `nonlocal`.
    pub bound: FastIndexSet<Name>,
    pub globals: FastSet<Name>,
    pub nonlocals: FastSet<Name>,
    pub deleted: FastSet<Name>,
    pub has_yield: bool,
    pub has_await: bool,
    /// Whether it calls one of [`FRAME_READERS`] in a way that might read its variables.
    pub reads_frame: bool,
    /// Whether it mentions `gc.collect`.
    pub collects_garbage: bool,
}

impl Bindings {
    pub fn of(body: &[Stmt]) -> Self {
        let mut bindings = Self::default();
        bindings.visit_body(body);
        let Self { bound, globals, nonlocals, .. } = &mut bindings;
        bound.retain(|name| !globals.contains(name) && !nonlocals.contains(name));
        bindings
    }

    pub fn of_expressions<'a>(expressions: impl IntoIterator<Item = &'a ast::Expr>) -> Self {
        let mut bindings = Self::default();
        expressions.into_iter().for_each(|expression| bindings.visit_expr(expression));
        bindings
    }

    fn bind(&mut self, name: &str) {
        self.bound.insert(name.into());
    }

    fn defaults(&mut self, parameters: &ast::Parameters) {
        parameters.iter_non_variadic_params().filter_map(|it| it.default()).for_each(|it| self.visit_expr(it));
    }
}

impl Visitor<'_> for Bindings {
    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::FunctionDef(function) => {
                self.bind(&function.name);
                function.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                self.defaults(&function.parameters);
            }
            Stmt::ClassDef(class) => {
                self.bind(&class.name);
                class.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                class.arguments.iter().for_each(|arguments| self.visit_arguments(arguments));
            }
            Stmt::Global(node) => self.globals.extend(node.names.iter().map(Name::new)),
            Stmt::Nonlocal(node) => self.nonlocals.extend(node.names.iter().map(Name::new)),
            // A name in parentheses is only annotated, and does not become a local.
            Stmt::AnnAssign(node) if !node.simple && node.value.is_none() && node.target.is_name_expr() => {}
            Stmt::For(ast::StmtFor { is_async: true, .. }) | Stmt::With(ast::StmtWith { is_async: true, .. }) => {
                self.has_await = true;
                visitor::walk_stmt(self, statement);
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &ast::Expr) {
        match expression {
            ast::Expr::Name(name) if name.ctx != ExprContext::Load => {
                self.bind(&name.id);
                if name.ctx == ExprContext::Del {
                    self.deleted.insert(Name::new(&name.id));
                }
            }
            ast::Expr::Lambda(lambda) => return lambda.parameters.iter().for_each(|it| self.defaults(it)),
            ast::Expr::Yield(_) | ast::Expr::YieldFrom(_) => self.has_yield = true,
            ast::Expr::Await(_) => self.has_await = true,

            ast::Expr::Generator(generator) => {
                self.visit_expr(&generator.generators[0].iter);
                // The rest of it awaits in a frame of its own.
                let has_await = self.has_await;
                visitor::walk_expr(self, expression);
                return self.has_await = has_await;
            }
            ast::Expr::Call(call) if let ast::Expr::Name(callee) = &*call.func => {
                let has_subject = call.arguments.args.first().is_some_and(|first| !first.is_starred_expr());
                let reads_subject = has_subject && (callee.id == "dir" || callee.id == "vars");
                self.reads_frame |= FRAME_READERS.contains(&callee.id.as_str()) && !reads_subject;
            }
            ast::Expr::Attribute(member) if let ast::Expr::Name(owner) = &*member.value => {
                self.collects_garbage |= owner.id == "gc" && member.attr.id == "collect";
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    fn visit_comprehension(&mut self, clause: &ast::Comprehension) {
        self.has_await |= clause.is_async;
        self.visit_expr(&clause.iter);
        clause.ifs.iter().for_each(|condition| self.visit_expr(condition));
    }

    fn visit_alias(&mut self, alias: &ast::Alias) {
        let name = alias.asname.as_ref().unwrap_or(&alias.name);
        self.bind(name.split('.').next().unwrap_or(name));
    }

    fn visit_except_handler(&mut self, handler: &ast::ExceptHandler) {
        if let Some(name) = handler.as_except_handler().and_then(|handler| handler.name.as_ref()) {
            self.bind(name);
            self.deleted.insert(Name::new(name));
        }
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &Pattern) {
        if let Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. })
        | Pattern::MatchStar(ast::PatternMatchStar { name: Some(name), .. })
        | Pattern::MatchMapping(ast::PatternMatchMapping { rest: Some(name), .. }) = pattern
        {
            self.bind(name);
        }
        visitor::walk_pattern(self, pattern);
    }
}

/// What the functions in a class body do.
#[derive(Default)]
pub(super) struct Methods<'a> {
    /// The attributes of `self` that they assign.
    pub assigned_attributes: std::collections::BTreeSet<&'a str>,
    /// Whether they name `super` or `__class__`.
    pub use_class: bool,
    class_depth: usize,
}

impl<'a> Methods<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let mut methods = Self::default();
        methods.visit_body(body);
        methods
    }
}

impl<'a> Visitor<'a> for Methods<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let step = usize::from(statement.is_class_def_stmt());
        self.class_depth += step;
        self.use_class |=
            statement.as_nonlocal_stmt().is_some_and(|node| node.names.iter().any(|name| name == "__class__"));
        visitor::walk_stmt(self, statement);
        self.class_depth -= step;
    }

    fn visit_expr(&mut self, expression: &'a ast::Expr) {
        match expression {
            ast::Expr::Name(name) => self.use_class |= name.id == "super" || name.id == "__class__",
            ast::Expr::Attribute(node) if node.ctx.is_store() && self.class_depth == 0 => {
                self.assigned_attributes
                    .extend(node.value.as_name_expr().filter(|owner| owner.id == "self").map(|_| node.attr.as_str()));
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }
}
