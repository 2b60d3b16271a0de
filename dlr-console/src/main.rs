//! The `dlr` command.

mod completion;
mod interrupts;
mod options;
mod program;
mod prompt;
mod reporting;

use std::process::ExitCode;

use clap::Parser;
use dlr::{ErrorKind, ScriptError, ScriptScope};

use crate::options::Options;
use crate::program::Program;
use crate::reporting::{BAD_USAGE, complain, report};

fn main() -> ExitCode {
    let options = Options::parse_from(options::command_line());
    let status = run(&options).unwrap_or_else(|problem| {
        complain(&format!("dlr: {problem}"));
        BAD_USAGE
    });
    status.into()
}

/// Does all that the options say, and returns the exit status.
fn run(options: &Options) -> Result<u8, Box<dyn std::error::Error>> {
    let runtime = options.runtime()?;
    let (program, scope) = (Program::read(options, &runtime)?, runtime.create_scope());
    scope.set_arguments(&program.arguments)?;
    if let Ok(executable) = std::env::current_exe() {
        scope.set_executable(executable)?;
    }
    interrupts::forward_to(&scope);
    if options.profile {
        scope.start_profile()?;
    }

    let status = if program.is_interactive() {
        let outcome = match program.run(&scope) {
            Ok(()) => prompt::converse(&program.engine, &scope)?,
            failed => failed,
        };
        finish(&program, &scope, outcome)
    } else {
        // One entry covers the whole program, so that the timeout does too.
        scope.hold(|| Ok(finish(&program, &scope, program.run(&scope)))).unwrap_or_else(|error| report(&error))
    };

    // Neither can be had from a scope that an internal error has closed.
    let profile = options.profile.then(|| scope.finish_profile().map(|profile| profile.to_string()));
    let stats = options.stats.then(|| scope.stats().map(|stats| stats.to_string()));
    [profile, stats].into_iter().flatten().flatten().for_each(|table| complain(table.trim_end()));
    // The process is about to end, which frees them much sooner than dropping would.
    std::mem::forget((program, scope, runtime));
    Ok(status)
}

/// Reports how the program ended, runs whatever it left to be run at exit, and returns the exit status.
fn finish(program: &Program, scope: &ScriptScope, outcome: dlr::Result<()>) -> u8 {
    let status = outcome.as_ref().map_or_else(report, |()| 0);
    let was_stopped = |error: &ScriptError| {
        matches!(
            error.kind(),
            ErrorKind::Timeout | ErrorKind::MemoryLimit | ErrorKind::Interrupted | ErrorKind::Internal
        )
    };
    if outcome.as_ref().is_err_and(was_stopped) {
        return status;
    }
    program.finish(scope).map_or_else(|error| report(&error), |()| status)
}
