//! Compiled code, and the instance of it that each scope keeps.

use std::fmt;
use std::sync::{Arc, Weak};

use dlr_core::library::prune_map;
use dlr_core::{Closure, Context, FastMap, Gc, Prototype, Trace};

use crate::scope::HostState;
use crate::{FromScript, Result, ScriptEngine, ScriptScope, ScriptSource, task};

/// Parsed code that runs against any scope of its runtime, on any thread.
///
/// Each scope keeps its own call sites and native code for it, so running it again there is cheap.
#[derive(Clone)]
pub struct CompiledCode(Arc<Compiled>);

struct Compiled {
    source: ScriptSource,
    prototype: Prototype,
}

/// A scope's closures, by the address of their code. The weak pointer keeps that address from being used again.
#[derive(Default, Trace)]
pub(crate) struct Instances(FastMap<usize, Instance>);

#[derive(Trace)]
struct Instance {
    #[trace(skip)]
    code: Weak<Compiled>,
    closure: Gc<Closure>,
}

impl CompiledCode {
    pub(crate) fn new(source: ScriptSource, prototype: Prototype) -> Self {
        Self(Arc::new(Compiled { source, prototype }))
    }

    /// The engine of its language.
    pub fn engine(&self) -> &ScriptEngine {
        &self.0.source.engine
    }

    /// Runs it against `scope`, and returns the value of its last expression. `()` discards that.
    pub fn execute<T: FromScript>(&self, scope: &ScriptScope) -> Result<T> {
        scope.check_runtime(&self.engine().runtime)?;
        scope.enter(|cx| {
            let closure = self.closure(cx)?;
            let result = cx.call(closure, &[])?;
            T::from_script(cx, result)
        })
    }

    /// As [`CompiledCode::execute`], for code that may call async host functions. See
    /// [`ScriptValue::invoke_async`](crate::ScriptValue::invoke_async).
    pub async fn execute_async<T: FromScript>(&self, scope: &ScriptScope) -> Result<T> {
        scope.check_runtime(&self.engine().runtime)?;
        task::run(scope, |cx| self.closure(cx).map(|closure| task::of_closure(cx, closure))).await
    }

    fn closure(&self, cx: &mut Context) -> dlr_core::Result<Gc<Closure>> {
        let (instances, address) = (HostState::of(cx).instances, Arc::as_ptr(&self.0).addr());
        if let Some(instance) = instances.get(cx).0.get(&address) {
            return Ok(instance.closure);
        }
        let environment = self.engine().context().environment(cx, &self.0.source.source)?;
        let closure = cx.instantiate(&self.0.prototype, environment)?;
        let instances = &mut instances.get_mut(cx).0;
        prune_map(instances, |instance| instance.code.strong_count() > 0);
        instances.insert(address, Instance { code: Arc::downgrade(&self.0), closure });
        Ok(closure)
    }
}

impl fmt::Debug for CompiledCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CompiledCode").field(&self.0.source.name()).finish()
    }
}
