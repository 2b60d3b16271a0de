//! Conditionals, loops and jumps.

use dlr_core::{Escape, Expr, Label, Variable};
use ruby_prism::{CaseNode, FlipFlopNode, ForNode, Node, StatementsNode};

use super::calls::{Arguments, array};
use super::literals::symbol;
use super::{Lowering, match_node, support};
use crate::binders::{Access, Target};
use crate::model::function::Kind;
use crate::support::{collections, exceptions};

pub(super) struct Loop {
    exit: Label,
    next: Label,
    redo: Option<Label>,
}

/// Jumps to the landing of `escape`, unless its method has returned.
fn leave_by(escape: Expr, value: Expr, reason: &str) -> Expr {
    value.bind(|value| {
        escape.bind(|escape| {
            let orphaned = support(exceptions::orphaned_jump, [symbol(reason), value.clone()]);
            Expr::if_else(escape.clone().load(Escape::IS_ACTIVE), escape.leave(value), orphaned)
        })
    })
}

impl Lowering<'_> {
    pub(super) fn control(&mut self, node: &Node) -> Option<Expr> {
        match_node!(node, {
            as_statements_node(statements) => self.statements(Some(statements)),
            as_parentheses_node(group) => self.optional(group.body()),
            as_if_node(choice) => {
                let test = self.condition(&choice.predicate());
                Expr::if_else(test, self.statements(choice.statements()), self.optional(choice.subsequent()))
            },
            as_unless_node(choice) => {
                let (test, otherwise) = (self.condition(&choice.predicate()), self.statements(choice.statements()));
                Expr::if_else(test, self.optional(choice.else_clause().map(|clause| clause.as_node())), otherwise)
            },
            as_else_node(clause) => self.statements(clause.statements()),
            as_and_node(both) => self.value(&both.left()).bind(|left| {
                Expr::if_else(left.clone().is_truthy(), self.value(&both.right()), left)
            }),
            as_or_node(either) => self.value(&either.left()).bind(|left| {
                Expr::if_else(left.clone().is_truthy(), left, self.value(&either.right()))
            }),
            as_while_node(w) => self.conditional_loop(&w.predicate(), true, w.statements(), w.is_begin_modifier()),
            as_until_node(u) => self.conditional_loop(&u.predicate(), false, u.statements(), u.is_begin_modifier()),
            as_for_node(each) => self.for_loop(&each),
            as_case_node(case) => self.case(&case),
            as_return_node(jump) => {
                let value = self.jump_value(jump.arguments());
                match self.frame().function.kind {
                    Kind::Block => leave_by(self.return_escape(), value, "return"),
                    _ => value.returned(),
                }
            },
            as_break_node(jump) => {
                let (value, frame) = (self.jump_value(jump.arguments()), self.frame());
                match frame.loops.last() {
                    Some(enclosing) => enclosing.exit.goto(value),
                    None if frame.function.kind != Kind::Block => value.returned(),
                    None => leave_by(frame.break_escape.get_or_insert_with(Variable::readonly).get(), value, "break"),
                }
            },
            as_next_node(jump) => {
                let value = self.jump_value(jump.arguments());
                match self.frame().loops.last() {
                    Some(enclosing) => enclosing.next.goto(value),
                    None => value.returned(),
                }
            },
            as_redo_node(_) => {
                let frame = self.frame();
                let label = frame.loops.last_mut().map_or(&mut frame.redo, |enclosing| &mut enclosing.redo);
                label.get_or_insert_with(|| Label::new("redo")).goto(Expr::nil())
            },
            as_flip_flop_node(range) => self.flip_flop(&range),
            as_begin_node(begin) => self.begin(&begin),
            as_rescue_modifier_node(rescue) => self.rescue_modifier(&rescue),
            as_retry_node(_) => self.retry(node),
            as_defined_node(query) => self.defined(&query.value()),
            as_case_match_node(case) => self.case_in(&case),
            as_match_predicate_node(test) => self.value(&test.value()).bind(|value| self.pattern(&test.pattern(), value)),
            as_match_required_node(test) => self.required_match(&test),
        })
    }

    /// A tree that yields true or false.
    pub(super) fn condition(&mut self, node: &Node) -> Expr {
        let inner = node.as_parentheses_node().and_then(|group| group.body()?.as_statements_node());
        if let Some(only) = inner.filter(|inner| inner.body().len() == 1).and_then(|inner| inner.body().first()) {
            return self.nested(node, |this| this.condition(&only));
        }
        let test = match_node!(node, {
            as_and_node(both) => self.nested(node, |this| this.condition(&both.left()).and(this.condition(&both.right()))),
            as_or_node(either) => {
                self.nested(node, |this| this.condition(&either.left()).or(this.condition(&either.right())))
            },
            as_true_node(_) => Expr::constant(true),
        });
        test.unwrap_or_else(|| self.value(node).is_truthy())
    }

    fn conditional_loop(&mut self, test: &Node, goes_on: bool, body: Option<StatementsNode>, runs_first: bool) -> Expr {
        let (exit, next) = (Label::new("break"), Label::new("next"));
        self.frame().loops.push(Loop { exit: exit.clone(), next: next.clone(), redo: None });
        let test = self.condition(test).at_line(self.line(test));
        let mut body = self.sequence(body, false);
        if let Some(redo) = self.frame().loops.pop().and_then(|finished| finished.redo) {
            body = Expr::repeat(redo.around(next.goto(body)));
        }
        let check = Expr::if_then(if goes_on { !test } else { test }, exit.goto(Expr::nil()));
        let turn = if runs_first {
            Expr::sequence([next.around(body), next.around(check)])
        } else {
            next.around(Expr::sequence([check, body]))
        };
        exit.around(Expr::repeat(turn))
    }

    fn for_loop(&mut self, each: &ForNode) -> Expr {
        let (node, collection) = (each.as_node(), self.value(&each.collection()));
        self.enter_block(Kind::Block, &node, None);
        let element = self.implicit_parameter(".element".into());
        self.frame().function.signature.packs_arguments = each.index().as_multi_target_node().is_some();
        let (assign, body) = (self.assign(&each.index(), element.get()), self.statements(each.statements()));
        let body = Expr::sequence([assign, self.redoable(body)]);
        let block = self.leave_block(&node, body);
        let arguments = Arguments { block: Some(block.closure), ..Arguments::default() };
        let call = arguments.send(Target::Method("each".into(), Access::Public), collection);
        block.break_escape.into_iter().fold(call, |call, escape| Expr::landing(escape, call))
    }

    fn case(&mut self, case: &CaseNode) -> Expr {
        let (subject, done) = (case.predicate().map(|subject| self.value(&subject)), Label::new("case"));
        let has_subject = subject.is_some();
        subject.unwrap_or_else(Expr::nil).bind(|subject| {
            let mut steps = Vec::new();
            for clause in case.conditions().iter().filter_map(|clause| clause.as_when_node()) {
                let conditions = clause.conditions();
                let tests = conditions.iter().map(|test| self.when(&test, has_subject.then(|| subject.clone())));
                let test = tests.reduce(Expr::or).unwrap_or_else(|| Expr::constant(false));
                steps.push(Expr::if_then(test, done.goto(self.statements(clause.statements()))));
            }
            steps.push(self.optional(case.else_clause().map(|clause| clause.as_node())));
            done.around(Expr::sequence(steps))
        })
    }

    fn when(&mut self, test: &Node, subject: Option<Expr>) -> Expr {
        if test.as_splat_node().is_some() {
            let patterns = array(vec![self.element(test)]);
            return support(collections::any_case_equal, [patterns, subject.unwrap_or_else(Expr::missing)]);
        }
        match subject {
            Some(subject) => self.case_equal(test, subject),
            None => self.condition(test),
        }
    }

    pub(super) fn case_equal(&mut self, pattern: &Node, subject: Expr) -> Expr {
        let (receiver, target) = (self.compared(pattern), Target::Method("===".into(), Access::Private));
        self.tracking_match("===", receiver, Arguments::of([subject]), target).at_line(self.line(pattern)).is_truthy()
    }

    fn flip_flop(&mut self, range: &FlipFlopNode) -> Expr {
        let is_on = self.home().hidden.push_mut(Variable::temporary()).clone();
        let (starts, ends) = (self.optional(range.left()).is_truthy(), self.optional(range.right()).is_truthy());
        let yes = Expr::constant(true);
        let check_end = Expr::sequence([is_on.set(!ends), yes.clone()]);
        if range.is_exclude_end() {
            Expr::if_else(is_on.get().is_truthy(), check_end, is_on.set(starts))
        } else {
            is_on.get().is_truthy().or(starts).and(check_end)
        }
    }
}
