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
const PURE_DECORATORS: [&str; 12] = [
    "dataclass",
    "dataclasses.dataclass",
    "_simple_enum",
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

/// A call of this only notes the cache of the definition before it.
const NOTES_CACHE: &str = "_cleanups.append";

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

/// The names that `statement` defines, if it does nothing else. `classes` are the module's own so far.
fn definition<'a>(statement: &'a Stmt, source: &str, classes: &[&str]) -> Option<Vec<&'a str>> {
    let are_pure =
        |all: &[ast::Decorator]| all.iter().all(|it| PURE_DECORATORS.contains(&head(&it.expression, source)));
    let name_of = |target: &'a Expr| Some(target.as_name_expr()?.id.as_str());
    let (names, can_wait) = match statement {
        Stmt::ClassDef(class) => (vec![class.name.as_str()], are_pure(&class.decorator_list)),
        Stmt::FunctionDef(function) => {
            let mut defaults = function.parameters.iter_non_variadic_params().filter_map(|it| it.default());
            (vec![function.name.as_str()], are_pure(&function.decorator_list) && defaults.all(is_steady))
        }
        Stmt::TypeAlias(alias) => (vec![name_of(&alias.name)?], true),
        Stmt::Assign(node) if let [target] = &node.targets[..] => {
            let known = |value: &Expr| if value.is_call_expr() { &PURE_CALLEES[..] } else { classes };
            let is_known = |value| known(value).contains(&head(value, source));
            let names = parts(target).iter().map(name_of).collect::<Option<_>>()?;
            (names, parts(&node.value).iter().all(is_known))
        }
        _ => return None,
    };
    // The importer looks for a module's hooks, such as `__getattr__`, without waking anything.
    Some(names).filter(|names| can_wait && !names.iter().any(|name| name.ends_with("__")))
}

/// The text of what `expression` calls, or else all of it.
fn head<'a>(expression: &Expr, source: &'a str) -> &'a str {
    &source[expression.as_call_expr().map_or(expression, |call| &call.func).range()]
}

fn parts(expression: &Expr) -> &[Expr] {
    expression.as_tuple_expr().map_or(std::slice::from_ref(expression), |tuple| &tuple.elts)
}

/// Whether `next` only adds to what `first` defines, as by giving it a docstring.
fn completes(first: &Stmt, next: &Stmt, source: &str) -> bool {
    match next {
        Stmt::Expr(call) => head(&call.value, source) == NOTES_CACHE,
        Stmt::Assign(node) if let [Expr::Attribute(target)] = &node.targets[..] => {
            let is_defined = |names: Vec<&str>| names.contains(&&source[target.value.range()]);
            is_steady(&node.value) && definition(first, source, &[]).is_some_and(is_defined)
        }
        _ => false,
    }
}

/// Whether it will have the same value later. `sys.stderr`, for one, may not.
fn is_steady(expression: &Expr) -> bool {
    parts(expression).iter().all(|part| part.is_literal_expr() || part.is_name_expr())
}

/// Some statements of a module, with the names that they define if they can wait.
pub struct Part<'a> {
    pub statements: &'a [Stmt],
    pub waiting: Option<Vec<&'a str>>,
}

/// All of the module. What waits reads only names that never change afterwards.
pub fn divide<'a>(module: &'a [Stmt], source: &str) -> Vec<Part<'a>> {
    let (all, mut classes) = (Names::of(module), Vec::new());
    let part = |statements: &'a [Stmt]| {
        let (first, start) = (&statements[0], statements[0].start());
        classes.extend(first.as_class_def_stmt().map(|class| class.name.as_str()));
        let is_settled = |names: &Vec<&str>| {
            let mut read = Names::of(&statements[..1]).read;
            read.extend(Names::of(&statements[1..]).read.into_iter().filter(|name| !names.contains(name)).chain(["*"]));
            names.iter().flat_map(|name| all.bindings(name)).all(|at| at >= start)
                && read.iter().flat_map(|name| all.bindings(name)).all(|at| at < start)
        };
        Part { statements, waiting: definition(first, source, &classes).filter(is_settled) }
    };
    module.chunk_by(|first, next| completes(first, next, source)).map(part).collect()
}
