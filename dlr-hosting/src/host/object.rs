//! Host objects on the heap, and their conversions.

use std::rc::Rc;

use dlr_core::{Context, Error, FaultKind, Gc, Name, Result, Trace, Tracer, Value, Weak};

use super::loan::{Slot, retry};
use super::types::shape_of;
use super::{Host, HostObject, Shareable};
use crate::convert::{mismatch, refuse};
use crate::entry::HostState;
use crate::{FromScript, IntoScript};

/// A read-only object has a frozen shape.
pub(super) struct Object<T> {
    pub slot: Rc<Slot<T>>,
    /// The views that have been made of its fields.
    pub views: Vec<(Name, Value)>,
}

impl<T: 'static> Trace for Object<T> {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.count_bytes(size_of::<Slot<T>>());
        self.views.trace(tracer);
    }
}

impl<T: Shareable> Object<T> {
    #[inline]
    pub fn allocate(cx: &mut Context, slot: Slot<T>, is_read_only: bool) -> Value {
        let shape = shape_of::<Self>(cx, T::host_type, is_read_only);
        cx.account(size_of::<Slot<T>>());
        cx.alloc(shape, Self { slot: Rc::new(slot), views: Vec::new() }).into()
    }

    #[inline]
    pub fn of(cx: &mut Context, value: Value) -> Result<Gc<Self>> {
        value.downcast(cx).ok_or_else(|| mismatch(cx, T::type_name(), value))
    }

    #[inline]
    pub fn slot(cx: &mut Context, value: Value) -> Result<Rc<Slot<T>>> {
        Ok(Self::of(cx, value)?.get(cx).slot.clone())
    }

    #[inline]
    pub fn writable_slot(cx: &mut Context, value: Value) -> Result<Rc<Slot<T>>> {
        let slot = Self::slot(cx, value)?;
        check_writable(cx, value, T::type_name()).map(|()| slot)
    }

    /// Runs `work` on the data of `value`. It cannot enter the scope.
    #[inline]
    pub fn read<R>(cx: &mut Context, value: Value, work: impl FnOnce(&T) -> R) -> Result<R> {
        let slot = Self::slot(cx, value)?;
        Ok(work(&*retry(cx, |_| slot.read())?))
    }

    /// As [`Object::read`], to change the data.
    #[inline]
    pub fn write<R>(cx: &mut Context, value: Value, work: impl FnOnce(&mut T) -> R) -> Result<R> {
        let slot = Self::writable_slot(cx, value)?;
        Ok(work(&mut *retry(cx, |_| slot.write())?))
    }
}

#[inline]
pub(super) fn check_writable(cx: &Context, value: Value, type_name: &str) -> Result<()> {
    if value.shape().is_frozen(cx) { Err(read_only(type_name)) } else { Ok(()) }
}

#[cold]
fn read_only(type_name: &str) -> Error {
    FaultKind::Type.error(format!("this {type_name} from the host is read-only"))
}

impl<T: HostObject> IntoScript for T {
    #[inline]
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        Ok(Object::allocate(cx, Slot::owned(self), false))
    }

    fn into_read_only(self, cx: &mut Context) -> Result<Value> {
        Ok(Object::allocate(cx, Slot::owned(self), true))
    }
}

impl<T: HostObject + Clone> FromScript for T {
    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        Object::read(cx, value, T::clone)
    }

    fn accepts(cx: &mut Context, value: Value) -> bool {
        value.is::<Object<T>>(cx)
    }
}

/// Records `object` as the one for the [`Host`] at `address`. It keeps that alive, so the address stays unique.
fn remember(cx: &mut Context, address: usize, object: Value) {
    let shared = &mut HostState::of(cx).registry.get_mut(cx).shared;
    if shared.len() == shared.capacity() {
        shared.retain(|_, object| object.get().is_some());
        shared.reserve(shared.len());
    }
    shared.insert(address, Weak::new(object));
}

impl<T: Shareable> IntoScript for &Host<T> {
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        let known = HostState::of(cx).registry.get(cx).shared.get(&self.address()).and_then(Weak::get);
        Ok(known.unwrap_or_else(|| {
            let object = Object::allocate(cx, Slot::shared(self.clone()), false);
            remember(cx, self.address(), object);
            object
        }))
    }
}

impl<T: Shareable> IntoScript for Host<T> {
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        (&self).into_script(cx)
    }
}

impl<T: Shareable> FromScript for Host<T> {
    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        let slot = Object::writable_slot(cx, value)?;
        let is_a_field = || refuse(FaultKind::Type, format!("this {} is a field of another object", T::type_name()));
        let host = retry(cx, |_| slot.share())?.ok_or_else(is_a_field)?.clone();
        remember(cx, host.address(), value);
        Ok(host)
    }

    fn accepts(cx: &mut Context, value: Value) -> bool {
        value.is::<Object<T>>(cx)
    }
}
