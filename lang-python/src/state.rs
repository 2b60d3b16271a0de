//! What Python keeps in each scope. Nearly all of it is made when it is first needed.

use std::cell::{Cell, OnceCell, RefCell};

use dlr_core::{FastMap, LanguageId, Tracer};

use crate::Python;
use crate::objects::class::Advance;
use crate::prelude::*;

/// The classes that natives ask for all the time.
pub enum Common {
    Object,
    Type,
    None,
    Bool,
    Int,
    Float,
    Complex,
    Str,
    Bytes,
    List,
    Tuple,
    Dict,
    Set,
    Function,
}

pub const RECENT_CLASSES: usize = 32;
pub const RECENT_SPECIALS: usize = 16;

type KeyedSite = (u64, Gc<dlr_core::CallSite>);
pub const RECENT_ITERATORS: usize = 8;

/// A built-in class, and the shape of its instances.
type Materialized = (Gc<Type>, Shape);

/// The cells are safe without a write barrier, because a state is traced at every collection.
pub struct State {
    pub id: LanguageId,
    /// The shape of classes whose metaclass is `type`.
    pub class_shape: OnceCell<Shape>,
    pub common_classes: [Cell<Option<Materialized>>; Common::Function as usize + 1],
    /// The others, by the address of their definitions.
    pub classes: RefCell<FastMap<usize, Materialized>>,
    /// Some of those, which are found without hashing.
    pub recent_classes: [Cell<Option<(usize, Materialized)>>; RECENT_CLASSES],
    /// The one instance of some classes, by the same key.
    pub singletons: RefCell<FastMap<usize, Value>>,
    pub builtins: OnceCell<Gc<Namespace>>,
    /// The built-ins that have been defined, whether or not they still are.
    pub made_builtins: RefCell<dlr_core::FastSet<Name>>,
    pub has_all_builtins: Cell<bool>,
    pub(crate) codes: crate::objects::code::Codes,
    /// The most digits that an integer may have as decimal text, or zero for any number.
    pub max_digits: Cell<usize>,
    pub modules: OnceCell<Dict>,
    /// For calls from Rust, by the number of arguments.
    pub call_sites: [Cell<Option<Gc<dlr_core::CallSite>>>; 4],
    /// For calls of special methods from Rust, by a key for the name and the number of arguments.
    pub special_sites: [Cell<Option<KeyedSite>>; RECENT_SPECIALS],
    /// Of [`HashOwner`](crate::binders::HashOwner).
    pub hash_site: Cell<Option<Gc<dlr_core::CallSite>>>,
    /// The steps of built-in iterators, by their shapes.
    pub recent_iterators: [Cell<Option<(Shape, Advance)>>; RECENT_ITERATORS],
    /// The globals of the modules that are being imported.
    pub loading: RefCell<Vec<Gc<Namespace>>>,
    /// The strings of one ASCII character.
    pub characters: OnceCell<Gc<List>>,
    pub interned: RefCell<FastMap<Name, Value>>,
    /// The directory of the program that is being run.
    pub program_directory: OnceCell<std::path::PathBuf>,
    /// The containers whose `repr` is being made.
    pub printing: RefCell<Vec<Value>>,
    /// Whether source that might read any frame's variables has been run.
    pub inspects_frames: Cell<bool>,

    /// Whether the program has ended, and its last finalisers are running.
    pub is_exiting: Cell<bool>,
    /// See [`unawaited`](crate::objects::generator::unawaited).
    pub newest_awaitable: Cell<Value>,
    pub origin_depth: Cell<usize>,
    pub(crate) buffer_locks: crate::objects::buffer::Locks,
    /// How many `yield from`s have begun since the depth was last checked.
    pub delegations: Cell<u32>,
}

impl Trace for State {
    fn trace(&self, tracer: &mut Tracer) {
        // Each field is named, so that a new one cannot be forgotten.
        let Self {
            id: _,
            class_shape,
            common_classes,
            classes,
            recent_classes: _,
            singletons,
            builtins,
            made_builtins: _,
            has_all_builtins: _,
            codes,
            max_digits: _,
            modules,
            call_sites,
            special_sites,
            hash_site,
            recent_iterators: _,
            loading,
            characters,
            interned,
            program_directory: _,
            printing,
            inspects_frames: _,
            is_exiting: _,
            newest_awaitable,
            origin_depth: _,
            buffer_locks,
            delegations: _,
        } = self;
        class_shape.get().copied().trace(tracer);
        common_classes.iter().for_each(|class| class.get().trace(tracer));
        classes.borrow().trace(tracer);
        singletons.borrow().trace(tracer);
        builtins.get().copied().trace(tracer);
        modules.get().copied().trace(tracer);
        call_sites.iter().chain([hash_site]).for_each(|site| site.get().trace(tracer));
        special_sites.iter().filter_map(Cell::get).for_each(|(_, site)| site.trace(tracer));
        characters.get().copied().trace(tracer);
        interned.borrow().trace(tracer);
        printing.borrow().trace(tracer);
        codes.trace(tracer);
        loading.borrow().trace(tracer);
        newest_awaitable.get().trace(tracer);
        buffer_locks.borrow().trace(tracer);
    }
}

/// Every way into Python calls this first.
pub fn enter(cx: &mut Context) {
    if cx.state::<State>().is_none() {
        cx.set_state(State {
            id: cx.language_id::<Python>(),
            class_shape: OnceCell::new(),
            common_classes: Default::default(),
            classes: RefCell::default(),
            recent_classes: Default::default(),
            singletons: RefCell::default(),
            builtins: OnceCell::new(),
            made_builtins: RefCell::default(),
            has_all_builtins: Cell::new(false),
            codes: Default::default(),
            max_digits: Cell::new(crate::objects::int::DEFAULT_MAX_DIGITS),
            modules: OnceCell::new(),
            call_sites: Default::default(),
            special_sites: Default::default(),
            hash_site: Cell::default(),
            recent_iterators: Default::default(),
            loading: RefCell::default(),
            characters: OnceCell::new(),
            interned: RefCell::default(),
            program_directory: OnceCell::new(),
            printing: RefCell::default(),
            inspects_frames: Cell::new(false),

            is_exiting: Cell::new(false),
            newest_awaitable: Cell::default(),
            origin_depth: Cell::new(0),
            buffer_locks: RefCell::default(),
            delegations: Cell::new(0),
        });
    }
}

#[inline]
pub fn state(cx: &Context) -> &State {
    cx.state().expect("Python has been entered")
}
