//! Host objects on the heap, and their conversions.

use std::rc::Rc;

use dlr_core::interface::Type;
use dlr_core::protocol::{Conversion, Message};
use dlr_core::{Context, Error, FaultKind, Gc, LanguageId, Lease, Name, Paced, Result, Trace, Tracer, Value, Weak};

use super::loan::{Slot, retry};
use super::types::{remember, shape_of};
use super::{Catalog, Host, HostObject, Shareable};
use crate::convert::{mismatch, refuse};
use crate::scope::HostState;
use crate::{FromScript, IntoScript};

/// What an object counts toward the next collection, besides its size. What it owns is unknown, and the dead ones are
/// quickest to free while there are few enough to stay in the processor's cache.
const ASSUMED_BYTES: usize = 4096;

/// A read-only object has a frozen shape.
pub(crate) struct Object<T: 'static> {
    pub(super) slot: Paced<Slot<T>>,
    /// The views that have been made of its fields.
    pub(super) views: Vec<(Name, Value)>,
}

impl<T: 'static> Trace for Object<T> {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.count_bytes(size_of::<Slot<T>>());
        self.views.trace(tracer);
    }
}

impl<T: Shareable> Object<T> {
    pub fn allocate(cx: &mut Context, slot: Slot<T>, is_read_only: bool) -> Value {
        Self::filled_by(cx, |place| *place = slot, is_read_only)
    }

    #[inline(always)]
    pub fn owning(cx: &mut Context, data: T, is_read_only: bool) -> Value {
        Self::filled_by(cx, |place| place.own(data), is_read_only)
    }

    #[inline(always)]
    fn filled_by(cx: &mut Context, fill: impl FnOnce(&mut Slot<T>), is_read_only: bool) -> Value {
        let shape = shape_of::<Self>(cx, T::host_type, is_read_only);
        cx.account(size_of::<Slot<T>>() + ASSUMED_BYTES);
        cx.alloc(shape, Self { slot: Paced::new(cx, fill), views: Vec::new() }).into()
    }

    #[inline(always)]
    pub fn of(cx: &mut Context, value: Value) -> Result<Gc<Self>> {
        value.downcast(cx).map_or_else(|| Self::of_derived(cx, value), Ok)
    }

    /// The host's part of an object of a script's subclass.
    #[cold]
    fn of_derived(cx: &mut Context, value: Value) -> Result<Gc<Self>> {
        let base = if value.is_object() {
            cx.ask(LanguageId::CORE, Message::Convert(Conversion::Base), &[value])?
        } else {
            None
        };
        base.and_then(|base| base.downcast(cx)).ok_or_else(|| mismatch(cx, T::type_name(), value))
    }

    pub fn accepts(cx: &mut Context, value: Value) -> bool {
        Self::of(cx, value).is_ok()
    }

    #[inline(always)]
    pub fn slot(cx: &mut Context, value: Value) -> Result<Rc<Slot<T>>> {
        Ok(Self::of(cx, value)?.get(cx).slot.clone())
    }

    /// The slot of `value`, if that takes no more than a look.
    #[inline(always)]
    pub fn slot_at_once(cx: &Context, value: Value, must_be_writable: bool) -> Option<Rc<Slot<T>>> {
        let object = value.downcast::<Self>(cx).filter(|object| !(must_be_writable && object.shape().is_frozen(cx)))?;
        Some(Rc::clone(&object.get(cx).slot))
    }

    #[inline(always)]
    pub fn writable_slot(cx: &mut Context, value: Value) -> Result<Rc<Slot<T>>> {
        let object = Self::of(cx, value)?;
        check_writable(cx, object.into(), T::type_name()).map(|()| object.get(cx).slot.clone())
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
    #[inline(always)]
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        Ok(Object::owning(cx, self, false))
    }

    fn into_read_only(self, cx: &mut Context) -> Result<Value> {
        Ok(Object::owning(cx, self, true))
    }

    fn given_type(catalog: &mut Catalog) -> Type {
        T::script_type(catalog)
    }
}

impl<T: HostObject + Clone> FromScript for T {
    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        Object::read(cx, value, T::clone)
    }

    fn accepts(cx: &mut Context, value: Value) -> bool {
        Object::<T>::accepts(cx, value)
    }

    fn taken_type(catalog: &mut Catalog) -> Type {
        T::script_type(catalog)
    }
}

pub(crate) fn lent_object<T: Shareable>(cx: &mut Context, lease: Rc<Lease<T>>, is_writable: bool) -> Value {
    Object::allocate(cx, Slot::lent(lease), !is_writable)
}

/// Records `object` as the one for `host`. It keeps that alive, so the address stays unique.
fn remember_shared<T>(cx: &mut Context, host: &Host<T>, object: Value) {
    remember(&mut HostState::of(cx).registry.get_mut(cx).shared, host.address(), object);
}

impl<T: Shareable> IntoScript for &Host<T> {
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        let known = HostState::of(cx).registry.get(cx).shared.get(&self.address()).and_then(Weak::get);
        Ok(known.unwrap_or_else(|| {
            let object = Object::allocate(cx, Slot::shared(self.clone()), false);
            remember_shared(cx, self, object);
            object
        }))
    }

    fn given_type(catalog: &mut Catalog) -> Type {
        T::script_type(catalog)
    }
}

impl<T: Shareable> IntoScript for Host<T> {
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        (&self).into_script(cx)
    }

    fn given_type(catalog: &mut Catalog) -> Type {
        T::script_type(catalog)
    }
}

impl<T: Shareable> FromScript for Host<T> {
    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        let slot = Object::writable_slot(cx, value)?;
        let is_a_field =
            || refuse(FaultKind::Type, format!("this {} is lent, or is a field of another object", T::type_name()));
        let host = retry(cx, |_| slot.share())?.ok_or_else(is_a_field)?.clone();
        let object = Object::<T>::of(cx, value)?;
        remember_shared(cx, &host, object.into());
        Ok(host)
    }

    fn accepts(cx: &mut Context, value: Value) -> bool {
        Object::<T>::accepts(cx, value)
    }

    fn taken_type(catalog: &mut Catalog) -> Type {
        T::script_type(catalog)
    }
}
