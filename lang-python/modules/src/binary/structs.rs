//! `_struct`. `python/_struct.py` adds the functions, which keep a cache of these objects.

use lang_python::import::ModuleDef;
use lang_python::objects::buffer::element::Kind;
use lang_python::objects::buffer::{Element, View};
use lang_python::objects::bytes::{BYTES, Bytes};
use lang_python::prelude::*;
use smallvec::SmallVec;

pub static MODULE: ModuleDef = ModuleDef::native("_struct", &[]).classes(&[&STRUCT]);
static STRUCT: TypeDef = TypeDef::new("Struct", storage::<Layout>, &[methods::NATIVES]).module("_struct");

#[derive(Clone, Copy)]
enum Field {
    Number(Element),
    Complex(Element),
    Text(usize),
    /** A length, then text. */
    Counted(usize),
}

/// Some fields of one kind that follow one another.
#[derive(Clone, Copy)]
struct Run {
    field: Field,
    offset: usize,
    count: usize,
}

#[derive(Clone, Default, Trace)]
struct Layout {
    format: Name,
    #[trace(skip)]
    runs: std::sync::Arc<[Run]>,
    size: usize,
    is_big_endian: bool,
    is_native: bool,
}

fn error(cx: &mut Context, message: impl AsRef<str>) -> Error {
    ops::library_error(cx, "_struct", "error", message)
}

impl Field {
    fn size(self) -> usize {
        match self {
            Self::Number(element) => element.size(),
            Self::Complex(part) => 2 * part.size(),
            Self::Text(size) | Self::Counted(size) => size,
        }
    }

    fn parse(code: char, count: usize, is_native: bool) -> Option<Self> {
        Some(match code {
            's' => Self::Text(count),
            'p' => Self::Counted(count),
            'F' | 'D' => Self::Complex(Element::native(code.to_ascii_lowercase())?),
            'u' | 'w' => return None,
            'n' | 'N' | 'P' if !is_native => return None,
            'l' | 'L' if !is_native => Self::Number(Element::native(code)?.with_size(4)),
            _ => Self::Number(Element::native(code)?),
        })
    }
}

impl Layout {
    fn parse(format: &str) -> Result<Self, &'static str> {
        const TOO_LONG: &str = "total struct size too long";
        if format.contains('\0') {
            return Err("embedded null character");
        }
        let order = format.chars().next().filter(|order| "@=<>!".contains(*order));
        let is_big_endian =
            if matches!(order, None | Some('@' | '=')) { cfg!(target_endian = "big") } else { order != Some('<') };
        let (is_native, mut runs, mut size, mut rest) =
            (matches!(order, None | Some('@')), Vec::new(), 0_usize, &format[order.map_or(0, |_| 1)..]);
        while let Some(start) = rest.find(|character: char| !character.is_ascii_whitespace()) {
            let (digits, after) = rest[start..].split_at(rest[start..].bytes().take_while(u8::is_ascii_digit).count());
            let code = after.chars().next().ok_or("repeat count given without format specifier")?;
            let count = if digits.is_empty() { 1 } else { digits.parse::<isize>().map_err(|_| TOO_LONG)? as usize };
            rest = &after[code.len_utf8()..];
            let field = Field::parse(if code == 'x' { 's' } else { code }, count, is_native)
                .ok_or("bad char in struct format")?;
            let (count, alignment) = match field {
                Field::Number(part) | Field::Complex(part) => (count, if is_native { part.size() } else { 1 }),
                _ => (1, 1),
            };
            let offset = size.next_multiple_of(alignment);
            size = field
                .size()
                .checked_mul(count)
                .and_then(|length| offset.checked_add(length))
                .filter(|&size| size <= isize::MAX as usize)
                .ok_or(TOO_LONG)?;
            runs.extend((code != 'x').then_some(Run { field, offset, count }));
        }
        Ok(Self { format: format.into(), runs: runs.into(), size, is_big_endian, is_native })
    }

    fn fields(&self) -> impl Iterator<Item = (Field, usize)> {
        self.runs.iter().flat_map(|run| (0..run.count).map(|index| (run.field, run.offset + index * run.field.size())))
    }

    fn unpack(&self, cx: &Context, bytes: &[u8]) -> Result<Value> {
        let number = |element: Element, bytes| element.value(cx, element.load(bytes, self.is_big_endian));
        let values = self.fields().map(|(field, offset)| match (field, &bytes[offset..][..field.size()]) {
            (Field::Number(element), bytes) => number(element, bytes),
            (Field::Complex(part), bytes) => {
                let [real, imaginary] = [bytes, &bytes[part.size()..]]
                    .map(|bytes| number(part, bytes).ok().and_then(Value::as_float).unwrap_or(0.0));
                Ok(lang_python::objects::new_complex(cx, real, imaginary))
            }
            (Field::Counted(_), [length, text @ ..]) => Ok(new_bytes(cx, &text[..text.len().min((*length).into())])),
            (_, text) => Ok(new_bytes(cx, text)),
        });
        let mut all = SmallVec::<[Value; 16]>::new();
        values.into_iter().try_for_each(|value| value.map(|value| all.push(value)))?;
        Ok(new_tuple(cx, &all))
    }

    fn float_bits(&self, element: Element, number: f64) -> Result<u64> {
        let (bits, overflows) = element.float_bits(number);
        if overflows && !(self.is_native && element.code == 'f') {
            Err(overflow_error(format!("float too large to pack with {} format", element.code)))
        } else {
            Ok(bits)
        }
    }

    fn number_bits(&self, cx: &mut Context, element: Element, value: Value) -> Result<u64> {
        let complaint = match element.kind {
            Kind::Float => {
                let number = ops::to_float(cx, value);
                return ops::unless(cx, number, &errors::EXCEPTION)?.map_or_else(
                    || Err(error(cx, "required argument is not a float")),
                    |number| self.float_bits(element, number),
                );
            }
            Kind::Signed | Kind::Unsigned if !ops::is_index(cx, value) => "required argument is not an integer".into(),
            Kind::Byte
                if !Bytes::of(cx, value)
                    .is_some_and(|bytes| bytes.get(cx).len() == 1 && BYTES.has_instance(cx, value)) =>
            {
                "char format requires a bytes object of length 1".into()
            }
            _ => match element.bits(cx, value)? {
                Ok(bits) => return Ok(bits),
                Err(_)
                    if element.code == 'P'
                        && let Some(negative) = value.as_integer::<i64>(cx) =>
                {
                    return Ok(negative as u64);
                }
                Err(_) => format!(
                    "'{}' format requires {} <= number <= {}",
                    element.code,
                    element.range().start(),
                    element.range().end()
                ),
            },
        };
        Err(error(cx, complaint))
    }

    fn pack(&self, cx: &mut Context, caller: &str, values: Gc<List>) -> Result<SmallVec<[u8; 64]>> {
        let expected = self.runs.iter().map(|run| run.count).sum::<usize>();
        if values.len(cx) != expected {
            return Err(error(cx, format!("{caller} expected {expected} items for packing (got {})", values.len(cx))));
        }
        cx.reserve(self.size)?;
        let mut bytes: SmallVec<_> = smallvec::smallvec![0; self.size];
        for (index, (field, offset)) in self.fields().enumerate() {
            let (value, place) = (values.items(cx)[index], &mut bytes[offset..][..field.size()]);
            match field {
                Field::Number(element) => {
                    place.copy_from_slice(&element.store(self.number_bits(cx, element, value)?, self.is_big_endian))
                }
                Field::Complex(part) => {
                    let number = lang_python::objects::complex::Complex::coerce(cx, value)
                        .map_err(|_| error(cx, "required argument is not a complex"))?;
                    for (place, number) in place.chunks_mut(part.size()).zip([number.0, number.1]) {
                        place.copy_from_slice(&part.store(self.float_bits(part, number)?, self.is_big_endian));
                    }
                }
                Field::Text(_) | Field::Counted(_) => {
                    let start = usize::from(matches!(field, Field::Counted(1..)));
                    let Some(text) = Bytes::of(cx, value) else {
                        return Err(error(cx, format!("argument for '{}' must be a bytes object", ['s', 'p'][start])));
                    };
                    let length = text.get(cx).len().min(place.len() - start);
                    place[..start].fill(length.min(255) as u8);
                    place[start..start + length].copy_from_slice(&text.get(cx)[..length]);
                }
            }
        }
        Ok(bytes)
    }
}

/// Where `size` bytes from `offset` start in a buffer of `length`. `caller` is `pack_into` or `unpack_from`.
fn start_within(cx: &mut Context, caller: &str, size: usize, offset: i64, length: usize) -> Result<usize> {
    let verb = if caller == "pack_into" { "pack" } else { "unpack" };
    let start = if offset < 0 { offset + length as i64 } else { offset };
    let problem = match start {
        _ if offset < 0 && size as i64 > -offset => format!(
            "{} to {verb} {size} bytes at offset {offset}",
            if verb == "pack" { "no space" } else { "not enough data" }
        ),
        ..0 => format!("offset {offset} out of range for {length}-byte buffer"),
        _ if start as usize + size > length => format!(
            "{caller} requires a buffer of at least {} bytes for {verb}ing {size} bytes at offset {start} (actual buffer size is {length})",
            start as usize + size
        ),
        _ => return Ok(start as usize),
    };
    Err(error(cx, problem))
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Layout> {
        cx.alloc(class.get(cx).shape, Layout::default())
    }

    #[native]
    fn __init__(cx: &mut Context, this: Gc<Layout>, #[named] format: Value) -> Result<()> {
        let format = Name::from_value(cx, format).map_err(|_| {
            type_error(format!("Struct() argument 1 must be a str or bytes object, not {}", type_name(cx, format)))
        })?;
        cx.account(format.len() * size_of::<Run>());
        *this.get_mut(cx) = Layout::parse(&format).map_err(|problem| error(cx, problem))?;
        Ok(())
    }

    #[native]
    fn pack(cx: &mut Context, this: Gc<Layout>, values: Rest) -> Result<Value> {
        this.get(cx).clone().pack(cx, "pack", values.0).map(|bytes| new_bytes(cx, &bytes))
    }

    #[native]
    fn pack_into(cx: &mut Context, this: Gc<Layout>, buffer: Value, offset: i64, values: Rest) -> Result<()> {
        let (view, bytes) = (View::writable(cx, buffer)?, this.get(cx).clone().pack(cx, "pack_into", values.0)?);
        start_within(cx, "pack_into", bytes.len(), offset, view.size()).and_then(|start| view.write(cx, start, &bytes))
    }

    #[native]
    fn unpack(cx: &mut Context, this: Gc<Layout>, buffer: Bytes) -> Result<Value> {
        if buffer.get(cx).len() != size(cx, this) {
            return Err(error(cx, format!("unpack requires a buffer of {} bytes", size(cx, this))));
        }
        unpack_bytes(cx, this, buffer, 0)
    }

    #[native]
    fn unpack_from(
        cx: &mut Context,
        this: Gc<Layout>,
        #[named] buffer: Value,
        #[named]
        #[default(0)]
        offset: i64,
    ) -> Result<Value> {
        // Making bytes of a view or an array would copy the whole of it for each record.
        let view = if buffer.is::<Text>(cx) { None } else { View::of(cx, buffer)? };
        let Some(view) = view else {
            let bytes = Bytes::coerce(cx, buffer)?;
            return unpack_bytes(cx, this, bytes, offset);
        };
        let start = record_start(cx, this, offset, view.size())?;
        let contents = view.contents(cx)?;
        this.get(cx).unpack(cx, &contents[start..])
    }

    fn unpack_bytes(cx: &mut Context, this: Gc<Layout>, bytes: Bytes, offset: i64) -> Result<Value> {
        let length = bytes.get(cx).len();
        let start = record_start(cx, this, offset, length)?;
        this.get(cx).unpack(cx, &bytes.get(cx)[start..])
    }

    /// Where the record at `offset` starts in a buffer of `length`, once there is room to unpack it.
    fn record_start(cx: &mut Context, this: Gc<Layout>, offset: i64, length: usize) -> Result<usize> {
        cx.reserve(size(cx, this).min(length))?;
        start_within(cx, "unpack_from", size(cx, this), offset, length)
    }

    #[native]
    fn iter_unpack(cx: &mut Context, this: Gc<Layout>, buffer: Bytes) -> Result<Value> {
        match (size(cx, this), buffer.get(cx).len()) {
            (0, _) => Err(error(cx, "cannot iteratively unpack with a struct of length 0")),
            (size, length) if length % size != 0 => {
                Err(error(cx, format!("iterative unpacking requires a buffer of a multiple of {size} bytes")))
            }
            _ => Ok(ITERATOR.alloc(cx, Records { layout: this.get(cx).clone(), bytes: buffer.0, offset: 0 })),
        }
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Layout>) -> Value {
        new_str(cx, &format!("{}('{}')", class_of(cx, this.into()).get(cx).name, this.get(cx).format))
    }

    #[native(getter)]
    fn format(cx: &Context, this: Gc<Layout>) -> Value {
        new_str(cx, &this.get(cx).format)
    }

    #[native(getter)]
    fn size(cx: &Context, this: Gc<Layout>) -> usize {
        this.get(cx).size
    }
}

static ITERATOR: TypeDef = TypeDef::new("unpack_iterator", storage::<Records>, &[records::NATIVES])
    .module("_struct")
    .iterator(next_record)
    .sealed();

#[derive(Trace)]
struct Records {
    layout: Layout,
    bytes: Gc<Text>,
    offset: usize,
}

fn next_record(cx: &mut Context, this: Value) -> Result<Value> {
    let this = Gc::<Records>::from_value(cx, this)?;
    let Records { layout, bytes, offset } = this.get(cx);
    let Some(record) = bytes.bytes(cx).get(*offset..offset + layout.size) else { return Ok(Value::MISSING) };
    let (values, next) = (layout.unpack(cx, record), offset + layout.size);
    this.get_mut(cx).offset = next;
    values
}

#[natives]
mod records {
    #[native]
    fn __length_hint__(cx: &Context, this: Gc<Records>) -> usize {
        let Records { layout, bytes, offset } = this.get(cx);
        bytes.bytes(cx).len().saturating_sub(*offset) / layout.size
    }
}
