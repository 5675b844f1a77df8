//! What all the processes of one judging share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::judge::error::{Cause, Error, Result};

/// A way to stop a judging from another thread. Its clones are one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Cancels when someone sets `flag`, as a signal handler can.
    pub fn on(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }

    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Fails once cancelled. The error unwinds through the owners of children and scratch folders.
    pub fn check(&self) -> Result<()> {
        match self.0.load(Ordering::Relaxed) {
            false => Ok(()),
            true => Err(Error::new(Cause::Interrupt, "interrupted")),
        }
    }
}

/// How much protection the user asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sandbox {
    #[default]
    Auto,
    Require,
    Off,
}

/// The protection that was really in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Protection {
    None,
    Partial,
    Full,
}

impl Protection {
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Partial => "partial",
            Self::Full => "full",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Supervisor {
    pub cancel: Cancel,
}

impl Supervisor {
    /// Fails if more protection is required than this machine can give.
    pub fn new(cancel: &Cancel, sandbox: Sandbox) -> Result<Self> {
        match sandbox {
            Sandbox::Require => Err(Error::cannot(
                "sandbox the solution",
                "this system has none",
            )),
            Sandbox::Auto | Sandbox::Off => Ok(Self {
                cancel: cancel.clone(),
            }),
        }
    }

    pub fn protection(&self) -> Protection {
        Protection::None
    }

    /// What this machine cannot enforce or measure, a sentence each.
    pub fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}
