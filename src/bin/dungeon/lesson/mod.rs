//! What there is to learn: the statement, the hints, the slow methods and the wrong ones.

pub mod blunder;
pub mod compare;
pub mod examples;
pub mod methods;
pub mod solved;
pub mod statement;
pub mod walk;
pub mod wrong;
