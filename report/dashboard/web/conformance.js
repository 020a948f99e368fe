import { paged, segmented } from "page/controls.js";
import { fill, h } from "page/dom.js";
import { ABSENT, counted, number } from "page/format.js";
import { shareBar } from "page/reasons.js";
import { index } from "dashboard/data.js";
import { badge, lookOfStanding, mark } from "dashboard/outcomes.js";
import { linkToRun, remember, setting } from "dashboard/routes.js";

/** @import { ConformanceCell, Row, Rule, RuleStanding } from "./types.js" */

const PAGE_RULES = 200;
const { targets, rules } = index.conformance;
const reference = targets.indexOf("reference");

/** @param {ConformanceCell} cell */
const rowsOf = (cell) => cell.rows.map((place) => index.rows[place]);

/** The draws of the busiest frames, over the scenarios that both this target and the reference drew. @param {Row[]} rows @param {Row[]} references */
function drawsBeside(rows, references) {
  const drawsByName = new Map(references.map((row) => [row.name, row.busiest?.draws]));
  const sums = { own: 0, reference: 0, pairs: 0 };
  for (const { name, busiest } of rows) {
    const draws = drawsByName.get(name);
    if (!busiest || draws === undefined) continue;
    sums.own += busiest.draws;
    sums.reference += draws;
    sums.pairs += 1;
  }
  return sums.pairs > 0 ? sums : undefined;
}

/** "21 draws against 2". @param {Row[]} rows @param {Row[]} references */
function drawsText(rows, references) {
  const sums = drawsBeside(rows, references) ?? drawsBeside(rows, rows);
  if (!sums) return undefined;
  const differs = sums.own !== sums.reference;
  const own = h(differs ? "b" : "span", {}, counted(sums.own, "draw"));
  return h("span", "draws", own, differs && ` vs ${number(sums.reference)}`);
}

/** @param {Rule} rule */
function scenarioRows(rule) {
  const byTarget = rule.cells.map((cell) => new Map(rowsOf(cell).map((row) => [row.name, row])));
  const names = [...new Set(byTarget.flatMap((rows) => [...rows.keys()]))].sort();
  return names.map((name) => {
    const beside = byTarget[reference]?.get(name);
    const cells = byTarget.map((rows) => {
      const row = rows.get(name);
      if (!row?.standing) return h("td", "muted", ABSENT);
      const look = lookOfStanding(row.standing);
      const text = drawsText([row], beside ? [beside] : []) ?? look.words;
      return h(
        "td",
        {},
        h(
          "a",
          { class: "cell", href: linkToRun(row), title: row.message ?? row.failures?.[0] },
          mark(look),
          text,
        ),
      );
    });
    return h("tr", "scenario", h("td", "name", h("div", "clipped", name)), cells);
  });
}

/** @param {Rule} rule @param {ConformanceCell} cell */
function ruleCell(rule, cell) {
  if (cell.rows.length === 0) return h("td", "muted", ABSENT);
  const look = lookOfStanding(cell.standing);
  const partly = cell.passed > 0 && cell.passed < cell.rows.length;
  const share = partly && h("span", "muted small", `${cell.passed} of ${cell.rows.length} passed`);
  const draws = drawsText(rowsOf(cell), reference < 0 ? [] : rowsOf(rule.cells[reference]));
  return h("td", {}, badge(look), h("div", "dotted cell-note", draws, share));
}

/** A rule's row, which opens to list its scenarios. @param {Rule} rule */
function ruleRows(rule) {
  const group = h("tbody");
  /** @param {boolean} open */
  const show = (open) => {
    toggle.setAttribute("aria-expanded", String(open));
    while (group.rows.length > 1) group.deleteRow(-1);
    if (open) group.append(...scenarioRows(rule));
  };
  const onclick = () => {
    const open = group.rows.length === 1;
    remember({ rule: open ? rule.id : "" });
    show(open);
  };
  const toggle = h("button", { class: "row-link row-name", "data-step": true, onclick }, rule.id);
  const wording =
    rule.text &&
    h("div", { class: "wording muted small wide-only", title: rule.text }, rule.text.replaceAll("`", ""));
  group.append(
    h(
      "tr",
      {},
      h("td", "name", toggle, wording),
      rule.cells.map((cell) => ruleCell(rule, cell)),
    ),
  );
  show(setting("rule") === rule.id);
  if (setting("rule") === rule.id) requestAnimationFrame(() => toggle.focus());
  return group;
}

/** @param {string} target @param {number} column */
function targetHead(target, column) {
  const count = (/** @type {RuleStanding[]} */ ...standings) =>
    rules.filter(({ cells }) => standings.includes(cells[column].standing)).length;
  const bar = shareBar([
    ["good", count("pass")],
    ["warn", count("known failure")],
    ["bad", count("fail", "error")],
    ["neutral", count("partial", "unsupported")],
    ["line", count("not checked")],
  ]);
  return h(
    "th",
    "target",
    h("b", {}, target),
    h("div", {}, `${count("pass")} of ${counted(rules.length, "rule")}`),
    bar,
  );
}

/** @param {Rule} rule */
const isDisputed = ({ cells }) =>
  cells.some(({ standing }) => standing !== "pass" && standing !== "not checked");

export function conformance() {
  const results = h("section", "card scrolls");
  const redraw = () => {
    const shown = setting("show") ? rules.filter(isDisputed) : rules;
    if (shown.length === 0) {
      return fill(
        results,
        h(
          "p",
          "empty",
          rules.length > 0
            ? "Every rule that was checked passed."
            : 'No scenario names a rule under "rules".',
        ),
      );
    }
    const table = h(
      "table",
      "conformance",
      h("thead", {}, h("tr", {}, h("th", "name", "Rule"), targets.map(targetHead))),
    );
    fill(results, table, paged(table, shown, PAGE_RULES, ruleRows));
  };
  const filter = segmented(
    "Rules",
    [
      ["", "All rules"],
      ["differences", "Not passing"],
    ],
    setting("show"),
    (show) => {
      remember({ show });
      redraw();
    },
  );
  redraw();
  const explanation =
    "Draws are those of each scenario's busiest frame, added up" +
    (reference < 0 || targets.length < 2 ? "." : ", with the reference's beside them where they differ.");
  return [
    h(
      "div",
      "page-head with-tools",
      h("div", {}, h("h1", {}, "Conformance"), h("p", "muted", explanation)),
      filter,
    ),
    results,
  ];
}
