import { h } from "page/dom.js";
import { icon } from "page/icons.js";

/** @import { Effect, Row, RuleStanding } from "./types.js" */
/** @typedef {{words: string, icon: import("page/icons.js").IconName, tone: string}} Look */

/** What is said of a row, the most pressing first. @satisfies {Record<string, Look>} */
export const OUTCOMES = {
  error: { words: "Error", icon: "error", tone: "bad" },
  fail: { words: "Failed", icon: "fail", tone: "bad" },
  regressed: { words: "Regressed", icon: "worse", tone: "bad" },
  removed: { words: "Removed", icon: "skipped", tone: "bad" },
  "known failure": { words: "Known failure", icon: "known", tone: "warn" },
  pass: { words: "Passed", icon: "pass", tone: "good" },
  unsupported: { words: "Unsupported", icon: "skipped", tone: "muted" },
};

/** @typedef {keyof typeof OUTCOMES} Outcome */
export const OUTCOME_ORDER = /** @type {Outcome[]} */ (Object.keys(OUTCOMES));

/** What is said of a scenario that was removed. */
export const GONE = "It ran in the commit before, and is not in this report.";

/** @type {Record<Effect, Look>} */
export const EFFECTS = {
  errored: OUTCOMES.error,
  regressed: OUTCOMES.regressed,
  removed: OUTCOMES.removed,
  suspect: { words: "Suspect", icon: "known", tone: "warn" },
  changed: { words: "Changed", icon: "known", tone: "muted" },
  improved: { words: "Improved", icon: "better", tone: "good" },
  added: { words: "Added", icon: "added", tone: "muted" },
  "not comparable": { words: "Not comparable", icon: "skipped", tone: "muted" },
  unchanged: { words: "Unchanged", icon: "pass", tone: "muted" },
};

/** @param {Row} row @returns {Outcome} */
export function outcomeOf({ standing, effect }) {
  if (!standing || standing === "not checked") return "removed";
  if (standing === "error" || standing === "fail") return standing;
  // A run that lost a picture, a metric or frames fails a comparison too.
  return effect === "regressed" || effect === "removed" ? effect : standing;
}

/** @param {Row} row */
export function urgencyOf(row) {
  return OUTCOME_ORDER.indexOf(outcomeOf(row));
}

/** @param {Row} row */
export function needsAttention(row) {
  const removalIsAllowed = !row.standing && row.effect !== "removed";
  return OUTCOMES[outcomeOf(row)].tone === "bad" && !removalIsAllowed;
}

/** @param {RuleStanding} standing @returns {Look} */
export function lookOfStanding(standing) {
  if (standing === "partial") return { ...OUTCOMES.unsupported, words: "Partial" };
  return standing === "not checked" ? { ...OUTCOMES.unsupported, words: "Not checked" } : OUTCOMES[standing];
}

/** An icon that names itself. @param {Look} look */
export function mark({ words, icon: name, tone }) {
  return h("span", { class: `mark ${tone}`, role: "img", "aria-label": words, title: words }, icon(name));
}

/** An icon and its words. @param {Look} look */
export function badge({ words, icon: name, tone }) {
  return h("span", `badge ${tone}`, icon(name), words);
}
