//! Going through a tab's frames without being held up by any of them.

use std::collections::HashMap;
use std::time::Duration;

use desktop::{Context, ErrorKind, NodeKey, Result};
use parking_lot::Mutex;
use serde_json::json;

use crate::cdp::Pending;
use crate::frames::Frame;
use crate::tab::Tab;

/// How long the cross-site frames of a document get, together, to show that they are answering.
const ROLL_CALL_TIME: Duration = Duration::from_millis(800);
const FRAME_TIME: Duration = Duration::from_secs(5);
const MOST_ATTEMPTS: usize = 5;

/// The calls that cross-site frames have left unanswered, by session. No read waits for those again.
#[derive(Default)]
pub struct Stragglers(Mutex<HashMap<String, Pending>>);

pub enum Child {
    Open(Frame),
    /// Its origin is not approved.
    Withheld(String),
    /// It is loading, or hangs.
    Silent,
}

/// Reads the main frame, and again if its document is replaced meanwhile.
pub fn from_main<T>(tab: &Tab, context: &Context, mut read: impl FnMut(&Frame) -> Result<T>) -> Result<T> {
    let main = || Some(tab.state.lock().frames.main().clone()).filter(|main| main.world.is_some());
    let mut attempts = 1;
    loop {
        let awaited = || tab.obstacle().map(Err).or_else(|| main().map(Ok));
        let frame = tab.cdp.wait_for(&context.within(FRAME_TIME), awaited).map_err(|error| {
            if error.kind == ErrorKind::Timeout { crate::world::replaced() } else { error }
        })?;
        match read(&frame) {
            Err(error)
                if attempts < MOST_ATTEMPTS
                    && (error.kind == ErrorKind::Gone || is_replaced(tab, &frame)) =>
            {
                attempts += 1;
                context.pause(Context::POLL)?;
            }
            outcome => return outcome,
        }
    }
}

fn is_replaced(tab: &Tab, frame: &Frame) -> bool {
    tab.state.lock().frames.get(&frame.id).is_none_or(|now| now.world != frame.world)
}

/// The frames directly inside one, by the key of the element that shows each.
pub fn children(tab: &Tab, context: &Context, parent: &Frame) -> Result<HashMap<NodeKey, Child>> {
    let mut frames = tab.state.lock().frames.all().to_vec();
    frames.retain(|frame| frame.parent.as_ref() == Some(&parent.id));
    let call = |frame: &Frame| {
        (frame.session != parent.session && tab.may_enter(frame)).then(|| {
            let earlier = tab.stragglers.0.lock().remove(&frame.session).filter(|it| it.take().is_none());
            let ask = || tab.cdp.send(&frame.session, "Runtime.evaluate", json!({ "expression": "0" }));
            (earlier.is_some(), earlier.unwrap_or_else(ask))
        })
    };
    let calls: Vec<_> = frames.iter().map(call).collect();
    let (patience, mut children) = (context.within(ROLL_CALL_TIME), HashMap::new());
    for (frame, call) in frames.into_iter().zip(calls) {
        let is_late = |(was_late, pending): &(bool, Pending)| {
            *was_late || pending.wait(&patience).is_err_and(|error| error.kind == ErrorKind::Timeout)
        };
        let unanswered = call.filter(is_late).map(|(_, pending)| (frame.session.clone(), pending));
        let is_silent = unanswered.is_some() || frame.world.is_none();
        tab.stragglers.0.lock().extend(unanswered);
        let Some((_, key)) = tolerate(tab, context, tab.owner_of(context, &frame))? else { continue };
        let child = match tab.may_enter(&frame) {
            false => Child::Withheld(frame.origin.name),
            true if is_silent => Child::Silent,
            true => Child::Open(frame),
        };
        children.insert(key, child);
    }
    Ok(children)
}

/// `None` if the frame failed or took too long, which is no reason to give up the page.
pub fn enter<T>(tab: &Tab, context: &Context, read: impl FnOnce(&Context) -> Result<T>) -> Result<Option<T>> {
    tolerate(tab, context, read(&context.within(FRAME_TIME.min(context.remaining() / 2))))
}

fn tolerate<T>(tab: &Tab, context: &Context, outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(_) => tab.obstacle().map_or_else(|| context.check().map(|()| None), Err),
    }
}
