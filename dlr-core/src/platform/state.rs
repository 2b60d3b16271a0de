//! What a scope knows of its platform.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::descriptors::Descriptors;
use super::held::Held;
use super::processes::Children;
use super::streams::{Buffers, Redirections};
use super::{Grants, LibraryResolver, Platform, System};
use crate::{Context, FastIndexMap, Result};

static NOTHING_GRANTED: System = System(Grants::NONE);

/// The host's choices for a scope. Cloning them is cheap.
#[derive(Clone)]
pub struct Setup {
    /// What scripts can reach.
    pub platform: Arc<dyn Platform>,
    /// The directories whose code scripts may load.
    pub search_paths: Arc<[PathBuf]>,
    /// Supplies the code under [`HOST_LIBRARIES`](super::HOST_LIBRARIES), which is then among the search paths.
    pub libraries: Option<Arc<LibraryResolver>>,
    /// The program's name, then its arguments; or nothing.
    pub arguments: Arc<[OsString]>,
    /// The `dlr` command, if that is the host.
    pub executable: Option<Arc<std::path::Path>>,
    /// Streams that take the place of the platform's.
    pub redirections: Redirections,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            platform: Arc::new(System::default()),
            search_paths: Arc::default(),
            libraries: None,
            executable: None,
            arguments: Arc::default(),
            redirections: Redirections::default(),
        }
    }
}

pub(crate) struct State {
    pub(super) setup: Setup,
    pub(super) buffers: Buffers,
    /// The table of open files, once a script has used it.
    pub(super) descriptors: Option<Descriptors>,
    pub(super) held: Vec<Held>,
    pub(super) children: Children,
    /// The working directory, once a script has changed it.
    pub(super) directory: Option<PathBuf>,
    pub(super) creation_mask: Option<u32>,
    environment: Option<FastIndexMap<OsString, OsString>>,
}

impl State {
    fn new(setup: Setup) -> Self {
        Self {
            setup,
            buffers: Buffers::default(),
            descriptors: None,
            held: Vec::new(),
            children: Children::default(),
            directory: None,
            creation_mask: None,
            environment: None,
        }
    }
}

impl Context {
    pub(super) fn platform_state(&mut self) -> &mut State {
        self.platform.get_or_insert_with(|| State::new(Setup::default()))
    }

    /// Gives the scope its platform, search paths and arguments.
    pub fn set_platform(&mut self, setup: Setup) {
        self.platform = Some(State::new(setup));
    }

    /// Flushes the output, then changes the host's choices.
    pub fn change_platform(&mut self, change: impl FnOnce(&mut Setup)) -> Result<()> {
        self.flush_output()?;
        let state = self.platform_state();
        change(&mut state.setup);
        state.buffers.flushes_lines = None;
        Ok(())
    }

    /// What this scope's scripts can reach.
    pub fn platform(&self) -> &dyn Platform {
        self.platform.as_ref().map_or(&NOTHING_GRANTED, |state| &*state.setup.platform)
    }

    /// The directories that the host wants libraries to be found in. A language starts its own list from these.
    pub fn search_paths(&self) -> &[PathBuf] {
        self.platform.as_ref().map_or(&[], |state| &state.setup.search_paths)
    }

    /// The program's name, then its arguments. An embedded scope has neither unless the host sets them.
    pub fn program_arguments(&self) -> &[OsString] {
        self.platform.as_ref().map_or(&[], |state| &state.setup.arguments)
    }

    /// The `dlr` command, with which a script can start another, if the host has said where it is.
    pub fn program_executable(&self) -> Option<&std::path::Path> {
        self.platform.as_ref()?.setup.executable.as_deref()
    }
    /// The scope's own copy of the environment, which its languages share. Changes never reach the process.
    pub fn environment_variables(&mut self) -> &mut FastIndexMap<OsString, OsString> {
        let State { setup, environment, .. } = self.platform_state();
        environment.get_or_insert_with(|| setup.platform.environment().into_iter().collect())
    }
}
