//! YAML's syntax. What its nodes mean is in `lib/psych`.

use lang_ruby::prelude::*;
use saphyr_parser::{Event, Parser, ScalarStyle, Tag};

fn tag_name(cx: &Context, tag: Option<&Tag>) -> Value {
    tag.map_or(Value::NIL, |tag| string(cx, format!("{}{}", tag.handle, tag.suffix)).into())
}

/// A kind, then for a node its anchor's number and its tag, then for a scalar its text and whether that is plain.
fn describe(cx: &Context, event: Event) -> Option<Array> {
    let node = |kind, anchor: usize, tag| vec![symbol(cx, kind), cx.integer(anchor), tag_name(cx, tag)];
    let parts = match event {
        Event::Scalar(text, style, anchor, tag) => [
            node("scalar", anchor, tag.as_deref()),
            vec![string(cx, &*text).into(), (style == ScalarStyle::Plain).into()],
        ]
        .concat(),
        Event::SequenceStart(anchor, tag) => node("sequence", anchor, tag.as_deref()),
        Event::MappingStart(anchor, tag) => node("mapping", anchor, tag.as_deref()),
        Event::Alias(anchor) => node("alias", anchor, None),
        Event::SequenceEnd | Event::MappingEnd => vec![symbol(cx, "end")],
        _ => return None,
    };
    Some(Array::new(cx, &parts))
}

#[natives]
pub mod functions {
    /// The events of every document. If the text is malformed, the last is `:error`, a problem, a line and a column.
    #[native]
    fn __events(cx: &mut Context, _this: Value, source: String) -> Result<Array> {
        let events = Array::new(cx, &[]);
        for outcome in Parser::new_from_str(source.trim_start_matches('\u{feff}')) {
            match outcome {
                Ok((event, _)) => describe(cx, event).into_iter().for_each(|event| events.push(cx, event.into())),
                Err(error) => {
                    let [line, column] =
                        [error.marker().line(), error.marker().col() + 1].map(|number| cx.integer(number));
                    events.push(
                        cx,
                        Array::new(cx, &[symbol(cx, "error"), string(cx, error.info()).into(), line, column]).into(),
                    );
                    break;
                }
            }
            cx.poll()?;
        }
        Ok(events)
    }
}
