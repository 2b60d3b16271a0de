//! `_csv`: reading and writing one row. `python/_csv.py` adds dialects, and the reader and writer objects.

use lang_python::import::ModuleDef;
use lang_python::objects::float;
use lang_python::objects::str::{from_utf8, points};
use lang_python::prelude::*;

const MINIMAL: i64 = 0;
const ALL: i64 = 1;
const NONNUMERIC: i64 = 2;
const NONE: i64 = 3;
const STRINGS: i64 = 4;
const NOTNULL: i64 = 5;
const CR: u32 = b'\r' as u32;
const LF: u32 = b'\n' as u32;
const SPACE: u32 = b' ' as u32;

pub static MODULE: ModuleDef = ModuleDef::native("_csv", &[]).classes(&[&FORMAT]).constants(&[
    ("QUOTE_MINIMAL", MINIMAL),
    ("QUOTE_ALL", ALL),
    ("QUOTE_NONNUMERIC", NONNUMERIC),
    ("QUOTE_NONE", NONE),
    ("QUOTE_STRINGS", STRINGS),
    ("QUOTE_NOTNULL", NOTNULL),
]);
static FORMAT: TypeDef = TypeDef::new("_Format", storage::<Format>, &[methods::NATIVES]).module("_csv").sealed();

#[derive(Clone, Copy, Trace)]
struct Format {
    delimiter: u32,
    quote: Option<u32>,
    escape: Option<u32>,
    terminator: Str,
    quoting: i64,
    doubles_quotes: bool,
    skips_space: bool,
    is_strict: bool,
    /// A bit for each ASCII character that means nothing in this dialect.
    #[trace(skip)]
    ordinary: [u64; 2],
    /// How many lines have been read.
    lines: usize,
}

fn error(cx: &mut Context, message: impl AsRef<str>) -> Error {
    ops::library_error(cx, "_csv", "Error", message)
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    BeforeRow,
    BeforeField,
    Plain,
    Quoted,
    AfterQuote,
    Escaped { is_quoted: bool },
    AfterEscapedBreak,
    AfterRow,
}

struct Row {
    format: Format,
    place: Place,
    fields: Gc<List>,
    field: Vec<u8>,
    length: usize,
    limit: usize,
    is_quoted: bool,
}

impl Row {
    fn add(&mut self, cx: &mut Context, point: u32, next: Place) -> Result<Place> {
        self.length += 1;
        points::push(&mut self.field, point);
        if self.length > self.limit {
            Err(error(cx, format!("field larger than field limit ({})", self.limit)))
        } else {
            Ok(next)
        }
    }

    fn end_field(&mut self, cx: &mut Context, next: Place) -> Result<Place> {
        let text = from_utf8(cx, &self.field);
        let value = match (std::mem::take(&mut self.is_quoted), self.field.is_empty(), self.format.quoting) {
            (false, true, NOTNULL | STRINGS) => Value::NIL,
            (false, false, NONNUMERIC | STRINGS) => ops::call(cx, float::FLOAT.class(cx).into(), &[text])?,
            _ => text,
        };
        self.fields.push(cx, value);
        self.field.clear();
        self.length = 0;
        Ok(next)
    }

    fn take_line(&mut self, cx: &mut Context, mut line: &[u8]) -> Result<()> {
        while let Some((span, point)) = points::spans(line).next() {
            self.place = self.step(cx, Some(point))?;
            line = &line[span.end..];
            if matches!(self.place, Place::Plain | Place::Quoted) {
                let allowed = line.iter().take(self.limit.saturating_sub(self.length));
                let (run, rest) = line.split_at(allowed.take_while(|&&byte| self.format.is_ordinary(byte)).count());
                self.field.extend_from_slice(run);
                (self.length, line) = (self.length + run.len(), rest);
            }
        }
        self.step(cx, None).map(|place| self.place = place)
    }

    /// Takes a character, or `None` at the end of a line.
    fn step(&mut self, cx: &mut Context, unit: Option<u32>) -> Result<Place> {
        let Format { delimiter, escape, doubles_quotes, skips_space, is_strict, .. } = self.format;
        let quote = self.format.quote.filter(|_| self.format.quoting != NONE);
        match (self.place, unit) {
            (Place::BeforeRow | Place::AfterRow, None) => Ok(Place::BeforeRow),
            (Place::BeforeRow | Place::AfterRow, Some(CR | LF)) => Ok(Place::AfterRow),
            (Place::AfterRow, _) => Err(error(
                cx,
                "new-line character seen in unquoted field - do you need to open the file with newline=''?",
            )),
            (Place::Escaped { is_quoted: true }, _) => self.add(cx, unit.unwrap_or(LF), Place::Quoted),
            (Place::Escaped { .. }, Some(point @ (CR | LF))) => self.add(cx, point, Place::AfterEscapedBreak),
            (Place::Escaped { .. }, _) => self.add(cx, unit.unwrap_or(LF), Place::Plain),
            (Place::Quoted | Place::AfterEscapedBreak, None) => Ok(self.place),
            (Place::Quoted, _) if unit == escape => Ok(Place::Escaped { is_quoted: true }),
            (Place::Quoted, _) if unit == quote => Ok(if doubles_quotes { Place::AfterQuote } else { Place::Plain }),
            (Place::Quoted, Some(point)) => self.add(cx, point, Place::Quoted),
            (_, None) => self.end_field(cx, Place::BeforeRow),
            (_, Some(CR | LF)) => self.end_field(cx, Place::AfterRow),
            (Place::AfterQuote, Some(point)) if unit == quote => self.add(cx, point, Place::Quoted),
            (Place::BeforeRow | Place::BeforeField, _) if unit == quote => {
                self.is_quoted = true;
                Ok(Place::Quoted)
            }
            (Place::BeforeRow | Place::BeforeField, Some(SPACE)) if skips_space => Ok(Place::BeforeField),
            (_, Some(point)) if point == delimiter => self.end_field(cx, Place::BeforeField),
            (Place::AfterQuote, _) if is_strict => {
                let [delimiter, quote] =
                    [delimiter, quote.unwrap_or(0)].map(|point| char::from_u32(point).unwrap_or_default());
                Err(error(cx, format!("'{delimiter}' expected after '{quote}'")))
            }
            (place, _) if unit == escape && place != Place::AfterQuote => Ok(Place::Escaped { is_quoted: false }),
            (_, Some(point)) => self.add(cx, point, Place::Plain),
        }
    }
}

impl Format {
    #[inline]
    fn is_ordinary(&self, byte: u8) -> bool {
        self.ordinary.get(usize::from(byte / 64)).is_some_and(|bits| bits >> (byte % 64) & 1 == 1)
    }

    fn write_field(&self, cx: &mut Context, out: &mut Vec<u8>, field: Value, is_alone: bool) -> Result<()> {
        let mut is_quoted = match self.quoting {
            ALL => true,
            NONNUMERIC => !ops::is_number(cx, field),
            STRINGS => Str::of(cx, field).is_some(),
            NOTNULL => !field.is_nil(),
            _ => false,
        };
        let text = if field.is_nil() {
            Str::new(cx, "")
        } else {
            Str::of(cx, field).map_or_else(|| ops::to_str(cx, field), Ok)?
        };
        if text.bytes(cx).is_empty() && (is_alone || self.delimiter == SPACE && self.skips_space) {
            if self.quoting == NONE || field.is_nil() && matches!(self.quoting, STRINGS | NOTNULL) {
                return Err(error(
                    cx,
                    if is_alone {
                        "single empty field record must be quoted"
                    } else {
                        "empty field must be quoted if delimiter is a space and skipinitialspace is true"
                    },
                ));
            }
            is_quoted = true;
        }
        if !is_quoted && text.bytes(cx).iter().all(|&byte| self.is_ordinary(byte)) {
            out.extend_from_slice(text.bytes(cx));
            return cx.reserve(out.len());
        }
        let mut body = Vec::with_capacity(text.bytes(cx).len() + 4);
        for point in cx.collect_checked(text.points(cx))? {
            cx.check_stop()?;
            let (is_quote, is_escape) = (Some(point) == self.quote, Some(point) == self.escape);
            if is_quote
                || is_escape
                || [self.delimiter, CR, LF].contains(&point)
                || self.terminator.points(cx).any(|it| it == point)
            {
                let is_escaped = self.quoting == NONE || is_escape || is_quote && !self.doubles_quotes;
                if is_escaped {
                    points::push(
                        &mut body,
                        self.escape.ok_or_else(|| error(cx, "need to escape, but no escapechar set"))?,
                    );
                } else if is_quote {
                    points::push(&mut body, point);
                }
                is_quoted |= !is_escaped;
            }
            points::push(&mut body, point);
        }
        let quote = points::encode(self.quote.filter(|_| is_quoted));
        out.extend([&quote[..], &body, &quote].concat());
        cx.reserve(out.len())
    }
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &mut Context, _class: Value, dialect: Value) -> Result<Value> {
        let mut get = |name| ops::get_attr(cx, dialect, name);
        let (characters, terminator, quoting) =
            ([get("delimiter")?, get("quotechar")?, get("escapechar")?], get("lineterminator")?, get("quoting")?);
        let [doubles_quotes, skips_space, is_strict] =
            [get("doublequote")?, get("skipinitialspace")?, get("strict")?].map(|flag| flag == Value::TRUE);
        let [delimiter, quote, escape] = characters.map(|character| Str::of(cx, character)?.only_point(cx));
        let (terminator, quoting) = (Str::from_value(cx, terminator)?, i64::from_value(cx, quoting)?);
        let special = [delimiter, quote, escape, Some(CR), Some(LF)].into_iter().flatten().chain(terminator.points(cx));
        let ordinary = !special.fold(0, |bits, point| bits | 1_u128.checked_shl(point).unwrap_or(0));
        Ok(FORMAT.alloc(
            cx,
            Format {
                delimiter: delimiter.unwrap_or(0),
                quote,
                escape,
                terminator,
                quoting,
                doubles_quotes,
                skips_space,
                is_strict,
                ordinary: [ordinary as u64, (ordinary >> 64) as u64],
                lines: 0,
            },
        ))
    }

    #[native(getter)]
    fn lines(cx: &Context, this: Gc<Format>) -> usize {
        this.get(cx).lines
    }

    /// The next row from an iterator of lines, or `None` at its end.
    #[native]
    fn read(cx: &mut Context, this: Gc<Format>, lines: Value, limit: i64) -> Result<Option<Gc<List>>> {
        let fields = List::new(cx, lang_python::objects::list::LIST.shape(cx), &[]);
        let mut row = Row {
            format: *this.get(cx),
            place: Place::BeforeRow,
            fields,
            field: Vec::with_capacity(64),
            length: 0,
            limit: limit.max(0) as usize,
            is_quoted: false,
        };
        while let Some(line) = ops::next(cx, lines)? {
            let Some(line) = Str::of(cx, line) else {
                return Err(error(
                    cx,
                    format!(
                        "iterator should return strings, not {} (the file should be opened in text mode)",
                        type_name(cx, line)
                    ),
                ));
            };
            this.get_mut(cx).lines += 1;
            let line = line.bytes(cx).to_vec();
            row.take_line(cx, &line)?;
            if row.place == Place::BeforeRow {
                return Ok(Some(fields));
            }
        }
        if row.field.is_empty() && row.place != Place::Quoted {
            return Ok(None);
        }
        if row.format.is_strict {
            return Err(error(cx, "unexpected end of data"));
        }
        row.end_field(cx, Place::BeforeRow).map(|_| Some(fields))
    }

    /// The line for a row.
    #[native]
    fn write(cx: &mut Context, this: Gc<Format>, row: Value) -> Result<Value> {
        if !ops::is_iterable(cx, row) {
            return Err(error(cx, format!("iterable expected, not {}", type_name(cx, row))));
        }
        let (format, fields, mut out) = (*this.get(cx), ops::collect(cx, row)?, Vec::with_capacity(128));
        for index in 0..fields.len(cx) {
            if index > 0 {
                points::push(&mut out, format.delimiter);
            }
            format.write_field(cx, &mut out, fields.items(cx)[index], fields.len(cx) == 1)?;
        }
        out.extend_from_slice(format.terminator.bytes(cx));
        Ok(from_utf8(cx, &out))
    }
}
