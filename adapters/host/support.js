// Finds what a scene uses and an adapter does not support, so that nothing is dropped in silence.

import { nodesOf, worldsOf } from "../common/scene.js";

/** @typedef {import("./types.js").Supports} Supports */

/** Settings that ask nothing of an engine while they have these values. */
const IDLE_SETTINGS = {
  scaleRounding: "fractional",
  antiAlias: false,
  subPixel: false,
  hdr: false,
  syncToDisplay: false,
  textureFilter: "auto",
  maxTextures: "auto",
  profile: "webgl",
  updateHz: 60,
  batchQuads: 1024,
  prewarm: true,
  preload: true,
  warmUpDraw: false,
  physics: "builtin",
};
const PLAIN_SETTINGS = ["width", "height", "background", "fastPaths"];
const PLAIN_KEYS = ["type", "name", "copy", "children", "x", "y"];
/** The host carries these out itself. */
export const HOST_VERBS = ["display", "lateMs", "sleepMs"];

class Shortfall {
  /** @param {Supports} supports */
  constructor(supports) {
    this.supports = supports;
    /** @type {Set<string>} */
    this.missing = new Set();
  }

  /**
   * @param {string} thing such as "sprite node"
   * @param {string[] | undefined} supported its keys, if it is supported at all
   * @param {string[]} used
   */
  need(thing, supported, used) {
    if (!supported) this.missing.add(`${thing}s`);
    else for (const key of used) if (!supported.includes(key)) this.missing.add(`${key} in ${thing}s`);
  }

  /**
   * @param {string} type
   * @param {Record<string, any>} keys
   */
  properties(type, keys) {
    const used = Object.keys(keys)
      .map((key) => key.replace(/^(scale|velocity)[XY]$/, "$1"))
      .filter((key) => !PLAIN_KEYS.includes(key));
    if (type !== "camera" || keys.name !== "camera" || used.length > 0) {
      this.need(`${type} node`, this.supports.nodes?.[type], used);
    }
    for (const blend of [keys.blend?.cycle ?? keys.blend?.pick ?? keys.blend ?? []].flat()) {
      if (blend !== "normal" && !this.supports.blends?.includes(blend))
        this.missing.add(`the blend mode ${blend}`);
    }
  }

  /** @param {import("./types.js").ScriptEntry[]} script */
  script(script) {
    for (const { clock, actions } of script) {
      if (clock !== "frames" && !this.supports.timers) this.missing.add("timers");
      for (const { verb, options, properties, type } of actions) {
        if (!HOST_VERBS.includes(verb))
          this.need(`${verb} action`, this.supports.actions?.[verb], Object.keys(options));
        if (type) this.properties(type, properties);
      }
    }
  }
}

/**
 * @param {import("./types.js").Scene} scene
 * @param {Supports} supports
 * @returns {string} why the scene cannot be run, or nothing if it can
 */
export function findShortfall(scene, supports) {
  for (const [rules, reason] of Object.entries(supports.lacks ?? {})) {
    if (scene.rules.some((rule) => (rules.endsWith(".") ? rule.startsWith(rules) : rule === rules)))
      return reason;
  }

  const shortfall = new Shortfall(supports);
  for (const [key, value] of Object.entries(scene.app)) {
    const isIdle = PLAIN_SETTINGS.includes(key) || Reflect.get(IDLE_SETTINGS, key) === value;
    if (!isIdle && !supports.app?.includes(key)) shortfall.missing.add(`the setting ${key}`);
  }
  if (Object.keys(scene.display.mount).length > 0 && !supports.mount) shortfall.missing.add("display.mount");
  for (const { kind, options } of Object.values(scene.assets)) {
    shortfall.need(`${kind} asset`, supports.assets?.[kind], Object.keys(options));
  }
  for (const pool of Object.values(scene.pools)) {
    const keys = Object.keys(pool).filter((key) => key !== "node");
    shortfall.need("pool", supports.pools, keys);
  }
  for (const stage of scene.stages)
    shortfall.need("stage", supports.stages, stage.warmMs > 0 ? ["warmMs"] : []);
  for (const node of nodesOf(scene)) shortfall.properties(node.type, node);
  for (const { script } of worldsOf(scene)) shortfall.script(script);
  return shortfall.missing.size > 0
    ? `the engine or its adapter lacks ${[...shortfall.missing].join(", ")}`
    : "";
}
