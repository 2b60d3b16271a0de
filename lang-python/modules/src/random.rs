//! `_random`: the Mersenne Twister under `random`, seeded as CPython seeds it.

use std::hash::{BuildHasher, RandomState};

use dlr_core::library::integer::UBig;
use lang_python::import::ModuleDef;
use lang_python::prelude::*;
use rand_mt::Mt;

pub static MODULE: ModuleDef = ModuleDef { classes: &[&RANDOM], ..ModuleDef::native("_random", &[]) };

static RANDOM: TypeDef = TypeDef::new("Random", storage::<Twister>, &[methods::NATIVES]).module("_random");

#[derive(Trace)]
struct Twister(#[trace(skip)] Box<Mt>);

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Result<Gc<Twister>> {
        cx.account(size_of::<Mt>());
        let twister = cx.alloc(class.get(cx).shape, Twister(Box::default()));
        seed(cx, twister, OrNil(None)).map(|()| twister)
    }

    #[native]
    fn seed(cx: &mut Context, this: Gc<Twister>, seed: OrNil<Value>) -> Result<()> {
        let number = match seed.0.map(|seed| Int::of(cx, seed).ok_or(seed)) {
            Some(Ok(int)) => int.to_ibig(cx).into_parts().1,
            Some(Err(other)) => (ops::hash(cx, other)? as u64).into(),
            None => RandomState::new().hash_one(()).into(),
        };
        let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
        let mut key: Vec<u32> = number.to_le_bytes().chunks(4).map(word).collect();
        key.resize(key.len().max(1), 0);
        this.get_mut(cx).0.reseed_with_key(key);
        Ok(())
    }

    /// A multiple of two to the minus 53, from 0 up to 1.
    #[native]
    fn random(cx: &mut Context, this: Gc<Twister>) -> f64 {
        let twister = &mut this.get_mut(cx).0;
        let (high, low) = (u64::from(twister.next_u32() >> 5), u64::from(twister.next_u32() >> 6));
        (high << 26 | low) as f64 / (1_u64 << 53) as f64
    }

    #[native]
    fn getrandbits(cx: &mut Context, this: Gc<Twister>, count: i64) -> Result<Value> {
        let count = usize::try_from(count).map_err(|_| value_error("Cannot convert negative int"))?;
        cx.reserve(count / 4)?;
        let twister = &mut this.get_mut(cx).0;
        let mut word = |done: usize| twister.next_u32() >> (32 - (count - done).min(32));
        if (1..=32).contains(&count) {
            return Ok(Value::int(word(0).into()));
        }
        let bytes: Vec<u8> = (0..count).step_by(32).flat_map(|done| word(done).to_le_bytes()).collect();
        Ok(cx.integer(UBig::from_le_bytes(&bytes)))
    }
}
