//! What keeps other programs and other users of this machine out of the practice page.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::failure::Failure;

pub struct Secret {
    key: String,
    /// A browser is started with this in the key's place, since anyone can read a command line.
    /// It can be traded for the key once.
    ticket: String,
    ticket_is_out: AtomicBool,
}

impl Secret {
    pub fn new() -> Result<Self, Failure> {
        let token = || {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes)
                .map(|()| format!("{:032x}", u128::from_ne_bytes(bytes)))
                .map_err(|error| Failure::machine(format!("cannot make a secret: {error}")))
        };
        Ok(Self {
            key: format!("key={}", token()?),
            ticket: format!("ticket={}", token()?),
            ticket_is_out: AtomicBool::new(false),
        })
    }

    pub fn key_query(&self) -> String {
        format!("?{}", self.key)
    }

    pub fn issue_ticket(&self) -> String {
        self.ticket_is_out.store(true, Ordering::SeqCst);
        format!("?{}", self.ticket)
    }

    pub(super) fn admits(&self, query: Option<&str>) -> bool {
        has(query, &self.key)
    }

    pub(super) fn redeems_ticket(&self, query: Option<&str>) -> bool {
        has(query, &self.ticket) && self.ticket_is_out.swap(false, Ordering::SeqCst)
    }
}

/// It looks at every byte, so that its time does not tell how much of a guess was right.
fn has(query: Option<&str>, wanted: &str) -> bool {
    query.unwrap_or("").split('&').any(|given| {
        let bytes = given.bytes().zip(wanted.bytes());
        given.len() == wanted.len() && bytes.fold(0, |differ, (a, b)| differ | (a ^ b)) == 0
    })
}

#[cfg(test)]
mod tests {
    use super::Secret;

    #[test]
    fn a_ticket_is_good_once_and_is_no_key() {
        let secret = Secret::new().unwrap();
        assert!(!secret.redeems_ticket(Some(&secret.ticket)));
        let ticket = secret.issue_ticket();
        let ticket = Some(&ticket[1..]);
        assert!(!secret.admits(ticket));
        assert!(secret.redeems_ticket(ticket) && !secret.redeems_ticket(ticket));
    }
}
