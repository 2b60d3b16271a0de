//! Objects of other scopes. Each is a proxy that forwards the protocol's messages under its owner's lock.

mod forward;
mod links;
mod parcel;

use std::sync::{Arc, Weak as WeakArc};

use dlr_core::library::{Storage, prune_map};
use dlr_core::{Context, FastMap, FaultKind, Result, Root, Shape, Trace, Value, Weak};
pub(crate) use forward::bind_forwarding;
pub(crate) use links::Links;
use links::{Link, address};
use parcel::{Parcel, Remote, Traits};

use crate::ScriptValue;
use crate::convert::refuse;
use crate::error::raise;
use crate::host::{HostLanguage, remember};
use crate::scope::{HostState, Shared};

#[derive(Trace)]
pub(crate) struct Proxy {
    #[trace(skip)]
    link: Link,
    #[trace(skip)]
    object: Root,
    #[trace(skip)]
    traits: Traits,
}

/// What a scope has made for the objects of others.
#[derive(Default, Trace)]
pub(crate) struct Proxies {
    /// By the addresses of the owner and of the object, so that an object always gets the same proxy.
    known: FastMap<[usize; 2], Weak>,
    /// By the addresses of the owner and of the class. Rules are made for each, since classes answer differently.
    classes: FastMap<[usize; 2], RemoteClass>,
    /// For lists, and for mappings.
    views: [Option<Shape>; 2],
}

/// It keeps both addresses from being used again, but not the owner from being freed.
#[derive(Trace)]
struct RemoteClass {
    shape: Shape,
    #[trace(skip)]
    owner: WeakArc<Shared>,
    #[trace(skip)]
    _class: Root,
}

/// `value`, which is of another scope, as the scope of `cx` sees it.
#[cold]
pub(crate) fn import(cx: &mut Context, value: &ScriptValue) -> Result<Value> {
    if *value.scope.runtime() != HostState::scope(cx).runtime {
        return Err(refuse(FaultKind::Value, "an object cannot be passed to a scope of another runtime"));
    }
    let parcel = cx.call_host(|| value.scope.enter(|owner| Parcel::pack(owner, value.root.value())));
    parcel.map_err(|error| raise(cx, error.into()))?.unpack(cx)
}

fn proxy_for(cx: &mut Context, remote: Remote) -> Value {
    let Remote { owner, object, traits } = remote;
    let (registry, key) = (HostState::of(cx).registry, [address(&owner), object.value().bits() as usize]);
    if let Some(known) = registry.get(cx).proxies.known.get(&key).and_then(Weak::get) {
        return known;
    }
    let shape = match traits.storage {
        Some(storage) => view_shape(cx, storage, traits.is_frozen),
        None => class_shape(cx, &owner, &traits.class),
    };
    // The proxy may be all that keeps the owner alive, so it should not wait long to be collected.
    cx.account(size_of::<Shared>());
    let proxy = cx.alloc(shape, Proxy { link: Link::new(&HostState::scope(cx), owner), object, traits }).into();
    remember(&mut registry.get_mut(cx).proxies.known, key, proxy);
    proxy
}

fn new_shape(cx: &Context) -> Shape {
    cx.shape::<Proxy>(cx.language_id::<HostLanguage>(), Value::NIL)
}

fn view_shape(cx: &mut Context, storage: Storage, is_frozen: bool) -> Shape {
    let registry = HostState::of(cx).registry;
    let shape = registry.get(cx).proxies.views[storage as usize].unwrap_or_else(|| {
        let shape = new_shape(cx);
        cx.declare_view(shape, storage);
        cx.declare_view(shape.frozen(cx), storage);
        *registry.get_mut(cx).proxies.views[storage as usize].insert(shape)
    });
    if is_frozen { shape.frozen(cx) } else { shape }
}

fn class_shape(cx: &mut Context, owner: &Arc<Shared>, class: &Root) -> Shape {
    let (registry, key) = (HostState::of(cx).registry, [address(owner), class.value().bits() as usize]);
    if let Some(known) = registry.get(cx).proxies.classes.get(&key) {
        return known.shape;
    }
    let (shape, classes) = (new_shape(cx), &mut registry.get_mut(cx).proxies.classes);
    prune_map(classes, |class| class.owner.strong_count() > 0);
    classes.insert(key, RemoteClass { shape, owner: Arc::downgrade(owner), _class: class.clone() });
    shape
}
