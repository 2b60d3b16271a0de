//! Expressions that are out of place.

use ruff_python_ast as ast;
use ruff_python_ast::visitor::{self, Visitor};

use super::{Checker, Kind};

const GENERATOR: &str = "generator expression";

impl<'a> Checker<'a> {
    pub(super) fn target(&mut self, target: &'a ast::Expr) {
        self.reject_if(target.is_starred_expr(), target, "starred assignment target must be in a list or tuple");
        self.visit_expr(target);
    }

    /// Visits the elements of a display or the arguments of a call, which may be starred.
    pub(super) fn elements(&mut self, elements: &'a [ast::Expr]) {
        elements
            .iter()
            .for_each(|element| self.visit_expr(element.as_starred_expr().map_or(element, |starred| &starred.value)));
    }

    pub(super) fn expression(&mut self, expression: &'a ast::Expr) {
        use ast::Expr as E;
        match expression {
            E::Lambda(node) => {
                node.parameters.iter().for_each(|parameters| self.defaults(parameters));
                return self.function(node.parameters.as_deref(), false, |this| this.visit_expr(&node.body));
            }
            E::ListComp(node) => {
                return self.comprehension("list comprehension", &node.generators, [Some(&node.elt), None]);
            }
            E::SetComp(node) => {
                return self.comprehension("set comprehension", &node.generators, [Some(&node.elt), None]);
            }
            E::DictComp(node) => {
                return self.comprehension(
                    "dict comprehension",
                    &node.generators,
                    [node.key.as_deref(), Some(&node.value)],
                );
            }
            E::Generator(node) => return self.comprehension(GENERATOR, &node.generators, [Some(&node.elt), None]),
            E::List(ast::ExprList { elts, ctx, .. }) | E::Tuple(ast::ExprTuple { elts, ctx, .. }) => {
                let is_ambiguous = ctx.is_store() && elts.iter().filter(|it| it.is_starred_expr()).count() > 1;
                self.reject_if(is_ambiguous, expression, "multiple starred expressions in assignment");
                return self.elements(elts);
            }
            E::Set(set) => return self.elements(&set.elts),
            E::Named(node) => return self.named(node),
            E::Name(name) if name.ctx.is_load() => _ = self.block().used.insert(&name.id),
            E::Name(name) if name.ctx.is_del() && name.id == "__debug__" => {
                self.reject(name, "cannot delete __debug__")
            }
            E::Name(name) => self.bind(&name.id, name),
            E::Attribute(node) => {
                self.reject_if(node.ctx.is_store() && &node.attr == "__debug__", node, "cannot assign to __debug__")
            }
            E::Starred(node) => self.reject(node, "can't use starred expression here"),
            E::Yield(_) | E::YieldFrom(_) => self.suspension(expression),
            E::Await(node) => self.awaiting(node, false),
            E::IpyEscapeCommand(node) => self.reject(node, "invalid syntax"),
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    fn suspension(&mut self, node: &ast::Expr) {
        let keyword = if node.is_yield_expr() { "'yield'" } else { "'yield from'" };
        match self.block().kind {
            Kind::Module | Kind::Class => self.reject(node, format!("{keyword} outside function")),
            Kind::Comprehension(noun) => self.reject(node, format!("'yield' inside {noun}")),
            Kind::Annotation(role) => self.reject(node, format!("yield expression cannot be used within {role}")),
            Kind::Function { is_async: true } if node.is_yield_from_expr() => {
                self.reject(node, "'yield from' inside async function")
            }
            Kind::Function { .. } => self.block().has_yield = true,
        }
    }

    fn awaiting(&mut self, node: &impl ruff_text_size::Ranged, is_clause: bool) {
        let is_inline = |kind: &Kind| matches!(kind, Kind::Comprehension(noun) if *noun != GENERATOR);
        let is_in_comprehension = is_clause || is_inline(&self.block().kind);
        match self.blocks.iter().rev().map(|block| block.kind).find(|kind| !is_inline(kind)).unwrap_or_default() {
            Kind::Comprehension(_) | Kind::Function { is_async: true } => {}
            Kind::Module if self.allows_await => {}
            _ if is_in_comprehension => {
                self.reject(node, "asynchronous comprehension outside of an asynchronous function")
            }
            Kind::Annotation(role) => self.reject(node, format!("await expression cannot be used within {role}")),
            Kind::Function { .. } => self.reject(node, "'await' outside async function"),
            Kind::Module | Kind::Class => self.reject(node, "'await' outside function"),
        }
    }

    fn iterable(&mut self, iterable: &'a ast::Expr) {
        self.at(|place| place.is_iterable = true, |this| this.visit_expr(iterable));
    }

    fn comprehension(
        &mut self,
        noun: &'static str,
        clauses: &'a [ast::Comprehension],
        results: [Option<&'a ast::Expr>; 2],
    ) {
        self.iterable(&clauses[0].iter);
        self.within(Kind::Comprehension(noun), |this| {
            for (index, clause) in clauses.iter().enumerate() {
                if clause.is_async {
                    this.awaiting(clause, true);
                }
                this.target(&clause.target);
                let block = this.block();
                if let Some(name) = block.assigned.intersection(&block.named).next().copied() {
                    this.reject(
                        clause,
                        format!("comprehension inner loop cannot rebind assignment expression target '{name}'"),
                    );
                }
                if index > 0 {
                    this.iterable(&clause.iter);
                }
                clause.ifs.iter().for_each(|condition| this.visit_expr(condition));
            }
            results.into_iter().flatten().for_each(|result| this.visit_expr(result));
        });
    }

    fn named(&mut self, node: &'a ast::ExprNamed) {
        let Some(name) = node.target.as_name_expr().map(|name| name.id.as_str()) else { return };
        if self.block().place.is_iterable {
            self.reject(node, "assignment expression cannot be used in a comprehension iterable expression");
        }
        let owner = self.blocks.iter().rposition(|block| !matches!(block.kind, Kind::Comprehension(_))).unwrap_or(0);
        let (is_direct, within) =
            (owner + 1 == self.blocks.len(), "assignment expression within a comprehension cannot be used");
        match self.blocks[owner].kind {
            _ if self.blocks[owner + 1..].iter().any(|block| block.assigned.contains(name)) => {
                self.reject(
                    node,
                    format!("assignment expression cannot rebind comprehension iteration variable '{name}'"),
                );
            }
            Kind::Annotation(role) if is_direct => {
                self.reject(node, format!("named expression cannot be used within {role}"))
            }
            Kind::Annotation(role) if role.starts_with("the") => self.reject(node, format!("{within} within {role}")),
            Kind::Annotation(role) => self.reject(node, format!("{within} in {role}")),
            Kind::Class if !is_direct => self.reject(node, format!("{within} in a class body")),
            _ => {}
        }
        self.reject_if(name == "__debug__", node, "cannot assign to __debug__");
        self.blocks[owner].assigned.insert(name);
        self.block().named.insert(name);
        self.visit_expr(&node.value);
    }
}
