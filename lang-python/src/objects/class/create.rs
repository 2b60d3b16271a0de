//! Making classes, and changing their bases.

use dlr_core::{Cell, Weak};

use super::TYPE;
use crate::objects::{OBJECT, descriptor, function, object, superobject};
use crate::prelude::*;

/// The arguments of `type.__new__`.
pub(crate) struct NewClass {
    pub metaclass: Gc<Type>,
    pub name: Name,
    pub bases: Gc<List>,
    pub attributes: Dict,
    pub keywords: Keywords,
}

impl NewClass {
    pub fn create(self, cx: &mut Context) -> Result<Value> {
        let bases = checked_bases(cx, self.bases)?;
        let dict = Namespace::new(cx);
        let mut position = 0;
        while let Some((key, value)) = self.attributes.next_pair(cx, &mut position) {
            if let Some(name) = Str::of(cx, key).map(|name| name.name(cx)) {
                dict.set(cx, &name, wrap_implicitly(cx, &name, value));
            }
        }
        let slots = dict.value_of(cx, "__slots__").map(|slots| slot_names(cx, &self.name, slots)).transpose()?;
        let inherits_dict = bases.iter().any(|base| base.get(cx).has_dict);
        let has_dict = inherits_dict || slots.as_ref().is_none_or(|slots| slots.iter().any(|slot| slot == "__dict__"));
        let qualname = dict.remove(cx, "__qualname__").and_then(|name| Str::of(cx, name)).map(|name| name.name(cx));
        let layout = common_layout(cx, &bases)?;
        let class = Type {
            qualname: qualname.unwrap_or_else(|| self.name.clone()),
            name: self.name,
            definition: None,
            layout,
            ancestors: linearize(cx, &bases)?,
            bases,
            dict,
            shape: layout.new_shape(cx, true),
            has_dict,
            subclasses: Vec::new(),
            hierarchy: Default::default(),
        };
        let class = cx.alloc(self.metaclass.get(cx).shape, class);
        class.get(cx).shape.set_class(cx, class.into());
        register(cx, class);
        for slot in slots.iter().flatten().filter(|slot| *slot != "__dict__" && *slot != "__weakref__") {
            if dict.value_of(cx, slot).is_some() {
                return Err(value_error(format!("'{slot}' in __slots__ conflicts with class variable")));
            }
            dict.set(cx, slot, descriptor::new_slot(cx, class, slot, Value::MISSING));
        }
        if has_dict && !inherits_dict && dict.value_of(cx, "__dict__").is_none() {
            dict.set(cx, "__dict__", object::dict_descriptor(cx, class));
        }
        add_defaults(cx, dict);
        if let Some(cell) = dict.remove(cx, "__classcell__").and_then(|cell| cell.downcast::<Cell>(cx)) {
            cell.get_mut(cx).value = class.into();
        }
        announce(cx, class, self.keywords)?;
        Ok(class.into())
    }
}

fn add_defaults(cx: &mut Context, dict: Gc<Namespace>) {
    if dict.value_of(cx, "__module__").is_none()
        && let Some(globals) = crate::objects::frame::current_globals(cx)
    {
        let module = function::module_name(cx, globals);
        dict.set(cx, "__module__", module);
    }
    if dict.value_of(cx, "__doc__").is_none() {
        dict.set(cx, "__doc__", Value::NIL);
    }
    if dict.value_of(cx, "__eq__").is_some() && dict.value_of(cx, "__hash__").is_none() {
        dict.set(cx, "__hash__", Value::NIL);
    }
}

fn wrap_implicitly(cx: &Context, name: &str, value: Value) -> Value {
    match name {
        _ if !function::FUNCTION.has_instance(cx, value) => value,
        "__new__" => descriptor::wrap(cx, &descriptor::STATIC_METHOD, value),
        "__init_subclass__" | "__class_getitem__" => descriptor::wrap(cx, &descriptor::CLASS_METHOD, value),
        _ => value,
    }
}

/// Calls `__set_name__` of each attribute, then `__init_subclass__`.
fn announce(cx: &mut Context, class: Gc<Type>, keywords: Keywords) -> Result<()> {
    let dict = class.get(cx).dict;
    for name in dict.names(cx) {
        if let Some(value) = dict.value_of(cx, &name)
            && class_of(cx, value).find(cx, "__set_name__").is_some()
        {
            ops::call_special(cx, "__set_name__", &[value, class.into(), new_str(cx, &name)])?;
        }
    }
    let hook = ops::get_attr(cx, superobject::new(cx, class, class.into()), "__init_subclass__")?;
    ops::forward(cx, hook, &[], None, keywords).map(drop)
}

fn slot_names(cx: &mut Context, class_name: &str, slots: Value) -> Result<Vec<Name>> {
    let slots =
        if Str::of(cx, slots).is_some() { List::new(cx, Shape::LIST, &[slots]) } else { ops::collect(cx, slots)? };
    let name = |&slot: &Value| {
        let wrong = || type_error(format!("__slots__ items must be strings, not '{}'", type_name(cx, slot)));
        let name = Str::of(cx, slot).ok_or_else(wrong)?.get(cx);
        let is_private = name.starts_with("__") && !name.ends_with("__");
        Ok(if is_private { format!("_{}{name}", class_name.trim_start_matches('_')).into() } else { name.into() })
    };
    slots.items(cx).iter().map(name).collect()
}

fn checked_bases(cx: &Context, given: Gc<List>) -> Result<Vec<Gc<Type>>> {
    let mut bases = Vec::new();
    for &base in given.items(cx) {
        if super::is_foreign(cx, base) {
            return Err(type_error("a Python class cannot derive from a class of another language"));
        }
        let base = base.downcast::<Type>(cx).ok_or_else(|| type_error("bases must be types"))?;
        let Type { name, definition, .. } = base.get(cx);
        if definition.is_some_and(|definition| definition.is_final) {
            return Err(type_error(format!("type '{name}' is not an acceptable base type")));
        }
        if bases.contains(&base) {
            return Err(type_error(format!("duplicate base class {name}")));
        }
        bases.push(base);
    }
    Ok(if bases.is_empty() { vec![OBJECT.class(cx)] } else { bases })
}

fn common_layout(cx: &Context, bases: &[Gc<Type>]) -> Result<&'static TypeDef> {
    bases.iter().map(|base| base.get(cx).layout).try_fold(&OBJECT, |known, layout| match () {
        () if layout.is(&OBJECT) || layout.is(known) => Ok(known),
        () if known.is(&OBJECT) => Ok(layout),
        () => Err(type_error("multiple bases have instance lay-out conflict")),
    })
}

/// The C3 linearisation of `bases`.
fn linearize(cx: &Context, bases: &[Gc<Type>]) -> Result<Vec<Gc<Type>>> {
    let orders: Vec<_> = bases.iter().map(|base| base.mro(cx)).chain([bases.to_vec()]).collect();
    let mut rests: Vec<&[Gc<Type>]> = orders.iter().map(Vec::as_slice).collect();
    let mut merged = Vec::new();
    loop {
        rests.retain(|rest| !rest.is_empty());
        let heads = || rests.iter().map(|rest| rest[0]);
        let Some(next) = heads().find(|head| rests.iter().all(|rest| !rest[1..].contains(head))) else {
            let stuck: dlr_core::FastIndexSet<&str> = heads().map(|head| head.get(cx).name.as_str()).collect();
            let names = stuck.into_iter().collect::<Vec<_>>().join(", ");
            let conflict =
                || type_error(format!("Cannot create a consistent method resolution order (MRO) for bases {names}"));
            return if rests.is_empty() { Ok(merged) } else { Err(conflict()) };
        };
        merged.push(next);
        rests.iter_mut().for_each(|rest| *rest = rest.strip_prefix(&[next]).unwrap_or(rest));
    }
}

fn register(cx: &mut Context, class: Gc<Type>) {
    for base in class.get(cx).bases.clone() {
        let subclasses = &mut base.get_mut(cx).subclasses;
        if subclasses.len() == subclasses.capacity() {
            subclasses.retain(|subclass| subclass.get().is_some());
        }
        subclasses.push(Weak::new(class.into()));
    }
}

pub(super) fn subclasses(cx: &Context, class: Gc<Type>) -> Vec<Gc<Type>> {
    class.get(cx).subclasses.iter().filter_map(|subclass| subclass.get()?.downcast(cx)).collect()
}

pub(super) fn set_bases(cx: &mut Context, class: Gc<Type>, bases: Gc<List>) -> Result<()> {
    let bases = checked_bases(cx, bases)?;
    if bases.iter().any(|base| base.is_subclass(cx, class)) {
        return Err(type_error("a __bases__ item causes an inheritance cycle"));
    }
    if !common_layout(cx, &bases)?.is(class.get(cx).layout) {
        return Err(type_error("__bases__ assignment: object layout differs"));
    }
    linearize(cx, &bases)?;
    for old in std::mem::replace(&mut class.get_mut(cx).bases, bases) {
        old.get_mut(cx).subclasses.retain(|subclass| subclass.get() != Some(class.into()));
    }
    register(cx, class);
    let mut pending = vec![class];
    while let Some(class) = pending.pop() {
        class.get_mut(cx).ancestors = linearize(cx, &class.get(cx).bases)?;
        class.get_mut(cx).hierarchy.renew();
        pending.extend(subclasses(cx, class));
    }
    Ok(())
}

/// The most derived of `metaclass` and the classes of `bases`.
pub(crate) fn winning_metaclass(cx: &Context, metaclass: Gc<Type>, bases: Gc<List>) -> Result<Gc<Type>> {
    let candidates = bases.items(cx).iter().map(|&base| class_of(cx, base)).filter(|class| class.extends(cx, &TYPE));
    candidates.into_iter().try_fold(metaclass, |winner, candidate| match () {
        () if winner.is_subclass(cx, candidate) => Ok(winner),
        () if candidate.is_subclass(cx, winner) => Ok(candidate),
        () => Err(type_error(
            "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the metaclasses of all its bases",
        )),
    })
}
