//! Declaring a host type's members.

use std::marker::PhantomData;

use dlr_core::Native;
use dlr_core::protocol::{BinaryOp, Conversion, Message, UnaryOp};

use super::catalog::Describe;
use super::function::Naming;
use super::signature::Signature;
use super::types::{Getter, HostType};
use super::{HostFunction, HostObject};
use crate::convert::Snapshot;
use crate::messages::send;
use crate::{FromScript, IntoScript};

/// The members of the host type `T`. The macros fill one in; [`HostObject::describe`] can do so by hand.
///
/// Functions of one name are overloads: a call gets the first that accepts its arguments' types. `parameters` are the
/// names by which arguments can be passed as keywords, without the receiver; they may be left empty.
pub struct TypeBuilder<T> {
    pub(super) host_type: HostType,
    /// For the next member.
    doc: &'static str,
    object: PhantomData<fn(T)>,
}

/// Something that languages do to an object by syntax or by a built-in function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operator {
    /// An operator of one operand.
    Unary(UnaryOp),
    /// An operator with the object on the left. Inequality follows from equality.
    Binary(BinaryOp),
    /// `object[index]`.
    GetIndex,
    /// `object[index] = value`.
    SetIndex,
    /// The number of elements.
    Length,
    /// Whether it holds the argument.
    Contains,
    /// The elements, as a collection.
    Iterate,
    /// Calling the object.
    Call,
    /// An integer that equal objects share. A type with its own equality needs it to serve as a key.
    Hash,
    /// Text for users.
    Display,
    /// Text for programmers.
    Inspect,
}

impl<T: HostObject> TypeBuilder<T> {
    pub(super) fn new() -> Self {
        Self { host_type: HostType::named(T::NAME), doc: "", object: PhantomData }
    }

    /// Documents the type.
    pub fn type_doc(&mut self, doc: &'static str) -> &mut Self {
        self.host_type.doc = doc;
        self
    }

    /// Documents the next member that is added.
    pub fn doc(&mut self, doc: &'static str) -> &mut Self {
        self.doc = doc;
        self
    }

    fn signature<M>(&mut self, naming: Naming, function: impl HostFunction<M>) -> Signature {
        Signature { doc: std::mem::take(&mut self.doc), ..function.into_signature(naming) }
    }

    pub(super) fn add_getter(&mut self, name: &str, native: Native, takes_sample: bool, value: Describe) {
        let getter = Getter { native, takes_sample, doc: std::mem::take(&mut self.doc), value };
        self.host_type.getters.insert(name.into(), getter);
    }

    /// Adds a method. Its first parameter is `&T` or `&mut T`.
    pub fn method<M>(&mut self, name: &str, parameters: &[&str], method: impl HostFunction<M>) -> &mut Self {
        let signature = self.signature(Naming::new(name, parameters, true), method);
        self.host_type.add_method(signature);
        self
    }

    /// Adds a function of the class.
    pub fn static_method<M>(&mut self, name: &str, parameters: &[&str], function: impl HostFunction<M>) -> &mut Self {
        let signature = self.signature(Naming::new(name, parameters, false), function);
        self.host_type.static_methods.entry(name.into()).or_default().push(signature);
        self
    }

    /// Adds a way for scripts to make an object.
    pub fn constructor<M>(&mut self, parameters: &[&str], function: impl HostFunction<M>) -> &mut Self {
        let signature = self.signature(Naming::new(T::NAME, parameters, false), function);
        self.host_type.constructors.push(signature);
        self
    }

    /// Adds a constant of the class.
    pub fn constant(&mut self, name: &str, value: impl IntoScript + Clone + Send + Sync + 'static) -> &mut Self {
        self.constant_with(name, move || value.clone())
    }

    /// Adds a constant of the class, whose value `make` returns each time it is read.
    pub fn constant_with<V: IntoScript>(
        &mut self,
        name: &str,
        make: impl Fn() -> V + Send + Sync + 'static,
    ) -> &mut Self {
        let Signature { native, doc, result, .. } =
            self.signature(Naming::new(name, &[], false), move || Snapshot(make()));
        self.host_type.constants.insert(name.into(), Getter { native, takes_sample: false, doc, value: result });
        self
    }

    /// Lets scripts read a property. They cannot change a collection or object that it returns, unless that is a
    /// [`Host`](crate::Host), since the change would be lost.
    pub fn getter<R: IntoScript>(&mut self, name: &str, get: impl Fn(&T) -> R + Send + Sync + 'static) -> &mut Self {
        let signature = (move |this: &T| Snapshot(get(this))).into_signature(Naming::new(name, &[], true));
        self.add_getter(name, signature.native, false, signature.result);
        self
    }

    /// Lets scripts set a property. `set` returns `()`, or a `Result` of it.
    pub fn setter<V: FromScript + 'static, R: IntoScript>(
        &mut self,
        name: &str,
        set: impl Fn(&mut T, V) -> R + Send + Sync + 'static,
    ) -> &mut Self {
        let signature = self.signature(Naming::new(name, &[], true), move |this: &mut T, value: V| set(this, value));
        self.host_type.setters.insert(name.into(), signature.native);
        self
    }

    /// Adds a method that implements `operator`.
    pub fn operator<M>(&mut self, operator: Operator, method: impl HostFunction<M>) -> &mut Self {
        let signature = self.signature(Naming::new(T::NAME, &[], true), method);
        let message = match operator {
            Operator::Unary(operator) => Message::Unary(operator),
            Operator::Binary(operator) => Message::Binary(operator),
            Operator::GetIndex => Message::GetIndex,
            Operator::SetIndex => Message::SetIndex,
            Operator::Length => Message::Length,
            Operator::Contains => Message::Contains,
            Operator::Hash => Message::Hash,
            Operator::Display => Message::Display,
            Operator::Inspect => Message::Inspect,
            Operator::Iterate => return self.iterate_over(&signature),
            Operator::Call => {
                self.host_type.calls.push(signature);
                return self;
            }
        };
        self.host_type.add_operation(message, signature);
        self
    }

    fn iterate_over(&mut self, elements: &Signature) -> &mut Self {
        for message in [Message::Iterate, Message::Convert(Conversion::Sequence)] {
            let (mut signature, native, forwarded) = (elements.clone(), elements.native.clone(), message.clone());
            signature.native = Native::new("iterate", move |cx, args| {
                let collection = native.invoke(cx, args)?;
                send(cx, forwarded.clone(), &[collection])
            });
            self.host_type.add_operation(message, signature);
        }
        self
    }
}
