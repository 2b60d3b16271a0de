//! `defined?`.

use dlr_core::{Expr, Variable};
use ruby_prism::Node;

use super::literals::{frozen_string, symbol};
use super::{Lowering, is_nil, match_node, name, support};
use crate::binders::{HasConstant, HasIvar};
use crate::support::defined;

impl Lowering<'_> {
    pub(super) fn defined(&mut self, node: &Node) -> Expr {
        let (test, description) = self.definedness(node);
        Expr::if_then(test.catch(Variable::readonly(), Expr::constant(false)), frozen_string(description.as_bytes()))
    }

    /// A test of whether `node` is defined, which may raise, and what to call it if so.
    fn definedness(&mut self, node: &Node) -> (Expr, &'static str) {
        let yes = || Expr::constant(true);
        let found = match_node!(node, {
            as_parentheses_node(group) => {
                let body = group.body().and_then(|body| body.as_statements_node()).map(|body| body.body());
                match body.filter(|body| body.len() == 1).and_then(|body| body.first()) {
                    Some(only) => self.nested_definedness(&only),
                    None => (yes(), if group.body().is_some() { "expression" } else { "nil" }),
                }
            },
            as_nil_node(_) => (yes(), "nil"),
            as_self_node(_) => (yes(), "self"),
            as_local_variable_read_node(_) => (yes(), "local-variable"),
            as_it_local_variable_read_node(_) => (yes(), "local-variable"),
            as_instance_variable_read_node(ivar) => {
                (Expr::dynamic(HasIvar(name(ivar.name())), [self.this()]), "instance-variable")
            },
            as_global_variable_read_node(global) => {
                (support(defined::global, [symbol(&name(global.name()))]), "global-variable")
            },
            as_numbered_reference_read_node(_) => (!is_nil(self.value(node)), "global-variable"),
            as_back_reference_read_node(_) => (!is_nil(self.value(node)), "global-variable"),
            as_class_variable_read_node(variable) => {
                (support(defined::class_variable, [Expr::environment(), symbol(&name(variable.name()))]), "class variable")
            },
            as_constant_read_node(constant) => (Expr::dynamic(HasConstant(name(constant.name())), []), "constant"),
            as_constant_path_node(path) => {
                let has_scope = path.parent().map_or_else(yes, |parent| self.nested_definedness(&parent).0);
                let constant = symbol(&path.name().map(name).unwrap_or_default());
                let args = [Expr::environment(), self.constant_scope(path.parent()), constant];
                (has_scope.and(support(defined::constant, args)), "constant")
            },
            as_call_node(call) => {
                let parts = call.receiver().into_iter().chain(call.arguments().into_iter().flat_map(|list| list.arguments().iter()));
                let has_parts = parts.map(|part| self.nested_definedness(&part).0).fold(yes(), Expr::and);
                let receiver = match call.receiver() {
                    Some(receiver) => self.value(&receiver),
                    None => self.this(),
                };
                let is_implicit = call.receiver().is_none();
                let flags = [is_implicit, is_implicit && self.sees_scope()].map(Expr::constant);
                let args = [receiver, symbol(&name(call.name()))].into_iter().chain(flags).chain([self.this()]);
                (has_parts.and(support(defined::method, args)), "method")
            },
            as_array_node(list) => {
                (list.elements().iter().map(|part| self.nested_definedness(&part).0).fold(yes(), Expr::and), "expression")
            },
            as_yield_node(_) => (!is_nil(self.home().block.get()), "yield"),
            as_super_node(_) => self.super_definedness(),
            as_forwarding_super_node(_) => self.super_definedness(),
            as_true_node(_) => (yes(), "true"),
            as_false_node(_) => (yes(), "false"),
        });
        found.unwrap_or_else(|| {
            let outer_error = self.error.take();
            let is_assignment = self.write(node).is_some();
            self.error = outer_error;
            (yes(), if is_assignment { "assignment" } else { "expression" })
        })
    }

    fn nested_definedness(&mut self, node: &Node) -> (Expr, &'static str) {
        let mut description = "expression";
        let test = self.nested(node, |this| {
            let test;
            (test, description) = this.definedness(node);
            test
        });
        (test, description)
    }

    fn super_definedness(&mut self) -> (Expr, &'static str) {
        self.frame().function.uses_super = true;
        (support(defined::super_method, [Expr::environment(), self.this()]), "super")
    }
}
