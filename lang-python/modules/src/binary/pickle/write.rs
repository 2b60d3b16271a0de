//! From plain data to a pickle.

use dlr_core::FastMap;
use lang_python::objects::bytes::{BYTES, Bytes};
use lang_python::objects::set::{FROZENSET, SET, Set};
use lang_python::objects::{list, tuple};
use lang_python::prelude::*;

use super::{Halt, op};

/// A frame ends once it is this long, and longer strings go between frames.
const FRAME_SIZE: usize = 64 * 1024;
/// How many elements go on the reader's stack at once.
const BATCH_SIZE: usize = 1000;

/// Holding only `&Context`, it cannot meet a collection, so its values need no roots.
struct Writer<'a> {
    cx: &'a Context,
    finished: Vec<u8>,
    frame: Vec<u8>,
    memo: FastMap<Value, usize>,
}

pub fn pickle(cx: &Context, value: Value, protocol: u8) -> Result<Vec<u8>, Halt> {
    let mut writer = Writer { cx, finished: vec![op::PROTO, protocol], frame: Vec::new(), memo: FastMap::default() };
    writer.value(value)?;
    writer.frame.push(op::STOP);
    writer.end_frame()?;
    Ok(writer.finished)
}

impl Writer<'_> {
    fn end_frame(&mut self) -> Result<()> {
        if self.frame.len() >= 4 {
            self.finished.push(op::FRAME);
            self.finished.extend((self.frame.len() as u64).to_le_bytes());
        }
        self.finished.append(&mut self.frame);
        self.cx.check_limits(self.finished.len() + self.memo.len() * size_of::<(Value, usize)>())
    }

    fn instruction(&mut self, code: u8, operand: &[u8]) {
        self.frame.push(code);
        self.frame.extend_from_slice(operand);
    }

    /// One of two instructions, by whether `count` fits in a byte.
    fn counted(&mut self, [short, long]: [u8; 2], count: usize) -> Result<(), Halt> {
        match u8::try_from(count) {
            Ok(count) => self.instruction(short, &[count]),
            Err(_) => self.instruction(long, &u32::try_from(count).map_err(|_| Halt::NotPlain)?.to_le_bytes()),
        }
        Ok(())
    }

    fn integer(&mut self, value: i64) {
        let bytes = value.to_le_bytes();
        match value {
            0..=0xff => self.instruction(op::BININT1, &bytes[..1]),
            0x100..=0xffff => self.instruction(op::BININT2, &bytes[..2]),
            _ if i32::try_from(value).is_ok() => self.instruction(op::BININT, &bytes[..4]),
            _ => {
                // The bits that differ from the sign, and then the sign.
                let size = (i64::BITS - (value ^ (value >> 63)).leading_zeros() + 1).div_ceil(8);
                self.instruction(op::LONG1, &[size as u8]);
                self.frame.extend_from_slice(&bytes[..size as usize]);
            }
        }
    }

    fn string(&mut self, codes: [u8; 2], bytes: &[u8]) -> Result<(), Halt> {
        let is_long = bytes.len() >= FRAME_SIZE;
        if is_long {
            self.end_frame()?;
        }
        self.counted(codes, bytes.len())?;
        self.frame.extend_from_slice(bytes);
        if is_long {
            self.finished.append(&mut self.frame);
        }
        Ok(())
    }

    /// A tuple that is there already has been reached from inside itself.
    fn remember(&mut self, value: Value) -> Result<(), Halt> {
        self.frame.push(op::MEMOIZE);
        self.memo.insert(value, self.memo.len()).map_or(Ok(()), |_| Err(Halt::NotPlain))
    }

    fn all(&mut self, values: &[Value], is_marked: bool, ending: u8) -> Result<(), Halt> {
        self.frame.extend(is_marked.then_some(op::MARK));
        values.iter().try_for_each(|&value| self.value(value))?;
        self.frame.push(ending);
        Ok(())
    }

    /// Each element is `width` of `parts`. A batch of one has an instruction of its own, unless the container is a set.
    fn mutable(
        &mut self,
        container: Value,
        parts: &[Value],
        width: usize,
        [empty, one, many]: [u8; 3],
    ) -> Result<(), Halt> {
        self.frame.push(empty);
        self.remember(container)?;
        parts.chunks(BATCH_SIZE * width).try_for_each(|batch| {
            let ending = if batch.len() == width { one } else { many };
            self.all(batch, ending == many, ending)
        })
    }

    fn value(&mut self, value: Value) -> Result<(), Halt> {
        if self.frame.len() >= FRAME_SIZE {
            self.end_frame()?;
        }
        match value {
            Value::NIL => self.frame.push(op::NONE),
            Value::TRUE => self.frame.push(op::NEWTRUE),
            Value::FALSE => self.frame.push(op::NEWFALSE),
            _ if let Some(int) = value.as_int() => self.integer(int),
            _ if let Some(float) = value.as_float() => self.instruction(op::BINFLOAT, &float.to_be_bytes()),
            _ if let Some(&number) = self.memo.get(&value) => self.counted([op::BINGET, op::LONG_BINGET], number)?,
            _ => self.object(value)?,
        }
        Ok(())
    }

    fn object(&mut self, value: Value) -> Result<(), Halt> {
        let cx = self.cx;
        let is = |class: &'static TypeDef| class_of(cx, value) == class.class(cx);
        let elements = || {
            Set::of(cx, value).into_iter().flat_map(|set| set.0.entries(cx)).map(|entry| entry.key).collect::<Vec<_>>()
        };
        cx.check_stack()?;
        if let Some(text) = Str::exact(cx, value) {
            self.string([op::SHORT_BINUNICODE, op::BINUNICODE], text.0.as_str(cx).ok_or(Halt::NotPlain)?.as_bytes())?;
        } else if let Some(dict) = Dict::exact(cx, value) {
            return self.mutable(value, dict.flattened(cx).items(cx), 2, [op::EMPTY_DICT, op::SETITEM, op::SETITEMS]);
        } else if is(&list::LIST) {
            let items = Gc::<List>::from_value(cx, value)?.items(cx);
            return self.mutable(value, items, 1, [op::EMPTY_LIST, op::APPEND, op::APPENDS]);
        } else if is(&tuple::TUPLE) {
            match Gc::<List>::from_value(cx, value)?.items(cx) {
                [] => return self.all(&[], false, op::EMPTY_TUPLE),
                items @ ([_] | [_, _] | [_, _, _]) => self.all(items, false, op::TUPLE1 + items.len() as u8 - 1)?,
                items => self.all(items, true, op::TUPLE)?,
            }
        } else if is(&BYTES) {
            self.string([op::SHORT_BINBYTES, op::BINBYTES], Bytes::from_value(cx, value)?.get(cx))?;
        } else if is(&SET) {
            return self.mutable(value, &elements(), 1, [op::EMPTY_SET, op::ADDITEMS, op::ADDITEMS]);
        } else if is(&FROZENSET) {
            self.all(&elements(), true, op::FROZENSET)?;
        } else {
            return Err(Halt::NotPlain);
        }
        self.remember(value)
    }
}
