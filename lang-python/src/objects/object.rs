//! `object`.

use super::builtin;
use super::class::is_foreign;
use crate::binders::{GenericGet, GenericStore, literal_name, site};
use crate::prelude::*;
use crate::state::{Common, state};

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

/// `__dict__` or `__weakref__`, for the instances of `class`.
pub(crate) fn instance_accessor(cx: &Context, class: Gc<Type>, name: &str) -> Value {
    builtin::new_attribute(
        cx,
        class,
        name,
        dlr_core::natives::find(&[attributes::NATIVES, weak::NATIVES], name).collect(),
    )
}

/// A tree for a new instance of `class`, whose `__new__` is that of `object`.
pub(crate) fn bind_allocation(cx: &mut Context, rule: &mut RuleBuilder, class: Gc<Type>) -> Result<Expr> {
    class.lookup(cx, rule, "__abstractmethods__").iter().for_each(|names| _ = rule.require_same(names));
    check_instantiable(cx, class).map(|()| Expr::prim(Prim::Allocate(class.get(cx).shape), []))
}

fn check_instantiable(cx: &mut Context, class: Gc<Type>) -> Result<()> {
    let Type { name, layout, dict, .. } = class.get(cx);
    let name = name.clone();
    if !layout.is(&OBJECT) {
        return Err(type_error(format!("cannot create '{name}' instances")));
    }
    let Some(abstract_methods) = dict.value_of(cx, "__abstractmethods__") else { return Ok(()) };
    let names = ops::collect(cx, abstract_methods)?.items(cx).iter().filter_map(|&name| Str::of(cx, name));
    let mut names: Vec<&str> = names.map(|name| name.get(cx)).collect();
    if names.is_empty() {
        return Ok(());
    }
    names.sort_unstable();
    let (plural, listed) = (if names.len() == 1 { "" } else { "s" }, names.join("', '"));
    let message = format!(
        "Can't instantiate abstract class {name} without an implementation for abstract method{plural} '{listed}'"
    );
    Err(type_error(message))
}

/// The data of a finaliser that runs when the program ends, if it has not by then.
pub(crate) const ALSO_AT_EXIT: Value = Value::TRUE;

/// Arranges for `__del__` to be called.
pub(crate) fn finalize_later(cx: &mut Context, object: Value) -> Value {
    cx.on_unreachable(object, ALSO_AT_EXIT, |cx, object, _| {
        let method = class_of(cx, object).find(cx, "__del__").unwrap_or_default();
        // Files stay open for the other finalisers, and are flushed after those.
        if is_exiting(cx) && method.downcast::<dlr_core::Closure>(cx).is_some_and(|it| it.lambda(cx).is_hidden()) {
            return Ok(());
        }
        let result = ops::call_special(cx, "__del__", &[object]);
        ignore_error(cx, result, "while calling deallocator", method)
    });
    object
}

pub fn is_exiting(cx: &Context) -> bool {
    state(cx).is_exiting.get()
}

/// Finalises what is left when the program ends, oldest first.
pub(crate) fn finalize_survivors(cx: &mut Context) -> Result<()> {
    super::generator::unawaited::let_go(cx);
    state(cx).is_exiting.set(true);
    let outcome = cx.finalize_early(ALSO_AT_EXIT);
    state(cx).is_exiting.set(false);
    outcome
}

/// Reports an exception that has nowhere to go. The `repr` of `subject` follows `occasion`.
pub fn ignore_error<T>(cx: &mut Context, result: Result<T>, occasion: &str, subject: Value) -> Result<()> {
    let Err(error) = result else { return Ok(()) };
    let exception = ops::caught(cx, error)?;
    let hook = crate::import::call_library(
        cx,
        "_interactive",
        "report_unraisable",
        &[exception, new_str(cx, &format!("Exception ignored {occasion}")), subject],
    );
    ops::unless(cx, hook, &errors::BASE_EXCEPTION).map(drop)
}

/// A list of `names` and the names of the attributes of `class`.
pub(crate) fn attribute_names(cx: &mut Context, class: Option<Gc<Type>>, mut names: Vec<Name>) -> Value {
    for class in class.map(|class| class.mro(cx)).unwrap_or_default() {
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

pub(crate) fn identity_hash(object: Value) -> i64 {
    (object.bits() >> 4) as i64
}

#[natives]
mod methods {
    fn bare_new(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let [class] = args else { return Ok(None) };
        let class = FromValue::from_value(cx, rule.require_same(class))?;
        let instance = bind_allocation(cx, rule, class)?;
        Ok(class.lookup(cx, rule, "__del__").is_none().then_some(instance))
    }

    #[native(inline = bare_new)]
    fn __new__(cx: &mut Context, class: Gc<Type>, args: Rest, keywords: Keywords) -> Result<Value> {
        let has_arguments = !args.0.is_empty(cx) || !keywords.0.is_empty(cx);
        if has_arguments && class.find(cx, "__new__") != OBJECT.class(cx).find(cx, "__new__") {
            return Err(type_error("object.__new__() takes exactly one argument (the type to instantiate)"));
        }
        if has_arguments && class.find(cx, "__init__") == OBJECT.class(cx).find(cx, "__init__") {
            return Err(type_error(format!("{}() takes no arguments", class.get(cx).name)));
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
        if has_arguments && class_of(cx, this).find(cx, "__new__") == OBJECT.class(cx).find(cx, "__new__") {
            return Err(type_error(format!(
                "{}.__init__() takes exactly one argument (the instance to initialize)",
                type_name(cx, this)
            )));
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
        identity_hash(this)
    }

    #[native]
    fn __dir__(cx: &mut Context, this: Value) -> Result<Value> {
        let own = ops::try_get_attr(cx, this, "__dict__")?
            .and_then(|dict| Dict::of(cx, dict))
            .unwrap_or_else(|| Dict::new(cx));
        let class = ops::try_get_attr(cx, this, "__class__")?.and_then(|class| class.downcast(cx));
        let names = own
            .flattened(cx)
            .items(cx)
            .iter()
            .step_by(2)
            .filter_map(|&name| Some(Str::of(cx, name)?.name(cx)))
            .collect();
        Ok(attribute_names(cx, class, names))
    }

    /// An estimate, from the number of elements and attributes.
    #[native]
    fn __sizeof__(cx: &Context, this: Value) -> usize {
        let entries = this.downcast::<dlr_core::library::Table>(cx).map_or(0, |table| 3 * table.len(cx));
        let words = 2
            + entries
            + this.shape().property_names(cx).len()
            + this.downcast::<List>(cx).map_or(0, |items| 3 + items.len(cx));
        words * size_of::<Value>()
            + this.downcast::<Text>(cx).map_or(0, |text| size_of::<Text>() + text.bytes(cx).len())
    }

    #[native(getter)]
    fn __class__(cx: &Context, this: Value) -> Gc<Type> {
        class_of(cx, this)
    }

    #[native(setter, name = "__class__")]
    fn set_class(cx: &mut Context, this: Value, class: Gc<Type>) -> Result<()> {
        let (old, new) = (class_of(cx, this).get(cx), class.get(cx));
        if old.definition.is_some() && !old.is_module() || new.definition.is_some() && !new.is_module() {
            return Err(type_error("__class__ assignment only supported for mutable types or ModuleType subclasses"));
        }
        if !super::super::class::have_same_layout(cx, class_of(cx, this), class) {
            return Err(type_error(format!(
                "__class__ assignment: '{}' object layout differs from '{}'",
                new.name, old.name
            )));
        }
        this.set_class(cx, class);
        Ok(())
    }
}

impl Type {
    fn is_module(&self) -> bool {
        self.layout.is(&super::module::MODULE)
    }
}

#[natives]
pub(crate) mod access {
    fn inline_get(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(literal_name(cx, rule, &args[1]).map(|name| site(GenericGet(name), [args[0].expr.clone()])))
    }

    #[native(inline = inline_get)]
    fn __getattribute__(cx: &mut Context, this: Value, name: Str) -> Result<Value> {
        cx.dispatch(&GenericGet(name.name(cx)), &[this])
    }

    fn inline_set(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let set = |name| site(GenericStore(name, false), [args[0].expr.clone(), args[2].expr.clone()]);
        Ok(literal_name(cx, rule, &args[1]).map(|name| Expr::sequence([set(name), Expr::nil()])))
    }

    #[native(inline = inline_set)]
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
    fn __dict__(cx: &mut Context, this: Value) -> Dict {
        Dict::of_names(cx, this)
    }

    #[native(setter, name = "__dict__")]
    fn set_dict(cx: &mut Context, this: Value, dict: Option<Value>) -> Result<()> {
        if dict.is_none() && class_of(cx, this).get(cx).layout.has_dict {
            return Err(type_error("cannot delete __dict__"));
        }
        let dict = dict.unwrap_or_else(|| Dict::new(cx).into());
        let wrong = || type_error(format!("__dict__ must be set to a dictionary, not a '{}'", type_name(cx, dict)));
        Dict::of(cx, dict).ok_or_else(wrong)?.assign_to(cx, this)
    }
}

#[natives]
mod weak {
    #[native(getter)]
    fn __weakref__(cx: &mut Context, this: Value) -> Result<Option<Value>> {
        let references = crate::import::call_library(cx, "_weakref", "getweakrefs", &[this])?;
        Ok(Gc::<List>::from_value(cx, references)?.item(cx, 0))
    }
}
