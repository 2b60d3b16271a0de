//! `_random`, on the shared Mersenne Twister.

use dlr_library::random::{self, Twister, WORDS};
use lang_python::import::ModuleDef;
use lang_python::objects::Tuple;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("_random", &[]).classes(&[&RANDOM]);
static RANDOM: TypeDef = TypeDef::new("Random", storage::<Twister>, &[methods::NATIVES]).module("_random");

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Twister> {
        cx.alloc(class.get(cx).shape, Twister::from_word(0))
    }

    #[native(alias = "__init__")]
    fn seed(cx: &mut Context, this: Gc<Twister>, seed: OrNil<Value>) -> Result<()> {
        let key = match seed.0.map(|seed| Int::of(cx, seed).ok_or(seed)) {
            None => random::random_key(cx)?.into(),
            Some(Ok(int)) => random::key_of(&int.to_ibig(cx).into_parts().1),
            Some(Err(other)) => random::key_of(&(ops::hash(cx, other)? as u64).into()),
        };
        *this.get_mut(cx) = Twister::from_key(&key);
        Ok(())
    }

    #[native(name = "random")]
    fn fraction(cx: &mut Context, this: Gc<Twister>) -> f64 {
        this.get_mut(cx).fraction()
    }

    #[native]
    fn getrandbits(cx: &mut Context, this: Gc<Twister>, count: i64) -> Result<Value> {
        let count = usize::try_from(count).map_err(|_| value_error("number of bits must be non-negative"))?;
        if (1..=32).contains(&count) {
            return Ok(Value::int((this.get_mut(cx).word() >> (32 - count)).into()));
        }
        cx.reserve(count / 8)?;
        let bits = dlr_core::library::IBig::from(this.get_mut(cx).bits(count));
        Ok(cx.integer(bits))
    }

    #[native]
    fn getstate(cx: &Context, this: Gc<Twister>) -> Value {
        let Twister { words, position } = this.get(cx);
        new_tuple(
            cx,
            &words.iter().map(|&word| i64::from(word)).chain([*position as i64]).map(Value::int).collect::<Vec<_>>(),
        )
    }

    #[native]
    fn setstate(cx: &mut Context, this: Gc<Twister>, state: Value) -> Result<()> {
        let state = Tuple::of(cx, state).ok_or_else(|| type_error("state vector must be a tuple"))?;
        let (words, position) = state
            .0
            .items(cx)
            .split_first_chunk::<WORDS>()
            .filter(|(_, rest)| rest.len() == 1)
            .ok_or_else(|| value_error("state vector is the wrong size"))?;
        let word = |&word: &Value| {
            Int::from_value(cx, word)?
                .0
                .as_integer::<u64>(cx)
                .map(|word| word as u32)
                .ok_or_else(|| overflow_error("a word of the state is out of range"))
        };
        let words = words.iter().map(word).collect::<Result<Box<[u32]>>>()?.try_into().expect("they were counted");
        let position = Int::from_value(cx, position[0])?
            .0
            .as_integer(cx)
            .filter(|&position| position <= WORDS)
            .ok_or_else(|| value_error("invalid state"))?;
        *this.get_mut(cx) = Twister { words, position };
        Ok(())
    }
}
