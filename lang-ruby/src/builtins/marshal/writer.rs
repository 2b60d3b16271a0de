//! `Marshal.dump`.

use dlr_core::library::float::Digits;
use dlr_core::library::integer;
use dlr_core::{Encoding, FastMap};
use smallvec::{SmallVec, smallvec};

use super::{DETAIL, VERSION, helper};
use crate::binders::arguments::RUBY2_KEYWORDS;
use crate::builtins::encoding::{Described, US_ASCII, symbol_encoding};
use crate::builtins::numeric::integer::magnitude;
use crate::builtins::object::reflection::is_visible_variable;
use crate::builtins::regexp::Regexp;
use crate::model::module::{class_name, display_name, own_ancestors};
use crate::prelude::*;
use crate::support::calls::responds;
use crate::support::convert::{to_ary, to_str};

struct Writer {
    bytes: Vec<u8>,
    /// The numbers that later references use. Everything in them is also in `kept`.
    objects: FastMap<Value, usize>,
    symbols: FastMap<Value, usize>,
    floats: FastMap<u64, Value>,
    encoding_names: FastMap<Encoding, Value>,
    kept: Array,
    /// The name of the variable that says whether a text is UTF-8 or ASCII.
    encoding_flag: Value,
    /// How much deeper it may go; negative for no limit.
    depth: i64,
}

pub fn dump(cx: &mut Context, object: Value, depth: i64) -> Result<Vec<u8>> {
    let (objects, symbols, floats, encoding_names) = Default::default();
    let (bytes, kept, encoding_flag) = (VERSION.into(), Array::new(cx, &[]), symbol(cx, "E"));
    let mut writer = Writer { bytes, objects, symbols, floats, encoding_names, kept, encoding_flag, depth };
    writer.value(cx, object).map(|()| writer.bytes)
}

fn float_text(number: f64) -> String {
    let sign = if number.is_sign_negative() { "-" } else { "" };
    match number {
        _ if number.is_nan() => "nan".into(),
        _ if number.is_infinite() => format!("{sign}inf"),
        0.0 => format!("{sign}0"),
        _ => match Digits::shortest(number) {
            digits if (-3..=digits.digits.len() as i32).contains(&digits.point) => {
                format!("{sign}{}", digits.positional(""))
            }
            _ => format!("{number:e}"),
        },
    }
}

impl Writer {
    fn length(&mut self, number: i64) {
        match number {
            0 => self.bytes.push(0),
            -123..=122 => self.bytes.push((number + 5 * number.signum()) as u8),
            _ => {
                let count = (1..4).find(|count| matches!(number >> (8 * count), 0 | -1)).unwrap_or(4);
                self.bytes.push((count * number.signum()) as u8);
                self.bytes.extend(&number.to_le_bytes()[..count as usize]);
            }
        }
    }

    fn text(&mut self, bytes: &[u8]) {
        self.length(bytes.len() as i64);
        self.bytes.extend(bytes);
    }

    fn tagged(&mut self, tag: u8, number: usize) {
        self.bytes.push(tag);
        self.length(number as i64);
    }

    fn remember(&mut self, cx: &mut Context, object: Value) {
        self.kept.push(cx, object);
        let number = self.objects.len();
        // A number that is written out again still takes a place.
        self.objects.insert(if object.is_int() { Value::int(number as i64) } else { object }, number);
    }

    fn symbol(&mut self, cx: &mut Context, symbol: Value) -> Result<()> {
        if let Some(&number) = self.symbols.get(&symbol) {
            self.tagged(b';', number);
            return Ok(());
        }
        let Some(text) = symbol.downcast::<Text>(cx) else { return Err(wrong_argument(cx, symbol, "Symbol")) };
        self.kept.push(cx, symbol);
        self.symbols.insert(symbol, self.symbols.len());
        let encoding = Some(symbol_encoding(cx, text)).filter(|&encoding| encoding != US_ASCII);
        let variables = self.variables(cx, Value::NIL, encoding);
        self.bytes.extend(if variables.is_empty(cx) { &b":"[..] } else { b"I:" });
        self.text(text.bytes(cx));
        self.trailing_variables(cx, variables)
    }

    fn path(cx: &mut Context, module: Gc<Module>) -> Result<Value> {
        let kind = if module.get(cx).is_class { "class" } else { "module" };
        if !module.get(cx).has_permanent_name {
            return Err(type_error(cx, format!("can't dump anonymous {kind} {}", display_name(cx, module))));
        }
        Ok(symbol(cx, &display_name(cx, module)))
    }

    fn class(&mut self, cx: &mut Context, tag: u8, object: Value) -> Result<()> {
        self.bytes.push(tag);
        Self::path(cx, real_class(cx, object)).and_then(|path| self.symbol(cx, path))
    }

    /// The modules that `object` has been extended with.
    fn extensions(&mut self, cx: &mut Context, object: Value) -> Result<()> {
        let class = class_of(cx, object);
        if class.get(cx).attached.is_none() {
            return Ok(());
        }
        if !class.get(cx).methods.is_empty(cx) && helper(cx, "__has_own_methods?", &[class.into()])?.is_truthy()
            || class.shape().property_names(cx).iter().any(|name| is_visible_variable(name))
        {
            return Err(type_error(cx, "singleton can't be dumped"));
        }
        for module in own_ancestors(cx, class).filter(|&module| module != class).collect::<Vec<_>>() {
            self.bytes.push(b'e');
            Self::path(cx, module).and_then(|path| self.symbol(cx, path))?;
        }
        Ok(())
    }

    /// Names and values in turn: the `encoding`, then the variables of `object`.
    fn variables(&mut self, cx: &mut Context, object: Value, encoding: Option<Encoding>) -> Array {
        let mut pairs: SmallVec<[Value; 16]> = match encoding {
            None | Some(Encoding::BINARY) => SmallVec::new(),
            Some(encoding @ (Encoding::UTF8 | US_ASCII)) => {
                smallvec![self.encoding_flag, (encoding == Encoding::UTF8).into()]
            }
            Some(other) => {
                let fresh = || Str::new(cx, Encoding::BINARY, other.name().as_bytes()).into();
                let name = *self.encoding_names.entry(other).or_insert_with(fresh);
                self.kept.push(cx, name);
                smallvec![symbol(cx, "encoding"), name]
            }
        };
        for name in object.shape().property_names(cx) {
            let shown = match name.strip_prefix(DETAIL) {
                None if name == RUBY2_KEYWORDS => "K",
                None if !is_visible_variable(&name) => continue,
                detail => detail.unwrap_or(&name),
            };
            pairs.extend([symbol(cx, shown), object.property(cx, &name).unwrap_or_default()]);
        }
        Array::new(cx, &pairs)
    }

    fn each(&mut self, cx: &mut Context, values: Array) -> Result<()> {
        (0..values.len(cx)).try_for_each(|index| self.value(cx, values.item(cx, index).unwrap_or_default()))
    }

    fn pairs(&mut self, cx: &mut Context, pairs: Array) -> Result<()> {
        self.length(pairs.len(cx) as i64 / 2);
        // Names and encodings do not count toward the depth.
        self.depth += i64::from(self.depth == 0);
        self.each(cx, pairs)
    }

    fn trailing_variables(&mut self, cx: &mut Context, variables: Array) -> Result<()> {
        if variables.is_empty(cx) { Ok(()) } else { self.pairs(cx, variables) }
    }

    /// An instance of `base` or a subclass, which `body` writes, with its variables.
    fn wrapped(
        &mut self,
        cx: &mut Context,
        (object, base, encoding): (Value, Option<Builtin>, Option<Encoding>),
        body: impl FnOnce(&mut Self, &mut Context) -> Result<()>,
    ) -> Result<()> {
        let variables = self.variables(cx, object, encoding);
        self.bytes.extend((!variables.is_empty(cx)).then_some(b'I'));
        self.extensions(cx, object)?;
        if base.is_some_and(|base| base.module(cx) != real_class(cx, object)) {
            self.class(cx, b'C', object)?;
        }
        body(self, cx).and_then(|()| self.trailing_variables(cx, variables))
    }

    fn big_integer(&mut self, cx: &Context, number: Value) {
        let mut digits = magnitude(cx, number).to_le_bytes().into_vec();
        digits.resize(digits.len().next_multiple_of(2), 0);
        self.bytes.push(b'l');
        self.tagged(if integer::is_negative(cx, number) { b'-' } else { b'+' }, digits.len() / 2);
        self.bytes.extend(digits);
    }

    fn hash(&mut self, cx: &mut Context, table: Hash) -> Result<()> {
        let default = if table.has_default(cx) { helper(cx, "__default", &[table.into()])? } else { Value::NIL };
        if table.is_by_identity(cx) {
            self.bytes.push(b'C');
            self.symbol(cx, symbol(cx, "Hash"))?;
        }
        self.tagged(if default.is_nil() { b'{' } else { b'}' }, table.len(cx));
        let contents = table.entries(cx).flat_map(|entry| [entry.key, entry.value]);
        self.each(cx, Array::collect(cx, contents.chain(Some(default).filter(|default| !default.is_nil()))))
    }

    /// What `_dump` makes of `object`.
    fn user_text(&mut self, cx: &mut Context, object: Value) -> Result<()> {
        let data = send(cx, object, "_dump", &[Value::int(self.depth.max(-1))])?;
        let data = Str::of(cx, data).ok_or_else(|| type_error(cx, "_dump() must return string"))?;
        let variables = self.variables(cx, data.into(), Some(data.encoding(cx)));
        self.bytes.extend((!variables.is_empty(cx)).then_some(b'I'));
        self.class(cx, b'u', object)?;
        self.text(data.bytes(cx));
        self.trailing_variables(cx, variables).map(|()| self.remember(cx, object))
    }

    /// A Struct, a Data, or an object that is its variables.
    fn record(&mut self, cx: &mut Context, object: Value) -> Result<()> {
        let own = helper(cx, "__contents", &[object]).and_then(|pairs| to_ary(cx, pairs))?;
        if [Builtin::Struct, Builtin::Data].iter().any(|class| is_a(cx, object, class.module(cx))) {
            return self
                .wrapped(cx, (object, None, None), |this, cx| this.class(cx, b'S', object).and(this.pairs(cx, own)));
        }
        let variables = self.variables(cx, object, None);
        own.append(cx, variables.0);
        self.extensions(cx, object)?;
        self.class(cx, b'o', object)?;
        self.pairs(cx, own)
    }

    fn object(&mut self, cx: &mut Context, object: Value) -> Result<()> {
        if crate::interop::is_foreign(cx, object) {
            return Err(type_error(cx, format!("no _dump_data is defined for class {}", class_name(cx, object))));
        }
        let is_number = object.as_float().is_some() || object.is_integer(cx);
        let has_own_form = !is_number && responds(cx, object, "marshal_dump", true)?;
        if !is_number && !has_own_form && responds(cx, object, "_dump", true)? {
            return self.user_text(cx, object);
        }
        self.remember(cx, object);
        if has_own_form {
            let form = send(cx, object, "marshal_dump", &[])?;
            self.class(cx, b'U', object)?;
            self.value(cx, form)
        } else if let Some(number) = object.as_float() {
            self.bytes.push(b'f');
            self.text(float_text(number).as_bytes());
            Ok(())
        } else if is_number {
            self.big_integer(cx, object);
            Ok(())
        } else {
            self.container(cx, object)
        }
    }

    fn container(&mut self, cx: &mut Context, object: Value) -> Result<()> {
        if let Some(text) = Str::of(cx, object) {
            self.wrapped(cx, (object, Some(Builtin::String), Some(text.encoding(cx))), |this, cx| {
                this.bytes.push(b'"');
                this.text(text.bytes(cx));
                Ok(())
            })
        } else if let Some(list) = Array::of(cx, object) {
            self.wrapped(cx, (object, Some(Builtin::Array), None), |this, cx| {
                this.tagged(b'[', list.len(cx));
                this.each(cx, list)
            })
        } else if let Some(table) = Hash::of(cx, object) {
            self.wrapped(cx, (object, Some(Builtin::Hash), None), |this, cx| this.hash(cx, table))
        } else if let Some(regexp) = object.downcast::<Regexp>(cx) {
            self.wrapped(cx, (object, Some(Builtin::Regexp), Some(regexp.get(cx).encoding)), |this, cx| {
                this.bytes.push(b'/');
                this.text(regexp.get(cx).source.bytes(cx));
                this.bytes.push(regexp.get(cx).options as u8);
                Ok(())
            })
        } else if let Some(module) = object.downcast::<Module>(cx) {
            if module.get(cx).attached.is_some() {
                return Err(type_error(cx, "singleton class can't be dumped"));
            }
            let path =
                Self::path(cx, module).and_then(|path| to_s(cx, path)).and_then(|path| to_str(cx, path.into()))?;
            let variables = self.variables(cx, Value::NIL, (!path.is_ascii(cx)).then(|| path.encoding(cx)));
            self.bytes.extend((!variables.is_empty(cx)).then_some(b'I'));
            self.bytes.push(if module.get(cx).is_class { b'c' } else { b'm' });
            self.text(path.bytes(cx));
            self.trailing_variables(cx, variables)
        } else {
            self.record(cx, object)
        }
    }

    fn value(&mut self, cx: &mut Context, mut value: Value) -> Result<()> {
        if self.depth == 0 {
            return Err(argument_error(cx, "exceed depth limit"));
        }
        cx.poll().and_then(|()| cx.reserve(self.bytes.len()))?;
        if let Some(number) = value.as_float() {
            value = *self.floats.entry(number.to_bits()).or_insert(value);
        }
        match (value, value.as_int()) {
            (Value::NIL, _) => self.bytes.push(b'0'),
            (Value::TRUE, _) => self.bytes.push(b'T'),
            (Value::FALSE, _) => self.bytes.push(b'F'),
            (_, Some(small @ -0x4000_0000..0x4000_0000)) => self.tagged(b'i', small as usize),
            _ if is_symbol(cx, value) => self.symbol(cx, value)?,
            (_, None) if let Some(&number) = self.objects.get(&value) => self.tagged(b'@', number),
            _ => {
                let depth = self.depth;
                self.depth -= 1;
                self.object(cx, value)?;
                self.depth = depth;
            }
        }
        Ok(())
    }
}
