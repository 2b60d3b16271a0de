//! The types that a host function's parameters can have.
//!
//! An argument arrives in three steps. All are *held* first, which may run script code; then all are *borrowed*, which
//! may have to be tried again; and only then does the function get its *items*. Each step has a form for the
//! usual case, which takes a few instructions or gives up.

use std::cell::{Ref, RefMut};
use std::rc::Rc;

use dlr_core::interface::Type;
use dlr_core::{Context, Result, Value};

use super::loan::{Loan, LoanMut, Refusal, Slot};
use super::object::Object;
use super::{Catalog, HostObject};
use crate::FromScript;
use crate::convert::HeldText;

/// As a host function's last parameter, all the remaining positional arguments.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variadic<T>(pub Vec<T>);

/// `M` only keeps the implementations apart.
pub trait Parameter<M> {
    const IS_OPTIONAL: bool = false;
    const IS_VARIADIC: bool = false;
    type Holder: 'static;
    type Guard<'h>;
    type PlainGuard<'h>;
    type Item<'g>;

    fn accepts(cx: &mut Context, value: Value) -> bool;
    fn taken_type(catalog: &mut Catalog) -> Type;
    fn hold(cx: &mut Context, value: Value) -> Result<Self::Holder>;
    fn borrow(holder: &mut Self::Holder) -> Result<Self::Guard<'_>, Refusal>;
    fn item<'g>(guard: &'g mut Self::Guard<'_>) -> Self::Item<'g>;

    fn hold_at_once(cx: &Context, value: Value) -> Option<Self::Holder>;
    fn borrow_at_once(holder: &mut Self::Holder) -> Option<Self::PlainGuard<'_>>;
    fn item_at_once<'g>(guard: &'g mut Self::PlainGuard<'_>) -> Self::Item<'g>;
}

pub enum Owned {}
pub enum Lent {}

/// Implements [`Parameter`] for a type that is made from a converted copy of the argument.
macro_rules! converted {
    ($([$($generics:tt)*] $marker:ty, $type:ty = $copy:ty => $item:ty, |$held:ident| $make:expr $(, $flag:ident)?;)*) => {$(
        impl<$($generics)*> Parameter<$marker> for $type {
            const IS_OPTIONAL: bool = <$copy as FromScript>::IS_OPTIONAL;
            $(const $flag: bool = true;)?
            type Holder = Option<$copy>;
            type Guard<'h> = &'h mut Option<$copy>;
            type PlainGuard<'h> = Self::Guard<'h>;
            type Item<'g> = $item;

            fn accepts(cx: &mut Context, value: Value) -> bool {
                <$copy as FromScript>::accepts(cx, value)
            }

            fn taken_type(catalog: &mut Catalog) -> Type {
                <$copy as FromScript>::taken_type(catalog)
            }

            #[inline(always)]
            fn hold(cx: &mut Context, value: Value) -> Result<Self::Holder> {
                <$copy>::from_script(cx, value).map(Some)
            }

            #[inline(always)]
            fn hold_at_once(cx: &Context, value: Value) -> Option<Self::Holder> {
                <$copy>::from_script_at_once(cx, value).map(Some)
            }

            #[inline(always)]
            fn borrow(holder: &mut Self::Holder) -> Result<Self::Guard<'_>, Refusal> {
                Ok(holder)
            }

            #[inline(always)]
            fn item<'g>($held: &'g mut Self::Guard<'_>) -> Self::Item<'g> {
                $make.expect("an argument is taken once")
            }

            #[inline(always)]
            fn borrow_at_once(holder: &mut Self::Holder) -> Option<Self::PlainGuard<'_>> {
                Some(holder)
            }

            #[inline(always)]
            fn item_at_once<'g>(guard: &'g mut Self::PlainGuard<'_>) -> Self::Item<'g> {
                <Self as Parameter<$marker>>::item(guard)
            }
        }
    )*};
}
converted! {
    [T: FromScript + 'static] Owned, T = T => T, |held| held.take();
    [T: FromScript + 'static] Lent, Variadic<T> = Vec<T> => Variadic<T>, |held| held.take().map(Variadic), IS_VARIADIC;
    [] Lent, &str = HeldText => &'g str, |held| held.as_deref();
    [] Lent, Option<&str> = Option<HeldText> => Option<&'g str>, |held| held.as_ref().map(Option::as_deref);
    [T: FromScript + 'static] Lent, &[T] = Vec<T> => &'g [T], |held| held.as_deref();
}

macro_rules! references {
    ($([$($mut:tt)?] $guard:ident, $plain:ident, $slot:ident, $borrow:ident, $borrow_own:ident, $is_mutable:literal;)*) => {$(
        impl<T: HostObject> Parameter<Lent> for &$($mut)? T {
            type Holder = Rc<Slot<T>>;
            type Guard<'h> = $guard<'h, T>;
            type PlainGuard<'h> = $plain<'h, T>;
            type Item<'g> = &'g $($mut)? T;

            fn accepts(cx: &mut Context, value: Value) -> bool {
                Object::<T>::accepts(cx, value)
            }

            fn taken_type(catalog: &mut Catalog) -> Type {
                catalog.object::<T>()
            }

            #[inline(always)]
            fn hold(cx: &mut Context, value: Value) -> Result<Self::Holder> {
                Object::$slot(cx, value)
            }

            #[inline(always)]
            fn hold_at_once(cx: &Context, value: Value) -> Option<Self::Holder> {
                Object::slot_at_once(cx, value, $is_mutable)
            }

            #[inline(always)]
            fn borrow(holder: &mut Self::Holder) -> Result<Self::Guard<'_>, Refusal> {
                holder.$borrow()
            }

            #[inline(always)]
            fn item<'g>(guard: &'g mut Self::Guard<'_>) -> Self::Item<'g> {
                guard
            }

            #[inline(always)]
            fn borrow_at_once(holder: &mut Self::Holder) -> Option<Self::PlainGuard<'_>> {
                holder.$borrow_own()
            }

            #[inline(always)]
            fn item_at_once<'g>(guard: &'g mut Self::PlainGuard<'_>) -> Self::Item<'g> {
                guard
            }
        }
    )*};
}
references! {
    [] Loan, Ref, slot, read, read_own, false;
    [mut] LoanMut, RefMut, writable_slot, write, write_own, true;
}
