use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

const MIB: usize = 1 << 20;

struct Server {
    process: Child,
    /// Its address and port.
    host: String,
}

impl Server {
    fn start() -> Self {
        let mut command = Command::new(BINARY);
        let command = command.args(["serve", "--port", "0"]).stderr(Stdio::null());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let url = lines.next().unwrap().unwrap();
        let host = url["http://".len()..].trim_end_matches('/').to_owned();
        Self { process, host }
    }

    fn open(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(20)))
            .unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// The status and the body of the reply.
    fn exchange(&self, request: &str) -> (u16, String) {
        let mut reply = String::new();
        self.open(request).read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), body.to_owned())
    }

    /// A request line and `Host`, for more headers to follow.
    fn head(&self, method: &str, path: &str) -> String {
        format!("{method} {path} HTTP/1.1\r\nHost: {}\r\n", self.host)
    }

    fn ask(&self, method: &str, path: &str, body: &str) -> (u16, String) {
        let (head, length) = (self.head(method, path), body.len());
        self.exchange(&format!("{head}Content-Length: {length}\r\n\r\n{body}"))
    }

    fn json(&self, path: &str, body: &str) -> Value {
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
fn assert_reply((status, body): (u16, String), wanted: u16, part: &str) {
    assert_eq!(status, wanted, "{body}");
    assert!(body.contains(part), "no {part:?} in {body}");
}

#[test]
fn it_serves_the_page_on_loopback_and_nothing_else() {
    let server = Server::start();
    assert!(server.host.starts_with("127.0.0.1:"));
    assert_reply(server.ask("GET", "/", ""), 200, "The knight needs 7 health");
    assert_reply(
        server.ask("GET", "/Cargo.toml", ""),
        404,
        "the page is at /",
    );
    assert_reply(server.ask("POST", "/", ""), 405, "GET");
    assert_reply(server.ask("GET", "/page/lesson", ""), 405, "POST");
}

#[test]
fn it_answers_only_its_own_page() {
    let server = Server::start();
    let (host, named) = (&server.host, server.host.replace("127.0.0.1", "localhost"));
    for (headers, status) in [
        (format!("Host: {named}\r\nOrigin: http://{named}"), 200),
        (format!("Host: {host}\r\nOrigin: http://{host}"), 200),
        (format!("Host: {host}\r\nOrigin: http://other.example"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("Host: {host}\r\nOrigin: null"), 403),
        (format!("Host: {host}\r\nHost: other.example"), 403),
        (format!("Host: {}", host.replace(':', ".example:")), 403),
        ("Host: localhost:1".to_owned(), 403),
        ("Accept: */*".to_owned(), 403),
    ] {
        let request =
            format!("POST /page/lesson HTTP/1.1\r\n{headers}\r\nContent-Length: 5\r\n\r\n[[1]]");
        assert_eq!(server.exchange(&request).0, status, "{headers}");
    }
}

#[test]
fn it_reads_what_solve_reads() {
    let server = Server::start();
    let table = server.json("/page/lesson", "a,b\n-1,-2\n-3,-4\n");
    assert_eq!(table["lesson"]["needs"], json!([8, 7, 8, 5]));
    assert_eq!(table["notes"].as_array().unwrap().len(), 1);
    let second = server.json("/page/lesson?grid=2", "[[0]]\n[[-4]]");
    assert_eq!(
        (&second["grids"], &second["lesson"]["needs"]),
        (&json!(2), &json!([5]))
    );
    let told = server.json("/page/lesson?format=table&skip-rows=1", "1 2\n3 4\n");
    assert_eq!(told["lesson"]["cells"], json!([3, 4]));
}

#[test]
fn bad_input_gets_the_cause() {
    let server = Server::start();
    let walk = json!({"grid": SAMPLE, "route": "RRR"}).to_string();
    for (path, body, cause) in [
        ("/page/lesson", "[[1,oops]]", "line 1, column 5"),
        ("/page/lesson", "", "empty"),
        ("/page/lesson?grid=2", "[[1]]", "the last is grid 1"),
        ("/page/lesson?format=pdf", "[[1]]", "pdf"),
        ("/page/walk", "RRDD", "malformed"),
        ("/page/walk", &walk, "leaves the grid"),
    ] {
        assert_reply(server.ask("POST", path, body), 400, cause);
    }
}

#[test]
fn the_name_of_a_file_is_only_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.json");
    std::fs::write(&path, SAMPLE).unwrap();
    let reply = Server::start().ask("POST", "/page/lesson", path.to_str().unwrap());
    assert_eq!(reply.0, 400);
}

#[test]
fn too_much_is_refused_with_a_pointer_to_solve() {
    let server = Server::start();
    let padded = |length| format!("[[1]]{}", " ".repeat(length - 5));
    assert_eq!(server.json("/page/lesson", &padded(8 * MIB))["grids"], 1);
    let (head, long) = (server.head("POST", "/page/lesson"), padded(8 * MIB + 1));
    let chunk = format!("{:x}\r\n{long}\r\n0\r\n\r\n", long.len());
    for reply in [
        server.ask("POST", "/page/lesson", &long),
        server.ask("POST", "/page/lesson", &grid_of(501, 500, |_| 0)),
        server.exchange(&format!("{head}Content-Length: 99999999999\r\n\r\n")),
        server.exchange(&format!("{head}Transfer-Encoding: chunked\r\n\r\n{chunk}")),
    ] {
        assert_reply(reply, 413, "solve --route");
    }
}

#[test]
fn stalled_clients_hold_up_nobody() {
    let server = Server::start();
    let half_a_body = server.head("POST", "/page/lesson") + "Content-Length: 9\r\n\r\n[[";
    let openings = ["", "GET / HT", &half_a_body, "not http\r\n\r\n"].repeat(8);
    let _stalled: Vec<TcpStream> = openings.iter().map(|text| server.open(text)).collect();
    assert_eq!(server.json("/page/lesson", SAMPLE)["lesson"]["needs"][0], 7);
}

#[test]
fn a_taken_port_is_the_machines_fault() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let refusal = dungeon(&["serve", "--port", &port]).assert().code(3);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("--port 0"));
}
