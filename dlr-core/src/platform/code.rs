//! Source files. A script without access to files may still load code from the host's search paths.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Component, Path, PathBuf};

use super::errors::is_refusal;
use super::{File, OpenMode, refusal};
use crate::{Context, Source, SourceKind};

/// The directory that libraries from a [`LibraryResolver`] appear to be in.
pub const HOST_LIBRARIES: &str = "/<host>";

/// Takes a relative path with `/` between its parts, such as `shop/tax.py`, and returns that library's text.
pub type LibraryResolver = dyn Fn(&str) -> Option<Vec<u8>> + Send + Sync;

impl Context {
    /// If `path` is under [`HOST_LIBRARIES`], its plain form and its text.
    fn host_library(&self, path: &Path) -> Option<io::Result<(PathBuf, Vec<u8>)>> {
        let (relative, resolver) =
            (path.strip_prefix(HOST_LIBRARIES).ok()?, self.platform.as_ref()?.setup.libraries.as_ref()?);
        let mut parts = Vec::new();
        let is_inside = relative.components().all(|component| match component {
            Component::Normal(part) => part.to_str().map(|part| parts.push(part)).is_some(),
            other => other == Component::ParentDir && parts.pop().is_some(),
        });
        let name = parts.join("/");
        // The resolver is the host's code, and its panic must not close the scope.
        let text = is_inside.then(|| catch_unwind(AssertUnwindSafe(|| resolver(&name))).ok()).flatten().flatten();
        Some(
            text.map(|text| (Path::new(HOST_LIBRARIES).join(name), text)).ok_or_else(|| io::ErrorKind::NotFound.into()),
        )
    }

    /// The one true name of the source file or directory at `path`, if it exists and scripts may load code from it.
    /// Two paths to the same file give the same name, so it serves to load a library only once.
    pub fn resolve_source(&self, path: &Path) -> io::Result<PathBuf> {
        if let Some(library) = self.host_library(path) {
            return library.map(|(resolved, _)| resolved);
        }
        let refused = match self.on_path(path, |files, path| files.canonicalize(path)) {
            Err(error) if is_refusal(&error) => {
                refusal(&format!("{}, which is not a source file on the search paths", path.display()))
            }
            outcome => return outcome,
        };
        // The refusal is the same whether or not the file exists, so that it tells a script nothing.
        self.platform().resolve_code(&self.locate(path)).ok().filter(|found| self.is_granted_code(found)).ok_or(refused)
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
        if let Some(library) = self.host_library(path) {
            return library.map(|(_, text)| Source::of_file(path, text));
        }
        let resolved = self.resolve_source(path)?;
        let text = match self.platform().files().and_then(|files| files.open(&resolved, OpenMode::READ)) {
            // A name without an extension passes as a directory's, so the search paths do not grant reading it.
            Err(error) if is_refusal(&error) && resolved.extension().is_some() && self.is_granted_code(&resolved) => {
                self.platform().read_code(&resolved)?
            }
            opened => read_to_end(&*opened?)?,
        };
        Ok(Source::of_file(path, text))
    }
}

fn read_to_end(file: &dyn File) -> io::Result<Vec<u8>> {
    let (mut text, mut block) = (Vec::new(), vec![0; 1 << 16]);
    while text.len() <= Source::MAX_BYTES {
        match file.read(&mut block)? {
            0 => return Ok(text),
            count => text.extend_from_slice(&block[..count]),
        }
    }
    Err(io::Error::new(io::ErrorKind::FileTooLarge, "a source file can hold at most 32 MiB"))
}

impl Source {
    /// The whole file at `path`, which holds `text`.
    pub fn of_file(path: &Path, text: impl AsRef<[u8]>) -> Self {
        Self { kind: SourceKind::File, path: Some(path.into()), ..Self::new(path.to_string_lossy(), text) }
    }
}
