//! A module's constants and class variables, by name.

use dlr_core::FastIndexSet;

use super::methods::names_in;
use crate::builtins::catalog;
use crate::builtins::io::to_path;
use crate::builtins::object::reflection::{constant_name, is_identifier};
use crate::model::constants::{self, Autoload, Constant, Note};
use crate::model::lookup::Search;
use crate::model::module::{ancestors, display_name};
use crate::prelude::*;
use crate::support::convert::to_name;
use crate::support::definitions::as_module;
use crate::support::exceptions::name_error;
use crate::support::variables::{class_variable_holder, read_class_variable, write_class_variable};

pub fn is_constant_name(name: &str) -> bool {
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

/// Where the search for `path` starts, and its parts. Only a String may have several.
fn split_path(cx: &mut Context, module: Gc<Module>, path: Value) -> Result<(Value, Vec<Name>)> {
    let text = to_name(cx, path)?;
    let (start, rest) = text.strip_prefix("::").map_or((module, &*text), |rest| (Builtin::Object.module(cx), rest));
    if is_symbol(cx, path) || !rest.split("::").all(is_constant_name) {
        check_name(cx, module, &text)?;
    }
    Ok((start.into(), rest.split("::").map(Into::into).collect()))
}

/// The last constant of `path` and its name, without loading that one.
fn follow(cx: &mut Context, module: Gc<Module>, path: Value, inherits: bool) -> Result<Option<(Constant, Name)>> {
    let (mut scope, mut parts) = split_path(cx, module, path)?;
    let (is_nested, last) = (parts.len() > 1, parts.pop().unwrap_or_default());
    for name in parts {
        let module = as_module(cx, scope)?;
        let Some(inner) = constants::loaded(cx, &name, |cx| find(cx, module, &name, inherits))? else {
            return Ok(None);
        };
        scope = inner;
    }
    let module = as_module(cx, scope)?;
    Ok(find_within(cx, module, &last, inherits, is_nested)?.map(|found| (found, last)))
}

/// As [`find`], but the later parts of a path do not reach the top level.
fn find_within(
    cx: &mut Context,
    module: Gc<Module>,
    name: &Name,
    inherits: bool,
    is_nested: bool,
) -> Result<Option<Constant>> {
    if is_nested && inherits {
        Search::once().constant_in(cx, module, name, false)
    } else {
        find(cx, module, name, inherits)
    }
}

fn not_defined(cx: &mut Context, module: Gc<Module>, name: &str) -> Error {
    let message = format!("constant {}::{name} not defined", display_name(cx, module));
    name_error(cx, Builtin::NameError, message, name, module.into())
}

fn annotate(cx: &mut Context, module: Gc<Module>, names: Rest, change: fn(&mut Note)) -> Result<Gc<Module>> {
    check_frozen(cx, module.into())?;
    for name in names_in(cx, names)? {
        find(cx, module, &name, false)?.ok_or_else(|| not_defined(cx, module, &name))?;
        change(module.get_mut(cx).constant_notes.entry(name).or_default());
    }
    module.get(cx).constants.invalidate_lookups(cx);
    Ok(module)
}

#[natives]
pub mod methods {
    fn inline_get(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let [module, name] = args else { return Ok(None) };
        let Some(name) = constant_name(cx, rule, name).filter(|name| is_constant_name(name)) else { return Ok(None) };
        let module = as_module(cx, rule.require_same(module))?;
        let found = Search(Some(rule)).constant_in(cx, module, &name, true)?;
        let found = found.filter(|found| !found.value.is::<Autoload>(cx) && !found.is_deprecated(cx, &name));
        Ok(found.filter(|found| !found.owner.get(cx).is_private(&name)).map(|found| Expr::constant(found.value)))
    }

    #[native(inline = inline_get)]
    fn const_get(cx: &mut Context, this: Gc<Module>, path: Value, #[default(true)] inherits: bool) -> Result<Value> {
        let (start, parts) = split_path(cx, this, path)?;
        parts.iter().enumerate().try_fold(start, |scope, (index, name)| {
            let module = as_module(cx, scope)?;
            match constants::loaded(cx, name, |cx| find_within(cx, module, name, inherits, index > 0))? {
                Some(value) => Ok(value),
                None => send(cx, scope, "const_missing", &[symbol(cx, name)]),
            }
        })
    }

    #[native(name = "const_defined?")]
    fn has_constant(cx: &mut Context, this: Gc<Module>, path: Value, #[default(true)] inherits: bool) -> Result<bool> {
        follow(cx, this, path, inherits)?.map_or(Ok(false), |(found, _)| found.is_defined(cx))
    }

    #[native]
    fn const_source_location(
        cx: &mut Context,
        this: Gc<Module>,
        path: Value,
        #[default(true)] inherits: bool,
    ) -> Result<Option<Array>> {
        Ok(follow(cx, this, path, inherits)?.map(|(found, name)| {
            match found.owner.get(cx).constant_notes.get(&name).and_then(|note| note.place.as_ref()) {
                Some((file, line)) => Array::new(cx, &[string(cx, file.as_bytes()).into(), Value::int((*line).into())]),
                None => Array::new(cx, &[]),
            }
        }))
    }

    #[native]
    fn const_set(cx: &mut Context, this: Gc<Module>, name: Name, value: Value) -> Result<Value> {
        check_name(cx, this, &name)?;
        constants::set(cx, this, &name, value).map(|()| value)
    }

    #[native]
    fn const_missing(cx: &mut Context, this: Gc<Module>, name: Name) -> Result<()> {
        let own_name = send(cx, this.into(), "name", &[])?;
        let scope = match Str::of(cx, own_name) {
            _ if this == Builtin::Object.module(cx) => String::new(),
            Some(own_name) => format!("{}::", own_name.to_string_lossy(cx)),
            None => format!("{}::", inspect(cx, this.into())?),
        };
        let note = match &*name {
            "Ractor" => " (dlr has no Ractors; a host runs several scopes instead)",
            "TracePoint" => " (dlr cannot trace calls)",
            _ => "",
        };
        let message = format!("uninitialized constant {scope}{name}{note}");
        Err(name_error(cx, Builtin::NameError, message, &name, this.into()))
    }

    #[native(private)]
    fn remove_const(cx: &mut Context, this: Gc<Module>, name: Name) -> Result<Value> {
        check_frozen(cx, this.into())?;
        let old = find(cx, this, &name, false)?.ok_or_else(|| not_defined(cx, this, &name))?;
        old.read(cx, &name)?;
        this.get_mut(cx).constant_notes.remove(&name);
        this.get(cx).constants.set(cx, &name, Value::MISSING);
        Ok(if old.value.is::<Autoload>(cx) { Value::NIL } else { old.value })
    }

    #[native(name = "constants")]
    fn list_constants(cx: &Context, this: Gc<Module>, #[default(true)] inherits: bool) -> Array {
        let object = Builtin::Object.module(cx);
        let above = ancestors(cx, this).take_while(|&module| inherits && module != object);
        let names_of = |module: Gc<Module>| {
            let constants = module.get(cx).constants;
            let names =
                constants.names(cx).into_iter().chain(catalog::constant_names(cx, module).map(Name::new_static));
            let is_own_state = move |name: &Name| module.get(cx).builtin.is_some() && name.ends_with('_');
            names.filter(move |name| {
                constants.value_of(cx, name) != Some(Value::MISSING)
                    && !module.get(cx).is_private(name)
                    && !is_own_state(name)
            })
        };
        let names: FastIndexSet<_> = [this].into_iter().chain(above).flat_map(names_of).collect();
        Array::collect(cx, names.iter().filter(|name| is_constant_name(name)).map(|name| symbol(cx, name)))
    }

    #[native]
    fn private_constant(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<Gc<Module>> {
        annotate(cx, this, names, |note| note.is_private = true)
    }

    #[native]
    fn public_constant(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<Gc<Module>> {
        annotate(cx, this, names, |note| note.is_private = false)
    }

    #[native]
    fn deprecate_constant(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<Gc<Module>> {
        annotate(cx, this, names, |note| note.is_deprecated = true)
    }

    #[native]
    fn autoload(cx: &mut Context, this: Gc<Module>, name: Name, file: Value) -> Result<()> {
        let file = to_path(cx, file)?;
        if file.bytes(cx).is_empty() {
            return Err(argument_error(cx, "empty file name"));
        }
        if find(cx, this, &name, false)?.is_some_and(|known| !known.value.is::<Autoload>(cx)) {
            return Ok(());
        }
        let entry = Autoload { file: file.snapshot(cx).into(), is_loading: false };
        constants::set(cx, this, &name, cx.alloc_internal(entry).into())
    }

    #[native(name = "autoload?")]
    fn autoload_path(
        cx: &mut Context,
        this: Gc<Module>,
        name: Name,
        #[default(true)] inherits: bool,
    ) -> Result<Option<Value>> {
        let found = if is_constant_name(&name) { find(cx, this, &name, inherits)? } else { None };
        found.map_or(Ok(None), |found| found.pending_file(cx))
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
        let attached = this.get(cx).attached.and_then(|object| object.downcast::<Module>(cx));
        let holders = ancestors(cx, this)
            .chain(attached.into_iter().flat_map(|module| ancestors(cx, module)))
            .filter(|&module| inherits || module == this);
        let names: FastIndexSet<_> = holders.flat_map(|module| module.get(cx).constants.names(cx)).collect();
        Array::collect(cx, names.iter().filter(|name| name.starts_with("@@")).map(|name| symbol(cx, name)))
    }

    #[native]
    fn remove_class_variable(cx: &mut Context, this: Gc<Module>, name: Name) -> Result<Value> {
        check_variable_name(cx, this, &name).and(check_frozen(cx, this.into()))?;
        this.get(cx).constants.remove(cx, &name).ok_or_else(|| {
            let message = format!("class variable {name} not defined for {}", display_name(cx, this));
            name_error(cx, Builtin::NameError, message, &name, this.into())
        })
    }
}
