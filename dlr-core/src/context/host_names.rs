//! Names that the host supplies when a script asks for them. A language asks once its own search has failed.

use crate::{Context, Result, Value};

/// Looks a name up for a script. It runs no script code, so a binder may call it.
pub type NameLookup = fn(&mut Context, &str) -> Result<Option<Value>>;

/// How a scope's host answers for names.
#[derive(Clone, Copy)]
pub struct HostNames {
    /// See [`Context::host_global`].
    pub global: NameLookup,
    /// See [`Context::resolve_variable`].
    pub variable: NameLookup,
}

impl Default for HostNames {
    fn default() -> Self {
        Self { global: |_, _| Ok(None), variable: |_, _| Ok(None) }
    }
}

impl Context {
    /// Sets how the host answers for names.
    pub fn set_host_names(&mut self, names: HostNames) {
        self.host_names = names;
    }

    /// The value or namespace that the host offers every scope as `path`, such as `app.geometry` or `App`. A scope
    /// always gets the same one.
    pub fn host_global(&mut self, path: &str) -> Result<Option<Value>> {
        (self.host_names.global)(self, path)
    }

    /// Lets the host define the scope's variable `name`, which is missing. If it does, look the name up again.
    pub fn resolve_variable(&mut self, name: &str) -> Result<bool> {
        if self.variables().value_of(self, name).is_some() {
            return Ok(false);
        }
        let Some(value) = (self.host_names.variable)(self, name)? else { return Ok(false) };
        self.variables().set(self, name, value);
        Ok(true)
    }
}
