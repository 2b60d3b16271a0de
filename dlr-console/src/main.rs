//! The `dlr` command.

mod options;
mod program;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use dlr::{ErrorKind, ScriptError, ScriptScope};

use crate::options::Options;
use crate::program::Program;

const UNCAUGHT_ERROR: u8 = 1;
const BAD_USAGE: u8 = 2;
const TIMED_OUT: u8 = 124;
const OUT_OF_MEMORY: u8 = 125;

fn main() -> ExitCode {
    let options = Options::parse();
    let (program, scope) = match prepare(&options) {
        Ok(prepared) => prepared,
        Err(problem) => {
            complain(&format!("dlr: {problem}"));
            return BAD_USAGE.into();
        }
    };
    // One entry covers the whole program, so that the timeout does too.
    let status = scope.hold(|| Ok(run(&program, &scope))).unwrap_or_else(|error| report(&error));
    if options.stats
        && let Ok(stats) = scope.stats()
    {
        complain(stats.to_string().trim_end());
    }
    status.into()
}

fn prepare(options: &Options) -> Result<(Program, ScriptScope), Box<dyn std::error::Error>> {
    let runtime = options.runtime()?;
    let (program, scope) = (Program::read(options, &runtime)?, runtime.create_scope());
    scope.set_arguments(&program.arguments)?;
    Ok((program, scope))
}

/// Runs the program and whatever it left to be run at exit, and returns the exit status.
fn run(program: &Program, scope: &ScriptScope) -> u8 {
    let outcome = program.run(scope);
    let mut status = outcome.as_ref().map_or_else(report, |()| 0);
    let was_stopped = |error: &ScriptError| {
        matches!(
            error.kind(),
            ErrorKind::Timeout | ErrorKind::MemoryLimit | ErrorKind::Interrupted | ErrorKind::Internal
        )
    };
    if !outcome.as_ref().is_err_and(was_stopped) {
        status = program.finish(scope).map_or_else(|error| report(&error), |()| status);
    }
    status
}

/// Prints `error`, unless it is a request to exit, and returns the exit status for it.
fn report(error: &ScriptError) -> u8 {
    if let Some(status) = error.exit_status() {
        // The system keeps only the low byte.
        return status as u8;
    }
    complain(&error.report());
    match error.kind() {
        ErrorKind::Timeout => TIMED_OUT,
        ErrorKind::MemoryLimit => OUT_OF_MEMORY,
        _ => UNCAUGHT_ERROR,
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn complain(message: &str) {
    _ = writeln!(std::io::stderr(), "{message}");
}
