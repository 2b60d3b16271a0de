//! Finding the program that the command line names, and running it.

use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::Path;

use dlr::{ScriptEngine, ScriptRuntime, ScriptScope, ScriptSource, SourceKind};

use crate::options::Options;

pub struct Program {
    libraries: Vec<String>,
    preloads: Vec<ScriptSource>,
    main: ScriptSource,
    /// The program's name, then its arguments.
    pub arguments: Vec<OsString>,
}

impl Program {
    /// Reads all the sources, so that bad usage is found before anything runs.
    pub fn read(options: &Options, runtime: &ScriptRuntime) -> Result<Self, Box<dyn Error>> {
        let engine = |file: Option<&OsString>| choose_engine(runtime, options.language.as_deref(), file.map(Path::new));
        let mut arguments = options.operands.clone();
        let main = match options.operands.first() {
            _ if !options.code.is_empty() => {
                arguments.insert(0, "-e".into());
                engine(None)?.create_source(options.code.join(OsStr::new("\n")).as_encoded_bytes()).with_name("-e")
            }
            Some(file) if file != "-" => engine(Some(file))?.create_source_from_file(file)?,
            None if io::stdin().is_terminal() => {
                return Err(
                    "there is no interactive prompt yet: give a FILE, -e CODE or a piped program (see --help)".into()
                );
            }
            _ => {
                arguments.splice(..arguments.len().min(1), ["-".into()]);
                engine(None)?.create_source_from_reader("<stdin>", io::stdin())?
            }
        };
        let read = |file| runtime.engine_for_file(file)?.create_source_from_file(file);
        let preloads = options.load.iter().map(read).collect::<Result<_, _>>()?;
        Ok(Self { libraries: options.libraries.clone(), preloads, main: main.with_kind(SourceKind::File), arguments })
    }

    pub fn run(&self, scope: &ScriptScope) -> dlr::Result<()> {
        self.libraries.iter().try_for_each(|name| self.main.engine().load_library(name, scope))?;
        self.preloads.iter().chain([&self.main]).try_for_each(|source| source.execute(scope))
    }

    /// Runs what each of the program's languages runs at exit, the main one's first.
    pub fn finish(&self, scope: &ScriptScope) -> dlr::Result<()> {
        let mut finished = Vec::new();
        for engine in [&self.main].into_iter().chain(&self.preloads).map(ScriptSource::engine) {
            if !finished.contains(&engine.name()) {
                finished.push(engine.name());
                engine.finish_program(scope)?;
            }
        }
        Ok(())
    }
}

fn choose_engine(
    runtime: &ScriptRuntime,
    name: Option<&str>,
    file: Option<&Path>,
) -> Result<ScriptEngine, Box<dyn Error>> {
    let mut engines: Vec<ScriptEngine> = runtime.engines().collect();
    let advice = engines.iter().map(|engine| format!("-l {}", engine.name())).collect::<Vec<_>>().join(" or ");
    match (name, file) {
        (Some(name), _) => Ok(runtime.engine(name)?),
        (None, Some(file)) => (runtime.engine_for_file(file)).map_err(|_| {
            format!("cannot tell the language of {} from its extension: add {advice}", file.display()).into()
        }),
        (None, None) if engines.len() == 1 => Ok(engines.remove(0)),
        (None, None) => Err(format!("say which language the program is in: add {advice}").into()),
    }
}
