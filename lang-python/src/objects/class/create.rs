//! Making classes.

use dlr_core::Cell;

use super::bases;
use crate::objects::str::is_identifier;
use crate::objects::{descriptor, function, object, superobject};
use crate::prelude::*;

/// The arguments of `type.__new__`.
pub(crate) struct NewClass {
    pub metaclass: Gc<Type>,
    pub name: Name,
    pub bases: Gc<List>,
    pub attributes: Dict,
    pub keywords: Keywords,
}

/// What instances have that those of the bases do not.
#[derive(Default)]
struct Additions {
    slots: Vec<Name>,
    dict: bool,
    weak_references: bool,
}

impl NewClass {
    pub fn create(self, cx: &mut Context) -> Result<Value> {
        let dict = Namespace::new(cx);
        let mut position = 0;
        while let Some((key, value)) = self.attributes.next_pair(cx, &mut position) {
            if let Some(name) = Str::of(cx, key).map(|name| name.name(cx)) {
                dict.set(cx, &name, wrap_implicitly(cx, &name, value));
            }
        }
        let base = bases::best(cx, &bases::checked(cx, self.bases)?)?;
        let added = Additions::of(cx, &self.name, dict, base)?;
        let qualname = dict.remove(cx, "__qualname__").map(|name| {
            Str::of(cx, name)
                .ok_or_else(|| type_error(format!("type __qualname__ must be a str, not {}", type_name(cx, name))))
        });
        let (bases, layout) = (bases::checked(cx, self.bases)?, base.get(cx).layout);
        let inherits_dict = bases.iter().any(|base| base.get(cx).has_dict);
        let inherits_references = bases.iter().any(|base| base.get(cx).has_weak_references);
        let cell = dict.remove(cx, "__classcell__");
        if let Some(doc) = dict.value_of(cx, "__doc__").and_then(|doc| Str::of(cx, doc)) {
            crate::codecs::check_encodable(cx, doc)?;
        }
        let class = Type {
            qualname: qualname.transpose()?.map_or_else(|| self.name.clone(), |name| name.name(cx)),
            name: self.name,
            definition: None,
            layout,
            ancestors: bases::linearize(cx, &bases)?,
            bases,
            dict,
            shape: layout.new_shape(cx, true),
            has_dict: inherits_dict || added.dict,
            has_weak_references: inherits_references || added.weak_references,
            slots: added.slots.clone(),
            subclasses: Vec::new(),
            hierarchy: Default::default(),
        };
        let class = cx.alloc(self.metaclass.get(cx).shape, class);
        class.get(cx).shape.set_class(cx, class.into());
        added.slots.iter().for_each(|slot| dict.set(cx, slot, descriptor::new_slot(cx, class, slot, Value::MISSING)));
        let accessors = [
            ("__dict__", added.dict && !inherits_dict),
            ("__weakref__", added.weak_references && !inherits_references),
        ];
        for (name, _) in accessors.into_iter().filter(|&(_, is_added)| is_added) {
            if dict.value_of(cx, name).is_none() {
                dict.set(cx, name, object::instance_accessor(cx, class, name));
            }
        }
        add_defaults(cx, dict);
        if let Some(cell) = cell {
            let wrong =
                || type_error(format!("__classcell__ must be a nonlocal cell, not <class '{}'>", type_name(cx, cell)));
            cell.downcast::<Cell>(cx).ok_or_else(wrong)?.get_mut(cx).value = class.into();
        }
        bases::apply_custom_order(cx, class)?;
        bases::register(cx, class);
        announce(cx, class, self.keywords)?;
        Ok(class.into())
    }
}

impl Additions {
    fn of(cx: &mut Context, class_name: &str, dict: Gc<Namespace>, base: Gc<Type>) -> Result<Self> {
        let is_variable = ["int", "tuple", "bytes"].contains(&base.get(cx).layout.name);
        let Some(slots) = dict.value_of(cx, "__slots__") else {
            return Ok(Self { slots: Vec::new(), dict: true, weak_references: !is_variable });
        };
        let slots =
            if Str::of(cx, slots).is_some() { List::new(cx, Shape::LIST, &[slots]) } else { ops::collect(cx, slots)? };
        if is_variable && !slots.is_empty(cx) {
            return Err(type_error(format!("nonempty __slots__ not supported for subtype of '{}'", base.get(cx).name)));
        }
        let (mut added, stem) = (Self::default(), class_name.trim_start_matches('_'));
        // Most built-in classes allow weak references here, though in CPython their subclasses must ask.
        let has_references = base.get(cx).has_weak_references && base.get(cx).definition.is_none();
        for &slot in slots.items(cx) {
            let wrong = || type_error(format!("__slots__ items must be strings, not '{}'", type_name(cx, slot)));
            match Str::of(cx, slot).ok_or_else(wrong)?.get(cx) {
                name if !is_identifier(name) => return Err(type_error("__slots__ must be identifiers")),
                "__dict__" if added.dict || base.get(cx).has_dict => {
                    return Err(type_error("__dict__ slot disallowed: we already got one"));
                }
                "__dict__" => added.dict = true,
                "__weakref__" if added.weak_references || has_references => {
                    return Err(type_error("__weakref__ slot disallowed: we already got one"));
                }
                "__weakref__" => added.weak_references = true,
                name if name.starts_with("__") && !name.ends_with("__") && !stem.is_empty() => {
                    added.slots.push(format!("_{stem}{name}").into())
                }
                name => added.slots.push(name.into()),
            }
        }
        let conflicts = |slot: &&Name| {
            dict.value_of(cx, slot).is_some() && !["__qualname__", "__classcell__"].contains(&slot.as_str())
        };
        match added.slots.iter().find(conflicts) {
            Some(slot) => Err(value_error(format!("'{slot}' in __slots__ conflicts with class variable"))),
            None => Ok(added),
        }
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
    let wrapper = match name {
        "__new__" => &descriptor::STATIC_METHOD,
        "__init_subclass__" | "__class_getitem__" => &descriptor::CLASS_METHOD,
        _ => return value,
    };
    if function::FUNCTION.has_instance(cx, value) { descriptor::wrap(cx, wrapper, value) } else { value }
}

/// Calls `__set_name__` of each attribute, then `__init_subclass__`.
fn announce(cx: &mut Context, class: Gc<Type>, keywords: Keywords) -> Result<()> {
    let attributes = Dict::view(cx, class.get(cx).dict.into()).flattened(cx);
    for index in (0..attributes.len(cx)).step_by(2) {
        let (name, value) = (attributes.items(cx)[index], attributes.items(cx)[index + 1]);
        if !value.is::<dlr_core::Closure>(cx) && class_of(cx, value).find(cx, "__set_name__").is_some() {
            ops::call_special(cx, "__set_name__", &[value, class.into(), name]).map_err(|error| {
                let (kind, name) = (type_name(cx, value), Name::from_value(cx, name).unwrap_or_default());
                ops::with_note(
                    cx,
                    error,
                    &format!("Error calling __set_name__ on '{kind}' instance '{name}' in '{}'", class.get(cx).name),
                )
            })?;
        }
    }
    let mut ancestors = class.get(cx).ancestors.iter();
    let has_hook = ancestors
        .any(|it| it.get(cx).definition.is_none() && it.get(cx).dict.value_of(cx, "__init_subclass__").is_some());
    if !has_hook && keywords.0.is_empty(cx) {
        return Ok(());
    }
    let hook = ops::get_attr(cx, superobject::new(cx, class, class.into()), "__init_subclass__")?;
    ops::forward(cx, hook, &[], None, keywords).map(drop)
}
