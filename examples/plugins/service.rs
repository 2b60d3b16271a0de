//! The service: it routes requests to plugins, and reloads those whose files change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, RwLock};
use std::time::Duration;
use std::{fs, io};

use dlr::{Fault, FaultKind, Limits, ScriptFunction, ScriptRuntime};
use tokio::sync::watch;

type Handler = ScriptFunction<(String,), String>;

pub struct Service {
    runtime: ScriptRuntime,
    directory: PathBuf,
    handlers: RwLock<HashMap<String, Handler>>,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("there is no plugin called {0}")]
    NoSuchPlugin(String),
    #[error(transparent)]
    Script(#[from] dlr::ScriptError),
}

/// Stands for a database.
async fn user_name(id: u32) -> Result<&'static str, Fault> {
    tokio::time::sleep(Duration::from_millis(5)).await;
    let names = ["root", "alpha", "beta"];
    names.get(id as usize).copied().ok_or_else(|| Fault::new(FaultKind::Key, format!("there is no user {id}")))
}

impl Service {
    pub fn new(directory: &Path) -> dlr::Result<Self> {
        let limits = Limits::default().timeout(Duration::from_secs(5)).memory(64 << 20);
        let runtime = dlr::all_languages().limits(limits).build()?;
        runtime.globals().namespace("users").set_function("name_of", user_name);
        Ok(Self { runtime, directory: directory.into(), handlers: RwLock::default() })
    }

    pub async fn handle(&self, plugin: &str, request: &str) -> Result<String, Failure> {
        // A request keeps the version that it started with. That scope is freed when its last request ends.
        let handler = self.handlers.read().expect("no writer panics").get(plugin).cloned();
        Ok(handler.ok_or_else(|| Failure::NoSuchPlugin(plugin.into()))?.call_async((request.into(),)).await?)
    }

    /// Looks at the directory at each `interval`, for as long as the result is kept. That changes after each reload.
    pub fn watch(self: &Arc<Self>, interval: Duration) -> watch::Receiver<()> {
        let (service, (reloaded, reloads)) = (self.clone(), watch::channel(()));
        tokio::spawn(async move {
            let mut seen = HashMap::new();
            while !reloaded.is_closed() {
                match tokio::task::block_in_place(|| service.reload_changed(&mut seen)) {
                    Ok(true) => reloaded.send_replace(()),
                    Ok(false) => {}
                    Err(error) => eprintln!("cannot read the plugins: {error}"),
                }
                tokio::time::sleep(interval).await;
            }
        });
        reloads
    }

    /// Returns whether any file differs from what was `seen` before.
    fn reload_changed(&self, seen: &mut HashMap<PathBuf, Vec<u8>>) -> io::Result<bool> {
        let mut has_changed = false;
        for entry in fs::read_dir(&self.directory)? {
            let path = entry?.path();
            let text = fs::read(&path)?;
            // An editor empties a file for a moment as it saves it.
            if !text.is_empty() && seen.insert(path.clone(), text.clone()).as_ref() != Some(&text) {
                has_changed = true;
                self.load(&path, &text).unwrap_or_else(|error| eprintln!("keeping the old version: {error}"));
            }
        }
        Ok(has_changed)
    }

    fn load(&self, path: &Path, text: &[u8]) -> dlr::Result<()> {
        let (scope, name) = (self.runtime.create_scope(), path.file_stem().unwrap_or_default().to_string_lossy());
        self.runtime.engine_for_file(path)?.create_source(text).with_name(&*name).execute::<()>(&scope)?;
        let handler = scope.get_variable("handle")?;
        self.handlers.write().expect("no writer panics").insert(name.into(), handler);
        Ok(())
    }
}
