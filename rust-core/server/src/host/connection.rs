//! One client's requests. This thread only reads, so it sees a cancellation or a hang-up at once.

use std::collections::HashMap;
use std::io::{self, BufReader};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::Arc;

use desktop::StopLatch;
use parking_lot::Mutex;

use super::Host;
use super::sessions::{Job, Key, Task};
use crate::wire::{self, Hello, Numbered, Reply, Request, Response};

struct Peer {
    writer: Mutex<UnixStream>,
    unanswered: Mutex<HashMap<u64, StopLatch>>,
}

impl Peer {
    fn respond(&self, id: u64, body: Response) {
        self.unanswered.lock().remove(&id);
        // The reading thread notices a client that has gone.
        let _ = wire::send(&*self.writer.lock(), &Numbered { id, body });
    }
}

pub(super) fn serve(host: &Host, number: u64, stream: UnixStream) {
    let Ok(writer) = stream.try_clone() else { return };
    let peer = Arc::new(Peer { writer: Mutex::new(writer), unanswered: Mutex::default() });
    let _ = converse(host, number, &peer, BufReader::new(&stream));
    for latch in peer.unanswered.lock().values() {
        latch.stop("the client went away");
    }
    host.0.sessions.close(&Key::Connection(number));
    let _ = stream.shutdown(Shutdown::Both);
}

fn converse(
    host: &Host,
    number: u64,
    peer: &Arc<Peer>,
    mut reader: BufReader<&UnixStream>,
) -> io::Result<()> {
    wire::send(&*peer.writer.lock(), &host.0.greeting)?;
    let hello: Hello = wire::receive(&mut reader)?;
    if hello.quit {
        host.quit("the host was told to quit");
        // The client waits for this connection to close along with the process.
        return io::copy(&mut reader, &mut io::sink()).map(drop);
    }
    if hello.protocol != wire::PROTOCOL {
        return Ok(());
    }
    loop {
        let Numbered { id, body } = wire::receive(&mut reader)?;
        let own_or = |session: Option<String>| session.map_or(Key::Connection(number), Key::Named);
        let submit = |key, task| {
            let latch = StopLatch::default();
            peer.unanswered.lock().insert(id, latch.clone());
            let peer = peer.clone();
            let answer = Box::new(move |reply| peer.respond(id, Response::Reply(reply)));
            host.0.sessions.submit(key, Job { task, latch, answer });
        };
        match body {
            Request::Run(run) => submit(own_or(run.session.clone()), Task::Run(run)),
            Request::Reset { session } => submit(own_or(session), Task::Reset),
            Request::Dump { app, client } => submit(own_or(None), Task::Dump { app, client }),
            Request::Export { session, last } => match host.0.sessions.find(&session) {
                Ok(key) => submit(key, Task::Export { last }),
                Err(cause) => peer.respond(id, Response::Reply(Reply::error(cause))),
            },
            Request::Cancel => {
                if let Some(latch) = peer.unanswered.lock().get(&id) {
                    latch.stop("the client cancelled the call");
                }
            }
            Request::Sessions => peer.respond(id, Response::Sessions(host.sessions())),
            Request::Stop => {
                peer.respond(id, Response::Count(host.stop_scripts("the user ran `glovebox stop`")))
            }
            Request::Revoke { app } => peer.respond(id, Response::Count(host.revoke(app.as_deref()))),
        }
    }
}
