// The manual's JSON examples, whole or in part, are what the schemas allow.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { parseWithComments, validatorFor } from "./validator.js";

const docs = new URL("../../docs/", import.meta.url);
const faultsOfScenario = validatorFor("scenario");
const faultsOfReport = validatorFor("report");

/** An example is a document, some members of a scenario, or some items of one of its lists. */
function faultsOf(example) {
  if (example.startsWith('"')) return faultsOfScenario(parseWithComments(`{"scenario": 1, ${example}}`));
  const items = parseWithComments(`[${example}]`);
  if (items[0].scenario) return faultsOfScenario(items[0]);
  if (items[0].report) return faultsOfReport(items[0]);
  // A list of known failures has no schema.
  if (items[0].failures) return "";
  const faults = ["expect", "capture", "world"].map((list) => faultsOfScenario({ scenario: 1, [list]: items }));
  return faults.includes("") ? "" : faults.join("\n");
}

for (const page of fs.readdirSync(docs).filter((name) => name.endsWith(".md"))) {
  for (const [, example] of fs.readFileSync(new URL(page, docs), "utf8").matchAll(/^```jsonc?\n(.*?)^```/gms)) {
    test(`docs/${page}: ${example.replace(/\s+/g, " ").slice(0, 60)}`, () => {
      assert.equal(faultsOf(example.replaceAll("[...]", "[]")), "");
    });
  }
}
