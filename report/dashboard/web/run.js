import { h } from "page/dom.js";
import { counted } from "page/format.js";
import { capturesCard } from "dashboard/captures.js";
import { hasHistory, index, loadDetail } from "dashboard/data.js";
import { drawsCard, timelineCard } from "dashboard/frame_charts.js";
import { badge, GONE, outcomeOf, OUTCOMES } from "dashboard/outcomes.js";
import { differenceCard } from "dashboard/picture_diff.js";
import { RangeChoice } from "dashboard/ranges.js";
import { currentRoute, linkTo, linkToRun } from "dashboard/routes.js";
import {
  callSitesCard,
  changesCard,
  checksCard,
  diagnosesCard,
  factsCard,
  firstFrameCard,
  keyFigures,
} from "dashboard/run_cards.js";
import { trendCard } from "dashboard/trend_card.js";

/** @import { Difference, Row, Run } from "./types.js" */

/** Each holds three whole pictures in memory. */
const DIFFERENCES_AT_ONCE = 4;

/** The row that the address names. */
export function currentRow() {
  const { view, target, name } = currentRoute();
  return view === "run" ? index.rows.find((row) => row.name === name && row.target === target) : undefined;
}

/** @param {Row} row */
function heading(row) {
  const siblings = index.rows.filter(({ name }) => name === row.name);
  const targets = siblings.map((other) =>
    h("a", { href: linkToRun(other), "aria-current": other === row && "page" }, other.target),
  );
  const rules = row.rules.map((rule) =>
    h("a", { class: "tag", href: linkTo("conformance", { rule }) }, rule),
  );
  const title = h(
    "div",
    {},
    h("div", "inline", h("h1", {}, row.name), badge(OUTCOMES[outcomeOf(row)])),
    h("p", "inline muted", row.description && h("span", {}, row.description), rules),
  );
  return h(
    "div",
    "page-head with-tools",
    title,
    h("nav", { class: "targets", "aria-label": "Target" }, targets),
  );
}

/** @param {Difference[]} differences @param {Run} run @returns {Promise<HTMLElement[]>} */
async function differenceCards(differences, run) {
  const cards = await Promise.all(
    differences.slice(0, DIFFERENCES_AT_ONCE).map((one) => differenceCard(one, run)),
  );
  const rest = differences.slice(DIFFERENCES_AT_ONCE);
  const onclick = async () => more.replaceWith(...(await differenceCards(rest, run)));
  const more = h(
    "button",
    { class: "card more", onclick },
    `Show more (${counted(rest.length, "picture")} left)`,
  );
  return rest.length > 0 ? [...cards, more] : cards;
}

/** All that is known of a run, with what is wrong first. @param {Row} row */
export async function runContent(row) {
  const { run, trends, differences = [], pictures = [], previousDraws } = await loadDetail(row);
  if (!run) return h("div", "stack", h("p", "notice bad", GONE), trendCard("Trend", trends));

  const pictureCards = await differenceCards(differences, run);
  const frames = new RangeChoice("frames", run.frames);
  const charts = run.frames > 0 && [drawsCard(run, previousDraws, frames), timelineCard(run, frames)];
  const findings = [checksCard(run, false), changesCard(row), diagnosesCard(run)];
  const main = h(
    "div",
    "stack",
    findings,
    charts,
    hasHistory && trendCard("Trend", trends),
    callSitesCard(run),
  );
  const aside = h(
    "div",
    "stack",
    capturesCard(run, pictures),
    firstFrameCard(run),
    checksCard(run, true),
    factsCard(run),
  );
  return h(
    "div",
    "stack",
    row.message && h("pre", `notice ${OUTCOMES[outcomeOf(row)].tone}`, row.message),
    keyFigures(row),
    pictureCards,
    main.childElementCount > 0 ? h("div", "columns", main, aside) : aside,
  );
}

export async function runView() {
  const row = currentRow();
  if (!row)
    throw new Error(`This dashboard has no run of "${currentRoute().name}" on "${currentRoute().target}".`);
  return [heading(row), await runContent(row)];
}
