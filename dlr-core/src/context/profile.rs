//! Where a scope's time goes.
//!
//! A thread asks for a sample every millisecond, and the next poll takes it. So profiling costs nothing while it is
//! off, and a builtin's time, or an inlined function's, counts toward the script function that polls next.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Request;
use crate::{Context, FastIndexMap, Lambda, LanguageId, Name, Result, Trace, Tracer};

const INTERVAL: Duration = Duration::from_millis(1);
/// How many functions, and how many reasons for each, the table shows.
const SHOWN: (usize, usize) = (20, 3);

/// The functions that ran, the hottest first. `Display` makes a table of them.
#[derive(Clone, Debug, Default)]
pub struct Profile(pub Vec<FunctionProfile>);

/// What was seen of one function.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FunctionProfile {
    /// Its name.
    pub name: Name,
    /// The name of its language.
    pub language: Name,
    /// The source and line that define it.
    pub place: String,
    /// The samples that found it in the interpreter.
    pub interpreted: u64,
    /// The samples that found it in compiled code.
    pub compiled: u64,
    /// Where and why its compiled code fell back to the interpreter, and how often.
    pub deoptimizations: FastIndexMap<String, u64>,
}

impl FunctionProfile {
    /// All its samples.
    pub fn samples(&self) -> u64 {
        self.interpreted + self.compiled
    }
}

#[derive(Default)]
struct Profiler {
    /// The intervals since the last sample. The thread ends when this is dropped.
    ticks: Arc<AtomicU64>,
    /// Whether compiled code has just exited so that the interpreter can take the sample.
    was_compiled: bool,
    functions: FastIndexMap<(Name, String), FunctionProfile>,
}

impl Trace for Profiler {
    fn trace(&self, _: &mut Tracer) {}
}

impl Context {
    /// Starts a new profile. It samples by the clock, so a wait counts, and so does time outside the scope.
    pub fn start_profile(&mut self) -> Result<()> {
        let profiler = Profiler::default();
        let (ticks, signals) = (Arc::downgrade(&profiler.ticks), self.signals.clone());
        std::thread::Builder::new().name("dlr-profiler".into()).spawn(move || {
            while let Some(ticks) = ticks.upgrade() {
                std::thread::sleep(INTERVAL);
                ticks.fetch_add(1, Relaxed);
                signals.request(Request::Sample);
            }
        })?;
        self.set_state(Some(profiler));
        Ok(())
    }

    /// Ends the profile, and returns it. It is empty if none was started.
    pub fn finish_profile(&mut self) -> Profile {
        let profiler = self.state_mut::<Option<Profiler>>().and_then(Option::take).unwrap_or_default();
        let mut functions: Vec<_> = profiler.functions.into_values().collect();
        functions.sort_by_key(|function| std::cmp::Reverse(function.samples()));
        Profile(functions)
    }

    fn profiler(&mut self) -> Option<&mut Profiler> {
        self.state_mut::<Option<Profiler>>()?.as_mut()
    }

    fn profile_of(&mut self, lambda: &Lambda, language: LanguageId) -> Option<&mut FunctionProfile> {
        let language = self.runtime().language(language).names()[0].into();
        let place = format!("{}:{}", lambda.source_name(), lambda.line());
        let entry = self.profiler()?.functions.entry((lambda.name().clone(), place));
        Some(entry.or_insert_with_key(|(name, place)| FunctionProfile {
            name: name.clone(),
            language,
            place: place.clone(),
            ..FunctionProfile::default()
        }))
    }

    #[cold]
    pub(super) fn take_sample(&mut self) {
        let innermost = self.frames().next().map(|it| (it.lambda().clone(), it.language(), it.is_compiled()));
        let (Some((lambda, language, is_compiled)), Some(profiler)) = (innermost, self.profiler()) else { return };
        let (ticks, was_compiled) = (profiler.ticks.swap(0, Relaxed), std::mem::take(&mut profiler.was_compiled));
        if let Some(function) = self.profile_of(&lambda, language) {
            *if was_compiled || is_compiled { &mut function.compiled } else { &mut function.interpreted } += ticks;
        }
    }
}

#[cfg(feature = "jit")]
impl Context {
    pub(crate) fn is_profiling(&self) -> bool {
        self.state::<Option<Profiler>>().is_some_and(Option::is_some)
    }

    pub(crate) fn note_compiled_poll(&mut self) {
        if let Some(profiler) = self.profiler() {
            profiler.was_compiled |= profiler.ticks.load(Relaxed) > 0;
        }
    }

    /// The frames that the compiled code of `lambda` stood for have just been rebuilt.
    #[cold]
    pub(crate) fn note_deoptimization(&mut self, lambda: &Lambda, reason: String) {
        let Some(location) = self.backtrace().next() else { return };
        let own = self.frames().find(|frame| frame.lambda().name() == lambda.name()).map(|frame| frame.language());
        if let Some(function) = own.and_then(|language| self.profile_of(lambda, language)) {
            let reason = format!("{}:{}: {reason}", location.source_name(), location.line);
            *function.deoptimizations.entry(reason).or_default() += 1;
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.0.iter().map(FunctionProfile::samples).sum::<u64>().max(1);
        writeln!(f, " share  samples  tier            language  function")?;
        for function in self.0.iter().take(SHOWN.0) {
            let (FunctionProfile { name, language, place, .. }, samples) = (function, function.samples());
            let tier = match (function.interpreted, function.compiled) {
                (0, _) => "compiled".into(),
                (_, 0) => "interpreted".into(),
                (_, compiled) => format!("{}% compiled", 100 * compiled / samples),
            };
            let share = 100.0 * samples as f64 / total as f64;
            writeln!(f, "{share:5.1}%  {samples:7}  {tier:14}  {language:8}  {name} ({place})")?;
            let mut reasons: Vec<_> = function.deoptimizations.iter().collect();
            reasons.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
            for (reason, count) in reasons.into_iter().take(SHOWN.1) {
                writeln!(f, "{:17}deoptimised {count}x at {reason}", "")?;
            }
        }
        Ok(())
    }
}
