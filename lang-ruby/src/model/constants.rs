//! Finding and setting constants.

use dlr_core::Trace;

use super::lexical::Lexical;
use super::lookup::Search;
use super::module::display_name;
use crate::builtins::catalog;
use crate::prelude::*;

/// Stands for a constant until its file has been required.
#[derive(Trace)]
pub struct Autoload {
    pub file: Value,
    /// The constant counts as undefined meanwhile.
    pub is_loading: bool,
}

/// What is known of a constant besides its value.
#[derive(Clone, Default)]
pub struct Note {
    pub is_private: bool,
    pub is_deprecated: bool,
    /// The file and line of its definition.
    pub place: Option<(Name, u32)>,
}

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
        let value = self.entry(cx, constants, name).and_then(Value::present);
        let is_loading = |value: &Value| value.downcast::<Autoload>(cx).is_some_and(|file| file.get(cx).is_loading);
        Ok(value.filter(|value| !is_loading(value)).map(|value| Constant { owner, value }))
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
        } else if !module.get(cx).is_class {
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

impl Constant {
    /// The file that would be required for it, unless that is loaded or being loaded.
    pub fn pending_file(self, cx: &mut Context) -> Result<Option<Value>> {
        let Some(file) = self.value.downcast::<Autoload>(cx).map(|autoload| autoload.get(cx).file) else {
            return Ok(None);
        };
        let is_provided = send(cx, Builtin::Kernel.module(cx).into(), "__provided?", &[file])?.is_truthy();
        Ok((!is_provided).then_some(file))
    }

    /// Whether it has a value, or may get one.
    pub fn is_defined(self, cx: &mut Context) -> Result<bool> {
        Ok(!self.value.is::<Autoload>(cx) || self.pending_file(cx)?.is_some())
    }

    pub fn is_deprecated(self, cx: &Context, name: &str) -> bool {
        self.owner.get(cx).constant_notes.get(name).is_some_and(|note| note.is_deprecated)
    }

    /// Its value, with a warning if it is deprecated.
    pub fn read(self, cx: &mut Context, name: &str) -> Result<Value> {
        if self.is_deprecated(cx, name) {
            let message = string(cx, format!("constant {}::{name} is deprecated", display_name(cx, self.owner)));
            send(cx, Builtin::Kernel.module(cx).into(), "__warn_deprecated", &[message.into()])?;
        }
        Ok(self.value)
    }
}

/// Requires the file of `found`, if it awaits one. Returns whether to search again.
pub fn autoload(cx: &mut Context, found: Option<Constant>, name: &str) -> Result<bool> {
    let Some((found, entry)) = found.and_then(|found| Some((found, found.value.downcast::<Autoload>(cx)?))) else {
        return Ok(false);
    };
    let constants = found.owner.get(cx).constants;
    if let Some(file) = found.pending_file(cx)? {
        entry.get_mut(cx).is_loading = true;
        constants.invalidate_lookups(cx);
        let outcome = send(cx, state(cx).main(cx), "require", &[file]);
        entry.get_mut(cx).is_loading = false;
        constants.invalidate_lookups(cx);
        outcome?;
    }
    if constants.value_of(cx, name) == Some(found.value) {
        constants.set(cx, name, Value::MISSING);
    }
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
            return found.map(|found| found.read(cx, name)).transpose();
        }
    }
}

pub fn qualified_name(cx: &Context, owner: Gc<Module>, name: &str) -> String {
    if owner == Builtin::Object.module(cx) { name.into() } else { format!("{}::{name}", display_name(cx, owner)) }
}

/// Names `module`, and the modules within it that have no permanent name.
pub fn give_name(cx: &mut Context, module: Gc<Module>, name: Option<&str>, is_permanent: bool) {
    let mut waiting = vec![(module, name.map(String::from))];
    let mut seen = dlr_core::FastSet::default();
    while let Some((module, name)) = waiting.pop() {
        if module.get(cx).has_permanent_name || !seen.insert(module) {
            continue;
        }
        let named = module.get_mut(cx);
        (named.name, named.has_permanent_name) = (name.as_deref().map(Into::into), is_permanent);
        let constants = module.get(cx).constants;
        for inner in constants.names(cx).iter().filter(|inner| !inner.starts_with('@')) {
            let nested = constants.value_of(cx, inner).and_then(|value| value.downcast(cx));
            waiting.extend(nested.map(|nested| (nested, name.as_ref().map(|name| format!("{name}::{inner}")))));
        }
    }
}

/// `file:line`, where a script defined the constant.
pub fn place_of(cx: &Context, owner: Gc<Module>, name: &str) -> Option<String> {
    let (file, line) = owner.get(cx).constant_notes.get(name)?.place.as_ref()?;
    Some(format!("{file}:{line}"))
}

/// Sets a constant, and names its value if that is an anonymous module.
pub fn set(cx: &mut Context, owner: Gc<Module>, name: &Name, value: Value) -> Result<()> {
    check_frozen(cx, owner.into())?;
    let qualified = qualified_name(cx, owner, name);
    if Search::once().own_constant(cx, owner, name)?.is_some_and(|old| !old.value.is::<Autoload>(cx)) {
        let earlier = place_of(cx, owner, name)
            .map(|place| format!("\n{place}: warning: previous definition of {name} was here"));
        let message = string(cx, format!("already initialized constant {qualified}{}", earlier.unwrap_or_default()));
        send(cx, Builtin::Kernel.module(cx).into(), "__warn_here", &[message.into()])?;
    }
    let is_permanent = owner.get(cx).has_permanent_name;
    if let Some(module) = value.downcast::<Module>(cx).filter(|module| is_permanent || module.get(cx).name.is_none()) {
        give_name(cx, module, Some(&qualified), is_permanent);
    }
    let place = cx.backtrace().next().map(|here| (here.source_name().into(), here.line));
    owner.get_mut(cx).constant_notes.entry(name.clone()).or_default().place = place;
    owner.get(cx).constants.set(cx, name, value);
    if Search::once().is_overridden(cx, owner.into(), "const_added")? {
        send(cx, owner.into(), "const_added", &[symbol(cx, name)])?;
    }
    Ok(())
}
