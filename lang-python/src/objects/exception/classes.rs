//! The built-in classes of exceptions.

use std::io::ErrorKind;

use super::{Exception, details, methods};
use crate::objects::object;
use crate::prelude::*;

pub static BASE_EXCEPTION: TypeDef =
    TypeDef::new("BaseException", storage::<Exception>, &[methods::base::NATIVES, object::attributes::NATIVES])
        .with_dict();

macro_rules! hierarchy {
    ($($static:ident $name:literal: $base:ident $([$($member:literal)*])? $(($methods:ident))?;)*) => {
        $(pub static $static: TypeDef = TypeDef::derived($name, &$base, &[$(details::$methods::NATIVES)?])$(.members(&[$($member),*]))?;)*
        pub(crate) static ALL: &[&TypeDef] = &[&BASE_EXCEPTION, $(&$static),*];
    };
}

hierarchy! {
    GENERATOR_EXIT "GeneratorExit": BASE_EXCEPTION;
    KEYBOARD_INTERRUPT "KeyboardInterrupt": BASE_EXCEPTION;
    SYSTEM_EXIT "SystemExit": BASE_EXCEPTION (system_exit);
    EXCEPTION "Exception": BASE_EXCEPTION;
    ARITHMETIC_ERROR "ArithmeticError": EXCEPTION;
    FLOATING_POINT_ERROR "FloatingPointError": ARITHMETIC_ERROR;
    OVERFLOW_ERROR "OverflowError": ARITHMETIC_ERROR;
    ZERO_DIVISION_ERROR "ZeroDivisionError": ARITHMETIC_ERROR;
    ASSERTION_ERROR "AssertionError": EXCEPTION;
    ATTRIBUTE_ERROR "AttributeError": EXCEPTION ["name" "obj"] (attribute);
    BUFFER_ERROR "BufferError": EXCEPTION;
    EOF_ERROR "EOFError": EXCEPTION;
    IMPORT_ERROR "ImportError": EXCEPTION ["msg" "name" "path" "name_from"] (import);
    MODULE_NOT_FOUND_ERROR "ModuleNotFoundError": IMPORT_ERROR;
    LOOKUP_ERROR "LookupError": EXCEPTION;
    INDEX_ERROR "IndexError": LOOKUP_ERROR;
    KEY_ERROR "KeyError": LOOKUP_ERROR (key);
    MEMORY_ERROR "MemoryError": EXCEPTION;
    NAME_ERROR "NameError": EXCEPTION ["name"] (name);
    UNBOUND_LOCAL_ERROR "UnboundLocalError": NAME_ERROR;
    OS_ERROR "OSError": EXCEPTION ["errno" "strerror" "filename" "filename2"] (os);
    BLOCKING_IO_ERROR "BlockingIOError": OS_ERROR;
    CHILD_PROCESS_ERROR "ChildProcessError": OS_ERROR;
    CONNECTION_ERROR "ConnectionError": OS_ERROR;
    BROKEN_PIPE_ERROR "BrokenPipeError": CONNECTION_ERROR;
    CONNECTION_ABORTED_ERROR "ConnectionAbortedError": CONNECTION_ERROR;
    CONNECTION_REFUSED_ERROR "ConnectionRefusedError": CONNECTION_ERROR;
    CONNECTION_RESET_ERROR "ConnectionResetError": CONNECTION_ERROR;
    FILE_EXISTS_ERROR "FileExistsError": OS_ERROR;
    FILE_NOT_FOUND_ERROR "FileNotFoundError": OS_ERROR;
    INTERRUPTED_ERROR "InterruptedError": OS_ERROR;
    IS_A_DIRECTORY_ERROR "IsADirectoryError": OS_ERROR;
    NOT_A_DIRECTORY_ERROR "NotADirectoryError": OS_ERROR;
    PERMISSION_ERROR "PermissionError": OS_ERROR;
    PROCESS_LOOKUP_ERROR "ProcessLookupError": OS_ERROR;
    TIMEOUT_ERROR "TimeoutError": OS_ERROR;
    REFERENCE_ERROR "ReferenceError": EXCEPTION;
    RUNTIME_ERROR "RuntimeError": EXCEPTION;
    NOT_IMPLEMENTED_ERROR "NotImplementedError": RUNTIME_ERROR;
    RECURSION_ERROR "RecursionError": RUNTIME_ERROR;
    PYTHON_FINALIZATION_ERROR "PythonFinalizationError": RUNTIME_ERROR;
    STOP_ASYNC_ITERATION "StopAsyncIteration": EXCEPTION;
    STOP_ITERATION "StopIteration": EXCEPTION (stop_iteration);
    SYNTAX_ERROR "SyntaxError": EXCEPTION ["msg" "filename" "lineno" "offset" "text" "end_lineno" "end_offset"
        "print_file_and_line" "_metadata"] (syntax);
    INDENTATION_ERROR "IndentationError": SYNTAX_ERROR;
    TAB_ERROR "TabError": INDENTATION_ERROR;
    SYSTEM_ERROR "SystemError": EXCEPTION;
    TYPE_ERROR "TypeError": EXCEPTION;
    VALUE_ERROR "ValueError": EXCEPTION;
    UNICODE_ERROR "UnicodeError": VALUE_ERROR;
    UNICODE_DECODE_ERROR "UnicodeDecodeError": UNICODE_ERROR ["encoding" "object" "start" "end" "reason"] (decode);
    UNICODE_ENCODE_ERROR "UnicodeEncodeError": UNICODE_ERROR ["encoding" "object" "start" "end" "reason"] (encode);
    UNICODE_TRANSLATE_ERROR "UnicodeTranslateError": UNICODE_ERROR
        ["encoding" "object" "start" "end" "reason"] (translate);
    WARNING "Warning": EXCEPTION;
    BYTES_WARNING "BytesWarning": WARNING;
    DEPRECATION_WARNING "DeprecationWarning": WARNING;
    ENCODING_WARNING "EncodingWarning": WARNING;
    FUTURE_WARNING "FutureWarning": WARNING;
    IMPORT_WARNING "ImportWarning": WARNING;
    PENDING_DEPRECATION_WARNING "PendingDeprecationWarning": WARNING;
    RESOURCE_WARNING "ResourceWarning": WARNING;
    RUNTIME_WARNING "RuntimeWarning": WARNING;
    SYNTAX_WARNING "SyntaxWarning": WARNING;
    UNICODE_WARNING "UnicodeWarning": WARNING;
    USER_WARNING "UserWarning": WARNING;
}

pub(crate) fn for_fault(kind: FaultKind) -> &'static TypeDef {
    match kind {
        FaultKind::Type | FaultKind::Arguments => &TYPE_ERROR,
        FaultKind::Value => &VALUE_ERROR,
        FaultKind::Index => &INDEX_ERROR,
        FaultKind::Key => &KEY_ERROR,
        FaultKind::Member => &ATTRIBUTE_ERROR,
        FaultKind::ZeroDivision => &ZERO_DIVISION_ERROR,
        FaultKind::Overflow => &OVERFLOW_ERROR,
        FaultKind::Recursion => &RECURSION_ERROR,
        FaultKind::Memory => &MEMORY_ERROR,
        FaultKind::Syntax => &SYNTAX_ERROR,
        FaultKind::Io => &OS_ERROR,
        FaultKind::Permission => &PERMISSION_ERROR,
        FaultKind::NotImplemented => &NOT_IMPLEMENTED_ERROR,
        FaultKind::Runtime => &RUNTIME_ERROR,
    }
}

pub(super) fn for_io(error: &std::io::Error) -> &'static TypeDef {
    const ESRCH: i32 = 3;
    const ECHILD: i32 = 10;
    match error.kind() {
        _ if cfg!(unix) && error.raw_os_error() == Some(ESRCH) => &PROCESS_LOOKUP_ERROR,
        _ if cfg!(unix) && error.raw_os_error() == Some(ECHILD) => &CHILD_PROCESS_ERROR,
        ErrorKind::WouldBlock => &BLOCKING_IO_ERROR,
        ErrorKind::Interrupted => &INTERRUPTED_ERROR,
        ErrorKind::ConnectionAborted => &CONNECTION_ABORTED_ERROR,
        ErrorKind::ConnectionRefused => &CONNECTION_REFUSED_ERROR,
        ErrorKind::ConnectionReset => &CONNECTION_RESET_ERROR,
        ErrorKind::NotFound => &FILE_NOT_FOUND_ERROR,
        ErrorKind::AlreadyExists => &FILE_EXISTS_ERROR,
        ErrorKind::PermissionDenied => &PERMISSION_ERROR,
        ErrorKind::IsADirectory => &IS_A_DIRECTORY_ERROR,
        ErrorKind::NotADirectory => &NOT_A_DIRECTORY_ERROR,
        ErrorKind::BrokenPipe => &BROKEN_PIPE_ERROR,
        ErrorKind::TimedOut => &TIMEOUT_ERROR,
        _ => &OS_ERROR,
    }
}
