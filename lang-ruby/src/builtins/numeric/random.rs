//! Random: the Mersenne Twister, seeded as CRuby seeds it.

use dlr_core::Encoding;
use dlr_core::library::IBig;
use dlr_core::library::integer::UBig;
use dlr_library::random::{Twister, key_of, random_key};

use super::integer::magnitude;
use crate::prelude::*;

fn checked_size(cx: &mut Context, count: i64) -> Result<Vec<u8>> {
    let count = usize::try_from(count).map_err(|_| argument_error(cx, "negative string size (or size too big)"))?;
    cx.reserve(count).map(|()| vec![0; count])
}

#[natives]
pub mod methods {
    #[native(singleton)]
    fn __twister(cx: &Context, _this: Value, seed: Value) -> Gc<Twister> {
        let key = key_of(&magnitude(cx, seed));
        cx.alloc_internal(if let [only] = key[..] { Twister::from_word(only) } else { Twister::from_key(&key) })
    }

    #[native(singleton)]
    fn __fraction(cx: &mut Context, _this: Value, twister: Gc<Twister>, #[default(false)] may_be_one: bool) -> f64 {
        if may_be_one { twister.get_mut(cx).fraction_or_one() } else { twister.get_mut(cx).fraction() }
    }

    #[native(singleton)]
    fn __at_most(cx: &mut Context, _this: Value, twister: Gc<Twister>, limit: Value) -> Value {
        if let Some(limit) = limit.as_int() {
            return Value::int(twister.get_mut(cx).at_most(limit.unsigned_abs()) as i64);
        }
        let limit = magnitude(cx, limit);
        let number = twister.get_mut(cx).at_most_big(&limit);
        cx.integer(IBig::from(number))
    }

    #[native(singleton)]
    fn __shuffle(cx: &mut Context, _this: Value, twister: Gc<Twister>, list: Array) -> Result<Array> {
        for index in (1..list.len(cx)).rev() {
            cx.check_stop()?;
            let other = twister.get_mut(cx).at_most(index as u64);
            list.items_mut(cx).swap(index, other as usize);
        }
        Ok(list)
    }

    #[native(singleton)]
    fn __bytes(cx: &mut Context, _this: Value, twister: Gc<Twister>, count: i64) -> Result<Str> {
        let mut bytes = checked_size(cx, count)?;
        twister.get_mut(cx).fill(&mut bytes);
        Ok(Str::new(cx, Encoding::BINARY, &bytes))
    }

    /// The words as one Integer, and how many have been used.
    #[native(singleton)]
    fn __state(cx: &Context, _this: Value, twister: Gc<Twister>) -> Array {
        let Twister { words, position } = twister.get(cx);
        let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        Array::new(cx, &[cx.integer(IBig::from(UBig::from_le_bytes(&bytes))), cx.integer(*position)])
    }

    #[native(singleton)]
    fn __restore(cx: &Context, _this: Value, state: Value, position: usize) -> Gc<Twister> {
        let mut twister = Twister::from_word(0);
        let words = key_of(&magnitude(cx, state)).into_iter().chain(std::iter::repeat(0));
        twister.words.iter_mut().zip(words).for_each(|(slot, word)| *slot = word);
        twister.position = position.min(twister.words.len());
        cx.alloc_internal(twister)
    }

    #[native(singleton)]
    fn new_seed(cx: &Context, _this: Value) -> Result<Value> {
        Ok(cx.integer(random_key(cx)?.into_iter().fold(0u128, |high, low| high << 32 | u128::from(low))))
    }

    #[native(singleton)]
    fn urandom(cx: &mut Context, _this: Value, count: i64) -> Result<Str> {
        let mut bytes = checked_size(cx, count)?;
        cx.platform().fill_random(&mut bytes)?;
        Ok(Str::new(cx, Encoding::BINARY, &bytes))
    }
}
