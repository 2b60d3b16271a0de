//! Classes: how they are stored, and how names are found in them.

mod attributes;
mod bases;
mod create;
mod definition;
mod filter;
mod methods;

pub use bases::subclasses;
pub(crate) use bases::{have_same_layout, winning_metaclass};
pub use definition::{Advance, TypeDef, storage};
use dlr_core::library::BigInt;
use dlr_core::{Assumption, LanguageId, Weak};
pub use methods::TYPE;

use super::{FOREIGN, NONE_TYPE, float, int, list, str};
use crate::prelude::*;
use crate::state::state;

/// A class.
#[derive(Trace)]
pub struct Type {
    pub name: Name,
    pub qualname: Name,
    /// `None` for a class that a script made.
    #[trace(skip)]
    pub definition: Option<&'static TypeDef>,
    /// The built-in class that decides what its instances are made of.
    #[trace(skip)]
    pub layout: &'static TypeDef,
    pub bases: Vec<Gc<Type>>,
    /// The method resolution order, without the class itself.
    pub ancestors: Vec<Gc<Type>>,
    pub dict: Gc<Namespace>,
    /// Of new instances.
    pub shape: Shape,
    /// Whether instances take any attribute.
    pub has_dict: bool,
    pub has_weak_references: bool,
    /// What its own `__slots__` add.
    pub slots: Vec<Name>,
    subclasses: Vec<Weak>,
    /// Holds until `ancestors` changes.
    hierarchy: Assumption,
}

/// The operations on a class.
pub trait Class: Copy {
    /// The class, then its ancestors.
    fn mro(self, cx: &Context) -> Vec<Gc<Type>>;
    /// Whether this is `other` or descends from it.
    fn is_subclass(self, cx: &Context, other: Gc<Type>) -> bool;
    /// Whether this is, or descends from, a built-in class.
    fn extends(self, cx: &Context, definition: &'static TypeDef) -> bool;
    /// Whether this is the built-in class itself.
    fn is_exactly(self, cx: &Context, definition: &'static TypeDef) -> bool;
    /// The attribute `name` of the class or an ancestor, before any descriptor is applied.
    fn find(self, cx: &mut Context, name: &str) -> Option<Value>;
    /// The same, for a rule.
    fn lookup(self, cx: &mut Context, rule: &mut RuleBuilder, name: &str) -> Option<Operand>;
    /// Discards the rule if the class's ancestors change.
    fn assume_hierarchy(self, cx: &Context, rule: &mut RuleBuilder);
    /// The class's own attributes, all of them present.
    fn namespace(self, cx: &mut Context) -> Gc<Namespace>;
    /// The name with its module, as `repr` shows it.
    fn full_name(self, cx: &Context) -> String;
}

impl Class for Gc<Type> {
    fn mro(self, cx: &Context) -> Vec<Gc<Type>> {
        std::iter::once(self).chain(self.get(cx).ancestors.iter().copied()).collect()
    }

    fn is_subclass(self, cx: &Context, other: Gc<Type>) -> bool {
        self == other || self.get(cx).ancestors.contains(&other)
    }

    fn extends(self, cx: &Context, definition: &'static TypeDef) -> bool {
        self.is_exactly(cx, definition)
            || self.get(cx).ancestors.iter().any(|ancestor| ancestor.is_exactly(cx, definition))
    }

    #[inline]
    fn is_exactly(self, cx: &Context, definition: &'static TypeDef) -> bool {
        self.get(cx).definition.is_some_and(|own| own.is(definition))
    }

    fn find(self, cx: &mut Context, name: &str) -> Option<Value> {
        (0..=self.get(cx).ancestors.len()).find_map(|index| {
            let class = index.checked_sub(1).map_or(self, |index| self.get(cx).ancestors[index]);
            definition::own_attribute(cx, class, name)
        })
    }

    fn lookup(self, cx: &mut Context, rule: &mut RuleBuilder, name: &str) -> Option<Operand> {
        self.assume_hierarchy(cx, rule);
        let mro: smallvec::SmallVec<[_; 8]> =
            std::iter::once(self).chain(self.get(cx).ancestors.iter().copied()).collect();
        lookup_in(cx, rule, &mro, name)
    }

    fn assume_hierarchy(self, cx: &Context, rule: &mut RuleBuilder) {
        if self.get(cx).definition.is_none() {
            rule.assume(&self.get(cx).hierarchy);
        }
    }

    fn namespace(self, cx: &mut Context) -> Gc<Namespace> {
        for name in self.get(cx).definition.into_iter().flat_map(TypeDef::attribute_names) {
            definition::own_attribute(cx, self, name);
        }
        self.get(cx).dict
    }

    fn full_name(self, cx: &Context) -> String {
        let class = self.get(cx);
        let declared = || Some(Str::of(cx, class.dict.value_of(cx, "__module__")?)?.get(cx));
        match class.definition.map(|definition| definition.module).or_else(declared) {
            None | Some("builtins") => class.qualname.to_string(),
            Some(module) => format!("{module}.{}", class.qualname),
        }
    }
}

/// The first of `classes` that has the attribute itself. Built-in classes never change, so need no assumptions.
pub(crate) fn lookup_in(cx: &mut Context, rule: &mut RuleBuilder, classes: &[Gc<Type>], name: &str) -> Option<Operand> {
    let key = std::cell::LazyCell::new(|| Name::new(name));
    classes.iter().find_map(|&class| match class.get(cx).definition {
        Some(_) => definition::own_attribute(cx, class, name).map(Operand::constant),
        None => class.get(cx).dict.lookup(cx, rule, &key),
    })
}

/// The class of `value`. All that belongs to another language or to the host is of the class `foreign`.
#[inline(always)]
pub fn class_of(cx: &Context, value: Value) -> Gc<Type> {
    value.class_in(cx, state(cx).id).unwrap_or_else(|| other_class(cx, value))
}

#[inline(never)]
fn other_class(cx: &Context, value: Value) -> Gc<Type> {
    class_for_shared(cx, value).unwrap_or_else(|| FOREIGN.class(cx))
}

/// Whether `value` belongs to another language or to the host.
#[inline]
pub fn is_foreign(cx: &Context, value: Value) -> bool {
    value.class_in::<Type>(cx, state(cx).id).is_none() && class_for_shared(cx, value).is_none()
}

/// The class of a value that belongs to no language.
fn class_for_shared(cx: &Context, value: Value) -> Option<Gc<Type>> {
    let definition = match value.shape() {
        Shape::INT => &int::INT,
        Shape::FLOAT => &float::FLOAT,
        Shape::TRUE | Shape::FALSE => &int::BOOL,
        Shape::NIL => &NONE_TYPE,
        Shape::LIST => &list::LIST,
        Shape::TEXT => &str::STR,
        Shape::CELL => &super::cell::CELL,
        shape if shape.owner(cx) == LanguageId::CORE && value.is::<BigInt>(cx) => &int::INT,
        _ => return None,
    };
    Some(definition.class(cx))
}

/// The name of the class of `value`, for messages. A built-in class of a module goes by its full name.
pub fn type_name(cx: &Context, value: Value) -> Name {
    let class = class_of(cx, value);
    let is_of_module = class.get(cx).definition.is_some_and(|it| !["builtins", "dlr"].contains(&it.module));
    if is_of_module { class.full_name(cx).into() } else { class.get(cx).name.clone() }
}
