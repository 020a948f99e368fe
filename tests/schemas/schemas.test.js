import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { parseWithComments, validatorFor } from "./validator.js";

const root = path.join(import.meta.dirname, "../..");
const faultsOfScenario = validatorFor("scenario");

test("every scenario satisfies the schema", () => {
  const scenarios = fs
    .globSync("{scenarios,examples}/**/*.json", { cwd: root, exclude: ["**/node_modules"] })
    .map((file) => ({ file, document: parseWithComments(fs.readFileSync(path.join(root, file), "utf8")) }))
    .filter(({ document }) => document.scenario);
  assert.ok(scenarios.length > 0);
  const faulty = scenarios.filter(({ document }) => faultsOfScenario(document));
  assert.equal(faulty.length, 0, faulty.map(({ file, document }) => `${file}: ${faultsOfScenario(document)}`).join("\n"));
});

test("the schema refuses what the program refuses", () => {
  assert.equal(faultsOfScenario({ scenario: 1, expect: [{ metric: "drawCalls", equals: 1 }] }), "");
  for (const members of [
    { scenario: 2 },
    { expects: [] },
    { expect: [{ metric: "drawCalls" }] },
    { expect: [{ metric: "draws", equals: 1 }] },
    { expect: [{ metric: "drawCalls", equals: 1, atmost: 1 }] },
    { world: [{ type: "spirte" }] },
    { world: [], program: { command: ["game"] } },
  ]) {
    assert.notEqual(faultsOfScenario({ scenario: 1, ...members }), "", JSON.stringify(members));
  }
});

test("the schema knows the program's metrics", () => {
  const read = (file) => fs.readFileSync(path.join(root, file), "utf8");
  const declared = [...read("report/model/metrics.hpp").matchAll(/\{"(\w+)", MetricKind/g)].map((match) => match[1]);
  assert.deepEqual(JSON.parse(read("schemas/scenario.schema.json")).$defs.quantity.properties.metric.enum, declared);
});

test("a real report satisfies the schema", () => {
  using scratch = fs.mkdtempDisposableSync(path.join(os.tmpdir(), "framegate-"));
  const folder = scratch.path;
  const broken = path.join(folder, "broken.json");
  fs.writeFileSync(broken, "{");
  const options = ["--out", folder, "--golden", folder, "--repeat", "2", "--shard", "1/1"];
  spawnSync(process.env.FRAMEGATE, ["run", path.join(root, "scenarios/batch"), broken, ...options]);
  const report = JSON.parse(fs.readFileSync(path.join(folder, "report.json"), "utf8"));
  assert.deepEqual(new Set(report.runs.map((run) => run.status)), new Set(["pass", "fail", "error"]));
  assert.equal(validatorFor("report")(report), "");
});
