// Runs a scene through an adapter. harness/targets/adapter calls it, as `framegateHost`.

import { worldsOf } from "../common/scene.js";
import { MOUNT_SYMPTOMS, MountedPage } from "./mount.js";
import { Notes } from "./notes.js";
import { Script } from "./script.js";
import { HOST_VERBS, findShortfall } from "./support.js";
import { withPairs } from "./values.js";

/** @typedef {import("./script.js").Step} Step */

/**
 * These come before their frame's timestamp. So does a pause, as a player's would: an engine that restarts its
 * clock on resuming would otherwise lose that frame's time.
 */
const EARLY_VERBS = [...HOST_VERBS, "pause"];

class Unsupported extends Error {}

class Host {
  /**
   * @param {import("./types.js").Scene} scene
   * @param {import("./types.js").Supports} supports
   */
  constructor(scene, { observes = [], mount }) {
    this.scene = scene;
    this.notes = new Notes(mount ? [...observes, ...MOUNT_SYMPTOMS] : observes);
    const { scale, scaleMethod } = scene.app;
    const isAutomatic = scale === "auto" || (scale === undefined && scaleMethod !== undefined);
    this.inspectsPage = mount && isAutomatic && scaleMethod !== "manual";
    this.page = new MountedPage(scene.display);
    /** @type {{built?: true, unsupported?: string}} */
    this.state = {};
    /** @type {import("./types.js").Game} */
    this.game = {};
    /** @type {Set<Script>} */
    this.scripts = new Set([new Script(scene.script)]);
    /** @type {Step[]} */
    this.dueSteps = [];
    /** @type {object[]} */
    this.timingChanges = [];
    /** @type {Record<string, number>} */
    this.totals = {};
  }

  /**
   * @param {import("./types.js").Adapter} adapter
   * @param {any} engine
   */
  async build(adapter, engine) {
    const { scene, page } = this;
    const shortfall = findShortfall(scene, adapter.supports);
    if (shortfall) throw new Unsupported(shortfall);
    for (const { camera } of worldsOf(scene)) withPairs(camera);

    // Asked for before the engine's own, this callback comes first in every frame.
    const runDueSteps = () => {
      requestAnimationFrame(runDueSteps);
      for (const step of this.dueSteps) this.run(step);
      this.dueSteps.length = 0;
    };
    requestAnimationFrame(runDueSteps);

    const game = await adapter.build({
      engine,
      scene,
      mount: page.mount,
      container: page.container,
      startScript: (entries) => this.startScript(entries),
      unsupported: (what) => {
        throw new Unsupported(what);
      },
      note: this.notes.note,
    });
    this.game = game ?? {};
    this.totals = this.game.totals?.() ?? {};
    page.centerCanvas();
    this.state.built = true;
  }

  /** @param {import("./types.js").ScriptEntry[]} entries */
  startScript(entries) {
    const script = new Script(entries);
    this.scripts.add(script);
    return () => {
      script.stop();
      this.scripts.delete(script);
    };
  }

  /** @param {Step} step */
  run({ action, nextProperties }) {
    // `sleepMs` has nothing to do: the page's clock does not follow real time.
    if (action.verb === "lateMs") this.timingChanges.push({ lateMs: action.subject });
    if (action.verb === "display") {
      this.timingChanges.push(action.subject);
      this.page.resize(action.subject);
    }
    if (HOST_VERBS.includes(action.verb)) return;
    if (!this.game.act) throw new Error(`the adapter supports "${action.verb}", but its game has no act()`);
    try {
      this.game.act(action, nextProperties);
    } catch (error) {
      this.giveUpIfUnsupported(error);
    }
  }

  /** @param {unknown} error is thrown again if it is of any other kind */
  giveUpIfUnsupported(error) {
    if (!(error instanceof Unsupported)) throw error;
    this.state.unsupported ??= error.message;
  }

  /** Works out what the next frame does, and returns what of that is for the harness. */
  beginFrame() {
    for (const script of this.scripts) {
      if (script.frame === 0) script.startTimers(this.game, (step) => this.run(step));
      for (const step of script.advance()) {
        if (EARLY_VERBS.includes(step.action.verb)) this.run(step);
        else this.dueSteps.push(step);
      }
    }
    return { display: this.page.display, timingChanges: this.timingChanges.splice(0) };
  }

  /**
   * @param {[name: string, property: string][]} watches
   * @param {boolean} inspects whether to look for symptoms, which takes long in a large scene
   */
  observe(watches, inspects) {
    if (this.state.unsupported) return this.state;
    if (this.inspectsPage) this.page.inspect(this.notes.note);
    if (inspects) this.game.inspect?.();
    const before = this.totals;
    this.totals = this.game.totals?.() ?? {};
    const metrics = Object.entries(this.totals).map(([name, total]) => [name, total - before[name]]);
    const watched = watches.map(([name, property]) => [`${name}.${property}`, this.read(name, property)]);
    return {
      metrics: { ...Object.fromEntries(metrics), ...this.game.gauges?.() },
      watched: Object.fromEntries(watched.filter(([, value]) => value !== undefined)),
      facts: { ...this.game.facts, observes: inspects ? this.notes.symptoms.join(" ") : "" },
      notes: this.notes.take(),
    };
  }

  /**
   * @param {string} name
   * @param {string} property
   */
  read(name, property) {
    const canvas = this.page.mount.querySelector("canvas");
    const [, surface, side] = /^(canvas|presented)(Width|Height)$/.exec(property) ?? [];
    if (name !== "app" || !surface || !canvas) return this.game.read?.(name, property);
    const key = side === "Width" ? "width" : "height";
    return surface === "canvas"
      ? canvas[key]
      : Math.round(canvas.getBoundingClientRect()[key] * this.page.display.pixelRatio);
  }
}

/**
 * @param {import("./types.js").Adapter} adapter
 * @param {any} engine
 * @param {import("./types.js").Scene} scene
 */
export async function startHost(adapter, engine, scene) {
  if (!adapter.supports || !adapter.build) throw new Error('an adapter must export "supports" and "build"');
  const host = new Host(scene, adapter.supports);
  Object.assign(globalThis, { framegateHost: host });
  await host.build(adapter, engine).catch((error) => host.giveUpIfUnsupported(error));
  // After the engine's own listener, which sizes the canvas.
  addEventListener("resize", () => host.page.centerCanvas());
}
