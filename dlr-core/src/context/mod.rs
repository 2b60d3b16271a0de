//! The state of one scope, and the way in.

mod alarm;
mod aside;
mod host_names;
mod nesting;
mod parting;
mod poll;
mod profile;
mod scope;
mod sources;
mod stats;

use std::hash::BuildHasher;
use std::sync::{Arc, Weak};

pub(crate) use alarm::Timer;
pub use host_names::{HostNames, NameLookup};
pub use nesting::Deadlock;
pub use parting::PartingWork;
pub use poll::Interrupter;
pub(crate) use poll::{Request, Signals, stack_overflow};
pub use profile::{FunctionProfile, Profile};
pub use scope::Scope;
pub(crate) use sources::Charges;
pub use stats::Stats;

use crate::heap::{Heap, States};
use crate::interpreter::{Fibers, Thread};
use crate::sites::{CanonicalSites, Locals};
use crate::{Error, Gc, LanguageContext, LanguageId, Location, Namespace, Result, Runtime, Stop, Trace, Tracer, Value};

/// Everything in a scope: its heap, its running code, and each language's state.
///
/// `&Context` lets code read objects and allocate. Whatever changes an object, collects or runs script code needs
/// `&mut Context`, so no borrow of the heap survives it.
#[repr(C)]
pub struct Context {
    /// What compiled code reads in place of the header of a value that has none.
    #[cfg(feature = "jit")]
    pub(crate) no_object: crate::heap::Header,
    pub(crate) thread: Thread,
    pub(crate) signals: Arc<Signals>,
    pub(crate) heap: Heap,
    pub(crate) sites: CanonicalSites,
    pub(crate) term_locals: Locals,
    pub(crate) fibers: Fibers,
    pub(crate) text_indexes: crate::library::utf8::Indexes,
    pub(crate) stats: Stats,
    pub(crate) platform: Option<crate::platform::State>,
    #[cfg(feature = "jit")]
    pub(crate) jit: crate::jit::ScopeState,
    /// While this is not zero, polls put collections off.
    pub(crate) collection_blockers: u32,
    /// Since the last flush. Every call of the host asks, so it is here rather than with the buffer.
    pub(crate) has_written_output: bool,
    parting_work: Vec<(&'static str, PartingWork)>,
    aside: aside::Aside,
    stopped: Option<(Stop, Vec<Location>)>,
    runtime: Arc<Runtime>,
    scope: Weak<scope::Shared>,
    variables: Option<Gc<Namespace>>,
    states: States,
    host_names: HostNames,
    hasher: foldhash::fast::RandomState,
}

impl Context {
    fn new(runtime: &Arc<Runtime>, scope: Weak<scope::Shared>) -> Self {
        let signals = Arc::<Signals>::default();
        Self {
            #[cfg(feature = "jit")]
            no_object: crate::heap::Header::new(crate::Shape::from_value(crate::jit::NO_SHAPE), 0, 0),
            thread: Thread::default(),
            heap: Heap::new(signals.clone(), runtime.options()),
            signals,
            sites: CanonicalSites::default(),
            term_locals: Locals::default(),
            fibers: Fibers::default(),
            text_indexes: Default::default(),
            stats: Stats::default(),
            platform: None,
            #[cfg(feature = "jit")]
            jit: Default::default(),
            collection_blockers: 0,
            has_written_output: false,
            parting_work: Vec::new(),
            aside: Default::default(),
            stopped: None,
            runtime: runtime.clone(),
            scope,
            variables: None,
            states: States::default(),
            host_names: HostNames::default(),
            hasher: Default::default(),
        }
    }

    /// The runtime that this scope belongs to.
    #[inline]
    pub fn runtime(&self) -> &Arc<Runtime> {
        &self.runtime
    }

    /// The id of the language `L`.
    ///
    /// # Panics
    /// If the runtime does not have it.
    pub fn language_id<L: LanguageContext>(&self) -> LanguageId {
        self.runtime.language_id::<L>().expect("the language is in the runtime")
    }

    /// The scope's variables, which the host and every language share.
    pub fn variables(&mut self) -> Gc<Namespace> {
        let variables = self.variables.unwrap_or_else(|| Namespace::new(self));
        *self.variables.insert(variables)
    }

    /// The scope's one `T`, if it has been set. It is traced at every collection, so keep it small, and keep large
    /// tables in heap objects that it points to. `T` must be `Send` apart from the scope's own types.
    #[inline]
    pub fn state<T: Trace>(&self) -> Option<&T> {
        self.states.get()
    }

    /// The scope's one `T`, to be changed.
    #[inline]
    pub fn state_mut<T: Trace>(&mut self) -> Option<&mut T> {
        self.states.get_mut()
    }

    /// Sets the scope's one `T`.
    pub fn set_state<T: Trace>(&mut self, state: T) {
        self.states.set(state);
    }

    /// A hash of `bytes`, seeded for this scope.
    #[inline]
    pub fn hash_bytes(&self, bytes: &[u8]) -> u32 {
        self.hasher.hash_one(bytes) as u32
    }

    /// Counts of what the machine has done.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The size of the heap, with whatever has died since the last collection.
    pub fn heap_bytes(&self) -> usize {
        self.heap.used_bytes()
    }

    /// Stops scripts once the heap's live objects take more than `bytes`.
    pub fn set_memory_limit(&mut self, bytes: Option<usize>) {
        self.heap.memory_limit = bytes;
    }

    /// The exception that script code is handling, or nil. Languages maintain it; each fiber has its own.
    #[inline]
    pub fn handled_exception(&self) -> Value {
        self.thread.handled_exception
    }

    /// Sets [`Context::handled_exception`], and returns the one before.
    #[inline]
    pub fn replace_handled_exception(&mut self, exception: Value) -> Value {
        std::mem::replace(&mut self.thread.handled_exception, exception)
    }

    /// The exception that `error` is to code in `language`, or the error itself if it cannot be caught.
    pub fn catch(&mut self, language: LanguageId, error: Error) -> Result<Value> {
        match error {
            Error::Raise(exception) => Ok(exception),
            Error::Fault(fault) => self.runtime.language(language).clone().exception_for(self, *fault),
            Error::Leave(_) | Error::Stop(_) => Err(error),
        }
    }

    pub(crate) fn trace_roots(&mut self, tracer: &mut Tracer) {
        self.thread.trace(tracer);
        self.fibers.trace(tracer);
        self.variables.trace(tracer);
        self.sites.trace_new(tracer);
        self.states.trace(tracer);
        self.text_indexes.trace(tracer);
        #[cfg(feature = "jit")]
        self.jit.trace(tracer);
    }
}
