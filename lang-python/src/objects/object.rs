//! `object`.

use dlr_core::platform::Stream;

use super::class::is_foreign;
use super::{builtin, descriptor};
use crate::binders::{GenericGet, GenericStore};
use crate::prelude::*;
use crate::state::Common;

/// An object that has nothing but attributes.
#[derive(Record)]
#[repr(C)]
pub struct Instance {}

pub static OBJECT: TypeDef = TypeDef::new(
    "object",
    storage::<Instance>,
    &[methods::NATIVES, access::NATIVES, comparisons::NATIVES, super::reduce::methods::NATIVES],
)
.root()
.common(Common::Object);

/// The `__dict__` of the instances of `class`.
pub(crate) fn dict_descriptor(cx: &Context, class: Gc<Type>) -> Value {
    builtin::new_attribute(cx, class, "__dict__", attributes::NATIVES.iter().collect())
}

pub(crate) fn check_instantiable(cx: &mut Context, class: Gc<Type>) -> Result<()> {
    let Type { name, layout, dict, .. } = class.get(cx);
    let name = name.clone();
    if !layout.is(&OBJECT) {
        return Err(type_error(format!("cannot create '{name}' instances")));
    }
    let Some(abstract_methods) = dict.value_of(cx, "__abstractmethods__") else { return Ok(()) };
    let names = ops::collect(cx, abstract_methods)?.items(cx).iter().filter_map(|&name| Str::of(cx, name));
    let mut names: Vec<&str> = names.map(|name| name.get(cx)).collect();
    names.sort_unstable();
    let (plural, listed) = (if names.len() == 1 { "" } else { "s" }, names.join("', '"));
    let message = format!(
        "Can't instantiate abstract class {name} without an implementation for abstract method{plural} '{listed}'"
    );
    if names.is_empty() { Ok(()) } else { Err(type_error(message)) }
}

/// Arranges for `__del__` to be called.
pub(crate) fn finalize_later(cx: &mut Context, object: Value) -> Value {
    cx.on_unreachable(object, Value::NIL, |cx, object, _| {
        let result = ops::call_special(cx, "__del__", &[object]);
        ignore_error(cx, result, "while calling deallocator")
    });
    object
}

/// Reports an exception that has nowhere to go.
pub fn ignore_error<T>(cx: &mut Context, result: Result<T>, occasion: &str) -> Result<()> {
    let Err(error) = result else { return Ok(()) };
    let exception = ops::caught(cx, error)?;
    let report = cx.runtime().language(exception.owner(cx)).clone().report(cx, exception)?;
    cx.write_output(
        Stream::Error,
        format!("Exception ignored {occasion}:\n{}: {}\n", report.type_name, report.message).as_bytes(),
    )
}

/// A list of `names` and the names of the attributes of `class`.
pub(crate) fn attribute_names(cx: &mut Context, class: Gc<Type>, mut names: Vec<Name>) -> Value {
    for class in class.mro(cx) {
        names.extend(class.namespace(cx).names(cx));
    }
    names.sort_unstable();
    names.dedup();
    new_list(cx, &names.iter().map(|name| new_str(cx, name)).collect::<Vec<_>>())
}

/// The usual `repr`, such as `<Name object at 0x10>`.
pub fn describe(kind: &str, object: Value) -> String {
    format!("<{kind} at {:#x}>", object.bits())
}

fn compare(cx: &mut Context, this: Value, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    match comparison {
        Comparison::Equal => Ok((this == other).then_some(true)),
        Comparison::NotEqual => {
            let equal = ops::call_special(cx, "__eq__", &[this, other])?.filter(|&equal| equal != not_implemented(cx));
            equal.map(|equal| ops::truth(cx, equal).map(|equal| !equal)).transpose()
        }
        _ => Ok(None),
    }
}
super::comparisons!(Value);

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, args: Rest, keywords: Keywords) -> Result<Value> {
        let has_arguments = !args.0.is_empty(cx) || !keywords.0.is_empty(cx);
        if has_arguments && class.find(cx, "__new__") != OBJECT.class(cx).find(cx, "__new__") {
            return Err(type_error("object.__new__() takes exactly one argument (the type to instantiate)"));
        }
        check_instantiable(cx, class)?;
        let instance = cx.alloc(class.get(cx).shape, Instance {}).into();
        Ok(if class.find(cx, "__del__").is_some() { finalize_later(cx, instance) } else { instance })
    }

    fn bare_init(_: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok((args.len() == 1).then(Expr::nil))
    }

    #[native(inline = bare_init)]
    fn __init__(cx: &mut Context, this: Value, args: Rest, keywords: Keywords) -> Result<()> {
        let has_arguments = !args.0.is_empty(cx) || !keywords.0.is_empty(cx);
        if has_arguments && class_of(cx, this).find(cx, "__init__") != OBJECT.class(cx).find(cx, "__init__") {
            return Err(type_error("object.__init__() takes exactly one argument (the instance to initialize)"));
        }
        Ok(())
    }

    #[native(class)]
    fn __init_subclass__(cx: &Context, class: Gc<Type>, keywords: Keywords) -> Result<()> {
        let refuse =
            || type_error(format!("{}.__init_subclass__() takes no keyword arguments", class.get(cx).qualname));
        if keywords.0.is_empty(cx) { Ok(()) } else { Err(refuse()) }
    }

    #[native(class)]
    fn __subclasshook__(cx: &Context, _class: Value, _other: Value) -> Value {
        not_implemented(cx)
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Value) -> Value {
        let name =
            if is_foreign(cx, this) { ops::describe_type(cx, this).into() } else { class_of(cx, this).full_name(cx) };
        new_str(cx, &describe(&format!("{name} object"), this))
    }

    #[native]
    fn __str__(cx: &mut Context, this: Value) -> Result<Str> {
        ops::repr(cx, this)
    }

    #[native]
    fn __format__(cx: &mut Context, this: Value, spec: Str) -> Result<Str> {
        if !spec.get(cx).is_empty() {
            return Err(type_error(format!("unsupported format string passed to {}.__format__", type_name(cx, this))));
        }
        ops::to_str(cx, this)
    }

    #[native]
    fn __hash__(this: Value) -> i64 {
        (this.bits() >> 4) as i64
    }

    #[native]
    fn __dir__(cx: &mut Context, this: Value) -> Value {
        let own = descriptor::visible_properties(cx, this);
        attribute_names(cx, class_of(cx, this), own)
    }

    #[native(getter)]
    fn __class__(cx: &Context, this: Value) -> Gc<Type> {
        class_of(cx, this)
    }

    #[native(setter, name = "__class__")]
    fn set_class(cx: &mut Context, this: Value, class: Gc<Type>) -> Result<()> {
        let (old, new) = (class_of(cx, this).get(cx), class.get(cx));
        if old.definition.is_some() && !old.is_module() || new.definition.is_some() {
            return Err(type_error("__class__ assignment only supported for mutable types or ModuleType subclasses"));
        }
        if !old.layout.is(new.layout) || old.has_dict != new.has_dict {
            return Err(type_error(format!(
                "__class__ assignment: '{}' object layout differs from '{}'",
                new.name, old.name
            )));
        }
        this.set_class(cx, class);
        Ok(())
    }

    #[native(getter)]
    fn __doc__(_this: Value) {}
}

impl Type {
    fn is_module(&self) -> bool {
        self.layout.is(&super::module::MODULE)
    }
}

#[natives]
pub(crate) mod access {
    #[native]
    fn __getattribute__(cx: &mut Context, this: Value, name: Str) -> Result<Value> {
        cx.dispatch(&GenericGet(name.name(cx)), &[this])
    }

    #[native]
    fn __setattr__(cx: &mut Context, this: Value, name: Str, value: Value) -> Result<()> {
        cx.dispatch(&GenericStore(name.name(cx), false), &[this, value]).map(drop)
    }

    #[native]
    fn __delattr__(cx: &mut Context, this: Value, name: Str) -> Result<()> {
        cx.dispatch(&GenericStore(name.name(cx), true), &[this]).map(drop)
    }
}

/// For a class whose instances take any attribute.
#[natives]
pub mod attributes {
    #[native(getter)]
    fn __dict__(cx: &Context, this: Value) -> Dict {
        Dict::view(cx, this)
    }

    #[native(setter, name = "__dict__")]
    fn set_dict(cx: &mut Context, this: Value, dict: Dict) -> Result<()> {
        dict.become_view(cx, this)
    }
}
