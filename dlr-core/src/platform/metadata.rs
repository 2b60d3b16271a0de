//! Facts about files, and changes to them.

use std::time::SystemTime;

/// What kind of thing a file is. Each one's value is its bits in a POSIX mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// An ordinary file.
    File = 0o100_000,
    /// A directory.
    Directory = 0o040_000,
    /// A symbolic link.
    Link = 0o120_000,
    /// A pipe, named or not.
    Pipe = 0o010_000,
    /// A socket.
    Socket = 0o140_000,
    /// A device such as a terminal.
    CharacterDevice = 0o020_000,
    /// A device such as a disk.
    BlockDevice = 0o060_000,
}

/// What C's `stat` tells of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metadata {
    /// What it is.
    pub kind: FileKind,
    /// The low twelve bits of its mode.
    pub permissions: u32,
    /// Its length in bytes.
    pub length: u64,
    /// The device that holds it.
    pub device: u64,
    /// Its number on that device.
    pub inode: u64,
    /// How many names it has.
    pub links: u64,
    /// Its owner.
    pub user: u32,
    /// Its group.
    pub group: u32,
    /// The device that it is, if it is one.
    pub special_device: u64,
    /// The best size for reads and writes.
    pub block_size: u64,
    /// The space that it takes, in units of 512 bytes.
    pub blocks: u64,
    /// When it was last read.
    pub accessed: SystemTime,
    /// When its contents last changed.
    pub modified: SystemTime,
    /// When its contents or these facts last changed.
    pub changed: SystemTime,
    /// When it was made, if that is recorded.
    pub created: Option<SystemTime>,
}

impl Metadata {
    /// Plain facts for a file that is on no disk.
    pub fn new(kind: FileKind, length: u64) -> Self {
        Self {
            kind,
            permissions: if kind == FileKind::Directory { 0o755 } else { 0o644 },
            length,
            device: 0,
            inode: 0,
            links: 1,
            user: 0,
            group: 0,
            special_device: 0,
            block_size: 4096,
            blocks: length.div_ceil(512),
            accessed: SystemTime::UNIX_EPOCH,
            modified: SystemTime::UNIX_EPOCH,
            changed: SystemTime::UNIX_EPOCH,
            created: None,
        }
    }

    /// Its kind and permissions, as in `st_mode`.
    pub fn mode(&self) -> u32 {
        self.kind as u32 | self.permissions
    }
}

/// A change to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    /// The low twelve bits of its mode.
    Permissions(u32),
    /// Its owner and its group; `None` leaves one as it is.
    Owner(Option<u32>, Option<u32>),
    /// When it was last read, and when it last changed.
    Times(SystemTime, SystemTime),
    /// Its length, to which it is cut or extended.
    Length(u64),
}
