//! A way to stop a judging from another thread, or from a signal handler.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::judge::error::{Cause, Error, Result};

/// Its clones are one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    parent: Option<Arc<Cancel>>,
}

impl Cancel {
    /// Cancels when someone sets `flag`, as a signal handler can.
    pub fn on(flag: Arc<AtomicBool>) -> Self {
        Self { flag, parent: None }
    }

    /// A switch of its own, which this one also trips.
    pub fn child(&self) -> Self {
        Self {
            flag: Arc::default(),
            parent: Some(Arc::new(self.clone())),
        }
    }

    pub fn cancel(&self) {
        self.flag.store(true, Ordering::SeqCst);
    }

    /// Fails once cancelled. The error unwinds through the owners of children and scratch folders.
    pub fn check(&self) -> Result<()> {
        if self.flag.load(Ordering::SeqCst) {
            return Err(Error::new(Cause::Interrupt, "interrupted"));
        }
        self.parent.as_deref().map_or(Ok(()), Self::check)
    }
}
