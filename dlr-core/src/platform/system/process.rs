//! Facts about this process.

use std::io;
use std::time::Duration;

use rustix::process::{self, Pid};
use rustix::time::{ClockId, clock_gettime};

use crate::platform::{Identity, ProcessorTime};

pub fn identity() -> io::Result<Identity> {
    let names = rustix::system::uname();
    let system = [names.sysname(), names.nodename(), names.release(), names.version(), names.machine()];
    Ok(Identity {
        parent_process: Pid::as_raw(process::getppid()) as u32,
        process_group: process::getpgrp().as_raw_pid() as u32,
        user: process::getuid().as_raw(),
        effective_user: process::geteuid().as_raw(),
        group: process::getgid().as_raw(),
        effective_group: process::getegid().as_raw(),
        groups: process::getgroups()?.iter().map(|group| group.as_raw()).collect(),
        system: system.map(|name| name.to_string_lossy().into_owned()),
    })
}

pub fn processor_time() -> ProcessorTime {
    let read = |clock| Duration::try_from(clock_gettime(clock)).unwrap_or_default();
    ProcessorTime { process: read(ClockId::ProcessCPUTime), thread: read(ClockId::ThreadCPUTime) }
}
