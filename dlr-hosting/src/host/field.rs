//! Fields, and results that borrow from their object.
//!
//! A change to what a script reads must reach the host or be an error. So a field that is a host object, a `Vec` or a
//! map is read as a live view, and anything else as a copy that cannot be changed.

use dlr_core::{Context, Name, Native, Result, Value};

use super::loan::Slot;
use super::object::Object;
use super::{HostObject, Shareable, TypeBuilder};
use crate::convert::{Snapshot, in_context_of};
use crate::{FromScript, IntoScript};

/// Lets the derive choose how to read a field from its type: method resolution tries [`ByView`] before [`ByValue`].
pub struct FieldProbe<T, F>(pub fn(&T) -> &F, pub fn(&mut T) -> &mut F);

/// Declares a field that is read as a live view.
pub trait ByView<T> {
    /// Declares the getter. The view is read-only unless `is_writable`.
    fn declare_getter(&self, builder: &mut TypeBuilder<T>, name: &str, is_writable: bool);
}

/// Declares a field that is read as a copy.
pub trait ByValue<T> {
    /// Declares the getter.
    fn declare_getter(&self, builder: &mut TypeBuilder<T>, name: &str, is_writable: bool);
}

impl<T: HostObject, F: Shareable> ByView<T> for &FieldProbe<T, F> {
    fn declare_getter(&self, builder: &mut TypeBuilder<T>, name: &str, is_writable: bool) {
        let (key, get, get_mut) = (Name::new(name), self.0, self.1);
        let getter = Native::new(name, move |cx, args| {
            let object = Object::<T>::of(cx, args[0])?;
            if let Some(&(_, view)) = object.get(cx).views.iter().find(|(name, _)| *name == key) {
                return Ok(view);
            }
            let slot = Slot::field(object.get(cx).slot.clone(), get, get_mut);
            let view = Object::allocate(cx, slot, !is_writable || object.shape().is_frozen(cx));
            object.get_mut(cx).views.push((key.clone(), view));
            Ok(view)
        });
        builder.host_type.getters.insert(name.into(), getter);
    }
}

impl<T: HostObject, F: IntoScript + Clone + 'static> ByValue<T> for FieldProbe<T, F> {
    fn declare_getter(&self, builder: &mut TypeBuilder<T>, name: &str, _: bool) {
        let get = self.0;
        let getter = Native::new(name, move |cx, args| {
            let peeked = Object::<T>::of(cx, args[0])?.get(cx).slot.read().ok().and_then(|this| get(&this).peek(cx));
            peeked.map_or_else(|| Object::read(cx, args[0], |this| get(this).clone())?.into_read_only(cx), Ok)
        });
        builder.host_type.getters.insert(name.into(), getter);
    }
}

impl<T: HostObject, F: FromScript + 'static> FieldProbe<T, F> {
    /// Declares the setter.
    pub fn declare_setter(&self, builder: &mut TypeBuilder<T>, name: &str) {
        let (key, get_mut) = (Name::new(name), self.1);
        let setter = Native::new(name, move |cx, args| assign(cx, args[0], &key, get_mut, args[1]).map(|()| args[1]));
        builder.host_type.setters.insert(name.into(), setter);
    }
}

fn assign<T: HostObject, F: FromScript + 'static>(
    cx: &mut Context,
    this: Value,
    name: &Name,
    get_mut: fn(&mut T) -> &mut F,
    value: Value,
) -> Result<()> {
    let object = Object::<T>::of(cx, this)?;
    if object.get(cx).views.iter().any(|(known, view)| known == name && *view == value) {
        return Ok(());
    }
    let new = F::from_script(cx, value).map_err(|error| in_context_of(error, format_args!("{}.{name}", T::NAME)))?;
    let old = Object::write(cx, this, |this| std::mem::replace(get_mut(this), new))?;
    // A script that still holds the field's view expects it to keep the old contents, as its own objects would.
    if let Some(index) = object.get(cx).views.iter().position(|(known, _)| known == name) {
        let (_, view) = object.get_mut(cx).views.swap_remove(index);
        view.downcast::<Object<F>>(cx).expect("a view has its field's type").get(cx).slot.take_over(old);
    }
    Ok(())
}

/// Copies what a method's result borrows, so that the loan of its object can end before the result is converted.
#[diagnostic::on_unimplemented(message = "a method cannot return `{Self}` to a script", note = "return an owned value")]
pub trait Detach {
    /// The result without its borrows.
    type Detached;

    /// Makes the copy.
    fn detach(self) -> Self::Detached;
}

impl<T: ToOwned + ?Sized> Detach for &T {
    type Detached = Snapshot<T::Owned>;

    fn detach(self) -> Self::Detached {
        Snapshot(self.to_owned())
    }
}

impl<T: ToOwned + ?Sized> Detach for std::borrow::Cow<'_, T> {
    type Detached = Snapshot<T::Owned>;

    fn detach(self) -> Self::Detached {
        Snapshot(self.into_owned())
    }
}

impl<T: Detach> Detach for Option<T> {
    type Detached = Option<T::Detached>;

    fn detach(self) -> Self::Detached {
        self.map(T::detach)
    }
}

impl<T: Detach, E> Detach for Result<T, E> {
    type Detached = Result<T::Detached, E>;

    fn detach(self) -> Self::Detached {
        self.map(T::detach)
    }
}

impl<T: Detach> Detach for Vec<T> {
    type Detached = Vec<T::Detached>;

    fn detach(self) -> Self::Detached {
        self.into_iter().map(T::detach).collect()
    }
}
