import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test from "node:test";

import { validatorFor } from "../../schemas/validator.js";

const faultsOf = validatorFor("report");
const oldFiles = path.join(import.meta.dirname, "version-1");
const read = (folder) => JSON.parse(fs.readFileSync(path.join(folder, "report.json"), "utf8"));

test("the schema accepts a version 1 report and what run writes today", () => {
  assert.equal(faultsOf(read(path.join(oldFiles, "regressed"))), "");
  using out = fs.mkdtempDisposableSync(path.join(os.tmpdir(), "framegate-schema-"));
  execFileSync(process.env.FRAMEGATE, ["run", `${oldFiles}/scenarios`, "--repeat", "2", "--shard", "1/2", "--out", out.path]);
  assert.equal(faultsOf(read(out.path)), "");
});

test("the schema refuses what the reader refuses", () => {
  for (const spoil of [
    (run) => (run.status = "fine"),
    (run) => (run.metrics.drawCalls[0] = -1),
    (run) => (run.breaks.colour = [0, 0, 0]),
    (run) => (run.captures[0].path = "../outside.png"),
  ]) {
    const report = read(path.join(oldFiles, "regressed"));
    spoil(report.runs[0]);
    assert.notEqual(faultsOf(report), "", spoil.toString());
  }
});
