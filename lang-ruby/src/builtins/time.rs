//! The calendar under Time, which is in `core/time.rb`.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use crate::prelude::*;

fn out_of_range(cx: &Context) -> Error {
    argument_error(cx, "time out of range: dlr supports the years -9999 to 9999")
}

fn civil(cx: &Context, seconds: i64) -> Result<DateTime> {
    Ok(Offset::UTC.to_datetime(Timestamp::from_second(seconds).map_err(|_| out_of_range(cx))?))
}

struct Moment {
    civil: DateTime,
    seconds: i64,
    nanoseconds: u32,
    offset: i32,
    is_utc: bool,
    zone: String,
}

macro_rules! getters {
    ($this:ident; $($name:ident -> $type:ty = $value:expr;)*) => {$(
        fn $name(&self) -> $type {
            let $this = self;
            $value
        }
    )*};
}

impl strftime::Time for Moment {
    getters! {
        this;
        year -> i32 = this.civil.year().into();
        month -> u8 = this.civil.month() as u8;
        day -> u8 = this.civil.day() as u8;
        hour -> u8 = this.civil.hour() as u8;
        minute -> u8 = this.civil.minute() as u8;
        second -> u8 = this.civil.second() as u8;
        nanoseconds -> u32 = this.nanoseconds;
        day_of_week -> u8 = this.civil.weekday().to_sunday_zero_offset() as u8;
        day_of_year -> u16 = this.civil.day_of_year() as u16;
        to_int -> i64 = this.seconds;
        is_utc -> bool = this.is_utc;
        utc_offset -> i32 = this.offset;
        time_zone -> &str = &this.zone;
    }
}

#[natives]
pub mod methods {
    /// The second, minute, hour, day, month, year, weekday and day of the year, so many `seconds` after 1970 began.
    #[native(singleton)]
    fn __civil(cx: &Context, _this: Value, seconds: i64) -> Result<Array> {
        let time = civil(cx, seconds)?;
        let clock = [time.second(), time.minute(), time.hour(), time.day(), time.month()].map(i32::from);
        let rest = [time.year().into(), time.weekday().to_sunday_zero_offset().into(), time.day_of_year().into()];
        Ok(Array::collect(cx, clock.into_iter().chain(rest)))
    }

    /// The seconds from 1970 to the start of a month.
    #[native(singleton)]
    fn __month_start(cx: &Context, _this: Value, year: i64, month: u8) -> Result<i64> {
        let start = year.try_into().ok().and_then(|year| DateTime::new(year, month as i8, 1, 0, 0, 0, 0).ok());
        start
            .and_then(|start| Offset::UTC.to_timestamp(start).ok())
            .map(Timestamp::as_second)
            .ok_or_else(|| out_of_range(cx))
    }

    /// `zone` is nil for a fixed offset.
    #[native]
    fn __strftime(
        cx: &mut Context,
        this: Value,
        format: Str,
        seconds: i64,
        nanoseconds: u32,
        offset: i32,
        zone: OrNil<String>,
    ) -> Result<Str> {
        let is_utc = send(cx, this, "utc?", &[])?.is_truthy();
        let moment = Moment {
            civil: civil(cx, seconds + i64::from(offset))?,
            seconds,
            nanoseconds,
            offset,
            is_utc,
            zone: zone.0.unwrap_or_default(),
        };
        let text = strftime::bytes::strftime(&moment, format.bytes(cx))
            .map_err(|error| argument_error(cx, error.to_string()))?;
        Ok(format.derived(cx, &text))
    }
}
