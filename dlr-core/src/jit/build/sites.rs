//! Inlining a call site's rules. They are the type profile, and the code.

use std::rc::Rc;

use smallvec::smallvec;

use super::{Builder, Cursor, Fallback, Outcomes};
use crate::jit::exit::ExitKind;
use crate::jit::graph::{Args, Callee, End, Id, Op};
use crate::sites::{Action, Key, Rule, Site, Term};
use crate::{Prim, Value};

/// The most rules that are inlined at a site which also needs a call for the others.
const MAX_RULES_BEFORE_CALL: usize = 4;

/// What the terms of one rule can refer to.
struct Operands {
    args: Args,
    locals: Args,
}

/// Where a failed test goes: the paths gathered for the next rule, or `None` for an exit.
type Misses<'a> = Option<&'a mut Vec<Cursor>>;

impl Builder<'_> {
    pub(super) fn call_site(&mut self, cursor: Cursor, index: usize, args: &[Id]) -> Outcomes {
        let code = self.current().code;
        let site = &code.get(self.cx).sites[index];
        let (rules, is_complete) = self.choose_rules(&cursor, site, args);
        let calls_site = !is_complete || site.has_failed.get() || self.plan.fallback != Fallback::Exit;
        let alternatives = self.alternatives.saturating_mul(rules.len());
        let (mut outcomes, mut next) = (Outcomes::new(), Some(cursor));
        for (position, rule) in rules.iter().enumerate() {
            let Some(cursor) = next.take() else { break };
            let mut misses = Vec::new();
            let is_last_resort = position + 1 == rules.len() && !calls_site;
            let mut operands = Operands { args: args.into(), locals: Args::new() };
            if let Some(cursor) = self.test_rule(cursor, rule, &mut operands, (!is_last_resort).then_some(&mut misses))
            {
                rule.assumptions.iter().for_each(|assumption| self.assume(assumption));
                let outer = std::mem::replace(&mut self.alternatives, alternatives);
                outcomes.extend(self.perform(cursor, &rule.action, &mut operands));
                self.alternatives = outer;
            }
            next = self.join_cursors(misses);
        }
        match next {
            Some(cursor) if calls_site => outcomes.extend(self.call(cursor, Callee::Site(code, index), args)),
            Some(cursor) => self.leave_to_interpreter(&cursor, ExitKind::Guard),
            None => {}
        }
        outcomes
    }

    /// The rules that may apply here, and whether they are all that the site has needed for such arguments.
    fn choose_rules(&mut self, cursor: &Cursor, site: &Site, args: &[Id]) -> (Vec<Rc<Rule>>, bool) {
        let may_apply = |this: &mut Self, rule: &Rc<Rule>| {
            rule.is_valid()
                && rule
                    .guards
                    .iter()
                    .all(|&(index, shape)| this.known_shape(cursor, args[index]).is_none_or(|known| known == shape))
        };
        let mut rules = site.rules.borrow().clone();
        rules.retain(|rule| may_apply(self, rule));
        if !site.is_megamorphic() {
            return (rules, true);
        }
        // A site that many callers share may still see only one shape from this one.
        let first = args.first().copied();
        let identity = first.and_then(|first| self.graph.as_constant(first)).map(Key::Identity);
        let shape = first.and_then(|first| self.known_shape(cursor, first)).map(Key::Shape);
        for key in identity.into_iter().chain(shape) {
            let mut shared = site.canonical.get().map_or_else(Vec::new, |canonical| canonical.rules_for(self.cx, key));
            shared.retain(|rule| may_apply(self, rule));
            if !shared.is_empty() {
                rules = shared;
                break;
            }
        }
        if rules.len() > MAX_RULES_BEFORE_CALL {
            rules.clear();
        }
        (rules, false)
    }

    /// Returns where the rule's test has passed, if it can.
    fn test_rule(
        &mut self,
        mut cursor: Cursor,
        rule: &Rule,
        operands: &mut Operands,
        mut misses: Misses,
    ) -> Option<Cursor> {
        for &(index, shape) in &rule.guards {
            let test = self.has_shape(&mut cursor, operands.args[index], shape);
            cursor = self.require(cursor, test, true, misses.as_deref_mut())?;
            if self.graph.as_constant(test).is_none() {
                cursor.learn_shape(operands.args[index], shape);
                self.assume_lasting(operands.args[index], shape);
            }
        }
        for &(index, value) in &rule.identities {
            let value = self.constant(value);
            let test = self.prim(&mut cursor, Prim::Same, &[operands.args[index], value]);
            cursor = self.require(cursor, test, true, misses.as_deref_mut())?;
            operands.args[index] = value;
        }
        rule.conditions.iter().try_fold(cursor, |cursor, condition| {
            self.require_term(cursor, condition, true, operands, misses.as_deref_mut())
        })
    }

    fn require_term(
        &mut self,
        mut cursor: Cursor,
        term: &Term,
        outcome: bool,
        operands: &mut Operands,
        mut misses: Misses,
    ) -> Option<Cursor> {
        match term {
            Term::Prim(Prim::Not, parts) => self.require_term(cursor, &parts[0], !outcome, operands, misses),
            Term::If(parts) if outcome && parts[2] == Term::Constant(Value::FALSE) => {
                let cursor = self.require_term(cursor, &parts[0], true, operands, misses.as_deref_mut())?;
                self.require_term(cursor, &parts[1], true, operands, misses)
            }
            Term::Prim(Prim::HasShape(shape), parts) if outcome => {
                let value = self.term_value(&mut cursor, &parts[0], operands);
                let test = self.has_shape(&mut cursor, value, *shape);
                let mut cursor = self.require(cursor, test, true, misses)?;
                cursor.learn_shape(value, *shape);
                self.assume_lasting(value, *shape);
                Some(cursor)
            }
            _ => {
                let test = self.term_value(&mut cursor, term, operands);
                self.require(cursor, test, outcome, misses)
            }
        }
    }

    fn require(&mut self, mut cursor: Cursor, test: Id, outcome: bool, misses: Misses) -> Option<Cursor> {
        if let Some(misses) = misses {
            let [if_true, if_false] = self.fork(cursor, test);
            let (passed, failed) = if outcome { (if_true, if_false) } else { (if_false, if_true) };
            misses.extend(failed);
            return passed;
        }
        let (test, outcome) = self.graph.strip_negations(test, outcome);
        match self.graph.as_constant(test).map(|value| (value != Value::FALSE) == outcome) {
            Some(true) => {}
            Some(false) => {
                self.graph[cursor.block].end = End::Exit(self.checkpoint(&mut cursor));
                return None;
            }
            None => {
                let exit = self.checkpoint(&mut cursor);
                self.emit_with_exit(&cursor, Op::Guard(outcome), &[test], exit);
            }
        }
        Some(cursor)
    }

    fn perform(&mut self, mut cursor: Cursor, action: &Action, operands: &mut Operands) -> Outcomes {
        match action {
            Action::Value(term) => self.term(cursor, term, operands),
            Action::Call(terms) => {
                let args = self.term_values(&mut cursor, terms, operands);
                self.call_closure(cursor, &args)
            }
            Action::Native(native, terms) => {
                let args = self.term_values(&mut cursor, terms, operands);
                self.call_native(cursor, native, &args)
            }
        }
    }

    /// The arms of a conditional stay apart, so that what follows can tell them apart for free.
    fn term(&mut self, mut cursor: Cursor, term: &Term, operands: &mut Operands) -> Outcomes {
        let value = match term {
            Term::Argument(index) => operands.args[*index],
            Term::Local(index) => operands.locals[*index],
            Term::Constant(value) => self.constant(*value),
            Term::Prim(prim, terms) => {
                let args = self.term_values(&mut cursor, terms, operands);
                self.prim(&mut cursor, *prim, &args)
            }
            Term::Let(_, parts) => {
                let value = self.term_value(&mut cursor, &parts[0], operands);
                operands.locals.push(value);
                let outcomes = self.term(cursor, &parts[1], operands);
                operands.locals.pop();
                return outcomes;
            }
            Term::If(parts) => {
                let mut sides = [Vec::new(), Vec::new()];
                for (cursor, condition) in self.term(cursor, &parts[0], operands) {
                    sides.iter_mut().zip(self.fork(cursor, condition)).for_each(|(side, cursor)| side.extend(cursor));
                }
                let mut outcomes = Outcomes::new();
                for (side, arm) in sides.into_iter().zip(&parts[1..]) {
                    outcomes.extend(
                        self.join_cursors(side).into_iter().flat_map(|cursor| self.term(cursor, arm, operands)),
                    );
                }
                return outcomes;
            }
            Term::Sequence(steps) => {
                let Some((last, steps)) = steps.split_last() else {
                    return smallvec![(cursor, self.constant(Value::NIL))];
                };
                self.term_values(&mut cursor, steps, operands);
                return self.term(cursor, last, operands);
            }
        };
        smallvec![(cursor, value)]
    }

    fn term_value(&mut self, cursor: &mut Cursor, term: &Term, operands: &mut Operands) -> Id {
        let outcomes = self.term(std::mem::replace(cursor, Cursor::new(cursor.block)), term, operands);
        let value;
        (*cursor, value) = self.join_outcomes(outcomes);
        value
    }

    fn term_values(&mut self, cursor: &mut Cursor, terms: &[Term], operands: &mut Operands) -> Args {
        terms.iter().map(|term| self.term_value(cursor, term, operands)).collect()
    }
}
