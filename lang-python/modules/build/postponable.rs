//! Finds the definitions that can wait until their names are used: see `lang_python::import::SourceDef::postponed`.

use std::collections::HashMap;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextSize};

/// What these return depends on nothing but their arguments.
const PURE_CALLEES: [&str; 6] =
    ["re.compile", "functools.lru_cache", "namedtuple", "collections.namedtuple", "TypeVar", "_alias"];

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

/// The name that `statement` defines, if it does nothing else.
fn definition<'a>(statement: &'a Stmt, source: &str) -> Option<&'a str> {
    let is_pure =
        |call: &Expr| call.as_call_expr().is_some_and(|call| PURE_CALLEES.contains(&&source[call.func.range()]));
    match statement {
        Stmt::ClassDef(class) if class.decorator_list.is_empty() => Some(&class.name),
        Stmt::FunctionDef(function) if let [only] = &function.decorator_list[..] => {
            is_pure(&only.expression).then_some(&function.name)
        }
        Stmt::Assign(node) if let [Expr::Name(target)] = &node.targets[..] => {
            is_pure(&node.value).then_some(&target.id)
        }
        _ => None,
    }
}

/// Each is the only binding of its name, and reads only names that never change afterwards.
pub fn postponable<'a>(module: &'a [Stmt], source: &str) -> Vec<&'a str> {
    let all = Names::of(module);
    let can_wait = |statement: &'a Stmt| {
        let name = definition(statement, source).filter(|name| all.bindings(name).count() == 1)?;
        let read = Names::of(std::slice::from_ref(statement)).read;
        let mut bindings = read.iter().chain([&"*"]).flat_map(|name| all.bindings(name));
        bindings.all(|at| at < statement.start()).then_some(name)
    };
    module.iter().filter_map(can_wait).collect()
}
