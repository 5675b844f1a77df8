//! What there is to learn: the statement, the hints, the slow methods and the wrong ones.

pub mod blunder;
pub mod compare;
pub mod editorial;
pub mod examples;
pub mod methods;
pub mod solved;
pub mod statement;
pub mod walk;
pub mod wrong;

/// Why a request cannot be met, and what to do instead.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub message: String,
    pub help: String,
}

impl From<crate::Error> for Refusal {
    fn from(error: crate::Error) -> Self {
        Self {
            message: error.to_string(),
            help: error.help().unwrap_or_default().to_owned(),
        }
    }
}
