//! The problem and its hints, as both the terminal and the page word them.

pub const RULES: [&str; 3] = [
    "A dungeon is a grid of rooms with a whole number in each. A knight starts in the top-left \
     room and has to reach the princess in the bottom-right one. Each of his moves goes one room \
     right or one room down.",
    "Every room he enters, the first and the last included, adds its number to his health: a \
     demon's is negative, a healing orb's is positive, and an empty room's is 0. The moment his \
     health is 0 or less he is dead, whatever lies ahead.",
    "Find the least health, 1 or more, that he can start with and still get to her by some route.",
];

pub const LIMITS: &str = "A solution must handle 1 to 200 rows, 1 to 200 columns, and numbers \
                          from -1000 to 1000.";

pub struct Hint {
    pub title: &'static str,
    pub text: &'static str,
    pub formula: Option<&'static str>,
}

pub const HINTS: [Hint; 3] = [
    Hint {
        title: "What makes a route good?",
        text: "Not its total: the routes -5, +5 and +5, -5 both sum to 0, yet the first takes 6 \
               health and the second takes 1. Only the deepest dip counts. So the nicer next room \
               can be a trap, and so can a table filled from the start: one way into a room may \
               have dipped less while another brings more health, and you cannot yet tell which \
               will matter. Keep track of what is required, not of what has been collected.",
        formula: None,
    },
    Hint {
        title: "Where is the answer easy?",
        text: "At the princess. Call a room's need the least health that the knight can walk in \
               with, before its number applies, and still finish. It depends only on what lies \
               ahead, so one number a room is enough. He has to come out of the last room with at \
               least 1, which settles its need:",
        formula: Some("need(last room) = max(1, 1 - value)"),
    },
    Hint {
        title: "How does one room follow from the next?",
        text: "He leaves by the exit that needs less, so he must walk in with that need minus the \
               room's own number. A large orb can make this 0 or less, but it cannot heal a knight \
               who arrives dead, so no need is below 1. Fill the table backward, never counting a \
               wall as an exit, and the first room's need is the answer.",
        formula: Some("need = max(1, min(need right, need below) - value)"),
    },
];
