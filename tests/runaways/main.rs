//! Scripts that try to hang, exhaust or crash their host. Each must end in a way that its `# expect:` line allows, on a
//! thread with a small stack, and leave its scope working.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use dlr::{ErrorKind, Limits, OutputBuffer, Tier};
use libtest_mimic::{Arguments, Failed, Trial};

const HOST_STACK_BYTES: usize = 128 << 10;
const MEMORY_BYTES: usize = 64 << 20;
const TIMEOUT: Duration = Duration::from_millis(200);
/// For a script that must end in some other way, this only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

fn main() -> std::io::Result<()> {
    let mut trials = Vec::new();
    for entry in fs::read_dir("tests/runaways/cases")? {
        let entry = entry?;
        for (mode, tier) in [("interpret", Tier::Interpret), ("adaptive", Tier::Adaptive)] {
            let (path, host) = (entry.path(), thread::Builder::new().stack_size(HOST_STACK_BYTES));
            trials.push(Trial::test(format!("{mode}::{}", entry.file_name().display()), move || {
                host.spawn(move || check(&path, tier))?.join().map_err(|_| "the host panicked")?
            }));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

fn check(path: &Path, tier: Tier) -> Result<(), Failed> {
    let text = fs::read_to_string(path)?;
    let allowed = text.lines().find_map(|line| line.strip_prefix("# expect: ")).ok_or("it has no `# expect:` line")?;
    let limits = Limits::default().memory(MEMORY_BYTES);
    let runtime = dlr::all_languages().tier(tier).output(std::io::sink()).error_output(OutputBuffer::new()).build()?;
    let (engine, scope) = (runtime.engine_for_file(path)?, runtime.create_scope());

    scope.set_limits(limits.timeout(if allowed.contains("timeout") { TIMEOUT } else { PATIENCE }));
    let result = engine.execute_file::<()>(path, &scope);
    let outcome = match result.as_ref().map_err(dlr::ScriptError::kind) {
        Ok(()) => "ok",
        Err(ErrorKind::Exception | ErrorKind::Syntax) => "error",
        Err(ErrorKind::Timeout) => "timeout",
        Err(ErrorKind::MemoryLimit) => "memory",
        Err(_) => "fault",
    };
    if !allowed.split('|').any(|word| word == outcome) {
        return Err(format!("expected {allowed}, got {result:?}").into());
    }

    if let Err(error) = &result
        && outcome == "memory"
        && error.frames().is_empty()
    {
        return Err("the stop does not say where the script was".into());
    }

    // The script may still hold all that it was allowed.
    scope.set_limits(limits.memory(2 * MEMORY_BYTES).timeout(PATIENCE));
    assert_eq!(engine.execute::<i64>("6 * 7", &scope)?, 42);
    Ok(())
}
