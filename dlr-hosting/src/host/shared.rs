//! Objects that the host and scripts share.

use std::cell::RefCell;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{MappedRwLockReadGuard, MappedRwLockWriteGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::loan::Refusal;

/// How long a script waits for another thread's lock between polls.
const PATIENCE: Duration = Duration::from_millis(2);

/// A [`HostObject`](crate::HostObject), `Vec` or map that the host shares with scripts, in any scopes on any threads.
/// Clones are the same object, and `==` is identity.
///
/// A script waits while another thread has it locked. If its own thread has, it gets an exception instead of a deadlock.
#[derive(Default)]
pub struct Host<T>(Arc<RwLock<T>>);

/// Lets the host read a [`Host`]'s object.
pub struct HostReadGuard<'a, T>(MappedRwLockReadGuard<'a, T>, Held);

/// Lets the host change a [`Host`]'s object.
pub struct HostWriteGuard<'a, T>(MappedRwLockWriteGuard<'a, T>, Held);

thread_local! {
    /// The addresses of the locks that this thread holds.
    static HELD: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
}

/// An entry in [`HELD`], which ties a guard to its thread.
struct Held(usize, PhantomData<*const ()>);

impl Held {
    #[inline]
    fn new(address: usize) -> Self {
        // A thread that is exiting has no list, and goes without the check.
        _ = HELD.try_with(|held| held.borrow_mut().push(address));
        Self(address, PhantomData)
    }

    fn includes(address: usize) -> bool {
        HELD.try_with(|held| held.borrow().contains(&address)).unwrap_or(false)
    }
}

impl Drop for Held {
    #[inline]
    fn drop(&mut self) {
        _ = HELD.try_with(|held| {
            let mut held = held.borrow_mut();
            held.iter().rposition(|&address| address == self.0).map(|index| held.swap_remove(index))
        });
    }
}

impl<T> Host<T> {
    /// Shares `object`.
    pub fn new(object: T) -> Self {
        Self(Arc::new(RwLock::new(object)))
    }

    /// Locks the object for reading, waiting for any other thread that is changing it.
    ///
    /// # Panics
    /// If this thread is changing it, which would deadlock.
    pub fn read(&self) -> HostReadGuard<'_, T> {
        Self::wait(|| self.try_read())
    }

    /// Locks the object for changing, waiting for any other thread that is using it.
    ///
    /// # Panics
    /// If this thread is using it, which would deadlock.
    pub fn write(&self) -> HostWriteGuard<'_, T> {
        Self::wait(|| self.try_write())
    }

    fn wait<G>(attempt: impl Fn() -> Result<G, Refusal>) -> G {
        loop {
            match attempt() {
                Ok(guard) => return guard,
                Err(Refusal::Busy) => {}
                Err(_) => panic!("this thread has already locked the Host"),
            }
        }
    }

    /// `look` takes no other lock, so this one need not be recorded.
    #[inline]
    pub(super) fn peek<R>(&self, look: impl FnOnce(&T) -> Option<R>) -> Option<R> {
        look(&*self.0.try_read_recursive()?)
    }

    #[inline]
    pub(super) fn try_read(&self) -> Result<HostReadGuard<'_, T>, Refusal> {
        let guard = self.lock(self.0.try_read_recursive(), || self.0.try_read_recursive_for(PATIENCE))?;
        Ok(HostReadGuard(RwLockReadGuard::map(guard, |object| object), Held::new(self.address())))
    }

    #[inline]
    pub(super) fn try_write(&self) -> Result<HostWriteGuard<'_, T>, Refusal> {
        let guard = self.lock(self.0.try_write(), || self.0.try_write_for(PATIENCE))?;
        Ok(HostWriteGuard(RwLockWriteGuard::map(guard, |object| object), Held::new(self.address())))
    }

    #[inline]
    fn lock<G>(&self, at_once: Option<G>, patiently: impl FnOnce() -> Option<G>) -> Result<G, Refusal> {
        match at_once {
            Some(guard) => Ok(guard),
            None if Held::includes(self.address()) => Err(Refusal::Conflict),
            None => patiently().ok_or(Refusal::Busy),
        }
    }

    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl<'a, T> HostReadGuard<'a, T> {
    pub(super) fn map<U>(guard: Self, part: impl FnOnce(&T) -> &U) -> HostReadGuard<'a, U> {
        HostReadGuard(MappedRwLockReadGuard::map(guard.0, part), guard.1)
    }
}

impl<'a, T> HostWriteGuard<'a, T> {
    pub(super) fn map<U>(guard: Self, part: fn(&mut T) -> &mut U) -> HostWriteGuard<'a, U> {
        HostWriteGuard(MappedRwLockWriteGuard::map(guard.0, part), guard.1)
    }
}

impl<T> Deref for HostReadGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Deref for HostWriteGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for HostWriteGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T> Clone for Host<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Host<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Host<T> {}

impl<T: fmt::Debug> fmt::Debug for Host<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.try_read_recursive() {
            Some(object) => f.debug_tuple("Host").field(&*object).finish(),
            None => f.write_str("Host(<locked>)"),
        }
    }
}
