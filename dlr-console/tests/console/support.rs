//! Running the command.

use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub struct Outcome {
    pub status: i32,
    pub output: String,
    pub errors: String,
}

/// A folder to run the command in.
pub struct Folder(TempDir);

impl Folder {
    pub fn with<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, text)).unwrap();
        }
        Self(folder)
    }

    pub fn empty() -> Self {
        Self::with::<&str>(&[])
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dlr"));
        command.args(arguments).current_dir(self.0.path());
        command
    }

    pub fn pipe(&self, arguments: &[&str], input: &str) -> Outcome {
        let mut command = self.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The command may rightly have ended without reading it.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let finished = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            status: finished.status.code().unwrap(),
            output: text(finished.stdout),
            errors: text(finished.stderr),
        }
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.pipe(arguments, "")
    }
}

pub fn dlr(arguments: &[&str]) -> Outcome {
    Folder::empty().run(arguments)
}

impl Outcome {
    #[track_caller]
    pub fn prints(&self, output: &str) {
        assert_eq!((self.status, &*self.output, &*self.errors), (0, output, ""));
    }

    #[track_caller]
    pub fn ends(&self, status: i32, words: &str) {
        assert!(self.status == status && self.errors.contains(words), "status {}: {}", self.status, self.errors);
    }
}
