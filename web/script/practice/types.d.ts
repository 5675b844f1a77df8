// The shapes down to `Tried` come from `practice.rs`, and `Findings` from `submit --json`.

interface Setup {
  first: string;
  languages: Offer[];
  samples: Routed[];
}

/** A language, and the learner's file in it. */
interface Offer {
  name: string;
  title: string;
  file: string;
  path: string;
  starter: string;
  solution: string;
  commentMark: string;
}

interface Routed {
  grid: number[][];
  route: string;
  health: number[];
}

interface Judged {
  report: Findings;
  title: string;
  cases: Tried[];
  failing: Tried | null;
  repeats: boolean;
}

interface Tried extends Routed {
  name: string;
  passed: boolean;
  expected: number;
  got: string;
  stdout: string;
  stderr: string;
}

interface Findings {
  verdict: string;
  passed: number;
  total: number;
  counterexample: { after?: number[][][] } | null;
  mistake: string | null;
  explanation?: string;
  hint?: string;
  error?: string;
  notes: string[];
  sandbox: string;
  time_ms: number | null;
  memory_mib: number | null;
  lines: number[];
  look: Look | null;
  table: Tables | null;
  fix: { diff: string; source: string } | null;
}

/** Columns count characters from 1, and `to` is the first one past the end. */
interface Look {
  line: number;
  from: number;
  to: number;
  sentence: string;
}

/** Text is an infinity, and null was never written. */
type Cell = number | string | null;

interface Tables {
  name: string | null;
  needs: number[][];
  /** What the numbers are: "need", or a form of it such as "need - 1". */
  terms: string;
  theirs: Cell[][] | null;
  finding: string | null;
  room: [number, number] | null;
}

/** A line of the judge's response. */
interface News {
  judged?: Judged;
  fault?: Fault;
  casesFault?: Fault;
}

interface Synced {
  text: string | null;
  displaced: { name: string; text: string } | null;
}

/** A text with its selection. */
interface Buffer {
  text: string;
  start: number;
  end: number;
}

/** A run of text, and the class that colours it. */
type Token = [text: string, kind: string];
