//! Message digests, chosen by name at run time.

use digest::{Digest, ExtendableOutput};
use dlr_core::{Context, Result, Trace, Tracer};

use crate::{STRIDE, in_strides};

/// A digest of some bytes so far.
pub struct Hasher {
    algorithm: &'static Algorithm,
    state: Box<dyn State>,
}

/// A kind of digest.
pub struct Algorithm {
    /// Its name, such as `sha256` or `sha3_256`.
    pub name: &'static str,
    /// How many bytes it consumes at a time.
    pub block_size: usize,
    start: fn() -> Box<dyn State>,
}

const fn fixed<D: Digest + Clone + Send + 'static>(name: &'static str, block_size: usize) -> Algorithm {
    Algorithm { name, block_size, start: || Box::new(Fixed(D::new())) }
}

/// Every algorithm.
pub static ALGORITHMS: [&Algorithm; 16] = [
    &fixed::<md5::Md5>("md5", 64),
    &fixed::<sha1::Sha1>("sha1", 64),
    &fixed::<sha2::Sha224>("sha224", 64),
    &fixed::<sha2::Sha256>("sha256", 64),
    &fixed::<sha2::Sha384>("sha384", 128),
    &fixed::<sha2::Sha512>("sha512", 128),
    &fixed::<sha2::Sha512_224>("sha512_224", 128),
    &fixed::<sha2::Sha512_256>("sha512_256", 128),
    &fixed::<sha3::Sha3_224>("sha3_224", 144),
    &fixed::<sha3::Sha3_256>("sha3_256", 136),
    &fixed::<sha3::Sha3_384>("sha3_384", 104),
    &fixed::<sha3::Sha3_512>("sha3_512", 72),
    &Algorithm { name: "shake_128", block_size: 168, start: || Box::new(Extendable(shake::Shake128::default())) },
    &Algorithm { name: "shake_256", block_size: 136, start: || Box::new(Extendable(shake::Shake256::default())) },
    &BLAKE2B,
    &BLAKE2S,
];

static BLAKE2B: Algorithm =
    Algorithm { name: "blake2b", block_size: 128, start: || Box::new(blake2b_simd::State::new()) };
static BLAKE2S: Algorithm =
    Algorithm { name: "blake2s", block_size: 64, start: || Box::new(blake2s_simd::State::new()) };

/// The parameters of BLAKE2b, for [`Hasher::blake2b`]. Its setters panic on values out of range.
pub use blake2b_simd::Params as Blake2bParameters;
/// The parameters of BLAKE2s, for [`Hasher::blake2s`]. Its setters panic on values out of range.
pub use blake2s_simd::Params as Blake2sParameters;

impl Hasher {
    /// The digest of nothing by one of the [`ALGORITHMS`].
    pub fn named(name: &str) -> Option<Self> {
        let algorithm = *ALGORITHMS.iter().find(|algorithm| algorithm.name == name)?;
        Some(Self { algorithm, state: (algorithm.start)() })
    }

    /// BLAKE2b with a key, a length or other parameters.
    pub fn blake2b(parameters: &Blake2bParameters) -> Self {
        Self { algorithm: &BLAKE2B, state: Box::new(parameters.to_state()) }
    }

    /// BLAKE2s with a key, a length or other parameters.
    pub fn blake2s(parameters: &Blake2sParameters) -> Self {
        Self { algorithm: &BLAKE2S, state: Box::new(parameters.to_state()) }
    }

    /// Its algorithm.
    pub fn algorithm(&self) -> &'static Algorithm {
        self.algorithm
    }

    /// The digest of what this has had, and then `bytes`. It is a new one so that both can be borrowed from the heap.
    pub fn updated(&self, cx: &Context, bytes: &[u8]) -> Result<Self> {
        let mut updated = self.clone();
        in_strides(cx, bytes, |part| updated.state.update(part))?;
        Ok(updated)
    }

    /// The digest so far. That of a SHAKE is empty: see [`Hasher::extended`].
    pub fn digest(&self) -> Vec<u8> {
        self.state.digest()
    }

    /// The first `length` bytes of a SHAKE's endless digest; any other's whole digest.
    pub fn extended(&self, cx: &Context, length: usize) -> Result<Vec<u8>> {
        self.state.extended(cx, length)
    }
}

impl Clone for Hasher {
    fn clone(&self) -> Self {
        Self { algorithm: self.algorithm, state: self.state.duplicate() }
    }
}

impl Trace for Hasher {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.count_bytes(size_of_val(&*self.state));
    }
}

/// The CRC-32 of `bytes`, continuing from that of what came before them, or from 0.
pub fn crc32(cx: &Context, bytes: &[u8], before: u32) -> Result<u32> {
    let mut hasher = crc32fast::Hasher::new_with_initial(before);
    in_strides(cx, bytes, |part| hasher.update(part))?;
    Ok(hasher.finalize())
}

trait State: Send {
    fn update(&mut self, bytes: &[u8]);
    fn digest(&self) -> Vec<u8>;
    fn duplicate(&self) -> Box<dyn State>;

    fn extended(&self, _cx: &Context, _length: usize) -> Result<Vec<u8>> {
        Ok(self.digest())
    }
}

struct Fixed<D>(D);

impl<D: Digest + Clone + Send + 'static> State for Fixed<D> {
    fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn digest(&self) -> Vec<u8> {
        self.0.clone().finalize().to_vec()
    }

    fn duplicate(&self) -> Box<dyn State> {
        Box::new(Self(self.0.clone()))
    }
}

struct Extendable<D>(D);

impl<D: ExtendableOutput + Clone + Send + 'static> State for Extendable<D> {
    fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn digest(&self) -> Vec<u8> {
        Vec::new()
    }

    fn duplicate(&self) -> Box<dyn State> {
        Box::new(Self(self.0.clone()))
    }

    fn extended(&self, cx: &Context, length: usize) -> Result<Vec<u8>> {
        let (mut reader, mut bytes) = (self.0.clone().finalize_xof(), vec![0; length]);
        for part in bytes.chunks_mut(STRIDE) {
            cx.check_stop()?;
            digest::XofReader::read(&mut reader, part);
        }
        Ok(bytes)
    }
}

macro_rules! blake2_state {
    ($state:ty) => {
        impl State for $state {
            fn update(&mut self, bytes: &[u8]) {
                Self::update(self, bytes);
            }

            fn digest(&self) -> Vec<u8> {
                self.finalize().as_bytes().to_vec()
            }

            fn duplicate(&self) -> Box<dyn State> {
                Box::new(self.clone())
            }
        }
    };
}

blake2_state!(blake2b_simd::State);
blake2_state!(blake2s_simd::State);
