//! A loopback server for the fixture page, which keeps what the page reports.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

use conformance::eventually;
use parking_lot::Mutex;

#[derive(Default)]
pub struct Site {
    pub reports: Mutex<HashMap<String, String>>,
    pulse: Mutex<Pulse>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Pulse {
    #[default]
    Answered,
    ToBeHeld,
    Held,
}

impl Site {
    /// Also gives the page's URL.
    pub fn start() -> (Arc<Self>, String) {
        let (site, listener) = (Arc::new(Self::default()), TcpListener::bind("127.0.0.1:0").unwrap());
        let (url, server) = (format!("http://{}/", listener.local_addr().unwrap()), site.clone());
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let server = server.clone();
                thread::spawn(move || server.answer(&stream));
            }
        });
        (site, url)
    }

    /// The page's script stands still while its pulse gets no answer.
    pub fn hold_pulse(&self, holds: bool) {
        *self.pulse.lock() = if holds { Pulse::ToBeHeld } else { Pulse::Answered };
        eventually("a pulse", || (*self.pulse.lock() != Pulse::ToBeHeld).then_some(()));
    }

    fn answer(&self, mut stream: &TcpStream) -> io::Result<()> {
        let mut reader = BufReader::new(stream);
        let head: Vec<String> =
            reader.by_ref().lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
        let Some(name) = head.first().and_then(|line| line.split(' ').nth(1)?.strip_prefix('/')) else {
            return Ok(());
        };
        let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
        let value = io::read_to_string(reader.take(length.unwrap_or(0)))?;
        self.reports.lock().insert(name.into(), value);
        if name == "pulse" && *self.pulse.lock() == Pulse::ToBeHeld {
            *self.pulse.lock() = Pulse::Held;
            eventually("the thaw", || (*self.pulse.lock() == Pulse::Answered).then_some(()));
        }
        let body = if name.is_empty() { include_str!("page.html") } else { "" };
        let head = format!("Content-Type: text/html\r\nConnection: close\r\nContent-Length: {}", body.len());
        stream.write_all(format!("HTTP/1.1 200 OK\r\n{head}\r\n\r\n{body}").as_bytes())
    }
}
