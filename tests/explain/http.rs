//! A server of our own, and requests to it written out in full.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::support::BINARY;

pub struct Server {
    process: Child,
    /// Its address and port.
    pub host: String,
    /// What follows the `/` of the address that it printed.
    pub query: String,
}

impl Server {
    pub fn start() -> Self {
        Self::of(Command::new(BINARY).arg("serve"))
    }

    pub fn of(command: &mut Command) -> Self {
        let command = command.args(["--port", "0"]).stderr(Stdio::null());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let url = lines.next().unwrap().unwrap();
        let (host, query) = url["http://".len()..].split_once('/').unwrap();
        let (host, query) = (host.to_owned(), query.to_owned());
        Self {
            process,
            host,
            query,
        }
    }

    pub fn open(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(20)))
            .unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// The status and the body of the reply.
    pub fn exchange(&self, request: &str) -> (u16, String) {
        let mut reply = String::new();
        self.open(request).read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), body.to_owned())
    }

    /// A request line and `Host`, for more headers to follow.
    pub fn head(&self, method: &str, path: &str) -> String {
        format!("{method} {path} HTTP/1.1\r\nHost: {}\r\n", self.host)
    }

    pub fn ask(&self, method: &str, path: &str, body: &str) -> (u16, String) {
        let (head, length) = (self.head(method, path), body.len());
        self.exchange(&format!("{head}Content-Length: {length}\r\n\r\n{body}"))
    }

    pub fn json(&self, path: &str, body: &str) -> Value {
        let (status, text) = self.ask("POST", path, body);
        assert_eq!(status, 200, "{text}");
        serde_json::from_str(&text).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[track_caller]
pub fn assert_reply((status, body): (u16, String), wanted: u16, part: &str) {
    assert_eq!(status, wanted, "{body}");
    assert!(body.contains(part), "no {part:?} in {body}");
}
