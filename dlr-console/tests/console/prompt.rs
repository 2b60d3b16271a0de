//! The prompt, through a pseudo-terminal.

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

use crate::support::Folder;

const PATIENCE_MS: u64 = 20_000;
const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";
/// The editor sends this once it is ready for a line, and only then may keys be typed.
const READY: &str = "\x1b[?2004h";

struct Terminal(PtySession);

impl Terminal {
    fn open(folder: &Folder, arguments: &[&str]) -> Self {
        let mut command = folder.command(arguments);
        command.env("TERM", "xterm").env("DLR_HISTORY", "history").env_remove("NO_COLOR");
        Self(spawn_command(command, Some(PATIENCE_MS)).unwrap())
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        self.0.exp_string(text).unwrap();
        self
    }

    fn presses(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).and_then(|_| self.0.flush()).unwrap();
        self
    }

    /// Waits for `prompt`, and types a line.
    #[track_caller]
    fn answers(&mut self, prompt: &str, line: &str) -> &mut Self {
        self.shows(READY).shows(prompt).presses(line).presses("\r")
    }

    #[track_caller]
    fn ends(&mut self, expected: i32) {
        self.0.exp_eof().unwrap();
        assert!(matches!(self.0.process().wait(), Ok(WaitStatus::Exited(_, status)) if status == expected));
    }
}

#[test]
fn each_language_echoes_in_its_own_way_and_they_share_a_scope() {
    let folder = Folder::empty();
    let mut terminal = Terminal::open(&folder, &[]);
    terminal.answers("python> ", "word = 'a' * 2").answers("python> ", "word").shows("'aa'\r\n");
    terminal.answers("python> ", "_ * 2").shows("'aaaa'\r\n");
    terminal.answers("python> ", ":ruby").answers("ruby> ", "puts word.upcase").shows("AA\r\n=> nil\r\n");
    terminal.answers("ruby> ", ":symbol").shows("=> :symbol\r\n").answers("ruby> ", "exit 3").ends(3);
}

#[test]
fn input_runs_on_until_it_is_complete() {
    let folder = Folder::empty();
    let mut terminal = Terminal::open(&folder, &["-l", "ruby"]);
    terminal.answers("ruby> ", "def double(x)").answers("... ", "x * 2").answers("... ", "end").shows("=> :double");
    terminal.answers("ruby> ", ":python").answers("python> ", "for n in (20,").answers("... ", "21):");
    terminal.answers("... ", "\tdouble(n)").answers("... ", "").shows("40\r\n42\r\n");
    terminal.answers("python> ", "1 +* 2").shows("SyntaxError");
    terminal.shows(READY).presses("\x04").ends(0);
}

#[test]
fn lines_are_edited_completed_and_remembered() {
    let folder = Folder::with(&[("shop.rb", "Item = Struct.new(:quantity)\nbasket = Item.new(12)")]);
    let mut terminal = Terminal::open(&folder, &["--load", "shop.rb"]);
    terminal.answers("python> ", &format!("bask\t.quan\t * 10{LEFT}1")).shows("1320\r\n");
    terminal.shows(READY).presses("\x04").ends(0);
    Terminal::open(&folder, &["--load", "shop.rb"]).answers("python> ", UP).shows("1320\r\n");
}

#[test]
fn ctrl_c_stops_the_code_and_keeps_the_state() {
    let folder = Folder::empty();
    let mut terminal = Terminal::open(&folder, &["-l", "ruby"]);
    for expected in ["=> 42", "=> 43"] {
        terminal.answers("ruby> ", "n ||= 41; n += 1; puts 'go'.upcase; loop {}").shows("GO\r\n");
        terminal.presses("\x03").shows("interrupted").answers("ruby> ", "[1,");
        terminal.shows(READY).presses("\x03").answers("ruby> ", "n").shows(expected);
    }
}

#[test]
fn ctrl_c_ends_a_program_and_errors_have_colour() {
    let folder = Folder::with(&[("a.py", "print('go')\ninput()")]);
    Terminal::open(&folder, &["a.py"]).shows("go\r\n").presses("\x03").shows("\x1b[").shows("interrupted").ends(130);
}
