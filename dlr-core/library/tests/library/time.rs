//! Dates and zones.

use dlr_library::calendar::{Date, days_in_month, seconds_at};
use dlr_library::zone::{Reading, Zone};

use crate::in_scope;

#[test]
fn dates_reach_far_and_fields_carry() {
    assert_eq!(Date::at(1 << 50), (Date { year: 35_680_317, month: 9, day: 25 }, [18, 57, 4]));
    assert_eq!(Date::at(-1 << 50), (Date { year: -35_676_378, month: 4, day: 8 }, [5, 2, 56]));
    assert_eq!(seconds_at([2023, 15, 0, 12, 1, -59]), Some(1_709_208_001));
    assert_eq!(seconds_at([i64::MAX / 13, 1, 1, 0, 0, 0]), None);
    assert_eq!(seconds_at([i64::MIN / 12, i64::MIN % 12 + 3, 1, 0, 0, 0]), None);
    let date = Date { year: 2021, month: 1, day: 3 };
    assert_eq!((date.weekday(), date.day_of_year(), date.iso_week()), (0, 3, (2020, 53)));
}

#[test]
fn every_day_of_a_cycle_follows_the_one_before() {
    let mut number = Date { year: -200, month: 1, day: 1 }.number();
    for (year, month) in (-200..=200).flat_map(|year| (1..=12).map(move |month| (year, month))) {
        for day in 1..=days_in_month(year, month) {
            assert_eq!(Date::of_day(number), Date { year, month, day });
            number += 1;
        }
    }
}

#[test]
fn zones_skip_and_repeat() {
    for name in ["Europe/Paris", "CET-1CEST,M3.5.0,M10.5.0/3"] {
        let zone = Zone::named(name).unwrap();
        assert_eq!(zone.reading(1_711_852_200), Reading::Skipped(3600, 7200));
        assert_eq!(zone.reading(1_729_996_200), Reading::Repeated(7200, 3600));
        let summer = zone.at(seconds_at([1_000_000, 7, 1, 0, 0, 0]).unwrap());
        assert_eq!((summer.offset, &*summer.abbreviation, summer.is_dst), (7200, "CEST", true));
    }
}

#[test]
fn the_local_zone_follows_the_scopes_variable() {
    in_scope(|cx| {
        for (name, offset) in [("JST-9", 9), ("AAA3BBB", -3), (":America/New_York", -5), ("?", 0)] {
            cx.environment_variables().insert("TZ".into(), name.into());
            assert_eq!(Zone::local(cx).at(0).offset, offset * 3600);
        }
        Ok(())
    });
}
