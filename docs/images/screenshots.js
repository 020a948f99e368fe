// Makes the screenshots from real runs: node docs/images/screenshots.js [FOLDER]
// It plays a small game's history through build/framegate in FOLDER, which must not exist yet.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../tests/report/pages/browser.js";
import { COMMITS, EVENTS, FIRST_SETTINGS, scenariosFor } from "./demo_game.js";

const here = import.meta.dirname;
const root = join(here, "../..");
const folder = resolve(process.argv[2] ?? join(root, "framegate-out/screenshots"));

/** A check that fails is part of the story; only a job that could not be done is a fault. */
function framegate(...words) {
  const { status, stderr } = spawnSync(join(root, "build/framegate"), words, {
    cwd: folder,
    encoding: "utf8",
  });
  if (status !== 0 && status !== 1) throw new Error(`framegate ${words.join(" ")}: ${stderr}`);
}

function git(...words) {
  execFileSync("git", ["-c", "user.name=framegate", "-c", "user.email=", ...words], { cwd: folder });
}

function playHistory() {
  mkdirSync(dirname(folder), { recursive: true });
  mkdirSync(folder);
  git("init", "--quiet", "--initial-branch=main");
  for (const art of ["glow", "maps/cloud", "maps/post", "maps/rock", "maps/tree"]) {
    cpSync(
      join(root, `scenarios/art/${art}.png`),
      join(folder, `scenarios/art/${art.replace("maps/", "")}.png`),
    );
  }
  const settings = { ...FIRST_SETTINGS };
  for (let commit = 1; commit <= COMMITS; commit++) {
    Object.assign(settings, { subject: "Tune the gameplay" }, EVENTS.get(commit));
    for (const [name, scenario] of Object.entries(scenariosFor(settings))) {
      const file = join(folder, `scenarios/${name}.json`);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, JSON.stringify(scenario));
    }
    git("add", "scenarios");
    git("commit", "--quiet", "--allow-empty", "--message", settings.subject);
    if (commit === 1) {
      framegate("run", "scenarios");
      framegate("approve");
    }
    framegate("run", "scenarios");
    framegate("history", "add", "framegate-out");
  }
}

playHistory();
framegate("dashboard", "framegate-history.db", "framegate-out", "--out", "site");
framegate("explain", "scenarios/levels/forest.json", "--frame", "60", "--out", "site");

const browser = await launchChromium();
for (const [name, file, hash, colorScheme, height] of [
  ["dashboard", "index.html", "", "light", 932],
  ["explain", "explain.html", "#draw=17", "dark", 800],
]) {
  const page = await browser.newPage({
    viewport: { width: 1280, height },
    deviceScaleFactor: 1.5,
    colorScheme,
  });
  await page.goto(pathToFileURL(join(folder, "site", file)) + hash);
  await page.locator("main canvas[width]").first().waitFor();
  await page.screenshot({ path: join(here, `${name}.png`) });
}
await browser.close();
