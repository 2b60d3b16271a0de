//! How a runtime is built.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

use dlr_core::platform::{Grants, HOST_LIBRARIES, Platform, Setup, Stream, System};
use dlr_core::{LanguageContext, Options, Runtime, Tier};

use super::{Handle, Shared};
use crate::host::HostLanguage;
use crate::{Limits, Namespace, Result, ScriptError, ScriptRuntime};

/// A language that a runtime can host.
pub trait Language {
    /// Its implementation, for one runtime.
    fn into_context(self) -> Arc<dyn LanguageContext>;
}

impl Language for Arc<dyn LanguageContext> {
    fn into_context(self) -> Self {
        self
    }
}

/// The settings of a [`ScriptRuntime`] that is yet to be built.
#[derive(Default)]
#[must_use]
pub struct RuntimeBuilder {
    languages: Vec<Arc<dyn LanguageContext>>,
    options: Options,
    setup: Setup,
    limits: Limits,
}

impl RuntimeBuilder {
    /// Adds a language.
    pub fn language(mut self, language: impl Language) -> Self {
        self.languages.push(language.into_context());
        self
    }

    /// Sets which tiers run code. The default is [`Tier::Adaptive`].
    pub fn tier(mut self, tier: Tier) -> Self {
        self.options.tier = tier;
        self
    }

    /// Sets how many runs make a function hot. The default is 32.
    pub fn compile_threshold(mut self, runs: u32) -> Self {
        self.options.compile_threshold = runs;
        self
    }

    /// Sets all the options for running code, the tier and the threshold among them.
    pub fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// Sets the limits that each scope starts with.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Adds a directory that scripts may import or require code from.
    pub fn search_path(mut self, directory: impl Into<PathBuf>) -> Self {
        self.setup.search_paths = self.setup.search_paths.iter().cloned().chain([directory.into()]).collect();
        self
    }

    /// Lets scripts import or require code that is not in files, such as code embedded in the program.
    ///
    /// `resolver` gets a relative path such as `shop/tax.py`, `shop/__init__.py` or `shop/tax.rb`, which never has a
    /// `..`, and returns the text if there is such a library. It may be asked more than once, and it takes its turn
    /// among the search paths in the order they were added. A second resolver replaces the first.
    pub fn library_resolver<T: Into<Vec<u8>>>(
        mut self,
        resolver: impl Fn(&str) -> Option<T> + Send + Sync + 'static,
    ) -> Self {
        self.setup.libraries = Some(Arc::new(move |path| resolver(path).map(Into::into)));
        self.search_path(HOST_LIBRARIES)
    }

    /// Lets scripts reach more of the real system. It replaces any earlier grants or platform.
    pub fn grants(self, grants: Grants) -> Self {
        self.platform(System(grants))
    }

    /// Gives scripts `platform` in place of the real system.
    pub fn platform(mut self, platform: impl Platform) -> Self {
        self.setup.platform = Arc::new(platform);
        self
    }

    /// Sends every scope's standard output to `writer`.
    pub fn output(mut self, writer: impl Write + Send + 'static) -> Self {
        self.setup.redirections.set_writer(Stream::Output, writer);
        self
    }

    /// Sends every scope's standard error to `writer`.
    pub fn error_output(mut self, writer: impl Write + Send + 'static) -> Self {
        self.setup.redirections.set_writer(Stream::Error, writer);
        self
    }

    /// Takes every scope's standard input from `reader`.
    pub fn input(mut self, reader: impl Read + Send + 'static) -> Self {
        self.setup.redirections.set_reader(reader);
        self
    }

    /// Builds the runtime, unless two languages share a name or there are too many.
    pub fn build(mut self) -> Result<ScriptRuntime> {
        self.languages.push(Arc::new(HostLanguage::default()));
        if self.languages.len() > Runtime::MAX_LANGUAGES {
            return Err(ScriptError::usage(format!(
                "a runtime holds at most {} languages",
                Runtime::MAX_LANGUAGES - 1
            )));
        }
        let names: Vec<&str> = self.languages.iter().flat_map(|language| language.names()).copied().collect();
        if let Some(index) = (0..names.len()).find(|&index| names[..index].contains(&names[index])) {
            return Err(ScriptError::usage(format!("two languages are named {}", names[index])));
        }
        let shared = Shared {
            core: Runtime::new(self.languages, self.options),
            setup: self.setup,
            limits: self.limits,
            globals: Namespace::root(),
            watchdog: Default::default(),
            links: Default::default(),
        };
        Ok(ScriptRuntime(Arc::new(Handle { shared: Arc::new(shared), used_files: Default::default() })))
    }
}
