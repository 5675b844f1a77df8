//! The mistakes that have names, and what to tell a learner about each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub name: &'static str,
    /// Why that goes wrong. It follows a sentence on what the solution does.
    pub why: &'static str,
    pub hint: &'static str,
}

macro_rules! mistakes {
    ($($constant:ident $name:literal $why:literal $hint:literal)*) => {
        $(pub const $constant: Mistake = Mistake { name: $name, why: $why, hint: $hint };)*
    };
}

mistakes! {
    FORWARD_DP "forward-dp"
    "A way in has two merits, the health it needed and the health it has left, and only the rooms ahead decide which matters."
    "From which end of the dungeon would one number a room be enough?"

    GREEDY "greedy"
    "A good next room can lead to worse ones, and the knight cannot turn back."
    "What would you have to know about each neighbour to choose between them safely?"

    MAX_SUM "max-sum"
    "The knight has to survive his worst moment, and a good total says nothing about that."
    "Two routes can end with the same health and dip to different depths. Which do you want?"

    WRONG_DIRECTION "wrong-direction"
    "That lets an orb pay for a demon which the knight meets before it."
    "What a room requires depends on the rooms after it. Which must be known first?"

    IGNORES_ORBS "ignores-orbs"
    "Health from an orb stays with the knight, and pays for the demons after it."
    "How much less does he need on entering a room that heals him?"

    SKIPS_LAST_ROOM "skips-last-room"
    "The princess's room counts like any other, and the knight must survive it too."
    "What does a dungeon of one room, with a demon in it, require?"

    LAST_ROOM_BASE "last-room-base"
    "A demon there should raise what the knight needs, and an orb never should."
    "Work out [[5]] and [[-5]] on paper, and compare them with your base case."

    MISSING_CLAMP "missing-clamp"
    "An orb then seems to help a knight who would be dead before he reached it."
    "However rich a room is, what is the least health that he can enter it with?"

    ZERO_IS_ALIVE "zero-is-alive"
    "The knight dies as soon as his health is 0, not only below it."
    "Look at each place where your code says how low his health may go."

    MAX_FOR_MIN "max-for-min"
    "The knight picks his own route, so only one of them has to be survivable."
    "With two exits that ask for different health, which would he take?"

    BAD_BORDER "bad-border"
    "Stepping out through a wall then looks cheaper than the real way on."
    "How large can a real need become, and can your border ever win against it?"

    ASSUMES_SQUARE "assumes-square"
    "Somewhere the number of rows stands in for the number of columns, or the other way round."
    "Check which length each loop, index and table size uses."

    SEARCH_CEILING "search-ceiling"
    "The true answer lies above the highest health that it ever considers."
    "How many rooms can a route have, and how much can each one take?"

    MEMO_MISSES_STATE "memo-misses-state"
    "A second route reaches the same room with different health, and is handed the first one's result."
    "Can you ask a question about a room whose answer does not depend on how he got there?"

    OVERFLOW "overflow"
    "That is what happens when a room's value is added to, or taken from, a stand-in for infinity."
    "Could you choose between the exits before doing any arithmetic on them?"

    EXPONENTIAL "exponential"
    "It seems to walk every route, and their number nearly quadruples with each extra row and column."
    "How often does it work out the same thing about the same room?"

    STATE_LEAK "state-leak"
    "Something outlives the call: a global, a static or class-level table, or a default argument."
    "Where is your cache made, and when is it emptied?"
}
