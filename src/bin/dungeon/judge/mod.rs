//! Runs a solution on hidden cases, shrinks a failure and names the mistake.
