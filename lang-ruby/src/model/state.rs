//! What Ruby keeps in each scope. Everything is made when it is first needed.

use std::cell::{OnceCell, RefCell};

use dlr_core::{CallSite, Cell, Encoding, FastMap, FastSet, LanguageId, Namespace, Trace, Tracer, Weak};

use super::module::Instance;
use crate::Ruby;
use crate::builtins::regexp::RecentPatterns;
use crate::prelude::*;
use crate::support::calls::Frequent;

const LONG_NAME_BYTES: usize = 1 << 12;

/// The collector traces this every time, so its cells need no write barrier.
pub struct State {
    pub id: LanguageId,
    pub(crate) classes: [OnceCell<Gc<Module>>; Builtin::COUNT],
    pub(crate) frequent_sites: [OnceCell<Gc<CallSite>>; Frequent::COUNT],
    pub(crate) frozen_string_shape: OnceCell<Shape>,
    symbols: RefCell<FastMap<Name, Weak>>,
    /// Identities only, so they are not traced.
    pub(crate) active_recursions: RefCell<FastSet<[Value; 3]>>,
    /// `None` unless a container's hash is being computed.
    pub(crate) has_hash_recursed: std::cell::Cell<Option<bool>>,
    pub(crate) recent_patterns: RefCell<RecentPatterns>,
    pub(crate) recent_evaluations: RefCell<crate::support::binding::RecentEvaluations>,
    pub(crate) encodings: RefCell<FastMap<Encoding, Value>>,
    pub(crate) regexp_time_limit: std::cell::Cell<Option<crate::builtins::regexp::engine::TimeLimit>>,
    pub(crate) default_external: std::cell::Cell<Encoding>,
    pub(crate) default_internal: std::cell::Cell<Option<Encoding>>,
    object_count: std::cell::Cell<i64>,
    main: OnceCell<Value>,
    globals: OnceCell<Gc<Namespace>>,
    published: OnceCell<Gc<Namespace>>,
    pending_match: OnceCell<Gc<Cell>>,
    pending_locals: OnceCell<Gc<Cell>>,
}

/// Ruby's state in this scope, which every way into Ruby [installs](State::install).
#[inline]
pub fn state(cx: &Context) -> &State {
    cx.state().expect("Ruby has been entered")
}

impl State {
    pub fn install(cx: &mut Context) {
        if cx.state::<Self>().is_none() {
            cx.set_state(Self {
                id: cx.language_id::<Ruby>(),
                classes: [const { OnceCell::new() }; Builtin::COUNT],
                frequent_sites: [const { OnceCell::new() }; Frequent::COUNT],
                frozen_string_shape: OnceCell::new(),
                symbols: RefCell::default(),
                active_recursions: RefCell::default(),
                has_hash_recursed: None.into(),
                recent_patterns: RefCell::default(),
                recent_evaluations: RefCell::default(),
                encodings: RefCell::default(),
                regexp_time_limit: None.into(),
                default_external: Encoding::UTF8.into(),
                default_internal: None.into(),
                object_count: 0.into(),
                main: OnceCell::new(),
                globals: OnceCell::new(),
                published: OnceCell::new(),
                pending_match: OnceCell::new(),
                pending_locals: OnceCell::new(),
            });
        }
    }

    /// A multiple of 8, as no immediate value's id is.
    pub fn next_object_id(&self) -> i64 {
        self.object_count.update(|count| count + 1);
        self.object_count.get() * 8
    }

    /// The top-level self.
    pub fn main(&self, cx: &Context) -> Value {
        *self.main.get_or_init(|| cx.alloc(Builtin::Main.shape(cx), Instance {}).into())
    }

    pub fn globals(&self, cx: &Context) -> Gc<Namespace> {
        *self.globals.get_or_init(|| Namespace::new(cx))
    }

    pub fn existing_globals(&self) -> Option<Gc<Namespace>> {
        self.globals.get().copied()
    }

    /// The scope's variables that Ruby made: true for a local, false for a method or constant.
    pub fn published(&self, cx: &Context) -> Gc<Namespace> {
        *self.published.get_or_init(|| Namespace::new(cx))
    }

    /// Where a builtin leaves its match for its caller's `$~`.
    pub fn pending_match(&self, cx: &Context) -> Gc<Cell> {
        *self.pending_match.get_or_init(|| Cell::new(cx, Value::MISSING))
    }

    /// Where a call of `instance_eval` or `class_eval` leaves the accessor of its locals.
    pub fn pending_locals(&self, cx: &Context) -> Gc<Cell> {
        *self.pending_locals.get_or_init(|| Cell::new(cx, Value::NIL))
    }

    pub fn symbol(&self, cx: &Context, name: &str) -> Value {
        self.intern(cx, name, Encoding::UTF8, name.as_bytes())
    }

    /// The Symbol of valid `bytes` in `encoding`.
    pub fn encoded_symbol(&self, cx: &Context, encoding: Encoding, bytes: &[u8]) -> Value {
        match str::from_utf8(bytes) {
            Ok(name) if encoding == Encoding::UTF8 || encoding.extends_ascii() && name.is_ascii() => {
                self.symbol(cx, name)
            }
            // U+FFFF is not a character, so no text is meant to start with it.
            _ => self.intern(cx, &format!("\u{ffff}{} {bytes:?}", encoding.0), encoding, bytes),
        }
    }

    pub fn all_symbols(&self) -> Vec<Value> {
        self.symbols.borrow().values().filter_map(Weak::get).collect()
    }

    fn intern(&self, cx: &Context, name: &str, encoding: Encoding, bytes: &[u8]) -> Value {
        if let Some(known) = self.symbols.borrow().get(name).and_then(Weak::get) {
            return known;
        }
        let symbol = Text::new(cx, Builtin::Symbol.shape(cx).frozen(cx), encoding, bytes).value();
        let mut symbols = self.symbols.borrow_mut();
        // The table's copy of a name outlives the Symbol, and is not counted, so long ones are not left to pile up.
        if name.len() > LONG_NAME_BYTES {
            symbols.retain(|_, symbol| symbol.get().is_some());
        }
        dlr_core::library::prune_map(&mut symbols, |symbol| symbol.get().is_some());
        symbols.insert(name.into(), Weak::new(symbol));
        symbol
    }
}

impl Trace for State {
    fn trace(&self, tracer: &mut Tracer) {
        self.classes.iter().filter_map(OnceCell::get).for_each(|class| class.trace(tracer));
        self.frequent_sites.iter().filter_map(OnceCell::get).for_each(|site| site.trace(tracer));
        self.frozen_string_shape.get().copied().trace(tracer);
        self.symbols.borrow().values().for_each(|symbol| symbol.trace(tracer));
        self.encodings.borrow().values().for_each(|encoding| encoding.trace(tracer));
        self.main.get().copied().trace(tracer);
        self.globals.get().copied().trace(tracer);
        self.published.get().copied().trace(tracer);
        self.pending_match.get().copied().trace(tracer);
        self.pending_locals.get().copied().trace(tracer);
    }
}
