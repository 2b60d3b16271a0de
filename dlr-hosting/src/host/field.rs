//! Fields, and results that borrow from their object.
//!
//! A change to what a script reads must reach the host or be an error. So a field that is a host object, a `Vec` or a
//! map is read as a live view, and anything else as a copy that cannot be changed.

use dlr_core::{Context, Gc, Name, Native, Result, Value};

use super::loan::Slot;
use super::object::Object;
use super::{HostObject, Shareable, TypeBuilder};
use crate::convert::{Snapshot, in_context_of};
use crate::{FromScript, IntoScript};

/// Lets the derive choose how to read a field from its type: method resolution tries [`ByView`] before [`ByValue`].
pub struct FieldProbe<T, F, G>(G, fn(&mut T) -> &mut F);

/// Finds an `F` in a `T`. It is a closure's own type, so that reading a field makes no indirect call.
pub trait Accessor<T, F>: Fn(&T) -> &F + Copy + Send + Sync + 'static {}

impl<T, F, G: Fn(&T) -> &F + Copy + Send + Sync + 'static> Accessor<T, F> for G {}

impl<T, F, G: Fn(&T) -> &F> FieldProbe<T, F, G> {
    /// The field that these find.
    pub fn new(get: G, get_mut: fn(&mut T) -> &mut F) -> Self {
        Self(get, get_mut)
    }
}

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

impl<T: HostObject, F: Shareable, G: Accessor<T, F>> ByView<T> for &FieldProbe<T, F, G> {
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
        builder.add_getter(name, getter, false, F::script_type);
    }
}

impl<T: HostObject, F: IntoScript + Clone + 'static, G: Accessor<T, F>> ByValue<T> for FieldProbe<T, F, G> {
    fn declare_getter(&self, builder: &mut TypeBuilder<T>, name: &str, _: bool) {
        let get = self.0;
        let getter = Native::new(name, move |cx, args| {
            let &[this, sample] = args else { unreachable!("the rule passes the receiver and a sample") };
            let peek = |object: Gc<Object<T>>| object.get(cx).slot.peek(|this| get(this).peek(cx, sample));
            this.downcast(cx).and_then(peek).map_or_else(|| copy_of_field(cx, this, get), Ok)
        });
        builder.add_getter(name, getter, true, F::given_type);
    }
}

#[inline(never)]
fn copy_of_field<T: HostObject, F: IntoScript + Clone>(
    cx: &mut Context,
    this: Value,
    get: impl Accessor<T, F>,
) -> Result<Value> {
    Object::read(cx, this, |this| get(this).clone())?.into_read_only(cx)
}

impl<T: HostObject, F: FromScript + 'static, G> FieldProbe<T, F, G> {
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
