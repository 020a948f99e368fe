// The data that report/dashboard writes for the page.

export type Standing = "not checked" | "unsupported" | "pass" | "known failure" | "error" | "fail";
/** A rule is partial if some of its runs passed and the others were unsupported. */
export type RuleStanding = Standing | "partial";
export type Effect =
  | "errored"
  | "regressed"
  | "removed"
  | "suspect"
  | "changed"
  | "improved"
  | "added"
  | "not comparable"
  | "unchanged";

/** With how many of its runs had each status. */
export interface Commit {
  id: string;
  branch?: string;
  date?: string;
  subject?: string;
  pass: number;
  fail: number;
  error: number;
  unsupported: number;
}

export interface Metric {
  name: string;
  noun: string;
  kind: "count" | "heap" | "time" | "info";
  /** How a run's frames became one figure: "per frame". */
  fold: string;
}

export interface ChangePoint {
  /** The index of the first commit at the new level. */
  commit: number;
  before: number;
  after: number;
}

export interface ListedChangePoint extends ChangePoint {
  row: number;
  metric: string;
}

/** One scenario on one target. One that was removed has no standing, nor anything after it here. */
export interface Row {
  name: string;
  target: string;
  description: string;
  rules: string[];
  effect: Effect;
  standing?: Standing;
  thumbnail?: string;
  message?: string;
  /** How many checks failed, and the messages of the first few. */
  failed?: number;
  failures?: string[];
  changes?: { effect: Effect; text: string }[];
  diagnoses?: { id: string; symptom: string }[];
  figures?: Record<string, number | undefined>;
  /** The first frame with the most draws. */
  busiest?: { frame: number; draws: number; breaks: Record<string, number> };
  recentDraws?: (number | null)[];
}

export interface ConformanceCell {
  standing: RuleStanding;
  passed: number;
  rows: number[];
}

export interface Rule {
  id: string;
  text?: string;
  /** One for each target. */
  cells: ConformanceCell[];
}

export interface Index {
  notes: string[];
  environment: { renderers: string[]; processor: string; cores: number; version: string };
  /** Oldest first. */
  commits: Commit[];
  metrics: Metric[];
  changePointCount: number;
  /** The newest of them, newest first. */
  changePoints: ListedChangePoint[];
  conformance: { targets: string[]; rules: Rule[] };
  rows: Row[];
  parts: { address: string; stamp: string; rows: number }[];
}

export interface Trend {
  metric: string;
  /** Pairs of a figure, or null for none, and the number of commits that it lasts. */
  steps: (number | null)[];
  changePoints: ChangePoint[];
}

/** Two pictures as data addresses, each empty if its file is missing. */
export interface Difference {
  against: "golden" | "previous";
  frame: number;
  surface: string;
  before: string;
  after: string;
  mask?: string;
}

/** The keys of a report's run that the page reads; see docs/reports.md. */
export interface Run {
  frames: number;
  renderer?: string;
  canvas: { width: number; height: number };
  presented: { x: number; y: number; width: number; height: number };
  metrics: Record<string, number[]>;
  breaks: Record<string, number[]>;
  breakExamples?: { frame: number; reason: string; where?: string; change?: string }[];
  firstFrame?: {
    buildMs?: number;
    linkMs: number;
    uploadMs: number;
    submitMs: number;
    steadyMs?: number;
    coldShaderCache?: boolean;
  };
  callSites?: { metric: string; count: number; bytes: number; stack: string[] }[];
  facts?: Record<string, string | number | boolean | null>;
  repetitions?: unknown[];
  checks?: { subject: string; passed: boolean; frame?: number; message?: string }[];
  captures: {
    frame: number;
    surface: string;
    golden?: "match" | "differs" | "missing";
    differingPixels?: number;
    largestDifference?: number;
  }[];
  diagnoses?: { id: string; symptom: string; cause: string; remedy: string }[];
}

/** That of a removed scenario has only trends. */
export interface Detail {
  trends: Trend[];
  run?: Run;
  differences?: Difference[];
  /** An address for each capture; empty if its file is missing. */
  pictures?: string[];
  previousDraws?: number[];
}

declare global {
  /** Chart.js. Debian's package has no types. */
  var Chart: any;
}
