//! The table of built-in classes and modules.

use dlr_core::{Closure, Text};

use super::catalog::Declaration;
use super::{
    array, binding, encoding, exception, fiber, format, hash, io, kernel, marshal, module, numeric, object, pack,
    procs, range, records, regexp, string, time, weak,
};
use crate::interop;
use crate::model::method::BoundMethod;
use crate::model::module::Layout;

/// Each entry is `Variant ["Full::Name"] [< Superclass] { settings }`; one with no superclass is a module.
macro_rules! builtins {
    ($($variant:ident $($name:literal)? $(< $superclass:ident)? { $($setting:ident: $value:tt),* $(,)? })*) => {
        /// A built-in class or module.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, clippy::upper_case_acronyms)]
        pub enum Builtin { $($variant),* }

        impl Builtin {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];
            pub(crate) const COUNT: usize = Self::ALL.len();
        }

        #[allow(unused_parens)]
        pub static DECLARATIONS: &[Declaration] = &[$(
            Declaration::module([$($name,)? stringify!($variant)][0])
                $(.class(Some(Builtin::$superclass)))?
                $(.$setting(setting!($setting $value)))*
        ),*];
    };
}

macro_rules! setting {
    (includes [$($mixin:ident),*]) => { &[$(Builtin::$mixin),*] };
    (natives [$($($path:ident)::+),* $(,)?]) => { &[$($($path)::+::NATIVES),*] };
    (sources [$($file:literal),* $(,)?]) => { &[$(include_str!(concat!("../../core/", $file, ".rb"))),*] };
    ($other:ident $value:tt) => { $value };
}

builtins! {
    BasicObject {
        class: None, layout: (Layout::Instance), natives: [object::basic::methods], intrinsics: (object::basic::INTRINSICS),
        sources: ["object"],
    }
    Object < BasicObject { includes: [Kernel], sources: ["object"] }
    Main < Object { sources: ["object"] }
    Kernel {
        natives: [
            object::identity::methods, object::copying::methods, object::reflection::methods, kernel::control::methods, kernel::conversion::methods,
            format::methods, kernel::loading::methods,
        ],
        intrinsics: (object::reflection::INTRINSICS),
        sources: ["kernel/object", "kernel/control", "kernel/conversion", "kernel/loading", "kernel/output",
            "kernel/globals", "io/children"],
    }
    Module < Object {
        layout: (Layout::Module),
        natives: [module::hierarchy::methods, module::methods::methods, module::constants::methods],
        intrinsics: (module::hierarchy::INTRINSICS), sources: ["module", "refinement"],
    }
    Class < Module { natives: [module::class::methods], intrinsics: (module::class::INTRINSICS), sources: ["module"] }
    Refinement < Module { sources: ["refinement"] }
    Comparable { sources: ["comparable"] }
    Enumerable { sources: ["enumerable/searching", "enumerable/transforming", "enumerable/grouping", "enumerable/ordering"] }
    NilClass < Object { layout: (Layout::None), lacks: (&["new"]), sources: ["nil_and_booleans"] }
    TrueClass < Object { layout: (Layout::None), lacks: (&["new"]), sources: ["nil_and_booleans"] }
    FalseClass < Object { layout: (Layout::None), lacks: (&["new"]), sources: ["nil_and_booleans"] }

    Numeric < Object { includes: [Comparable], sources: ["numeric/numeric", "numeric/stepping"] }
    Integer < Numeric {
        lacks: (&["new"]),
        layout: (Layout::None), natives: [numeric::operators::methods, numeric::integer::methods], sources: ["numeric/integer"],
    }
    Float < Numeric {
        lacks: (&["new"]),
        layout: (Layout::None), natives: [numeric::operators::methods, numeric::float::methods], sources: ["numeric/float"],
    }
    Rational < Numeric { lacks: (&["new", "allocate"]), sources: ["numeric/rational"] }
    Complex < Numeric { lacks: (&["new", "allocate"]), sources: ["numeric/complex"] }
    Math { natives: [numeric::math::methods], sources: ["numeric/float"] }
    Formatter "Random::Formatter" { sources: ["numeric/random"] }
    Random < Object { includes: [Formatter], natives: [numeric::random::methods], sources: ["numeric/random"] }

    String < Object {
        layout: (Layout::Text), includes: [Comparable],
        natives: [
            string::basics::methods, string::encoding::methods, string::indexing::methods, string::searching::methods,
            string::substitution::methods, string::splitting::methods, string::case::methods, string::justify::methods,
            string::translation::methods, string::inspect::methods, string::numbers::methods, string::successor::methods,
            string::trimming::methods, pack::unpacking::methods,
        ],
        sources: ["string/string", "string/in_place", "string/iterating", "string/numbers", "encoding/string"],
    }
    Symbol < Object {
        layout: (Layout::special::<Text>()), includes: [Comparable], natives: [string::symbol::methods], sources: ["string/symbol"],
    }
    Encoding < Object {
        layout: (Layout::special::<encoding::EncodingObject>()), natives: [encoding::methods, encoding::transcode::methods],
        constants: (encoding::CONSTANTS), sources: ["encoding/encoding"],
    }
    Converter "Encoding::Converter" < Object { sources: ["encoding/converter", "encoding/converter_options"] }
    Regexp < Object { layout: (Layout::special::<regexp::Regexp>()), natives: [regexp::methods], sources: ["string/regexp"] }
    MatchData < Object {
        lacks: (&["new", "allocate"]),
        layout: (Layout::special::<regexp::match_data::MatchData>()), natives: [regexp::match_data::methods], sources: ["string/match_data"],
    }

    Array < Object {
        layout: (Layout::List), includes: [Enumerable],
        natives: [array::indexing::methods, array::editing::methods, array::comparing::methods,
            array::flattening::methods, array::ordering::methods, array::sets::methods, array::summing::methods,
            pack::packing::methods],
        sources: ["array/array", "array/iterating", "array/combinations"],
    }
    Hash < Object { layout: (Layout::Table), includes: [Enumerable], natives: [hash::methods, hash::whole::methods], sources: ["hash"] }
    Range < Object { layout: (Layout::Range), includes: [Enumerable], natives: [range::methods], sources: ["range/range", "range/iterating", "range/searching"] }
    Set < Object { includes: [Enumerable], sources: ["set"] }
    Struct < Object { includes: [Enumerable], natives: [records::methods], intrinsics: (records::STRUCT_INTRINSICS), sources: ["struct"] }
    Data < Object { lacks: (&["new"]), natives: [records::methods], intrinsics: (records::DATA_INTRINSICS), sources: ["data"] }
    Enumerator < Object { includes: [Enumerable], sources: ["enumerator/enumerator"] }
    Yielder "Enumerator::Yielder" < Object { sources: ["enumerator/enumerator"] }
    Lazy "Enumerator::Lazy" < Enumerator { sources: ["enumerator/lazy"] }
    Generator "Enumerator::Generator" < Object { includes: [Enumerable], sources: ["enumerator/enumerator"] }
    Chain "Enumerator::Chain" < Enumerator { sources: ["enumerator/combining"] }
    Product "Enumerator::Product" < Enumerator { sources: ["enumerator/combining"] }
    ArithmeticSequence "Enumerator::ArithmeticSequence" < Enumerator {
        lacks: (&["new", "allocate"]), sources: ["numeric/stepping"],
    }

    Proc < Object {
        layout: (Layout::special::<Closure>()), natives: [procs::proc_methods], intrinsics: (procs::PROC_INTRINSICS),
        sources: ["procs"],
    }
    Method < Object {
        layout: (Layout::special::<BoundMethod>()), natives: [procs::method_methods], intrinsics: (procs::METHOD_INTRINSICS),
        sources: ["procs"],
    }
    UnboundMethod < Object { layout: (Layout::special::<BoundMethod>()), natives: [procs::method_methods], sources: ["procs"] }
    Binding < Object { layout: (Layout::special::<crate::support::binding::Binding>()), natives: [binding::methods] }
    Fiber < Object { natives: [fiber::methods], sources: ["thread/fiber"] }
    Thread < Object { sources: ["thread/thread", "thread/scheduler"] }
    ThreadGroup < Object { sources: ["thread/thread"] }
    Mutex "Thread::Mutex" < Object { sources: ["thread/synchronization"] }
    ConditionVariable "Thread::ConditionVariable" < Object { sources: ["thread/synchronization"] }
    Queue "Thread::Queue" < Object { sources: ["thread/synchronization"] }
    SizedQueue "Thread::SizedQueue" < Queue { sources: ["thread/synchronization"] }
    Backtrace "Thread::Backtrace" < Object { sources: ["exception"] }
    Location "Thread::Backtrace::Location" < Object { sources: ["exception"] }

    Readable "IO::Readable" { includes: [Enumerable], sources: ["io/generic"] }
    Writable "IO::Writable" { sources: ["io/generic"] }
    WaitReadable "IO::WaitReadable" {}
    WaitWritable "IO::WaitWritable" {}
    FileConstants "File::Constants" { sources: ["io/file"] }
    IO < Object {
        includes: [Writable, FileConstants, Readable], natives: [io::descriptors::methods],
        sources: ["io/io", "io/reading", "io/children"],
    }
    Mode "IO::Mode" < Object { sources: ["io/mode"] }
    File < IO { natives: [io::files::methods], sources: ["io/file", "io/paths"] }
    Stat "File::Stat" < Object { includes: [Comparable], sources: ["io/file"] }
    Dir < Object { includes: [Enumerable], natives: [io::files::directory_methods], sources: ["io/dir"] }
    Process { natives: [io::process::methods], sources: ["io/process", "io/children"] }
    Status "Process::Status" < Object { lacks: (&["new"]), sources: ["io/children"] }
    Environment "Process::Environment" < Object { includes: [Enumerable], sources: ["io/environment"] }
    Ruby { sources: ["object"] }
    Time < Object { includes: [Comparable], natives: [time::methods], sources: ["time/time", "time/making", "time/zones"] }
    Input "Process::Input" < Object { includes: [Readable], sources: ["io/argf"] }
    Marshal { natives: [marshal::methods], sources: ["marshal"] }
    Signal { sources: ["io/process"] }
    Warning { sources: ["kernel/output"] }
    ObjectSpace { natives: [weak::methods], sources: ["object_space"] }
    WeakMap "ObjectSpace::WeakMap" < Object { includes: [Enumerable], sources: ["object_space"] }
    GC { sources: ["object_space"] }

    DLR { natives: [interop::methods], sources: ["interop/answers", "interop/collections", "interop/objects", "interop/subclasses"] }
    Foreign "DLR::Object" < Object { layout: (Layout::None), intrinsics: (interop::INTRINSICS), sources: ["interop/objects"] }
    ForeignClass "DLR::Class" < Foreign { sources: ["interop/objects"] }
    ForeignError "DLR::Error" < Foreign { sources: ["interop/objects"] }
    ForeignIterable "DLR::Iterable" < Foreign { includes: [Enumerable], sources: ["interop/objects"] }
    ForeignList "DLR::List" < ForeignIterable { sources: ["interop/collections"] }
    ForeignMap "DLR::Map" < ForeignIterable { sources: ["interop/collections"] }
    LeftOperand "DLR::LeftOperand" < Object { sources: ["interop/objects"] }
    Wrapper "DLR::Wrapper" < Object { sources: ["interop/subclasses"] }
    Cursor "DLR::Cursor" < Object { sources: ["interop/answers"] }

    Exception < Object { layout: (Layout::Exception), natives: [exception::methods], sources: ["exception"] }
    NoMemoryError < Exception {}
    ScriptError < Exception {}
    LoadError < ScriptError { sources: ["exception"] }
    NotImplementedError < ScriptError {}
    SyntaxError < ScriptError { sources: ["exception"] }
    SecurityError < Exception {}
    SignalException < Exception { sources: ["exception"] }
    Interrupt < SignalException { sources: ["exception"] }
    SystemExit < Exception { sources: ["exception"] }
    SystemStackError < Exception {}
    StandardError < Exception {}
    ArgumentError < StandardError {}
    UncaughtThrowError < ArgumentError { sources: ["exception"] }
    EncodingError < StandardError {}
    CompatibilityError "Encoding::CompatibilityError" < EncodingError {}
    ConverterNotFoundError "Encoding::ConverterNotFoundError" < EncodingError {}
    UndefinedConversionError "Encoding::UndefinedConversionError" < EncodingError { sources: ["encoding/encoding"] }
    InvalidByteSequenceError "Encoding::InvalidByteSequenceError" < EncodingError { sources: ["encoding/encoding"] }
    FiberError < StandardError {}
    IOError < StandardError {}
    EOFError < IOError {}
    IndexError < StandardError {}
    KeyError < IndexError { sources: ["exception"] }
    StopIteration < IndexError { sources: ["exception"] }
    ClosedQueueError < StopIteration {}
    LocalJumpError < StandardError { sources: ["exception"] }
    NameError < StandardError { sources: ["exception"] }
    NoMethodError < NameError { sources: ["exception"] }
    NoMatchingPatternError < StandardError {}
    NoMatchingPatternKeyError < NoMatchingPatternError { sources: ["exception"] }
    RangeError < StandardError {}
    FloatDomainError < RangeError {}
    RegexpError < StandardError {}
    RegexpTimeoutError "Regexp::TimeoutError" < RegexpError {}
    RuntimeError < StandardError {}
    FrozenError < RuntimeError { sources: ["exception"] }
    ThreadError < StandardError {}
    TypeError < StandardError {}
    ZeroDivisionError < StandardError {}
    DomainError "Math::DomainError" < ArgumentError {}
    SystemCallError < StandardError { natives: [io::errno::methods], sources: ["io/errno"] }
    Errno { constants: (io::errno::CONSTANTS) }
    EACCES "Errno::EACCES" < SystemCallError { sources: ["io/errno"] }
}
