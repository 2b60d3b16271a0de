//! From a pickle to plain data. What is malformed counts as not plain, so that `pickle` says what is wrong.

use lang_python::objects::bytes::Bytes;
use lang_python::objects::list;
use lang_python::objects::set::{FROZENSET, SET, Set};
use lang_python::prelude::*;

use super::{Halt, op};

/// A length in a pickle is only a claim, so a file is asked for no more than this at once.
const MAX_READ: usize = 1 << 20;

pub struct Input {
    /// All that has been taken from the source.
    pub bytes: Vec<u8>,
    pub position: usize,
    /// The `read` of a file, which must not be asked for anything beyond this pickle.
    pub more: Option<Value>,
}

impl Input {
    fn need(&mut self, cx: &mut Context, size: usize) -> Result<(), Halt> {
        while let missing @ 1.. = size.saturating_sub(self.bytes.len() - self.position) {
            let chunk = ops::call(cx, self.more.ok_or(Halt::NotPlain)?, &[Value::int(missing.min(MAX_READ) as i64)])?;
            let chunk = Bytes::of(cx, chunk).filter(|chunk| !chunk.get(cx).is_empty()).ok_or(Halt::NotPlain)?;
            self.bytes.extend_from_slice(chunk.get(cx));
            cx.reserve(self.bytes.len())?;
        }
        Ok(())
    }

    fn take(&mut self, cx: &mut Context, size: usize) -> Result<&[u8], Halt> {
        self.need(cx, size)?;
        self.position += size;
        Ok(&self.bytes[self.position - size..self.position])
    }

    /// An unsigned number of up to 8 bytes, least first.
    fn number(&mut self, cx: &mut Context, size: usize) -> Result<u64, Halt> {
        Ok(self.take(cx, size)?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn signed(&mut self, cx: &mut Context, size: usize) -> Result<Value, Halt> {
        let spare = 64 - 8 * Some(size).filter(|size| (1..=8).contains(size)).ok_or(Halt::NotPlain)?;
        Value::checked_int(((self.number(cx, size)? << spare) as i64) >> spare).ok_or(Halt::NotPlain)
    }

    fn count(&mut self, cx: &mut Context, is_short: bool) -> Result<usize, Halt> {
        Ok(self.number(cx, if is_short { 1 } else { 4 })? as usize)
    }
}

struct Stack {
    values: Gc<List>,
    marks: Vec<usize>,
}

impl Stack {
    /// Where the last `count` values start, if no mark is among them.
    fn last(&self, cx: &Context, count: usize) -> Result<usize, Halt> {
        let start = self.values.len(cx).checked_sub(count);
        start.filter(|start| self.marks.last().is_none_or(|mark| mark <= start)).ok_or(Halt::NotPlain)
    }

    fn top(&self, cx: &Context) -> Result<Value, Halt> {
        Ok(self.values.items(cx)[self.last(cx, 1)?])
    }

    /// Takes so many values, or else those since the last mark.
    fn pop(&mut self, cx: &mut Context, count: Option<usize>) -> Result<Gc<List>, Halt> {
        let start = match count {
            Some(count) => self.last(cx, count)?,
            None => self.marks.pop().ok_or(Halt::NotPlain)?,
        };
        let taken = Gc::from_value(cx, new_tuple(cx, &self.values.items(cx)[start..]))?;
        self.values.truncate(cx, start);
        Ok(taken)
    }

    /// Moves elements into the container below them.
    fn fill(&mut self, cx: &mut Context, code: u8) -> Result<(), Halt> {
        let parts = self.pop(cx, [op::APPEND, op::SETITEM].iter().position(|&one| one == code).map(|at| at + 1))?;
        let container = self.top(cx)?;
        match code {
            op::APPEND | op::APPENDS if container.shape() == list::LIST.shape(cx) => {
                Gc::<List>::from_value(cx, container)?.append(cx, parts);
            }
            op::SETITEM | op::SETITEMS
                if let Some(dict) = Dict::of(cx, container)
                    && parts.len(cx) % 2 == 0 =>
            {
                for at in (0..parts.len(cx)).step_by(2) {
                    dict.set(cx, parts.items(cx)[at], parts.items(cx)[at + 1])?;
                }
            }
            op::ADDITEMS if container.shape() == SET.shape(cx) => {
                Set::from_value(cx, container)?.add_all(cx, parts.into())?;
            }
            _ => return Err(Halt::NotPlain),
        }
        Ok(())
    }
}

pub fn unpickle(cx: &mut Context, input: &mut Input) -> Result<Value, Halt> {
    if !matches!(input.take(cx, 2)?, [op::PROTO, 4 | 5]) {
        return Err(Halt::NotPlain);
    }
    let [values, memo] = [(); 2].map(|()| List::new(cx, Shape::LIST, &[]));
    let mut stack = Stack { values, marks: Vec::new() };
    loop {
        cx.poll()?;
        match input.take(cx, 1)?[0] {
            op::STOP => return stack.top(cx),
            op::FRAME => {
                let size = input.number(cx, 8)?;
                input.need(cx, size as usize)?;
            }
            op::MARK => {
                stack.marks.push(values.len(cx));
                cx.check_limits(size_of_val(&stack.marks[..]))?;
            }
            op::MEMOIZE => memo.push(cx, stack.top(cx)?),
            code @ (op::APPEND | op::APPENDS | op::SETITEM | op::SETITEMS | op::ADDITEMS) => stack.fill(cx, code)?,
            code => {
                let value = make(cx, code, input, &mut stack, memo)?;
                values.push(cx, value);
            }
        }
    }
}

/// The value that an instruction pushes.
fn make(cx: &mut Context, code: u8, input: &mut Input, stack: &mut Stack, memo: Gc<List>) -> Result<Value, Halt> {
    Ok(match code {
        op::NONE => Value::NIL,
        op::NEWTRUE => Value::TRUE,
        op::NEWFALSE => Value::FALSE,
        op::BININT1 => Value::int(input.number(cx, 1)? as i64),
        op::BININT2 => Value::int(input.number(cx, 2)? as i64),
        op::BININT => input.signed(cx, 4)?,
        op::LONG1 => input.count(cx, true).and_then(|size| input.signed(cx, size))?,
        op::BINFLOAT => input.number(cx, 8).map(|bits| cx.float(f64::from_bits(bits.swap_bytes())))?,
        op::SHORT_BINUNICODE | op::BINUNICODE => {
            let size = input.count(cx, code == op::SHORT_BINUNICODE)?;
            let text = str::from_utf8(input.take(cx, size)?).map_err(|_| Halt::NotPlain)?;
            new_str(cx, text)
        }
        op::SHORT_BINBYTES | op::BINBYTES => {
            let size = input.count(cx, code == op::SHORT_BINBYTES)?;
            input.take(cx, size).map(|bytes| new_bytes(cx, bytes))?
        }
        op::BINGET | op::LONG_BINGET => {
            let number = input.count(cx, code == op::BINGET)?;
            memo.item(cx, number).ok_or(Halt::NotPlain)?
        }
        op::EMPTY_TUPLE => new_tuple(cx, &[]),
        op::TUPLE1..=op::TUPLE3 => stack.pop(cx, Some(usize::from(code - op::TUPLE1) + 1))?.into(),
        op::TUPLE => stack.pop(cx, None)?.into(),
        op::EMPTY_LIST => new_list(cx, &[]),
        op::EMPTY_DICT => Dict::new(cx).into(),
        op::EMPTY_SET => Set::collect(cx, SET.shape(cx), new_tuple(cx, &[]))?.0.into(),
        op::FROZENSET => {
            let elements = stack.pop(cx, None)?;
            Set::collect(cx, FROZENSET.shape(cx), elements.into())?.0.into()
        }
        _ => return Err(Halt::NotPlain),
    })
}
