//! The Mersenne Twister, MT19937, and the ways of drawing from it that make seeded scripts repeat their references.
//!
//! It is written out here because scripts save and restore its state, which no crate exposes.

use dlr_core::library::integer::UBig;
use dlr_core::{Context, Result, Trace, Tracer};

/// The number of words in the state.
pub const WORDS: usize = 624;

/// How far ahead is the word that each new one is mixed with.
const SHIFT: usize = 397;
const TWIST: u32 = 0x9908_b0df;
const HIGH_BIT: u32 = 1 << 31;
const TWO_TO_THE_53: f64 = (1_u64 << 53) as f64;

/// A generator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Twister {
    /// The state.
    pub words: Box<[u32; WORDS]>,
    /// How many of the words have been drawn. At [`WORDS`] or more, the next draw renews them.
    pub position: usize,
}

impl Trace for Twister {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.count_bytes(size_of_val(&*self.words));
    }
}

/// The 32-bit words of `seed`, from the least significant. Zero has one.
pub fn key_of(seed: &UBig) -> Vec<u32> {
    let mut bytes = seed.to_le_bytes().into_vec();
    bytes.resize(bytes.len().max(1).next_multiple_of(4), 0);
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// A key that nobody can predict.
pub fn random_key(cx: &Context) -> Result<[u32; 4]> {
    let mut bytes = [[0; 4]; 4];
    cx.platform().fill_random(bytes.as_flattened_mut())?;
    Ok(bytes.map(u32::from_le_bytes))
}

impl Twister {
    /// Seeded with one word, as the algorithm's `init_genrand`.
    pub fn from_word(seed: u32) -> Self {
        let mut words = Box::new([seed; WORDS]);
        for index in 1..WORDS {
            words[index] = spread(words[index - 1], 1_812_433_253).wrapping_add(index as u32);
        }
        Self { words, position: WORDS }
    }

    /// Seeded with any number of words, as the algorithm's `init_by_array`.
    pub fn from_key(key: &[u32]) -> Self {
        let mut twister = Self::from_word(19_650_218);
        let words = &mut twister.words;
        let mut places = (1..WORDS).cycle();
        let mut stir = |factor, addend: &dyn Fn(usize) -> u32| {
            let place = places.next().expect("a cycle never ends");
            words[place] = (words[place] ^ spread(words[place - 1], factor)).wrapping_add(addend(place));
            if place == WORDS - 1 {
                words[0] = words[place];
            }
        };
        for (word, index) in key.iter().zip(0..).cycle().take(key.len().max(WORDS)) {
            stir(1_664_525, &|_| word.wrapping_add(index));
        }
        for _ in 1..WORDS {
            stir(1_566_083_941, &|place| (place as u32).wrapping_neg());
        }
        twister.words[0] = HIGH_BIT;
        twister
    }

    #[cold]
    fn renew(&mut self) {
        let words = &mut self.words;
        for index in 0..WORDS {
            let joined = words[index] & HIGH_BIT | words[(index + 1) % WORDS] & !HIGH_BIT;
            words[index] = words[(index + SHIFT) % WORDS] ^ (joined >> 1) ^ ((joined & 1) * TWIST);
        }
        self.position = 0;
    }

    /// The next 32 bits.
    #[inline]
    pub fn word(&mut self) -> u32 {
        if self.position >= WORDS {
            self.renew();
        }
        let mut word = self.words[self.position];
        self.position += 1;
        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        word ^ (word >> 18)
    }

    /// A multiple of 2⁻⁵³ that is at least 0 and less than 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        let (high, low) = (u64::from(self.word() >> 5), u64::from(self.word() >> 6));
        (high << 26 | low) as f64 / TWO_TO_THE_53
    }

    /// Like [`Twister::fraction`], but it can be 1.
    pub fn fraction_or_one(&mut self) -> f64 {
        let drawn = u128::from(self.word()) << 32 | u128::from(self.word());
        ((drawn * ((1 << 53) + 1)) >> 64) as f64 / TWO_TO_THE_53
    }

    /// A number of `count` bits. Its low words are drawn first, and its last takes the high bits of a draw.
    pub fn bits(&mut self, count: usize) -> UBig {
        let mut word = |done: usize| self.word() >> (32 - (count - done).min(32));
        UBig::from_le_bytes(&(0..count).step_by(32).flat_map(|done| word(done).to_le_bytes()).collect::<Vec<_>>())
    }

    /// A number from 0 to `limit`. Its high words are drawn first, and it starts again as soon as it is too large.
    pub fn at_most(&mut self, limit: u64) -> u64 {
        let mut words = [limit as u32, (limit >> 32) as u32];
        self.draw_at_most(&mut words[..(u64::BITS - limit.leading_zeros()).div_ceil(32) as usize]);
        u64::from(words[1]) << 32 | u64::from(words[0])
    }

    /// [`Twister::at_most`] for a limit of any size.
    pub fn at_most_big(&mut self, limit: &UBig) -> UBig {
        let mut words = if limit.is_zero() { Vec::new() } else { key_of(limit) };
        self.draw_at_most(&mut words);
        UBig::from_le_bytes(&words.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>())
    }

    /// Replaces a limit, whose last word is not zero, with a number that does not exceed it.
    #[inline]
    fn draw_at_most(&mut self, words: &mut [u32]) {
        // While each word equals the limit's, the limit is still intact, so starting again needs no copy of it.
        let mut index = words.len();
        while let Some(next) = index.checked_sub(1) {
            let mask = if index == words.len() { u32::MAX >> words[next].leading_zeros() } else { u32::MAX };
            let word = self.word() & mask;
            if word < words[next] {
                words[next] = word;
                words[..next].iter_mut().rev().for_each(|lower| *lower = self.word());
                return;
            }
            index = if word == words[next] { next } else { words.len() };
        }
    }

    /// Fills `bytes` with words, each from its low byte.
    pub fn fill(&mut self, bytes: &mut [u8]) {
        for part in bytes.chunks_mut(4) {
            part.copy_from_slice(&self.word().to_le_bytes()[..part.len()]);
        }
    }
}

fn spread(word: u32, factor: u32) -> u32 {
    (word ^ (word >> 30)).wrapping_mul(factor)
}
