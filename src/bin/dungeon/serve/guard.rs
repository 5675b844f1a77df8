//! Who may ask, and how much.

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::{HeaderMap, StatusCode, header};

use super::reply::Refusal;
use crate::failure::Failure;
use crate::render::CELL_LIMIT;

pub const MOST_BYTES: usize = 8 << 20;

/// Any site that the user visits can make the browser call loopback. Such a call names that
/// site in `Origin`, or in `Host` if the site has pointed its own name at this machine.
pub fn check_caller(headers: &HeaderMap, port: u16) -> Result<(), Refusal> {
    let texts = |name| -> Vec<&str> {
        let values = headers.get_all(name).iter();
        values.map(|value| value.to_str().unwrap_or("")).collect()
    };
    let refuse = |message| Err(Refusal::new(StatusCode::FORBIDDEN, message));
    let host = match texts(header::HOST)[..] {
        [host] if is_this_server(host, port) => host,
        _ => return refuse(format!("Host must be 127.0.0.1:{port} or localhost:{port}")),
    };
    let own = format!("http://{host}");
    let origins = texts(header::ORIGIN);
    if origins
        .iter()
        .any(|origin| !origin.eq_ignore_ascii_case(&own))
    {
        return refuse(format!("Origin must be {own}"));
    }
    Ok(())
}

fn is_this_server(host: &str, port: u16) -> bool {
    let (name, stated_port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && stated_port == port.to_string()
}

/// Reads a body, or refuses it as soon as it is known to be too long.
pub async fn read_body(body: Incoming) -> Result<Bytes, Refusal> {
    let too_long = || Refusal {
        status: StatusCode::PAYLOAD_TOO_LARGE,
        report: Failure::usage(format!("the input is over {} MiB", MOST_BYTES >> 20))
            .help(CELL_LIMIT.help),
    };
    if body.size_hint().lower() > MOST_BYTES as u64 {
        return Err(too_long());
    }
    match Limited::new(body, MOST_BYTES).collect().await {
        Ok(collected) => Ok(collected.to_bytes()),
        Err(error) if error.is::<LengthLimitError>() => Err(too_long()),
        Err(error) => Err(Failure::usage(format!("the request broke off: {error}")).into()),
    }
}
