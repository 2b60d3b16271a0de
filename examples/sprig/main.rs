//! A third language beside Python and Ruby, hosted by the same code.

mod language;

use std::time::Duration;

use dlr::Limits;

use crate::language::Sprig;

fn main() -> dlr::Result<()> {
    let runtime = dlr::all_languages().language(Sprig).build()?;
    let (sprig, scope) = (runtime.engine("sprig")?, runtime.create_scope());
    scope.set_function("say", |line: &str| println!("{line}"))?;

    sprig.execute::<()>(include_str!("accounts.sprig"), &scope)?;
    runtime.engine("python")?.execute::<()>(include_str!("audit.py"), &scope)?;
    runtime.engine("ruby")?.execute::<()>(include_str!("audit.rb"), &scope)?;
    sprig.execute::<()>("say(audit(savings)); say(overdraw(savings))", &scope)?;

    let count: i64 = sprig.execute("count_to(20000000)", &scope)?;
    println!("Counted to {count}, with {} compilations", scope.stats()?.compilations);

    scope.set_limits(Limits::default().timeout(Duration::from_millis(50)));
    if let Err(error) = sprig.execute::<()>("while true { try { count_to(1000) } catch error { } }", &scope) {
        println!("Stopped: {error}");
    }
    Ok(())
}
