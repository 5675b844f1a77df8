//! Responses, and the refusals that become them.

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use hyper::{Response, StatusCode};

use crate::failure::Failure;
use crate::input::LoadError;

pub type Reply = Response<Full<Bytes>>;

/// A request that gets no answer. The page shows the report as it stands.
pub struct Refusal {
    pub status: StatusCode,
    pub report: Failure,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        let report = Failure::usage(message);
        Self { status, report }
    }
}

impl From<Failure> for Refusal {
    fn from(report: Failure) -> Self {
        let status = StatusCode::BAD_REQUEST;
        Self { status, report }
    }
}

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::TooManyCells(report) => Self {
                status: StatusCode::PAYLOAD_TOO_LARGE,
                report,
            },
            LoadError::Other(report) => report.into(),
        }
    }
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        let mut reply = of_type("text/plain; charset=utf-8", refusal.report.to_string());
        *reply.status_mut() = refusal.status;
        reply
    }
}

pub fn html(page: Bytes) -> Reply {
    of_type("text/html; charset=utf-8", page)
}

pub fn json(value: &impl serde::Serialize) -> Reply {
    let body = serde_json::to_vec(value).expect("a reply is plain data");
    of_type("application/json", body)
}

fn of_type(content_type: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(Full::new(body.into()));
    for (name, value) in [
        (header::CONTENT_TYPE, content_type),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The page carries the rest of its policy; this part only works as a header.
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    ] {
        reply
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    reply
}
