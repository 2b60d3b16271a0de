//! `zlib`, on `zlib-rs`. `python/zlib.py` makes the usual objects and functions of these streams.

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};
use lang_python::import::ModuleDef;
use lang_python::objects::bytes::Bytes;
use lang_python::prelude::*;

use super::binascii::{checksum, crc};

pub static MODULE: ModuleDef =
    ModuleDef::native("zlib", &[functions::NATIVES, crc::NATIVES]).classes(&[&DEFLATER, &INFLATER]);
static DEFLATER: TypeDef = TypeDef::new("_Deflater", storage::<Deflater>, &[deflater::NATIVES]).module("zlib").sealed();
static INFLATER: TypeDef = TypeDef::new("_Inflater", storage::<Inflater>, &[inflater::NATIVES]).module("zlib").sealed();

/// How much is taken or made between two polls.
const CHUNK: usize = 1 << 16;
/// Roughly what a stream's tables take.
const STREAM_BYTES: usize = 300 << 10;

struct Deflater(Compress);

struct Inflater(Decompress);

impl Trace for Deflater {
    fn trace(&self, tracer: &mut dlr_core::Tracer) {
        tracer.count_bytes(STREAM_BYTES);
    }
}

impl Trace for Inflater {
    fn trace(&self, tracer: &mut dlr_core::Tracer) {
        tracer.count_bytes(STREAM_BYTES / 4);
    }
}

fn error(cx: &mut Context, message: impl AsRef<str>) -> Error {
    ops::library_error(cx, "zlib", "error", message)
}

/// The size of the window, which the library takes from 9 bits.
fn window(bits: i32) -> Result<u8> {
    (8..=15).contains(&bits).then_some(bits.max(9) as u8).ok_or_else(|| value_error("Invalid initialization option"))
}

#[natives]
mod deflater {
    #[native]
    fn __new__(cx: &mut Context, _class: Value, level: i32, bits: i32, dictionary: OrNil<Bytes>) -> Result<Value> {
        let level = match level {
            -1 => Compression::default(),
            0..=9 => Compression::new(level as u32),
            _ => return Err(value_error("Invalid initialization option")),
        };
        let mut stream = if bits > 15 {
            Compress::new_gzip(level, window(bits - 16)?)
        } else {
            Compress::new_with_window_bits(level, bits > 0, window(bits.saturating_abs())?)
        };
        dictionary
            .0
            .map(|dictionary| stream.set_dictionary(dictionary.get(cx)))
            .transpose()
            .map_err(|_| value_error("Invalid dictionary"))?;
        cx.account(STREAM_BYTES);
        Ok(DEFLATER.alloc(cx, Deflater(stream)))
    }

    /// What comes out for `data`, with one of zlib's flush modes.
    #[native]
    fn feed(cx: &mut Context, this: Gc<Deflater>, data: Bytes, mode: i32) -> Result<Value> {
        let flush = match mode {
            0 => FlushCompress::None,
            1 => FlushCompress::Partial,
            3 => FlushCompress::Full,
            4 => FlushCompress::Finish,
            _ => FlushCompress::Sync,
        };
        let (input, mut output, start) = (data.get(cx).to_vec(), Vec::new(), this.get(cx).0.total_in());
        loop {
            cx.poll()?;
            cx.reserve(output.len() + CHUNK)?;
            output.reserve(CHUNK);
            let stream = &mut this.get_mut(cx).0;
            let rest = input.get((stream.total_in() - start) as usize..).unwrap_or_default();
            let outcome = if rest.len() > CHUNK {
                stream.compress_vec(&rest[..CHUNK], &mut output, FlushCompress::None)
            } else {
                stream.compress_vec(rest, &mut output, flush)
            };
            let is_drained = rest.len() <= CHUNK && output.len() < output.capacity();
            if outcome.map_err(|_| error(cx, "Error -2 while compressing data: inconsistent stream state"))?
                == Status::StreamEnd
                || is_drained
            {
                return Ok(new_bytes(cx, &output));
            }
        }
    }
}

#[natives]
mod inflater {
    #[native]
    fn __new__(cx: &mut Context, _class: Value, bits: i32) -> Result<Value> {
        let stream = if bits > 15 {
            Decompress::new_gzip(window(bits - 16)?)
        } else {
            Decompress::new_with_window_bits(bits > 0, window(bits.saturating_abs())?)
        };
        cx.account(STREAM_BYTES / 4);
        Ok(INFLATER.alloc(cx, Inflater(stream)))
    }

    #[native]
    fn set_dictionary(cx: &mut Context, this: Gc<Inflater>, dictionary: Bytes) -> Result<()> {
        let dictionary = dictionary.get(cx).to_vec();
        this.get_mut(cx)
            .0
            .set_dictionary(&dictionary)
            .map(drop)
            .map_err(|_| error(cx, "Error -3 while setting zdict: invalid input data"))
    }

    /// At most `limit` bytes of what comes out for `data`, the part of that which was not used, and whether the stream has ended.
    #[native]
    fn feed(
        cx: &mut Context,
        this: Gc<Inflater>,
        data: Bytes,
        limit: usize,
        dictionary: OrNil<Bytes>,
    ) -> Result<Value> {
        let (input, mut output, start, mut chunk) =
            (data.get(cx).to_vec(), Vec::new(), this.get(cx).0.total_in(), vec![0; CHUNK]);
        let rest = |stream: &Decompress| input.get((stream.total_in() - start) as usize..).unwrap_or_default();
        loop {
            cx.poll()?;
            cx.reserve(output.len() + CHUNK)?;
            let (room, stream) = (CHUNK.min(limit - output.len()), &mut this.get_mut(cx).0);
            let before = stream.total_out();
            let outcome = stream.decompress(rest(stream), &mut chunk[..room], FlushDecompress::None);
            let made = (stream.total_out() - before) as usize;
            output.extend_from_slice(&chunk[..made]);
            match (outcome, dictionary.0) {
                (Err(problem), Some(dictionary)) if problem.needs_dictionary().is_some() => {
                    set_dictionary(cx, this, dictionary)?
                }
                (Err(problem), None) if problem.needs_dictionary().is_some() => {
                    return Err(error(cx, "Error 2 while decompressing data"));
                }
                (Err(problem), _) => {
                    return Err(error(
                        cx,
                        format!(
                            "Error -3 while decompressing data: {}",
                            problem.message().unwrap_or("invalid input data")
                        ),
                    ));
                }
                (Ok(status), _) if status == Status::StreamEnd || made < CHUNK => {
                    return Ok(new_tuple(
                        cx,
                        &[
                            new_bytes(cx, &output),
                            new_bytes(cx, rest(&this.get(cx).0)),
                            (status == Status::StreamEnd).into(),
                        ],
                    ));
                }
                _ => {}
            }
        }
    }
}

#[natives]
mod functions {
    #[native]
    fn adler32(cx: &Context, data: Bytes, value: Option<Int>) -> u32 {
        zlib_rs::adler32::adler32(checksum(cx, value, 1), data.get(cx))
    }
}
