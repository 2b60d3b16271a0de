//! Multiple assignment, and the other places where a value goes to a target: parameters, `for` and `rescue`.

use dlr_core::{Expr, List, Name, Prim};
use ruby_prism::{MultiWriteNode, Node, NodeList};

use super::assignment::{Place, Saved, access_through};
use super::calls::{Arguments, Element, array};
use super::{Lowering, is_nil, match_node, name, support};
use crate::binders::Destructure;
use crate::support::collections;

/// A target whose receivers and indices have been evaluated.
enum Destination {
    Place(Place),
    /// `receiver&.name`
    UnlessNil(Expr, Place),
    Several {
        lefts: Vec<Destination>,
        rest: Option<Box<Destination>>,
        rights: Vec<Destination>,
    },
}

/// The element `index` of `list`, or nil.
pub(super) fn element_or_nil(list: &Expr, index: Expr) -> Expr {
    index.bind(|index| {
        let is_there = Expr::prim(Prim::IntInRange, [index.clone(), list.clone().load(List::LENGTH)]);
        Expr::if_then(is_there, Expr::prim(Prim::ListGet, [list.clone(), index]))
    })
}

impl Lowering<'_> {
    /// Assigns `value` to a target node.
    pub(super) fn assign(&mut self, target: &Node, value: Expr) -> Expr {
        let mut saved = Saved::default();
        let destination = self.destination(target, &mut saved);
        saved.around(self.deliver(destination, value))
    }

    pub(super) fn multiple_assignment(&mut self, write: &MultiWriteNode, is_used: bool) -> Expr {
        let mut saved = Saved::default();
        let destination = self.several(write.lefts(), write.rest(), write.rights(), &mut saved);
        let values = write.value().as_array_node().filter(|values| !values.is_contains_splat());
        let values = values.map(|values| values.elements());
        let steps = match (destination, values) {
            (Destination::Several { lefts, rest: None, rights }, Some(values))
                if rights.is_empty() && lefts.len() == values.len() =>
            {
                let values: Vec<_> = values.iter().map(|value| saved.keep(self.value(&value))).collect();
                let result = is_used.then(|| array(values.iter().cloned().map(Element::One).collect()));
                lefts.into_iter().zip(values).map(|(left, value)| self.deliver(left, value)).chain(result).collect()
            }
            (destination, _) => {
                let value = saved.keep(self.value(&write.value()));
                vec![self.deliver(destination, value.clone()), value]
            }
        };
        saved.around(Expr::sequence(steps))
    }

    fn destination(&mut self, target: &Node, saved: &mut Saved) -> Destination {
        let call = |this: &mut Self, saved: &mut Saved, node: Node, writer, list| {
            let (receiver, access) = (saved.keep(this.value(&node)), access_through(Some(&node)));
            let arguments: Arguments = this.saved_arguments(list, saved);
            (receiver.clone(), Place::Call { receiver, access, reader: Name::default(), writer, arguments })
        };
        let place = match_node!(target, {
            as_local_variable_target_node(t) => Place::Local(name(t.name())),
            as_required_parameter_node(t) => Place::Local(name(t.name())),
            as_instance_variable_target_node(t) => Place::Ivar(name(t.name())),
            as_global_variable_target_node(t) => Place::Global(name(t.name())),
            as_class_variable_target_node(t) => Place::ClassVariable(name(t.name())),
            as_constant_target_node(t) => Place::Constant(None, name(t.name())),
            as_constant_path_target_node(t) => {
                Place::Constant(Some(saved.keep(self.constant_scope(t.parent()))), t.name().map(name).unwrap_or_default())
            },
            as_index_target_node(t) => call(self, saved, t.receiver(), "[]=".into(), t.arguments()).1,
            as_call_target_node(t) => match call(self, saved, t.receiver(), name(t.name()), None) {
                (receiver, place) if t.is_safe_navigation() => return Destination::UnlessNil(receiver, place),
                (_, place) => place,
            },
        });
        let mut destination =
            place.map_or(Destination::Several { lefts: vec![], rest: None, rights: vec![] }, Destination::Place);
        match (target.as_multi_target_node(), &destination) {
            (Some(t), _) => {
                self.nested(target, |this| {
                    destination = this.several(t.lefts(), t.rest(), t.rights(), saved);
                    Expr::nil()
                });
            }
            (None, Destination::Several { .. }) => _ = self.unsupported(target),
            (None, _) => {}
        }
        destination
    }

    fn several(&mut self, lefts: NodeList, rest: Option<Node>, rights: NodeList, saved: &mut Saved) -> Destination {
        let rest = rest.and_then(|rest| rest.as_splat_node()?.expression());
        Destination::Several {
            lefts: lefts.iter().map(|target| self.destination(&target, saved)).collect(),
            rest: rest.map(|target| self.destination(&target, saved).into()),
            rights: rights.iter().map(|target| self.destination(&target, saved)).collect(),
        }
    }

    fn deliver(&mut self, destination: Destination, value: Expr) -> Expr {
        match destination {
            Destination::Place(place) => self.store(place, value),
            Destination::UnlessNil(receiver, place) => Expr::if_then(!is_nil(receiver), self.store(place, value)),
            Destination::Several { lefts, rest, rights } => Expr::dynamic(Destructure, [value]).bind(|list| {
                let around = [list.clone(), Expr::int(lefts.len() as i64), Expr::int(rights.len() as i64)];
                let last = |index| support(collections::after_middle, around.iter().cloned().chain([Expr::int(index)]));
                let parts = (lefts.into_iter().zip((0..).map(|index| element_or_nil(&list, Expr::int(index)))))
                    .chain(rest.map(|rest| (*rest, support(collections::middle, around.clone()))))
                    .chain(rights.into_iter().zip((0..).map(last)));
                Expr::sequence(parts.map(|(destination, part)| self.deliver(destination, part)))
            }),
        }
    }
}
