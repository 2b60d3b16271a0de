//! Statements and patterns.

use ruff_python_ast::{self as ast, Pattern, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::{Export, Exporter, exports, node};
use crate::prelude::*;

exports! {
    Stmt => |statement, out| out.statement(statement);
    Pattern => |pattern, out| out.pattern(pattern);
}

fn type_parameters(parameters: &Option<Box<ast::TypeParams>>) -> &[ast::TypeParam] {
    parameters.as_ref().map_or(&[], |it| &it.type_params)
}

impl Exporter<'_> {
    /// A definition starts after its decorators.
    fn undecorated(&self, range: TextRange, decorators: &[ast::Decorator], name: &ast::Identifier) -> TextRange {
        if decorators.is_empty() {
            return range;
        }
        let before = &self.unit.text[..name.start().into()];
        let line = before.rsplit('\n').next().unwrap_or_default().trim_start();
        TextRange::new(name.start() - TextSize::of(line), range.end())
    }

    /// Each `elif` is an `if` within the `else` of the one before.
    fn alternatives(&mut self, node: &ast::StmtIf) -> Value {
        node.elif_else_clauses.iter().rfold(new_list(self.cx, &[]), |otherwise, clause| match &clause.test {
None => clause.body.export(self),
Some(test) => [node!(self, "If", clause.range.cover_offset(node.end()), test: test, body: clause.body, orelse: otherwise)].export(self),
})
    }

    fn statement(&mut self, statement: &Stmt) -> Value {
        let (range, none) = (statement.range(), Value::NIL);
        match statement {
            Stmt::FunctionDef(it) => node! {
                self, if it.is_async { "AsyncFunctionDef" } else { "FunctionDef" },
                self.undecorated(range, &it.decorator_list, &it.name),
                name: it.name, args: it.parameters, body: it.body, decorator_list: it.decorator_list,
                returns: it.returns, type_comment: none, type_params: type_parameters(&it.type_params),
            },
            Stmt::ClassDef(it) => node! {
                self, "ClassDef", self.undecorated(range, &it.decorator_list, &it.name),
                name: it.name, bases: it.bases(), keywords: it.keywords(), body: it.body,
                decorator_list: it.decorator_list, type_params: type_parameters(&it.type_params),
            },
            Stmt::Return(it) => node!(self, "Return", range, value: it.value),
            Stmt::Delete(it) => node!(self, "Delete", range, targets: it.targets),
            Stmt::TypeAlias(it) => {
                node!(self, "TypeAlias", range, name: it.name, type_params: type_parameters(&it.type_params), value: it.value)
            }
            Stmt::Assign(it) => node!(self, "Assign", range, targets: it.targets, value: it.value, type_comment: none),
            Stmt::AugAssign(it) => node!(self, "AugAssign", range, target: it.target, op: it.op, value: it.value),
            Stmt::AnnAssign(it) => node! {
                self, "AnnAssign", range, target: it.target, annotation: it.annotation, value: it.value, simple: it.simple,
            },
            Stmt::For(it) => node! {
                self, if it.is_async { "AsyncFor" } else { "For" }, range,
                target: it.target, iter: it.iter, body: it.body, orelse: it.orelse, type_comment: none,
            },
            Stmt::While(it) => node!(self, "While", range, test: it.test, body: it.body, orelse: it.orelse),
            Stmt::If(it) => node!(self, "If", range, test: it.test, body: it.body, orelse: self.alternatives(it)),
            Stmt::With(it) => node! {
                self, if it.is_async { "AsyncWith" } else { "With" }, range,
                items: it.items, body: it.body, type_comment: none,
            },
            Stmt::Match(it) => node!(self, "Match", range, subject: it.subject, cases: it.cases),
            Stmt::Raise(it) => node!(self, "Raise", range, exc: it.exc, cause: it.cause),
            Stmt::Try(it) => node! {
                self, if it.is_star { "TryStar" } else { "Try" }, range,
                body: it.body, handlers: it.handlers, orelse: it.orelse, finalbody: it.finalbody,
            },
            Stmt::Assert(it) => node!(self, "Assert", range, test: it.test, msg: it.msg),
            Stmt::Import(it) => node!(self, "Import", range, names: it.names),
            Stmt::ImportFrom(it) => {
                node!(self, "ImportFrom", range, module: it.module, names: it.names, level: Value::int(it.level.into()))
            }
            Stmt::Global(it) => node!(self, "Global", range, names: it.names),
            Stmt::Nonlocal(it) => node!(self, "Nonlocal", range, names: it.names),
            Stmt::Expr(it) => node!(self, "Expr", range, value: it.value),
            Stmt::Break(_) => node!(self, "Break", range),
            Stmt::Continue(_) => node!(self, "Continue", range),
            Stmt::Pass(_) | Stmt::IpyEscapeCommand(_) => node!(self, "Pass", range),
        }
    }

    fn pattern(&mut self, pattern: &Pattern) -> Value {
        let range = pattern.range();
        match pattern {
            Pattern::MatchValue(it) => node!(self, "MatchValue", range, value: it.value),
            Pattern::MatchSingleton(it) => {
                node!(self, "MatchSingleton", range, value: super::super::pattern::singleton(it.value))
            }
            Pattern::MatchSequence(it) => node!(self, "MatchSequence", range, patterns: it.patterns),
            Pattern::MatchMapping(it) => {
                node!(self, "MatchMapping", range, keys: it.keys, patterns: it.patterns, rest: it.rest)
            }
            Pattern::MatchClass(it) => {
                let (names, patterns): (Vec<_>, Vec<_>) =
                    it.arguments.keywords.iter().map(|it| (&it.attr, &it.pattern)).unzip();
                node! {
                    self, "MatchClass", range,
                    cls: it.cls, patterns: it.arguments.patterns, kwd_attrs: names, kwd_patterns: patterns,
                }
            }
            Pattern::MatchStar(it) => node!(self, "MatchStar", range, name: it.name),
            Pattern::MatchAs(it) => node!(self, "MatchAs", range, pattern: it.pattern, name: it.name),
            Pattern::MatchOr(it) => node!(self, "MatchOr", range, patterns: it.patterns),
        }
    }
}
