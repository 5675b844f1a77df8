//! The live page, on loopback.

mod guard;
mod reply;
mod routes;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use self::routes::Site;
use crate::failure::Failure;

const USUAL_PORT: u16 = 8174;
/// A connection carries one request, and is dropped if that and its reply take longer.
const PATIENCE: Duration = Duration::from_secs(30);
/// How many grids are read and solved at once.
const WORKERS: usize = 2;

pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Listens on `port`; with none, on the usual one or else on any that is free.
    pub fn bind(port: Option<u16>) -> Result<Self, Failure> {
        let bind = |port| {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            let port = listener.local_addr()?.port();
            Ok(Self { listener, port })
        };
        let bound = match port {
            Some(port) => bind(port),
            None => bind(USUAL_PORT).or_else(|_| bind(0)),
        };
        bound.map_err(|error: io::Error| {
            let port = port.unwrap_or(USUAL_PORT);
            Failure::machine(format!("cannot listen on port {port}: {error}"))
                .help("choose another with --port N; --port 0 picks a free one")
        })
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Serves until the process is stopped.
    pub fn run(self) -> Result<Infallible, Failure> {
        let site = Arc::new(Site::new(self.port)?);
        tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(WORKERS)
            .enable_all()
            .build()
            .and_then(|runtime| runtime.block_on(accept_all(self.listener, site)))
            .map_err(|error| Failure::machine(format!("cannot start the server: {error}")))
    }
}

async fn accept_all(listener: TcpListener, site: Arc<Site>) -> io::Result<Infallible> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                tokio::spawn(timeout(PATIENCE, converse(stream, Arc::clone(&site))));
            }
            // Most likely out of descriptors, which stalled clients soon give back.
            Err(_) => sleep(Duration::from_millis(100)).await,
        }
    }
}

async fn converse(mut stream: TcpStream, site: Arc<Site>) {
    let service = service_fn(|request| {
        let site = Arc::clone(&site);
        async move { Ok::<_, Infallible>(site.answer(request).await) }
    });
    let served = http1::Builder::new()
        .keep_alive(false)
        .half_close(true)
        .serve_connection(TokioIo::new(&mut stream), service)
        .await;
    if served.is_ok() {
        discard_the_rest(&stream).await;
    }
}

/// Closing with a refused body unread would reset the connection, and lose the refusal.
async fn discard_the_rest(stream: &TcpStream) {
    let mut scrap = vec![0; 1 << 16];
    while stream.readable().await.is_ok() {
        match stream.try_read(&mut scrap) {
            Ok(1..) => tokio::task::yield_now().await,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            _ => return,
        }
    }
}
