//! The tables that describe host types, and the classes and shapes that a scope makes of them.

use std::any::TypeId;
use std::hash::Hash;
use std::sync::Arc;

use dlr_core::library::{Storage, prune_map};
use dlr_core::protocol::Message;
use dlr_core::{Context, FastIndexMap, FastMap, Gc, Name, Native, Shape, Trace, Value, Weak};

use super::catalog::Describe;
use super::dynamic::DynamicMembers;
use super::namespace::Module;
use super::object::Object;
use super::signature::{Overloads, Signature};
use super::{HostLanguage, Shareable};
use crate::convert::FieldNames;
use crate::proxy::Proxies;
use crate::scope::HostState;

/// All that scripts can do with one type.
#[derive(Default)]
pub struct HostType {
    pub(super) name: &'static str,
    pub(super) doc: &'static str,
    /// What it stands in for, if it is a live view of a collection.
    pub(super) view_of: Option<Storage>,
    pub(super) getters: FastIndexMap<Name, Getter>,
    /// Natives of the receiver and the new value.
    pub(super) setters: FastIndexMap<Name, Native>,
    pub(super) methods: FastIndexMap<Name, Overloads>,
    pub(super) operations: FastIndexMap<Message, Overloads>,
    pub(super) dynamic: Option<DynamicMembers>,
    /// What calling an object does.
    pub(super) calls: Overloads,
    pub(super) constructors: Overloads,
    pub(super) static_methods: FastIndexMap<Name, Overloads>,
    pub(super) constants: FastIndexMap<Name, Getter>,
}

/// A property or a constant.
pub(super) struct Getter {
    /// A property's takes the receiver.
    pub native: Native,
    /// Whether that also takes an empty text of the caller's, and gives any short text that it returns the same shape.
    pub takes_sample: bool,
    pub doc: &'static str,
    pub value: Describe,
}

impl HostType {
    pub(super) fn named(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }

    pub(super) fn add_method(&mut self, signature: Signature) {
        self.methods.entry(signature.name.clone()).or_default().push(signature);
    }

    pub(super) fn add_operation(&mut self, message: Message, signature: Signature) {
        self.operations.entry(message).or_default().push(signature);
    }
}

/// A host type as a script value. It is also the class of its objects' shapes.
#[derive(Trace)]
pub(super) struct Class(#[trace(skip)] pub Arc<HostType>);

/// What a scope has made for the host types that it has met.
#[derive(Default, Trace)]
pub(crate) struct Registry {
    /// For each payload type, the writable shape and the read-only one.
    shapes: FastMap<Key, [Shape; 2]>,
    class_shape: Option<Shape>,
    /// The object for each [`Host`](super::Host), by its address, so that sharing one twice gives the same object.
    pub(super) shared: FastMap<usize, Weak>,
    /// The runtime's globals, as this scope has them.
    pub(super) globals: Option<Gc<Module>>,
    pub proxies: Proxies,
    pub field_names: Option<Gc<FieldNames>>,
}

impl Registry {
    /// Gives back the room of shared objects that have died. Otherwise the table keeps its greatest size.
    pub fn forget_dead_objects(&mut self) {
        self.shared.retain(|_, object| object.get().is_some());
        self.shared.shrink_to_fit();
    }
}

/// Records `object` in a table that does not keep it alive.
pub(crate) fn remember<K: Eq + Hash>(table: &mut FastMap<K, Weak>, key: K, object: Value) {
    prune_map(table, |object| object.get().is_some());
    table.insert(key, Weak::new(object));
}

#[derive(PartialEq, Eq, Hash, Trace)]
struct Key(#[trace(skip)] TypeId);

/// The shape of host objects whose payload is a `P`. `describe` gives their type, the first time a runtime needs it.
#[inline]
pub(super) fn shape_of<P: Trace>(cx: &mut Context, describe: fn() -> HostType, is_read_only: bool) -> Shape {
    let latest = HostState::of(cx).latest_shapes.filter(|(payload, _)| *payload == TypeId::of::<P>());
    latest.map_or_else(|| find_shapes::<P>(cx, describe), |(_, shapes)| shapes)[usize::from(is_read_only)]
}

#[inline(never)]
fn find_shapes<P: Trace>(cx: &mut Context, describe: fn() -> HostType) -> [Shape; 2] {
    let known = HostState::of(cx).registry.get(cx).shapes.get(&Key(TypeId::of::<P>())).copied();
    let shapes = known.unwrap_or_else(|| register::<P>(cx, describe));
    HostState::of_mut(cx).latest_shapes.insert((TypeId::of::<P>(), shapes)).1
}

#[cold]
fn register<P: Trace>(cx: &mut Context, describe: fn() -> HostType) -> [Shape; 2] {
    let (registry, owner) = (HostState::of(cx).registry, cx.language_id::<HostLanguage>());
    let class_shape = registry.get(cx).class_shape.unwrap_or_else(|| cx.shape::<Class>(owner, Value::NIL));
    let class = cx.alloc(class_shape, Class(HostLanguage::of(cx).host_type(TypeId::of::<P>(), describe)));
    let shape = cx.shape::<P>(owner, class);
    let shapes = [shape, shape.frozen(cx)];
    if let Some(storage) = class.get(cx).0.view_of {
        shapes.into_iter().for_each(|shape| cx.declare_view(shape, storage));
    }
    let registry = registry.get_mut(cx);
    registry.class_shape = Some(class_shape);
    registry.shapes.insert(Key(TypeId::of::<P>()), shapes);
    shapes
}

pub(crate) fn class_of<T: Shareable>(cx: &mut Context) -> Value {
    shape_of::<Object<T>>(cx, T::host_type, false).class(cx)
}
