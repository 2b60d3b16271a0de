//! Modules.

use super::function::{check_annotate, evaluate_annotations};
use crate::prelude::*;
use crate::{builtins, import};

#[derive(Trace)]
pub struct Module {
    pub namespace: Gc<Namespace>,
}

pub static MODULE: TypeDef =
    TypeDef::new("module", storage::<Module>, &[methods::NATIVES, super::object::access::NATIVES]).with_dict();

impl Module {
    pub fn text<'cx>(&self, cx: &'cx Context, name: &str) -> Option<&'cx str> {
        Some(Str::of(cx, self.namespace.value_of(cx, name)?)?.get(cx))
    }

    pub fn name<'cx>(&self, cx: &'cx Context) -> &'cx str {
        self.text(cx, "__name__").unwrap_or("?")
    }
}

/// An attribute that a module has without its being defined. A spec takes `importlib`, so it is made on demand.
pub(crate) fn implicit_attribute(cx: &mut Context, namespace: Gc<Namespace>, name: &str) -> Result<Option<Value>> {
    let is_main = namespace == cx.variables();
    Ok(match name {
        "__name__" if is_main => Some(new_str(cx, "__main__")),
        "__spec__" | "__loader__" | "__doc__" | "__package__" if is_main => Some(Value::NIL),
        "__spec__" | "__loader__" if namespace.value_of(cx, "__package__").is_some() && import::can_describe(cx) => {
            let names = Dict::of_names(cx, namespace.into());
            import::call_library(cx, "_importers", "describe", &[names.into()])?;
            namespace.value_of(cx, name)
        }
        _ => import::deferred::resolve(cx, namespace, name)?,
    })
}

/// The same for a global, in a module or not.
pub(crate) fn implicit_global(cx: &mut Context, globals: Gc<Namespace>, name: &str) -> Result<Option<Value>> {
    Ok(match (implicit_attribute(cx, globals, name)?, name) {
        (None, "__name__") => Some(new_str(cx, "builtins")),
        (_, "__builtins__") if globals == cx.variables() => Some(import::import(cx, "builtins")?),
        (_, "__builtins__") => Some(builtins::seen_from(cx, globals.into())?),
        (found, _) => found,
    })
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Module> {
        cx.alloc(class.get(cx).shape, Module { namespace: Namespace::new(cx) })
    }

    #[native]
    fn __init__(
        cx: &mut Context,
        this: Gc<Module>,
        #[named] name: Str,
        #[named]
        #[default(Value::NIL)]
        doc: Value,
    ) {
        let namespace = this.get(cx).namespace;
        namespace.set(cx, "__name__", name.into());
        namespace.set(cx, "__doc__", doc);
        ["__package__", "__loader__", "__spec__"].into_iter().for_each(|name| namespace.set(cx, name, Value::NIL));
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Module>) -> Value {
        let module = this.get(cx);
        let origin = match module.text(cx, "__file__") {
            Some(file) => format!(" from '{file}'"),
            None if module.text(cx, "__package__").is_some() => " (built-in)".into(),
            None => String::new(),
        };
        new_str(cx, &format!("<module '{}'{origin}>", module.name(cx)))
    }

    #[native(getter)]
    fn __dict__(cx: &mut Context, this: Gc<Module>) -> Result<Dict> {
        let namespace = this.get(cx).namespace;
        if namespace == builtins::namespace(cx) {
            builtins::whole_namespace(cx)?;
        }
        // A module that is still loading is looked into only to add to it, as `enum.global_enum` does.
        if !import::is_loading(cx, namespace) {
            import::deferred::resolve_all(cx, namespace)?;
        }
        Ok(Dict::of_names(cx, namespace.into()))
    }

    #[native(getter)]
    fn __annotate__(cx: &Context, this: Gc<Module>) -> Option<Value> {
        this.get(cx).namespace.value_of(cx, "__annotate__")
    }

    #[native(setter, name = "__annotate__")]
    fn set_annotate(cx: &mut Context, this: Gc<Module>, annotate: Option<Value>) -> Result<()> {
        let (namespace, annotate) = (this.get(cx).namespace, check_annotate(cx, annotate)?);
        namespace.set(cx, "__annotate__", annotate);
        if !annotate.is_nil() {
            namespace.remove(cx, "__annotations__");
        }
        Ok(())
    }

    #[native(getter)]
    fn __annotations__(cx: &mut Context, this: Gc<Module>) -> Result<Value> {
        let namespace = this.get(cx).namespace;
        if let Some(known) = namespace.value_of(cx, "__annotations__") {
            return Ok(known);
        }
        let annotations = evaluate_annotations(cx, __annotate__(cx, this))?;
        if !import::is_loading(cx, namespace) {
            namespace.set(cx, "__annotations__", annotations);
        }
        Ok(annotations)
    }

    #[native(setter, name = "__annotations__")]
    fn set_annotations(cx: &mut Context, this: Gc<Module>, annotations: Option<Value>) -> Result<()> {
        let namespace = this.get(cx).namespace;
        match annotations {
            Some(annotations) => namespace.set(cx, "__annotations__", annotations),
            None => {
                _ = namespace
                    .remove(cx, "__annotations__")
                    .ok_or_else(|| errors::ATTRIBUTE_ERROR.error(cx, "__annotations__"))?
            }
        }
        namespace.remove(cx, "__annotate__");
        Ok(())
    }

    #[native]
    fn __dir__(cx: &mut Context, this: Gc<Module>) -> Result<Value> {
        if let Some(hook) = this.get(cx).namespace.value_of(cx, "__dir__") {
            return ops::call(cx, hook, &[]);
        }
        let names = ops::get_attr(cx, this.into(), "__dict__")?;
        let names = Dict::of(cx, names).ok_or_else(|| type_error("<module>.__dict__ is not a dictionary"))?;
        ops::collect(cx, names.into()).map(Value::from)
    }
}
