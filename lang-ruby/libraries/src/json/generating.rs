//! `JSON.generate`.

use dlr_library::json::{Escapes, quote};
use lang_ruby::prelude::*;

/// The settings of a `JSON::State`, and the text so far.
struct Generator {
    state: Value,
    output: Vec<u8>,
    /// How long the output may grow before the memory limit is asked again.
    reserved: usize,
    indent: Vec<u8>,
    key_separator: Vec<u8>,
    object_newline: Vec<u8>,
    array_newline: Vec<u8>,
    escapes: Escapes,
    max_depth: i64,
    depth: i64,
}

fn is_exactly(cx: &Context, value: Value, class: Builtin) -> bool {
    value.is_object() && value.shape().class(cx) == class.shape(cx).class(cx)
}

impl Generator {
    fn new(cx: &Context, state: Value) -> Self {
        let setting = |name| state.property(cx, name).unwrap_or_default();
        let text = |name| Str::of(cx, setting(name)).map_or(Vec::new(), |text| text.bytes(cx).to_vec());
        Self {
            state,
            output: Vec::with_capacity(256),
            reserved: 1 << 12,
            indent: text("@indent"),
            key_separator: [&text("@space_before")[..], b":", &text("@space")].concat(),
            object_newline: text("@object_nl"),
            array_newline: text("@array_nl"),
            escapes: Escapes {
                non_ascii: setting("@ascii_only").is_truthy(),
                delete: false,
                script: setting("@script_safe").is_truthy(),
            },
            max_depth: setting("@max_nesting").as_int().unwrap_or_default(),
            depth: setting("@depth").as_int().unwrap_or_default(),
        }
    }

    fn string(&mut self, cx: &mut Context, mut text: Str) -> Result<()> {
        let is_utf8 = text.encoding(cx) == dlr_core::Encoding::UTF8 && text.as_str(cx).is_some();
        if !text.is_ascii(cx) && !is_utf8 {
            text = send(cx, self.state, "__as_utf8", &[text.into()]).and_then(|converted| to_s(cx, converted))?;
        }
        quote(cx, &mut self.output, text.bytes(cx), self.escapes)
    }

    /// Starts an element of an object or an array, or with no comma ends the last.
    fn new_line(&mut self, has_comma: bool, is_in_object: bool) {
        self.output.extend(has_comma.then_some(b','));
        self.output.extend(if is_in_object { &self.object_newline } else { &self.array_newline });
        (0..self.depth).take_while(|_| !self.indent.is_empty()).for_each(|_| self.output.extend(&self.indent));
    }

    /// Writes `brackets` around what `elements` writes.
    fn container(
        &mut self,
        cx: &mut Context,
        (brackets, is_empty): (&[u8; 2], bool),
        elements: impl FnOnce(&mut Self, &mut Context) -> Result<()>,
    ) -> Result<()> {
        self.depth += 1;
        if self.max_depth > 0 && self.depth > self.max_depth {
            return Err(super::raised_by(cx, self.state, "__fail_nesting", &[Value::int(self.depth)]));
        }
        self.output.push(brackets[0]);
        elements(self, cx)?;
        self.depth -= 1;
        let newline = if brackets == b"{}" { &self.object_newline } else { &self.array_newline };
        if !is_empty && !newline.is_empty() {
            self.new_line(false, brackets == b"{}");
        }
        self.output.push(brackets[1]);
        Ok(())
    }

    fn array(&mut self, cx: &mut Context, list: Array) -> Result<()> {
        self.container(cx, (b"[]", list.is_empty(cx)), |this, cx| {
            let mut index = 0;
            while let Some(item) = list.item(cx, index) {
                this.new_line(index > 0, false);
                this.value(cx, item)?;
                index += 1;
            }
            Ok(())
        })
    }

    fn object(&mut self, cx: &mut Context, table: Hash) -> Result<()> {
        self.container(cx, (b"{}", table.is_empty(cx)), |this, cx| {
            let mut position = 0;
            while let Some(entry) = table.next_entry(cx, position) {
                this.new_line(position > 0, true);
                position = entry.position + 1;
                let key = entry.key.downcast(cx).map_or_else(|| to_s(cx, entry.key), |text| Ok(Str(text)))?;
                this.string(cx, key)?;
                this.output.extend(&this.key_separator);
                this.value(cx, entry.value)?;
            }
            Ok(())
        })
    }

    /// Writes a value as its built-in class would, or else as the state says.
    fn plain(&mut self, cx: &mut Context, value: Value) -> Result<()> {
        match value {
            Value::NIL => self.output.extend(b"null"),
            _ if let Some(truth) = value.as_bool() => self.output.extend(if truth { &b"true"[..] } else { b"false" }),
            _ if let Some(number) = value.as_int() => self.output.extend(itoa::Buffer::new().format(number).as_bytes()),
            _ if let Some(text) = Str::of(cx, value) => self.string(cx, text)?,
            _ if let Some(list) = Array::of(cx, value) => self.array(cx, list)?,
            _ if let Some(table) = Hash::of(cx, value) => self.object(cx, table)?,
            _ => self.delegated(cx, value)?,
        }
        Ok(())
    }

    fn delegated(&mut self, cx: &mut Context, value: Value) -> Result<()> {
        let text = match value.as_float() {
            Some(number) if number == 0.0 || (1e-4..1e15).contains(&number.abs()) => value,
            _ => send(cx, self.state, "__other", &[value, Value::int(self.depth)])?,
        };
        to_s(cx, text).map(|text| self.output.extend(text.bytes(cx)))
    }

    fn value(&mut self, cx: &mut Context, value: Value) -> Result<()> {
        cx.poll()?;
        if self.output.len() > self.reserved {
            self.reserved = self.output.len() + (1 << 12);
            cx.reserve(self.reserved)?;
        }
        let is_plain =
            || [Builtin::String, Builtin::Hash, Builtin::Array].iter().any(|&class| is_exactly(cx, value, class));
        if !value.is_object() || is_plain() { self.plain(cx, value) } else { self.delegated(cx, value) }
    }
}

#[natives]
pub mod functions {
    /// Unless `value` is to be taken `as_built_in`, an instance of a subclass is asked for its `to_json`.
    #[native]
    fn __generate(cx: &mut Context, _this: Value, value: Value, state: Value, as_built_in: bool) -> Result<Str> {
        let mut generator = Generator::new(cx, state);
        if as_built_in { generator.plain(cx, value) } else { generator.value(cx, value) }?;
        Ok(string(cx, generator.output))
    }
}
