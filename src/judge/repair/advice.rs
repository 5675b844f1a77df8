//! What to say of the place that a proven fix changes. It says what goes wrong, and never the change.

use crate::judge::languages::spelling::Topic;

pub fn sentence(topic: Topic) -> &'static str {
    match topic {
        Topic::Bound => {
            "This loop does not take the turns that it should. Check where it starts and where it stops."
        }
        Topic::Direction => {
            "This does not take the rooms in an order that works. Which rooms must be done before the one in hand?"
        }
        Topic::Index => {
            "This does not come to the row or column that it should. Work it out for one room on paper."
        }
        Topic::Size => {
            "This does not make the table that the rest of your code needs. Which entries do you use?"
        }
        Topic::Condition => {
            "This test does not decide every case as it should. Try it on the rooms along the walls, and on values at its edge."
        }
        Topic::Formula => {
            "This does not always work out the amount that it should. Try it by hand with an orb, and with a demon."
        }
        Topic::Constant => {
            "This value is not right for its job. How low and how high can the real values beside it be?"
        }
        Topic::Clamp => {
            "This can come out at an amount that makes no sense for a living knight. What does it give beside a large orb?"
        }
        Topic::Brackets => {
            "The parts of this are not grouped as you mean them to be. Which operation happens first?"
        }
        Topic::Placement => {
            "This does not run when it should. Check what it comes after, and which loop or branch it belongs to."
        }
        Topic::Missing => {
            "A step is missing about here. What must be true before the next part of your code runs?"
        }
        Topic::Extra => "Something here changes a value that was right without it.",
        Topic::Shared => "This gives two names to one row, so writing to either changes both.",
        Topic::Cache => {
            "Results are not kept and found again as they should be, so the same room is worked out many times."
        }
        Topic::Key => {
            "This key does not tell every room from every other, or does not find the same room again."
        }
        Topic::State => {
            "This is not the variable that you take it for: look at where it is made, and at how long it lives."
        }
        Topic::Leftover => "When this runs, something is still left over from the grid before.",
        Topic::Width => {
            "This type cannot hold every value that it is given. How large and how small can they be?"
        }
        Topic::Copying => "This works on a copy, where you mean the thing itself.",
    }
}

/// Whether a fix about `topic` bears out what the model of that mistake says.
pub fn agrees(mistake: &str, topic: Topic) -> bool {
    use Topic::*;
    match mistake {
        "exponential" => matches!(
            topic,
            Cache | Copying | Key | Placement | Condition | Missing | Constant | State | Index
        ),
        "state-leak" => true,
        "assumes-square" => matches!(topic, Bound | Index | Size | Condition | Key),
        "bad-border" => matches!(topic, Constant | Missing | Condition | Size | Bound),
        "search-ceiling" => matches!(topic, Constant | Formula | Bound),
        "overflow" => matches!(
            topic,
            Constant | Width | Brackets | Formula | Missing | Condition
        ),
        "max-for-min" => matches!(topic, Formula | Condition | Extra),
        _ => matches!(
            topic,
            Formula | Constant | Clamp | Condition | Brackets | Placement | Missing | Extra
        ),
    }
}
