use std::io::Read;
use std::net::{TcpListener, TcpStream};

use serde_json::json;

use crate::http::{Server, assert_reply};
use crate::support::*;

const MIB: usize = 1 << 20;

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
fn the_uploads_held_are_bounded_and_given_back() {
    let server = Server::start();
    let large = format!("[[1]]{}", " ".repeat(MIB));
    let almost = format!(
        "{}Content-Length: {}\r\n\r\n{}",
        server.head("POST", "/page/lesson"),
        8 * MIB,
        " ".repeat(8 * MIB - 1)
    );
    let comes_to =
        |status| (0..200).any(|_| server.ask("POST", "/page/lesson", &large).0 == status);
    // One of these may itself be turned away, while a probe holds its share.
    let mut stalled = Vec::new();
    while server.ask("POST", "/page/lesson", &large).0 != 503 {
        assert!(stalled.len() < 40);
        stalled.push(server.open(&almost));
    }
    assert_eq!(server.json("/page/lesson", SAMPLE)["grids"], 1);
    drop(stalled);
    assert!(comes_to(200));
}

#[test]
fn a_caller_who_has_only_finished_sending_gets_the_page() {
    let server = Server::start();
    let mut stream = server.open(&(server.head("GET", "/") + "\r\n"));
    stream.shutdown(std::net::Shutdown::Write).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    assert!(reply.contains("The knight needs 7 health"));
}

#[test]
fn a_taken_port_is_the_machines_fault() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let refusal = dungeon(&["serve", "--port", &port]).assert().code(3);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("--port 0"));
}
