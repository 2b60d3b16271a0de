//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use dlr::{Grants, Limits, ScriptRuntime};

/// Runs Python and Ruby programs.
#[derive(Parser)]
#[command(
    name = "dlr",
    version,
    override_usage = "dlr [OPTIONS] [FILE [ARGS]...]\n       dlr --python [PYTHON'S OWN OPTIONS AND ARGS]...",
    after_help = "Exit status: 0, or the script's own; 1 for an uncaught exception or a syntax error; 2 for bad usage; \
                  124 for the timeout; 125 for the memory limit; 130 for Ctrl-C; 141 for a closed pipe."
)]
pub struct Options {
    /// The program, then its arguments. The extension picks the language. With `-`, the program is read from standard
    /// input; with none, it is too, unless that is a terminal, which gets a prompt. With -e, these are all arguments
    #[arg(value_name = "FILE", trailing_var_arg = true)]
    pub operands: Vec<OsString>,

    /// The language, whatever the extension
    #[arg(short, long, value_name = "NAME")]
    pub language: Option<String>,

    /// Run CODE (also -c); several are lines of one program
    #[arg(short = 'e', short_alias = 'c', value_name = "CODE", allow_hyphen_values = true)]
    pub code: Vec<OsString>,

    /// Add a directory to import or require code from
    #[arg(short = 'I', value_name = "DIR")]
    search_paths: Vec<PathBuf>,

    /// Import or require LIBRARY first
    #[arg(short = 'r', value_name = "LIBRARY")]
    pub libraries: Vec<String>,

    /// First run FILE, of any language, in the same scope
    #[arg(long, value_name = "FILE")]
    pub load: Vec<PathBuf>,

    /// Stop the program after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    timeout: Option<Duration>,

    /// Stop the program if its objects take more than this
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Limits")]
    max_memory: Option<u32>,

    /// Grant only what an embedded scope has by default: no files, processes, environment or standard input, and 1024 MiB
    #[arg(long, help_heading = "Limits")]
    sandbox: bool,

    /// Which tiers run code
    #[arg(long, value_enum, default_value_t, help_heading = "Compilation")]
    tier: Tier,

    /// How many runs make a function hot
    #[arg(long, value_name = "N", default_value_t = dlr::Options::default().compile_threshold, help_heading = "Compilation")]
    compile_threshold: u32,

    /// Compile while the program waits, rather than on another thread
    #[arg(long, help_heading = "Compilation")]
    no_background_compile: bool,

    /// Print each function's expression tree to standard error
    #[arg(long, help_heading = "Diagnostics")]
    show_trees: bool,

    /// Print each new call-site rule to standard error
    #[arg(long, help_heading = "Diagnostics")]
    show_rules: bool,

    /// Write the Cranelift IR and assembly of each compilation to DIR
    #[arg(long, value_name = "DIR", help_heading = "Diagnostics")]
    save_code: Option<PathBuf>,

    /// At the end, print counts of cache hits, compilations, deoptimisations and collections
    #[arg(long, help_heading = "Diagnostics")]
    pub stats: bool,

    /// At the end, print the hottest functions, with their tier and why any were deoptimised
    #[arg(long, help_heading = "Diagnostics")]
    pub profile: bool,

    /// Collect garbage at every chance, or after every BYTES
    #[arg(long, value_name = "BYTES", require_equals = true, help_heading = "Diagnostics")]
    gc_stress: Option<Option<usize>>,

    /// Leave compiled code at one in every few guards, whether or not it fails
    #[arg(long, help_heading = "Diagnostics")]
    deopt_stress: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Tier {
    /// Never compile
    Interpret,
    /// Compile what turns out hot
    #[default]
    Adaptive,
    /// Compile each function before its first run
    Compile,
}

/// The process's arguments. After `--python`, or under a name such as `python3`, they are those of Python's own
/// command, which its library interprets.
pub fn command_line() -> Vec<OsString> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let name = words.first().and_then(|path| std::path::Path::new(path).file_name()?.to_str());
    let skipped = match name {
        _ if words.get(1).is_some_and(|word| word == "--python") => 2,
        Some(name) if name.starts_with("python") => 1,
        _ => return words,
    };
    let launch = ["-l", "python", "-e", "__import__('_launcher').main()", "--"];
    let wanted = if words.len() == skipped { &launch[..2] } else { &launch[..] };
    words.splice(1..skipped, wanted.iter().map(OsString::from));
    words
}
fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

impl Options {
    /// The runtime that these options describe.
    pub fn runtime(&self) -> Result<ScriptRuntime, Box<dyn std::error::Error>> {
        if let Some(directory) = &self.save_code {
            std::fs::create_dir_all(directory)
                .map_err(|error| format!("cannot create {}: {error}", directory.display()))?;
        }
        let options = dlr::Options {
            tier: match self.tier {
                Tier::Interpret => dlr::Tier::Interpret,
                Tier::Adaptive => dlr::Tier::Adaptive,
                Tier::Compile => dlr::Tier::Compile,
            },
            compile_threshold: self.compile_threshold,
            background_compile: !self.no_background_compile,
            gc_stress: self.gc_stress.is_some(),
            gc_stress_bytes: self.gc_stress.flatten().unwrap_or(0),
            deopt_stress: self.deopt_stress,
            show_trees: self.show_trees,
            show_rules: self.show_rules,
            save_code: self.save_code.clone(),
        };
        let (grants, limits) =
            if self.sandbox { (Grants::NONE, Limits::default()) } else { (Grants::ALL, Limits::none()) };
        let limits = self.timeout.map_or(limits, |timeout| limits.timeout(timeout));
        let limits = self.max_memory.map_or(limits, |mebibytes| limits.memory((mebibytes as usize) << 20));
        let builder = dlr::all_languages().options(options).grants(grants).limits(limits);
        // They must still lead to the same place after the program changes its directory.
        let search_paths = self.search_paths.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
        Ok(search_paths.into_iter().fold(builder, |builder, directory| builder.search_path(directory)).build()?)
    }
}
