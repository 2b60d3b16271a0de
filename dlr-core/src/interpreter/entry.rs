//! The lock that lets one thread at a time reach a scope's [`Context`].

use std::cell::Cell;
use std::ptr::{NonNull, null};
use std::sync::Arc;

use parking_lot::{ReentrantMutex, ReentrantMutexGuard};

use super::stack::{Work, with_script_stacks};
use crate::context::Signals;
use crate::{Context, Error, Result, Stop};

pub(crate) struct EntryLock {
    access: ReentrantMutex<Access>,
    pub signals: Arc<Signals>,
}

pub(crate) struct Access {
    /// Boxed, since compiled code holds its address. `None` once the scope is closed.
    owned: Cell<Option<NonNull<Context>>>,
    /// What the next entry borrows: `owned` when no thread is inside, or a loan from the innermost entry.
    available: Cell<Option<NonNull<Context>>>,
    /// Narrower than `entries`, or the two are read as one vector, which stalls behind the last store to this.
    depth: Cell<u32>,
    /// How many entries there have been.
    entries: Cell<u64>,
}

// SAFETY: a context's `Rc`s and pointers never leave it, so it moves between threads as a whole, under the lock.
unsafe impl Send for Access {}

thread_local! {
    /// Of the scope that this thread entered last and is still inside.
    static INNERMOST: Cell<*const Signals> = const { Cell::new(null()) };
}

impl EntryLock {
    pub fn new(context: Context) -> Self {
        let signals = context.signals.clone();
        let owned = Some(NonNull::from(Box::leak(Box::new(context))));
        let access =
            Access { owned: Cell::new(owned), available: Cell::new(owned), depth: Cell::new(0), entries: Cell::new(0) };
        Self { access: ReentrantMutex::new(access), signals }
    }

    /// Runs `work` with the context, on a script stack.
    #[inline(always)]
    pub fn enter<R>(&self, work: impl FnOnce(&mut Context) -> Result<R>) -> Result<R> {
        // One copy of the way in serves every caller, and passes on a pointer rather than all that `work` holds.
        let (mut work, mut result) = (Some(work), None);
        self.enter_erased(&mut |cx| work.take().expect("it is called once")(cx).map(|value| result = Some(value)))?;
        Ok(result.expect("the work succeeded"))
    }

    fn enter_erased(&self, work: Work) -> Result<()> {
        let access = self.access.try_lock().map_or_else(|| self.wait(), Ok)?;
        let Some(mut pointer) = access.available.take() else { return Err(Error::Stop(Stop::Unavailable)) };
        // SAFETY: taking the pointer makes this its only user; a lender does not use its own until the loan ends.
        let cx = unsafe { pointer.as_mut() };
        cx.thread.access = &raw const *access;
        access.entries.update(|count| count + 1);
        let (depth, own) = (access.depth.replace(access.depth.get() + 1), Arc::as_ptr(&self.signals));
        let outer = INNERMOST.replace(own);
        // SAFETY: the entry that set it is still running, and holds its scope.
        let result = match unsafe { outer.as_ref() } {
            Some(visitor) if outer != own => self.enter_from(visitor, cx, work),
            _ => with_script_stacks(cx, work),
        };
        INNERMOST.set(outer);
        access.depth.set(depth);
        access.available.set(Some(pointer));
        result
    }

    #[cold]
    fn enter_from(&self, visitor: &Signals, cx: &mut Context, work: Work) -> Result<()> {
        with_script_stacks(cx, &mut |cx| {
            let _visit = visitor.visit(&self.signals);
            work(cx)
        })
    }

    #[cold]
    fn wait(&self) -> Result<ReentrantMutexGuard<'_, Access>> {
        // SAFETY: as in `enter_erased`.
        match unsafe { INNERMOST.get().as_ref() } {
            Some(outer) => outer.wait_for(&self.signals, |patience| self.access.try_lock_for(patience)),
            None => Ok(self.access.lock()),
        }
    }

    /// As [`EntryLock::enter`], unless a thread is inside.
    pub fn enter_if_idle<R>(&self, work: impl FnOnce(&mut Context) -> Result<R>) -> Option<Result<R>> {
        self.access.try_lock().filter(|access| access.depth.get() == 0).map(|_held| self.enter(work))
    }

    /// Lets `work` enter the scope again, through a pointer derived from `cx`. Also returns whether it did.
    #[inline(always)]
    pub fn lend<R>(cx: &mut Context, work: impl FnOnce() -> R) -> (R, bool) {
        struct Loan<'a>(&'a Access);
        impl Drop for Loan<'_> {
            #[inline(always)]
            fn drop(&mut self) {
                self.0.available.set(None);
            }
        }
        // SAFETY: the entry that produced `cx` set this, and still holds the lock.
        let loan = Loan(unsafe { &*cx.thread.access });
        loan.0.available.set(Some(NonNull::from(cx)));
        let before = loan.0.entries.get();
        (work(), loan.0.entries.get() != before)
    }

    pub fn close(&self) -> Result<bool> {
        let access = self.access.try_lock().map_or_else(|| self.wait(), Ok)?;
        let is_idle = access.depth.get() == 0;
        if is_idle {
            access.free();
        }
        Ok(is_idle)
    }
}

impl Access {
    #[inline]
    pub fn depth(&self) -> usize {
        self.depth.get() as usize
    }

    fn free(&self) {
        self.available.set(None);
        if let Some(context) = self.owned.take() {
            // SAFETY: it came from a box, no entry is using it, and no other pointer to it remains.
            unsafe { Box::from_raw(context.as_ptr()) }.stop_fibers();
        }
    }
}

impl Drop for Access {
    fn drop(&mut self) {
        self.free();
    }
}
