//! Finding the program that the command line names, and running it.

use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::Path;

use dlr::{ScriptEngine, ScriptRuntime, ScriptScope, ScriptSource, SourceKind};

use crate::options::Options;

pub struct Program {
    /// The language of `main`, or the one that the prompt starts in.
    pub engine: ScriptEngine,
    libraries: Vec<String>,
    preloads: Vec<ScriptSource>,
    /// `None` if the user is to type it at a prompt.
    main: Option<ScriptSource>,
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
                let code = options.code.join(OsStr::new("\n"));
                Some(engine(None)?.create_source(code.as_encoded_bytes()).with_name("-e"))
            }
            Some(file) if file != "-" => Some(engine(Some(file))?.create_source_from_file(file)?),
            None if io::stdin().is_terminal() => None,
            _ => {
                arguments.splice(..arguments.len().min(1), ["-".into()]);
                Some(engine(None)?.create_source_from_reader("<stdin>", io::stdin())?)
            }
        };
        let engine = match (&main, &options.language) {
            (Some(main), _) => main.engine().clone(),
            (None, Some(name)) => runtime.engine(name)?,
            (None, None) => runtime.engines().next().ok_or("this build has no language")?,
        };
        let read = |file| runtime.engine_for_file(file)?.create_source_from_file(file);
        let preloads = options.load.iter().map(read).collect::<Result<_, _>>()?;
        let main = main.map(|main| main.with_kind(SourceKind::File));
        Ok(Self { engine, libraries: options.libraries.clone(), preloads, main, arguments })
    }

    pub fn is_interactive(&self) -> bool {
        self.main.is_none()
    }

    /// Loads the libraries and the other files, then runs the main one, if there is one.
    pub fn run(&self, scope: &ScriptScope) -> dlr::Result<()> {
        self.libraries.iter().try_for_each(|name| self.engine.load_library(name, scope))?;
        self.preloads.iter().chain(&self.main).try_for_each(|source| source.execute(scope))
    }

    /// Runs what each language runs at exit, the main one's first. Any of them may have been used.
    pub fn finish(&self, scope: &ScriptScope) -> dlr::Result<()> {
        self.engine.finish_program(scope)?;
        let mut others = scope.runtime().engines().filter(|other| other.name() != self.engine.name());
        others.try_for_each(|other| other.finish_program(scope))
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
