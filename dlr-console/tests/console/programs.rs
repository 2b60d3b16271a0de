//! Running programs.

use crate::support::{Folder, dlr};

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
    Folder::empty().pipe(&["-l", "python"], "print(3)").prints("3\n");
    Folder::empty().pipe(&["-l", "ruby", "-", "x"], "p ARGV").prints("[\"x\"]\n");
    Folder::empty().pipe(&["-l", "ruby", "-e", "p gets"], "line\n").prints("\"line\\n\"\n");
}

#[test]
fn libraries_and_other_languages_load_first() {
    let folder = Folder::with(&[("lib/first.rb", "FIRST = 1"), ("second.py", "def second(x): return x + 1")]);
    folder
        .run(&["-I", "lib", "-r", "first", "--load", "second.py", "-l", "ruby", "-e", "p second(FIRST)"])
        .prints("2\n");
}

#[test]
fn a_search_path_outlasts_a_change_of_directory() {
    let folder = Folder::with(&[("lib/late.py", "print(1)"), ("lib/late.rb", "puts 1")]);
    folder.run(&["-I", "lib", "-l", "python", "-e", "import os; os.chdir('lib'); import late"]).prints("1\n");
    folder.run(&["-I", "lib", "-l", "ruby", "-e", "Dir.chdir('lib'); require 'late'"]).prints("1\n");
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
    dlr(&["--gc-stress=4096", "-l", "python", "-e", "print(len([[n] for n in range(9999)]))"]).prints("9999\n");
    for (option, words) in [("--stats", "rules bound"), ("--show-trees", "lambda"), ("--show-rules", "\n  when ")] {
        let outcome = dlr(&[option, "--gc-stress", "-l", "python", "-e", "print(len([]))"]);
        outcome.ends(0, words);
        assert_eq!(outcome.output, "0\n");
    }
}

#[test]
fn a_profile_names_the_hot_functions_of_each_language() {
    let folder = Folder::with(&[
        ("a.py", "import time\ndef nap():\n    for _ in range(5): time.sleep(0.01)"),
        ("b.rb", "def add(x) = x + x\n100.times { add(1) }\nadd('a')\nnap"),
    ]);
    let outcome = folder.run(&["--profile", "--no-background-compile", "--load", "a.py", "b.rb"]);
    outcome.ends(0, "interpreted     python    nap (a.py:2)");
    if cfg!(feature = "jit") {
        outcome.ends(0, "deoptimised 1x at b.rb:1");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for (language, code) in [("python", "while True: print('y')"), ("ruby", "loop { puts 'y' }")] {
        let folder = Folder::empty();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let finished = folder.command(&["-l", language, "-e", code]).stdout(writer).output().unwrap();
        assert_eq!((finished.status.code(), &*String::from_utf8_lossy(&finished.stderr)), (Some(141), ""));
    }
}

#[test]
fn pythons_own_command_line_is_taken_after_its_flag() {
    let folder =
        Folder::with(&[("tool.py", "import sys\nprint(__name__, sys.argv[1:], sys.flags.ignore_environment)")]);
    folder.run(&["--python", "-m", "tool", "-x"]).prints("__main__ ['-x'] 0\n");
    folder.run(&["--python", "-BE", "-X", "utf8", "tool.py", "--", "a"]).prints("__main__ ['--', 'a'] 1\n");
    folder.run(&["--python", "-c", "import sys; print(sys.argv)", "-c"]).prints("['-c', '-c']\n");
    folder.run(&["--python", "-I", "-c", "import tool"]).ends(1, "No module named 'tool'");
    folder.run(&["--python", "-i"]).ends(2, "the option -i is not supported");
    folder.run(&["--python", "absent.py"]).ends(2, "can't open file");
}

#[test]
fn python_starts_another_through_its_executable() {
    let code = "import subprocess, sys; print(subprocess.check_output([sys.executable, '-I', '-c', 'print(6 * 7)']))";
    dlr(&["-l", "python", "-e", code]).prints("b'42\\n'\n");
}
