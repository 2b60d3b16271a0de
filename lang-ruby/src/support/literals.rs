//! The recipes of literals that live on the heap.

use std::sync::Arc;

use dlr_core::library::integer::{IBig, UBig};
use dlr_core::{Encoding, Lambda, Literal, Native, Prototype};

use crate::builtins::regexp::Regexp;
use crate::builtins::string::builder::Builder;
use crate::model::function::{Function, Kind};
use crate::prelude::*;

macro_rules! literals {
    ($($name:ident => |$this:pat_param, $cx:ident| $make:expr;)*) => {$(
        impl Literal for $name {
            fn materialize(&self, $cx: &mut Context) -> Result<Value> {
                let $this = self;
                Ok($make.into())
            }
        }
    )*};
}

#[derive(Debug)]
pub struct MainObject;
#[derive(Debug)]
pub struct PendingMatch;
#[derive(Debug)]
pub struct PendingLocals;
#[derive(Debug)]
pub struct EmptyCell;
#[derive(Debug)]
pub struct BuiltinClass(pub Builtin);
#[derive(Debug)]
pub struct SymbolLiteral(pub Name);
/// `&:name`
#[derive(Debug)]
pub struct SymbolProc(pub Name);
#[derive(Debug)]
pub struct FrozenString(pub Box<[u8]>, pub Encoding);
/// A Symbol that is not UTF-8.
#[derive(Debug)]
pub struct EncodedSymbol(pub Box<[u8]>, pub Encoding);
/// The source, its encoding and the options.
#[derive(Debug)]
pub struct RegexpLiteral(pub Box<[u8]>, pub Encoding, pub i64);
#[derive(Debug)]
pub struct BigInteger {
    pub is_negative: bool,
    /// The least significant comes first.
    pub digits: Box<[u32]>,
}

literals! {
    MainObject => |_, cx| state(cx).main(cx);
    PendingMatch => |_, cx| state(cx).pending_match(cx);
    EmptyCell => |_, cx| dlr_core::Cell::new(cx, Value::MISSING);
    PendingLocals => |_, cx| state(cx).pending_locals(cx);
    BuiltinClass => |this, cx| this.0.module(cx);
    SymbolLiteral => |this, cx| symbol(cx, &this.0);
    SymbolProc => |this, cx| symbol_proc(cx, &this.0)?;
    FrozenString => |this, cx| Str::frozen(cx, this.1, &this.0);
    EncodedSymbol => |this, cx| state(cx).encoded_symbol(cx, this.1, &this.0);
    RegexpLiteral => |this, cx| regexp(cx, &[Str::new(cx, this.1, &this.0).into(), Value::int(this.2)])?;
    BigInteger => |this, cx| {
        let bytes: Vec<_> = this.digits.iter().flat_map(|digit| digit.to_le_bytes()).collect();
        let magnitude = IBig::from(UBig::from_le_bytes(&bytes));
        cx.integer(if this.is_negative { -magnitude } else { magnitude })
    };
}

/// The Proc of a Symbol. Its body never runs: rules see [`Function::symbol`] and call that method.
pub fn symbol_proc(cx: &mut Context, name: &Name) -> Result<Value> {
    let holder = symbol(cx, name);
    if let Some(known) = holder.property(cx, "proc") {
        return Ok(known);
    }
    let mut function = Function { symbol: Some(name.clone()), ..Function::new(Kind::Lambda) };
    (function.signature.required, function.signature.has_rest) = (1, true);
    function.signature.description = vec![("req", None), ("rest", None)];
    let inner = Lambda::builder(name.clone()).info(Arc::new(function)).hidden().body(Expr::nil());
    let maker = Prototype::from(Lambda::builder("to_proc").hidden().body(Expr::closure(inner, [Expr::nil()])));
    let maker = cx.instantiate(&maker, Value::NIL)?;
    let made = cx.call(maker, &[])?;
    holder.set_property(cx, "proc", made);
    Ok(made)
}

/// `[source, options]`
pub fn regexp(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let source = Str::of(cx, args[0]).expect("lowering passes a String");
    let regexp = Regexp::new(cx, Builtin::Regexp.module(cx), source, args[1].as_int().unwrap_or_default())?.value();
    regexp.freeze(cx);
    Ok(regexp)
}

pub fn copy_of_string(literal: Expr) -> Expr {
    let copy =
        |cx: &Context, args: &[Value]| Ok(args[0].downcast(cx).map_or(args[0], |text| Str(text).copy(cx).into()));
    Native::leaf("copy", copy).call([literal])
}

/// A new String of `parts`, which are texts and small Integers. The first is a text.
pub fn joined_strings(parts: Vec<Expr>) -> Expr {
    let join = Native::leaf("string", |cx, args| {
        let encoding = args[0].downcast::<Text>(cx).map_or(Encoding::UTF8, |text| text.encoding(cx));
        let is_plain = |text: &Gc<Text>| text.is_ascii(cx) || text.encoding(cx) == Encoding::UTF8;
        let lengths =
            args.iter().map(|part| part.downcast::<Text>(cx).filter(is_plain).map(|text| text.bytes(cx).len()));
        if let Some(length) = lengths.sum::<Option<usize>>().filter(|_| encoding == Encoding::UTF8) {
            cx.check_limits(length)?;
            let parts = args.iter().filter_map(|part| part.downcast::<Text>(cx)).map(|text| text.bytes(cx));
            return Ok(Text::from_parts(cx, Builtin::String.shape(cx), encoding, length, parts).into());
        }
        let mut joined = Builder::new(encoding);
        for &part in args {
            match part.downcast(cx) {
                Some(text) => joined.add_text(cx, Str(text))?,
                None => joined.add_ascii(cx, itoa::Buffer::new().format(part.as_int().unwrap_or_default()))?,
            }
        }
        Ok(joined.finish(cx).into())
    });
    join.call(parts)
}
