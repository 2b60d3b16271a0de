//! Scopes.

use std::ffi::OsString;
use std::fmt;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, Weak};

use dlr_core::platform::{HOST_LIBRARIES, Platform, Setup, Stream};
use dlr_core::{Scope, Stats};

use crate::convert::in_context_of;
use crate::host::class_of;
use crate::limits::Watch;
use crate::{
    ErrorKind, FromScript, Function, HostFunction, HostObject, InterruptHandle, IntoScript, Limits, Result,
    ScriptError, ScriptRuntime,
};

/// Variables that the host and every language share, with a heap of their own.
///
/// Scopes are isolated: each has its own modules, classes and limits. One thread is inside a scope at a time, and others
/// wait their turn, so give each thread its own. Clones are the same scope, and dropping the last frees it.
#[derive(Clone)]
pub struct ScriptScope(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub core: Scope,
    pub runtime: ScriptRuntime,
    pub watch: Arc<Watch>,
    /// Whether the first entry has happened. This and the depth change only under the scope's lock.
    pub is_prepared: AtomicBool,
    /// How many entries are running, one inside another.
    pub depth: AtomicU32,
}

/// A handle that does not keep its scope alive.
///
/// A host function that calls back into its own scope holds one of these. If it held the [`ScriptScope`], or a
/// [`ScriptValue`](crate::ScriptValue) from it, only [`ScriptScope::close`] would free the scope.
#[derive(Clone, Debug)]
pub struct WeakScope(Weak<Shared>);

impl WeakScope {
    /// The scope, unless it has been dropped.
    pub fn upgrade(&self) -> Result<ScriptScope> {
        self.0
            .upgrade()
            .map(ScriptScope)
            .ok_or_else(|| ScriptError::new(ErrorKind::Closed, "the scope has been dropped"))
    }
}

impl ScriptScope {
    pub(crate) fn new(runtime: &ScriptRuntime) -> Self {
        let core = Scope::new(&runtime.0.core);
        let watch = Watch::new(core.interrupter(), runtime.0.limits.timeout);
        Self(Arc::new(Shared { core, runtime: runtime.clone(), watch, is_prepared: false.into(), depth: 0.into() }))
    }

    /// The runtime that it belongs to.
    pub fn runtime(&self) -> &ScriptRuntime {
        &self.0.runtime
    }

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

    /// Replaces the limits, from the next entry on.
    pub fn set_limits(&self, limits: Limits) {
        self.0.watch.set_timeout(limits.timeout);
        // A closed scope runs nothing, so it has no use for limits.
        _ = self.0.core.enter(|cx| {
            self.prepare(cx);
            cx.set_memory_limit(limits.memory);
            Ok(())
        });
    }

    /// A handle that stops this scope's running script from any thread.
    pub fn interrupt_handle(&self) -> InterruptHandle {
        InterruptHandle(self.0.core.interrupter())
    }

    /// Sends standard output to `writer`, such as an [`OutputBuffer`](crate::OutputBuffer).
    pub fn set_output(&self, writer: impl Write + Send + 'static) -> Result<()> {
        self.change_setup(|setup| setup.redirections.set_writer(Stream::Output, writer))
    }

    /// Sends standard error to `writer`.
    pub fn set_error_output(&self, writer: impl Write + Send + 'static) -> Result<()> {
        self.change_setup(|setup| setup.redirections.set_writer(Stream::Error, writer))
    }

    /// Takes standard input from `reader`.
    pub fn set_input(&self, reader: impl Read + Send + 'static) -> Result<()> {
        self.change_setup(|setup| setup.redirections.set_reader(reader))
    }

    /// Replaces the runtime's platform for this scope. Call it before running scripts.
    pub fn set_platform(&self, platform: impl Platform) -> Result<()> {
        self.change_setup(|setup| setup.platform = Arc::new(platform))
    }

    /// Replaces the runtime's search paths for this scope. Call it before running scripts.
    pub fn set_search_paths(&self, directories: impl IntoIterator<Item: Into<PathBuf>>) -> Result<()> {
        let resolved = self.0.runtime.0.setup.libraries.is_some().then(|| HOST_LIBRARIES.into());
        let directories = directories.into_iter().map(Into::into).chain(resolved).collect();
        self.change_setup(|setup| setup.search_paths = directories)
    }

    /// Sets the program's name, then its arguments. Call it before running scripts.
    pub fn set_arguments(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Result<()> {
        let arguments = arguments.into_iter().map(Into::into).collect();
        self.change_setup(|setup| setup.arguments = arguments)
    }

    fn change_setup(&self, change: impl FnOnce(&mut Setup)) -> Result<()> {
        self.enter(|cx| cx.change_platform(change))
    }

    /// Runs `work` as one entry: no other thread enters the scope meanwhile, one timeout covers it all, and the calls
    /// that it makes into the scope are cheaper.
    pub fn hold<R>(&self, work: impl FnOnce() -> Result<R>) -> Result<R> {
        // A panic belongs to the caller, and must not close the scope.
        let work = || std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
        self.enter(|cx| Ok(cx.call_host(work)))?.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Counts of what the machine has done in this scope.
    pub fn stats(&self) -> Result<Stats> {
        self.enter(|cx| Ok(cx.stats()))
    }

    /// The size of the heap in bytes, with whatever has died since the last collection.
    pub fn memory_used(&self) -> Result<usize> {
        self.enter(|cx| Ok(cx.heap_bytes()))
    }

    /// Frees whatever neither scripts nor the host can reach.
    pub fn collect_garbage(&self) -> Result<()> {
        self.enter(|cx| cx.collect_garbage())
    }

    /// Frees the scope now, whatever still holds it. Later use is an error of kind [`ErrorKind::Closed`].
    pub fn close(&self) -> Result<()> {
        if self.0.core.close().map_err(ScriptError::of_failed_entry)? {
            Ok(())
        } else {
            Err(ScriptError::usage("a scope cannot be closed from inside itself"))
        }
    }

    /// A handle that does not keep the scope alive.
    pub fn downgrade(&self) -> WeakScope {
        WeakScope(Arc::downgrade(&self.0))
    }

    pub(crate) fn is(&self, other: &WeakScope) -> bool {
        Arc::as_ptr(&self.0) == other.0.as_ptr()
    }

    #[inline]
    pub(crate) fn check_runtime(&self, runtime: &ScriptRuntime) -> Result<()> {
        if Arc::ptr_eq(&self.0.runtime.0, &runtime.0) {
            return Ok(());
        }
        Err(ScriptError::usage("the scope belongs to another runtime"))
    }
}

impl PartialEq for ScriptScope {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for ScriptScope {}

impl fmt::Debug for ScriptScope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ScriptScope({:p})", Arc::as_ptr(&self.0))
    }
}
