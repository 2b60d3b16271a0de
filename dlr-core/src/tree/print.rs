//! Trees as text: `(head children...)`, on one line where that fits.

use std::fmt;

use super::{Expr, Lambda, Node, Variable};
use crate::FastIndexSet;

const WIDTH: usize = 100;

#[derive(Default)]
struct Printer {
    unnamed: FastIndexSet<Variable>,
}

impl Printer {
    fn expr(&mut self, expr: &Expr, indent: usize) -> String {
        let head = match expr.node() {
            _ if adds_nothing(expr) => return self.expr(&expr.children()[0], indent),
            Node::Constant(value) => return format!("{value:?}"),
            Node::Literal(literal) => return format!("{literal:?}"),
            Node::Environment => return "environment".into(),
            Node::Callee => return "callee".into(),
            Node::Variable(variable) => return self.variable(variable),
            Node::Lambda(lambda) => return self.lambda(lambda, expr.children(), indent),
            Node::Assign(variable) => format!("set {}", self.variable(variable)),
            Node::Let(variable) => format!("let {}", self.variable(variable)),
            Node::Catch(variable) => format!("try-catch {}", self.variable(variable)),
            Node::Finally(variable) => format!("try-finally {}", self.variable(variable)),
            Node::Landing(variable) => format!("landing {}", self.variable(variable)),
            Node::Scope(variables) => format!("scope {}", self.variables(variables)),
            Node::Labeled(label) => format!("label {}", label.name()),
            Node::Goto(label) => format!("goto {}", label.name()),
            Node::Prim(prim) => format!("{prim:?}"),
            Node::Native(native) => format!("native {native:?}"),
            Node::Dynamic(binder) => format!("dynamic {binder:?}"),
            Node::Extension(extension) => format!("extension {extension:?}"),
            Node::Line(line) => format!("line {line}"),
            Node::Sequence => "do".into(),
            Node::If => "if".into(),
            Node::Loop => "loop".into(),
            Node::Return => "return".into(),
            Node::Throw => "throw".into(),
            Node::Rethrow => "rethrow".into(),
            Node::Leave => "leave".into(),
            Node::Suspend => "suspend".into(),
            Node::Call => "call".into(),
        };
        self.form(head, expr.children().iter(), indent)
    }

    fn lambda(&mut self, lambda: &Lambda, fields: &[Expr], indent: usize) -> String {
        let deferred = if lambda.given_body().is_none() { " deferred" } else { "" };
        let head = format!("lambda {} {}{deferred}", lambda.name(), self.variables(lambda.parameters()));
        self.form(head, fields.iter().chain(lambda.given_body()), indent)
    }

    fn form<'a>(&mut self, head: String, children: impl Iterator<Item = &'a Expr>, indent: usize) -> String {
        let parts: Vec<String> =
            std::iter::once(head).chain(children.map(|child| self.expr(child, indent + 2))).collect();
        let fits = indent + parts.iter().map(|part| part.len() + 1).sum::<usize>() < WIDTH;
        let separator = if fits { " ".into() } else { format!("\n{:1$}", "", indent + 2) };
        format!("({})", parts.join(&separator))
    }

    fn variables(&mut self, variables: &[Variable]) -> String {
        format!("[{}]", variables.iter().map(|variable| self.variable(variable)).collect::<Vec<_>>().join(" "))
    }

    fn variable(&mut self, variable: &Variable) -> String {
        variable
            .name()
            .map_or_else(|| format!("${}", self.unnamed.insert_full(variable.clone()).0), ToString::to_string)
    }
}

/// Whether `expr` is only a wrapping that would get in a reader's way.
fn adds_nothing(expr: &Expr) -> bool {
    match (expr.node(), expr.children()) {
        (Node::Sequence, [_]) => true,
        (Node::Scope(variables), _) => variables.is_empty(),
        (Node::Line(_), [child]) => matches!(child.node(), Node::Line(_)),
        _ => false,
    }
}

/// A rule of the binder that `title` describes: each part of its test on a line, then its target.
pub(crate) fn rule_as_text(title: &str, parameters: &[Variable], tests: &[Expr], target: &Expr) -> String {
    let mut printer = Printer::default();
    let mut lines = vec![format!("rule {} for {title}", printer.variables(parameters))];
    for (word, tree) in tests.iter().map(|test| ("when", test)).chain([("then", target)]) {
        lines.push(format!("  {word} {}", printer.expr(tree, 7)));
    }
    lines.join("\n")
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Printer::default().expr(self, 0))
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Lambda {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Printer::default().lambda(self, &[], 0))
    }
}

impl fmt::Debug for Lambda {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "lambda {}", self.name())
    }
}
