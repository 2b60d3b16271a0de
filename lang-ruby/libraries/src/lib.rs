//! Ruby's standard library for dlr: what `require` finds inside the binary.
//!
//! The sources are in `lib`, each under the name that requires it. The few parts that must be fast are here.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod digest;
mod escape;
mod json;
mod strptime;
mod yaml;

use std::sync::Arc;

use dlr_core::LanguageContext;
use lang_ruby::{Library, Ruby};

/// Each entry is a name, then any `{ "Module" => natives }` that its source needs.
macro_rules! libraries {
    ($($name:literal $({ $($module:literal => $($natives:ident)::+),* })?)*) => {
        &[$(Library {
            name: $name,
            source: include_str!(concat!("../lib/", $name, ".rb")),
            natives: &[$($(($module, $($natives)::+::NATIVES)),*)?],
        }),*]
    };
}

static LIBRARIES: &[Library] = libraries! {
    "English"
    "base64"
    "benchmark"
    "bigdecimal" "bigdecimal/arithmetic" "bigdecimal/text" "bigdecimal/util"
    "cgi" "cgi/escape" { "Kernel" => escape::functions } "cgi/util"
    "csv" "csv/parser" "csv/table"
    "date" "date/calendar" "date/date_time" "date/format" "date/guesser" "date/parse"
    "date/strptime" { "Kernel" => strptime::functions }
    "delegate"
    "digest" { "Digest" => digest::functions } "digest/bubblebabble" "digest/md5"  "digest/sha1" "digest/sha2"
    "erb" "erb/escape" "erb/util"
    "etc"
    "file_test"
    "fileutils" "fileutils/commands"
    "find"
    "forwardable"
    "io/wait"
    "ipaddr" "ipaddr/text"
    "json" { "JSON" => json::parsing::functions, "JSON" => json::generating::functions } "json/state"
    "json/ext"
    "logger" "logger/log_device"
    "monitor"
    "open3"
    "optparse" "optparse/switch" "optparse/time" "optparse/uri" "optionparser"
    "ostruct"
    "pathname"
    "pp" "prettyprint"
    "psych" { "Psych" => yaml::functions } "psych/dumper" "psych/emitter" "psych/loader" "psych/scalars"
    "random/formatter"
    "rbconfig" "rbconfig/sizeof"
    "rubygems" "rubygems/deprecate" "rubygems/requirement" "rubygems/version"
    "securerandom"
    "shellwords"
    "singleton"
    "socket"
    "stringio"
    "strscan"
    "tempfile"
    "time"
    "timeout"
    "tmpdir"
    "tsort"
    "uri" "uri/common" "uri/escaping" "uri/generic" "uri/http" "uri/https"
    "weakref"
    "yaml"
};

/// Ruby, with its standard library.
pub fn language() -> Arc<dyn LanguageContext> {
    Arc::new(Ruby::new(LIBRARIES))
}
