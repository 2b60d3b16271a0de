//! The lock that lets one thread at a time reach a scope's [`Context`].

use std::cell::Cell;
use std::ptr::NonNull;

use parking_lot::ReentrantMutex;

use crate::Context;

pub(crate) struct EntryLock(ReentrantMutex<Access>);

pub(crate) struct Access {
    /// Boxed, since compiled code holds its address. `None` once the scope is closed.
    owned: Cell<Option<NonNull<Context>>>,
    /// What the next entry borrows: `owned` when no thread is inside, or a loan from the innermost entry.
    available: Cell<Option<NonNull<Context>>>,
    depth: Cell<usize>,
}

// SAFETY: a context's `Rc`s and pointers never leave it, so it moves between threads as a whole, under the lock.
unsafe impl Send for Access {}

impl EntryLock {
    pub fn new(context: Context) -> Self {
        let owned = Some(NonNull::from(Box::leak(Box::new(context))));
        Self(ReentrantMutex::new(Access { owned: Cell::new(owned), available: Cell::new(owned), depth: Cell::new(0) }))
    }

    /// Passes `work` the context, and whether this is the outermost entry.
    #[inline]
    pub fn enter<R>(&self, work: impl FnOnce(&mut Context, bool) -> R) -> Option<R> {
        let access = self.0.lock();
        let mut pointer = access.available.take()?;
        // SAFETY: taking the pointer makes this its only user; a lender does not use its own until the loan ends.
        let cx = unsafe { pointer.as_mut() };
        cx.thread.access = &raw const *access;
        let depth = access.depth.replace(access.depth.get() + 1);
        let result = work(cx, depth == 0);
        access.depth.set(depth);
        access.available.set(Some(pointer));
        Some(result)
    }

    /// Lets `work` enter the scope again, through a pointer derived from `cx`.
    #[inline]
    pub fn lend<R>(cx: &mut Context, work: impl FnOnce() -> R) -> R {
        struct Loan<'a>(&'a Access);
        impl Drop for Loan<'_> {
            fn drop(&mut self) {
                self.0.available.set(None);
            }
        }
        // SAFETY: the entry that produced `cx` set this, and still holds the lock.
        let loan = Loan(unsafe { &*cx.thread.access });
        loan.0.available.set(Some(NonNull::from(cx)));
        work()
    }

    pub fn close(&self) -> bool {
        let access = self.0.lock();
        let is_idle = access.depth.get() == 0;
        if is_idle {
            access.free();
        }
        is_idle
    }
}

impl Access {
    pub fn depth(&self) -> usize {
        self.depth.get()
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
