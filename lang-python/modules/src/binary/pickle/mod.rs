//! `_pickle`: the pickling of plain data, which is made only of the built-in scalars and containers.
//!
//! That runs no script code. So at the first sign of anything else, these functions give up, and `pickle`'s own
//! classes start again.

mod read;
mod write;

use lang_python::import::ModuleDef;
use lang_python::objects::bytes::Bytes;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("_pickle", &[functions::NATIVES]);

/// The instructions, by the names that `pickletools` gives them.
mod op {
    pub const PROTO: u8 = 0x80;
    pub const FRAME: u8 = 0x95;
    pub const STOP: u8 = b'.';
    pub const MARK: u8 = b'(';
    pub const MEMOIZE: u8 = 0x94;
    pub const BINGET: u8 = b'h';
    pub const LONG_BINGET: u8 = b'j';
    pub const NONE: u8 = b'N';
    pub const NEWTRUE: u8 = 0x88;
    pub const NEWFALSE: u8 = 0x89;
    pub const BININT1: u8 = b'K';
    pub const BININT2: u8 = b'M';
    pub const BININT: u8 = b'J';
    pub const LONG1: u8 = 0x8a;
    pub const BINFLOAT: u8 = b'G';
    pub const SHORT_BINUNICODE: u8 = 0x8c;
    pub const BINUNICODE: u8 = b'X';
    pub const SHORT_BINBYTES: u8 = b'C';
    pub const BINBYTES: u8 = b'B';
    pub const EMPTY_TUPLE: u8 = b')';
    pub const TUPLE1: u8 = 0x85;
    pub const TUPLE3: u8 = 0x87;
    pub const TUPLE: u8 = b't';
    pub const EMPTY_LIST: u8 = b']';
    pub const APPEND: u8 = b'a';
    pub const APPENDS: u8 = b'e';
    pub const EMPTY_DICT: u8 = b'}';
    pub const SETITEM: u8 = b's';
    pub const SETITEMS: u8 = b'u';
    pub const EMPTY_SET: u8 = 0x8f;
    pub const ADDITEMS: u8 = 0x90;
    pub const FROZENSET: u8 = 0x91;
}

/// Why the work ended early.
enum Halt {
    NotPlain,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

fn if_plain<T>(outcome: Result<T, Halt>) -> Result<Option<T>> {
    match outcome {
        Ok(result) => Ok(Some(result)),
        Err(Halt::NotPlain) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

#[natives]
mod functions {
    /// The pickle of `value`, or `None`. The protocol is 4 or 5.
    #[native]
    fn _dump_plain(cx: &Context, value: Value, protocol: u8) -> Result<Option<Value>> {
        Ok(if_plain(write::pickle(cx, value, protocol))?.map(|bytes| new_bytes(cx, &bytes)))
    }

    /// Reads `start`, and then what `more(size)` gives unless that is `None`. The result is `(True, value)`, or else
    /// `(False, bytes)` with all the bytes that were taken.
    #[native]
    fn _load_plain(cx: &mut Context, start: Bytes, more: OrNil<Value>) -> Result<Value> {
        let mut input = read::Input { bytes: start.get(cx).to_vec(), position: 0, more: more.0 };
        let value = if_plain(read::unpickle(cx, &mut input))?;
        Ok(new_tuple(cx, &[value.is_some().into(), value.unwrap_or_else(|| new_bytes(cx, &input.bytes))]))
    }
}
