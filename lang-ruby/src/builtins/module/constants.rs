//! A module's constants and class variables, by name.

use dlr_core::FastIndexSet;

use super::methods::names_in;
use crate::builtins::catalog;
use crate::builtins::object::reflection::is_identifier;
use crate::model::constants::{self, Autoload, Constant, qualified_name};
use crate::model::lookup::Search;
use crate::model::module::ancestors;
use crate::prelude::*;
use crate::support::definitions::as_module;
use crate::support::exceptions::name_error;
use crate::support::variables::{class_variable_holder, read_class_variable, write_class_variable};

fn is_constant_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && is_identifier(name)
}

fn check_name(cx: &mut Context, module: Gc<Module>, name: &str) -> Result<()> {
    if is_constant_name(name) {
        return Ok(());
    }
    Err(name_error(cx, Builtin::NameError, format!("wrong constant name {name}"), name, module.into()))
}

fn find(cx: &mut Context, module: Gc<Module>, name: &str, inherits: bool) -> Result<Option<Constant>> {
    check_name(cx, module, name)?;
    let name = name.into();
    if inherits {
        Search::once().constant_in(cx, module, &name, true)
    } else {
        Search::once().own_constant(cx, module, &name)
    }
}

/// Where the search for `path` starts, and its parts.
fn split_path<'p>(cx: &Context, module: Gc<Module>, path: &'p str) -> (Value, std::str::Split<'p, &'static str>) {
    match path.strip_prefix("::") {
        Some(rest) => (Builtin::Object.module(cx).into(), rest.split("::")),
        None => (module.into(), path.split("::")),
    }
}

#[natives]
pub mod methods {
    #[native]
    fn const_get(cx: &mut Context, this: Gc<Module>, path: Name, #[default(true)] inherits: bool) -> Result<Value> {
        let (start, mut parts) = split_path(cx, this, &path);
        parts.try_fold(start, |scope, name| {
            let module = as_module(cx, scope)?;
            match constants::loaded(cx, name, |cx| find(cx, module, name, inherits))? {
                Some(value) => Ok(value),
                None => send(cx, scope, "const_missing", &[symbol(cx, name)]),
            }
        })
    }

    #[native(name = "const_defined?")]
    fn has_constant(cx: &mut Context, this: Gc<Module>, path: Name, #[default(true)] inherits: bool) -> Result<bool> {
        let (mut scope, parts) = split_path(cx, this, &path);
        for name in parts {
            let Some(module) = scope.downcast(cx) else { return Ok(false) };
            let Some(found) = find(cx, module, name, inherits)? else { return Ok(false) };
            scope = found.value;
        }
        Ok(true)
    }

    #[native]
    fn const_set(cx: &mut Context, this: Gc<Module>, name: Name, value: Value) -> Result<Value> {
        check_name(cx, this, &name)?;
        constants::set(cx, this, &name, value).map(|()| value)
    }

    #[native]
    fn const_missing(cx: &mut Context, this: Gc<Module>, name: Name) -> Result<()> {
        let message = format!("uninitialized constant {}", qualified_name(cx, this, &name));
        Err(name_error(cx, Builtin::NameError, message, &name, this.into()))
    }

    #[native(private)]
    fn remove_const(cx: &mut Context, this: Gc<Module>, name: Name) -> Result<Value> {
        check_frozen(cx, this.into())?;
        let Some(old) = find(cx, this, &name, false)? else {
            let message = format!("constant {}::{name} not defined", crate::model::module::display_name(cx, this));
            return Err(name_error(cx, Builtin::NameError, message, &name, this.into()));
        };
        this.get(cx).constants.set(cx, &name, Value::MISSING);
        Ok(if old.value.is::<Autoload>(cx) { Value::NIL } else { old.value })
    }

    #[native(name = "constants")]
    fn list_constants(cx: &Context, this: Gc<Module>, #[default(true)] inherits: bool) -> Array {
        let object = Builtin::Object.module(cx);
        let above = ancestors(cx, this).take_while(|&module| inherits && module != object);
        let names_of = |module: Gc<Module>| {
            let Module { constants, private_constants, .. } = module.get(cx);
            let names =
                constants.names(cx).into_iter().chain(catalog::constant_names(cx, module).map(Name::new_static));
            names.filter(|name| {
                constants.value_of(cx, name) != Some(Value::MISSING) && !private_constants.contains(name)
            })
        };
        let names: FastIndexSet<_> = [this].into_iter().chain(above).flat_map(names_of).collect();
        Array::collect(cx, names.iter().filter(|name| is_constant_name(name)).map(|name| symbol(cx, name)))
    }

    #[native]
    fn private_constant(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<()> {
        let names = names_in(cx, names)?;
        this.get_mut(cx).private_constants.extend(names);
        this.get(cx).constants.invalidate_lookups(cx);
        Ok(())
    }

    #[native]
    fn public_constant(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<()> {
        let names = names_in(cx, names)?;
        this.get_mut(cx).private_constants.retain(|name| !names.contains(name));
        Ok(())
    }

    #[native]
    fn autoload(cx: &mut Context, this: Gc<Module>, name: Name, file: Str) -> Result<()> {
        if find(cx, this, &name, false)?.is_none() {
            this.get(cx).constants.set(cx, &name, cx.alloc_internal(Autoload(file.into())).into());
        }
        Ok(())
    }

    #[native(name = "autoload?")]
    fn autoload_path(cx: &mut Context, this: Gc<Module>, name: Name) -> Result<Option<Value>> {
        Ok(find(cx, this, &name, true)?.and_then(|found| Some(found.value.downcast::<Autoload>(cx)?.get(cx).0)))
    }

    fn check_variable_name(cx: &mut Context, module: Gc<Module>, name: &str) -> Result<()> {
        if name.strip_prefix("@@").is_some_and(is_identifier) {
            return Ok(());
        }
        Err(name_error(
            cx,
            Builtin::NameError,
            format!("'{name}' is not allowed as a class variable name"),
            name,
            module.into(),
        ))
    }

    #[native]
    fn class_variable_get(cx: &mut Context, this: Gc<Module>, name: Name) -> Result<Value> {
        check_variable_name(cx, this, &name)?;
        read_class_variable(cx, this, &name)
    }

    #[native]
    fn class_variable_set(cx: &mut Context, this: Gc<Module>, name: Name, value: Value) -> Result<Value> {
        check_variable_name(cx, this, &name)?;
        write_class_variable(cx, this, &name, value)
    }

    #[native(name = "class_variable_defined?")]
    fn has_class_variable(cx: &mut Context, this: Gc<Module>, name: Name) -> Result<bool> {
        check_variable_name(cx, this, &name).map(|()| class_variable_holder(cx, this, &name).is_some())
    }

    #[native]
    fn class_variables(cx: &Context, this: Gc<Module>, #[default(true)] inherits: bool) -> Array {
        let holders = ancestors(cx, this).filter(|&module| inherits || module == this);
        let names: FastIndexSet<_> = holders.flat_map(|module| module.get(cx).constants.names(cx)).collect();
        Array::collect(cx, names.iter().filter(|name| name.starts_with("@@")).map(|name| symbol(cx, name)))
    }

    #[native]
    fn remove_class_variable(cx: &mut Context, this: Gc<Module>, name: Name) -> Result<Value> {
        let value = class_variable_get(cx, this, name.clone())?;
        this.get(cx).constants.remove(cx, &name);
        Ok(value)
    }
}
