//! Checking sources without running them, and loading files once.

use std::fs;

use dlr::{Completeness, ErrorKind, OutputBuffer, Severity, SourceKind, all_languages};

use crate::support::{assert_says, in_each_language};

#[test]
fn every_error_is_reported_with_its_span() {
    in_each_language(|s| {
        let source = s.engine.create_source("a = 1 )\nb = 2\nc = 3 )\n").with_first_line(10);
        let diagnostics = source.diagnostics().unwrap();
        let mut starts: Vec<_> = diagnostics.iter().map(|it| (it.span.start.line, it.span.start.column)).collect();
        starts.dedup_by_key(|(line, _)| *line);
        assert_eq!(starts, [(10, 7), (12, 7)], "{diagnostics:?}");
        assert!(diagnostics.iter().all(|it| it.severity == Severity::Error && it.span.end >= it.span.start));
        assert_eq!(s.engine.create_source("a = 1").diagnostics().unwrap(), []);
        assert_eq!(s.engine.create_source("\nbreak").diagnostics().unwrap()[0].span.start.line, 2);
    });
}

#[test]
fn a_source_in_utf16_is_diagnosed_as_that() {
    let text: Vec<u8> = "\u{feff}a = 1\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    in_each_language(|s| {
        let diagnostics = s.engine.create_source(&text).diagnostics().unwrap();
        assert!(matches!(&diagnostics[..], [only] if only.message.contains("UTF-16")), "{diagnostics:?}");
    });
}

#[test]
fn a_warning_does_not_keep_a_source_from_running() {
    in_each_language(|s| {
        let source = s.engine.create_source(s.pick(("\nlen('\\d')", "\n{ a: 1, a: 2 }[:a]")));
        let warnings: Vec<_> =
            source.diagnostics().unwrap().iter().map(|it| (it.severity, it.span.start.line)).collect();
        assert_eq!(warnings, [(Severity::Warning, 2)]);
        assert_eq!(source.completeness().unwrap(), Completeness::Complete);
        s.scope.set_error_output(OutputBuffer::new()).unwrap();
        assert_eq!(source.execute::<i64>(&s.scope).unwrap(), 2);
    });
}

#[test]
fn a_prompt_can_tell_whether_to_read_on() {
    use Completeness::{Complete, Incomplete, Invalid};
    in_each_language(|s| {
        for (code, expected) in [
            (("1 + 1", "1 + 1"), Complete),
            (("[1,", "[1,"), Incomplete),
            (("'''text", "'text"), Incomplete),
            (("1 + \\", "1 +"), Incomplete),
            (("def f():", "def f"), Incomplete),
            (("if x:\n  y", "if x\n  y"), Incomplete),
            (("if x:\n  y\n\n", "if x\n  y\nend"), Complete),
            (("1 )", "1 )"), Invalid),
            (("1 )\n[", "1 )\n["), Invalid),
        ] {
            let source = s.engine.create_source(s.pick(code)).with_kind(SourceKind::Interactive);
            assert_eq!(source.completeness().unwrap(), expected, "{:?}", s.pick(code));
        }
    });
}

#[test]
fn a_used_file_runs_once() {
    let (directory, output) = (tempfile::tempdir().unwrap(), OutputBuffer::new());
    let runtime = all_languages().search_path(directory.path()).output(output.clone()).build().unwrap();
    for name in ["once.py", "once.rb"] {
        assert_eq!(runtime.use_file(name).unwrap_err().kind(), ErrorKind::Io);
        fs::write(directory.path().join(name), "n = undefined").unwrap();
        assert_says(&runtime.use_file(name).unwrap_err(), "undefined");

        fs::write(directory.path().join(name), "n = 1\nprint('ran')").unwrap();
        let scope = runtime.use_file(name).unwrap();
        assert_eq!(runtime.use_file(directory.path().join(".").join(name)).unwrap(), scope);
        assert_eq!(scope.runtime().use_file(name).unwrap(), scope);
        assert_eq!((scope.get_variable::<i64>("n").unwrap(), output.take().trim()), (1, "ran"));
    }
    let weak = runtime.use_file("once.py").unwrap().downgrade();
    assert!(weak.upgrade().is_ok());
    drop(runtime);
    assert!(weak.upgrade().is_err(), "the runtime and its used files do not keep each other alive");
}

#[test]
fn standard_input_can_be_set_for_a_whole_runtime() {
    let runtime = all_languages().input(&b"one\n"[..]).build().unwrap();
    assert_eq!(runtime.engine("python").unwrap().execute::<String>("input()", &runtime.create_scope()).unwrap(), "one");
}
