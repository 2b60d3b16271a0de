//! The `dlr` command, run as users run it.

use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

struct Outcome {
    status: i32,
    output: String,
    errors: String,
}

/// A folder to run the command in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, text)).unwrap();
        }
        Self(folder)
    }

    fn pipe(&self, arguments: &[&str], input: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dlr"));
        command.args(arguments).current_dir(self.0.path());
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

    fn run(&self, arguments: &[&str]) -> Outcome {
        self.pipe(arguments, "")
    }
}

fn dlr(arguments: &[&str]) -> Outcome {
    Folder::with(&[]).run(arguments)
}

impl Outcome {
    #[track_caller]
    fn prints(&self, output: &str) {
        assert_eq!((self.status, &*self.output, &*self.errors), (0, output, ""));
    }

    #[track_caller]
    fn ends(&self, status: i32, words: &str) {
        assert!(self.status == status && self.errors.contains(words), "status {}: {}", self.status, self.errors);
    }
}

#[test]
fn the_extension_picks_the_language_and_options_end_at_the_file() {
    let folder = Folder::with(&[("a.py", "import sys\nprint(sys.argv)"), ("a.RB", "p $0, ARGV"), ("tool", "puts 1")]);
    folder.run(&["a.py", "--stats", "-e"]).prints("['a.py', '--stats', '-e']\n");
    folder.run(&["a.RB", "-l", "--", "x"]).prints("\"a.RB\"\n[\"-l\", \"--\", \"x\"]\n");
    folder.run(&["-l", "ruby", "tool"]).prints("1\n");
}

#[test]
fn a_program_comes_from_the_command_line_or_a_pipe() {
    dlr(&["-l", "py", "-c", "import sys; print(sys.argv[1:])", "x"]).prints("['x']\n");
    dlr(&["-l", "ruby", "-e", "a = 1", "-e", "p a + 1"]).prints("2\n");
    Folder::with(&[]).pipe(&["-l", "python"], "print(3)").prints("3\n");
    Folder::with(&[]).pipe(&["-l", "ruby", "-", "x"], "p ARGV").prints("[\"x\"]\n");
    Folder::with(&[]).pipe(&["-l", "ruby", "-e", "p gets"], "line\n").prints("\"line\\n\"\n");
}

#[test]
fn files_saved_on_windows_run_unchanged() {
    let folder = Folder::with(&[
        ("a.py", "\u{feff}if True:\r\n    print(len('''é\r\n'''))\r\n"),
        ("a.rb", "\u{feff}puts <<~TEXT.size\r\n  é\r\nTEXT\r\n"),
    ]);
    folder.run(&["a.py"]).prints("2\n");
    folder.run(&["a.rb"]).prints("2\n");
}

#[test]
fn libraries_and_other_languages_load_first() {
    let folder = Folder::with(&[("lib/first.rb", "FIRST = 1"), ("second.py", "def second(x): return x + 1")]);
    folder
        .run(&["-I", "lib", "-r", "first", "--load", "second.py", "-l", "ruby", "-e", "p second(FIRST)"])
        .prints("2\n");
}

#[test]
fn a_program_finds_the_files_beside_it() {
    let folder = Folder::with(&[
        ("app/main.py", "import part"),
        ("app/part.py", "print('python')"),
        ("app/main.rb", "require_relative 'part'"),
        ("app/part.rb", "puts 'ruby'"),
    ]);
    folder.run(&["app/main.py"]).prints("python\n");
    folder.run(&["app/main.rb"]).prints("ruby\n");
}

#[test]
fn an_uncaught_exception_prints_a_traceback() {
    let outcome = Folder::with(&[("a.py", "def f():\n    return 1 / 0\nprint('before')\nf()\n")]).run(&["a.py"]);
    let traceback = "Traceback (most recent call last):\n  a.py:4 in <module>\n    f()\n  a.py:2 in f\n    return 1 / 0\n\
                     ZeroDivisionError: division by zero\n";
    assert_eq!((outcome.status, &*outcome.output, &*outcome.errors), (1, "before\n", traceback));
    dlr(&["-l", "ruby", "-e", "raise 'no'"]).ends(1, "RuntimeError: no");
    dlr(&["-l", "ruby", "-e", "def"]).ends(1, "SyntaxError");
}

#[test]
fn a_script_chooses_its_exit_status() {
    dlr(&["-l", "python", "-e", "import sys; sys.exit(7)"]).ends(7, "");
    dlr(&["-l", "python", "-e", "import sys; sys.exit('bye')"]).ends(1, "bye");
    let outcome = dlr(&["-l", "ruby", "-e", "at_exit { puts 'last' }; exit 3"]);
    assert_eq!((outcome.status, &*outcome.output), (3, "last\n"));
}

#[test]
fn bad_usage_names_the_cause() {
    dlr(&["--tier", "fast", "a.py"]).ends(2, "interpret");
    dlr(&["--timeout", "0", "a.py"]).ends(2, "positive");
    dlr(&["--stast", "a.py"]).ends(2, "--stats");
    dlr(&["absent.py"]).ends(2, "cannot read absent.py");
    dlr(&["notes.txt"]).ends(2, "-l python or -l ruby");
    dlr(&["-e", "1"]).ends(2, "-l python or -l ruby");
    dlr(&["-l", "perl", "-e", "1"]).ends(2, "\"perl\"");
}

#[test]
fn limits_have_exit_statuses_of_their_own() {
    dlr(&["--timeout", "0.1", "-l", "python", "-e", "while True: pass"]).ends(124, "timed out");
    dlr(&["--timeout", "0.1", "-l", "ruby", "-e", "at_exit { loop {} }"]).ends(124, "timed out");
    dlr(&["--max-memory", "16", "-l", "ruby", "-e", "a = []; loop { a << 'x' * 1000 }"]).ends(125, "memory limit");
}

#[test]
fn the_sandbox_withholds_files() {
    let folder = Folder::with(&[("a.py", "print(open('note').read())"), ("note", "secret")]);
    folder.run(&["a.py"]).prints("secret\n");
    folder.run(&["--sandbox", "a.py"]).ends(1, "PermissionError");
}

#[test]
fn diagnostics_go_to_standard_error() {
    for (option, words) in [("--stats", "rules bound"), ("--show-trees", "lambda"), ("--show-rules", "rule")] {
        let outcome = dlr(&[option, "--gc-stress", "-l", "python", "-e", "print(len([]))"]);
        outcome.ends(0, words);
        assert_eq!(outcome.output, "0\n");
    }
}
