//! Modules.

use crate::prelude::*;

#[derive(Trace)]
pub struct Module {
    pub namespace: Gc<Namespace>,
}

pub static MODULE: TypeDef = TypeDef::new("module", storage::<Module>, &[methods::NATIVES]).with_dict();

impl Module {
    fn text<'cx>(&self, cx: &'cx Context, name: &str) -> Option<&'cx str> {
        Some(Str::of(cx, self.namespace.value_of(cx, name)?)?.get(cx))
    }

    pub fn name<'cx>(&self, cx: &'cx Context) -> &'cx str {
        self.text(cx, "__name__").unwrap_or("?")
    }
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
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Module>) -> Value {
        let origin =
            this.get(cx).text(cx, "__file__").map_or_else(|| "(built-in)".into(), |file| format!("from '{file}'"));
        new_str(cx, &format!("<module '{}' {origin}>", this.get(cx).name(cx)))
    }

    #[native(getter)]
    fn __dict__(cx: &Context, this: Gc<Module>) -> Dict {
        Dict::view(cx, this.get(cx).namespace.into())
    }

    #[native(getter)]
    fn __doc__(cx: &Context, this: Gc<Module>) -> Option<Value> {
        this.get(cx).namespace.value_of(cx, "__doc__")
    }

    #[native(getter)]
    fn __annotations__(cx: &mut Context, this: Gc<Module>) -> Result<Value> {
        crate::objects::function::evaluate_annotations(cx, this.get(cx).namespace.value_of(cx, "__annotate__"))
    }

    #[native]
    fn __dir__(cx: &mut Context, this: Gc<Module>) -> Result<Gc<List>> {
        ops::collect(cx, __dict__(cx, this).into())
    }
}
