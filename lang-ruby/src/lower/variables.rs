//! Reading variables and constants, and the locals that a Binding exposes.

use dlr_core::{Expr, Lambda, Name, Variable};
use ruby_prism::Node;

use super::calls::{Element, array, send};
use super::literals::symbol;
use super::{Lowering, match_node, name, support};
use crate::binders::{GetConstant, GetGlobal, GetIvar, GetScopeVariable, SetScopeVariable};
use crate::builtins::Builtin;
use crate::model::function::Kind;
use crate::support::literals::BuiltinClass;
use crate::support::{binding, variables};

impl Lowering<'_> {
    pub(super) fn read(&mut self, node: &Node) -> Option<Expr> {
        match_node!(node, {
            as_local_variable_read_node(local) => self.read_local(&name(local.name())),
            as_self_node(_) => self.this(),
            as_it_local_variable_read_node(_) => self.read_local(&".it".into()),
            as_instance_variable_read_node(ivar) => Expr::dynamic(GetIvar(name(ivar.name())), [self.this()]),
            as_constant_read_node(constant) => GetConstant::of(None, name(constant.name())),
            as_constant_path_node(path) => {
                let scope = self.constant_scope(path.parent());
                GetConstant::of(Some(scope), path.name().map(name).unwrap_or_default())
            },
            as_global_variable_read_node(global) => self.read_global(name(global.name())),
            as_class_variable_read_node(variable) => read_class_variable(&name(variable.name())),
            as_numbered_reference_read_node(group) => self.part_of_match("[]", [Expr::int(group.number().into())]),
            as_back_reference_read_node(reference) => self.read_global(name(reference.name())),
        })
    }

    pub(super) fn constant_scope(&mut self, parent: Option<Node>) -> Expr {
        let object = || Expr::literal(BuiltinClass(Builtin::Object));
        parent.map_or_else(object, |parent| self.value(&parent))
    }

    pub(super) fn read_global(&mut self, name: Name) -> Expr {
        match variables::FRAME_GLOBALS.iter().find(|(_, long)| *long == name).map_or(&*name, |(short, _)| short) {
            "$~" => self.last_match(),
            "$&" => self.part_of_match("to_s", []),
            "$`" => self.part_of_match("pre_match", []),
            "$'" => self.part_of_match("post_match", []),
            "$+" => self.part_of_match("__last_group", []),
            "$!" => support(|cx, _| Ok(cx.handled_exception()), []),
            "$@" => super::calls::safely(true, self.read_global("$!".into()), |error| send(error, "backtrace", [])),
            _ => Expr::dynamic(GetGlobal(name), []),
        }
    }

    /// The frames whose locals are visible, innermost first.
    fn visible_frames(&self) -> impl Iterator<Item = &super::Frame> {
        let home = self.frames.iter().rposition(|frame| !matches!(frame.function.kind, Kind::Block | Kind::Lambda));
        self.frames[home.unwrap_or(0)..].iter().rev()
    }

    /// `None` for a local that lives in the scope or a Binding.
    fn find_local(&self, name: &Name) -> Option<Variable> {
        let mut locals = self.visible_frames().flat_map(|frame| &frame.locals);
        locals.find(|(known, _)| known == name).map(|(_, variable)| variable.clone())
    }

    pub(super) fn read_local(&mut self, name: &Name) -> Expr {
        match self.find_local(name) {
            Some(variable) => variable.get(),
            None if self.mode.is_eval() => support(binding::get, [self.frames[0].binding.get(), symbol(name)]),
            None => {
                let calls_functions = !self.assigned_in_scope.contains(name);
                Expr::dynamic(GetScopeVariable { name: name.clone(), calls_functions }, [])
            }
        }
    }

    /// Notes that `name` is this source's own local from here on, even in the value being assigned to it.
    pub(super) fn claim_local(&mut self, name: &Name) {
        if self.find_local(name).is_none() {
            self.assigned_in_scope.insert(name.clone());
        }
    }

    pub(super) fn write_local(&mut self, name: &Name, value: Expr) -> Expr {
        self.claim_local(name);
        match self.find_local(name) {
            Some(variable) => variable.set(value),
            None if self.mode.is_eval() => support(binding::set, [self.frames[0].binding.get(), symbol(name), value]),
            None => Expr::dynamic(SetScopeVariable(name.clone()), [value]),
        }
    }

    /// A new Binding of this place.
    pub(super) fn binding(&mut self) -> Expr {
        self.frame().function.defines_methods = true;
        self.frame().function.uses_super = true;
        let parts = [self.this(), self.home().block.get(), Expr::environment(), self.binding_accessor()];
        support(binding::new, parts)
    }

    /// A closure of a name and a value that sets that local, or reads it if the value is missing.
    /// For any other name it yields the names that it knows.
    pub(super) fn binding_accessor(&mut self) -> Expr {
        let mut names: Vec<Name> = Vec::new();
        for frame in self.visible_frames() {
            for name in frame.locals.iter().map(|(name, _)| name).chain(&frame.outside_locals) {
                let is_innermost = self.frames.last().is_some_and(|innermost| std::ptr::eq(innermost, frame));
                let is_reachable = if binding::is_implicit(name) { is_innermost } else { !name.starts_with('.') };
                if is_reachable && !names.contains(name) {
                    names.push(name.clone());
                }
            }
        }
        let (wanted, value) = (Variable::readonly(), Variable::readonly());
        let assigned = self.assigned_in_scope.clone();
        let access = |name: &Name| {
            let write = self.write_local(name, value.get());
            let access = Expr::if_else(value.get().is_missing(), self.read_local(name), write);
            Expr::if_then(wanted.get().same(symbol(name)), access.returned())
        };
        let mut steps: Vec<_> = names.iter().map(access).collect();
        self.assigned_in_scope = assigned;
        steps.push(array(names.iter().map(|name| Element::One(symbol(name))).collect()));
        Expr::closure(Lambda::builder("binding").hidden().parameters([wanted, value]).body(Expr::sequence(steps)), [])
    }
}

pub(super) fn read_class_variable(name: &Name) -> Expr {
    Expr::dynamic(crate::binders::ClassVariable(name.clone()), [])
}
