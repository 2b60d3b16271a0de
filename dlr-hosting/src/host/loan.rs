//! Where a host object's data is, and borrowing it from there.
//!
//! The data is outside the heap, so that host code can keep a reference to it while script code runs and collects.

use std::cell::{OnceCell, Ref, RefCell, RefMut};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use dlr_core::{Context, FaultKind, Lease, Result};

use super::field::Accessor;
use super::{Host, HostReadGuard, HostWriteGuard};

/// Why data cannot be borrowed now.
#[repr(usize)] // A whole word, so that reading a result never stalls on a narrower store.
pub enum Refusal {
    /// This thread has borrowed it.
    Conflict,
    /// Another thread has.
    Busy,
    /// It was lent for a time that has ended.
    Expired,
}

/// Repeats `attempt` for as long as another thread is in the way, unless the script is stopped.
#[inline(always)]
pub(super) fn retry<R>(cx: &mut Context, mut attempt: impl FnMut(&mut Context) -> Result<R, Refusal>) -> Result<R> {
    loop {
        match attempt(cx) {
            Ok(result) => return Ok(result),
            Err(refusal) => refusal.check_worth_retrying(cx)?,
        }
    }
}

impl Refusal {
    #[cold]
    fn check_worth_retrying(self, cx: &mut Context) -> Result<()> {
        match self {
            Self::Busy => cx.poll(),
            Self::Conflict => Err(FaultKind::Runtime.error("the host object is already borrowed")),
            Self::Expired => Err(FaultKind::Runtime.error("the host object was only lent, and the loan has ended")),
        }
    }
}

/// The data is in the first of these fields that has it.
pub struct Slot<T> {
    /// Data that only this scope can reach, which needs no lock.
    owned: RefCell<Option<T>>,
    shared: OnceCell<Host<T>>,
    elsewhere: Option<Box<dyn Projection<T>>>,
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self { owned: None.into(), shared: OnceCell::new(), elsewhere: None }
    }
}

trait Projection<T> {
    fn read(&self) -> Result<Loan<'_, T>, Refusal>;
    fn write(&self) -> Result<LoanMut<'_, T>, Refusal>;
}

/// An `F` in a `P`.
struct Field<P, F, G> {
    parent: Rc<Slot<P>>,
    get: G,
    get_mut: fn(&mut P) -> &mut F,
}

impl<P: 'static, F, G: Accessor<P, F>> Projection<F> for Field<P, F, G> {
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

impl<T> Projection<T> for Rc<Lease<T>> {
    fn read(&self) -> Result<Loan<'_, T>, Refusal> {
        Lease::read(self).map_err(|_| Refusal::Conflict)?.map(Loan::Owned).ok_or(Refusal::Expired)
    }

    fn write(&self) -> Result<LoanMut<'_, T>, Refusal> {
        Lease::write(self).map_err(|_| Refusal::Conflict)?.map(LoanMut::Owned).ok_or(Refusal::Expired)
    }
}

impl<T: 'static> Slot<T> {
    /// Makes it own `data`, whatever it had. This moves the data once, where replacing the slot would move it twice.
    #[inline(always)]
    pub(super) fn own(&mut self, data: T) {
        (self.shared, self.elsewhere) = (OnceCell::new(), None);
        *self.owned.get_mut() = Some(data);
    }

    pub(super) fn shared(host: Host<T>) -> Self {
        Self { shared: host.into(), ..Self::default() }
    }

    pub(super) fn field<P: 'static>(
        parent: Rc<Slot<P>>,
        get: impl Accessor<P, T>,
        get_mut: fn(&mut P) -> &mut T,
    ) -> Self {
        Self::projected(Field { parent, get, get_mut })
    }

    pub(super) fn lent(lease: Rc<Lease<T>>) -> Self {
        Self::projected(lease)
    }

    fn projected(projection: impl Projection<T> + 'static) -> Self {
        Self { elsewhere: Some(Box::new(projection)), ..Self::default() }
    }

    /// What `look` finds in the data, if that is to be had at once. It runs none of the host's code.
    #[inline(always)]
    pub(super) fn peek<R>(&self, look: impl FnOnce(&T) -> Option<R>) -> Option<R> {
        match (&*self.owned.try_borrow().ok()?, self.shared.get()) {
            (Some(data), _) => look(data),
            (None, Some(host)) => host.peek(look),
            (None, None) => None,
        }
    }

    /// The data, if the slot owns it and it is not being changed.
    #[inline(always)]
    pub(super) fn read_own(&self) -> Option<Ref<'_, T>> {
        Ref::filter_map(self.owned.try_borrow().ok()?, Option::as_ref).ok()
    }

    /// The data, if the slot owns it and it is not borrowed.
    #[inline(always)]
    pub(super) fn write_own(&self) -> Option<RefMut<'_, T>> {
        RefMut::filter_map(self.owned.try_borrow_mut().ok()?, Option::as_mut).ok()
    }

    pub(super) fn read(&self) -> Result<Loan<'_, T>, Refusal> {
        let owned = self.owned.try_borrow().map_err(|_| Refusal::Conflict)?;
        match (Ref::filter_map(owned, Option::as_ref), self.shared.get()) {
            (Ok(data), _) => Ok(Loan::Owned(data)),
            (_, Some(host)) => host.try_read().map(Loan::Shared),
            _ => self.projection().read(),
        }
    }

    pub(super) fn write(&self) -> Result<LoanMut<'_, T>, Refusal> {
        let owned = self.owned.try_borrow_mut().map_err(|_| Refusal::Conflict)?;
        match (RefMut::filter_map(owned, Option::as_mut), self.shared.get()) {
            (Ok(data), _) => Ok(LoanMut::Owned(data)),
            (_, Some(host)) => host.try_write().map(LoanMut::Shared),
            _ => self.projection().write(),
        }
    }

    fn projection(&self) -> &dyn Projection<T> {
        self.elsewhere.as_deref().expect("the data is somewhere")
    }

    /// Makes a view of a field own `data`, the value that the field had until it was replaced.
    pub(super) fn take_over(&self, data: T) {
        self.owned.replace(Some(data));
    }

    /// The data as a [`Host`], moving it into one if need be. A view of a field or a loan cannot be one.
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
