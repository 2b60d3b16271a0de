//! The poll word. One comparison, at function entry and on each loop's back edge, serves the stack check, collection,
//! finalisers, newly compiled code, alarms, samples for a profile, timeouts and interrupts.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use crate::interpreter::stack_pointer;
use crate::{Context, Error, FaultKind, Location, Result, Stop};

/// How many frames a stop remembers.
const STOP_FRAMES: usize = 64;

#[derive(Clone, Copy)]
pub(crate) enum Request {
    Collect = 1,
    Finalize = 2,
    #[cfg(feature = "jit")]
    InstallCode = 4,
    Timeout = 8,
    Interrupt = 16,
    Sample = 1 << 8,
    Alarm = 1 << 9,
}

/// The part of a scope that other threads may touch.
#[derive(Default)]
pub(crate) struct Signals {
    /// The lowest usable stack address, or [`Signals::ATTENTION`], which every stack pointer is below.
    pub word: AtomicUsize,
    requests: AtomicU32,
    pub(super) link: super::nesting::Link,
}

impl Signals {
    pub const ATTENTION: usize = usize::MAX;

    pub fn request(&self, request: Request) {
        self.requests.fetch_or(request as u32, SeqCst);
        self.word.store(Self::ATTENTION, SeqCst);
    }

    pub(super) fn request_stop(&self, request: Request) {
        self.request(request);
        self.link.forward(request);
    }

    #[inline]
    pub(super) fn pending_stop(&self) -> Option<Stop> {
        match self.requests.load(Relaxed) {
            requests if requests & Request::Timeout as u32 != 0 => Some(Stop::Timeout),
            requests if requests & Request::Interrupt as u32 != 0 => Some(Stop::Interrupted),
            _ => None,
        }
    }

    fn take(&self, request: Request) -> bool {
        let bit = request as u32;
        self.requests.load(Relaxed) & bit != 0 && self.requests.fetch_and(!bit, SeqCst) & bit != 0
    }
}

/// Stops a scope's running script from any thread. It does not keep the scope alive.
#[derive(Clone)]
pub struct Interrupter(pub(super) Arc<Signals>);

impl Interrupter {
    /// Ends the running entry, if there is one, with [`Stop::Interrupted`].
    pub fn interrupt(&self) {
        self.0.request_stop(Request::Interrupt);
    }

    /// Ends the running entry, if there is one, with [`Stop::Timeout`].
    pub fn time_out(&self) {
        self.0.request_stop(Request::Timeout);
    }

    /// Whether [`Context::check_stop`] would fail, for a callback that cannot reach the context.
    #[inline]
    pub fn is_pending(&self) -> bool {
        self.0.pending_stop().is_some()
    }
}

impl Context {
    /// Checks the stack and does whatever has been asked for, which may collect or run finalisers.
    /// A builtin calls it on each turn of a long loop and each level of recursion.
    #[inline(always)]
    pub fn poll(&mut self) -> Result<()> {
        if self.needs_attention() {
            std::hint::cold_path();
            return self.attend();
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn needs_attention(&self) -> bool {
        stack_pointer() < self.signals.word.load(Relaxed)
    }

    /// The part of a poll that can be done without `&mut`: fails if the stack is full.
    #[inline]
    pub fn check_stack(&self) -> Result<()> {
        if stack_pointer() < self.thread.stack_floor { Err(stack_overflow()) } else { Ok(()) }
    }

    /// Another part of a poll that can be done without `&mut`: fails if a timeout or an interrupt is waiting.
    #[inline]
    pub fn check_stop(&self) -> Result<()> {
        self.signals.pending_stop().map_or(Ok(()), |stop| Err(Error::Stop(stop)))
    }

    /// Passes `items` on until a stop is waiting. What was made of them is whole only if [`Context::check_stop`] then passes.
    #[inline]
    pub fn until_stop<I: Iterator>(&self, items: I) -> std::iter::TakeWhile<I, impl FnMut(&I::Item) -> bool + Clone> {
        items.take_while(|_| self.signals.pending_stop().is_none())
    }

    /// Code without a loop or a call of a script's function never polls, however many builtins it calls. So each checks.
    #[doc(hidden)]
    #[inline(always)]
    pub fn before_builtin(&self) -> Result<()> {
        #[cold]
        fn check(cx: &Context) -> Result<()> {
            cx.check_limits(0)
        }
        if self.signals.word.load(Relaxed) == Signals::ATTENTION { check(self) } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn attend(&mut self) -> Result<()> {
        if self.signals.take(Request::Sample) {
            self.take_sample();
        }
        self.attend_quietly();
        // The request stays until the next entry, so that it also ends whatever this one still tries in other scopes.
        if let Some(reason) = self.signals.pending_stop() {
            self.stop(reason);
        }
        if let Some((stop, _)) = self.stopped {
            return Err(Error::Stop(stop));
        }
        self.check_stack()?;
        let must_finalize = self.collection_blockers == 0 && self.signals.take(Request::Finalize);
        self.rearm_poll();
        if must_finalize { self.run_finalizers() } else { Ok(()) }
    }

    /// The interpreter's own poll. Only this rings the alarm, so that a builtin is never interrupted by another thread.
    #[cold]
    pub(crate) fn attend_between_steps(&mut self) -> Result<()> {
        self.attend()?;
        if self.collection_blockers != 0 || !self.signals.take(Request::Alarm) {
            return Ok(());
        }
        self.rearm_poll();
        self.ring_alarm()
    }
    /// Does what scripts cannot observe. The word stays set if more remains.
    pub(crate) fn attend_quietly(&mut self) {
        self.extend_stack();
        if self.collection_blockers == 0 && self.signals.take(Request::Collect) {
            let is_over_limit = |cx: &Self| cx.heap.memory_limit.is_some_and(|limit| cx.heap.used_bytes() > limit);
            self.collect(false);
            if is_over_limit(self) {
                self.collect(true);
                if is_over_limit(self) {
                    self.stop(Stop::MemoryLimit);
                }
            }
        }
        #[cfg(feature = "jit")]
        if self.signals.take(Request::InstallCode) {
            crate::jit::install_finished(self);
        }
        self.rearm_poll();
    }

    /// Points the word at the current stack, unless something still needs attention.
    #[inline]
    pub(crate) fn rearm_poll(&self) {
        let word = &self.signals.word;
        if word.load(Relaxed) != self.thread.stack_limit {
            word.store(self.thread.stack_limit, SeqCst);
            if self.stopped.is_some() || self.signals.requests.load(SeqCst) != 0 {
                word.store(Signals::ATTENTION, SeqCst);
            }
        }
    }

    /// Refuses a scope that has panicked. An outermost entry forgets the stops of earlier ones.
    #[inline(always)]
    pub(crate) fn begin_entry(&mut self, is_outermost: bool) -> Result<()> {
        if self.signals.word.load(Relaxed) == self.thread.stack_limit { Ok(()) } else { self.reset(is_outermost) }
    }

    #[cold]
    fn reset(&mut self, is_outermost: bool) -> Result<()> {
        if matches!(self.stopped, Some((Stop::Internal, _))) {
            return Err(Error::Stop(Stop::Unavailable));
        }
        if is_outermost {
            self.stopped = None;
            self.signals.take(Request::Timeout);
            self.signals.take(Request::Interrupt);
        }
        self.rearm_poll();
        Ok(())
    }

    /// Ends this entry from the host. The first reason given is the one that counts.
    #[cold]
    pub fn stop(&mut self, reason: Stop) -> Error {
        let mut stopped = self.stopped.take().unwrap_or((reason, Vec::new()));
        // A fiber that has only just begun has no frames, so those of the one that resumed it are taken instead.
        if stopped.1.is_empty() && stopped.0 != Stop::Internal {
            stopped.1 = self.backtrace().take(STOP_FRAMES).collect();
        }
        self.signals.word.store(Signals::ATTENTION, SeqCst);
        Error::Stop(self.stopped.insert(stopped).0)
    }

    /// Where the script was when it was stopped, innermost frame first.
    pub fn stop_locations(&self) -> &[Location] {
        self.stopped.as_ref().map_or(&[], |(_, locations)| locations)
    }

    /// Records a panic, which overrides any other stop. The frames cannot be trusted, so they are not read.
    pub(crate) fn stop_after_panic(&mut self) -> Error {
        self.stopped = Some((Stop::Internal, Vec::new()));
        self.stop(Stop::Internal)
    }

    /// Collects the whole heap and runs the finalisers of what died.
    pub fn collect_garbage(&mut self) -> Result<()> {
        if self.collection_blockers != 0 {
            return Ok(());
        }
        self.clear_dead_temporaries();
        clear_unused_stack();
        self.collect(true);
        self.run_finalizers()
    }

    /// Runs the finalisers whose data is `data` now, though their objects may be alive. It is for the end of a program.
    pub fn finalize_early(&mut self, data: crate::Value) -> Result<()> {
        self.heap.make_due(data);
        self.run_finalizers()
    }

    /// One at a time: a finaliser must not find what another has half done, such as a module that it is loading.
    fn run_finalizers(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.heap.is_finalizing, true) {
            return Ok(());
        }
        let mut outcome = Ok(());
        while outcome.is_ok()
            && let Some(due) = self.heap.due_finalizations.pop_front()
        {
            outcome = (due.finalizer)(self, due.object, due.data);
        }
        self.heap.is_finalizing = false;
        outcome.inspect_err(|_| self.signals.request(Request::Finalize))
    }
}

/// The collector's own frames have gaps, in which it would find whatever earlier calls left there.
#[inline(never)]
fn clear_unused_stack() {
    std::hint::black_box(&mut [0_usize; 512]);
}

#[cold]
pub(crate) fn stack_overflow() -> Error {
    FaultKind::Recursion.error("stack level too deep")
}
