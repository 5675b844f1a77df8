//! Finds a slip in a learner's code, and proves a fix.
