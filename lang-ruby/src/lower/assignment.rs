//! Plain and compound assignment.

use dlr_core::{Expr, Name, Variable};
use ruby_prism::{ArgumentsNode, ConstantId, ConstantPathNode, Node};

use super::calls::{Arguments, Element, array, safely};
use super::literals::symbol;
use super::variables::read_class_variable;
use super::{Lowering, match_node, name, support};
use crate::binders::{Access, ClassVariable, GetConstant, GetIvar, SetGlobal, SetIvar, Target};
use crate::support::{defined, definitions, variables};

/// Something that can be read and assigned. Its trees have no effects.
pub(super) enum Place {
    Local(Name),
    Ivar(Name),
    Global(Name),
    ClassVariable(Name),
    Constant(Option<Expr>, Name),
    Call { receiver: Expr, access: Access, reader: Name, writer: Name, arguments: Arguments },
}

/// Values that are computed once, in order, before the tree that uses them.
#[derive(Default)]
pub(super) struct Saved(Vec<(Variable, Expr)>);

impl Saved {
    pub fn keep(&mut self, value: Expr) -> Expr {
        self.0.push_mut((Variable::readonly(), value)).0.get()
    }

    pub fn around(self, body: Expr) -> Expr {
        self.0.into_iter().rfold(body, |body, (variable, value)| Expr::let_in(variable, value, body))
    }
}

pub(super) fn access_through(receiver: Option<&Node>) -> Access {
    if receiver.is_none_or(|receiver| receiver.as_self_node().is_some()) { Access::Private } else { Access::Public }
}

enum Update {
    Or,
    And,
    Operator(Name),
}

fn operator(id: ConstantId) -> Update {
    Update::Operator(name(id))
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
        let access = access_through(receiver.as_ref());
        let receiver = match receiver {
            Some(receiver) => self.value(&receiver),
            None => self.this(),
        };
        let mut saved = Saved::default();
        let arguments = self.saved_arguments(list, &mut saved);
        safely(is_safe, receiver, |receiver| {
            receiver
                .bind(|receiver| saved.around(body(self, Place::Call { receiver, access, reader, writer, arguments })))
        })
    }

    pub(super) fn saved_arguments(&mut self, list: Option<ArgumentsNode>, saved: &mut Saved) -> Arguments {
        let mut arguments = self.arguments(list);
        for element in &mut arguments.positional {
            *element = match element.clone() {
                Element::One(value) => Element::One(saved.keep(value)),
                splat => Element::Splat(saved.keep(array(vec![splat]))),
            };
        }
        arguments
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

    pub(super) fn store(&mut self, place: Place, value: Expr) -> Expr {
        match place {
            Place::Local(name) => self.write_local(&name, value),
            Place::Ivar(name) => Expr::dynamic(SetIvar(name), [self.this(), value]),
            Place::Global(name) if name == "$@" => value.bind(|lines| {
                super::literals::kernel_call("__set_error_position", [self.read_global("$!".into()), lines])
            }),
            Place::Global(name) => match self.home().last_match.as_ref().filter(|_| name == "$~") {
                Some(last_match) => last_match.set(support(variables::checked_match, [value])),
                None => Expr::dynamic(SetGlobal(name), [value]),
            },
            Place::ClassVariable(name) => Expr::dynamic(ClassVariable(name), [value]),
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
}
