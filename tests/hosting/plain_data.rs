//! Serde.

use dlr::{ErrorKind, Serde};
use serde::{Deserialize, Serialize};

use crate::support::{assert_says, in_each_language};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Report {
    title: String,
    rows: Vec<Row>,
    note: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Row {
    Blank,
    Count(u8),
    Pair(f64, bool),
    Cell { width: u64 },
}

#[derive(Debug, Deserialize)]
struct Tree(#[allow(dead_code)] Vec<Tree>);

#[test]
fn data_makes_a_round_trip() {
    in_each_language(|s| {
        let rows = vec![Row::Blank, Row::Count(3), Row::Pair(0.5, true), Row::Cell { width: u64::MAX }];
        let report = Report { title: "Q1".into(), rows, note: None };
        s.set("report", Serde(&report));
        s.check("report['title'] + report['rows'][0] == 'Q1Blank'");
        s.check("report['rows'][3]['Cell']['width'] == 2 ** 64 - 1");
        assert_eq!(s.eval::<Serde<Report>>("report").0, report);
    });
}

#[test]
fn a_script_s_own_collections_are_data() {
    in_each_language(|s| {
        let Serde(report) = s.eval::<Serde<Report>>((
            "{'title': 't', 'rows': ('Blank', {'Pair': [1, False]}), 'other': object()}",
            "{ title: 't', rows: [:Blank, { 'Pair' => [1, false] }], other: Object.new }",
        ));
        assert_eq!(report, Report { title: "t".into(), rows: vec![Row::Blank, Row::Pair(1.0, false)], note: None });
    });
}

#[test]
fn an_error_names_the_path_to_the_field() {
    in_each_language(|s| {
        let code =
            ("{'title': 't', 'rows': ['Blank', {'Count': 256}]}", "{ title: 't', rows: [:Blank, { Count: 256 }] }");
        let error = s.try_eval::<Serde<Report>>(code).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Conversion);
        assert_says(&error, "field 'rows': element 1: field 'Count': invalid value: integer `256`");
        assert_says(&s.try_eval::<Serde<Report>>("{'title': 't'}").unwrap_err(), "missing field `rows`");
        assert_says(&s.try_eval::<Serde<(i64,)>>("[1, 2]").unwrap_err(), "invalid length 2");
    });
}

#[test]
fn cyclic_data_is_refused() {
    in_each_language(|s| {
        assert_says(&s.try_eval::<Serde<Tree>>("tree = []\ntree.append(tree)\ntree").unwrap_err(), "cyclic");
    });
}
