//! Telling the user, and the shell, what went wrong.

use std::io::{self, IsTerminal, Write};

use dlr::{ErrorKind, ScriptError};

const UNCAUGHT_ERROR: u8 = 1;
pub const BAD_USAGE: u8 = 2;
const TIMED_OUT: u8 = 124;
const OUT_OF_MEMORY: u8 = 125;
/// What a shell reports of a process that SIGINT ended.
pub const INTERRUPTED: u8 = 130;
/// The same for SIGPIPE.
const CLOSED_PIPE: u8 = 141;

/// Prints `error`, unless it is a way of ending quietly, and returns the exit status for it.
pub fn report(error: &ScriptError) -> u8 {
    if let Some(status) = error.exit_status() {
        // The system keeps only the low byte.
        return status as u8;
    }
    if is_closed_output(error) {
        return CLOSED_PIPE;
    }
    let wants_colour = io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    complain(&if wants_colour { error.colored_report() } else { error.report() });
    match error.kind() {
        ErrorKind::Timeout => TIMED_OUT,
        ErrorKind::MemoryLimit => OUT_OF_MEMORY,
        ErrorKind::Interrupted => INTERRUPTED,
        _ => UNCAUGHT_ERROR,
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub fn complain(message: &str) {
    _ = writeln!(io::stderr(), "{message}");
}

/// Whether `error` is only that the reader of standard output has gone, as `head` does. Each language has its own
/// class for a broken pipe, but all use the system's words.
#[cfg(unix)]
fn is_closed_output(error: &ScriptError) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let output = io::stdout();
    let has_no_reader = || poll(&mut [PollFd::new(&output, PollFlags::empty())], Some(&Timespec::default())) == Ok(1);
    error.message().contains(&dlr::platform::error_text(&rustix::io::Errno::PIPE.into())) && has_no_reader()
}

#[cfg(not(unix))]
fn is_closed_output(error: &ScriptError) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
