//! `rescue`, `ensure` and `retry`.

use dlr_core::{Expr, Label, Variable};
use ruby_prism::{BeginNode, Node, RescueModifierNode, RescueNode};

use super::calls::array;
use super::{Lowering, is_nil, mentions, support};
use crate::support::exceptions;

/// Runs `body` with `exception` in `$!`.
fn handling(exception: Expr, body: Expr) -> Expr {
    let replace = |exception| support(|cx, args| Ok(cx.replace_handled_exception(args[0])), [exception]);
    replace(exception).bind(|outer| body.finally(replace(outer)))
}

impl Lowering<'_> {
    pub(super) fn begin(&mut self, begin: &BeginNode) -> Expr {
        let mut body = self.statements(begin.statements());
        if let Some(first) = begin.rescue_clause() {
            let otherwise = begin.else_clause().map(|clause| clause.as_node());
            body = self.rescuing(body, otherwise, |this, exception| this.rescue_clauses(first, exception));
        }
        let Some(clause) = begin.ensure_clause() else { return body };
        let cleanup = self.sequence(clause.statements(), false);
        let text = clause.location().as_slice();
        if !mentions(text, "$!") && !mentions(text, "raise") {
            return body.finally(cleanup);
        }
        let passing = Variable::readonly();
        let current = Expr::if_else(is_nil(passing.get()), self.read_global("$!".into()), passing.get());
        body.finally_with(passing, handling(current, cleanup))
    }

    pub(super) fn rescue_modifier(&mut self, rescue: &RescueModifierNode) -> Expr {
        let body = self.value(&rescue.expression());
        self.rescuing(body, None, |this, exception| {
            let is_standard = support(exceptions::is_standard_error, [exception.clone()]);
            Expr::if_else(is_standard, this.value(&rescue.rescue_expression()), exception.rethrow())
        })
    }

    fn rescuing(&mut self, body: Expr, otherwise: Option<Node>, handler: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        let (exception, done) = (Variable::readonly(), Label::new("rescued"));
        self.frame().retries.push((Label::new("retry"), false));
        let handler = handling(exception.get(), handler(self, exception.get()));
        let retry = self.frame().retries.pop().filter(|&(_, is_used)| is_used);
        let attempt = match otherwise {
            Some(otherwise) => Expr::sequence([body.catch(exception, done.goto(handler)), self.value(&otherwise)]),
            None => body.catch(exception, handler),
        };
        done.around(match retry {
            Some((retry, _)) => Expr::repeat(retry.around(done.goto(attempt))),
            None => attempt,
        })
    }

    fn rescue_clauses(&mut self, first: RescueNode, exception: Expr) -> Expr {
        let clause = |clause: RescueNode| {
            let test = if clause.exceptions().is_empty() {
                support(exceptions::is_standard_error, [exception.clone()])
            } else {
                let classes = array(clause.exceptions().iter().map(|class| self.element(&class)).collect());
                support(exceptions::is_rescued_by, [exception.clone(), classes])
            };
            let assign = clause.reference().map(|target| self.assign(&target, exception.clone()));
            let body = Expr::sequence(assign.into_iter().chain([self.statements(clause.statements())]));
            (test.at_line(self.line(&clause.as_node())), body)
        };
        let clauses: Vec<_> = std::iter::successors(Some(first), RescueNode::subsequent).map(clause).collect();
        clauses.into_iter().rfold(exception.rethrow(), |rest, (test, body)| Expr::if_else(test, body, rest))
    }

    pub(super) fn retry(&mut self, node: &Node) -> Expr {
        let Some((label, is_used)) = self.frame().retries.last_mut() else {
            return self.fail(node, "Invalid retry without rescue".into());
        };
        *is_used = true;
        label.goto(Expr::nil())
    }
}
