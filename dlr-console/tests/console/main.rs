//! The `dlr` command, run as users run it.

mod errors;
mod programs;
#[cfg(unix)]
mod prompt;
mod sources;
mod support;
