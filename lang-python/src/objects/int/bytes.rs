//! `int.to_bytes` and `int.from_bytes`.

use dlr_core::library::integer::{self, IBig, UBig};

use crate::prelude::*;

fn is_big_endian(cx: &Context, order: Option<Str>) -> Result<bool> {
    match order.map_or("big", |order| order.get(cx)) {
        "big" => Ok(true),
        "little" => Ok(false),
        _ => Err(value_error("byteorder must be either 'little' or 'big'")),
    }
}

#[natives]
pub(super) mod methods {
    #[native]
    fn to_bytes(
        cx: &mut Context,
        this: Int,
        #[named]
        #[default(1)]
        length: i64,
        #[named] byteorder: Option<Str>,
        #[keyword]
        #[default(false)]
        signed: bool,
    ) -> Result<Value> {
        let length = usize::try_from(length).map_err(|_| value_error("length argument must be non-negative"))?;
        cx.reserve(length)?;
        let is_negative = integer::is_negative(cx, this.0);
        if is_negative && !signed {
            return Err(overflow_error("can't convert negative int to unsigned"));
        }
        let magnitude = Int(if is_negative { integer::not(cx, this.0) } else { this.0 });
        if this.0 != Value::int(0) && integer::bit_length(cx, magnitude.0) + usize::from(signed) > length * 8 {
            return Err(overflow_error("int too big to convert"));
        }
        let mut bytes = magnitude.to_ibig(cx).into_parts().1.to_le_bytes().into_vec();
        bytes.resize(length, 0);
        if is_negative {
            bytes.iter_mut().for_each(|byte| *byte = !*byte);
        }
        if is_big_endian(cx, byteorder)? {
            bytes.reverse();
        }
        Ok(new_bytes(cx, &bytes))
    }

    #[native(class)]
    fn from_bytes(
        cx: &mut Context,
        class: Value,
        #[named] bytes: Value,
        #[named] byteorder: Option<Str>,
        #[keyword]
        #[default(false)]
        signed: bool,
    ) -> Result<Value> {
        let bytes = crate::objects::bytes::converted(cx, bytes)?.map_or(bytes, Value::from);
        let mut bytes = crate::objects::bytes::contents(cx, bytes, "bytes")?;
        if is_big_endian(cx, byteorder)? {
            bytes.reverse();
        }
        let int = if signed { IBig::from_le_bytes(&bytes) } else { UBig::from_le_bytes(&bytes).into() };
        let int = cx.integer(int);
        if class == super::super::INT.class(cx).into() { Ok(int) } else { ops::call(cx, class, &[int]) }
    }
}
