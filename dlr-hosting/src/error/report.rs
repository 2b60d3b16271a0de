//! An error as a person reads it: one kind of traceback for every language.

use std::fmt::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{Details, ErrorKind, ScriptError, ScriptFrame};

/// A long traceback shows this many places from each end.
const PLACES_AT_EACH_END: usize = 25;
/// How often a place is shown when a function keeps calling itself.
const MAX_REPEATS: usize = 3;
/// A line of source that is longer than this is left out.
const MAX_EXCERPT_BYTES: usize = 400;

#[derive(Default)]
struct Palette {
    place: Style,
    problem: Style,
    advice: Style,
}

impl ScriptError {
    /// The traceback, outermost frame first and with each line of source, then the type, the message and any advice.
    /// The exceptions that led to it come before.
    pub fn report(&self) -> String {
        self.0.report(&Palette::default())
    }

    /// [`ScriptError::report`] with the escape sequences that colour it on a terminal.
    pub fn colored_report(&self) -> String {
        let (place, advice) = (AnsiColor::Cyan.on_default(), AnsiColor::Green.on_default());
        self.0.report(&Palette { place, problem: AnsiColor::Red.on_default().bold(), advice })
    }
}

impl Details {
    fn report(&self, palette: &Palette) -> String {
        let reports = self.earlier.iter().rev().chain([self]).map(|error| fmt::from_fn(|f| error.write(f, palette)));
        reports.map(|report| report.to_string()).collect::<Vec<_>>().join("\n\nThat led to this:\n\n")
    }

    fn write(&self, out: &mut impl Write, palette: &Palette) -> fmt::Result {
        if self.kind != ErrorKind::Syntax && !self.frames.is_empty() {
            writeln!(out, "Traceback (most recent call last):")?;
        }
        let mut frames = self.frames.clone();
        for (caller, function) in self.host_calls.iter().rev() {
            frames.insert(*caller, ScriptFrame::of_host(function.clone()));
        }
        let places: Vec<_> = frames.chunk_by(ScriptFrame::is_same_place).rev().collect();
        let hidden = PLACES_AT_EACH_END..places.len().saturating_sub(PLACES_AT_EACH_END);
        for (index, repeats) in places.iter().enumerate() {
            if !hidden.contains(&index) {
                repeats.iter().take(MAX_REPEATS).try_for_each(|frame| write_frame(out, frame, palette))?;
                if repeats.len() > MAX_REPEATS {
                    writeln!(out, "  ... the same {} more times ...", repeats.len() - MAX_REPEATS)?;
                }
            } else if index == hidden.start {
                let count: usize = places[hidden.clone()].iter().map(|repeats| repeats.len()).sum();
                writeln!(out, "  ... {count} more frames ...")?;
            }
        }
        let Palette { problem, advice, .. } = palette;
        write!(out, "{problem}{}{problem:#}", self.headline())?;
        self.advice.iter().try_for_each(|text| write!(out, "\n{advice}{text}{advice:#}"))
    }
}

fn write_frame(out: &mut impl Write, frame: &ScriptFrame, Palette { place, problem, .. }: &Palette) -> fmt::Result {
    writeln!(out, "  {place}{frame}{place:#}")?;
    let is_readable = |line: &String| (1..=MAX_EXCERPT_BYTES).contains(&line.len()) && !line.contains('\0');
    let Some(line) = frame.source_line().filter(is_readable) else { return Ok(()) };
    let trim = |text: &str| text.trim_start_matches([' ', '\t', '\u{feff}']).replace(char::is_control, " ");
    writeln!(out, "    {}", trim(&line))?;
    match frame.column().and_then(|column| line.get(..column as usize - 1)) {
        Some(before) => writeln!(out, "    {:1$}{problem}^{problem:#}", "", trim(before).chars().count()),
        None => Ok(()),
    }
}
