//! Files that a runtime loads once.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use dlr_core::FastMap;
use parking_lot::{Mutex, ReentrantMutex};

use super::Handle;
use crate::{Result, ScriptError, ScriptRuntime, ScriptScope};

#[derive(Default)]
pub(super) struct UsedFiles {
    scopes: Mutex<FastMap<PathBuf, Arc<UsedFile>>>,
    /// For the handle in a used file's scope, the handle that owns that scope.
    owner: Weak<Handle>,
}

/// It is locked and borrowed while the file runs.
type UsedFile = ReentrantMutex<RefCell<Option<ScriptScope>>>;

impl ScriptRuntime {
    /// As [`ScriptRuntime::execute_file`] the first time. After that it returns the same scope, and runs nothing.
    ///
    /// A relative `path` that does not exist is looked for in the search paths. A file that fails is tried again the
    /// next time.
    pub fn use_file(&self, path: impl AsRef<Path>) -> Result<ScriptScope> {
        let (path, owner) = (path.as_ref(), self.0.used_files.owner.upgrade().unwrap_or_else(|| self.0.clone()));
        let elsewhere = || self.0.setup.search_paths.iter().find_map(|base| base.join(path).canonicalize().ok());
        let found = path.canonicalize().or_else(|error| elsewhere().ok_or(ScriptError::unreadable(path, error)))?;
        let file = owner.used_files.scopes.lock().entry(found.clone()).or_default().clone();
        let file = file.lock();
        let is_recursive = |_| ScriptError::usage(format!("{} is used while it is being loaded", path.display()));
        let mut loaded = file.try_borrow_mut().map_err(is_recursive)?;
        if let Some(scope) = &*loaded {
            return Ok(scope.clone());
        }
        let used_files = UsedFiles { owner: Arc::downgrade(&owner), ..UsedFiles::default() };
        let runtime = Self(Arc::new(Handle { shared: owner.shared.clone(), used_files }));
        Ok(loaded.insert(runtime.execute_file(found)?).clone())
    }
}
