//! Finding and setting constants.

use dlr_core::Trace;

use super::lexical::Lexical;
use super::lookup::Search;
use super::module::display_name;
use crate::builtins::catalog;
use crate::prelude::*;

/// Stands for a constant until its file has been required.
#[derive(Trace)]
pub struct Autoload(pub Value);

#[derive(Clone, Copy)]
pub struct Constant {
    pub owner: Gc<Module>,
    pub value: Value,
}

impl Search<'_> {
    pub fn own_constant(&mut self, cx: &mut Context, owner: Gc<Module>, name: &Name) -> Result<Option<Constant>> {
        let constants = owner.get(cx).constants;
        if owner.get(cx).builtin.is_some() && constants.value_of(cx, name).is_none() {
            catalog::load_constant(cx, owner, name)?;
        }
        Ok(self.entry(cx, constants, name).and_then(Value::present).map(|value| Constant { owner, value }))
    }

    fn first_constant(&mut self, cx: &mut Context, modules: &[Gc<Module>], name: &Name) -> Result<Option<Constant>> {
        modules.iter().find_map(|&module| self.own_constant(cx, module, name).transpose()).transpose()
    }

    /// A constant of `module` or its ancestors, or of Object if `reaches_top`.
    pub fn constant_in(
        &mut self,
        cx: &mut Context,
        module: Gc<Module>,
        name: &Name,
        reaches_top: bool,
    ) -> Result<Option<Constant>> {
        let object = Builtin::Object.module(cx);
        let mut modules = vec![module];
        modules.extend(self.ancestors(cx, module).into_iter().filter(|&above| above != module));
        if !reaches_top && module != object {
            modules.retain(|&above| above != object);
        } else if !module.get(cx).is_class || module.get(cx).builtin.is_some() {
            modules.extend(self.ancestors(cx, object));
        }
        self.first_constant(cx, &modules, name)
    }

    /// The constant that a bare `name` means.
    pub fn lexical_constant(
        &mut self,
        cx: &mut Context,
        lexical: Gc<Lexical>,
        name: &Name,
    ) -> Result<Option<Constant>> {
        let mut modules: Vec<_> = Lexical::nesting(cx, lexical).collect();
        let innermost = lexical.get(cx).module;
        if let Some(attached) = innermost.get(cx).attached.and_then(|object| object.downcast::<Module>(cx)) {
            modules.extend(self.ancestors(cx, attached));
        }
        match self.first_constant(cx, &modules, name)? {
            None => self.constant_in(cx, innermost, name, true),
            found => Ok(found),
        }
    }
}

/// Requires the file of `found`, if it awaits one. Returns whether to search again.
pub fn autoload(cx: &mut Context, found: Option<Constant>, name: &str) -> Result<bool> {
    let Some((owner, file)) = found.and_then(|found| Some((found.owner, found.value.downcast::<Autoload>(cx)?))) else {
        return Ok(false);
    };
    owner.get(cx).constants.remove(cx, name);
    send(cx, state(cx).main(cx), "require", &[file.get(cx).0])?;
    Ok(true)
}

/// Repeats `search` until it finds something other than an autoload.
pub fn loaded(
    cx: &mut Context,
    name: &str,
    search: impl Fn(&mut Context) -> Result<Option<Constant>>,
) -> Result<Option<Value>> {
    loop {
        let found = search(cx)?;
        if !autoload(cx, found, name)? {
            return Ok(found.map(|found| found.value));
        }
    }
}

pub fn qualified_name(cx: &Context, owner: Gc<Module>, name: &str) -> String {
    if owner == Builtin::Object.module(cx) { name.into() } else { format!("{}::{name}", display_name(cx, owner)) }
}

/// Names `value`, and the modules within it, if it is a module without a permanent name.
fn give_name(cx: &mut Context, value: Value, name: &str) {
    let is_better = |old: &Name| old.starts_with('#') && !name.starts_with('#');
    let Some(module) = value.downcast::<Module>(cx).filter(|module| module.get(cx).name.as_ref().is_none_or(is_better))
    else {
        return;
    };
    module.get_mut(cx).name = Some(name.into());
    let constants = module.get(cx).constants;
    for inner in constants.names(cx).iter().filter(|inner| !inner.starts_with('@')) {
        give_name(cx, constants.value_of(cx, inner).unwrap_or_default(), &format!("{name}::{inner}"));
    }
}

/// Sets a constant, and names its value if that is an anonymous module.
pub fn set(cx: &mut Context, owner: Gc<Module>, name: &Name, value: Value) -> Result<()> {
    check_frozen(cx, owner.into())?;
    let qualified = qualified_name(cx, owner, name);
    if Search::once().own_constant(cx, owner, name)?.is_some_and(|old| !old.value.is::<Autoload>(cx)) {
        let message = string(cx, format!("already initialized constant {qualified}"));
        send(cx, Builtin::Kernel.module(cx).into(), "__warn_here", &[message.into()])?;
    }
    give_name(cx, value, &qualified);
    owner.get(cx).constants.set(cx, name, value);
    if Search::once().is_overridden(cx, owner.into(), "const_added")? {
        send(cx, owner.into(), "const_added", &[symbol(cx, name)])?;
    }
    Ok(())
}
