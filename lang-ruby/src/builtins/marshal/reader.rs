//! `Marshal.load`.

use dlr_core::library::IBig;
use dlr_core::library::integer::UBig;
use dlr_core::{Encoding, List};

use super::{DETAIL, VERSION, helper};
use crate::builtins::encoding::{US_ASCII, table};
use crate::builtins::hash;
use crate::builtins::object::reflection::methods::instance_variable_set;
use crate::builtins::regexp::Regexp;
use crate::builtins::string::basics::interned;
use crate::builtins::string::basics::methods::replace;
use crate::builtins::string::builder::Bytes;
use crate::model::module::{Layout, allocate, display_name, inherits};
use crate::model::values::name_of;
use crate::prelude::*;
use crate::support::convert::{to_ary, to_hash, to_str};

struct Reader {
    /// A String, or something with `read`.
    source: Value,
    at: usize,
    objects: Array,
    symbols: Array,
    /// The classes found so far, by their paths.
    classes: Hash,
    /// The objects whose contents are still being read, which the filter must not see yet.
    unfinished: Array,
    filter: Value,
    freezes: bool,
}

/// What the tags before an object have said about it.
#[derive(Clone, Copy, Default)]
struct Wrappers {
    has_variables: bool,
    class: Option<Gc<Module>>,
    is_by_identity: bool,
    extensions: Option<Array>,
}

pub fn load(cx: &mut Context, source: Value, filter: Value, freezes: bool) -> Result<Value> {
    let [objects, symbols, unfinished] = [(); 3].map(|()| Array::new(cx, &[]));
    let mut reader = Reader { source, at: 0, objects, symbols, classes: Hash::new(cx), unfinished, filter, freezes };
    let version = [reader.byte(cx)?, reader.byte(cx)?];
    if version[0] != VERSION[0] || version[1] > VERSION[1] {
        let detail = format!("format version 4.8 required; {}.{} given", version[0], version[1]);
        return Err(type_error(cx, format!("incompatible marshal file format (can't be read)\n\t{detail}")));
    }
    reader.value(cx, Wrappers::default())
}

impl Reader {
    fn bytes(&mut self, cx: &mut Context, count: usize) -> Result<Bytes> {
        let (text, start) = match Str::of(cx, self.source) {
            Some(text) => (text, self.at),
            None => (helper(cx, "__read", &[self.source, cx.integer(count)]).and_then(|text| to_str(cx, text))?, 0),
        };
        self.at += count;
        let bytes = text.bytes(cx).get(start..start + count);
        bytes.map(Bytes::from_slice).ok_or_else(|| argument_error(cx, "marshal data too short"))
    }

    #[inline]
    fn byte(&mut self, cx: &mut Context) -> Result<u8> {
        let at_hand = Str::of(cx, self.source).and_then(|text| text.bytes(cx).get(self.at).copied());
        at_hand.inspect(|_| self.at += 1).map_or_else(|| self.bytes(cx, 1).map(|bytes| bytes[0]), Ok)
    }

    fn number(&mut self, cx: &mut Context) -> Result<i64> {
        Ok(match i64::from(self.byte(cx)? as i8) {
            0 => 0,
            count @ -4..=4 => {
                let digits = self.bytes(cx, count.unsigned_abs() as usize)?;
                digits.iter().rev().fold(count.min(0).signum(), |high, &low| high << 8 | i64::from(low))
            }
            small => small - 5 * small.signum(),
        })
    }

    fn length(&mut self, cx: &mut Context) -> Result<usize> {
        usize::try_from(self.number(cx)?).map_err(|_| argument_error(cx, "negative length in marshal data"))
    }

    fn text(&mut self, cx: &mut Context) -> Result<Str> {
        let bytes = self.length(cx).and_then(|length| self.bytes(cx, length))?;
        Ok(Str::new(cx, Encoding::BINARY, &bytes))
    }

    fn new_symbol(&mut self, cx: &mut Context, has_variables: bool) -> Result<Value> {
        let (text, position) = (self.text(cx)?, self.symbols.len(cx));
        self.symbols.push(cx, Value::NIL);
        if has_variables {
            self.variables(cx, text.into())?;
        }
        let symbol = send(cx, text.into(), "to_sym", &[])?;
        self.symbols.items_mut(cx)[position] = symbol;
        Ok(symbol)
    }

    fn known_symbol(&mut self, cx: &mut Context) -> Result<Value> {
        let known = self.length(cx).map(|number| self.symbols.item(cx, number))?;
        known.filter(|symbol| !symbol.is_nil()).ok_or_else(|| argument_error(cx, "bad symbol"))
    }

    fn symbol(&mut self, cx: &mut Context) -> Result<Value> {
        cx.poll()?;
        match self.byte(cx)? {
            b':' => self.new_symbol(cx, false),
            b';' => self.known_symbol(cx),
            b'I' if self.byte(cx)? == b':' => self.new_symbol(cx, true),
            other => Err(argument_error(cx, format!("dump format error for symbol(0x{other:x})"))),
        }
    }

    /// `kind` is `class`, `module` or `either`.
    fn find(cx: &mut Context, path: Value, kind: &str) -> Result<Gc<Module>> {
        let found = helper(cx, "__find", &[path, symbol(cx, kind)])?;
        found.downcast(cx).ok_or_else(|| wrong_argument(cx, found, "Module"))
    }

    fn class(&mut self, cx: &mut Context) -> Result<Gc<Module>> {
        let path = self.symbol(cx)?;
        if let Some(known) = hash::methods::get(cx, self.classes, path)?.downcast(cx) {
            return Ok(known);
        }
        let class = Self::find(cx, path, "class")?;
        self.classes.store(cx, path, class.into()).map(|()| class)
    }

    /// Names and values in turn.
    fn pairs(&mut self, cx: &mut Context) -> Result<Array> {
        let pairs = Array(List::with_capacity(cx, Builtin::Array.shape(cx), 8));
        for _ in 0..self.length(cx)? {
            let name = self.symbol(cx)?;
            pairs.push(cx, name);
            let value = self.value(cx, Wrappers::default())?;
            pairs.push(cx, value);
        }
        Ok(pairs)
    }

    fn variables(&mut self, cx: &mut Context, object: Value) -> Result<()> {
        for _ in 0..self.length(cx)? {
            let (symbol, value) = (self.symbol(cx)?, self.value(cx, Wrappers::default())?);
            let name = name_of(cx, symbol);
            match (&*name, Str::of(cx, object)) {
                ("E", Some(text)) => text.set_encoding(cx, if value.is_truthy() { Encoding::UTF8 } else { US_ASCII }),
                ("encoding", Some(text)) => {
                    let name = name_of(cx, value);
                    let unknown = || argument_error(cx, format!("encoding \"{name}\" is not registered"));
                    text.set_encoding(cx, table::named(&name).ok_or_else(unknown)?);
                }
                _ if name.starts_with('@') => _ = instance_variable_set(cx, object, name, value)?,
                (_, Some(text)) => text.value().set_property(cx, &format!("{DETAIL}{name}"), value),
                _ => _ = helper(cx, "__restore", &[object, symbol, value])?,
            }
        }
        Ok(())
    }

    /// Gives `object` the next number.
    fn start(&mut self, cx: &mut Context, object: Value) -> Value {
        self.objects.push(cx, object);
        self.unfinished.push(cx, object);
        object
    }

    fn start_instance(&mut self, cx: &mut Context, class: Gc<Module>, layout: Layout) -> Result<Value> {
        if class.get(cx).layout != layout {
            return Err(argument_error(cx, "dump format error (user class)"));
        }
        allocate(cx, class).map(|object| self.start(cx, object))
    }

    fn float(&mut self, cx: &mut Context) -> Result<Value> {
        let text = self.text(cx)?.to_string_lossy(cx);
        Ok(cx.float(text.split('\0').next().and_then(|digits| digits.parse().ok()).unwrap_or_default()))
    }

    fn big_integer(&mut self, cx: &mut Context) -> Result<Value> {
        let is_negative = self.byte(cx)? == b'-';
        let digits = self.length(cx).and_then(|length| self.bytes(cx, length * 2))?;
        let magnitude = IBig::from(UBig::from_le_bytes(&digits));
        Ok(cx.integer(if is_negative { -magnitude } else { magnitude }))
    }

    fn array(&mut self, cx: &mut Context, wrappers: Wrappers) -> Result<Value> {
        let length = self.length(cx)?;
        let object = match wrappers.class {
            Some(class) => self.start_instance(cx, class, Layout::List)?,
            // The length may be a lie.
            None => self.start(cx, List::with_capacity(cx, Builtin::Array.shape(cx), length.min(256)).into()),
        };
        let list = to_ary(cx, object)?;
        (0..length).try_for_each(|_| self.value(cx, Wrappers::default()).map(|item| list.push(cx, item)))?;
        Ok(object)
    }

    fn hash(&mut self, cx: &mut Context, wrappers: Wrappers, has_default: bool) -> Result<Value> {
        let object = self.start_instance(cx, wrappers.class.unwrap_or(Builtin::Hash.module(cx)), Layout::Table)?;
        let table = to_hash(cx, object)?;
        if wrappers.is_by_identity {
            send(cx, object, "compare_by_identity", &[])?;
        }
        for _ in 0..self.length(cx)? {
            let (key, value) = (self.value(cx, Wrappers::default())?, self.value(cx, Wrappers::default())?);
            table.store(cx, key, value)?;
        }
        if has_default {
            let default = self.value(cx, Wrappers::default())?;
            send(cx, object, "default=", &[default])?;
        }
        Ok(object)
    }

    /// A Regexp, a class or what `_load` makes: things that are made from a text once it has its variables.
    fn made_from_text(&mut self, cx: &mut Context, tag: u8, wrappers: Wrappers) -> Result<Value> {
        let class = if tag == b'u' { Some(self.class(cx)?) } else { wrappers.class };
        let (text, position) = (self.text(cx)?, self.objects.len(cx));
        let options = if tag == b'/' { self.byte(cx)? } else { 0 };
        if tag != b'u' {
            self.objects.push(cx, Value::NIL);
        }
        if wrappers.has_variables {
            self.variables(cx, text.into())?;
        }
        let object = match (tag, class) {
            (b'u', Some(class)) => {
                return helper(cx, "__user_load", &[class.into(), text.into()]).map(|made| self.start(cx, made));
            }
            (b'/', Some(class)) if !inherits(cx, class, Builtin::Regexp.module(cx)) => {
                return Err(argument_error(cx, "dump format error (user class)"));
            }
            (b'/', _) => Regexp::new(cx, class.unwrap_or(Builtin::Regexp.module(cx)), text, options.into())?.into(),
            (b'c', _) => Self::find(cx, text.into(), "class")?.into(),
            _ => Self::find(cx, text.into(), if tag == b'm' { "module" } else { "either" })?.into(),
        };
        helper(cx, "__copy_variables", &[text.into(), object])?;
        self.objects.items_mut(cx)[position] = object;
        self.unfinished.push(cx, object);
        Ok(object)
    }

    /// An object that Ruby code fills: by `marshal_load`, from members, or from variables.
    fn instance(&mut self, cx: &mut Context, tag: u8, wrappers: Wrappers) -> Result<Value> {
        let class = self.class(cx)?;
        if tag == b'o' && !matches!(class.get(cx).layout, Layout::Instance | Layout::Exception | Layout::Range) {
            return Err(argument_error(
                cx,
                format!("dump format error ({} is not a plain object)", display_name(cx, class)),
            ));
        }
        let object = allocate(cx, class).map(|object| self.start(cx, object))?;
        self.extend(cx, object, wrappers)?;
        let is_only_variables = class.get(cx).layout == Layout::Instance
            && ![Builtin::IO, Builtin::Set].iter().any(|special| inherits(cx, class, special.module(cx)));
        let (method, contents) = match tag {
            b'o' if is_only_variables => return self.variables(cx, object).map(|()| object),
            b'U' => ("__user_fill", self.value(cx, Wrappers::default())?),
            b'S' => ("__fill_record", self.pairs(cx)?.into()),
            _ => ("__fill", self.pairs(cx)?.into()),
        };
        helper(cx, method, &[object, contents]).map(|_| object)
    }

    fn extend(&self, cx: &mut Context, object: Value, wrappers: Wrappers) -> Result<()> {
        wrappers.extensions.map_or(Ok(()), |modules| helper(cx, "__extend", &[object, modules.into()]).map(drop))
    }

    fn object(&mut self, cx: &mut Context, tag: u8, mut wrappers: Wrappers) -> Result<Value> {
        let class = |cx: &Context, base: Builtin| wrappers.class.unwrap_or(base.module(cx));
        let object = match tag {
            b'f' => self.float(cx).map(|number| self.start(cx, number))?,
            b'l' => self.big_integer(cx).map(|number| self.start(cx, number))?,
            b'"' if wrappers.class.is_none() => self.text(cx).map(|text| self.start(cx, text.into()))?,
            b'"' => {
                let (object, text) =
                    (self.start_instance(cx, class(cx, Builtin::String), Layout::Text)?, self.text(cx)?);
                let own = to_str(cx, object)?;
                replace(cx, own, text)?.into()
            }
            b'[' => self.array(cx, wrappers)?,
            b'{' | b'}' => self.hash(cx, wrappers, tag == b'}')?,
            b'/' | b'c' | b'm' | b'M' | b'u' => {
                let object = self.made_from_text(cx, tag, wrappers)?;
                wrappers.has_variables = false;
                object
            }
            b'o' | b'S' | b'U' => self.instance(cx, tag, wrappers)?,
            b'd' => return Err(type_error(cx, "dlr cannot load the data of a C extension")),
            _ => return Err(argument_error(cx, format!("dump format error(0x{tag:x})"))),
        };
        if wrappers.has_variables {
            self.variables(cx, object)?;
        }
        self.unfinished.pop(cx);
        self.extend(cx, object, wrappers).and_then(|()| self.frozen(cx, object))
    }

    fn frozen(&mut self, cx: &mut Context, object: Value) -> Result<Value> {
        if !object.is_object() || object.is::<Module>(cx) || object.is_integer(cx) || object.as_float().is_some() {
            return Ok(object);
        }
        let is_always_frozen =
            is_a(cx, object, Builtin::Data.module(cx)) || real_class(cx, object) == Builtin::Range.module(cx);
        match Str::of(cx, object) {
            Some(text) if self.freezes && object.shape() == Builtin::String.shape(cx) => Ok(interned(cx, text)),
            _ if self.freezes || is_always_frozen => {
                object.freeze(cx);
                Ok(object)
            }
            _ => Ok(object),
        }
    }

    fn value(&mut self, cx: &mut Context, mut wrappers: Wrappers) -> Result<Value> {
        cx.poll()?;
        let value = match self.byte(cx)? {
            b'0' => Value::NIL,
            b'T' => Value::TRUE,
            b'F' => Value::FALSE,
            b'i' => Value::int(self.number(cx)?),
            b':' => self.new_symbol(cx, wrappers.has_variables)?,
            b';' => return self.known_symbol(cx),
            b'@' => {
                let known = self.length(cx).map(|number| self.objects.item(cx, number))?;
                let known = known.ok_or_else(|| argument_error(cx, "dump format error (unlinked)"))?;
                if self.filter.is_nil() || self.unfinished.items(cx).contains(&known) {
                    return Ok(known);
                }
                known
            }
            b'I' => return self.value(cx, Wrappers { has_variables: true, ..wrappers }),
            b'C' => {
                match self.class(cx)? {
                    class if class == Builtin::Hash.module(cx) => wrappers.is_by_identity = true,
                    class => wrappers.class = Some(class),
                }
                return self.value(cx, wrappers);
            }
            b'e' => {
                let module = self.symbol(cx).and_then(|path| Self::find(cx, path, "module"))?;
                wrappers.extensions.get_or_insert_with(|| Array::new(cx, &[])).push(cx, module.into());
                return self.value(cx, wrappers);
            }
            tag => self.object(cx, tag, wrappers)?,
        };
        if self.filter.is_nil() { Ok(value) } else { send(cx, self.filter, "call", &[value]) }
    }
}
