//! Plain, compound and multiple assignment.

use dlr_core::{Expr, List, Name, Prim, Variable};
use ruby_prism::{ArgumentsNode, ConstantId, ConstantPathNode, MultiWriteNode, Node, NodeList};

use super::calls::{Arguments, Element, array, safely};
use super::literals::symbol;
use super::variables::read_class_variable;
use super::{Lowering, match_node, name, support};
use crate::binders::{Access, Destructure, GetConstant, GetIvar, SetGlobal, SetIvar, Target};
use crate::support::{collections, defined, definitions, variables};

/// Something that can be read and assigned. Its trees have no effects.
enum Place {
    Local(Name),
    Ivar(Name),
    Global(Name),
    ClassVariable(Name),
    Constant(Option<Expr>, Name),
    Call { receiver: Expr, access: Access, reader: Name, writer: Name, arguments: Arguments },
}

enum Update {
    Or,
    And,
    Operator(Name),
}

fn operator(id: ConstantId) -> Update {
    Update::Operator(name(id))
}

/// The element `index` of `list`, or nil.
pub(super) fn element_or_nil(list: &Expr, index: Expr) -> Expr {
    index.bind(|index| {
        let is_there = Expr::prim(Prim::IntInRange, [index.clone(), list.clone().load(List::LENGTH)]);
        Expr::if_then(is_there, Expr::prim(Prim::ListGet, [list.clone(), index]))
    })
}

impl Lowering<'_> {
    pub(super) fn write(&mut self, node: &Node) -> Option<Expr> {
        macro_rules! named_places {
            ($($place:expr => $write:ident $or:ident $and:ident $operator:ident;)*) => {
                match_node!(node, {$(
                    $write(w) => self.plain_write($place(name(w.name())), &w.value()),
                    $or(w) => self.update($place(name(w.name())), Update::Or, &w.value()),
                    $and(w) => self.update($place(name(w.name())), Update::And, &w.value()),
                    $operator(w) => self.update($place(name(w.name())), operator(w.binary_operator()), &w.value()),
                )*})
            };
        }
        let named = named_places! {
            Place::Local => as_local_variable_write_node as_local_variable_or_write_node
                as_local_variable_and_write_node as_local_variable_operator_write_node;
            Place::Ivar => as_instance_variable_write_node as_instance_variable_or_write_node
                as_instance_variable_and_write_node as_instance_variable_operator_write_node;
            Place::Global => as_global_variable_write_node as_global_variable_or_write_node
                as_global_variable_and_write_node as_global_variable_operator_write_node;
            Place::ClassVariable => as_class_variable_write_node as_class_variable_or_write_node
                as_class_variable_and_write_node as_class_variable_operator_write_node;
            |name| Place::Constant(None, name) => as_constant_write_node as_constant_or_write_node
                as_constant_and_write_node as_constant_operator_write_node;
        };
        named.or_else(|| self.write_through_receiver(node))
    }

    fn write_through_receiver(&mut self, node: &Node) -> Option<Expr> {
        macro_rules! attribute {
            ($w:ident, $update:expr) => {{
                let names = (name($w.read_name()), name($w.write_name()));
                self.with_call_place($w.receiver(), $w.is_safe_navigation(), names, None, |this, place| {
                    this.update(place, $update, &$w.value())
                })
            }};
        }
        macro_rules! index {
            ($w:ident, $update:expr) => {
                self.with_call_place(
                    $w.receiver(),
                    false,
                    ("[]".into(), "[]=".into()),
                    $w.arguments(),
                    |this, place| this.update(place, $update, &$w.value()),
                )
            };
        }
        macro_rules! path {
            ($w:ident, $update:expr) => {
                self.with_path_place(&$w.target(), |this, place| this.update(place, $update, &$w.value()))
            };
        }
        match_node!(node, {
            as_call_or_write_node(w) => attribute!(w, Update::Or),
            as_call_and_write_node(w) => attribute!(w, Update::And),
            as_call_operator_write_node(w) => attribute!(w, operator(w.binary_operator())),
            as_index_or_write_node(w) => index!(w, Update::Or),
            as_index_and_write_node(w) => index!(w, Update::And),
            as_index_operator_write_node(w) => index!(w, operator(w.binary_operator())),
            as_constant_path_or_write_node(w) => path!(w, Update::Or),
            as_constant_path_and_write_node(w) => path!(w, Update::And),
            as_constant_path_operator_write_node(w) => path!(w, operator(w.binary_operator())),
            as_constant_path_write_node(w) => {
                self.with_path_place(&w.target(), |this, place| this.plain_write(place, &w.value()))
            },
            as_multi_write_node(w) => self.multiple_assignment(&w, true),
            as_shareable_constant_node(w) => self.value(&w.write()),
        })
    }

    fn with_path_place(&mut self, path: &ConstantPathNode, body: impl FnOnce(&mut Self, Place) -> Expr) -> Expr {
        let constant = path.name().map(name).unwrap_or_default();
        self.constant_scope(path.parent()).bind(|scope| body(self, Place::Constant(Some(scope), constant)))
    }

    fn with_call_place(
        &mut self,
        receiver: Option<Node>,
        is_safe: bool,
        (reader, writer): (Name, Name),
        list: Option<ArgumentsNode>,
        body: impl FnOnce(&mut Self, Place) -> Expr,
    ) -> Expr {
        let is_self = receiver.as_ref().is_none_or(|receiver| receiver.as_self_node().is_some());
        let access = if is_self { Access::Private } else { Access::Public };
        let receiver = if is_self { self.this() } else { self.optional(receiver) };
        let (mut arguments, mut saved) = (self.arguments(list), Vec::new());
        for element in &mut arguments.positional {
            let whole = if let Element::Splat(_) = element { Some(array(vec![element.clone()])) } else { None };
            let (Element::One(value) | Element::Splat(value)) = element;
            let variable = Variable::readonly();
            let original = std::mem::replace(value, variable.get());
            saved.push((variable, whole.unwrap_or(original)));
        }
        safely(is_safe, receiver, |receiver| {
            receiver.bind(|receiver| {
                let body = body(self, Place::Call { receiver, access, reader, writer, arguments });
                saved.into_iter().rfold(body, |body, (variable, value)| Expr::let_in(variable, value, body))
            })
        })
    }

    fn plain_write(&mut self, place: Place, value: &Node) -> Expr {
        if let Place::Local(name) = &place {
            self.claim_local(name);
        }
        let value = self.value(value);
        self.store(place, value)
    }

    fn update(&mut self, place: Place, update: Update, value: &Node) -> Expr {
        let mut current = self.load(&place);
        let value = self.value(value);
        let is_defined = match &place {
            Place::ClassVariable(name) => Some(support(defined::class_variable, [Expr::environment(), symbol(name)])),
            Place::Constant(scope, name) => {
                let scope = scope.clone().unwrap_or_else(Expr::missing);
                Some(support(defined::constant, [Expr::environment(), scope, symbol(name)]))
            }
            _ => None,
        };
        if let (Update::Or, Some(is_defined)) = (&update, is_defined) {
            current = Expr::if_then(is_defined, current);
        }
        match update {
            Update::Or => current.bind(|old| Expr::if_else(old.clone().is_truthy(), old, self.store(place, value))),
            Update::And => current.bind(|old| Expr::if_else(old.clone().is_truthy(), self.store(place, value), old)),
            Update::Operator(operator) => {
                let access = self.explicit_access(&operator);
                self.store(place, Arguments::of([value]).send(Target::Method(operator, access), current))
            }
        }
    }

    fn load(&mut self, place: &Place) -> Expr {
        match place {
            Place::Local(name) => {
                self.claim_local(name);
                self.read_local(name)
            }
            Place::Ivar(name) => Expr::dynamic(GetIvar(name.clone()), [self.this()]),
            Place::Global(name) => self.read_global(name.clone()),
            Place::ClassVariable(name) => read_class_variable(name),
            Place::Constant(scope, name) => GetConstant::of(scope.clone(), name.clone()),
            Place::Call { receiver, access, reader, arguments, .. } => {
                arguments.clone().send(Target::Method(reader.clone(), *access), receiver.clone())
            }
        }
    }

    fn store(&mut self, place: Place, value: Expr) -> Expr {
        match place {
            Place::Local(name) => self.write_local(&name, value),
            Place::Ivar(name) => Expr::dynamic(SetIvar(name), [self.this(), value]),
            Place::Global(name) => match self.home().last_match.as_ref().filter(|_| name == "$~") {
                Some(last_match) => last_match.set(value),
                None => Expr::dynamic(SetGlobal(name), [value]),
            },
            Place::ClassVariable(name) => {
                support(variables::set_class_variable, [Expr::environment(), symbol(&name), value])
            }
            Place::Constant(scope, name) => {
                let scope = scope.unwrap_or_else(Expr::missing);
                support(definitions::set_constant, [Expr::environment(), scope, symbol(&name), value])
            }
            Place::Call { receiver, access, writer, mut arguments, .. } => value.bind(|value| {
                arguments.positional.push(Element::One(value.clone()));
                Expr::sequence([arguments.send(Target::Method(writer, access), receiver), value])
            }),
        }
    }

    /// Assigns `value`, which has no effects, to a target node.
    pub(super) fn assign(&mut self, target: &Node, value: Expr) -> Expr {
        let place = match_node!(target, {
            as_local_variable_target_node(t) => Place::Local(name(t.name())),
            as_required_parameter_node(t) => Place::Local(name(t.name())),
            as_instance_variable_target_node(t) => Place::Ivar(name(t.name())),
            as_global_variable_target_node(t) => Place::Global(name(t.name())),
            as_class_variable_target_node(t) => Place::ClassVariable(name(t.name())),
            as_constant_target_node(t) => Place::Constant(None, name(t.name())),
            as_constant_path_target_node(t) => {
                Place::Constant(Some(self.constant_scope(t.parent())), t.name().map(name).unwrap_or_default())
            },
        });
        if let Some(place) = place {
            return self.store(place, value);
        }
        let assigned = match_node!(target, {
            as_multi_target_node(t) => self.nested(target, |this| this.destructure(t.lefts(), t.rest(), t.rights(), value)),
            as_call_target_node(t) => {
                let names = (Name::default(), name(t.name()));
                let store = |this: &mut Self, place| this.store(place, value);
                self.with_call_place(Some(t.receiver()), t.is_safe_navigation(), names, None, store)
            },
            as_index_target_node(t) => {
                let store = |this: &mut Self, place| this.store(place, value);
                self.with_call_place(Some(t.receiver()), false, ("[]".into(), "[]=".into()), t.arguments(), store)
            },
        });
        assigned.unwrap_or_else(|| self.unsupported(target))
    }

    pub(super) fn multiple_assignment(&mut self, write: &MultiWriteNode, is_used: bool) -> Expr {
        let values = write.value().as_array_node().filter(|values| !values.is_contains_splat());
        let values = values.map(|values| values.elements()).filter(|values| values.len() == write.lefts().len());
        let Some(values) = values.filter(|_| write.rest().is_none() && write.rights().is_empty()) else {
            return self.value(&write.value()).bind(|value| {
                Expr::sequence([self.destructure(write.lefts(), write.rest(), write.rights(), value.clone()), value])
            });
        };
        let saved: Vec<_> = values.iter().map(|value| (Variable::readonly(), self.value(&value))).collect();
        let lefts = write.lefts();
        let assignments = lefts.iter().zip(&saved).map(|(target, (variable, _))| self.assign(&target, variable.get()));
        let result = is_used.then(|| array(saved.iter().map(|(variable, _)| Element::One(variable.get())).collect()));
        let body = Expr::sequence(assignments.chain(result));
        saved.into_iter().rfold(body, |body, (variable, value)| Expr::let_in(variable, value, body))
    }

    fn destructure(&mut self, lefts: NodeList, rest: Option<Node>, rights: NodeList, value: Expr) -> Expr {
        Expr::dynamic(Destructure, [value]).bind(|list| {
            let counts = [lefts.len(), rights.len()].map(|count| Expr::int(count as i64));
            let mut parts: Vec<_> = lefts
                .iter()
                .zip(0..)
                .map(|(target, index)| (target, element_or_nil(&list, Expr::int(index))))
                .collect();
            if let Some(target) = rest.and_then(|rest| rest.as_splat_node()?.expression()) {
                parts.push((target, support(collections::middle, [list.clone()].into_iter().chain(counts.clone()))));
            }
            for (target, index) in rights.iter().zip(0..) {
                let args = [list.clone()].into_iter().chain(counts.clone()).chain([Expr::int(index)]);
                parts.push((target, support(collections::after_middle, args)));
            }
            Expr::sequence(parts.into_iter().map(|(target, part)| part.bind(|part| self.assign(&target, part))))
        })
    }
}
