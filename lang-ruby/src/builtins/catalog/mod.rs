//! Making built-in classes, methods and constants on first use.

mod declaration;
mod index;

use std::sync::OnceLock;

pub use declaration::{ConstantFamily, Declaration};
use dlr_core::FastIndexMap;
use index::{Constant, Definition, Index, Recipe};

use super::classes::DECLARATIONS;
use crate::model::constants;
use crate::model::lexical::Lexical;
use crate::model::method::{Body, Method, Visibility};
use crate::model::module::{instance_shape, own_ancestors};
use crate::prelude::*;

impl Builtin {
    /// The class or module in this scope.
    #[inline]
    pub(crate) fn module(self, cx: &Context) -> Gc<Module> {
        *state(cx).classes[self as usize].get_or_init(|| self.create(cx))
    }

    /// The shape of its direct instances.
    #[inline]
    pub fn shape(self, cx: &Context) -> Shape {
        instance_shape(cx, self.module(cx))
    }

    #[cold]
    fn create(self, cx: &Context) -> Gc<Module> {
        let declaration = &DECLARATIONS[self as usize];
        let mut module = Module::describe(cx, declaration.superclass.map(|superclass| superclass.module(cx)));
        (module.name, module.builtin) = (Some(Name::new_static(declaration.name)), Some(self));
        module.has_permanent_name = true;
        (module.is_class, module.layout) = (declaration.is_class, declaration.layout.unwrap_or(module.layout));
        module.included = declaration.includes.iter().flat_map(|mixin| own_ancestors(cx, mixin.module(cx))).collect();
        module.allocate(cx, Value::NIL)
    }

    fn index(self) -> &'static Index {
        static INDEXES: [OnceLock<Index>; Builtin::COUNT] = [const { OnceLock::new() }; Builtin::COUNT];
        INDEXES[self as usize].get_or_init(|| Index::of(&DECLARATIONS[self as usize]))
    }
}

fn method_definitions(cx: &Context, module: Gc<Module>) -> Option<&'static FastIndexMap<&'static str, Definition>> {
    Some(&module.get(cx).builtin?.index().methods[usize::from(module.get(cx).attached.is_some())])
}

fn constant_definitions(cx: &Context, module: Gc<Module>) -> Option<&'static FastIndexMap<Name, Constant>> {
    Some(&module.get(cx).builtin.filter(|_| module.get(cx).attached.is_none())?.index().constants)
}

/// Where core source of `module` runs.
fn lexical_of(cx: &Context, module: Gc<Module>) -> Lexical {
    Lexical::root(module.get(cx).builtin.map_or(module, |builtin| builtin.module(cx)))
}

/// Puts the built-in method `name` in the table of `owner`, if it has one.
pub fn load_method(cx: &mut Context, owner: Gc<Module>, name: &str) -> Result<()> {
    if let Some(method) = original_method(cx, owner, name)? {
        owner.get(cx).methods.set(cx, name, method.into());
    }
    Ok(())
}

/// The method that `owner` had for `name` at first.
pub fn original_method(cx: &mut Context, owner: Gc<Module>, name: &str) -> Result<Option<Gc<Method>>> {
    let Some(definition) = method_definitions(cx, owner).and_then(|methods| methods.get(name)) else { return Ok(None) };
    let original = Name::new_static(definition.name);
    let body = match &definition.recipe {
        Recipe::Natives(overloads) => Body::Natives(overloads.clone()),
        Recipe::Intrinsic(intrinsic) => Body::Intrinsic(*intrinsic),
        Recipe::Undefined => Body::Undefined,
        Recipe::Ruby(snippet) => Body::Closure(
            snippet.instantiate(cx, Lexical { method: Some((owner, original.clone())), ..lexical_of(cx, owner) })?,
        ),
    };
    let visibility = definition.visibility;
    Ok(Some(cx.alloc_internal(Method { name: original, owner, visibility, body, is_builtin: true })))
}

/// The native method that `owner` had for `name` at first.
pub fn native_method(cx: &Context, owner: Gc<Module>, name: &Name) -> Option<Gc<Method>> {
    let Definition { recipe: Recipe::Natives(overloads), visibility, .. } =
        method_definitions(cx, owner)?.get(&**name)?
    else {
        return None;
    };
    let body = Body::Natives(overloads.clone());
    Some(cx.alloc_internal(Method { name: name.clone(), owner, visibility: *visibility, body, is_builtin: true }))
}

/// Puts the built-in constant `name` in the table of `owner`, if it has one.
pub fn load_constant(cx: &mut Context, owner: Gc<Module>, name: &str) -> Result<()> {
    let value = match constant_definitions(cx, owner).and_then(|constants| constants.get(name)) {
        None => return Ok(()),
        Some(Constant::Class(builtin)) => builtin.module(cx).into(),
        Some(Constant::Family(family)) => (family.make)(cx, name)?,
        Some(Constant::Ruby(snippet)) => {
            let code = snippet.instantiate(cx, lexical_of(cx, owner))?;
            let value = cx.call(code, &[owner.into(), Value::NIL])?;
            if let Some(module) = value.downcast(cx) {
                constants::give_name(cx, module, Some(&constants::qualified_name(cx, owner, name)), true);
            }
            value
        }
    };
    owner.get(cx).constants.set(cx, name, value);
    Ok(())
}

/// The names of the built-in methods of `module`, without the core's own helpers.
pub fn method_names(cx: &Context, module: Gc<Module>) -> impl Iterator<Item = &'static str> + use<> {
    let names = method_definitions(cx, module).into_iter().flat_map(|methods| methods.keys().copied());
    names.filter(|name| !name.starts_with("__") || name.ends_with("__"))
}

/// The names of the core's own helpers that every instance of `module` may be asked.
pub fn helper_names(cx: &Context, module: Gc<Module>) -> impl Iterator<Item = &'static str> + use<> {
    let methods = method_definitions(cx, module).into_iter().flatten();
    let public = methods.filter(|(_, definition)| definition.visibility == Visibility::Public);
    public.map(|(name, _)| *name).filter(|name| name.starts_with("__") && !name.ends_with("__"))
}

pub fn visibility(cx: &Context, module: Gc<Module>, name: &str) -> Option<Visibility> {
    let definition = method_definitions(cx, module)?.get(name)?;
    (!matches!(definition.recipe, Recipe::Undefined)).then_some(definition.visibility)
}

/// The core's own constants end with an underscore, and are left out.
pub fn constant_names(cx: &Context, module: Gc<Module>) -> impl Iterator<Item = &'static str> + use<> {
    let names = constant_definitions(cx, module).into_iter().flat_map(|constants| constants.keys());
    names.map(|name| &**name).filter(|name| !name.ends_with('_'))
}
