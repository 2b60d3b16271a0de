//! Plugins that are reloaded inside a tokio service: `cargo run --example plugins`.
//!
//! Each file in a directory is a plugin that defines `handle(request)`. This program plays the client and the plugins'
//! author too: it sends requests, edits a plugin, and then breaks it.

mod service;

use std::error::Error;
use std::fs;
use std::sync::Arc;
use std::time::Duration;

use service::Service;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let directory = tempfile::tempdir()?;
    let (greeter, shouter) = (directory.path().join("greet.py"), directory.path().join("shout.rb"));
    fs::write(&greeter, include_str!("greet.py"))?;
    fs::write(&shouter, include_str!("shout.rb"))?;

    let service = Arc::new(Service::new(directory.path())?);
    let mut reloads = service.watch(Duration::from_millis(20));
    reloads.changed().await?;

    // Requests run side by side, also in one plugin, since a script that waits for the host holds no thread.
    let request = |plugin: &'static str, user: &'static str| {
        let service = service.clone();
        tokio::spawn(async move { service.handle(plugin, user).await })
    };
    for reply in [request("greet", "1"), request("greet", "2"), request("shout", "1")] {
        println!("{}", reply.await??);
    }

    fs::write(&greeter, include_str!("greet.py").replace("Hello", "Good morning"))?;
    reloads.changed().await?;
    println!("{}", request("greet", "1").await??);

    // A plugin that fails to load leaves its last good version running.
    fs::write(&greeter, "def handle(request:")?;
    reloads.changed().await?;
    println!("{}", request("greet", "2").await??);
    Ok(())
}
