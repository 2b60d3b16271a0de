//! Tables of named values that rules can depend on: globals, constants, methods.

use crate::library::prune_map;
use crate::{
    Assumption, Cell, Context, Expr, FastIndexMap, FastMap, Gc, Name, Native, Operand, RuleBuilder, Trace, Value,
};

/// A name that has changed this often is read from its cell, rather than assumed to be constant.
const VOLATILE_AFTER_CHANGES: u8 = 2;

/// Names and their values, in the order of their definition.
///
/// A rule that looks a name up assumes that it keeps its value, or stays undefined, and is discarded when that one name
/// changes. A name that keeps changing is simply loaded.
#[derive(Default, Trace)]
pub struct Namespace {
    entries: FastIndexMap<Name, Entry>,
    #[trace(skip)]
    assumptions: FastMap<Name, Assumption>,
}

#[derive(Clone, Copy, Trace)]
struct Entry {
    cell: Gc<Cell>,
    changes: u8,
}

impl Entry {
    fn is_volatile(self) -> bool {
        self.changes >= VOLATILE_AFTER_CHANGES
    }
}

impl Namespace {
    /// An empty namespace.
    pub fn new(cx: &Context) -> Gc<Self> {
        cx.alloc_internal(Self::default())
    }

    fn invalidate(&mut self, name: &str) {
        if let Some(assumption) = self.assumptions.remove(name) {
            assumption.invalidate();
        }
    }

    fn assumption(&mut self, name: &Name) -> &Assumption {
        prune_map(&mut self.assumptions, Assumption::is_relied_on);
        self.assumptions.entry(name.clone()).or_default()
    }
}

impl Gc<Namespace> {
    /// The value of `name`.
    pub fn value_of(self, cx: &Context, name: &str) -> Option<Value> {
        self.get(cx).entries.get(name).map(|entry| entry.cell.get(cx).value)
    }

    /// The number of names.
    pub fn len(self, cx: &Context) -> usize {
        self.get(cx).entries.len()
    }

    /// Whether there are no names.
    pub fn is_empty(self, cx: &Context) -> bool {
        self.len(cx) == 0
    }

    /// The name and value at `index`.
    pub fn entry(self, cx: &Context, index: usize) -> Option<(&Name, Value)> {
        self.get(cx).entries.get_index(index).map(|(name, entry)| (name, entry.cell.get(cx).value))
    }

    /// The names, oldest first.
    pub fn names(self, cx: &Context) -> Vec<Name> {
        self.get(cx).entries.keys().cloned().collect()
    }

    /// Defines or changes `name`.
    pub fn set(self, cx: &mut Context, name: &str, value: Value) {
        let Some((index, _, &entry)) = self.get(cx).entries.get_full(name) else {
            let entry = Entry { cell: Cell::new(cx, value), changes: 0 };
            cx.account(size_of::<(Name, Entry)>() + name.len());
            self.get_mut(cx).entries.insert(name.into(), entry);
            return self.get_mut(cx).invalidate(name);
        };
        let old = std::mem::replace(&mut entry.cell.get_mut(cx).value, value);
        if old != value && !entry.is_volatile() {
            let namespace = self.get_mut(cx);
            namespace.entries[index].changes += 1;
            namespace.invalidate(name);
        }
    }

    /// Removes `name`, and returns its value.
    pub fn remove(self, cx: &mut Context, name: &str) -> Option<Value> {
        let entry = self.get_mut(cx).entries.shift_remove(name)?;
        self.get_mut(cx).invalidate(name);
        Some(entry.cell.get(cx).value)
    }

    /// Discards every rule that looked a name up here, for when what follows this namespace in a search has changed.
    pub fn invalidate_lookups(self, cx: &mut Context) {
        self.get_mut(cx).assumptions.drain().for_each(|(_, assumption)| assumption.invalidate());
    }

    /// The same for one name.
    pub fn invalidate_lookups_of(self, cx: &mut Context, name: &str) {
        self.get_mut(cx).invalidate(name);
    }

    /// Looks `name` up for a rule. The operand is a constant unless the name keeps changing, so a binder that relies on
    /// the value passes it to [`RuleBuilder::require_same`], which costs nothing for a constant.
    pub fn lookup(self, cx: &mut Context, rule: &mut RuleBuilder, name: &Name) -> Option<Operand> {
        rule.assume(self.get_mut(cx).assumption(name));
        let entry = *self.get(cx).entries.get(name)?;
        let value = entry.cell.get(cx).value;
        let expr =
            if entry.is_volatile() { Expr::constant(entry.cell).load(Cell::VALUE) } else { Expr::constant(value) };
        Some(Operand { expr, value })
    }

    /// A tree, for a rule, that defines or changes `name` and yields `value`.
    pub fn assignment(self, cx: &mut Context, rule: &mut RuleBuilder, name: &Name, value: Expr) -> Expr {
        rule.assume(self.get_mut(cx).assumption(name));
        if let Some(entry) = self.get(cx).entries.get(name).filter(|entry| entry.is_volatile()) {
            return Expr::constant(entry.cell).store(Cell::VALUE, value);
        }
        let name = name.clone();
        let set = Native::new("set_name", move |cx, args| {
            Gc::<Namespace>::assume(args[0]).set(cx, &name, args[1]);
            Ok(args[1])
        });
        set.call([Expr::constant(self), value])
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::rc::Rc;

    use super::Namespace;
    use crate::Name;
    use crate::sites::Dependent;

    /// Stands for compiled code whose rules have gone.
    struct IsValid(Cell<bool>);

    impl Dependent for IsValid {
        fn invalidate(&self) {
            self.0.set(false);
        }
    }

    #[test]
    fn only_assumptions_that_nothing_depends_on_are_forgotten() {
        let (mut namespace, code) = (Namespace::default(), Rc::new(IsValid(Cell::new(true))));
        namespace.assumption(&Name::new("method")).add_dependent(Rc::downgrade(&code) as _);
        for number in 0..100 {
            namespace.assumption(&Name::new(format!("other{number}")));
        }
        assert!(namespace.assumptions.len() < 20);
        namespace.invalidate("method");
        assert!(!code.0.get());
    }
}
