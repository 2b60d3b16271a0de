//! Values that the host offers every scope by name.

use std::fmt;
use std::sync::Arc;

use dlr_core::interface::capitalized;
use dlr_core::{Context, FastIndexMap, FastMap, Gc, Name, Result, Trace, Value};
use parking_lot::RwLock;

use super::types::{HostType, class_of, shape_of};
use crate::scope::HostState;
use crate::{Function, HostFunction, HostObject, IntoScript};

/// Named values, functions, types and further namespaces. [`ScriptRuntime::globals`](crate::ScriptRuntime::globals) is
/// the outermost one, and clones are the same namespace.
///
/// Scripts import its members, or name them as constants. For that, `http_client` also answers to `HttpClient`. A scope
/// takes each member when it first uses it, and then keeps it. Scripts cannot change a namespace, nor a value in it
/// that is not a [`Host`](crate::Host).
#[derive(Clone)]
pub struct Namespace(Arc<Members>);

struct Members {
    path: String,
    by_name: RwLock<FastIndexMap<Name, Member>>,
}

/// Makes a member's value for one scope.
type Maker = dyn Fn(&mut Context) -> Result<Value> + Send + Sync;

#[derive(Clone)]
enum Member {
    Value(Arc<Maker>),
    Namespace(Namespace),
}

impl Namespace {
    pub(crate) fn root() -> Self {
        Self::at(String::new())
    }

    fn at(path: String) -> Self {
        Self(Arc::new(Members { path, by_name: RwLock::default() }))
    }

    /// The namespace at `path` below this one, such as `app.geometry`. It is made if need be, in place of anything else
    /// of its name.
    #[must_use]
    pub fn namespace(&self, path: &str) -> Self {
        path.split('.').fold(self.clone(), |parent, name| {
            let mut members = parent.0.by_name.write();
            if let Some(Member::Namespace(known)) = members.get(name) {
                return known.clone();
            }
            let child = Self::at(format!("{}.{name}", parent.path()).trim_start_matches('.').into());
            members.insert(name.into(), Member::Namespace(child.clone()));
            child
        })
    }

    /// Defines or replaces a value. Each scope gets a clone.
    pub fn set(&self, name: &str, value: impl IntoScript + Clone + Send + Sync + 'static) -> &Self {
        self.define(name, move |cx| value.clone().into_read_only(cx))
    }

    /// Defines or replaces a function. See [`HostFunction`] for what it may take and return.
    pub fn set_function<M>(&self, name: &str, function: impl HostFunction<M>) -> &Self {
        self.set(name, Function::new(name, function))
    }

    /// Defines the class of `T`, named as the type is.
    pub fn set_type<T: HostObject>(&self) -> &Self {
        self.define(T::NAME, |cx| Ok(class_of::<T>(cx)))
    }

    fn define(&self, name: &str, make: impl Fn(&mut Context) -> Result<Value> + Send + Sync + 'static) -> &Self {
        // The member that this replaces is the host's to drop, outside the lock.
        let _replaced = self.0.by_name.write().insert(name.into(), Member::Value(Arc::new(make)));
        self
    }

    /// Removes a member, and returns whether there was one.
    pub fn remove(&self, name: &str) -> bool {
        let removed = self.0.by_name.write().shift_remove(name);
        removed.is_some()
    }

    /// The names of the members, oldest first.
    pub fn names(&self) -> Vec<String> {
        self.0.by_name.read().keys().map(Name::to_string).collect()
    }

    /// Where it is, such as `app.geometry`.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// The member that answers to `spelling`, with its own name.
    fn find(&self, spelling: &str) -> Option<(Name, Member)> {
        let members = self.0.by_name.read();
        let respelt = || members.iter().find(|(name, _)| capitalized(name) == spelling);
        members.get_key_value(spelling).or_else(respelt).map(|(name, member)| (name.clone(), member.clone()))
    }
}

impl fmt::Debug for Namespace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Namespace").field("path", &self.path()).field("names", &self.names()).finish()
    }
}

/// A namespace on the heap, with the members that its scope has taken.
#[derive(Trace)]
pub(super) struct Module {
    #[trace(skip)]
    pub namespace: Namespace,
    taken: FastMap<Name, Value>,
}

impl Module {
    fn new(cx: &mut Context, namespace: Namespace) -> Gc<Self> {
        let shape = shape_of::<Self>(cx, || HostType::named("namespace"), false);
        cx.alloc(shape, Self { namespace, taken: FastMap::default() })
    }

    pub fn globals(cx: &mut Context) -> Gc<Self> {
        let registry = HostState::of(cx).registry;
        registry.get(cx).globals.unwrap_or_else(|| {
            let globals = Self::new(cx, HostState::scope(cx).runtime.globals().clone());
            *registry.get_mut(cx).globals.insert(globals)
        })
    }

    pub fn member(cx: &mut Context, module: Gc<Self>, spelling: &str) -> Result<Option<Value>> {
        let Self { namespace, taken } = module.get(cx);
        let Some((name, member)) = namespace.find(spelling) else { return Ok(taken.get(spelling).copied()) };
        let value = match (taken.get(&name), member) {
            (Some(&value), _) => return Ok(Some(value)),
            (None, Member::Value(make)) => make(cx)?,
            (None, Member::Namespace(namespace)) => Self::new(cx, namespace).into(),
        };
        module.get_mut(cx).taken.insert(name, value);
        Ok(Some(value))
    }
}

/// See [`Context::host_global`].
pub(crate) fn global(cx: &mut Context, path: &str) -> Result<Option<Value>> {
    path.split('.').try_fold(Some(Module::globals(cx).into()), |parent: Option<Value>, name| {
        parent.and_then(|parent| parent.downcast(cx)).map_or(Ok(None), |parent| Module::member(cx, parent, name))
    })
}
