//! Objects across languages, in each tier.
//!
//! Each owner defines the same objects, in `objects/`. A script in `python/` or `ruby/` runs once against each other
//! owner's, or against just one if its name says so, as `text.ruby.py` does. It runs three times over, so that the
//! later runs are of compiled code.

#[path = "objects/host.rs"]
mod host;
mod journeys;
#[path = "../../examples/sprig/language/mod.rs"]
mod sprig;
mod third_language;

use std::path::{Path, PathBuf};
use std::time::Duration;

use dlr::{Limits, Options, ScriptScope, Tier};
use libtest_mimic::{Arguments, Failed, Trial};

type Test = fn(&ScriptScope) -> dlr::Result<()>;

fn modes() -> [(&'static str, Options); 3] {
    let eager = Options { compile_threshold: 2, background_compile: false, ..Options::default() };
    [
        ("interpret", Options { tier: Tier::Interpret, gc_stress: true, ..Options::default() }),
        ("adaptive", eager),
        ("compile", Options { tier: Tier::Compile, ..Options::default() }),
    ]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut trials = Vec::new();
    for (mode, options) in modes() {
        for (script, owner) in scripts()? {
            let name = format!("{mode}::{}::on_{owner}", script.strip_prefix("tests/interop")?.display());
            // The libraries take long to load, and rest on nothing that the other scripts leave out.
            let options = match name.contains("libraries") {
                true if mode == "adaptive" => Options::default(),
                true => continue,
                false => options.clone(),
            };
            trials.push(trial(name, options, move |scope| {
                define_objects(scope, owner)?;
                run_script(scope, &script)
            }));
        }
        for (name, test) in journeys::TESTS.iter().chain(third_language::TESTS) {
            trials.push(trial(format!("{mode}::{name}"), options.clone(), test));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

/// Each script, with each owner that it runs against.
fn scripts() -> std::io::Result<Vec<(PathBuf, &'static str)>> {
    let mut scripts = Vec::new();
    for (user, other) in [("python", "ruby"), ("ruby", "python")] {
        for entry in Path::new("tests/interop").join(user).read_dir()? {
            let path = entry?.path();
            let only = path.with_extension("").extension().map(ToOwned::to_owned);
            let owners = [other, "host"].into_iter().filter(|owner| only.as_ref().is_none_or(|only| only == owner));
            scripts.extend(owners.map(|owner| (path.clone(), owner)));
        }
    }
    scripts.sort();
    Ok(scripts)
}

fn trial(name: String, options: Options, test: impl FnOnce(&ScriptScope) -> dlr::Result<()> + Send + 'static) -> Trial {
    let limits = Limits::default().timeout(Duration::from_secs(120));
    let builder = dlr::all_languages().language(sprig::Sprig).options(options).limits(limits);
    let builder = builder.search_path("tests/interop/objects");
    Trial::test(name, move || test(&builder.build()?.create_scope()).map_err(|error| Failed::from(error.report())))
}

fn define_objects(scope: &ScriptScope, owner: &str) -> dlr::Result<()> {
    match owner {
        "python" => load(scope, "tests/interop/objects/python.py"),
        "ruby" => load(scope, "tests/interop/objects/ruby.rb"),
        _ => host::define(scope),
    }
}

fn load(scope: &ScriptScope, path: impl AsRef<Path>) -> dlr::Result<()> {
    scope.runtime().engine_for_file(&path)?.execute_file(path, scope)
}

/// Runs a script, then each of the functions that it defines whose names start with `test_`.
fn run_script(scope: &ScriptScope, script: &Path) -> dlr::Result<()> {
    load(scope, Path::new("tests/interop/objects/checks").with_extension(script.extension().unwrap_or_default()))?;
    load(scope, script)?;
    let tests: Vec<_> = scope.variable_names()?.into_iter().filter(|name| name.starts_with("test_")).collect();
    assert!(!tests.is_empty(), "{} has no tests", script.display());
    let run = |name: &String| (0..3).try_for_each(|_| scope.get_variable::<dlr::ScriptValue>(name)?.invoke::<()>(()));
    let failures: Vec<_> = tests.iter().filter_map(|name| run(name).err()).map(|error| error.report()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    Ok(())
}

/// Evaluates `code` in the language named `language`.
fn eval<T: dlr::FromScript>(scope: &ScriptScope, language: &str, code: &str) -> dlr::Result<T> {
    scope.runtime().engine(language)?.execute(code, scope)
}
