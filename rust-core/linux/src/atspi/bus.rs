//! A D-Bus connection for pipelined calls.
//!
//! It uses no proxies, because their property cache calls `GetAll`, which crashes Qt 5.15 apps.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use desktop::{Context, Error, LogError, Result};
use futures_lite::StreamExt;
use zbus::connection::Builder;
use zbus::message::Type as Kind;
use zbus::{Connection, Message};

use super::block::finish_within;
use super::pending::{Pending, Reply, Waiting};

/// How long the other side may stay silent before it counts as frozen.
pub const PATIENCE: Duration = Duration::from_secs(4);

/// Bounds what a frozen app leaves queued in the bus, whose limit on unanswered calls all apps share.
const IN_FLIGHT: usize = 512;
/// Few enough for the app to start on them while the next are made.
const PER_WRITE: usize = 32;

/// `None` stands for a call to an object whose address is malformed. Its reply is empty.
pub type Call = Option<Message>;

pub struct Bus {
    connection: Connection,
    waiting: Arc<Waiting>,
    /// For a direct connection: the app's name, and the way to what it embeds from other processes.
    detour: Option<(Arc<str>, Arc<Bus>)>,
}

impl Bus {
    /// `on_signal` also gets the calls that others make, and gives the message to send in return.
    pub fn open(
        context: &Context,
        builder: impl FnOnce() -> Builder<'static> + Send + 'static,
        on_signal: impl Fn(&Message) -> Call + Send + 'static,
    ) -> Result<Self> {
        let waiting = Arc::new(Waiting::default());
        let (opened, opening) = mpsc::channel();
        let routes = waiting.clone();
        let pump = async move {
            let mut stream = match builder().build_message_stream().await {
                Ok(stream) => stream,
                Err(error) => return drop(opened.send(Err(error))),
            };
            let connection = Connection::from(&stream);
            if opened.send(Ok(connection.clone())).is_err() {
                return;
            }
            while let Some(Ok(message)) = stream.next().await {
                if matches!(message.message_type(), Kind::Signal | Kind::MethodCall) {
                    if let Some(call) = on_signal(&message) {
                        connection.send(&call).await.debug_on_error("answer an accessibility event");
                    }
                } else {
                    routes.deliver(message);
                }
            }
            let _ = connection.close().await;
        };
        let failed = |error: &dyn std::error::Error| Error::failed(error.to_string());
        let thread = std::thread::Builder::new().name("d-bus".into());
        thread.spawn(move || zbus::block_on(pump)).map_err(|error| failed(&error))?;
        let started = Instant::now();
        loop {
            match opening.recv_timeout(Context::POLL) {
                Ok(connection) => {
                    let connection = connection.map_err(|error| failed(&error))?;
                    return Ok(Self { connection, waiting, detour: None });
                }
                Err(RecvTimeoutError::Timeout) if started.elapsed() < PATIENCE => context.check()?,
                Err(_) => return Err(silent()),
            }
        }
    }

    /// Makes batches send calls that are not for `app` through `bus`. The app would take them for its own.
    pub fn with_detour(mut self, app: Arc<str>, bus: Arc<Bus>) -> Self {
        self.detour = Some((app, bus));
        self
    }

    pub fn is_open(&self) -> bool {
        !self.connection.is_closed()
    }

    pub fn call(&self, context: &Context, call: Call) -> Result<Reply> {
        self.calls(context, [call]).map(|[reply]| reply)
    }

    pub fn calls<const N: usize>(&self, context: &Context, calls: [Call; N]) -> Result<[Reply; N]> {
        let mut replies = self.batch(context, calls)?.into_iter();
        Ok(std::array::from_fn(|_| replies.next().unwrap_or_default()))
    }

    /// Sends the calls without waiting between them. The replies are in the same order.
    pub fn batch(&self, context: &Context, calls: impl IntoIterator<Item = Call>) -> Result<Vec<Reply>> {
        let Some((app, bus)) = &self.detour else { return self.pipeline(context, calls) };
        let (mut places, mut foreign) = (Vec::new(), Vec::new());
        let own = calls.into_iter().enumerate().map(|(place, mut call)| {
            if is_foreign(&call, app) {
                places.push(place);
                foreign.push(call.take());
            }
            call
        });
        let mut replies = self.pipeline(context, own)?;
        for (place, reply) in places.into_iter().zip(bus.pipeline(context, foreign)?) {
            replies[place] = reply;
        }
        Ok(replies)
    }

    fn pipeline(&self, context: &Context, calls: impl IntoIterator<Item = Call>) -> Result<Vec<Reply>> {
        context.check()?;
        let mut pending = Pending::new(self.waiting.clone());
        let mut calls = calls.into_iter().peekable();
        while calls.peek().is_some() {
            self.add(&mut pending, calls.by_ref().take(PER_WRITE))?;
            self.drain(context, &pending, IN_FLIGHT)?;
        }
        self.drain(context, &pending, 0)?;
        Ok(pending.replies(Duration::ZERO).unwrap_or_default())
    }

    pub fn send(&self, calls: impl IntoIterator<Item = Call>) -> Result<Pending> {
        let mut pending = Pending::new(self.waiting.clone());
        self.add(&mut pending, calls)?;
        Ok(pending)
    }

    fn add(&self, pending: &mut Pending, calls: impl IntoIterator<Item = Call>) -> Result<()> {
        let messages: Vec<Message> =
            calls.into_iter().inspect(|call| pending.expect(call)).flatten().collect();
        let sending = async { self.connection.send_all(&messages).await.map_err(|_| self.closed()) };
        let sent = finish_within(PATIENCE, sending);
        sent.unwrap_or_else(|| {
            // The socket is full because nobody reads it, and may now hold half a message.
            self.close();
            Err(if self.is_direct() { silent() } else { frozen() })
        })
    }

    /// This connection's name on the bus.
    pub fn own_name(&self) -> String {
        self.connection.unique_name().map(ToString::to_string).unwrap_or_default()
    }

    pub fn close(&self) {
        finish_within(Context::POLL, self.connection.clone().close());
    }

    fn is_direct(&self) -> bool {
        self.connection.unique_name().is_none()
    }

    fn closed(&self) -> Error {
        match self.is_direct() {
            true => Error::gone("The app hung up while it was read, so it may have ended. Read it again."),
            false => Error::failed(
                "The accessibility bus went away. Try again; apps that were running may need a restart.",
            ),
        }
    }

    /// Tells a frozen app from a frozen bus.
    fn blame(&self) -> Error {
        let bus_answers = || {
            let ping = self.send([super::daemon("NameHasOwner", super::REGISTRY)]);
            ping.is_ok_and(|ping| ping.replies(Duration::from_secs(1)).is_some())
        };
        if self.is_direct() || bus_answers() { silent() } else { frozen() }
    }

    fn drain(&self, context: &Context, pending: &Pending, down_to: usize) -> Result<()> {
        let (mut before, mut heard) = (usize::MAX, Instant::now());
        loop {
            let left = pending.wait(down_to, Context::POLL);
            context.check()?;
            if left <= down_to {
                return Ok(());
            } else if left < before {
                (before, heard) = (left, Instant::now());
            } else if !self.is_open() {
                return Err(self.closed());
            } else if heard.elapsed() > PATIENCE {
                return Err(self.blame());
            }
        }
    }
}

impl Drop for Bus {
    fn drop(&mut self) {
        self.close();
    }
}

/// Whether the call is for an object of some other process than `app`.
pub fn is_foreign(call: &Call, app: &str) -> bool {
    call.as_ref().is_some_and(|call| call.header().destination().is_some_and(|name| name.as_str() != app))
}

pub fn silent() -> Error {
    Error::timeout("The app did not answer for 4 s: it is busy or frozen. Wait and try again.")
}

fn frozen() -> Error {
    Error::timeout(
        "The accessibility bus did not answer for 4 s, so no app can be read. Try again; if it stays so, \
         the user must log in again.",
    )
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::os::linux::net::SocketAddrExt;
    use std::os::unix::net::{SocketAddr, UnixListener};

    use super::*;
    use crate::atspi::Object;

    #[test]
    fn sending_to_an_app_that_reads_nothing_gives_up() {
        let name = format!("glovebox-deaf-{}", std::process::id());
        let address = SocketAddr::from_abstract_name(&name).unwrap();
        let listener = UnixListener::bind_addr(&address).unwrap();
        let deaf = std::thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            for line in BufReader::new(stream.try_clone().unwrap()).lines().map(|line| line.unwrap()) {
                match line.trim_start_matches('\0').split(' ').next() {
                    Some("AUTH") => write!(stream, "OK {}\r\n", "a".repeat(32)).unwrap(),
                    Some("BEGIN") => break,
                    _ => write!(stream, "ERROR\r\n").unwrap(),
                }
            }
            stream
        });
        let context = Context::new(Duration::from_secs(60), Default::default());
        let builder = move || Builder::address(format!("unix:abstract={name}").as_str()).p2p();
        let bus = Bus::open(&context, builder, |_| None).unwrap();
        let _open = deaf.join().unwrap();
        let huge = Object::new(":1.1", "/a").call("a.b", "C", &"x".repeat(8 << 20));
        assert_eq!(bus.send([huge]).err(), Some(silent()));
        assert!(!bus.is_open());
    }
}
