//! `time`: the clocks.

use std::time::{Duration, UNIX_EPOCH};

use lang_python::import::ModuleDef;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("time", &[functions::NATIVES]);

fn since_epoch(cx: &Context) -> Result<Duration> {
    cx.platform().now()?.duration_since(UNIX_EPOCH).map_err(|_| overflow_error("the clock is before 1970"))
}

#[natives]
mod functions {
    #[native]
    fn time(cx: &mut Context) -> Result<f64> {
        Ok(since_epoch(cx)?.as_secs_f64())
    }

    #[native]
    fn time_ns(cx: &mut Context) -> Result<Value> {
        Ok(cx.integer(since_epoch(cx)?.as_nanos()))
    }

    #[native(alias = "perf_counter")]
    fn monotonic(cx: &mut Context) -> Result<f64> {
        Ok(cx.platform().monotonic_time()?.as_secs_f64())
    }

    #[native(alias = "perf_counter_ns")]
    fn monotonic_ns(cx: &mut Context) -> Result<Value> {
        Ok(cx.integer(cx.platform().monotonic_time()?.as_nanos()))
    }

    #[native]
    fn sleep(cx: &mut Context, seconds: f64) -> Result<()> {
        cx.sleep(Duration::try_from_secs_f64(seconds).map_err(|_| value_error("sleep length must be non-negative"))?)
    }
}
