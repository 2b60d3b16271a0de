//! What `import` and `from ... import` do.

use super::deferred::pass_on;
use super::{import, loaded, try_import};
use crate::objects::descriptor::set_member;
use crate::objects::module::Module;
use crate::prelude::*;

/// `[name, globals, members or nil, level]`: calls `__import__`, if a script has replaced that.
pub fn import_statement(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let hook = import_hook(cx, args[1])?;
    let Some(hook) = hook.filter(|hook| !hook.is::<crate::objects::builtin::Builtin>(cx)) else {
        return import_name(cx, args);
    };
    let globals = Dict::of_names(cx, args[1]).into();
    let is_in_module = cx.frames().next().is_some_and(|frame| frame.lambda().name() == "<module>");
    ops::call(cx, hook, &[args[0], globals, if is_in_module { globals } else { Value::NIL }, args[2], args[3]])
}

/// Code that was given built-ins of its own imports only by means of those.
fn import_hook(cx: &mut Context, globals: Value) -> Result<Option<Value>> {
    if globals.downcast::<Namespace>(cx).is_none_or(|globals| globals.value_of(cx, "__builtins__").is_none()) {
        return Ok(crate::builtins::namespace(cx).value_of(cx, "__import__"));
    }
    let builtins = crate::builtins::seen_from(cx, globals)?;
    let found = ops::get_item(cx, builtins, new_str(cx, "__import__"));
    let found = ops::unless(cx, found, &errors::KEY_ERROR)?;
    found.map(Some).ok_or_else(|| errors::IMPORT_ERROR.error(cx, "__import__ not found"))
}
/// `[name, globals, members or nil, level]`: what `__import__` returns.
pub fn import_name(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let &[name, globals, members, level] = args else { unreachable!("the lowering passes four") };
    let written = Name::from_value(cx, name)?;
    let name = absolute_name(cx, &written, globals, level.as_int().unwrap_or(0))?;
    let module = import(cx, &name)?;
    if !ops::truth(cx, members)? {
        // The result is the module that the first part of what was written names.
        let later_parts = written.find('.').map_or(0, |dot| written.len() - dot);
        return if later_parts == 0 { Ok(module) } else { import(cx, &name[..name.len() - later_parts]) };
    }
    if module.downcast::<Module>(cx).is_some_and(|module| module.get(cx).namespace.value_of(cx, "__path__").is_some()) {
        import_submodules(cx, module, &name, members)?;
    }
    Ok(module)
}

fn import_submodules(cx: &mut Context, package: Value, name: &str, members: Value) -> Result<()> {
    ops::for_each(cx, members, |cx, member| {
        let member = Name::from_value(cx, member)?;
        if member == "*" {
            let listed = ops::try_get_attr(cx, package, "__all__")?.filter(|&listed| listed != members);
            return listed.map_or(Ok(()), |listed| import_submodules(cx, package, name, listed));
        }
        let submodule = format!("{name}.{member}");
        if ops::try_get_attr(cx, package, &member)?.is_none() && loaded(cx, &submodule).is_none() {
            try_import(cx, &submodule)?;
        }
        Ok(())
    })
}

pub(super) fn absolute_name(cx: &mut Context, name: &str, globals: Value, level: i64) -> Result<String> {
    if level < 0 {
        return Err(value_error("level must be >= 0"));
    }
    if level == 0 {
        return if name.is_empty() { Err(value_error("Empty module name")) } else { Ok(name.into()) };
    }
    let globals = Dict::of(cx, globals).unwrap_or_else(|| Dict::view(cx, globals));
    let text = |name| Some(Str::of(cx, globals.get_str(cx, name)?)?.get(cx));
    let own = text("__name__").unwrap_or_default();
    let from_name = if globals.get_str(cx, "__path__").is_some() {
        own
    } else {
        own.rsplit_once('.').map_or("", |(package, _)| package)
    };
    let package = text("__package__").unwrap_or(from_name);
    if package.is_empty() {
        return Err(errors::IMPORT_ERROR.error(cx, "attempted relative import with no known parent package"));
    }
    let base = (1..level).try_fold(package, |package, _| Some(package.rsplit_once('.')?.0));
    let base =
        base.ok_or_else(|| errors::IMPORT_ERROR.error(cx, "attempted relative import beyond top-level package"))?;
    Ok(if name.is_empty() { base.into() } else { format!("{base}.{name}") })
}

/// `[module, name]`.
pub fn import_from(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let name = Name::from_value(cx, args[1])?;
    if let Some(member) = ops::try_get_attr(cx, args[0], &name)? {
        return Ok(member);
    }
    let mut text =
        |name| Ok::<_, Error>(ops::try_get_attr(cx, args[0], name)?.and_then(|it| Some(Str::of(cx, it)?.name(cx))));
    let (module, file) = (text("__name__")?.unwrap_or_default(), text("__file__")?);
    // During a circular import, a submodule is registered before its package has it.
    loaded(cx, &format!("{module}.{name}")).filter(|submodule| !submodule.is_nil()).ok_or_else(|| {
        let is_partial = args[0].downcast::<Module>(cx).is_some_and(|it| super::is_loading(cx, it.get(cx).namespace));
        let from = if is_partial {
            format!("partially initialized module '{module}' (most likely due to a circular import)")
        } else {
            format!("'{module}'")
        };
        let message =
            format!("cannot import name '{name}' from {from} ({})", file.as_deref().unwrap_or("unknown location"));
        let exception = errors::IMPORT_ERROR.exception(cx, &[new_str(cx, &message)]);
        let members =
            [("msg", Some(&*message)), ("name", Some(&module)), ("name_from", Some(&name)), ("path", file.as_deref())];
        members.into_iter().for_each(|(member, text)| {
            set_member(cx, exception, member, text.map_or(Value::NIL, |text| new_str(cx, text)))
        });
        Error::Raise(exception)
    })
}

/// `[module, globals or mapping, whether what is waiting in the module may go on waiting]`.
pub fn import_all(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let target = if args[1].is::<Namespace>(cx) { Dict::view(cx, args[1]).into() } else { args[1] };
    let is_foreign = crate::objects::class::is_foreign(cx, args[0]);
    let listed = if is_foreign {
        ops::call_special(cx, "__dir__", &args[..1])?
    } else {
        ops::try_get_attr(cx, args[0], "__all__")?
    };
    let names = listed.map_or_else(|| ops::get_attr(cx, args[0], "__dict__"), Ok)?;
    let names = ops::collect(cx, names)?;
    ops::for_each(cx, names.into(), |cx, key| {
        let name = Name::from_value(cx, key)?;
        if listed.is_none() && name.starts_with('_') || args[2].is_truthy() && pass_on(cx, args[0], &name, args[1])? {
            return Ok(());
        }
        let value = ops::get_attr(cx, args[0], &name)?;
        ops::set_item(cx, target, key, value)
    })?;
    Ok(Value::NIL)
}
