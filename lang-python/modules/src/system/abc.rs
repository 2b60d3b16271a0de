//! `_abc`: the registries and caches of abstract classes.

use lang_python::COLLECTION_KIND;
use lang_python::import::{ModuleDef, call_library};
use lang_python::objects::descriptor::set_member;
use lang_python::objects::set::{FROZENSET, SET, Set};
use lang_python::objects::{class, descriptor};
use lang_python::prelude::*;

use super::weak_map::WeakMap;

pub static MODULE: ModuleDef = ModuleDef::native("_abc", &[functions::NATIVES]);
static DATA: TypeDef = TypeDef::new("_abc_data", storage::<Data>, &[]).module("_abc").sealed();

#[derive(Default, Trace)]
struct Data {
    registry: WeakMap<()>,
    subclasses: WeakMap<()>,
    /// What was not a subclass when the count of registrations was `version`.
    strangers: WeakMap<()>,
    version: i64,
}

#[derive(Trace)]
struct Registrations(i64);

fn data_of(cx: &mut Context, class: Gc<Type>) -> Result<Gc<Data>> {
    let data = class.find(cx, "_abc_impl").and_then(|data| data.downcast(cx));
    data.ok_or_else(|| type_error("_abc_impl is set to a wrong type"))
}

fn is_abstract(cx: &mut Context, value: Value) -> Result<bool> {
    if value.is::<dlr_core::Closure>(cx) && value.property(cx, "__isabstractmethod__").is_none() {
        return Ok(false);
    }
    ops::try_get_attr(cx, value, "__isabstractmethod__")?.map_or(Ok(false), |flag| ops::truth(cx, flag))
}

fn abstract_methods(cx: &mut Context, class: Gc<Type>) -> Result<Set> {
    let names = List::new(cx, Shape::LIST, &[]);
    Dict::view(cx, class.get(cx).dict.into()).for_each(cx, |cx, name, value| {
        is_abstract(cx, value).map(|is| {
            if is {
                names.push(cx, name)
            }
        })
    })?;
    for index in 0..class.get(cx).bases.len() {
        let inherited =
            class.get(cx).bases.get(index).and_then(|base| base.get(cx).dict.value_of(cx, "__abstractmethods__"));
        let Some(inherited) = inherited.filter(|&names| !names.is::<lang_python::objects::builtin::Accessor>(cx))
        else {
            continue;
        };
        ops::for_each(cx, inherited, |cx, name| {
            let value = ops::try_get_attr(cx, class.into(), &Name::from_value(cx, name)?)?;
            is_abstract(cx, value.unwrap_or_default()).map(|is| {
                if is {
                    names.push(cx, name)
                }
            })
        })?;
    }
    Set::collect(cx, FROZENSET.shape(cx), names.into())
}

/// Makes `class` and its subclasses sequences or mappings to `match`.
fn mark(cx: &mut Context, class: Gc<Type>, kind: Value) -> Result<()> {
    cx.check_stack()?;
    if class.get(cx).definition.is_none() {
        set_member(cx, class.get(cx).dict.into(), COLLECTION_KIND, kind);
    }
    class::subclasses(cx, class).into_iter().try_for_each(|subclass| mark(cx, subclass, kind))
}

fn decide(cx: &mut Context, class: Gc<Type>, data: Gc<Data>, other: Gc<Type>) -> Result<bool> {
    match ops::call_method(cx, class.into(), "__subclasshook__", &[other.into()])? {
        verdict if let Some(verdict) = verdict.as_bool() => return Ok(verdict),
        verdict if verdict != not_implemented(cx) => {
            return Err(
                errors::ASSERTION_ERROR.error(cx, "__subclasshook__ must return either False, True, or NotImplemented")
            );
        }
        _ if other.is_subclass(cx, class) => return Ok(true),
        _ => {}
    }
    if ops::is_subclass(cx, other.into(), new_tuple(cx, &data.get(cx).registry.keys()))? {
        return Ok(true);
    }
    let subclasses = ops::call_method(cx, class.into(), "__subclasses__", &[])?;
    let subclasses =
        subclasses.downcast::<List>(cx).filter(|_| lang_python::objects::list::LIST.has_instance(cx, subclasses));
    let subclasses = subclasses.ok_or_else(|| type_error("__subclasses__() must return a list"))?;
    ops::is_subclass(cx, other.into(), new_tuple(cx, subclasses.items(cx)))
}

fn cached(cx: &Context, data: Gc<Data>, other: Value) -> Option<bool> {
    let Data { subclasses, strangers, version, .. } = data.get(cx);
    subclasses
        .get(other)
        .map(|()| true)
        .or_else(|| strangers.get(other).filter(|()| *version == functions::get_cache_token(cx)).map(|()| false))
}

#[natives]
mod functions {
    /// A value that changes whenever a virtual subclass is registered.
    #[native]
    pub(super) fn get_cache_token(cx: &Context) -> i64 {
        cx.state::<Registrations>().map_or(0, |count| count.0)
    }

    #[native]
    fn _abc_init(cx: &mut Context, class: Gc<Type>) -> Result<()> {
        let (names, dict) = (abstract_methods(cx, class)?, class.get(cx).dict);
        ops::set_attr(cx, class.into(), "__abstractmethods__", names.into())?;
        dict.set(cx, "_abc_impl", DATA.alloc(cx, Data::default()));
        dict.remove(cx, "__abc_tpflags__").map_or(Ok(()), |kind| mark(cx, class, kind))
    }

    #[native]
    fn _abc_register(cx: &mut Context, class: Gc<Type>, subclass: Value) -> Result<Value> {
        let other = subclass.downcast::<Type>(cx).ok_or_else(|| type_error("Can only register classes"))?;
        if ops::is_subclass(cx, subclass, class.into())? {
            return Ok(subclass);
        }
        if ops::is_subclass(cx, class.into(), subclass)? {
            return Err(runtime_error("Refusing to create an inheritance cycle"));
        }
        data_of(cx, class)?.get_mut(cx).registry.entry(subclass);
        cx.set_state(Registrations(get_cache_token(cx) + 1));
        let kind = class
            .mro(cx)
            .into_iter()
            .find_map(|class| descriptor::member(cx, class.get(cx).dict.into(), COLLECTION_KIND));
        kind.map_or(Ok(()), |kind| mark(cx, other, kind)).map(|()| subclass)
    }

    #[native]
    fn _abc_instancecheck(cx: &mut Context, class: Gc<Type>, instance: Value) -> Result<bool> {
        let (data, actual) = (data_of(cx, class)?, ops::reported_class(cx, instance)?);
        let claimed = if class_of(cx, instance).get(cx).definition.is_some() {
            actual
        } else {
            ops::get_attr(cx, instance, "__class__")?
        };
        let mut check = |other| {
            cached(cx, data, other).map_or_else(
                || ops::call_method(cx, class.into(), "__subclasscheck__", &[other]).and_then(|it| ops::truth(cx, it)),
                Ok,
            )
        };
        Ok(check(claimed)? || claimed != actual && check(actual)?)
    }

    #[native]
    fn _abc_subclasscheck(cx: &mut Context, class: Gc<Type>, subclass: Value) -> Result<bool> {
        let (data, other) = (
            data_of(cx, class)?,
            subclass.downcast(cx).ok_or_else(|| type_error("issubclass() arg 1 must be a class"))?,
        );
        if let Some(known) = cached(cx, data, subclass) {
            return Ok(known);
        }
        let (version, verdict) = (get_cache_token(cx), decide(cx, class, data, other)?);
        let data = data.get_mut(cx);
        if std::mem::replace(&mut data.version, version) != version {
            data.strangers.clear();
        }
        if verdict { &mut data.subclasses } else { &mut data.strangers }.entry(subclass);
        Ok(verdict)
    }

    #[native]
    fn _get_dump(cx: &mut Context, class: Gc<Type>) -> Result<Value> {
        let data = data_of(cx, class)?.get(cx);
        let parts = [&data.registry, &data.subclasses, &data.strangers].map(|map| new_list(cx, &map.keys()));
        let dump = List::new(cx, Shape::LIST, &[&parts[..], &[Value::int(data.version)]].concat());
        for index in 0..parts.len() {
            let (classes, references) = (dump.items(cx)[index], Set(dlr_core::library::Table::new(cx, SET.shape(cx))));
            ops::for_each(cx, classes, |cx, class| {
                call_library(cx, "_weakref", "ref", &[class]).and_then(|it| references.add(cx, it))
            })?;
            dump.items_mut(cx)[index] = references.into();
        }
        Ok(new_tuple(cx, dump.items(cx)))
    }

    #[native]
    fn _reset_registry(cx: &mut Context, class: Gc<Type>) -> Result<()> {
        data_of(cx, class).map(|data| data.get_mut(cx).registry.clear())
    }

    #[native]
    fn _reset_caches(cx: &mut Context, class: Gc<Type>) -> Result<()> {
        let data = data_of(cx, class)?.get_mut(cx);
        [&mut data.subclasses, &mut data.strangers].into_iter().for_each(WeakMap::clear);
        Ok(())
    }
}
