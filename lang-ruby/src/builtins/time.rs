//! The calendar, the local zone and `strftime`, under Time, which is in `core/time`.

use dlr_library::calendar::{Date, seconds_at};
use dlr_library::zone::{Reading, Zone};

use crate::prelude::*;

fn out_of_range(cx: &Context) -> Error {
    Builtin::RangeError.error(cx, "time out of range: dlr supports about 146 billion years each side of 1970")
}

fn numbers<const COUNT: usize>(cx: &Context, list: Array) -> Result<[i64; COUNT]> {
    let numbers: Option<Vec<_>> = list.items(cx).iter().take(COUNT).map(|number| number.as_int()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| out_of_range(cx))
}

struct Moment {
    /// As `__civil` gives them.
    fields: [i64; 8],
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
        second -> u8 = this.fields[0] as u8;
        minute -> u8 = this.fields[1] as u8;
        hour -> u8 = this.fields[2] as u8;
        day -> u8 = this.fields[3] as u8;
        month -> u8 = this.fields[4] as u8;
        year -> i32 = this.fields[5] as i32;
        day_of_week -> u8 = this.fields[6] as u8;
        day_of_year -> u16 = this.fields[7] as u16;
        nanoseconds -> u32 = this.nanoseconds;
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
    fn __civil(cx: &Context, _this: Value, seconds: Value) -> Result<Array> {
        let (date, [hour, minute, second]) = Date::at(seconds.as_int().ok_or_else(|| out_of_range(cx))?);
        let clock = [second, minute, hour, date.day, date.month].map(i64::from);
        let rest = [date.year, date.weekday().into(), date.day_of_year().into()];
        Ok(Array::collect(cx, clock.into_iter().chain(rest).map(Value::int)))
    }

    /// The seconds from 1970 to a year, month, day, hour, minute and second in UTC.
    #[native(singleton)]
    fn __seconds_at(cx: &Context, _this: Value, fields: Array) -> Result<i64> {
        seconds_at(numbers(cx, fields)?).ok_or_else(|| out_of_range(cx))
    }

    /// The year, month, day, hour, minute and second, if `fields` are some of those, as Integers in their usual ranges.
    #[native(singleton)]
    fn __plain_clock(cx: &Context, _this: Value, fields: Array) -> Option<Array> {
        let mut clock = [None, Some(1), Some(1), Some(0), Some(0), Some(0)];
        let ranges = [i64::MIN..=i64::MAX, 1..=12, 1..=31, 0..=23, 0..=59, 0..=59];
        for (index, field) in fields.items(cx).iter().enumerate().filter(|(index, field)| *index > 5 || !field.is_nil())
        {
            let range = ranges.get(index)?;
            clock[index] = Some(field.as_int().filter(|number| range.contains(number))?);
        }
        clock[0].map(|_| Array::collect(cx, clock.into_iter().flatten().map(Value::int)))
    }

    /// The local zone's offset and abbreviation, and whether it is on summer time.
    #[native(singleton)]
    fn __local_period(cx: &mut Context, _this: Value, seconds: i64) -> Array {
        let period = Zone::local(cx).at(seconds);
        Array::new(cx, &[period.offset.into(), ascii(cx, period.abbreviation.as_bytes()).into(), period.is_dst.into()])
    }

    /// The local offset when the clocks read `seconds`. If they do so twice, it `is_first` that chooses.
    #[native(singleton)]
    fn __local_offset(cx: &mut Context, _this: Value, seconds: i64, is_first: bool) -> i32 {
        match Zone::local(cx).reading(seconds) {
            Reading::Repeated(_, second) if !is_first => second,
            Reading::Unique(offset) | Reading::Skipped(offset, _) | Reading::Repeated(offset, _) => offset,
        }
    }

    /// `moment` is the seconds since 1970, the nanoseconds and the offset.
    #[native(singleton)]
    fn __strftime(
        cx: &mut Context,
        _this: Value,
        format: Str,
        fields: Array,
        moment: Array,
        zone: String,
        is_utc: bool,
    ) -> Result<Str> {
        let (fields, [seconds, nanoseconds, offset]) = (numbers(cx, fields)?, numbers(cx, moment)?);
        i32::try_from(fields[5])
            .map_err(|_| Builtin::RangeError.error(cx, "dlr cannot format a year beyond 32 bits"))?;
        if !format.encoding(cx).extends_ascii() {
            return Err(argument_error(cx, "format should have ASCII compatible encoding"));
        }
        let moment = Moment { fields, seconds, nanoseconds: nanoseconds as u32, offset: offset as i32, is_utc, zone };
        let text = strftime::bytes::strftime(&moment, format.bytes(cx));
        Ok(format.derived(cx, &text.map_err(|error| argument_error(cx, error.to_string()))?))
    }
}
