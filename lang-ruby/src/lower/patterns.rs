//! Pattern matching. Each pattern becomes a test that assigns its variables as it goes.

use dlr_core::{Comparison, Expr, Label, List, Prim, Variable};
use ruby_prism::{ArrayPatternNode, CaseMatchNode, FindPatternNode, HashPatternNode, MatchRequiredNode, Node};

use super::calls::{Element, array, send};
use super::destructuring::element_or_nil;
use super::literals::symbol;
use super::{Lowering, is_nil, match_node, support};
use crate::binders::{Access, Deconstruct, Target};
use crate::support::{collections, patterns};

fn all(tests: impl IntoIterator<Item = Expr>) -> Expr {
    tests.into_iter().reduce(Expr::and).unwrap_or_else(|| Expr::constant(true))
}

fn count(count: usize) -> Expr {
    Expr::int(count as i64)
}

fn has_length(list: &Expr, comparison: Comparison, length: Expr) -> Expr {
    Expr::prim(Prim::IntCompare(comparison), [list.clone().load(List::LENGTH), length])
}

impl Lowering<'_> {
    pub(super) fn case_in(&mut self, case: &CaseMatchNode) -> Expr {
        let done = Label::new("case");
        self.optional(case.predicate()).bind(|subject| {
            let only =
                case.conditions().first().filter(|_| case.conditions().len() == 1 && case.else_clause().is_none());
            if let Some(clause) = only.and_then(|clause| clause.as_in_node()) {
                return Expr::sequence([self.demand(&clause.pattern(), subject), self.statements(clause.statements())]);
            }
            let mut steps = Vec::new();
            for clause in case.conditions().iter().filter_map(|clause| clause.as_in_node()) {
                let test = self.pattern(&clause.pattern(), subject.clone());
                steps.push(Expr::if_then(test, done.goto(self.statements(clause.statements()))));
            }
            steps.push(match case.else_clause() {
                Some(clause) => self.statements(clause.statements()),
                None => support(patterns::no_match, [subject]),
            });
            done.around(Expr::sequence(steps))
        })
    }

    pub(super) fn required_match(&mut self, test: &MatchRequiredNode) -> Expr {
        self.value(&test.value()).bind(|value| self.demand(&test.pattern(), value))
    }

    /// Matches, or raises an error that says which part did not.
    fn demand(&mut self, pattern: &Node, subject: Expr) -> Expr {
        let mismatch = Variable::temporary();
        let outer = self.mismatch.replace(mismatch.clone());
        let test = self.pattern(pattern, subject.clone());
        self.mismatch = outer;
        let fail = super::literals::kernel_call("__fail_pattern", [subject, mismatch.get()]);
        Expr::let_in(mismatch, Expr::nil(), Expr::if_then(!test, fail))
    }

    /// `test`, which notes the `kind` of its failure and some `details` if that is wanted.
    fn noting(&self, test: Expr, kind: &str, details: impl IntoIterator<Item = Expr>) -> Expr {
        let Some(mismatch) = &self.mismatch else { return test };
        let note = array([symbol(kind)].into_iter().chain(details).map(Element::One).collect());
        test.or(Expr::sequence([mismatch.set(note), Expr::constant(false)]))
    }

    fn value_pattern(&mut self, pattern: &Node, subject: Expr) -> Expr {
        if self.mismatch.is_none() {
            return self.case_equal(pattern, subject);
        }
        self.value(pattern).bind(|pattern| {
            let target = Target::Method("===".into(), Access::Private);
            let test =
                self.tracking_match("===", pattern.clone(), super::calls::Arguments::of([subject.clone()]), target);
            self.noting(test.is_truthy(), "value", [pattern, subject])
        })
    }

    /// `subject` has no effects.
    pub(super) fn pattern(&mut self, node: &Node, subject: Expr) -> Expr {
        self.nested(node, |this| {
            let given = subject.clone();
            let test = match_node!(node, {
                as_local_variable_target_node(_) => Expr::sequence([this.assign(node, given), Expr::constant(true)]),
                as_implicit_node(implicit) => this.pattern(&implicit.value(), given),
                as_parentheses_node(group) => all(group.body().map(|body| this.pattern(&body, given))),
                as_statements_node(group) => all(group.body().first().map(|body| this.pattern(&body, given))),
                as_if_node(guarded) => {
                    let test = all(guarded.statements().map(|pattern| this.pattern(&pattern.as_node(), given)));
                    let guard = this.condition(&guarded.predicate());
                    test.and(this.noting(guard, "guard", []))
                },
                as_unless_node(guarded) => {
                    let test = all(guarded.statements().map(|pattern| this.pattern(&pattern.as_node(), given)));
                    let guard = !this.condition(&guarded.predicate());
                    test.and(this.noting(guard, "guard", []))
                },
                as_alternation_pattern_node(either) => {
                    this.pattern(&either.left(), given.clone()).or(this.pattern(&either.right(), given))
                },
                as_capture_pattern_node(capture) => {
                    this.pattern(&capture.value(), given.clone()).and(this.pattern(&capture.target().as_node(), given))
                },
                as_pinned_variable_node(pinned) => this.value_pattern(&pinned.variable(), given),
                as_pinned_expression_node(pinned) => this.value_pattern(&pinned.expression(), given),
                as_array_pattern_node(list) => this.array_pattern(&list, given),
                as_find_pattern_node(list) => this.find_pattern(&list, given),
                as_hash_pattern_node(table) => this.hash_pattern(&table, given),
            });
            test.unwrap_or_else(|| this.value_pattern(node, subject))
        })
    }

    fn part(&mut self, pattern: &Node, part: Expr) -> Expr {
        part.bind(|part| self.pattern(pattern, part))
    }

    /// Tests the class, then the result of `deconstruct`, which is nil if the subject has no such form.
    fn deconstructed(
        &mut self,
        class: Option<Node>,
        subject: Expr,
        (method, deconstruct): (&str, Expr),
        test: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        let class = class.map(|class| self.value_pattern(&class, subject.clone()));
        let rest =
            deconstruct.bind(|parts| self.noting(!is_nil(parts.clone()), method, [subject]).and(test(self, parts)));
        all(class.into_iter().chain([rest]))
    }

    fn array_pattern(&mut self, pattern: &ArrayPatternNode, subject: Expr) -> Expr {
        let deconstruct = Expr::dynamic(Deconstruct::Elements, [subject.clone()]);
        self.deconstructed(pattern.constant(), subject, ("deconstruct", deconstruct), |this, list| {
            let (before, after) = (pattern.requireds().len(), pattern.posts().len());
            let comparison = if pattern.rest().is_some() { Comparison::GreaterOrEqual } else { Comparison::Equal };
            let details = [list.clone(), count(before + after), Expr::constant(pattern.rest().is_some())];
            let mut tests = vec![this.noting(has_length(&list, comparison, count(before + after)), "length", details)];
            for (index, element) in pattern.requireds().iter().enumerate() {
                tests.push(this.part(&element, element_or_nil(&list, count(index))));
            }
            if let Some(rest) = pattern.rest().and_then(|rest| rest.as_splat_node()?.expression()) {
                tests.push(this.part(&rest, support(collections::middle, [list.clone(), count(before), count(after)])));
            }
            for (index, element) in pattern.posts().iter().enumerate() {
                let args = [list.clone(), count(before), count(after), count(index)];
                tests.push(this.part(&element, support(collections::after_middle, args)));
            }
            all(tests)
        })
    }

    fn find_pattern(&mut self, pattern: &FindPatternNode, subject: Expr) -> Expr {
        let deconstruct = Expr::dynamic(Deconstruct::Elements, [subject.clone()]);
        self.deconstructed(pattern.constant(), subject, ("deconstruct", deconstruct), |this, list| {
            let (start, done, width) = (Variable::temporary(), Label::new("found"), pattern.requireds().len());
            let at = |offset| Expr::prim(Prim::IntAdd, [start.get(), count(offset)]);
            let elements = pattern.requireds().iter().enumerate();
            let mut tests: Vec<_> = elements.map(|(i, part)| this.part(&part, element_or_nil(&list, at(i)))).collect();
            tests.extend(pattern.left().expression().map(|left| this.part(&left, send(list.clone(), "take", [at(0)]))));
            tests.extend(
                pattern.right().expression().map(|right| this.part(&right, send(list.clone(), "drop", [at(width)]))),
            );
            let turn = Expr::sequence([
                Expr::if_then(has_length(&list, Comparison::Less, at(width)), done.goto(Expr::constant(false))),
                Expr::if_then(all(tests), done.goto(Expr::constant(true))),
                start.set(at(1)),
            ]);
            this.noting(Expr::let_in(start, count(0), done.around(Expr::repeat(turn))), "find", [list])
        })
    }

    fn hash_pattern(&mut self, pattern: &HashPatternNode, subject: Expr) -> Expr {
        let mut pairs = Vec::new();
        for element in &pattern.elements() {
            let Some((key, value)) =
                element.as_assoc_node().and_then(|pair| Some((pair.key().as_symbol_node()?, pair.value())))
            else {
                return self.unsupported(&element);
            };
            pairs.push((symbol(&String::from_utf8_lossy(key.unescaped())), value));
        }
        let keys: Vec<_> = pairs.iter().map(|(key, _)| key.clone()).collect();
        let rest = pattern.rest().and_then(|rest| rest.as_assoc_splat_node()?.value());
        let is_exact = pattern.rest().map_or(pairs.is_empty(), |rest| rest.as_no_keywords_parameter_node().is_some());
        let wanted = if rest.is_some() { Expr::nil() } else { array(keys.iter().cloned().map(Element::One).collect()) };
        let deconstruct = Expr::dynamic(Deconstruct::Keys, [subject.clone(), wanted]);
        self.deconstructed(pattern.constant(), subject, ("deconstruct_keys", deconstruct), |this, table| {
            let mut tests = Vec::new();
            for (key, value) in &pairs {
                let has_key = send(table.clone(), "key?", [key.clone()]).is_truthy();
                tests.push(this.noting(has_key, "key", [key.clone(), table.clone()]));
                tests.push(this.part(value, send(table.clone(), "[]", [key.clone()])));
            }
            if is_exact {
                let details = [table.clone(), array(keys.iter().cloned().map(Element::One).collect())];
                tests.push(this.noting(send(table.clone(), "size", []).same(count(keys.len())), "rest", details));
            }
            tests.extend(rest.map(|rest| this.part(&rest, send(table, "except", keys))));
            all(tests)
        })
    }
}
