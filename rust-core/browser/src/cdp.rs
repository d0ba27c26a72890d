//! The DevTools protocol: JSON messages, each ended by a NUL, over two pipes.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Instant;

use desktop::{Context, Error, LogError, Result};
use parking_lot::{Condvar, Mutex};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The session of the browser itself.
pub const BROWSER: &str = "";

pub struct Event {
    pub session: String,
    pub method: String,
    pub params: Value,
}

pub struct Connection {
    /// A thread does the writing, as a frozen browser would block it. `None` once hung up.
    outbox: Mutex<Option<Sender<Vec<u8>>>>,
    calls: Mutex<Calls>,
    heard: Condvar,
}

#[derive(Default)]
struct Calls {
    last_id: u64,
    /// Those whose answer someone still wants, with their session.
    open: HashMap<u64, (String, Option<Result<Value>>)>,
    messages_heard: u64,
    has_ended: bool,
}

/// A call that has been sent. Dropping it gives up the answer.
pub struct Pending {
    pub sent: Instant,
    connection: Arc<Connection>,
    id: u64,
}

impl Connection {
    pub fn new(mut to_browser: impl Write + Send + 'static) -> Arc<Self> {
        let (outbox, queue) = channel::<Vec<u8>>();
        thread::spawn(move || queue.iter().try_for_each(|message| to_browser.write_all(&message)));
        Arc::new(Self { outbox: Mutex::new(Some(outbox)), calls: Mutex::default(), heard: Condvar::new() })
    }

    /// Reads until the browser ends. `on_event` runs here, so it may send and must never wait for an answer.
    pub fn listen(this: &Weak<Self>, from_browser: impl Read, mut on_event: impl FnMut(Event)) {
        for bytes in BufReader::with_capacity(1 << 16, from_browser).split(0).map_while(std::io::Result::ok) {
            let message = parse::<Value>(&String::from_utf8_lossy(&bytes));
            let message = message.warn_on_error("read a message from the browser");
            let (Some(this), Some(mut message)) = (this.upgrade(), message) else { continue };
            if let Some(id) = message["id"].as_u64() {
                let answer = match message["error"]["message"].as_str() {
                    Some(why) => Err(Error::failed(format!("The browser answered: {why}."))),
                    None => Ok(message["result"].take()),
                };
                match this.calls.lock().open.get_mut(&id) {
                    Some((_, slot)) => *slot = Some(answer),
                    None => drop(answer.debug_on_error("finish a browser call that nobody waits for")),
                }
            } else {
                let text = |name: &str| message[name].as_str().unwrap_or_default().to_owned();
                let (session, method) = (text("sessionId"), text("method"));
                on_event(Event { session, method, params: message["params"].take() });
            }
            this.calls.lock().messages_heard += 1;
            this.heard.notify_all();
        }
        if let Some(this) = this.upgrade() {
            this.calls.lock().has_ended = true;
            this.heard.notify_all();
        }
    }

    /// Calls are carried out in the order sent, so several can be sent before any is waited for.
    pub fn send(self: &Arc<Self>, session: &str, method: &str, params: Value) -> Pending {
        let mut calls = self.calls.lock();
        calls.last_id += 1;
        let id = calls.last_id;
        calls.open.insert(id, (session.into(), None));
        let mut message = json!({ "id": id, "method": method, "params": params });
        if session != BROWSER {
            message["sessionId"] = session.into();
        }
        if let Some(outbox) = &*self.outbox.lock() {
            // If the browser has ended, the wait for the answer says so.
            let _ = outbox.send(format!("{message}\0").into_bytes());
        }
        Pending { connection: self.clone(), id, sent: Instant::now() }
    }

    /// A session that has ended answers nothing more.
    pub fn abandon(&self, session: &str) {
        let mut calls = self.calls.lock();
        for (_, slot) in calls.open.values_mut().filter(|(of, _)| of == session) {
            slot.get_or_insert_with(|| Err(Error::gone("The page or frame went away. Read the tab again.")));
        }
    }

    /// The browser ends when its pipe closes, after saving its profile.
    pub fn hang_up(&self) {
        self.outbox.lock().take();
    }

    pub fn has_ended(&self) -> bool {
        self.calls.lock().has_ended
    }

    /// Tries `look` after each message until it gives something.
    pub fn wait_for<T>(&self, context: &Context, mut look: impl FnMut() -> Option<Result<T>>) -> Result<T> {
        loop {
            let heard_before = self.calls.lock().messages_heard;
            if let Some(outcome) = look() {
                return outcome;
            }
            let mut calls = self.calls.lock();
            if calls.has_ended {
                return Err(ended());
            }
            context.check()?;
            if calls.messages_heard == heard_before {
                self.heard.wait_for(&mut calls, Context::POLL.min(context.remaining()));
            }
        }
    }
}

pub fn ended() -> Error {
    Error::gone("The browser has ended, and its tabs with it. gb.openTab(url) starts another.")
}

/// Reads JSON that holds a page's strings.
pub fn parse<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    serde_json::from_str(&printable::well_formed_json(json))
}

impl Pending {
    /// The answer, if it has come. It is given once.
    pub fn take(&self) -> Option<Result<Value>> {
        self.connection.calls.lock().open.get_mut(&self.id)?.1.take()
    }

    /// For the browser's own calls. A page's go through `Tab::wait`, which knows why a page may not answer.
    pub fn wait(&self, context: &Context) -> Result<Value> {
        self.connection.wait_for(context, || self.take())
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.connection.calls.lock().open.remove(&self.id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_surrogate_pair_does_not_lose_the_message() {
        let message = r#"["\ud83d\ude42 \ud83d \\ud83d \ude42"]"#;
        assert_eq!(parse::<Value>(message).unwrap(), json!(["🙂 \u{fffd} \\ud83d \u{fffd}"]));
    }
}
