//! Comprehensions, which run in the frame around them, and generator expressions.

use dlr_core::{Expr, Prim};
use ruff_python_ast as ast;

use super::bindings::Bindings;
use super::names::{Scope, ScopeKind};
use super::{Lowerer, span_of};
use crate::binders::{Build, native, site};
use crate::objects::{CodeInfo, CodeKind};
use crate::runtime::displays;

impl Lowerer {
    pub(super) fn list_comprehension(&mut self, node: &ast::ExprListComp) -> Expr {
        self.comprehension(&node.generators, site(Build::List(0), []), |this, list| {
            Expr::prim(Prim::ListPush, [list, this.expression(&node.elt)])
        })
    }

    pub(super) fn set_comprehension(&mut self, node: &ast::ExprSetComp) -> Expr {
        let empty = native("new_set", displays::set_from_list, [site(Build::List(0), [])]);
        self.comprehension(&node.generators, empty, |this, set| {
            native("add", displays::add, [set, this.expression(&node.elt)])
        })
    }

    pub(super) fn dict_comprehension(&mut self, node: &ast::ExprDictComp) -> Expr {
        self.comprehension(&node.generators, native("new_dict", displays::dict_from_pairs, []), |this, dict| {
            native(
                "insert",
                displays::insert,
                [dict, this.optional_expression(node.key.as_deref()), this.expression(&node.value)],
            )
        })
    }

    pub(super) fn generator_expression(&mut self, node: &ast::ExprGenerator) -> Expr {
        let clauses = &node.generators;
        let inner = clauses.iter().flat_map(|clause| &clause.ifs).chain(clauses[1..].iter().map(|clause| &clause.iter));
        let Bindings { has_await, reads_frame, .. } = Bindings::of_expressions(inner.chain([&*node.elt]));
        let is_async = has_await || clauses.iter().any(|it| it.is_async);
        let kind = if is_async { CodeKind::AsyncGenerator } else { CodeKind::Generator };
        let (info, line) = (CodeInfo::new(kind, self.qualify("<genexpr>")), self.line);
        self.outermost_iterator(clauses).bind(|iterator| {
            let assigned = self.body.assigned.clone();
            self.nested(Scope { reads_frame, ..self.comprehension_scope(clauses) }, |this| {
                this.body.assigned = assigned;
                this.resumable(info, "<genexpr>", line, |this| {
                    let loops = this.clauses(iterator, clauses, &mut |this| {
                        let element = this.expression(&node.elt);
                        this.yield_value(element)
                    });
                    Expr::sequence([loops, Expr::missing()])
                })
            })
        })
    }

    fn comprehension(
        &mut self,
        clauses: &[ast::Comprehension],
        empty: Expr,
        add: impl Fn(&mut Self, Expr) -> Expr,
    ) -> Expr {
        self.outermost_iterator(clauses).bind(|iterator| {
            empty.bind(|collection| {
                self.scopes.push(self.comprehension_scope(clauses));
                let loops =
                    self.optionally(|this| this.clauses(iterator, clauses, &mut |this| add(this, collection.clone())));
                let variables = self.scopes.pop().expect("it was just pushed").declarations();
                // Frames show named variables for as long as they have values.
                let forget: Vec<Expr> = variables.iter().map(|variable| variable.set(Expr::missing())).collect();
                let is_captured = has_closures(&loops);
                let steps = std::iter::once(loops).chain(forget.into_iter().filter(|_| !is_captured));
                Expr::sequence([Expr::scope(variables, Expr::sequence(steps)), collection])
            })
        })
    }

    fn outermost_iterator(&mut self, clauses: &[ast::Comprehension]) -> Expr {
        let iterable = self.expression(&clauses[0].iter);
        self.iterator(iterable, clauses[0].is_async).at_span(span_of(&clauses[0].iter))
    }

    fn comprehension_scope(&self, clauses: &[ast::Comprehension]) -> Scope {
        let mut scope = Scope::new(ScopeKind::Comprehension, self.scope().prefix.clone());
        self.declare(&mut scope, Bindings::of_expressions(clauses.iter().map(|clause| &clause.target)));
        scope
    }

    fn clauses(
        &mut self,
        iterator: Expr,
        clauses: &[ast::Comprehension],
        element: &mut dyn FnMut(&mut Self) -> Expr,
    ) -> Expr {
        let (clause, rest) = clauses.split_first().expect("a comprehension has a clause");
        self.for_each(iterator, clause.is_async, &clause.target, |this| {
            let test = clause.ifs.iter().map(|condition| this.condition(condition)).reduce(Expr::and);
            let body = if rest.is_empty() {
                element(this)
            } else {
                let iterator = this.outermost_iterator(rest);
                this.clauses(iterator, rest, element)
            };
            match test {
                Some(test) => Expr::if_then(test, body),
                None => body,
            }
        })
        .at_span(span_of(&clause.iter))
    }
}

fn has_closures(tree: &Expr) -> bool {
    matches!(tree.node(), dlr_core::Node::Lambda(_)) || tree.children().iter().any(has_closures)
}
