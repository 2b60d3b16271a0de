//! `array`. `python/array.py` adds the reading of arrays that other machines pickled.

mod conversions;
mod sequence;

use dlr_core::Encoding;
use lang_python::import::ModuleDef;
use lang_python::objects::buffer::element::Kind;
use lang_python::objects::buffer::{self, Element, Storage};
use lang_python::objects::bytes::{BYTEARRAY, Bytes};
use lang_python::objects::iterator;
use lang_python::prelude::*;

const CODES: &str = "bBuwhHiIlLqQfd";

pub static MODULE: ModuleDef = ModuleDef::native("array", &[]).classes(&[&ARRAY]).initialize(|cx, module| {
    module.set(cx, "typecodes", new_str(cx, CODES));
    Ok(())
});
static ITERATOR: TypeDef = iterator::walker("arrayiterator", |cx, cursor| {
    iterator::step(cx, cursor, |cx, source, at| {
        let array = *Gc::<Array>::from_value(cx, source)?.get(cx);
        (at < array.len(cx)).then(|| Ok((array.item(cx, at)?, at + 1))).transpose()
    })
})
.module("array");

static ARRAY: TypeDef = TypeDef::new(
    "array",
    storage::<Array>,
    &[
        creation::NATIVES,
        sequence::methods::NATIVES,
        sequence::comparisons::NATIVES,
        conversions::methods::NATIVES,
        buffer::exporter::NATIVES,
        lang_python::objects::sequence::generic::NATIVES,
    ],
)
.module("array")
.unhashable()
.buffer(|cx, this| {
    this.downcast::<Array>(cx).map(|array| Storage {
        bytes: array.get(cx).bytes,
        element: array.get(cx).element,
        is_readonly: false,
    })
});

/// Its fields never change, so a copy of it is the same array.
#[derive(Clone, Copy, Trace)]
struct Array {
    bytes: Gc<Text>,
    #[trace(skip)]
    element: Element,
}

impl Array {
    fn new(cx: &Context, element: Element, bytes: &[u8]) -> Self {
        Self { bytes: Text::new(cx, BYTEARRAY.shape(cx), Encoding::BINARY, bytes), element }
    }

    fn len(self, cx: &Context) -> usize {
        self.bytes.bytes(cx).len() >> self.element.size().trailing_zeros()
    }

    fn raw(self, cx: &Context, index: usize) -> &[u8] {
        &self.bytes.bytes(cx)[index * self.element.size()..][..self.element.size()]
    }

    #[inline]
    fn item(self, cx: &Context, index: usize) -> Result<Value> {
        self.element.read(cx, self.raw(cx, index))
    }

    fn items(self, cx: &mut Context) -> Result<Gc<List>> {
        cx.reserve(self.len(cx) * size_of::<Value>())?;
        let items = cx.until_stop(0..self.len(cx)).map(|index| self.item(cx, index)).collect::<Result<Vec<_>>>()?;
        cx.check_stop()?;
        Ok(List::new(cx, lang_python::objects::list::LIST.shape(cx), &items))
    }

    /// The bytes for `value`. Script code may run, so the length can change.
    #[inline]
    fn encode(self, cx: &mut Context, value: Value) -> Result<smallvec::SmallVec<[u8; 8]>> {
        let bits = self.element.bits(cx, value)?.map_err(|_| {
            overflow_error(format!("the integer is out of range for an array of type '{}'", self.element.code))
        })?;
        Ok(self.element.store(bits, cfg!(target_endian = "big")))
    }

    /// Replaces the element at `index`.
    #[inline]
    fn write(self, cx: &mut Context, index: usize, bytes: &[u8]) {
        self.bytes.write(cx, index * self.element.size(), bytes);
    }

    /// Replaces the elements in `range`.
    fn splice(self, cx: &mut Context, range: std::ops::Range<usize>, bytes: &[u8]) -> Result<()> {
        buffer::splice(cx, self.bytes, range.start * self.element.size()..range.end * self.element.size(), bytes)
    }

    fn append(self, cx: &mut Context, bytes: &[u8]) -> Result<()> {
        cx.reserve(bytes.len()).and_then(|()| buffer::append(cx, self.bytes, bytes))
    }

    fn append_all(self, cx: &mut Context, iterable: Value) -> Result<()> {
        ops::for_each(cx, iterable, |cx, item| {
            self.encode(cx, item).and_then(|bytes| buffer::append(cx, self.bytes, &bytes))
        })
    }

    fn append_bytes(self, cx: &mut Context, bytes: Bytes) -> Result<()> {
        if !bytes.get(cx).len().is_multiple_of(self.element.size()) {
            return Err(value_error("bytes length not a multiple of item size"));
        }
        let copy = bytes.get(cx).to_vec();
        self.append(cx, &copy)
    }

    fn is_text(self) -> bool {
        self.element.kind == Kind::Character
    }
}

#[natives]
mod creation {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        code: Value,
        source: Option<Value>,
        keywords: Keywords,
    ) -> Result<Gc<Array>> {
        ops::refuse_keywords(cx, class, &ARRAY, keywords)?;
        let code = Str::of(cx, code).and_then(|code| code.get(cx).parse().ok()).ok_or_else(|| {
            type_error(format!("array() argument 1 must be a unicode character, not {}", type_name(cx, code)))
        })?;
        let element = Element::native(code)
            .filter(|_| CODES.contains(code))
            .ok_or_else(|| value_error("bad typecode (must be b, B, u, w, h, H, i, I, l, L, q, Q, f or d)"))?;
        if code == 'u' {
            ops::warn(
                cx,
                &errors::DEPRECATION_WARNING,
                "The 'u' type code is deprecated and will be removed in Python 3.16",
            )?;
        }
        let array = Array::new(cx, element, &[]);
        match source {
            None => {}
            Some(source) if let Some(bytes) = Bytes::of(cx, source) => array.append_bytes(cx, bytes)?,
            Some(source) if !array.is_text() && Str::of(cx, source).is_some() => {
                return Err(type_error(format!("cannot use a str to initialize an array with typecode '{code}'")));
            }
            Some(source)
                if !array.is_text() && source.downcast::<Array>(cx).is_some_and(|other| other.get(cx).is_text()) =>
            {
                return Err(type_error(format!(
                    "cannot use a unicode array to initialize an array with typecode '{code}'"
                )));
            }
            Some(source) => array.append_all(cx, source)?,
        }
        Ok(cx.alloc(class.get(cx).shape, array))
    }

    #[native(getter)]
    fn typecode(cx: &Context, this: Gc<Array>) -> Value {
        new_str(cx, &this.get(cx).element.code.to_string())
    }

    #[native(getter)]
    fn itemsize(cx: &Context, this: Gc<Array>) -> usize {
        this.get(cx).element.size()
    }

    #[native(alias = "__deepcopy__")]
    fn __copy__(cx: &Context, this: Gc<Array>, _memo: Option<Value>) -> Value {
        ARRAY.alloc(cx, Array::new(cx, this.get(cx).element, this.get(cx).bytes.bytes(cx)))
    }

    #[native]
    fn __reduce_ex__(cx: &mut Context, this: Gc<Array>, protocol: i32) -> Result<Value> {
        if protocol < 3 {
            return reduce_to_list(cx, this);
        }
        let state = ops::try_get_attr(cx, this.into(), "__dict__")?.unwrap_or_default();
        lang_python::import::call_library(cx, "array", "_reduce_to_bytes", &[this.into(), state])
    }

    fn reduce_to_list(cx: &mut Context, this: Gc<Array>) -> Result<Value> {
        let (items, state) =
            (this.get(cx).items(cx)?, ops::try_get_attr(cx, this.into(), "__dict__")?.unwrap_or_default());
        let class = class_of(cx, this.into()).into();
        Ok(new_tuple(cx, &[class, new_tuple(cx, &[typecode(cx, this), items.into()]), state]))
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<Array>) -> Result<Value> {
        let array = *this.get(cx);
        let contents =
            if array.is_text() { conversions::methods::tounicode(cx, this)? } else { array.items(cx)?.into() };
        let contents =
            if array.len(cx) == 0 { String::new() } else { format!(", {}", ops::repr(cx, contents)?.get(cx)) };
        Ok(new_str(cx, &format!("{}('{}'{contents})", class_of(cx, this.into()).get(cx).name, array.element.code)))
    }
}
