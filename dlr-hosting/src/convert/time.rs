//! Durations and times.

use std::time::{Duration, SystemTime};

use dlr_core::protocol::{BinaryOp, Conversion, Message};
use dlr_core::{Context, Fault, FaultKind, LanguageId, Result, Value};

use super::{FromScript, IntoScript, mismatch, refuse, script_type};
use crate::host::Object;
use crate::{HostObject, Operator, TypeBuilder};

/// Up to about 97 days, every duration is a distinct float.
impl IntoScript for Duration {
    script_type!(given_type, |_| Type::Float);

    fn into_script(self, cx: &mut Context) -> Result<Value> {
        if Self::try_from_secs_f64(self.as_secs_f64()) != Ok(self) {
            return Err(refuse(FaultKind::Overflow, format!("{self:?} is not exactly a float of seconds")));
        }
        self.as_secs_f64().into_script(cx)
    }
}

impl FromScript for Duration {
    script_type!(taken_type, |_| Type::Float);

    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        let seconds = f64::from_script(cx, value)?;
        Self::try_from_secs_f64(seconds)
            .map_err(|_| refuse(FaultKind::Value, format!("{seconds} seconds is no duration")))
    }

    fn accepts(cx: &mut Context, value: Value) -> bool {
        f64::accepts(cx, value)
    }
}

/// What scripts see of a `SystemTime`. A float would lose its nanoseconds, and so would Python's `datetime`.
///
/// It has `seconds` (a float) and `nanoseconds` (an integer) since 1970, and displays as RFC 3339. It can be compared,
/// and seconds can be added to it or subtracted from it. A `SystemTime` is taken from one of these, or from a
/// language's own kind of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(jiff::Timestamp);

fn out_of_range(_: jiff::Error) -> Fault {
    Fault::new(FaultKind::Overflow, "the time is outside the years -9999 to 9999")
}

impl Timestamp {
    fn after(&self, seconds: f64) -> Result<Self, Fault> {
        let later = jiff::SignedDuration::try_from_secs_f64(seconds).and_then(|offset| self.0.checked_add(offset));
        later.map(Self).map_err(out_of_range)
    }
}

impl HostObject for Timestamp {
    const NAME: &'static str = "Timestamp";

    fn describe(builder: &mut TypeBuilder<Self>) {
        use BinaryOp::{Add, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, Subtract};
        builder.type_doc("A moment in time, to the nanosecond.");
        builder.doc("Since 1970.").getter("seconds", |this| this.0.as_duration().as_secs_f64());
        builder.doc("Since 1970.").getter("nanoseconds", |this| this.0.as_nanosecond());
        builder.operator(Operator::Display, |this: &Self| this.0.to_string());
        builder.operator(Operator::Hash, |this: &Self| this.0.as_nanosecond());
        builder.operator(Operator::Binary(Add), Self::after);
        builder.operator(Operator::Binary(Subtract), |this: &Self, seconds: f64| this.after(-seconds));
        builder.operator(Operator::Binary(Subtract), |this: &Self, earlier: &Self| {
            this.0.duration_since(earlier.0).as_secs_f64()
        });
        builder.operator(Operator::Binary(Equal), <Self as PartialEq>::eq);
        builder.operator(Operator::Binary(Less), Self::lt).operator(Operator::Binary(LessOrEqual), Self::le);
        builder.operator(Operator::Binary(Greater), Self::gt).operator(Operator::Binary(GreaterOrEqual), Self::ge);
    }
}

impl IntoScript for SystemTime {
    script_type!(given_type, |catalog| Timestamp::given_type(catalog));

    fn into_script(self, cx: &mut Context) -> Result<Value> {
        Timestamp(self.try_into().map_err(|error| refuse(FaultKind::Overflow, out_of_range(error).message))?)
            .into_script(cx)
    }
}

impl FromScript for SystemTime {
    fn from_script(cx: &mut Context, value: Value) -> Result<Self> {
        if value.is::<Object<Timestamp>>(cx) {
            return Ok(Timestamp::from_script(cx, value)?.0.into());
        }
        let nanoseconds = cx.ask(LanguageId::CORE, Message::Convert(Conversion::Time), &[value])?;
        let nanoseconds = nanoseconds.ok_or_else(|| mismatch(cx, "a time", value))?;
        let time = jiff::Timestamp::from_nanosecond(i128::from_script(cx, nanoseconds)?);
        time.map(Self::from).map_err(|error| refuse(FaultKind::Overflow, out_of_range(error).message))
    }

    fn accepts(cx: &mut Context, value: Value) -> bool {
        Self::from_script(cx, value).is_ok()
    }
}
