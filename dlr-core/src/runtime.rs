//! What scopes share: the languages, the options and the compiler thread.

use std::any::{Any, TypeId};
use std::path::PathBuf;
use std::sync::Arc;

use crate::language::Neutral;
use crate::{LanguageContext, LanguageId};

/// Which tiers run code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tier {
    /// Never compile. Without the `jit` feature every tier means this.
    Interpret,
    /// Interpret, and compile what turns out hot.
    #[default]
    Adaptive,
    /// Compile each function before its first run, and again once its call sites have rules to specialise on.
    Compile,
}

/// How a runtime runs code.
#[derive(Clone, Debug)]
pub struct Options {
    /// Which tiers run code.
    pub tier: Tier,
    /// How many runs make a function hot. A loop is hot after 32 times as many turns.
    pub compile_threshold: u32,
    /// Whether compilation happens on the runtime's compiler thread, rather than while the script waits.
    pub background_compile: bool,
    /// Collect at every chance, and poison what is freed.
    pub gc_stress: bool,
    /// Under `gc_stress`, how many bytes may be allocated between collections, for programs that are too long for none.
    pub gc_stress_bytes: usize,
    /// Make compiled code exit to the interpreter at one in every few guards, whether or not it fails.
    pub deopt_stress: bool,
    /// Print each function's expression tree to standard error when it is first run.
    pub show_trees: bool,
    /// Print each new rule to standard error.
    pub show_rules: bool,
    /// A directory for the optimiser's graph, the Cranelift IR and the assembly of each compilation.
    pub save_code: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            tier: Tier::Adaptive,
            compile_threshold: 32,
            background_compile: true,
            gc_stress: false,
            gc_stress_bytes: 0,
            deopt_stress: false,
            show_trees: false,
            show_rules: false,
            save_code: None,
        }
    }
}

/// A set of languages and options, shared by any number of scopes on any threads.
pub struct Runtime {
    languages: Vec<Arc<dyn LanguageContext>>,
    options: Options,
    pub(crate) timer: crate::context::Timer,
    #[cfg(feature = "jit")]
    pub(crate) compiler: crate::jit::Compiler,
}

impl Runtime {
    /// The most languages that one runtime holds.
    pub const MAX_LANGUAGES: usize = 14;

    /// A runtime of `languages`.
    ///
    /// # Panics
    /// If there are more than [`Runtime::MAX_LANGUAGES`].
    pub fn new(mut languages: Vec<Arc<dyn LanguageContext>>, mut options: Options) -> Arc<Self> {
        assert!(languages.len() <= Self::MAX_LANGUAGES, "too many languages");
        languages.insert(0, Arc::new(Neutral));
        if cfg!(not(feature = "jit")) {
            options.tier = Tier::Interpret;
        }
        Arc::new(Self {
            languages,
            options,
            timer: Default::default(),
            #[cfg(feature = "jit")]
            compiler: Default::default(),
        })
    }

    /// The options.
    #[inline]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The language with this id.
    #[inline]
    pub fn language(&self, id: LanguageId) -> &Arc<dyn LanguageContext> {
        &self.languages[usize::from(id.0)]
    }

    /// The languages that the runtime was made with.
    pub fn languages(&self) -> impl Iterator<Item = (LanguageId, &Arc<dyn LanguageContext>)> {
        (0..).map(LanguageId).zip(&self.languages).skip(1)
    }

    /// The id of the language `L`, if the runtime has it.
    pub fn language_id<L: LanguageContext>(&self) -> Option<LanguageId> {
        self.language_of_type(TypeId::of::<L>())
    }

    pub(crate) fn language_of_type(&self, type_id: TypeId) -> Option<LanguageId> {
        self.languages().find(|(_, language)| (&***language as &dyn Any).type_id() == type_id).map(|(id, _)| id)
    }
}
