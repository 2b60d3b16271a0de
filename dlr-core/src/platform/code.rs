//! Source files. A script without access to files may still load code from the host's search paths.

use std::io;
use std::path::{Path, PathBuf};

use super::refusal;
use crate::{Context, Source, SourceKind};

impl Context {
    /// The one true name of the source file or directory at `path`, if it exists and scripts may load code from it.
    /// Two paths to the same file give the same name, so it serves to load a library only once.
    pub fn resolve_source(&self, path: &Path) -> io::Result<PathBuf> {
        let platform = self.platform();
        let resolved = platform.resolve_code(path);
        if platform.files().is_ok() {
            return resolved;
        }
        // The refusal is the same whether or not the file exists, so that it tells a script nothing.
        resolved
            .ok()
            .filter(|resolved| self.is_granted_code(resolved))
            .ok_or_else(|| refusal(&format!("{}, which is not a source file on the search paths", path.display())))
    }

    fn is_granted_code(&self, resolved: &Path) -> bool {
        let extension = resolved.extension().map(|extension| extension.to_string_lossy().to_lowercase());
        let mut languages = self.runtime().languages();
        let is_code =
            extension.is_none_or(|found| languages.any(|(_, language)| language.extensions().contains(&&*found)));
        let mut roots = self.search_paths().iter().filter_map(|root| self.platform().resolve_code(root).ok());
        is_code && roots.any(|root| resolved.starts_with(root))
    }

    /// The first of the host's search paths joined with `relative` that [`Context::resolve_source`] accepts.
    pub fn find_source(&self, relative: &Path) -> Option<PathBuf> {
        self.search_paths().iter().map(|root| root.join(relative)).find(|path| self.resolve_source(path).is_ok())
    }

    /// Reads the source file at `path`, which becomes its name.
    pub fn read_source(&self, path: &Path) -> io::Result<Source> {
        let resolved = self.resolve_source(path)?;
        if resolved.extension().is_none() {
            // That passes as a directory's name, but only a script with access to files may read it.
            self.platform().files()?;
        }
        Ok(Source::of_file(path, self.platform().read_code(&resolved)?))
    }
}

impl Source {
    /// The whole file at `path`, which holds `text`.
    pub fn of_file(path: &Path, text: impl AsRef<[u8]>) -> Self {
        Self { kind: SourceKind::File, path: Some(path.into()), ..Self::new(path.to_string_lossy(), text) }
    }
}
