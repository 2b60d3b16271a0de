//! Scopes, and reading, writing and deleting names in them.

use dlr_core::{Cell, Expr, FastIndexMap, FastSet, Name, Variable};

use super::bindings::Bindings;
use super::{Lowerer, literal};
use crate::binders::{GetGlobal, SetGlobal, get_global_once, native, set_global_once, site};
use crate::runtime::variables;

#[derive(Clone)]
pub(super) enum ScopeKind {
    Module,
    /// The top level of `exec` or `eval` with locals of its own.
    Mapping(Variable),
    Class {
        namespace: Variable,
        cell: Variable,
        name: Name,
    },
    /// `receiver` is the first parameter, which `super()` uses.
    Function {
        receiver: Option<Variable>,
    },
    Comprehension,
    /// Annotations and type parameters, which see the names of a class around them.
    Annotation,
}

#[derive(Clone)]
pub(super) struct Scope {
    pub kind: ScopeKind,
    /// What the qualified names of its definitions start with.
    pub prefix: Name,
    pub locals: FastIndexMap<Name, Variable>,
    pub globals: FastSet<Name>,
    pub nonlocals: FastSet<Name>,
    /// Names that a class binds, and so never looks for in the functions around it.
    pub members: FastSet<Name>,
    pub deleted: FastSet<Name>,
    pub parameters: FastSet<Name>,
    pub reads_frame: bool,
}

impl Scope {
    pub fn new(kind: ScopeKind, prefix: Name) -> Self {
        Self {
            kind,
            prefix,
            locals: FastIndexMap::default(),
            globals: FastSet::default(),
            nonlocals: FastSet::default(),
            members: FastSet::default(),
            deleted: FastSet::default(),
            parameters: FastSet::default(),
            reads_frame: false,
        }
    }

    /// The locals that are not parameters.
    pub fn declarations(&self) -> Vec<Variable> {
        self.locals.iter().filter(|(name, _)| !self.parameters.contains(*name)).map(|(_, it)| it.clone()).collect()
    }
}

enum Home {
    Variable { variable: Variable, is_free: bool, is_always_set: bool, is_deleted: bool },
    ClassCell(Variable),
    Global,
}

/// `__name` in class `C` is `_C__name`.
pub(super) fn mangle_in(class: &str, name: &str) -> Name {
    let class = class.trim_start_matches('_');
    let is_private = name.starts_with("__") && !name.ends_with("__") && !name.contains('.') && !class.is_empty();
    if is_private { format!("_{class}{name}").into() } else { name.into() }
}

impl Lowerer {
    /// The name that a syntax tree had, if that was no identifier.
    pub(super) fn unescaped(&self, name: &str) -> Option<Name> {
        self.unit.options.is_unparsed.then(|| super::unparsed::unescape(name)).flatten()
    }

    pub(super) fn mangle(&self, name: &str) -> Name {
        if let Some(name) = self.unescaped(name) {
            return name;
        }
        if !name.starts_with("__") {
            return name.into();
        }
        let class = self.scopes.iter().rev().find_map(|scope| match &scope.kind {
            ScopeKind::Class { name, .. } => Some(name.as_str()),
            _ => None,
        });
        mangle_in(class.unwrap_or(""), name)
    }

    pub(super) fn qualify(&self, name: &str) -> Name {
        let scope = self.scope();
        if scope.prefix.is_empty() || scope.globals.contains(name) {
            name.into()
        } else {
            format!("{}{name}", scope.prefix).into()
        }
    }

    pub(super) fn scope(&self) -> &Scope {
        self.scopes.last().expect("the module's scope is always there")
    }

    /// Adds what a body binds to `scope`, as variables.
    pub(super) fn declare(&self, scope: &mut Scope, bindings: Bindings) {
        for name in bindings.bound.iter().map(|name| self.mangle(name)) {
            scope.locals.entry(name.clone()).or_insert_with(|| Variable::unassigned(name));
        }
        let mangled = |names: FastSet<Name>| names.iter().map(|name| self.mangle(name)).collect();
        (scope.globals, scope.nonlocals) = (mangled(bindings.globals), mangled(bindings.nonlocals));
        scope.deleted = mangled(bindings.deleted.union(&self.unit.survey.deleted_nonlocals).cloned().collect());
        scope.reads_frame = bindings.reads_frame;
    }

    /// The mapping to search first, if any, and where the name is otherwise, as seen from the first `depth` scopes.
    fn resolve(&self, name: &Name, depth: usize) -> (Option<Variable>, Home) {
        let (mut mapping, mut sees_mapping, mut is_free, mut sees_class) = (None, true, false, true);
        for scope in self.scopes[..depth].iter().rev() {
            let is_class = matches!(scope.kind, ScopeKind::Class { .. });
            if scope.globals.contains(name) && (!is_class || sees_class) {
                return (mapping, Home::Global);
            }
            if let Some(variable) = scope.locals.get(name) {
                let is_deleted = scope.deleted.contains(name);
                let is_always_set = scope.parameters.contains(name) && !is_deleted;
                return (mapping, Home::Variable { variable: variable.clone(), is_free, is_always_set, is_deleted });
            }
            match &scope.kind {
                ScopeKind::Class { cell, .. } if name == "__class__" && !sees_class => {
                    return (mapping, Home::ClassCell(cell.clone()));
                }
                ScopeKind::Class { namespace, .. } if sees_class && !scope.nonlocals.contains(name) => {
                    if scope.members.contains(name) {
                        return (Some(namespace.clone()), Home::Global);
                    }
                    mapping = Some(namespace.clone());
                }
                ScopeKind::Mapping(namespace) if sees_mapping && !self.unit.survey.globals.contains(name) => {
                    mapping = Some(namespace.clone())
                }
                _ => {}
            }
            if matches!(scope.kind, ScopeKind::Function { .. } | ScopeKind::Class { .. }) {
                (is_free, sees_mapping) = (true, false);
            }
            // Type parameters are in a scope of the same kind, but not in a function of their own.
            is_free |= matches!(scope.kind, ScopeKind::Annotation) && scope.locals.is_empty();
            sees_class &= matches!(scope.kind, ScopeKind::Annotation);
        }
        (mapping, Home::Global)
    }

    /// Whether reading `name` has no effect and cannot fail.
    pub(super) fn is_plain_local(&self, name: &str) -> bool {
        let (mapping, home) = self.resolve(&self.mangle(name), self.scopes.len());
        mapping.is_none() && self.is_set(&home)
    }

    fn is_set(&self, home: &Home) -> bool {
        matches!(home, Home::Variable { variable, is_always_set, is_deleted, .. }
            if *is_always_set || !is_deleted && self.body.assigned.contains(variable))
    }

    pub(super) fn load_name(&mut self, name: &str) -> Expr {
        let name = self.mangle(name);
        let (mapping, home) = self.resolve(&name, self.scopes.len());
        let is_set = self.is_set(&home);
        let value = match home {
            Home::Variable { variable, .. } if is_set => variable.get(),
            Home::Variable { variable, is_free, .. } => checked(variable.get(), &name, is_free),
            Home::ClassCell(cell) => checked(cell.get().load(Cell::VALUE), &name, true),
            Home::Global if name == "__debug__" => Expr::constant(self.unit.options.optimization == 0),
            Home::Global if self.runs_once() => get_global_once(name.clone()),
            Home::Global => site(GetGlobal(name.clone()), []),
        };
        let Some(mapping) = mapping else { return value };
        native("load_name", variables::load_from_mapping, [mapping.get(), literal::text(&name)])
            .bind(|found| Expr::if_else(found.clone().is_missing(), value, found))
    }

    /// Mentions an outer variable, so that it is in `__closure__` even if nothing else uses it.
    pub(super) fn capture_name(&self, name: &str) -> Option<Expr> {
        match self.resolve(&self.mangle(name), self.scopes.len()) {
            (_, Home::Variable { variable, .. }) => Some(variable.get()),
            _ => None,
        }
    }
    pub(super) fn store_name(&mut self, name: &str, value: Expr) -> Expr {
        self.store_from(name, value, self.scopes.len())
    }

    /// `name := value` binds outside any comprehensions.
    pub(super) fn store_outside_comprehensions(&mut self, name: &str, value: Expr) -> Expr {
        let inner = self.scopes.iter().rev().take_while(|scope| matches!(scope.kind, ScopeKind::Comprehension)).count();
        self.store_from(name, value, self.scopes.len() - inner)
    }

    fn store_from(&mut self, name: &str, value: Expr, depth: usize) -> Expr {
        let name = self.mangle(name);
        match self.resolve(&name, depth) {
            (Some(mapping), _) => {
                native("store_name", variables::store_in_mapping, [mapping.get(), literal::text(&name), value])
            }
            (None, Home::Variable { variable, .. }) => {
                if !self.body.assigned.contains(&variable) {
                    self.body.assigned.push(variable.clone());
                }
                variable.set(value)
            }
            (None, Home::ClassCell(cell)) => cell.get().store(Cell::VALUE, value),
            (None, Home::Global) if self.runs_once() => set_global_once(name, value),
            (None, Home::Global) => site(SetGlobal(name), [value]),
        }
    }

    pub(super) fn delete_name(&mut self, name: &str) -> Expr {
        let name = self.mangle(name);
        match self.resolve(&name, self.scopes.len()) {
            (Some(mapping), _) => {
                native("delete_name", variables::delete_from_mapping, [mapping.get(), literal::text(&name)])
            }
            (None, Home::Variable { variable, is_free, .. }) => {
                Expr::sequence([checked(variable.get(), &name, is_free), variable.set(Expr::missing())])
            }
            (None, Home::ClassCell(cell)) => cell.get().store(Cell::VALUE, Expr::missing()),
            (None, Home::Global) => {
                native("delete_global", variables::delete_global, [Expr::environment(), literal::text(&name)])
            }
        }
    }
}

fn checked(value: Expr, name: &Name, is_free: bool) -> Expr {
    let name = name.clone();
    let fail = native("unbound", move |cx, _| Err(variables::unbound(cx, &name, is_free)), []);
    Expr::if_else(value.clone().is_missing(), fail, value)
}
