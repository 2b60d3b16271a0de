//! Random: the Mersenne Twister, seeded as CRuby seeds it.

use std::hash::BuildHasher;

use dlr_core::Trace;
use rand_mt::Mt;

use crate::prelude::*;

#[derive(Trace)]
pub struct Generator(#[trace(skip)] Box<Mt>);

#[natives]
pub mod methods {
    /// `key` is the seed's 32-bit words, the least significant first.
    #[native(singleton)]
    fn __generator(cx: &Context, _this: Value, key: Array) -> Gc<Generator> {
        let words: Vec<_> = key.items(cx).iter().map(|word| word.as_int().unwrap_or_default() as u32).collect();
        cx.account(size_of::<Mt>());
        cx.alloc_internal(Generator(Box::new(if let [only] = words[..] {
            Mt::new(only)
        } else {
            Mt::new_with_key(words)
        })))
    }

    #[native(singleton)]
    fn __next_word(cx: &mut Context, _this: Value, generator: Gc<Generator>) -> u32 {
        generator.get_mut(cx).0.next_u32()
    }

    #[native(singleton)]
    fn new_seed(cx: &Context, _this: Value) -> Value {
        let word = || u128::from(std::hash::RandomState::new().hash_one(0));
        cx.integer(word() << 64 | word())
    }
}
