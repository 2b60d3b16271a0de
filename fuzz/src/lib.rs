//! What the fuzz targets share. Any exception is a fine outcome; a panic, a crash, a hang or a false claim is not.
//!
//! Scopes have no grants, so no input can reach files or start processes.

use std::io::sink;
use std::sync::LazyLock;
use std::time::Duration;

use dlr::{Bytes, ErrorKind, Limits, ScriptRuntime, ScriptScope, ScriptValue};

static RUNTIME: LazyLock<ScriptRuntime> =
    LazyLock::new(|| dlr::all_languages().output(sink()).error_output(sink()).build().unwrap());

fn limits(timeout: Duration) -> Limits {
    Limits::default().timeout(timeout).memory(128 << 20)
}

/// A comment this long makes a source large, so that functions which are never called are compiled too.
const PADDING: [u8; 9000] = [b'#'; 9000];

/// Diagnoses `text`, compiles it, and runs it in a new scope.
pub fn run_source(language: &str, text: &[u8]) {
    let (source, scope) = (RUNTIME.engine(language).unwrap().create_source(text), RUNTIME.create_scope());
    source.diagnostics().unwrap();
    let compiled = source.engine().create_source([text, b"\n", &PADDING].concat()).compile();
    assert!(!compiled.is_err_and(|error| error.kind() == ErrorKind::Internal));
    scope.set_limits(limits(Duration::from_millis(20)));
    if let Err(error) = source.execute::<()>(&scope) {
        assert_ne!(error.kind(), ErrorKind::Internal, "{}", error.report());
        assert!(!error.report().is_empty());
    }
}

/// A scope that has run one of the scripts in `drivers/`.
pub struct Parsers {
    scope: ScriptScope,
    attempt: ScriptValue,
}

impl Parsers {
    /// `driver` defines `attempt(name, text, data)`, which returns false if a round trip changed a value.
    pub fn new(language: &str, driver: &str) -> Self {
        let scope = RUNTIME.create_scope();
        RUNTIME.engine(language).unwrap().execute::<()>(driver, &scope).unwrap();
        scope.set_limits(limits(Duration::from_millis(100)));
        Self { attempt: scope.get_variable("attempt").unwrap(), scope }
    }

    /// `input` is a parser's name, a space, the text to parse, and after `~~` any data to use it on.
    pub fn feed(&self, input: &[u8]) {
        let Some(space) = input.iter().position(|&byte| byte == b' ') else { return };
        let (name, rest) = (String::from_utf8_lossy(&input[..space]).into_owned(), &input[space + 1..]);
        let end = rest.windows(2).position(|pair| pair == b"~~");
        let (text, data) = end.map_or((rest, &[][..]), |end| (&rest[..end], &rest[end + 2..]));
        match self.attempt.invoke::<bool>((name, Bytes(text.to_vec()), Bytes(data.to_vec()))) {
            Ok(holds) => assert!(holds, "a round trip changed the value"),
            Err(error) if error.kind() == ErrorKind::MemoryLimit => self.scope.collect_garbage().unwrap_or_default(),
            Err(error) => assert_ne!(error.kind(), ErrorKind::Internal),
        }
    }
}
