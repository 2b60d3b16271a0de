//! L2: the rules that all the sites of equal binders share, found by hashing what they require.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use smallvec::SmallVec;

use super::Rule;
use crate::{Context, FastMap, Shape, Trace, Tracer, Value};

const CAPACITY: usize = 128;
/// Rules that agree on their first argument are tried in turn. Any more than this are told apart by the others too.
const MAX_BY_FIRST: usize = 6;
const MAX_ALIKE: usize = 32;

type Bucket = SmallVec<[Rc<Rule>; 2]>;

/// The site's environment, if a rule is for only one, or else what it requires of its first argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Environment(Value),
    Identity(Value),
    Shape(Shape),
    Any,
}

/// The arguments whose shapes, and those whose identities, a rule tests. Each of the first eight has a bit.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Tested {
    shapes: u8,
    identities: u8,
}

#[derive(Default)]
pub(super) struct SharedRules {
    by_first: FastMap<Key, Bucket>,
    /// The overflow, such as the rules for a function that looks at the classes of its arguments.
    by_all: FastMap<u64, Bucket>,
    /// Each way in which those test their arguments.
    ways: Vec<Tested>,
    count: usize,
    has_identities: bool,
    has_environments: bool,
    /// Whether a megamorphic site relies on it, and it may pass its capacity.
    is_growable: bool,
}

impl Key {
    fn of(rule: &Rule) -> Self {
        match (rule.environment, rule.identities.iter().find(|(index, _)| *index == 0), rule.guards.first()) {
            (Some(environment), ..) => Self::Environment(environment),
            (_, Some(&(_, value)), _) => Self::Identity(value),
            (.., Some(&(0, shape))) => Self::Shape(shape),
            _ => Self::Any,
        }
    }
}

impl Tested {
    fn of(rule: &Rule) -> Self {
        let with = |bits: u8, index: usize| bits | 1_u8.unbounded_shl(index as u32);
        Self {
            shapes: rule.guards.iter().map(|&(index, _)| index).fold(0, with),
            identities: rule.identities.iter().map(|&(index, _)| index).fold(0, with),
        }
    }

    fn hash(self, args: &[Value], mut hasher: impl Hasher) -> u64 {
        for (arg, bit) in args.iter().zip(0..u8::BITS) {
            if self.identities >> bit & 1 == 1 {
                arg.hash(&mut hasher);
            } else if self.shapes >> bit & 1 == 1 {
                arg.shape().hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}

impl SharedRules {
    pub fn find(&self, cx: &mut Context, environment: Value, args: &[Value]) -> Option<&Rc<Rule>> {
        let keys = [
            self.has_environments.then_some(Key::Environment(environment)),
            args.first().filter(|_| self.has_identities).map(|&first| Key::Identity(first)),
            args.first().map(|first| Key::Shape(first.shape())),
            Some(Key::Any),
        ];
        let by_first = keys.iter().filter_map(|key| self.by_first.get(key.as_ref()?));
        let by_all = self.ways.iter().filter_map(|&way| self.by_all.get(&self.hash(way, args)));
        by_first.chain(by_all).find_map(|bucket| bucket.iter().find(|rule| rule.accepts(cx, args)))
    }

    fn hash(&self, way: Tested, args: &[Value]) -> u64 {
        way.hash(args, self.by_all.hasher().build_hasher())
    }

    #[cfg(feature = "jit")]
    pub fn rules_for(&self, key: Key) -> Vec<Rc<Rule>> {
        self.by_first.get(&key).map_or_else(Vec::new, |bucket| bucket.to_vec())
    }

    /// Adds `rule`, which was made for `args`.
    pub fn add(&mut self, rule: &Rc<Rule>, args: &[Value], is_megamorphic: bool) {
        self.is_growable |= is_megamorphic;
        if self.count >= CAPACITY && !self.is_growable {
            *self = Self::default();
        }
        let key = Key::of(rule);
        self.has_identities |= matches!(key, Key::Identity(_));
        self.has_environments |= rule.environment.is_some();
        let mut bucket = self.by_first.entry(key).or_default();
        if rule.environment.is_none() && bucket.iter().filter(|rule| rule.is_valid()).count() >= MAX_BY_FIRST {
            let way = Tested::of(rule);
            self.ways.extend((!self.ways.contains(&way)).then_some(way));
            let hash = self.hash(way, args);
            bucket = self.by_all.entry(hash).or_default();
        }
        let old_length = bucket.len();
        bucket.retain(|rule| rule.is_valid());
        if bucket.len() == MAX_ALIKE {
            bucket.remove(0);
        }
        bucket.push(rule.clone());
        self.count = self.count + bucket.len() - old_length;
    }

    /// Rules keep classes and environments alive, so a table that has grown, or has environments, starts afresh.
    pub fn forget_if_costly(&mut self) {
        if self.count > CAPACITY || self.has_environments {
            *self = Self::default();
        }
    }
}

impl Trace for SharedRules {
    fn trace(&self, tracer: &mut Tracer) {
        self.by_first.values().chain(self.by_all.values()).flatten().for_each(|rule| rule.trace(tracer));
    }
}
