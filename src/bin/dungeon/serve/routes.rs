//! The page, and the two questions that it asks. Nothing here opens a file.

use std::num::NonZeroUsize;

use clap::{CommandFactory, Parser};
use dungeon_game::lesson::examples::SAMPLES;
use dungeon_game::lesson::solved::Solved;
use dungeon_game::lesson::walk::Walk;
use dungeon_game::lesson::{blunder, compare};
use hyper::body::{Bytes, Incoming};
use hyper::header::{ALLOW, HeaderValue};
use hyper::{Method, Request, StatusCode};
use serde::{Deserialize, Serialize};

use super::guard::{MOST_BYTES, check_caller, read_body};
use super::reply::{self, Refusal, Reply};
use crate::failure::Failure;
use crate::input::{ReadArgs, load_bytes};
use crate::render::CELL_LIMIT;
use crate::render::View;
use crate::render::page::{self, Lesson, Live, Route};

const INPUT_NAME: &str = "your grid";

pub struct Site {
    port: u16,
    page: Bytes,
}

/// Answers a request, given its query and its body.
type Handler = fn(&str, &[u8]) -> Result<Reply, Refusal>;

impl Site {
    pub fn new(port: u16) -> Result<Self, Failure> {
        let live = Live {
            formats: &Reading::formats(),
            most_bytes: MOST_BYTES,
        };
        let page = page::live(&full_view(Solved::new(SAMPLES[0].grid())?)?, live).into();
        Ok(Self { port, page })
    }

    pub async fn answer(&self, request: Request<Incoming>) -> Reply {
        self.route(request).await.unwrap_or_else(Reply::from)
    }

    async fn route(&self, request: Request<Incoming>) -> Result<Reply, Refusal> {
        check_caller(request.headers(), self.port)?;
        let handler: Handler = match (request.uri().path(), request.method()) {
            ("/", &Method::GET | &Method::HEAD) => return Ok(reply::html(self.page.clone())),
            ("/page/lesson", &Method::POST) => lesson,
            ("/page/walk", &Method::POST) => walk,
            ("/", _) => return Ok(only("GET, HEAD")),
            ("/page/lesson" | "/page/walk", _) => return Ok(only("POST")),
            _ => return Err(Refusal::new(StatusCode::NOT_FOUND, "the page is at /")),
        };
        let query = request.uri().query().unwrap_or("").to_owned();
        let body = read_body(request.into_body()).await?;
        // Off this thread, so that a large grid holds up no other request.
        let work = tokio::task::spawn_blocking(move || handler(&query, &body));
        work.await
            .map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?
    }
}

fn only(methods: &'static str) -> Reply {
    let message = format!("this address takes only {methods}");
    let mut reply = Reply::from(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, message));
    let allowed = HeaderValue::from_static(methods);
    reply.headers_mut().insert(ALLOW, allowed);
    reply
}

fn full_view(solved: Solved) -> Result<View, Failure> {
    Ok(View {
        title: None,
        steps: false,
        showings: compare::run_all(&solved)?,
        own: None,
        solved,
    })
}

/// A query is read as the flags of `explain` with the same names.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Reading {
    #[arg(long, default_value = "1")]
    grid: NonZeroUsize,
    #[command(flatten)]
    read: ReadArgs,
}

impl Reading {
    fn from_query(query: &str) -> Result<Self, Failure> {
        let pairs = query.split('&').filter(|pair| !pair.is_empty());
        Self::try_parse_from(pairs.map(|pair| format!("--{pair}"))).map_err(|error| {
            let report = error.to_string();
            let cause = report.lines().next().unwrap_or("");
            Failure::usage(cause.trim_start_matches("error: "))
        })
    }

    fn formats() -> Vec<String> {
        let command = Self::command();
        let flags = command.get_arguments();
        flags
            .filter(|flag| flag.get_long() == Some("format"))
            .flat_map(|flag| flag.get_possible_values())
            .map(|value| value.get_name().to_owned())
            .collect()
    }
}

/// Explains one grid of a body in any format.
fn lesson(query: &str, body: &[u8]) -> Result<Reply, Refusal> {
    #[derive(Serialize)]
    struct Read<'a> {
        lesson: Lesson<'a>,
        grids: usize,
        notes: Vec<String>,
    }

    let reading = Reading::from_query(query)?;
    let loaded = load_bytes(INPUT_NAME, body, &reading.read, CELL_LIMIT)?;
    let (number, grids) = (reading.grid.get(), loaded.grids.len());
    let grid = loaded.grids.into_iter().nth(number - 1).ok_or_else(|| {
        Failure::usage(format!(
            "there is no grid {number}: the last is grid {grids}"
        ))
    })?;
    let view = full_view(Solved::new(grid).map_err(Failure::from)?)?;
    Ok(reply::json(&Read {
        lesson: Lesson::new(&view),
        grids,
        notes: loaded.notes,
    }))
}

/// Scores a route. It comes in the body, as it can be too long for a query.
fn walk(_query: &str, body: &[u8]) -> Result<Reply, Refusal> {
    #[derive(Deserialize)]
    struct Question {
        /// The grid as text.
        grid: String,
        route: String,
    }

    let question: Question = serde_json::from_slice(body)
        .map_err(|error| Failure::usage(format!("the request is malformed: {error}")))?;
    let text = question.grid.as_bytes();
    let mut loaded = load_bytes(INPUT_NAME, text, &ReadArgs::default(), CELL_LIMIT)?;
    let solved = Solved::new(loaded.grids.swap_remove(0)).map_err(Failure::from)?;
    let scored = blunder::by_turns(
        &solved,
        Walk::parse(&solved.grid, &question.route).map_err(Failure::from)?,
    );
    Ok(reply::json(&Route::new(&solved, &scored)))
}
