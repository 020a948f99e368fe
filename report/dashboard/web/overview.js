import { card, facts, pagedList } from "page/controls.js";
import { h } from "page/dom.js";
import { counted, number, typeset } from "page/format.js";
import { icon } from "page/icons.js";
import { reasonLegend, shareBar } from "page/reasons.js";
import { shiftLink, shiftsOf } from "dashboard/change_points.js";
import { commitDate, commitName, hasHistory, index, latestCommit, loadDetail } from "dashboard/data.js";
import {
  badge,
  EFFECTS,
  GONE,
  mark,
  needsAttention,
  OUTCOME_ORDER,
  outcomeOf,
  OUTCOMES,
  urgencyOf,
} from "dashboard/outcomes.js";
import { linkTo, linkToRun } from "dashboard/routes.js";
import { reasonBar, reasonsOf, rowName, sparkline, thumbnail } from "dashboard/row_parts.js";
import { runContent } from "dashboard/run.js";
import { trendCard } from "dashboard/trend_card.js";

/** @import { Effect, Row } from "./types.js" */

const LISTED = 12;
const LISTED_ASIDE = 5;
const LINES_A_ROW = 2;

/** @param {number} pressing */
function headline(pressing) {
  if (pressing > 0) return `${counted(pressing, "scenario")} need${pressing === 1 ? "s" : ""} attention`;
  const passed = index.rows.filter((row) => outcomeOf(row) === "pass").length;
  if (passed === index.rows.length && passed > 0) return `All ${number(passed)} scenarios passed`;
  const ran = index.rows.some((row) => outcomeOf(row) !== "unsupported");
  return ran ? "Nothing needs attention" : "Nothing was run";
}

function commitLine() {
  const last = index.commits.length - 1;
  const pieces = [
    latestCommit.id &&
      h("span", {}, h("code", {}, commitName(last)), latestCommit.branch && ` on ${latestCommit.branch}`),
    latestCommit.subject,
    commitDate(latestCommit),
    hasHistory && h("span", {}, "compared with ", h("code", {}, commitName(last - 1))),
  ];
  return h(
    "p",
    "dotted muted",
    pieces.filter(Boolean).map((piece) => h("span", {}, piece)),
  );
}

function outcomeSummary() {
  const counts = OUTCOME_ORDER.map((outcome) => ({
    outcome,
    look: OUTCOMES[outcome],
    count: index.rows.filter((row) => outcomeOf(row) === outcome).length,
  })).filter(({ count }) => count > 0);
  const entries = counts.map(({ outcome, look, count }) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: linkTo("scenarios", { show: outcome }) },
        mark(look),
        look.words,
        h("b", {}, number(count)),
      ),
    ),
  );
  const bar = shareBar(
    counts.map(({ look, count }) => [look.tone === "muted" ? "neutral" : look.tone, count]),
  );
  return h("div", "outcomes", bar, h("ul", "legend", entries));
}

/** @param {Row} row @param {Effect[]} effects */
function changesOf(row, effects) {
  return (row.changes ?? []).filter(({ effect }) => effects.includes(effect)).map(({ text }) => text);
}

/** @param {Row} row */
function troubleLines(row) {
  if (!row.standing) return [GONE];
  const regressions = changesOf(row, ["regressed", "removed"]);
  // Its first regression says more than a second failed check would.
  const [failure = [], ...otherFailures] = row.failures ?? [];
  return [row.message ?? [], failure, regressions, otherFailures].flat();
}

/** A finding on one line, with the words before its colon stressed. @param {string} text */
function findingLine(text) {
  const [lead, ...rest] = typeset(text).split(": ");
  return h(
    "p",
    { class: "finding clipped", title: text },
    h("span", "lead", lead),
    rest.length > 0 && `: ${rest.join(": ")}`,
  );
}

/** @param {Row} row @param {import("dashboard/outcomes.js").Look} look @param {string[]} lines */
function rowWithLines(row, look, lines) {
  const hidden = lines.length - LINES_A_ROW + (row.failed ?? 0) - (row.failures?.length ?? 0);
  const more = hidden > 0 && h("span", "muted small title-note", `and ${counted(hidden, "more finding")}`);
  const text = h("div", "grow", rowName(row), more, lines.slice(0, LINES_A_ROW).map(findingLine));
  const moved = new Set(row.recentDraws?.filter((draws) => draws !== null)).size > 1;
  const side = h("div", "row-side", moved && sparkline(row), thumbnail(row));
  return h("a", { href: linkToRun(row), "data-step": true }, h("div", "row-status", badge(look)), text, side);
}

/** @param {Row[]} rows */
function attentionCard(rows) {
  const render = (/** @type {Row} */ row) => rowWithLines(row, OUTCOMES[outcomeOf(row)], troubleLines(row));
  return rows.length > 0 && card("Needs attention", undefined, pagedList(rows, LISTED, render));
}

function changesCard() {
  /** @type {Effect[]} */
  const shown = ["suspect", "improved", "changed", "added"];
  const rows = shown.flatMap((effect) =>
    index.rows.filter((row) => row.effect === effect && !needsAttention(row)),
  );
  const render = (/** @type {Row} */ row) =>
    rowWithLines(row, EFFECTS[row.effect], row.standing ? changesOf(row, shown) : [GONE]);
  return (
    rows.length > 0 && card("Other changes", "These fail nothing", pagedList(rows, LISTED_ASIDE, render))
  );
}

function diagnosesCard() {
  /** @type {Map<string, {row: Row, symptom: string}[]>} */
  const byId = new Map();
  for (const row of index.rows) {
    for (const { id, symptom } of row.diagnoses ?? []) {
      if (!byId.get(id)?.push({ row, symptom })) byId.set(id, [{ row, symptom }]);
    }
  }
  const groups = [...byId].sort(([, first], [, second]) => second.length - first.length);
  const list = pagedList(groups, LISTED_ASIDE, ([id, found]) => {
    const [{ row, symptom }] = found;
    const href = found.length === 1 ? linkToRun(row) : linkTo("scenarios", { q: id });
    const text = h(
      "div",
      "grow",
      h("span", "row-name", id),
      h("p", "finding clipped", `${row.name}: ${typeset(symptom)}`),
    );
    return h(
      "a",
      { href, "data-step": true },
      icon("hint"),
      text,
      h("span", "muted small", counted(found.length, "scenario")),
    );
  });
  return groups.length > 0 && card("Diagnoses", "Likely causes; they fail nothing", list);
}

function mostDrawsCard() {
  const drawsOf = (/** @type {Row} */ row) => row.busiest?.draws ?? 0;
  const rows = index.rows
    .filter(drawsOf)
    .sort((a, b) => drawsOf(b) - drawsOf(a))
    .slice(0, LISTED_ASIDE + 1);
  const totals = new Map();
  for (const [reason, count] of rows.flatMap((row) => [...reasonsOf(row)]))
    totals.set(reason, count + (totals.get(reason) ?? 0));
  const bars = rows.map((row) => {
    const bar = reasonBar(reasonsOf(row));
    bar.style.width = `${(100 * drawsOf(row)) / drawsOf(rows[0])}%`;
    const label = h(
      "div",
      "spread",
      h("span", "clipped", rowName(row)),
      h("b", "figure", number(drawsOf(row))),
    );
    return h("a", { class: "ranked", href: linkToRun(row) }, label, bar);
  });
  return (
    rows.length > 0 &&
    card("Most draws", "in one frame, by reason", h("div", "body", bars, reasonLegend(totals)))
  );
}

function changePointsCard() {
  const links = shiftsOf(index.changePoints)
    .slice(0, LISTED_ASIDE)
    .map((shift) => shiftLink(shift, true));
  const all = h("a", { class: "link", href: linkTo("trends") }, "All trends");
  return links.length > 0 && card("Latest change points", all, h("div", "list compact", links));
}

/** The chart of the scenario that shifted last. Two commits make no trend. */
async function trendOfLatestShift() {
  const shift = index.changePoints.at(0);
  if (!shift || index.commits.length <= 2) return undefined;
  const row = index.rows[shift.row];
  const detail = await loadDetail(row).catch(() => undefined);
  return (
    detail &&
    trendCard(["Trend of ", h("a", { href: linkToRun(row) }, rowName(row))], detail.trends, shift.metric)
  );
}

function environmentCard() {
  const { renderers, processor, cores, version } = index.environment;
  const list = facts([
    ["Renderer", renderers.length > 0 && renderers.map((renderer) => h("p", {}, renderer))],
    ["Processor", processor && `${processor}${cores ? `, ${counted(cores, "core")}` : ""}`],
    ["framegate", version],
  ]);
  const body = h(
    "div",
    "body",
    list,
    index.notes.map((note) => h("p", "note", note)),
  );
  return body.textContent !== "" && card("Environment", undefined, body);
}

function galleryCard() {
  const GALLERY = 12;
  const rows = index.rows.filter((row) => row.thumbnail && !needsAttention(row));
  const spread = rows.filter((_, at) => at % Math.ceil(rows.length / GALLERY) === 0);
  const tiles = spread.map((row) =>
    h("a", { href: linkToRun(row) }, thumbnail(row), h("div", "clipped small", rowName(row))),
  );
  const all = h("a", { class: "link", href: linkTo("scenarios") }, "All scenarios");
  return rows.length > 0 && card("Captures", all, h("div", "gallery", tiles));
}

/** A lone run, such as a probe's, needs no list to choose from. @param {Row} row */
async function loneRun(row) {
  const title = h("div", "inline", h("h1", {}, row.name), badge(OUTCOMES[outcomeOf(row)]));
  return [h("div", "page-head", title, commitLine()), await runContent(row)];
}

export async function overview() {
  if (index.rows.length === 1) return loneRun(index.rows[0]);
  const pressing = index.rows.filter(needsAttention).sort((a, b) => urgencyOf(a) - urgencyOf(b));
  const main = [
    attentionCard(pressing),
    await trendOfLatestShift(),
    changesCard(),
    diagnosesCard(),
    galleryCard(),
  ].filter(Boolean);
  const aside = [changePointsCard(), environmentCard()];
  if (main.length > 0) aside.splice(1, 0, mostDrawsCard());
  else main.push(mostDrawsCard());
  return [
    h("div", "page-head", h("h1", {}, headline(pressing.length)), commitLine(), outcomeSummary()),
    h("div", "columns", h("div", "stack", main), h("div", "stack", aside)),
  ];
}
