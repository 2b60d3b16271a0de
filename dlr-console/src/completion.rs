//! Tab at the prompt: the scope's variables, and the members of the objects that they lead to.

use dlr::{ScriptEngine, ScriptScope, ScriptValue};
use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

const INDENT: &str = "    ";

pub struct LiveNames {
    /// The language that is being typed.
    pub engine: ScriptEngine,
    pub scope: ScriptScope,
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl LiveNames {
    /// The names that can follow `path`, which is empty or like `shop.orders.`.
    fn names_after(&self, path: &str) -> dlr::Result<Vec<String>> {
        let mut parts = path.split_terminator('.');
        let Some(root) = parts.next() else { return self.scope.variable_names() };
        let object: ScriptValue = match self.scope.try_get_variable(root)? {
            Some(variable) => variable,
            // It may be a built-in constant. Evaluating any other name could call something.
            None if root.starts_with(char::is_uppercase) => self.engine.execute(root, &self.scope)?,
            None => return Ok(Vec::new()),
        };
        let operations = self.engine.operations();
        operations.member_names(&parts.try_fold(object, |object, name| operations.get_member(&object, name))?)
    }
}

impl Completer for LiveNames {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].rsplit('\n').next().unwrap_or_default();
        if typed.trim().is_empty() {
            return Ok((cursor, vec![INDENT.into()]));
        }
        let word = &typed[typed.trim_end_matches(|c| is_name_character(c) || c == '.').len()..];
        let (path, stem) = word.split_at(word.trim_end_matches(is_name_character).len());
        let mut names = self.names_after(path).unwrap_or_default();
        // Operators are left out, and so are private names until their underscore has been typed.
        names
            .retain(|name| name.starts_with(stem) && name.starts_with(|c: char| c.is_alphabetic() || !stem.is_empty()));
        names.sort();
        names.dedup();
        Ok((cursor - stem.len(), names))
    }
}

impl Hinter for LiveNames {
    type Hint = String;
}

impl Highlighter for LiveNames {}
impl Validator for LiveNames {}
impl Helper for LiveNames {}
