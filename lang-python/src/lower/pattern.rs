//! `match`.

use dlr_core::{Expr, Label, Name, Prim, Value, Variable};
use ruff_python_ast::{self as ast, CmpOp, Pattern};

use super::Lowerer;
use super::expression::comparison;
use crate::binders::{MatchClass, MatchSequence, native, site};
use crate::runtime::patterns;

pub(super) fn singleton(written: ast::Singleton) -> Value {
    match written {
        ast::Singleton::None => Value::NIL,
        ast::Singleton::True => Value::TRUE,
        ast::Singleton::False => Value::FALSE,
    }
}
impl Lowerer {
    pub(super) fn match_statement(&mut self, node: &ast::StmtMatch) -> Expr {
        let end = Label::new("matched");
        self.expression(&node.subject).bind(|subject| {
            let mut case = |case: &ast::MatchCase| {
                self.optionally(|this| {
                    let matches = this.whole_pattern(&case.pattern, subject.clone());
                    let test = case.guard.iter().fold(matches, |test, guard| test.and(this.condition(guard)));
                    Expr::if_then(test, Expr::sequence([this.block(&case.body), end.goto(Expr::nil())]))
                })
            };
            end.around(Expr::sequence(node.cases.iter().map(&mut case)))
        })
    }

    fn whole_pattern(&mut self, pattern: &Pattern, subject: Expr) -> Expr {
        let matches = self.pattern(pattern, subject);
        let captures = std::mem::take(&mut self.body.captures);
        let stores = captures.iter().map(|(name, held)| self.store_name(name, held.get()));
        let bind = Expr::sequence(stores.chain([Expr::constant(true)]));
        Expr::scope(captures.into_values(), matches.and(bind))
    }
    /// Whether `subject`, which has no effects, matches.
    fn pattern(&mut self, pattern: &Pattern, subject: Expr) -> Expr {
        self.located(pattern, |this| match pattern {
            Pattern::MatchValue(node) => comparison(CmpOp::Eq, subject, this.expression(&node.value), true),
            Pattern::MatchSingleton(node) => subject.same(Expr::constant(singleton(node.value))),
            Pattern::MatchAs(node) => {
                let test = node.pattern.as_ref().map(|inner| this.pattern(inner, subject.clone()));
                test.into_iter().rfold(this.capture(node.name.as_ref(), subject), |capture, test| test.and(capture))
            }
            Pattern::MatchStar(node) => this.capture(node.name.as_ref(), subject),
            Pattern::MatchOr(node) => {
                let alternatives =
                    node.patterns.iter().map(|it| this.optionally(|this| this.pattern(it, subject.clone())));
                alternatives.fold(Expr::constant(false), Expr::or)
            }
            Pattern::MatchSequence(node) => {
                let star = node.patterns.iter().position(Pattern::is_match_star);
                let is_ignored = |pattern: &Pattern| {
                    pattern.as_match_as().is_some_and(|it| it.name.is_none())
                        || pattern.as_match_star().is_some_and(|star| star.name.is_none())
                };
                let wanted = node.patterns.iter().map(|pattern| !is_ignored(pattern)).collect();
                this.parts(site(MatchSequence { wanted, star }, [subject]), &node.patterns, None)
            }
            Pattern::MatchMapping(node) => {
                let has_rest = node.rest.is_some();
                let operands = std::iter::once(subject).chain(node.keys.iter().map(|key| this.expression(key)));
                let parts = native(
                    "match_mapping",
                    move |cx, args| patterns::mapping(cx, args[0], &args[1..], has_rest),
                    operands,
                );
                this.parts(parts, &node.patterns, node.rest.as_ref())
            }
            Pattern::MatchClass(node) => {
                let ast::PatternArguments { patterns: positional, keywords, .. } = &node.arguments;
                let names = keywords.iter().map(|it| Name::new(&it.attr)).collect();
                let operands = [subject, this.expression(&node.cls)];
                let parts = site(MatchClass { positional: positional.len(), keywords: names }, operands);
                this.parts(parts, positional.iter().chain(keywords.iter().map(|keyword| &keyword.pattern)), None)
            }
        })
    }

    /// `parts` yields nil, or a list with a value for each pattern and then one for `rest`.
    fn parts<'a>(
        &mut self,
        parts: Expr,
        patterns: impl IntoIterator<Item = &'a Pattern>,
        rest: Option<&ast::Identifier>,
    ) -> Expr {
        parts.bind(|parts| {
            let mut indices = 0..;
            let mut part = || Expr::prim(Prim::ListGet, [parts.clone(), Expr::int(indices.next().unwrap_or_default())]);
            let tests = patterns.into_iter().map(|pattern| part().bind(|part| self.pattern(pattern, part)));
            let test = tests.fold(parts.clone().is_truthy(), Expr::and);
            test.and(self.capture(rest, part()))
        })
    }

    fn capture(&mut self, name: Option<&ast::Identifier>, value: Expr) -> Expr {
        let held =
            name.map(|name| self.body.captures.entry(Name::new(name)).or_insert_with(Variable::temporary).set(value));
        Expr::sequence(held.into_iter().chain([Expr::constant(true)]))
    }
}
