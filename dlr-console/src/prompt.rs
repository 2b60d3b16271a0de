//! The interactive prompt. Each language decides when its input is complete, and echoes results in its own way.

use std::path::PathBuf;

use dlr::{Completeness, ErrorKind, ScriptEngine, ScriptScope, ScriptSource, SourceKind};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use crate::completion::LiveNames;
use crate::interrupts;
use crate::reporting::{complain, report};

const HISTORY_ENTRIES: usize = 1000;

/// Reads and runs input until the user leaves. The inner error is the script's that ended it, such as its `exit`.
pub fn converse(engine: &ScriptEngine, scope: &ScriptScope) -> rustyline::Result<dlr::Result<()>> {
    let config = Config::builder().completion_type(CompletionType::List).max_history_size(HISTORY_ENTRIES)?.build();
    let mut prompt = Prompt { editor: Editor::with_config(config)?, history: history_file(), entries: 0 };
    prompt.editor.set_helper(Some(LiveNames { engine: engine.clone(), scope: scope.clone() }));
    if let Some(path) = &prompt.history {
        // There is none the first time.
        _ = prompt.editor.load_history(path);
    }

    let switches: Vec<_> = scope.runtime().engines().map(|engine| format!(":{}", engine.name())).collect();
    complain(&format!(
        "dlr {}. Switch language with {}; leave with Ctrl-D.",
        env!("CARGO_PKG_VERSION"),
        switches.join(" or ")
    ));
    while let Some(source) = prompt.read()? {
        interrupts::settle();
        match source.execute(scope) {
            Err(error) if matches!(error.kind(), ErrorKind::Exit | ErrorKind::Internal) => return Ok(Err(error)),
            Err(error) => _ = report(&error),
            Ok(()) => {}
        }
    }
    Ok(Ok(()))
}

/// `DLR_HISTORY`, unless that is empty, or else a file in the home directory.
fn history_file() -> Option<PathBuf> {
    match std::env::var_os("DLR_HISTORY") {
        Some(path) => (!path.is_empty()).then(|| path.into()),
        None => std::env::home_dir().map(|home| home.join(".dlr_history")),
    }
}

struct Prompt {
    editor: Editor<LiveNames, FileHistory>,
    history: Option<PathBuf>,
    /// How many sources have been read.
    entries: usize,
}

impl Prompt {
    fn engine(&mut self) -> &mut ScriptEngine {
        &mut self.editor.helper_mut().expect("it is set at the start").engine
    }

    /// The next source to run, or nothing at the end of input.
    fn read(&mut self) -> rustyline::Result<Option<ScriptSource>> {
        let mut text = String::new();
        loop {
            let name = self.engine().name().to_owned();
            let marker = if text.is_empty() { format!("{name}> ") } else { format!("{:>1$} ", "...", name.len() + 1) };
            match self.editor.readline(&marker) {
                Ok(line) if text.is_empty() && (line.trim().is_empty() || self.switch_language(&line)) => continue,
                Ok(line) => text = text + &line + "\n",
                // Either key abandons what has been typed, and only at a fresh prompt does Ctrl-D leave.
                Err(ReadlineError::Eof) if text.is_empty() => return Ok(None),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => {
                    text.clear();
                    continue;
                }
                Err(error) => return Err(error),
            }
            let name = format!("<input {}>", self.entries + 1);
            let source = self.engine().create_source(&text).with_name(name).with_kind(SourceKind::Interactive);
            if !matches!(source.completeness(), Ok(Completeness::Incomplete)) {
                self.entries += 1;
                self.remember(text.trim_end())?;
                return Ok(Some(source));
            }
        }
    }

    /// Obeys a line such as `:ruby`. Any other that starts with a colon is left to the language.
    fn switch_language(&mut self, line: &str) -> bool {
        let runtime = self.engine().runtime().clone();
        let wanted = runtime.engines().find(|engine| line.trim().strip_prefix(':') == Some(engine.name()));
        wanted.map(|engine| *self.engine() = engine).is_some()
    }

    /// Saves each entry before it runs, so that it is kept however the process ends.
    fn remember(&mut self, entry: &str) -> rustyline::Result<()> {
        self.editor.add_history_entry(entry)?;
        if let Some(path) = &self.history
            && let Err(error) = self.editor.append_history(path)
        {
            complain(&format!("dlr: cannot save the history in {}: {error}", path.display()));
            self.history = None;
        }
        Ok(())
    }
}
