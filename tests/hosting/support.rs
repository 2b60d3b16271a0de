//! Running the same test in each language.

use dlr::{FromScript, IntoScript, Options, RuntimeBuilder, ScriptEngine, ScriptError, ScriptScope, ScriptValue};

/// An engine and a scope.
pub struct Session {
    pub engine: ScriptEngine,
    pub scope: ScriptScope,
}

/// Code that is the same in both languages, or a pair of Python and Ruby.
pub trait Code: Copy {
    fn pick(self, is_python: bool) -> &'static str;
}

impl Code for &'static str {
    fn pick(self, _: bool) -> &'static str {
        self
    }
}

impl Code for (&'static str, &'static str) {
    fn pick(self, is_python: bool) -> &'static str {
        if is_python { self.0 } else { self.1 }
    }
}

impl Session {
    pub fn new(builder: RuntimeBuilder, language: &str) -> Self {
        let runtime = builder.build().unwrap();
        Self { engine: runtime.engine(language).unwrap(), scope: runtime.create_scope() }
    }

    pub fn pick(&self, code: impl Code) -> &'static str {
        code.pick(self.engine.name() == "python")
    }

    #[track_caller]
    pub fn set(&self, name: &str, value: impl IntoScript) {
        self.scope.set_variable(name, value).unwrap();
    }

    pub fn try_eval<T: FromScript>(&self, code: impl Code) -> Result<T, ScriptError> {
        self.engine.execute(self.pick(code), &self.scope)
    }

    #[track_caller]
    pub fn eval<T: FromScript>(&self, code: impl Code) -> T {
        self.try_eval(code).unwrap()
    }

    #[track_caller]
    pub fn run(&self, code: impl Code) {
        self.eval(code)
    }

    #[track_caller]
    pub fn check(&self, code: impl Code) {
        assert!(self.eval::<bool>(code), "{}", self.pick(code));
    }

    #[track_caller]
    pub fn fail(&self, code: impl Code) -> ScriptError {
        self.try_eval::<()>(code).expect_err(self.pick(code))
    }

    /// Runs this language's `fixtures/objects`, and returns one of the variables that it defines.
    #[track_caller]
    pub fn fixture(&self, name: &str) -> ScriptValue {
        self.run((include_str!("fixtures/objects.py"), include_str!("fixtures/objects.rb")));
        self.scope.get_variable(name).unwrap()
    }
}

/// A runtime that collects at every chance and compiles early, so that every test also tests those.
pub fn stressed() -> RuntimeBuilder {
    let options = Options { gc_stress: true, compile_threshold: 2, background_compile: false, ..Options::default() };
    dlr::all_languages().options(options)
}

/// Runs `test` once for each language, in a runtime from [`stressed`].
pub fn in_each_language(test: impl Fn(&Session)) {
    in_each_language_of(stressed(), test);
}

/// Runs `test` once for each language of a runtime. If it fails, the last line that it printed says in which.
pub fn in_each_language_of(builder: RuntimeBuilder, test: impl Fn(&Session)) {
    let runtime = builder.build().unwrap();
    for engine in runtime.engines() {
        println!("in {}", engine.name());
        test(&Session { engine, scope: runtime.create_scope() });
    }
}

#[track_caller]
pub fn assert_says(error: &ScriptError, words: &str) {
    assert!(error.to_string().contains(words), "expected {words:?} in {error:?}");
}
