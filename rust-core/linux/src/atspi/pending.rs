//! Calls that await their answers.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use serde::de::DeserializeOwned;
use zbus::message::Type as Kind;
use zbus::{Message, Type, as_variant};

use super::Call;

/// Where the answer to each of a connection's calls belongs, by the call's serial number.
#[derive(Default)]
pub struct Waiting(Mutex<HashMap<u32, (usize, Arc<Tray>)>>);

#[derive(Default)]
struct Tray {
    slots: Mutex<Slots>,
    filled: Condvar,
}

#[derive(Default)]
struct Slots {
    replies: Vec<Reply>,
    unanswered: usize,
    /// The caller sleeps until this few are left: waking it for each answer costs more than the answer.
    wake_at: usize,
}

/// Calls that have been sent.
pub struct Pending {
    waiting: Arc<Waiting>,
    tray: Arc<Tray>,
}

/// An answer. An error, or an answer of the wrong type, reads as `None`.
#[derive(Clone, Default)]
pub struct Reply(Option<Message>);

impl Waiting {
    pub fn deliver(&self, answer: Message) {
        let serial = answer.header().reply_serial();
        let Some((index, tray)) = serial.and_then(|serial| self.0.lock().remove(&serial.get())) else {
            return;
        };
        let mut slots = tray.slots.lock();
        slots.replies[index] = Reply(Some(answer));
        slots.unanswered -= 1;
        if slots.unanswered <= slots.wake_at {
            tray.filled.notify_one();
        }
    }
}

impl Pending {
    pub fn new(waiting: Arc<Waiting>) -> Self {
        Self { waiting, tray: Arc::default() }
    }

    /// Makes room for the answer to a call that is about to be sent.
    pub fn expect(&mut self, call: &Call) {
        let mut slots = self.tray.slots.lock();
        if let Some(message) = call {
            let serial = message.primary_header().serial_num().get();
            self.waiting.0.lock().insert(serial, (slots.replies.len(), self.tray.clone()));
            slots.unanswered += 1;
        }
        slots.replies.push(Reply::default());
    }

    /// Waits until at most `down_to` calls are unanswered, or the time is up, and says how many are.
    pub fn wait(&self, down_to: usize, timeout: Duration) -> usize {
        let mut slots = self.tray.slots.lock();
        slots.wake_at = down_to;
        self.tray.filled.wait_while_for(&mut slots, |slots| slots.unanswered > down_to, timeout);
        slots.unanswered
    }

    /// The replies, if each `timeout` brings some until all are there.
    pub fn replies(&self, timeout: Duration) -> Option<Vec<Reply>> {
        let mut before = self.wait(0, Duration::ZERO);
        while before > 0 {
            before = Some(self.wait(0, timeout)).filter(|&left| left < before)?;
        }
        Some(self.tray.slots.lock().replies.clone())
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        if self.wait(0, Duration::ZERO) > 0 {
            self.waiting.0.lock().retain(|_, (_, tray)| !Arc::ptr_eq(tray, &self.tray));
        }
    }
}

impl Reply {
    pub fn get<T: DeserializeOwned + Type>(&self) -> Option<T> {
        self.success()?.body().deserialize().ok()
    }

    pub fn property<T: DeserializeOwned + Type>(&self) -> Option<T> {
        self.success()?.body().deserialize::<as_variant::Deserialize<T>>().ok().map(|variant| variant.0)
    }

    pub fn success(&self) -> Option<&Message> {
        self.0.as_ref().filter(|message| message.message_type() == Kind::MethodReturn)
    }

    /// Whether the other side left the bus after the call had reached it.
    pub fn is_abandoned(&self) -> bool {
        self.error_name().is_some_and(|name| name.ends_with("NoReply"))
    }

    pub fn error_name(&self) -> Option<String> {
        self.0.as_ref()?.header().error_name().map(ToString::to_string)
    }
}
