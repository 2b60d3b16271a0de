//! A rules engine on a pool of threads, which survives the rules that its users get wrong:
//! `cargo run --release --example pricing`.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use dlr::{CompiledCode, Limits, ScriptError, ScriptFunction, ScriptRuntime};

const RULES: [(&str, &str); 2] = [("loyalty.py", include_str!("loyalty.py")), ("bulk.rb", include_str!("bulk.rb"))];
const ORDERS: usize = 10_000;
const WORKERS: usize = 4;

#[derive(Clone, dlr::HostObject)]
struct Order {
    #[dlr(get)]
    tier: &'static str,
    #[dlr(get)]
    quantity: u32,
    #[dlr(get)]
    cents: u32,
}

/// A negative or fractional discount fails to convert, so the host never has to check for one.
type Rule = ScriptFunction<(Order,), u32>;

fn order(number: usize) -> Order {
    let quantity = (number % 2_500) as u32;
    Order { tier: ["gold", "silver", "basic"][number % 3], quantity, cents: quantity * 250 }
}

fn main() -> Result<(), ScriptError> {
    let limits = Limits::default().timeout(Duration::from_secs(1)).memory(32 << 20);
    let runtime = dlr::all_languages().limits(limits).build()?;
    let compile = |(name, text)| runtime.engine_for_file(name)?.create_source(text).with_name(name).compile();
    let rules: Vec<CompiledCode> = RULES.into_iter().map(compile).collect::<Result<_, _>>()?;

    let next_order = AtomicUsize::new(0);
    let total: u64 = thread::scope(|threads| {
        let workers = [(); WORKERS].map(|()| threads.spawn(|| work(&runtime, &rules, &next_order)));
        workers.into_iter().map(|worker| worker.join().expect("the worker did not panic")).sum::<Result<_, _>>()
    })?;
    println!("{ORDERS} orders got {total} cents of discounts");
    Ok(())
}

/// Prices orders until there are none left, and returns the sum of their discounts.
fn work(runtime: &ScriptRuntime, rules: &[CompiledCode], next_order: &AtomicUsize) -> Result<u64, ScriptError> {
    // A scope for each worker and rule: no worker waits for another, and no rule can disturb another.
    let load = |code: &CompiledCode| {
        let scope = runtime.create_scope();
        code.execute::<()>(&scope).and_then(|()| scope.get_variable("discount"))
    };
    let rules: Vec<Rule> = rules.iter().map(load).collect::<Result<_, _>>()?;

    let mut total = 0;
    while let number @ ..ORDERS = next_order.fetch_add(1, Ordering::Relaxed) {
        let offers = rules.iter().filter_map(|rule| {
            rule.call((order(number),)).inspect_err(|error| println!("order {number} skips a rule: {error}")).ok()
        });
        total += u64::from(offers.max().unwrap_or(0));
    }
    Ok(total)
}
