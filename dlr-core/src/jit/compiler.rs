//! The compiler thread: one for each runtime, started when first needed, taking the hottest job first.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::{Condvar, Mutex};

use super::compiled::Compiled;
use super::graph::Graph;
use super::lower::{Backend, Linkage, MachineCode};
use super::passes;
use crate::Gc;
use crate::context::{Request, Signals};

/// The time that any compilation takes, as the number of nodes that would take as long.
const FIXED_COST_IN_NODES: u64 = 1000;

#[derive(Default)]
pub(crate) struct Compiler {
    shared: Arc<Shared>,
    /// Whether the thread could be started.
    has_thread: OnceLock<bool>,
}

#[derive(Default)]
struct Shared {
    /// `None` on a processor that Cranelift does not know.
    backend: OnceLock<Option<Backend>>,
    queue: Mutex<Queue>,
    has_work: Condvar,
}

#[derive(Default)]
struct Queue {
    entries: Vec<(Job, Arc<AtomicU32>, Weak<Mailbox>)>,
    is_closed: bool,
}

pub(super) struct Job {
    pub graph: Graph,
    pub linkage: Linkage,
    pub may_hoist: bool,
    /// Where to save each stage, without the extension.
    pub save_as: Option<PathBuf>,
}

/// Where a scope finds its finished jobs. The jobs of a scope that has gone are skipped.
pub(super) struct Mailbox {
    pub finished: Mutex<Vec<(Gc<Compiled>, Option<MachineCode>)>>,
    pub signals: Arc<Signals>,
}

impl Compiler {
    /// `None` if native code cannot be made here, so that the interpreter must carry on.
    pub(super) fn compile_now(&self, job: Job) -> Option<MachineCode> {
        self.shared.compile(job)
    }

    /// Gives the job back if there is no thread to do it.
    pub(super) fn submit(&self, job: Job, priority: Arc<AtomicU32>, mailbox: &Arc<Mailbox>) -> Option<Job> {
        let start = || {
            let shared = self.shared.clone();
            std::thread::Builder::new().name("dlr compiler".into()).spawn(move || shared.work()).is_ok()
        };
        if !self.has_thread.get_or_init(start) {
            return Some(job);
        }
        self.shared.queue.lock().entries.push((job, priority, Arc::downgrade(mailbox)));
        self.shared.has_work.notify_one();
        None
    }
}

impl Drop for Compiler {
    fn drop(&mut self) {
        self.shared.queue.lock().is_closed = true;
        self.shared.has_work.notify_one();
    }
}

impl Shared {
    fn work(&self) {
        while let Some((job, mailbox)) = self.next_job() {
            let compiled = job.linkage.compiled;
            // A bug in the compiler has been reported by the panic hook, and costs that function its speed.
            let machine = catch_unwind(AssertUnwindSafe(|| self.compile(job))).ok().flatten();
            if let Some(mailbox) = mailbox.upgrade() {
                mailbox.finished.lock().push((compiled, machine));
                mailbox.signals.request(Request::InstallCode);
            }
        }
    }

    fn next_job(&self) -> Option<(Job, Weak<Mailbox>)> {
        let mut queue = self.queue.lock();
        while !queue.is_closed {
            queue.entries.retain(|(_, _, mailbox)| mailbox.strong_count() > 0);
            // What a job will save, for the time that it takes.
            let worth = |&index: &usize| {
                let (job, heat, _) = &queue.entries[index];
                ((1 + u64::from(heat.load(Relaxed))) << 16) / (FIXED_COST_IN_NODES + job.graph.nodes.len() as u64)
            };
            if let Some(hottest) = (0..queue.entries.len()).rev().max_by_key(worth) {
                let (job, _, mailbox) = queue.entries.remove(hottest);
                return Some((job, mailbox));
            }
            self.has_work.wait(&mut queue);
        }
        None
    }

    fn compile(&self, mut job: Job) -> Option<MachineCode> {
        let backend = self.backend.get_or_init(Backend::new).as_ref()?;
        passes::optimize(&mut job.graph, job.may_hoist, !job.linkage.keeps_frames_inspectable);
        backend.compile(&job.graph, &job.linkage, job.save_as.as_deref())
    }
}
