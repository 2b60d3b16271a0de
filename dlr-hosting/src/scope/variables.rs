//! A scope's variables.

use dlr_core::{Context, Value};

use super::HostState;
use crate::convert::in_context_of;
use crate::host::class_of;
use crate::{ErrorKind, FromScript, Function, HostFunction, HostObject, IntoScript, Result, ScriptError, ScriptScope};

impl ScriptScope {
    /// Defines or changes a variable.
    pub fn set_variable(&self, name: &str, value: impl IntoScript) -> Result<()> {
        self.enter(|cx| {
            let value = value.into_script(cx)?;
            cx.variables().set(cx, name, value);
            Ok(())
        })
    }

    /// Defines a variable that holds a Rust function. See [`HostFunction`] for what that may take and return.
    pub fn set_function<M>(&self, name: &str, function: impl HostFunction<M>) -> Result<()> {
        self.set_variable(name, Function::new(name, function))
    }

    /// Defines a variable, named as the type is, that holds its class: its constructors, static methods and constants.
    pub fn set_type<T: HostObject>(&self) -> Result<()> {
        self.enter(|cx| {
            let class = class_of::<T>(cx);
            cx.variables().set(cx, T::NAME, class);
            Ok(())
        })
    }

    /// The value of a variable.
    pub fn get_variable<T: FromScript>(&self, name: &str) -> Result<T> {
        let missing = || ScriptError::new(ErrorKind::MissingVariable, format!("the scope has no variable '{name}'"));
        self.try_get_variable(name)?.ok_or_else(missing)
    }

    /// The value of a variable, if there is one. It is still an error if that is not a `T`.
    pub fn try_get_variable<T: FromScript>(&self, name: &str) -> Result<Option<T>> {
        self.enter(|cx| {
            cx.resolve_variable(name)?;
            let converted = cx.variables().value_of(cx, name).map(|value| T::from_script(cx, value)).transpose();
            converted.map_err(|error| in_context_of(error, format_args!("variable '{name}'")))
        })
    }

    /// Whether there is a variable called `name`.
    pub fn contains_variable(&self, name: &str) -> Result<bool> {
        Ok(self.try_get_variable::<()>(name)?.is_some())
    }

    /// Removes a variable, and returns whether there was one.
    pub fn remove_variable(&self, name: &str) -> Result<bool> {
        self.enter(|cx| Ok(cx.variables().remove(cx, name).is_some()))
    }

    /// The names of the variables, oldest first.
    pub fn variable_names(&self) -> Result<Vec<String>> {
        self.enter(|cx| Ok(cx.variables().names(cx).into_iter().map(String::from).collect()))
    }

    /// Lets `resolver` define variables on demand, such as the cells of a spreadsheet.
    ///
    /// It is asked for a name that a script or [`ScriptScope::get_variable`] finds nowhere else. What it returns becomes
    /// an ordinary variable, so it is asked again only if that is removed.
    pub fn set_resolver<T: IntoScript>(
        &self,
        resolver: impl Fn(&str) -> Option<T> + Send + Sync + 'static,
    ) -> Result<()> {
        let resolver = Function::new("resolver", move |name: &str| Resolved(resolver(name))).into_native();
        self.enter(|cx| {
            HostState::of_mut(cx).resolver = Some(resolver);
            Ok(())
        })
    }
}

/// Tells a name that is not defined from one that is nil.
struct Resolved<T>(Option<T>);

impl<T: IntoScript> IntoScript for Resolved<T> {
    fn into_script(self, cx: &mut Context) -> dlr_core::Result<Value> {
        self.0.map_or(Ok(Value::MISSING), |value| value.into_script(cx))
    }
}

pub(super) fn resolve(cx: &mut Context, name: &str) -> dlr_core::Result<Option<Value>> {
    let Some(resolver) = HostState::of(cx).resolver.clone() else { return Ok(None) };
    let name = name.into_script(cx)?;
    Ok(resolver.invoke(cx, &[name])?.present())
}
