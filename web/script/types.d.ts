// A room is named by its index, row after row. The first four shapes come from `data.rs`.

interface Lesson extends Grid {
  needs: number[];
  headline: string;
  reason: string;
  best: Route;
  own: Route | null;
  methods: Method[];
  leftOut: string | null;
}

interface Route {
  moves: string;
  minHealth: number;
  /** Null if he never has less than he started with. */
  worstStep: number | null;
  lostAt: number | null;
  verdict: string;
}

interface Method {
  name: string;
  idea: string;
  minHealth: number;
  correct: boolean;
  routesWalked: number;
  roomsVisited: number;
  numbersHeld: number;
  route: Route | null;
  forward: Forward | null;
  trap: { name: string; rows: number[][] } | null;
}

/** A table that was filled from the start. */
interface Forward {
  shows: "total" | "dip";
  rule: string;
  /** The last move of the way that it keeps into each room. */
  lastMoves: string;
  /** The way that it kept and the one that it dropped, where it lost the best answer. */
  ways: [string, string] | null;
}

interface Grid {
  rows: number;
  cols: number;
  cells: number[];
}

/** Moves laid over the grid: the room of each step, and the running sum after it. */
interface Trail {
  moves: string;
  rooms: number[];
  totals: number[];
}

type Mark = "current" | "exit" | "chosen" | "knight" | "dead" | "worst" | "lost";

/** What a tab wants drawn on the grid. */
interface Scene {
  /** The room that the close-up must show; null leaves it where it is. */
  focus: number | null;
  /** Rooms from this one on show their need. */
  filledFrom: number;
  /** What a room says instead of a need. */
  note?: (room: number) => string;
  /** What that note is, for screen readers. */
  noteName?: string;
  caption: string;
  route?: Trail;
  /** What to call that route, if it is not the best route. */
  routeName?: string;
  rival?: { trail: Trail; name: string };
  marks: Map<number, Mark>;
  /** Whether it is one of many that flash by. */
  isRushed?: boolean;
}

interface Tab {
  name: string;
  /** Takes a new lesson. */
  load(lesson: Lesson): void;
  /** The last step of its playback; absent if it has none. */
  lastStep?: () => number;
  /** Brings its panel up to date. */
  show(step: number): Scene;
}

/** The rooms that the close-up shows. */
interface Crop {
  top: number;
  left: number;
  rows: number;
  cols: number;
}

/** Where a room stands on each colour scale: its value from -1 to 1, its need from 0 to 1. */
interface Scales {
  value(room: number): number;
  need(room: number): number;
  /** The length of the longest number. */
  digits: number;
}
