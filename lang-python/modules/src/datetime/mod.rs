//! `_datetime`.

mod combined;
mod date;
mod delta;
mod iso;
mod moment;
mod time;
mod zone;

use lang_python::import::ModuleDef;
use lang_python::prelude::*;

use delta::Delta;
use moment::{Clock, FIRST_YEAR, Kind, LAST_YEAR, Moment};

pub static MODULE: ModuleDef = ModuleDef::native("_datetime", &[])
    .classes(&[&date::DATE, &time::TIME, &combined::DATETIME, &delta::TIMEDELTA, &zone::TZINFO, &zone::TIMEZONE])
    .constants(&[("MINYEAR", FIRST_YEAR), ("MAXYEAR", LAST_YEAR)])
    .initialize(add_constants);

/// Microseconds in a second, and in a day.
const SECOND: i64 = 1_000_000;
const DAY: i64 = dlr_library::calendar::DAY * SECOND;

fn add_constants(cx: &mut Context, module: Gc<Namespace>) -> Result<()> {
    let set =
        |cx: &mut Context, class: &'static TypeDef, name, value| class.class(cx).get(cx).dict.set(cx, name, value);
    let tick = Delta::small(1);
    for (kind, resolution) in [(Kind::Date, Delta::small(DAY)), (Kind::Time, tick), (Kind::DateTime, tick)] {
        let (first, last) = (moment::checked_date(FIRST_YEAR, 1, 1)?, moment::checked_date(LAST_YEAR, 12, 31)?);
        for (name, date, clock) in [("min", first, Clock::default()), ("max", last, Clock::after_midnight(DAY - 1))] {
            set(cx, kind.class(), name, Moment::new(kind, date, clock, Value::NIL).alloc(cx));
        }
        set(cx, kind.class(), "resolution", resolution.alloc(cx));
    }
    for (name, delta) in [("min", Delta::MIN), ("max", Delta::MAX), ("resolution", tick)] {
        set(cx, &delta::TIMEDELTA, name, delta.alloc(cx));
    }
    let widest = DAY - 60 * SECOND;
    for (name, offset) in [("utc", 0), ("min", -widest), ("max", widest)] {
        let zone = zone::fixed(cx, offset, None)?;
        set(cx, &zone::TIMEZONE, name, zone);
    }
    module.set(cx, "UTC", zone::utc(cx));
    Ok(())
}
