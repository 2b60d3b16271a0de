//! Assignment and deletion.

use dlr_core::{Expr, Prim, Variable};
use ruff_python_ast as ast;

use super::expression::operator;
use super::{Lowerer, span_of};
use crate::binders::{DelAttr, DelItem, GetAttr, GetItem, InPlace, SetAttr, SetItem, Unpack, site};

impl Lowerer {
    pub(super) fn assignment(&mut self, node: &ast::StmtAssign) -> Expr {
        let is_plain = |tuple: &ast::ExprTuple| !tuple.elts.iter().any(ast::Expr::is_starred_expr);
        match (&node.targets[..], &*node.value) {
            ([ast::Expr::Tuple(targets)], ast::Expr::Tuple(values))
                if targets.len() == values.len() && is_plain(targets) && is_plain(values) =>
            {
                let values = values.elts.iter().map(|value| self.expression(value)).collect();
                self.assign_each(&targets.elts, values)
            }
            ([target], value) => {
                let is_stable = value.as_name_expr().is_some_and(|name| self.is_plain_local(&name.id));
                let value = self.expression(value);
                self.assign_value(target, value, is_stable)
            }
            (targets, value) => self
                .expression(value)
                .bind(|value| Expr::sequence(targets.iter().map(|target| self.assign(target, value.clone())))),
        }
    }

    /// Evaluates `value`, then the parts of `target`, and assigns.
    pub(super) fn assign(&mut self, target: &ast::Expr, value: Expr) -> Expr {
        self.assign_value(target, value, false)
    }

    /// `is_stable` says that `value` only reads a local.
    fn assign_value(&mut self, target: &ast::Expr, value: Expr, is_stable: bool) -> Expr {
        let is_local = |it: &ast::Expr| it.as_name_expr().is_some_and(|name| self.is_plain_local(&name.id));
        let assignment = match target {
            ast::Expr::Name(name) => self.store_name(&name.id, value),
            ast::Expr::Attribute(node) => {
                let can_reorder = is_stable && is_local(&node.value);
                let store = |value| site(SetAttr(self.mangle(&node.attr)), [self.expression(&node.value), value]);
                evaluated_first(value, can_reorder, store)
            }
            ast::Expr::Subscript(node) => {
                let can_reorder = is_stable && is_local(&node.value) && is_local(&node.slice);
                let store = |value| site(SetItem, [self.expression(&node.value), self.expression(&node.slice), value]);
                evaluated_first(value, can_reorder, store)
            }
            ast::Expr::Starred(node) => self.assign(&node.value, value),
            ast::Expr::Tuple(ast::ExprTuple { elts, .. }) | ast::Expr::List(ast::ExprList { elts, .. }) => {
                let unpack = Unpack { count: elts.len(), star: elts.iter().position(ast::Expr::is_starred_expr) };
                site(unpack, [value]).bind(|items| {
                    let item = |index| Expr::prim(Prim::ListGet, [items.clone(), Expr::int(index as i64)]);
                    self.assign_each(elts, (0..elts.len()).map(item).collect())
                })
            }
            _ => unreachable!("the parser accepts no other target"),
        };
        assignment.at_span(span_of(target))
    }

    /// Evaluates all the values, then assigns them in order.
    fn assign_each(&mut self, targets: &[ast::Expr], values: Vec<Expr>) -> Expr {
        let temporaries: Vec<Variable> = values.iter().map(|_| Variable::temporary()).collect();
        let mut steps: Vec<Expr> =
            temporaries.iter().zip(values).map(|(temporary, value)| temporary.set(value)).collect();
        steps.extend(targets.iter().zip(&temporaries).map(|(target, it)| self.assign_value(target, it.get(), true)));
        Expr::scope(temporaries, Expr::sequence(steps))
    }

    pub(super) fn augmented_assignment(&mut self, node: &ast::StmtAugAssign) -> Expr {
        let updated = |this: &mut Self, old| site(InPlace(operator(node.op)), [old, this.expression(&node.value)]);
        match &*node.target {
            ast::Expr::Name(name) => {
                let old = self.load_name(&name.id);
                let new = updated(self, old);
                self.store_name(&name.id, new)
            }
            ast::Expr::Attribute(target) => self.expression(&target.value).bind(|object| {
                let name = self.mangle(&target.attr);
                let new = updated(self, site(GetAttr(name.clone()), [object.clone()]));
                site(SetAttr(name), [object, new])
            }),
            ast::Expr::Subscript(target) => self.expression(&target.value).bind(|object| {
                self.expression(&target.slice).bind(|index| {
                    let new = updated(self, site(GetItem, [object.clone(), index.clone()]));
                    site(SetItem, [object, index, new])
                })
            }),
            _ => unreachable!("the parser accepts no other target"),
        }
    }

    pub(super) fn delete(&mut self, target: &ast::Expr) -> Expr {
        match target {
            ast::Expr::Name(name) => self.delete_name(&name.id),
            ast::Expr::Attribute(node) => site(DelAttr(self.mangle(&node.attr)), [self.expression(&node.value)]),
            ast::Expr::Subscript(node) => site(DelItem, [self.expression(&node.value), self.expression(&node.slice)]),
            ast::Expr::Tuple(ast::ExprTuple { elts, .. }) | ast::Expr::List(ast::ExprList { elts, .. }) => {
                Expr::sequence(elts.iter().map(|element| self.delete(element)))
            }
            _ => unreachable!("the parser accepts no other target"),
        }
    }
}

fn evaluated_first(value: Expr, can_reorder: bool, store: impl FnOnce(Expr) -> Expr) -> Expr {
    if can_reorder { store(value) } else { value.bind(store) }
}
