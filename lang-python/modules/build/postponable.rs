//! Finds the definitions that can wait until their names are used: see `lang_python::import::SourceDef::postponed`.

use std::collections::HashMap;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextSize};

/// What these return depends on nothing but their arguments.
const PURE_CALLEES: [&str; 12] = [
    "re.compile",
    "namedtuple",
    "collections.namedtuple",
    "type.__new__",
    "JSONDecoder",
    "JSONEncoder",
    "TypeVar",
    "_alias",
    "_CallableType",
    "_DeprecatedGenericAlias",
    "_TupleType",
    "defaultdict",
];
/// Nothing that these do is seen except through what they return.
const PURE_DECORATORS: [&str; 9] = [
    "contextlib.contextmanager",
    "contextmanager",
    "functools.cache",
    "functools.lru_cache",
    "functools.total_ordering",
    "runtime_checkable",
    "_SpecialForm",
    "_TypedCacheSpecialForm",
    "_tp_cache",
];

/// What running some statements does with names, apart from what the functions that they define do.
#[derive(Default)]
struct Names<'a> {
    read: Vec<&'a str>,
    /// Where each is bound or deleted. `*` stands for any, and the greatest offset for a function's `global`.
    bound: HashMap<&'a str, Vec<TextSize>>,
    class_depth: usize,
    is_in_function: bool,
}

impl<'a> Names<'a> {
    fn of(statements: &'a [Stmt]) -> Self {
        let mut names = Self::default();
        names.visit_body(statements);
        names
    }

    fn bind(&mut self, name: &'a str, node: &impl Ranged) {
        if self.class_depth == 0 && !self.is_in_function {
            self.bound.entry(name).or_default().push(node.start());
        }
    }

    fn bindings(&self, name: &str) -> impl Iterator<Item = TextSize> {
        self.bound.get(name).into_iter().flatten().copied()
    }
}

impl<'a> Visitor<'a> for Names<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => {
                self.bind(&function.name, function);
                function.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                self.visit_parameters(&function.parameters);
                let outer = std::mem::replace(&mut self.is_in_function, true);
                self.visit_body(&function.body);
                self.is_in_function = outer;
            }
            Stmt::ClassDef(class) => {
                self.bind(&class.name, class);
                self.class_depth += 1;
                visitor::walk_stmt(self, statement);
                self.class_depth -= 1;
            }
            Stmt::Global(node) => {
                node.names.iter().for_each(|name| self.bound.entry(name).or_default().push(u32::MAX.into()));
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        let name = alias.asname.as_ref().unwrap_or(&alias.name).as_str();
        self.bind(name.split_once('.').map_or(name, |(package, _)| package), alias);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) if !name.ctx.is_load() => self.bind(&name.id, name),
            Expr::Name(name) if !self.is_in_function => self.read.push(&name.id),
            _ => visitor::walk_expr(self, expression),
        }
    }
}

/// The name that `statement` defines, if it does nothing else. `classes` are the module's own so far.
fn definition<'a>(statement: &'a Stmt, source: &str, classes: &[&str]) -> Option<&'a str> {
    let text = |callee: &Expr| &source[callee.as_call_expr().map_or(callee, |call| &call.func).range()];
    let are_pure = |all: &[ast::Decorator]| all.iter().all(|it| PURE_DECORATORS.contains(&text(&it.expression)));
    // A default such as `sys.stderr` may be something else by then.
    let is_steady = |default: &Expr| default.is_literal_expr() || default.is_name_expr();
    let (name, can_wait) = match statement {
        Stmt::ClassDef(class) => (class.name.as_str(), are_pure(&class.decorator_list)),
        Stmt::FunctionDef(function) => {
            let mut defaults = function.parameters.iter_non_variadic_params().filter_map(|it| it.default());
            (function.name.as_str(), are_pure(&function.decorator_list) && defaults.all(is_steady))
        }
        Stmt::TypeAlias(alias) => (alias.name.as_name_expr()?.id.as_str(), true),
        Stmt::Assign(node) if let [Expr::Name(target)] = &node.targets[..] => {
            let known = if node.value.is_call_expr() { &PURE_CALLEES[..] } else { classes };
            (target.id.as_str(), known.contains(&text(&node.value)))
        }
        _ => return None,
    };
    // The importer looks for a module's hooks, such as `__getattr__`, without waking anything.
    (can_wait && !name.ends_with("__")).then_some(name)
}

/// For each statement, the name that it defines if that can wait. Such a one reads only names that never change afterwards.
pub fn postponable<'a>(module: &'a [Stmt], source: &str) -> Vec<Option<&'a str>> {
    let (all, mut classes) = (Names::of(module), Vec::new());
    let can_wait = |statement: &'a Stmt| {
        classes.extend(statement.as_class_def_stmt().map(|class| class.name.as_str()));
        let is_first = |name: &&str| all.bindings(name).all(|at| at >= statement.start());
        let name = definition(statement, source, &classes).filter(is_first)?;
        let read = Names::of(std::slice::from_ref(statement)).read;
        let mut bindings = read.iter().chain([&"*"]).flat_map(|name| all.bindings(name));
        bindings.all(|at| at < statement.start()).then_some(name)
    };
    module.iter().map(can_wait).collect()
}
