//! A guided tour of the hosting API: `cargo run --example tour`. Read it from top to bottom.

use std::time::Duration;

use dlr::{
    CallArguments, ErrorKind, Host, Limits, OutputBuffer, Python, Result, Ruby, ScriptEngine, ScriptFunction,
    ScriptRuntime, ScriptValue, Serde,
};
use serde::{Deserialize, Serialize};

/// A type of ours. Scripts see the marked fields, and the `pub` functions below.
#[derive(Clone, dlr::HostObject)]
struct Point {
    #[dlr(get, set)]
    x: f64,
    #[dlr(get, set)]
    y: f64,
}

#[dlr::methods]
impl Point {
    #[dlr(new)]
    pub fn new(x: f64, #[dlr(default = 0.0)] y: f64) -> Self {
        Self { x, y }
    }

    /// The distance from the origin.
    pub fn length(&self) -> f64 {
        self.x.hypot(self.y)
    }

    #[dlr(operator = "+")]
    pub fn plus(&self, other: &Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

fn main() -> Result<()> {
    // A runtime holds the languages. Build one, and share it between threads.
    let runtime = ScriptRuntime::builder().language(Python).language(Ruby).build()?;
    let (python, ruby) = (runtime.engine("python")?, runtime.engine("ruby")?);

    variables_and_functions(&python, &ruby)?;
    script_objects(&ruby)?;
    host_objects(&python, &ruby)?;
    plain_data(&python)?;
    errors_and_limits(&python)?;
    async_functions(&ruby)?;
    println!("That was the tour.");
    Ok(())
}

fn variables_and_functions(python: &ScriptEngine, ruby: &ScriptEngine) -> Result<()> {
    // A scope holds variables, which the host and every language share.
    let scope = python.runtime().create_scope();
    scope.set_variable("limit", 10)?;
    scope.set_function("add", |a: i64, b: i64| a + b)?;

    // Running code gives its last expression's value, as the type that you ask for. `()` discards it.
    python.execute::<()>("def double(x): return x * 2", &scope)?;
    assert_eq!(ruby.execute::<i64>("add(double(limit), 1)", &scope)?, 21);

    // A script's function becomes a typed Rust one.
    let double: ScriptFunction<(i64,), i64> = scope.get_variable("double")?;
    assert_eq!(double.call((4,))?, 8);

    // Code that is compiled once runs against any scope, on any thread.
    let rule = python.create_source("limit > 5").with_name("rule.py").compile()?;
    assert!(rule.execute::<bool>(&scope)?);

    // Output goes to the process's, unless it is redirected.
    let output = OutputBuffer::new();
    scope.set_output(output.clone())?;
    ruby.execute::<()>("puts limit", &scope)?;
    assert_eq!(output.take(), "10\n");
    Ok(())
}

fn script_objects(ruby: &ScriptEngine) -> Result<()> {
    let scope = ruby.runtime().create_scope();
    ruby.execute::<()>("class Tally; attr_accessor :n; def bump(by: 1) = @n += by; end", &scope)?;

    // A `ScriptValue` has the same methods whatever its language.
    let tally: ScriptValue = scope.get_variable::<ScriptValue>("Tally")?.create_instance(())?;
    tally.set_member("n", 1)?;
    assert_eq!(tally.invoke_member::<i64>("bump", CallArguments::new().keyword("by", 2))?, 3);

    // Another scope can use it too, through a proxy.
    let other = ruby.runtime().create_scope();
    other.set_variable("tally", &tally)?;
    assert_eq!(ruby.runtime().engine("python")?.execute::<i64>("tally.bump()", &other)?, 4);
    Ok(())
}

fn host_objects(python: &ScriptEngine, ruby: &ScriptEngine) -> Result<()> {
    // One registration serves every scope, and each language finds it in its own way.
    python.runtime().globals().namespace("app.geometry").set_type::<Point>();
    let scope = python.runtime().create_scope();
    assert_eq!(python.execute::<f64>("from app.geometry import Point\nPoint(3, y=4).length()", &scope)?, 5.0);
    assert_eq!(ruby.execute::<Point>("App::Geometry::Point.new(1) + App::Geometry::Point.new(2)", &scope)?.x, 3.0);

    // A plain value is moved into the scope. A `Host` is shared with it.
    let cursor = Host::new(Point::new(0.0, 0.0));
    scope.set_variable("cursor", &cursor)?;
    ruby.execute::<()>("cursor.x += 2", &scope)?;
    assert_eq!(cursor.read().x, 2.0);

    // A reference is lent for the length of a closure.
    let (mut local, lift) = (Point::new(1.0, 1.0), ruby.execute::<ScriptValue>("->(point) { point.y = 9 }", &scope)?);
    scope.lend_mut(&mut local, |point| lift.invoke::<()>((point,)))?;
    assert_eq!(local.y, 9.0);

    // Script authors get completion in their editors from stubs.
    let stubs = python.type_stubs(&python.runtime().create_scope())?;
    assert!(stubs.iter().any(|stub| stub.text.contains("The distance from the origin.")));
    Ok(())
}

fn plain_data(python: &ScriptEngine) -> Result<()> {
    #[derive(Serialize, Deserialize)]
    struct Basket {
        prices: Vec<u32>,
    }

    let scope = python.runtime().create_scope();
    scope.set_variable("basket", Serde(Basket { prices: vec![250, 1200] }))?;
    let Serde(sale): Serde<Basket> = python.execute("{'prices': [it // 2 for it in basket['prices']]}", &scope)?;
    assert_eq!(sale.prices, [125, 600]);

    // No conversion loses anything: it fails, and says where.
    let error = python.execute::<Serde<Basket>>("{'prices': [1, 2.5]}", &scope).err().expect("2.5 is no u32");
    println!("A conversion error: {error}");
    Ok(())
}

fn errors_and_limits(python: &ScriptEngine) -> Result<()> {
    let scope = python.runtime().create_scope();

    // An `Err` from the host is an exception in the script, and comes back as itself.
    scope.set_function("parse", |text: &str| text.parse::<i64>())?;
    let error = python.execute::<()>("def read(): return parse('ten')\nread()", &scope).unwrap_err();
    assert!(error.downcast_ref::<std::num::ParseIntError>().is_some());
    println!("{}", error.report());

    // A script cannot catch a timeout, and the scope works afterwards.
    scope.set_limits(Limits::default().timeout(Duration::from_millis(200)).memory(64 << 20));
    assert_eq!(python.execute::<()>("while True: pass", &scope).unwrap_err().kind(), ErrorKind::Timeout);
    assert_eq!(python.execute::<i64>("6 * 7", &scope)?, 42);
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn async_functions(ruby: &ScriptEngine) -> Result<()> {
    // A host function may return a future. The script calls it like any other, and waits without blocking the thread.
    let scope = ruby.runtime().create_scope();
    scope.set_function("fetch_price", |item: String| async move {
        tokio::time::sleep(Duration::from_millis(1)).await;
        item.len() * 100
    })?;
    assert_eq!(ruby.execute_async::<i64>("%w[tea milk].sum { fetch_price(_1) }", &scope).await?, 700);
    Ok(())
}
