//! A Rust host with Python and Ruby side by side: `cargo run --example polyglot`.

use std::thread;

use dlr::{CompiledCode, Fault, FaultKind, Host, Python, Ruby, ScriptError, ScriptRuntime, ScriptValue};

/// Declared once, for both languages.
#[derive(dlr::HostObject)]
struct Account {
    #[dlr(get)]
    owner: String,
    /// In cents.
    #[dlr(get)]
    balance: i64,
}

#[dlr::methods]
impl Account {
    pub fn deposit(&mut self, amount: i64) {
        self.balance += amount;
    }

    pub fn withdraw(&mut self, amount: i64) -> Result<(), Fault> {
        if amount > self.balance {
            return Err(Fault::new(FaultKind::Value, format!("{} has only {} cents", self.owner, self.balance)));
        }
        self.balance -= amount;
        Ok(())
    }
}

fn main() -> Result<(), ScriptError> {
    let runtime = ScriptRuntime::builder().language(Python).language(Ruby).build()?;
    let compile = |name: &str, text: &str| runtime.engine_for_file(name)?.create_source(text).with_name(name).compile();
    let scripts =
        [compile("savings.py", include_str!("savings.py"))?, compile("ledger.rb", include_str!("ledger.rb"))?];

    // The same compiled code runs on two threads, in a scope each.
    let statements = thread::scope(|threads| {
        let (runtime, scripts) = (&runtime, &scripts);
        let running = [("Ada", 100_000), ("Grace", 2_500)]
            .map(|(owner, balance)| threads.spawn(move || run_year(runtime, scripts, owner, balance)));
        running.map(|thread| thread.join().expect("the thread did not panic"))
    });
    for statement in statements {
        println!("{}\n", statement?);
    }
    Ok(())
}

fn run_year(
    runtime: &ScriptRuntime,
    scripts: &[CompiledCode],
    owner: &str,
    balance: i64,
) -> Result<String, ScriptError> {
    // The host injects a Rust object, and keeps a handle to it.
    let account = Host::new(Account { owner: owner.into(), balance });
    let scope = runtime.create_scope();
    scope.set_variable("account", &account)?;

    // Python defines a class. Ruby makes one of its objects, and hands that a Ruby object to call.
    scripts.iter().try_for_each(|script| script.execute::<()>(&scope))?;

    // The host calls the results: a Python object, then a Ruby one.
    let (plan, ledger): (ScriptValue, ScriptValue) = (scope.get_variable("plan")?, scope.get_variable("ledger")?);
    let interest: i64 = plan.invoke_member("run", (&account, 12))?;
    ledger.invoke_member::<()>("pay", ("rent", 40_000))?;
    let statement: String = ledger.invoke_member("statement", ())?;

    Ok(format!("{statement}\nRust sees {} cents, after {interest} of interest.", account.read().balance))
}
