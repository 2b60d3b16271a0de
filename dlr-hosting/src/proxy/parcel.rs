//! Values on their way from one scope to another.

use std::sync::Arc;

use dlr_core::library::{IBig, Storage, integer};
use dlr_core::protocol::ExceptionKind;
use dlr_core::{Context, Encoding, LanguageId, List, Result, Root, Shape, Text, Value};

use super::{Proxy, proxy_for};
use crate::convert::{Tally, new_text};
use crate::scope::{HostState, Shared};

/// Numbers and text cross by value, and anything else by reference.
pub(super) enum Parcel {
    Immediate(Value),
    Float(f64),
    Integer(IBig),
    Text {
        bytes: Vec<u8>,
        encoding: Encoding,
        is_frozen: bool,
    },
    /// A list that belongs to no language is the answer to a message, such as an object's elements.
    List(Vec<Parcel>),
    ExceptionKind(ExceptionKind),
    Object(Remote),
}

/// An object, with what a proxy must know of it without entering its scope.
pub(super) struct Remote {
    pub owner: Arc<Shared>,
    pub object: Root,
    pub traits: Traits,
}

#[derive(Clone)]
pub(super) struct Traits {
    pub class: Root,
    pub storage: Option<Storage>,
    pub is_frozen: bool,
}

impl Parcel {
    pub fn pack(cx: &Context, value: Value) -> Result<Self> {
        Ok(if !value.is_object() {
            Self::Immediate(value)
        } else if let Some(float) = value.as_float() {
            Self::Float(float)
        } else if let Some(integer) = value.as_ibig(cx) {
            Tally::count(cx, integer::bit_length(cx, value) as usize / 8);
            Self::Integer(integer.into_owned())
        } else if let Some(text) = value.downcast::<Text>(cx) {
            // Only its owner can read a text in a language's own encoding, and the copy will have no owner.
            let is_portable = [Encoding::UTF8, Encoding::BINARY].contains(&text.encoding(cx));
            let portable = if is_portable { value } else { cx.adopt(LanguageId::CORE, value)? };
            let text = portable.downcast::<Text>(cx).expect("the core adopts a text as it is");
            let (bytes, encoding) = (text.bytes(cx).to_vec(), text.encoding(cx));
            Tally::count(cx, bytes.len());
            Self::Text { bytes, encoding, is_frozen: value.shape().is_frozen(cx) }
        } else if let Some(list) = value.downcast::<List>(cx).filter(|list| list.shape() == Shape::LIST) {
            Self::pack_all(cx, list.items(cx))?
        } else if let Some(kind) = value.downcast(cx) {
            Self::ExceptionKind(*kind.get(cx))
        } else if let Some(proxy) = value.downcast::<Proxy>(cx) {
            let Proxy { link, object, traits } = proxy.get(cx);
            Self::Object(Remote { owner: link.owner.clone(), object: object.clone(), traits: traits.clone() })
        } else {
            let shape = value.shape();
            let traits =
                Traits { class: cx.root(shape.class(cx)), storage: value.storage(cx), is_frozen: shape.is_frozen(cx) };
            Self::Object(Remote { owner: HostState::scope(cx), object: cx.root(value), traits })
        })
    }

    pub fn pack_all(cx: &Context, values: &[Value]) -> Result<Self> {
        cx.check_stack()?;
        let tally = Tally::start(cx);
        let pack = |&value| tally.add(cx, size_of::<Self>()).and_then(|()| Self::pack(cx, value));
        values.iter().map(pack).collect::<Result<_>>().map(Self::List)
    }

    pub fn unpack(self, cx: &mut Context) -> Result<Value> {
        Ok(match self {
            Self::Immediate(value) => value,
            Self::Float(float) => cx.float(float),
            Self::Integer(integer) => cx.integer(integer),
            Self::Text { bytes, encoding, is_frozen } => new_text(cx, encoding, &bytes, is_frozen)?,
            Self::List(parcels) => {
                cx.reserve(parcels.len() * size_of::<Value>())?;
                let list = List::with_capacity(cx, Shape::LIST, parcels.len());
                for parcel in parcels {
                    let value = parcel.unpack(cx)?;
                    list.push(cx, value);
                }
                list.into()
            }
            Self::ExceptionKind(kind) => cx.alloc_internal(kind).into(),
            Self::Object(remote) if Arc::as_ptr(&remote.owner) == HostState::of(cx).scope.0.as_ptr() => {
                remote.object.value()
            }
            Self::Object(remote) => proxy_for(cx, remote),
        })
    }
}
