//! Finding an object's class, and a class's methods.

use dlr_core::Namespace;

use super::method::{Body, Method};
use super::module::{ancestors, inherits, lineage, metaclass};
use crate::builtins::catalog;
use crate::prelude::*;

/// The class that methods are looked up in, which may be a singleton class.
pub fn class_of(cx: &mut Context, value: Value) -> Gc<Module> {
    match value.downcast::<Module>(cx) {
        Some(module) => metaclass(cx, module),
        None => class_of_shape(cx, value),
    }
}

fn class_of_shape(cx: &Context, value: Value) -> Gc<Module> {
    let builtin = match value.shape() {
        Shape::NIL => Builtin::NilClass,
        Shape::TRUE => Builtin::TrueClass,
        Shape::FALSE => Builtin::FalseClass,
        Shape::INT => Builtin::Integer,
        Shape::FLOAT => Builtin::Float,
        _ if let Some(class) = value.class_in(cx, state(cx).id) => return class,
        _ if let Some(module) = value.downcast::<Module>(cx) => {
            if module.get(cx).is_class {
                Builtin::Class
            } else {
                Builtin::Module
            }
        }
        _ if value.is_integer(cx) => Builtin::Integer,
        _ => crate::interop::class_of_foreign(cx, value),
    };
    builtin.module(cx)
}

/// What `class` returns.
pub fn real_class(cx: &Context, value: Value) -> Gc<Module> {
    let is_real = |class: &Gc<Module>| class.get(cx).attached.is_none() && class.get(cx).builtin != Some(Builtin::Main);
    lineage(cx, class_of_shape(cx, value)).find(is_real).expect("BasicObject is real")
}

pub fn is_a(cx: &mut Context, value: Value, module: Gc<Module>) -> bool {
    let class = class_of(cx, value);
    inherits(cx, class, module)
}

/// A search of classes' tables. For a rule, it also assumes that what it saw stays as it is.
pub struct Search<'r>(pub Option<&'r mut RuleBuilder>);

impl Search<'_> {
    /// A search whose result is used now and not kept.
    pub fn once() -> Self {
        Self(None)
    }

    /// The value of `name`, which is [`Value::MISSING`] if a built-in one has been removed.
    pub fn entry(&mut self, cx: &mut Context, table: Gc<Namespace>, name: &Name) -> Option<Value> {
        match &mut self.0 {
            Some(rule) => table.lookup(cx, rule, name).map(|entry| rule.require_same(&entry)),
            None => table.value_of(cx, name),
        }
    }

    /// No script code runs while the result is used, so the collector need not see it.
    pub fn ancestors(&mut self, cx: &Context, module: Gc<Module>) -> Vec<Gc<Module>> {
        if let Some(rule) = &mut self.0 {
            lineage(cx, module).for_each(|class| rule.assume(&class.get(cx).hierarchy));
        }
        ancestors(cx, module).collect()
    }

    /// The entry in `module` itself, which may have no code.
    pub fn own_method(&mut self, cx: &mut Context, module: Gc<Module>, name: &Name) -> Result<Option<Gc<Method>>> {
        let methods = module.get(cx).methods;
        if module.get(cx).builtin.is_some() && methods.value_of(cx, name).is_none() {
            catalog::load_method(cx, module, name)?;
        }
        Ok(self.entry(cx, methods, name).and_then(|method| method.downcast(cx)))
    }

    pub fn method(&mut self, cx: &mut Context, class: Gc<Module>, name: &Name) -> Result<Option<Gc<Method>>> {
        let ancestors = self.ancestors(cx, class);
        self.first_method(cx, &ancestors, name)
    }

    /// The method that `super` finds from one that `owner` defines.
    pub fn method_above(
        &mut self,
        cx: &mut Context,
        class: Gc<Module>,
        owner: Gc<Module>,
        name: &Name,
    ) -> Result<Option<Gc<Method>>> {
        let ancestors = self.ancestors(cx, class);
        let start = ancestors.iter().position(|&ancestor| ancestor == owner).map_or(0, |own| own + 1);
        self.first_method(cx, &ancestors[start..], name)
    }

    fn first_method(&mut self, cx: &mut Context, modules: &[Gc<Module>], name: &Name) -> Result<Option<Gc<Method>>> {
        let mut nearest = None;
        for &module in modules {
            let Some(method) = self.own_method(cx, module, name)? else { continue };
            let visibility = *nearest.get_or_insert(method.get(cx).visibility);
            match method.get(cx) {
                Method { body: Body::Inherited, .. } => {}
                Method { body: Body::Undefined, .. } => break,
                found if found.visibility == visibility => return Ok(Some(method)),
                found => return Ok(Some(cx.alloc_internal(Method { visibility, ..found.clone() }))),
            }
        }
        Ok(None)
    }

    /// The method `name` of `receiver`, whatever its visibility.
    pub fn method_of(&mut self, cx: &mut Context, receiver: Value, name: &str) -> Result<Option<Gc<Method>>> {
        let class = class_of(cx, receiver);
        self.method(cx, class, &name.into())
    }

    /// Whether a script has given `receiver` a method `name`.
    pub fn is_overridden(&mut self, cx: &mut Context, receiver: Value, name: &str) -> Result<bool> {
        Ok(self.method_of(cx, receiver, name)?.is_some_and(|method| !method.get(cx).is_builtin))
    }
}
