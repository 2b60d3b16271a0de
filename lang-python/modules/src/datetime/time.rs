//! `datetime.time`.

use lang_python::prelude::*;

use super::moment::{self, NO_DATE};
use super::{Clock, Kind, Moment, iso, zone};

pub static TIME: TypeDef = TypeDef::new(
    "time",
    storage::<Moment>,
    &[methods::NATIVES, moment::common::NATIVES, moment::timed::NATIVES, moment::comparisons::NATIVES],
)
.module("datetime");

#[natives]
#[allow(clippy::too_many_arguments)]
mod methods {
    /// A time of day.
    #[native]
    fn __new__(
        cx: &Context,
        class: Gc<Type>,
        #[named] hour: Option<i64>,
        #[named] minute: Option<i64>,
        #[named] second: Option<i64>,
        #[named] microsecond: Option<i64>,
        #[named] tzinfo: OrNil<Value>,
        #[keyword] fold: Option<i64>,
    ) -> Result<Gc<Moment>> {
        let clock = Clock::default().replaced([hour, minute, second, microsecond], fold)?;
        let zone = zone::checked(cx, tzinfo.0.unwrap_or_default())?;
        Ok(cx.alloc(class.get(cx).shape, Moment::new(Kind::Time, NO_DATE, clock, zone)))
    }

    #[native(name = "__new__")]
    fn unpickle(cx: &Context, class: Gc<Type>, state: Gc<Text>, zone: OrNil<Value>) -> Result<Gc<Moment>> {
        Ok(cx.alloc(class.get(cx).shape, Moment::from_state(cx, Kind::Time, state, zone)?))
    }

    /// Parses a time in a format of ISO 8601.
    #[native(class)]
    fn fromisoformat(cx: &mut Context, class: Gc<Type>, text: Value) -> Result<Value> {
        iso::parse(cx, Kind::Time, text)?.instance(cx, class)
    }

    /// A copy with the given parts changed.
    #[native(alias = "__replace__")]
    fn replace(
        cx: &mut Context,
        this: Gc<Moment>,
        #[named] hour: Option<i64>,
        #[named] minute: Option<i64>,
        #[named] second: Option<i64>,
        #[named] microsecond: Option<i64>,
        #[named] tzinfo: Option<Value>,
        #[keyword] fold: Option<i64>,
    ) -> Result<Value> {
        let own = *this.get(cx);
        let clock = own.clock.replaced([hour, minute, second, microsecond], fold)?;
        Moment { clock, zone: zone::checked(cx, tzinfo.unwrap_or(own.zone))?, ..own }.like(cx, this)
    }

    /// As `HH:MM:SS.ffffff+HH:MM`, to the precision that `timespec` names.
    #[native]
    fn isoformat(cx: &mut Context, this: Gc<Moment>, #[named] timespec: Option<Str>) -> Result<Value> {
        iso::show_time(cx, this, timespec).map(|text| new_str(cx, &text))
    }

    #[native]
    fn __str__(cx: &mut Context, this: Value) -> Result<Value> {
        ops::call_method(cx, this, "isoformat", &[])
    }
}
