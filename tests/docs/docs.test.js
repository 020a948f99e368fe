// The manual is kept true by running it: every `sh` block, every link and every command's help.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test from "node:test";

const root = path.join(import.meta.dirname, "../..");
const bin = process.env.FRAMEGATE_BIN;
const env = { ...process.env, PATH: `${bin}:${process.env.PATH}` };
const pages = ["README.md", "CONTRIBUTING.md", ...fs.globSync("docs/*.md", { cwd: root })];

const read = (page) => fs.readFileSync(path.resolve(root, page), "utf8");
const withoutCode = (text) => text.replace(/^```.*?^```/gms, "");
const anchorsOf = (page) =>
  [...withoutCode(read(page)).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));

/** A copy of what the examples use, so that `approve` and the like leave the checkout alone. */
function scratchCheckout() {
  const folder = fs.mkdtempDisposableSync(path.join(os.tmpdir(), "framegate-docs-"));
  for (const name of ["adapters", "ci", "engine", "examples", "golden", "scenarios", "schemas", "tests"]) {
    fs.cpSync(path.join(root, name), path.join(folder.path, name), { recursive: true });
  }
  fs.symlinkSync(path.dirname(bin), path.join(folder.path, "build"));
  return folder;
}

for (const page of pages) {
  test(`${page}: links lead somewhere`, () => {
    for (const [, link] of withoutCode(read(page)).matchAll(/\]\((?!https?:)([^)]+)\)/g)) {
      const [file, anchor] = link.split("#");
      const target = path.resolve(root, file ? path.join(path.dirname(page), file) : page);
      assert.ok(fs.existsSync(target), link);
      if (anchor) assert.ok(anchorsOf(target).includes(anchor), link);
    }
  });

  const script = [...read(page).matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block).join("");
  if (script) {
    test(`${page}: commands run`, () => {
      using checkout = scratchCheckout();
      const run = spawnSync("bash", ["-euxo", "pipefail", "-c", script], { cwd: checkout.path, env, encoding: "utf8" });
      assert.equal(run.status, 0, run.stdout + run.stderr);
    });
  }
}

test("each command's help has an example of that command", () => {
  const visit = (words) => {
    const help = execFileSync("framegate", [...words, "--help"], { env, encoding: "utf8" });
    assert.match(help, new RegExp(`Example:\\s+framegate ${words.join(" ")}`));
    const listed = help.match(/^Subcommands:\n(.*?)\n\n/ims)?.[1] ?? "";
    return [...listed.matchAll(/^ {2}([a-z-]+)/gm)].reduce((count, [, name]) => count + visit([...words, name]), 1);
  };
  assert.ok(visit([]) > 10);
});
