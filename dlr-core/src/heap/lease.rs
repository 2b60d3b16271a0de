//! References from outside the heap, which heap objects may hold for longer than they are valid.

use std::cell::{BorrowError, BorrowMutError, Ref, RefCell, RefMut};
use std::ptr::NonNull;
use std::rc::Rc;

/// A reference without its lifetime. It is checked at each use, and yields nothing once its closure has ended.
pub struct Lease<T> {
    /// Borrowed for as long as what it points to is.
    target: RefCell<Option<NonNull<T>>>,
    is_writable: bool,
}

impl<T> Lease<T> {
    /// Lends `target` to `work`.
    pub fn shared<R>(target: &T, work: impl FnOnce(Rc<Self>) -> R) -> R {
        Self::grant(target.into(), false, work)
    }

    /// Lends `target` to `work`, which may change it.
    pub fn exclusive<R>(target: &mut T, work: impl FnOnce(Rc<Self>) -> R) -> R {
        Self::grant(target.into(), true, work)
    }

    fn grant<R>(target: NonNull<T>, is_writable: bool, work: impl FnOnce(Rc<Self>) -> R) -> R {
        struct Term<T>(Rc<Lease<T>>);
        impl<T> Drop for Term<T> {
            fn drop(&mut self) {
                // A guard that outlived the closure would dangle, and not even a panic would make that sound.
                *self.0.target.try_borrow_mut().unwrap_or_else(|_| std::process::abort()) = None;
            }
        }
        let term = Term(Rc::new(Self { target: Some(target).into(), is_writable }));
        work(term.0.clone())
    }

    /// The target, unless the lease has ended. The guard must be dropped before it does.
    #[inline]
    pub fn read(&self) -> Result<Option<Ref<'_, T>>, BorrowError> {
        // SAFETY: the pointer is there only while the reference that it was made from is, and the cell is borrowed.
        Ok(Ref::filter_map(self.target.try_borrow()?, |target| target.map(|target| unsafe { target.as_ref() })).ok())
    }

    /// As [`Lease::read`], if the lease is exclusive.
    #[inline]
    pub fn write(&self) -> Result<Option<RefMut<'_, T>>, BorrowMutError> {
        let target = self.target.try_borrow_mut()?;
        Ok(RefMut::filter_map(target, |target| {
            // SAFETY: as in `read`, and it was made from a `&mut`.
            target.filter(|_| self.is_writable).map(|mut target| unsafe { target.as_mut() })
        })
        .ok())
    }
}
