//! Durations and times.

use std::time::{Duration, SystemTime};

use dlr::ErrorKind;

use crate::support::in_each_language;

#[test]
fn a_time_keeps_its_nanoseconds() {
    in_each_language(|s| {
        let time = SystemTime::UNIX_EPOCH + Duration::new(1_700_000_000, 123_456_789);
        s.set("time", time);
        assert_eq!(s.eval::<SystemTime>("time"), time);
        assert_eq!(s.eval::<SystemTime>("time + 1.5"), time + Duration::from_millis(1500));
        assert_eq!(s.eval::<String>(("str(time)", "time.to_s")), "2023-11-14T22:13:20.123456789Z");
        assert_eq!(s.eval::<i64>("time.nanoseconds"), 1_700_000_000_123_456_789);
        s.check("time - (time - 60) == 60");
        s.check("time < time + 1");
    });
}

#[test]
fn a_language_s_own_time_converts() {
    in_each_language(|s| {
        let code = (
            "import datetime\ndatetime.datetime(1969, 12, 31, 23, 59, 58, 1, datetime.UTC)",
            "Time.utc(1969, 12, 31, 23, 59, 58, 1)",
        );
        assert_eq!(s.eval::<SystemTime>(code), SystemTime::UNIX_EPOCH - Duration::from_micros(1_999_999));
        assert_eq!(s.try_eval::<SystemTime>("'noon'").unwrap_err().kind(), ErrorKind::Conversion);
    });
}

#[test]
fn a_duration_that_no_float_equals_is_refused() {
    in_each_language(|s| {
        s.set("year", Duration::from_secs(365 * 86_400));
        let error = s.scope.set_variable("odd", Duration::new(365 * 86_400, 1)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Conversion);
    });
}
