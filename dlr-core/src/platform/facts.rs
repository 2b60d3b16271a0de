//! What a platform tells of itself.

use std::time::Duration;

/// Who the process runs as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// The id of the process that started this one.
    pub parent_process: u32,
    /// The id of its process group.
    pub process_group: u32,
    /// The real user.
    pub user: u32,
    /// The user whose permissions count.
    pub effective_user: u32,
    /// The real group.
    pub group: u32,
    /// The group whose permissions count.
    pub effective_group: u32,
    /// The supplementary groups.
    pub groups: Vec<u32>,
    /// What C's `uname` gives: the system's name, the host's, the release, the version and the machine.
    pub system: [String; 5],
}

/// How long processors have worked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProcessorTime {
    /// For the whole process.
    pub process: Duration,
    /// For the calling thread.
    pub thread: Duration,
}

/// The time zone of a scope that has no `TZ` variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LocalZone {
    /// What `TZ` would hold, such as `Europe/Paris` or `EST5EDT`.
    Named(String),
    /// The contents of a TZif file.
    Rules(Vec<u8>),
}
