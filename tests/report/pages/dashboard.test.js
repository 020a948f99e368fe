import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFitsWidth, folder, framegate, MARKUP, picture, settle, visit, write } from "./support.js";

const COMMITS = 12;
const SHIFTED_AT = 7;

function run(name, drawCalls, more = {}) {
  const blend = drawCalls.map((draws) => Math.max(0, draws - 1));
  const size = { width: 32, height: 16 };
  return {
    name,
    target: "reference",
    status: "pass",
    canvas: size,
    presented: { x: 0, y: 0, ...size },
    metrics: { drawCalls },
    breaks: { blend },
    captures: [],
    ...more,
  };
}

function report(commit, runs) {
  return { report: 1, environment: { renderer: MARKUP, commit: `commit-${commit}`, branch: MARKUP }, runs };
}

const steadyRuns = (commit) => [
  run("world/boss", Array(3).fill(commit < SHIFTED_AT ? 5 : 9), { rules: ["batch.blend"] }),
  run("world/level-1", [14, 14, commit < COMMITS ? 14 : 26]),
  run("faster", [commit < COMMITS ? 8 : 2]),
];

const latestRuns = [
  run("crashed", [], { status: "error", message: "was killed by SIGSEGV", metrics: {}, breaks: {} }),
  run("title", [3, 1], {
    status: "fail",
    metrics: { drawCalls: [3, 1], wallMs: [12, 2] },
    firstFrame: { buildMs: 1, linkMs: 8, uploadMs: 2, submitMs: 1, steadyMs: 2 },
    checks: [{ subject: "golden of frame 1", passed: false, message: "6 pixels differ" }],
    captures: [
      {
        frame: 1,
        surface: "canvas",
        path: "new.png",
        golden: "differs",
        expectedPath: "old.png",
        differingPixels: 6,
        largestDifference: 255,
      },
    ],
  }),
  run(MARKUP, [2], {
    status: "fail",
    description: MARKUP,
    rules: [MARKUP],
    metrics: { drawCalls: [2], [MARKUP]: [1] },
    facts: { [MARKUP]: MARKUP },
    breakExamples: [{ frame: 1, reason: "blend", where: MARKUP, change: MARKUP }],
    callSites: [{ metric: "allocations", count: 3, bytes: 96, stack: [MARKUP, MARKUP] }],
    checks: [{ subject: MARKUP, passed: false, message: MARKUP }],
    diagnoses: [{ id: MARKUP, symptom: MARKUP, cause: MARKUP, remedy: MARKUP }],
    captures: [{ frame: 1, surface: "canvas", path: "lost.png" }],
  }),
];

const reports = [];
for (let commit = 1; commit <= COMMITS; commit++) {
  const others = commit < COMMITS ? [run("dropped", [1])] : latestRuns;
  write(`results/${commit}.json`, report(commit, [...steadyRuns(commit), ...others]));
  reports.push(`results/${commit}.json`);
}
write(
  "results/melonjs.json",
  report(COMMITS, [
    run("world/boss", [21], { target: "melonjs", status: "fail", known: true, rules: ["batch.blend"] }),
  ]),
);
write("results/old.png", await picture(32, 16, "#203040", [0, 0, 1, 16, "#000"]));
write("results/new.png", await picture(32, 16, "#203040", [0, 0, 1, 16, "#000"], [20, 8, 3, 2, "#ff0000"]));
framegate("dashboard", ...reports, "results/melonjs.json", "--out", "made");
// The site must not depend on where it was made, nor on the reports.
cpSync(join(folder, "made"), join(folder, "site"), { recursive: true });
for (const name of ["made", "results"]) rmSync(join(folder, name), { recursive: true });

const SITE = "site/index.html";
const cardOf = (page, title) => page.locator("section.card", { has: page.locator("h2", { hasText: title }) });
const heading = (page, name) => page.getByRole("heading", { level: 1, name }).waitFor();

/** Each series of a card's chart, by its label. */
async function chartOf(page, title) {
  const canvas = cardOf(page, title).locator("canvas[aria-label]");
  const series = await canvas.evaluate((element) =>
    window.Chart.getChart(element).data.datasets.map(({ label, data }) => [label, data.map(({ y }) => y)]),
  );
  return Object.fromEntries(series);
}

test("the overview leads with errors, then failures, regressions and removals", () =>
  visit(SITE, async (page) => {
    await heading(page, "5 scenarios need attention");
    const attention = cardOf(page, "Needs attention");
    assert.deepEqual(await attention.locator(".badge").allTextContents(), [
      "Error",
      "Failed",
      "Failed",
      "Regressed",
      "Removed",
    ]);
    assert.match(
      await attention.textContent(),
      /SIGSEGV.*6 pixels differ.*14 → 26 draws in frame 3: \+12 blend/,
    );
    assert.match(await cardOf(page, "Other changes").textContent(), /Improved.*faster.*8 → 2 draws/);
  }));

test("a run shows its draws by reason beside those of the commit before", () =>
  visit(`${SITE}#/run/reference/world/level-1`, async (page) => {
    assert.deepEqual(await chartOf(page, "Draws by reason"), {
      first: [1, 1, 1],
      blend: [13, 13, 25],
      "commit before": [14, 14, 14],
    });
    assert.match(await page.locator(".below-chart").textContent(), /busiest frame is 3, with 26 draws/);
  }));

test("a run shows its timeline and its first frame, and no figure that was not measured", () =>
  visit(`${SITE}#/run/reference/title`, async (page) => {
    assert.deepEqual(await chartOf(page, "Frame timeline"), { "Frame time": [12, 2] });
    assert.match(
      await cardOf(page, "First frame").textContent(),
      /6× a steady frame.*Compile and link8 ms67%.*only counts and ratios carry over/,
    );
    assert.deepEqual(await page.locator(".key-figures dt").allTextContents(), ["Draws", "Frame time"]);
  }));

test("a trend names the commit at which it shifted, and zooms on a drag", () =>
  visit(`${SITE}#/trends`, async (page) => {
    await cardOf(page, "Change points").getByRole("link", { name: "boss" }).click();
    await page
      .locator(".shift", { hasText: `commit-${SHIFTED_AT}` })
      .getByText("5 → 9")
      .waitFor();
    assert.deepEqual(await chartOf(page, "Latest run"), {
      "Draws per frame": [5, 5, 5, 5, 5, 5, 9, 9, 9, 9, 9, 9],
    });
    const { x, y, width } = await page.locator(".chart").first().boundingBox();
    await page.mouse.move(x + width * 0.5, y + 50);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.7, y + 50);
    await page.mouse.up();
    await page.reload();
    assert.deepEqual(await chartOf(page, "Latest run"), { "Draws per frame": [5, 9, 9, 9] });
  }));

test("a golden's difference has three panes that zoom together, unsmoothed, and a slider", () =>
  visit(`${SITE}#/run/reference/title`, async (page) => {
    const card = cardOf(page, "Golden differs");
    assert.match(await card.textContent(), /6 pixels \(1\.17%\) differ, by up to 255 levels/);
    await card.getByRole("button", { name: "Zoom to difference" }).click();
    const layers = await card
      .locator(".side-by-side .layer")
      .evaluateAll((all) =>
        all.map((layer) => [
          layer.offsetLeft,
          layer.offsetWidth % 32,
          getComputedStyle(layer).imageRendering,
        ]),
      );
    assert.ok(layers[0][0] < 0);
    assert.deepEqual(layers, Array(3).fill([layers[0][0], 0, "pixelated"]));
    await card.getByRole("group", { name: "This run" }).hover();
    assert.match(await card.locator(".readout").textContent(), /^21, [89] +#203040ff → #ff0000ff$/);

    await card.getByRole("button", { name: "Slider" }).click();
    await card.getByRole("slider").fill("20");
    assert.match(await card.locator(".wiped").evaluate((top) => getComputedStyle(top).clipPath), /20%/);
    assert.match(page.url(), /diff=slider/);
  }));

test("the conformance table has each rule by engine, with draws beside the reference's", () =>
  visit(`${SITE}#/conformance?rule=batch.blend`, async (page) => {
    assert.deepEqual(await page.locator("th b").allTextContents(), ["reference", "melonjs"]);
    const rows = page.locator("tbody", { hasText: "batch.blend" }).locator("tr");
    assert.deepEqual((await rows.first().locator("td").allTextContents()).slice(1), [
      "Passed9 draws",
      "Known failure21 draws vs 9",
    ]);
    await rows.last().getByRole("link").last().click();
    await heading(page, "world/boss");
    assert.match(page.url(), /#\/run\/melonjs\/world\/boss$/);
  }));

test("search, views and rows work from the keyboard, and Back returns", () =>
  visit(SITE, async (page) => {
    await page.keyboard.type("/WORLD level");
    await page.getByText("1 of 8 scenarios").waitFor();
    await page.keyboard.press("Enter");
    await heading(page, "world/level-1");
    await page.keyboard.press("[");
    await heading(page, "world/boss");
    await page.goBack();
    await page.goBack();
    await page.getByText("1 of 8 scenarios").waitFor();
    await page.keyboard.press("1");
    await heading(page, "need attention");
    await page.keyboard.type("jjk");
    await page.keyboard.press("Enter");
    await heading(page, "crashed");
    await page.keyboard.press("?");
    assert.ok(await page.getByRole("dialog").isVisible());
  }));

test("the theme follows the system until it is switched, charts included", () =>
  visit(
    `${SITE}#/run/reference/faster`,
    async (page) => {
      const colors = async () => {
        await chartOf(page, "Draws by reason");
        return page.evaluate(() => [
          getComputedStyle(document.documentElement).backgroundColor,
          window.Chart.getChart(document.querySelector(".chart canvas")).options.scales.y.grid.color,
        ]);
      };
      assert.deepEqual(await colors(), ["rgb(14, 15, 18)", "rgb(40, 43, 50)"]);
      await page.keyboard.press("t");
      const light = await colors();
      assert.deepEqual(light, ["rgb(247, 247, 248)", "rgb(228, 229, 233)"]);
      await page.reload();
      assert.deepEqual(await colors(), light);
    },
    { colorScheme: "dark" },
  ));

test("markup stays text in every view, its links work, and all fits a phone", () =>
  visit(
    SITE,
    async (page) => {
      await assertFitsWidth(page);
      await cardOf(page, "Needs attention").getByRole("link", { name: "onerror" }).click();
      await page.reload();
      assert.equal(await page.locator("h1").textContent(), MARKUP);
      assert.equal(await page.locator(".call-site summary code").textContent(), MARKUP);
      await page.getByText("Its picture is not beside the report.").waitFor();
      await assertFitsWidth(page);
      for (const view of ["Scenarios", "Trends", "Conformance"]) {
        await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: view }).click();
        await heading(page, view);
        await assertFitsWidth(page);
        assert.equal(await page.locator("img[src=x]").count(), 0);
      }
    },
    { viewport: { width: 360, height: 700 } },
  ));

test("addresses that name nothing, and runs that measured nothing, are explained", () =>
  visit(`${SITE}#/run/reference/%E0%A4`, async (page) => {
    assert.match(await page.getByRole("alert").textContent(), /has no run of/);
    for (const [name, words] of [
      ["crashed", "SIGSEGV"],
      ["dropped", "is not in this report"],
      ["faster?frames=9-x&metric=no", "2 draws"],
    ]) {
      await page.evaluate((hash) => (location.hash = hash), `#/run/reference/${name}`);
      await page.getByText(words).first().waitFor();
      await settle(page);
    }
  }));

test("a page that was parted from its data says so", () => {
  cpSync(join(folder, SITE), join(folder, "alone/index.html"));
  const use = async (page) =>
    assert.match(await page.getByRole("alert").textContent(), /Keep the whole folder together/);
  return visit("alone/index.html#/run/reference/faster", use, { expectedTroubles: 1 });
});

test("a lone run opens on its own page, and an empty report is no pass", async () => {
  write("lone.json", report(1, [run("game", [7])]));
  write("empty.json", report(1, []));
  for (const name of ["lone", "empty"]) framegate("dashboard", `${name}.json`, "--out", name);
  await visit("lone/index.html", (page) => page.getByText("with 7 draws").waitFor());
  await visit("empty/index.html", (page) => heading(page, "Nothing was run"));
});

test("a known failure that passed needs attention, and one that failed does not", () => {
  write(
    "known.json",
    report(1, [run("mended", [1], { known: true }), run("broken", [1], { known: true, status: "fail" })]),
  );
  framegate("dashboard", "known.json", "--out", "known");
  return visit("known/index.html", async (page) => {
    assert.deepEqual(await cardOf(page, "Needs attention").locator(".row-name").allTextContents(), [
      "mended",
    ]);
  });
});

test("what was removed needs attention just when it fails compare", async () => {
  write("whole.json", report(1, [run("cut-short", [1, 1]), run("gone", [1]), run("same", [1])]));
  write("less.json", report(2, [run("cut-short", [1]), run("same", [1])]));
  framegate("dashboard", "whole.json", "less.json", "--out", "gated");
  await visit("gated/index.html", async (page) => {
    await heading(page, "2 scenarios need attention");
    assert.match(await cardOf(page, "Needs attention").textContent(), /cut-short2 → 1 frames.*gone/);
  });
  framegate("dashboard", "whole.json", "less.json", "--gate", "removed=off", "--out", "allowed");
  await visit("allowed/index.html", async (page) => {
    await heading(page, "Nothing needs attention");
    assert.match(await cardOf(page, "Other changes").textContent(), /cut-short.*goneIt ran in the commit/);
  });
});

test("100,000 frames lose no spike, and 5,000 scenarios come a page at a time", () => {
  const draws = Array.from({ length: 100_000 }, (_, index) => (index === 77_776 ? 90 : 2));
  const many = Array.from({ length: 4999 }, (_, at) => run(`level-${at}`, [1 + (at % 50)]));
  write("large.json", report(1, [run("long", draws), ...many]));
  framegate("dashboard", "large.json", "--out", "large");
  return visit("large/index.html#/run/reference/long", async (page) => {
    const { blend } = await chartOf(page, "Draws by reason");
    assert.ok(blend.length <= 300);
    assert.equal(Math.max(...blend), 89);
    await page.getByText("The busiest frame is 77,777").waitFor();
    await page.keyboard.press("2");
    await heading(page, "Scenarios");
    assert.equal(await page.locator("tbody tr").count(), 100);
    await page.keyboard.type("/level-4998");
    await page.keyboard.press("Enter");
    await page.getByText("with 49 draws").waitFor();
  });
});
