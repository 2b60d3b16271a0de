//! Where a host object's data is, and borrowing it from there.
//!
//! The data is outside the heap, so that host code can keep a reference to it while script code runs and collects.

use std::cell::{OnceCell, Ref, RefCell, RefMut};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use dlr_core::{Context, FaultKind, Result};

use super::{Host, HostReadGuard, HostWriteGuard};

/// Why data cannot be borrowed now.
pub enum Refusal {
    /// This thread has borrowed it.
    Conflict,
    /// Another thread has.
    Busy,
}

/// Repeats `attempt` for as long as another thread is in the way, unless the script is stopped.
#[inline]
pub(super) fn retry<R>(cx: &mut Context, mut attempt: impl FnMut(&mut Context) -> Result<R, Refusal>) -> Result<R> {
    loop {
        match attempt(cx) {
            Ok(result) => return Ok(result),
            Err(Refusal::Busy) => cx.poll()?,
            Err(Refusal::Conflict) => return Err(FaultKind::Runtime.error("the host object is already borrowed")),
        }
    }
}

/// The data is in the first of these fields that has it.
pub struct Slot<T> {
    /// Data that only this scope can reach, which needs no lock.
    owned: RefCell<Option<T>>,
    shared: OnceCell<Host<T>>,
    field: Option<Box<dyn Projection<T>>>,
}

trait Projection<T> {
    fn read(&self) -> Result<Loan<'_, T>, Refusal>;
    fn write(&self) -> Result<LoanMut<'_, T>, Refusal>;
}

/// An `F` in a `P`.
struct Field<P, F> {
    parent: Rc<Slot<P>>,
    get: fn(&P) -> &F,
    get_mut: fn(&mut P) -> &mut F,
}

impl<P, F> Projection<F> for Field<P, F> {
    fn read(&self) -> Result<Loan<'_, F>, Refusal> {
        Ok(match self.parent.read()? {
            Loan::Owned(parent) => Loan::Owned(Ref::map(parent, self.get)),
            Loan::Shared(parent) => Loan::Shared(HostReadGuard::map(parent, self.get)),
        })
    }

    fn write(&self) -> Result<LoanMut<'_, F>, Refusal> {
        Ok(match self.parent.write()? {
            LoanMut::Owned(parent) => LoanMut::Owned(RefMut::map(parent, self.get_mut)),
            LoanMut::Shared(parent) => LoanMut::Shared(HostWriteGuard::map(parent, self.get_mut)),
        })
    }
}

impl<T> Slot<T> {
    #[inline]
    pub(super) fn owned(data: T) -> Self {
        Self { owned: Some(data).into(), shared: OnceCell::new(), field: None }
    }

    pub(super) fn shared(host: Host<T>) -> Self {
        Self { owned: None.into(), shared: host.into(), field: None }
    }

    pub(super) fn field<P: 'static>(parent: Rc<Slot<P>>, get: fn(&P) -> &T, get_mut: fn(&mut P) -> &mut T) -> Self
    where
        T: 'static,
    {
        Self { owned: None.into(), shared: OnceCell::new(), field: Some(Box::new(Field { parent, get, get_mut })) }
    }

    #[inline]
    pub(super) fn read(&self) -> Result<Loan<'_, T>, Refusal> {
        let owned = self.owned.try_borrow().map_err(|_| Refusal::Conflict)?;
        match (Ref::filter_map(owned, Option::as_ref), self.shared.get()) {
            (Ok(data), _) => Ok(Loan::Owned(data)),
            (_, Some(host)) => host.try_read().map(Loan::Shared),
            _ => self.projection().read(),
        }
    }

    #[inline]
    pub(super) fn write(&self) -> Result<LoanMut<'_, T>, Refusal> {
        let owned = self.owned.try_borrow_mut().map_err(|_| Refusal::Conflict)?;
        match (RefMut::filter_map(owned, Option::as_mut), self.shared.get()) {
            (Ok(data), _) => Ok(LoanMut::Owned(data)),
            (_, Some(host)) => host.try_write().map(LoanMut::Shared),
            _ => self.projection().write(),
        }
    }

    fn projection(&self) -> &dyn Projection<T> {
        self.field.as_deref().expect("the data is somewhere")
    }

    /// Makes a view of a field own `data`, the value that the field had until it was replaced.
    pub(super) fn take_over(&self, data: T) {
        self.owned.replace(Some(data));
    }

    /// The data as a [`Host`], moving it into one if need be. A view of a field cannot be one.
    pub(super) fn share(&self) -> Result<Option<&Host<T>>, Refusal> {
        if self.shared.get().is_none()
            && let Some(data) = self.owned.try_borrow_mut().map_err(|_| Refusal::Conflict)?.take()
        {
            self.shared.get_or_init(|| Host::new(data));
        }
        Ok(self.shared.get())
    }
}

pub enum Loan<'a, T> {
    Owned(Ref<'a, T>),
    Shared(HostReadGuard<'a, T>),
}

pub enum LoanMut<'a, T> {
    Owned(RefMut<'a, T>),
    Shared(HostWriteGuard<'a, T>),
}

macro_rules! derefs {
    ($($trait:ident for $loan:ident { $(type $target:ident;)? fn $method:ident($($mut:tt)?) })*) => {$(
        impl<T> $trait for $loan<'_, T> {
            $(type $target = T;)?

            #[inline]
            fn $method(&$($mut)? self) -> &$($mut)? T {
                match self {
                    Self::Owned(data) => data,
                    Self::Shared(data) => data,
                }
            }
        }
    )*};
}
derefs! {
    Deref for Loan { type Target; fn deref() }
    Deref for LoanMut { type Target; fn deref() }
    DerefMut for LoanMut { fn deref_mut(mut) }
}
