//! What there is to learn: the statement, the hints, the slow methods and the wrong ones.

pub mod methods;
pub mod wrong;
