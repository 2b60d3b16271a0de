//! Built-in classes: static tables that become objects when first touched, as do their attributes.

use std::any::TypeId;

use dlr_core::LanguageId;
use dlr_core::natives::{NativeFunction, find};

use super::TYPE;
use super::filter::NameFilter;
use crate::objects::{OBJECT, builtin, descriptor, iterator, manual};
use crate::prelude::*;
use crate::state::{Common, RECENT_CLASSES, state};

/// Makes the root shape of a class's instances. The flag says whether they will have attributes of their own.
type Storage = fn(&Context, LanguageId, bool) -> Shape;
/// Yields an iterator's next element, or [`Value::MISSING`].
pub type Advance = fn(&mut Context, Value) -> Result<Value>;

/// A built-in class. Declare it as a `static`.
///
/// Its natives are methods, unless they are tagged `class`, `function` (a static method), `getter` or `setter`.
pub struct TypeDef {
    pub name: &'static str,
    pub module: &'static str,
    pub(super) base: Option<&'static TypeDef>,
    /// `None` if instances are made of the same as the base's.
    pub(super) storage: Option<Storage>,
    natives: &'static [&'static [NativeFunction]],
    /// Attributes that start as `None` and hold anything.
    members: &'static [&'static str],
    pub(crate) advance: Option<Advance>,
    pub(crate) export: Option<crate::objects::buffer::Export>,
    /// The class of its instances, if that is another's.
    form_of: Option<&'static TypeDef>,
    pub(crate) has_dict: bool,
    pub(super) is_final: bool,
    is_unhashable: bool,
    /// Its place among the common classes, which are found without hashing.
    place: Option<u8>,
    filter: NameFilter,
}

/// For [`TypeDef::new`]: instances are `T`s.
pub fn storage<T: Trace>(cx: &Context, owner: LanguageId, has_attributes: bool) -> Shape {
    let has_contents = [TypeId::of::<List>(), TypeId::of::<Text>()].contains(&TypeId::of::<T>());
    if has_attributes && !has_contents {
        cx.instance_shape::<T>(owner, Value::NIL)
    } else {
        cx.shape::<T>(owner, Value::NIL)
    }
}

impl TypeDef {
    /// A class that derives from `object`.
    pub const fn new(name: &'static str, storage: Storage, natives: &'static [&'static [NativeFunction]]) -> Self {
        Self { storage: Some(storage), ..Self::derived(name, &OBJECT, natives) }
    }

    /// A class whose instances are made of the same as those of `base`.
    pub const fn derived(
        name: &'static str,
        base: &'static Self,
        natives: &'static [&'static [NativeFunction]],
    ) -> Self {
        Self {
            name,
            module: "builtins",
            base: Some(base),
            storage: None,
            natives,
            members: &[],
            advance: None,
            export: None,
            form_of: None,
            has_dict: false,
            is_final: false,
            is_unhashable: false,
            place: None,
            filter: NameFilter::EMPTY.with(&["__hash__", "__doc__", "__iter__", "__next__"]).with_natives(natives),
        }
    }

    /// Makes it derive from `base`, whose instances hold nothing but attributes.
    pub const fn based_on(self, base: &'static Self) -> Self {
        Self { base: Some(base), ..self }
    }
    pub(crate) const fn root(self) -> Self {
        Self { base: None, ..self }
    }

    pub(crate) const fn common(self, place: Common) -> Self {
        Self { place: Some(place as u8), ..self }
    }

    /// Sets the module that it says it is from.
    pub const fn module(self, module: &'static str) -> Self {
        Self { module, ..self }
    }

    /// Adds attributes that start as `None` and hold anything.
    pub const fn members(self, members: &'static [&'static str]) -> Self {
        Self { members, filter: self.filter.with(members), ..self }
    }

    /// Makes it an iterator, with `__iter__` and `__next__`.
    pub const fn iterator(self, advance: Advance) -> Self {
        Self { advance: Some(advance), ..self }
    }

    /// Makes instances buffers.
    pub const fn buffer(self, export: crate::objects::buffer::Export) -> Self {
        Self { export: Some(export), ..self }
    }

    /// Makes this no class of its own, but another way to store instances of `class`.
    pub(crate) const fn form_of(self, class: &'static Self) -> Self {
        Self { form_of: Some(class), ..self }
    }
    /// Lets instances take any attribute.
    pub const fn with_dict(self) -> Self {
        Self { has_dict: true, ..self }
    }

    /// Forbids subclasses.
    pub const fn sealed(self) -> Self {
        Self { is_final: true, ..self }
    }

    /// Sets `__hash__` to `None`.
    pub const fn unhashable(self) -> Self {
        Self { is_unhashable: true, ..self }
    }

    /// Whether both are the same definition.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    /// The class in this scope.
    #[inline(always)]
    pub fn class(&'static self, cx: &Context) -> Gc<Type> {
        self.materialized(cx).0
    }

    /// The shape of its instances.
    #[inline(always)]
    pub fn shape(&'static self, cx: &Context) -> Shape {
        self.materialized(cx).1
    }

    /// A new instance.
    #[inline]
    pub fn alloc<T: Trace>(&'static self, cx: &Context, payload: T) -> Value {
        cx.alloc(self.shape(cx), payload).into()
    }

    /// Whether `value` is an instance of the class or of a subclass.
    #[inline]
    pub fn has_instance(&'static self, cx: &Context, value: Value) -> bool {
        class_of(cx, value).extends(cx, self)
    }

    /// The scope's one instance, which is a `T` made by `make`.
    pub fn singleton<T: Trace>(&'static self, cx: &Context, make: impl FnOnce() -> T) -> Value {
        let known = state(cx).singletons.borrow().get(&self.key()).copied();
        known.unwrap_or_else(|| {
            let instance = self.alloc(cx, make());
            state(cx).singletons.borrow_mut().insert(self.key(), instance);
            instance
        })
    }

    fn key(&'static self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    pub(super) fn layout(&'static self) -> &'static Self {
        self.base.filter(|_| self.storage.is_none()).map_or(self, Self::layout)
    }

    #[inline(always)]
    fn materialized(&'static self, cx: &Context) -> (Gc<Type>, Shape) {
        let known = match self.place {
            Some(place) => state(cx).common_classes[usize::from(place)].get(),
            None => self.known_by_address(cx),
        };
        known.unwrap_or_else(|| self.materialize(cx))
    }

    #[inline]
    fn known_by_address(&'static self, cx: &Context) -> Option<(Gc<Type>, Shape)> {
        let state = state(cx);
        let recent = &state.recent_classes[self.key() / size_of::<Self>() % RECENT_CLASSES];
        recent.get().filter(|&(key, _)| key == self.key()).map(|(_, known)| known).or_else(|| {
            let known = state.classes.borrow().get(&self.key()).copied()?;
            recent.set(Some((self.key(), known)));
            Some(known)
        })
    }

    #[cold]
    fn materialize(&'static self, cx: &Context) -> (Gc<Type>, Shape) {
        let state = state(cx);
        if state.class_shape.get().is_none() {
            // `type` is its own class, so the shape of classes comes before any of them.
            state.class_shape.get_or_init(|| cx.shape::<Type>(state.id, Value::NIL));
            TYPE.class(cx);
            return self.materialized(cx);
        }
        if let Some(class) = self.form_of {
            let form = (class.class(cx), self.new_shape(cx, false));
            form.1.set_class(cx, form.0.into());
            state.classes.borrow_mut().insert(self.key(), form);
            return form;
        }
        let class_shape = *state.class_shape.get().expect("it was just checked");
        let base = self.base.map(|base| base.class(cx));
        let has_dict = self.has_dict || base.is_some_and(|base| base.get(cx).has_dict);
        let shape = if self.is(&TYPE) { class_shape } else { self.layout().new_shape(cx, has_dict) };
        let class = Type {
            name: Name::new_static(self.name),
            qualname: Name::new_static(self.name),
            definition: Some(self),
            layout: self.layout(),
            bases: base.into_iter().collect(),
            ancestors: base.map(|base| base.mro(cx)).unwrap_or_default(),
            dict: Namespace::new(cx),
            shape,
            has_dict,
            has_weak_references: base.is_some()
                && (!self.layout().is_plain_data() || self.has_dict && self.storage.is_none()),
            slots: Vec::new(),
            subclasses: Vec::new(),
            hierarchy: Default::default(),
        };
        let class = cx.alloc(class_shape, class);
        shape.set_class(cx, class.into());
        match self.place {
            Some(place) => state.common_classes[usize::from(place)].set(Some((class, shape))),
            None => _ = state.classes.borrow_mut().insert(self.key(), (class, shape)),
        }
        (class, shape)
    }

    /// Whether it is a number, a text or a container whose own instances cannot be referred to weakly.
    fn is_plain_data(&self) -> bool {
        const NAMES: [&str; 13] = [
            "object",
            "int",
            "float",
            "complex",
            "str",
            "bytes",
            "bytearray",
            "list",
            "tuple",
            "dict",
            "range",
            "slice",
            "NoneType",
        ];
        NAMES.contains(&self.name) || self.is(&errors::BASE_EXCEPTION)
    }
    pub(super) fn new_shape(&self, cx: &Context, has_attributes: bool) -> Shape {
        self.storage.expect("a layout has storage")(cx, state(cx).id, has_attributes)
    }

    pub(super) fn documentation(&'static self) -> Option<manual::Entry> {
        let constructor = || find(self.natives, "__new__").next().and_then(manual::Entry::of_native);
        manual::find(self.name).filter(|_| self.module == "builtins").or_else(constructor)
    }
    fn tables(&'static self) -> Vec<&'static [NativeFunction]> {
        self.natives.iter().copied().chain(self.advance.map(|_| iterator::protocol::NATIVES)).collect()
    }

    pub(super) fn attribute_names(&'static self) -> impl Iterator<Item = &'static str> {
        let natives = self.tables().into_iter().flatten().flat_map(|function| function.names);
        natives.chain(self.members).copied().chain(["__hash__", "__doc__"])
    }

    fn attribute(&'static self, cx: &Context, class: Gc<Type>, name: &str) -> Option<Value> {
        if self.is_unhashable && name == "__hash__" {
            return Some(Value::NIL);
        }
        if self.members.contains(&name) {
            return Some(descriptor::new_slot(cx, class, name, Value::NIL));
        }
        let overloads: Vec<_> = find(&self.tables(), name).collect();
        if overloads.is_empty() {
            return (name == "__doc__")
                .then(|| self.documentation().map_or(Value::NIL, |entry| new_str(cx, &entry.text())));
        }
        Some(builtin::new_attribute(cx, class, name, overloads))
    }
}

/// The attribute `name` of `class` itself.
pub(super) fn own_attribute(cx: &mut Context, class: Gc<Type>, name: &str) -> Option<Value> {
    let Type { dict, definition, .. } = *class.get(cx);
    dict.value_of(cx, name).or_else(|| {
        let value = definition.filter(|definition| definition.filter.may_have(name))?.attribute(cx, class, name)?;
        dict.set(cx, name, value);
        Some(value)
    })
}
