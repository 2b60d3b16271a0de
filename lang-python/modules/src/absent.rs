//! The modules of CPython that dlr does not have. The build script leaves out those that are written in Python.

const REASONS: [(&str, &str); 6] = [
    ("dlr does not load C extensions", "ctypes _ctypes sqlite3 _sqlite3 curses _curses readline pyexpat _elementtree"),
    ("dlr has no sockets", "_socket ssl _ssl asyncio.windows_events asyncio.windows_utils"),
    (
        "dlr does not have CPython's bytecode",
        "compileall modulefinder symtable _symtable trace tracemalloc _tracemalloc profile cProfile pstats",
    ),
    ("dlr has no graphical or terminal toolkit", "tkinter _tkinter turtle turtledemo idlelib antigravity pty"),
    ("dlr cannot fork or start interpreters", "_posixshmem concurrent.interpreters venv ensurepip"),
    (
        "dlr does not include it",
        "_lzma _zstd compression.zstd pydoc_data.topics dummy_threading _dummy_thread _dummy_os __phello__ _opcode_metadata",
    ),
];

/// Why there is no module `name`, if that is on purpose.
pub fn reason(name: &str) -> Option<&'static str> {
    let is_within =
        |package: &str| name.strip_prefix(package).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    REASONS.iter().find(|(_, names)| names.split(' ').any(is_within)).map(|&(reason, _)| reason)
}
