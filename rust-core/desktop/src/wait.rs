//! Polling for something that sends no word when it happens.

use std::time::{Duration, Instant};

use crate::{Context, Result};

/// Polls `attempt` until it gives something, or gives `None` after `limit`.
pub fn until<T>(
    context: &Context,
    limit: Duration,
    attempt: impl FnMut() -> Result<Option<T>>,
) -> Result<Option<T>> {
    poll(context, limit, |waited| (waited / 4).clamp(Duration::from_micros(500), Context::POLL), attempt)
}

/// Whether `condition` came true within `limit`.
pub fn holds(
    context: &Context,
    limit: Duration,
    mut condition: impl FnMut() -> Result<bool>,
) -> Result<bool> {
    Ok(until(context, limit, || Ok(condition()?.then_some(())))?.is_some())
}

/// The same at a fixed pace, for a question that is costly to ask.
pub fn holds_every(
    context: &Context,
    limit: Duration,
    gap: Duration,
    mut condition: impl FnMut() -> Result<bool>,
) -> Result<bool> {
    Ok(poll(context, limit, |_| gap, || Ok(condition()?.then_some(())))?.is_some())
}

fn poll<T>(
    context: &Context,
    limit: Duration,
    gap_after: impl Fn(Duration) -> Duration,
    mut attempt: impl FnMut() -> Result<Option<T>>,
) -> Result<Option<T>> {
    let started = Instant::now();
    loop {
        let found = attempt()?;
        if found.is_some() || started.elapsed() >= limit {
            return Ok(found);
        }
        context.pause(gap_after(started.elapsed()))?;
    }
}
