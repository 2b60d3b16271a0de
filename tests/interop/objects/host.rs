//! The host's objects, which have the same meaning as the first part of `python.py` and `ruby.rb`.

use std::collections::BTreeMap;

use dlr::{Bytes, Fault, FaultKind, Function, Host, HostObject, ScriptScope, ScriptValue};

#[derive(HostObject)]
struct Money {
    #[dlr(get, set)]
    cents: i64,
    #[dlr(get, set)]
    label: String,
}

#[dlr::methods]
impl Money {
    #[dlr(new)]
    pub fn new(cents: i64) -> Self {
        Self { cents, label: "cash".into() }
    }

    /// Adds to it.
    pub fn add(&mut self, cents: i64, times: Option<i64>) -> i64 {
        self.cents += cents * times.unwrap_or(1);
        self.cents
    }

    pub fn is_zero(&self) -> bool {
        self.cents == 0
    }

    pub fn describe(&self) -> String {
        format!("{} cents", self.cents)
    }

    #[dlr(operator = "+")]
    pub fn plus(&self, other: &Self) -> Self {
        Self::new(self.cents + other.cents)
    }

    #[dlr(operator = "*")]
    pub fn times(&self, factor: i64) -> Self {
        Self::new(self.cents * factor)
    }

    #[dlr(operator = "-@")]
    pub fn negated(&self) -> Self {
        Self::new(-self.cents)
    }

    #[dlr(operator = "==")]
    pub fn equals(&self, other: &Self) -> bool {
        self.cents == other.cents
    }

    #[dlr(operator = "<")]
    pub fn is_less(&self, other: &Self) -> bool {
        self.cents < other.cents
    }

    #[dlr(operator = "hash")]
    pub fn hash(&self) -> i64 {
        self.cents
    }

    #[dlr(operator = "display")]
    pub fn display(&self) -> String {
        format!("${}", self.cents)
    }

    #[dlr(operator = "inspect")]
    pub fn inspect(&self) -> String {
        format!("Money({})", self.cents)
    }
}

#[derive(HostObject)]
struct Shelf {
    slots: [i64; 3],
    #[dlr(get, set)]
    tags: Vec<String>,
}

#[dlr::methods]
impl Shelf {
    #[dlr(new)]
    pub fn new() -> Self {
        Self { slots: [10, 20, 30], tags: Vec::new() }
    }

    pub fn tag_line(&self) -> String {
        self.tags.join(" ")
    }

    #[dlr(operator = "len")]
    pub fn length(&self) -> usize {
        self.slots.len()
    }

    #[dlr(operator = "[]")]
    pub fn get(&self, index: usize) -> i64 {
        self.slots[index]
    }

    #[dlr(operator = "[]=")]
    pub fn set(&mut self, index: usize, value: i64) {
        self.slots[index] = value;
    }

    #[dlr(operator = "contains")]
    pub fn contains(&self, value: i64) -> bool {
        self.slots.contains(&value)
    }

    #[dlr(operator = "iter")]
    pub fn slots(&self) -> [i64; 3] {
        self.slots
    }
}

fn fail_with(kind: &str) -> Result<(), Fault> {
    let kind = match kind {
        "zero" => FaultKind::ZeroDivision,
        "type" => FaultKind::Type,
        "key" => FaultKind::Key,
        "index" => FaultKind::Index,
        "value" => FaultKind::Value,
        "member" => FaultKind::Member,
        _ => FaultKind::Runtime,
    };
    Err(Fault::new(kind, "no good"))
}

pub fn define(scope: &ScriptScope) -> dlr::Result<()> {
    let shout = |text: &str, suffix: Option<String>| text.to_uppercase() + suffix.as_deref().unwrap_or("!");
    let twice = |value: i64, block: ScriptValue| block.invoke::<i64>((block.invoke::<i64>((value,))?,));
    scope.set_type::<Money>()?;
    scope.set_type::<Shelf>()?;
    scope.set_function("echo", |value: ScriptValue| value)?;
    scope.set_function("scalars", || ((), true, 0, 1_u128 << 64, 0.5))?;
    scope.set_function("numbers", || vec![3, 1, 2])?;
    scope.set_function("prices", || BTreeMap::from([("tea".to_owned(), 3)]))?;
    scope.set_function("shared_numbers", || Host::new(vec![3_i64, 1, 2]))?;
    scope.set_function("shared_prices", || Host::new(BTreeMap::from([("tea".to_owned(), 3_i64)])))?;
    scope.set_function("pair", || (1, "one"))?;
    scope.set_function("word", || "né")?;
    scope.set_function("binary", || Bytes(vec![0xff]))?;
    scope.set_variable("shout", Function::with_parameters("shout", &["text", "suffix"], shout))?;
    scope.set_variable("twice", Function::with_parameters("twice", &["value", "block"], twice))?;
    scope.set_function("fail_with", fail_with)
}
