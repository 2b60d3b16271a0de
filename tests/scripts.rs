//! Runs each program in `tests/scripts` in each mode, and compares what it prints with the `.out` file beside it.
//!
//! The `.out` files are recorded from CPython and CRuby. Files in a `support` folder, or whose names start with `_`, are
//! only for tests to import. `cargo test --test scripts -- interpret::ruby/` runs some of the tests.

use std::path::{Path, PathBuf};
use std::time::Duration;

use dlr::{Grants, Limits, Options, OutputBuffer, Tier};
use libtest_mimic::{Arguments, Failed, Trial};
use similar::TextDiff;
use walkdir::WalkDir;

/// Turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

fn modes() -> [(&'static str, Options); 7] {
    let eager = Options { compile_threshold: 2, background_compile: false, ..Options::default() };
    [
        ("interpret", Options { tier: Tier::Interpret, ..Options::default() }),
        ("adaptive", Options::default()),
        // At the default threshold, few scripts run long enough to start the compiler thread.
        ("background", Options { compile_threshold: 1, ..Options::default() }),
        ("compile", Options { tier: Tier::Compile, ..Options::default() }),
        ("eager", eager.clone()),
        ("deopt-stress", Options { deopt_stress: true, ..eager }),
        ("gc-stress", Options { gc_stress: true, background_compile: false, ..Options::default() }),
    ]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (root, runtime) = (Path::new("tests/scripts"), dlr::all_languages().build()?);
    let is_support = |name: &str| name == "support" || name.starts_with('_');
    let files = WalkDir::new(root).sort_by_file_name().into_iter();
    let files = files.filter_entry(|entry| !is_support(&entry.file_name().to_string_lossy())).flatten();
    let mut trials = Vec::new();
    for path in files.map(walkdir::DirEntry::into_path).filter(|path| runtime.engine_for_file(path).is_ok()) {
        for (mode, options) in modes() {
            let (name, path) = (format!("{mode}::{}", path.strip_prefix(root)?.display()), path.clone());
            trials.push(Trial::test(name, move || check(&path, options)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

fn check(path: &Path, options: Options) -> Result<(), Failed> {
    let recordings: [PathBuf; 2] = [path.with_extension("out"), path.with_added_extension("out")];
    let expected = recordings.iter().find_map(|recording| std::fs::read(recording).ok());
    let expected = expected.ok_or_else(|| format!("{} is missing", recordings[0].display()))?;

    let (output, errors) = (OutputBuffer::new(), OutputBuffer::new());
    let builder = dlr::all_languages().options(options).grants(Grants::ALL).limits(Limits::default().timeout(PATIENCE));
    let runtime = builder.output(output.clone()).error_output(errors.clone()).build()?;
    let (engine, scope) = (runtime.engine_for_file(path)?, runtime.create_scope());
    scope.set_arguments([path])?;
    scope.set_input(std::io::empty())?;
    let outcomes = [engine.execute_file(path, &scope), engine.finish_program(&scope)];

    let (actual, mut complaint) = (output.take_bytes(), String::new());
    if actual != expected {
        let (expected, actual) = (String::from_utf8_lossy(&expected), String::from_utf8_lossy(&actual));
        complaint = TextDiff::from_lines(&*expected, &*actual).unified_diff().header("expected", "actual").to_string();
    }
    let failure = outcomes.into_iter().filter_map(Result::err).find(|error| error.exit_status() != Some(0));
    if actual == expected && failure.is_none() {
        return Ok(());
    }
    Err(format!("{complaint}{}{}", errors.take(), failure.map(|error| error.report()).unwrap_or_default()).into())
}
