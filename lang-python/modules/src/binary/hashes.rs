//! `_digests`, on the shared algorithms. `python/_hashlib.py` gives them the form that `hashlib` expects.

use dlr_library::digest::{self, Blake2bParameters, Blake2sParameters, Hasher};
use lang_python::import::ModuleDef;
use lang_python::objects::bytes::Bytes;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("_digests", &[functions::NATIVES]).classes(&[&HASH]);
static HASH: TypeDef = TypeDef::new("HASH", storage::<Hasher>, &[methods::NATIVES]).module("_hashlib");

macro_rules! blake2 {
    ($parameters:ty, $constructor:path, $size:expr, $texts:expr) => {{
        let [key, salt, person] = $texts;
        $constructor(<$parameters>::new().hash_length($size).key(key).salt(salt).personal(person))
    }};
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, name: Name) -> Result<Gc<Hasher>> {
        Hasher::named(&name)
            .map(|hasher| cx.alloc(class.get(cx).shape, hasher))
            .ok_or_else(|| value_error(format!("unsupported hash type {name}")))
    }

    /// Starts a BLAKE2 again, with parameters.
    #[native]
    fn _configure(cx: &mut Context, this: Gc<Hasher>, size: i64, key: Bytes, salt: Bytes, person: Bytes) -> Result<()> {
        let (texts, most) = (
            [key, salt, person].map(|text| text.get(cx)),
            if this.get(cx).algorithm().name == "blake2b" { 64 } else { 32 },
        );
        let size = usize::try_from(size)
            .ok()
            .filter(|size| (1..=most).contains(size))
            .ok_or_else(|| value_error(format!("digest_size must be between 1 and {most} bytes")))?;
        let limits = [("key", most), ("salt", most / 4), ("person", most / 4)];
        if let Some(((name, limit), _)) = limits.into_iter().zip(texts).find(|((_, limit), text)| text.len() > *limit) {
            return Err(value_error(format!("maximum {name} length is {limit} bytes")));
        }
        *this.get_mut(cx) = if most == 64 {
            blake2!(Blake2bParameters, Hasher::blake2b, size, texts)
        } else {
            blake2!(Blake2sParameters, Hasher::blake2s, size, texts)
        };
        Ok(())
    }

    #[native]
    fn update(cx: &mut Context, this: Gc<Hasher>, data: Value) -> Result<()> {
        if Str::of(cx, data).is_some() {
            return Err(type_error("Strings must be encoded before hashing"));
        }
        let data =
            Bytes::from_buffer(cx, data)?.ok_or_else(|| type_error("object supporting the buffer API required"))?;
        this.get(cx).updated(cx, data.get(cx)).map(|hasher| *this.get_mut(cx) = hasher)
    }

    /// A SHAKE needs a length, and the others take none.
    #[native]
    fn digest(cx: &mut Context, this: Gc<Hasher>, #[named] length: Option<i64>) -> Result<Bytes> {
        match (length.map(usize::try_from), this.get(cx).algorithm().name.starts_with("shake")) {
            (None, false) => Ok(Bytes::new(cx, &this.get(cx).digest())),
            (Some(Ok(length)), true) => {
                cx.reserve(length).and_then(|()| Ok(Bytes::new(cx, &this.get(cx).extended(cx, length)?)))
            }
            (Some(Err(_)), true) => Err(value_error("negative digest length")),
            (_, true) => Err(type_error("digest() missing required argument 'length' (pos 1)")),
            (_, false) => Err(type_error("digest() takes no arguments (1 given)")),
        }
    }

    #[native]
    fn hexdigest(cx: &mut Context, this: Gc<Hasher>, #[named] length: Option<i64>) -> Result<Value> {
        let digest = digest(cx, this, length)?;
        Ok(new_str(cx, &dlr_library::transfer::encode_hex(cx, digest.get(cx))?))
    }

    #[native]
    fn copy(cx: &Context, this: Gc<Hasher>) -> Gc<Hasher> {
        cx.alloc(class_of(cx, this.into()).get(cx).shape, this.get(cx).clone())
    }

    #[native(getter)]
    fn name(cx: &Context, this: Gc<Hasher>) -> Value {
        new_str(cx, this.get(cx).algorithm().name)
    }

    #[native(getter)]
    fn block_size(cx: &Context, this: Gc<Hasher>) -> usize {
        this.get(cx).algorithm().block_size
    }

    #[native(getter)]
    fn digest_size(cx: &Context, this: Gc<Hasher>) -> usize {
        this.get(cx).digest().len()
    }
}

#[natives]
mod functions {
    #[native]
    fn names(cx: &Context) -> Value {
        new_tuple(cx, &digest::ALGORITHMS.map(|algorithm| new_str(cx, algorithm.name)))
    }
}
