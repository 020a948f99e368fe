// What a scene can ask for and melonJS does not have.

import { actionsOf, nodesOf, withDescendants } from "../common/scene.js";

/** @typedef {import("../host/types.js").Scene} Scene */

/** The last version without the settings in LATER_SETTINGS. */
const PINNED_VERSION = "20.7.0";
export const LATER_SETTINGS = {
  scaleRounding: "integer",
  syncToDisplay: true,
  textureFilter: "linear-mipmap",
  hdr: true,
};

/** @type {Record<string, (scene: Scene) => boolean>} By the reason to give. */
const LACKS = {
  "only melonJS's WebGL renderer can be measured": ({ app }) => app.profile === "webgpu",
  "melonJS has whole-world physics only through a plug-in": ({ app }) => app.physics === "world",
  // A game can flush after each quad, but a test of any other size would test the game.
  "melonJS has no setting for the size of a batch": ({ app }) =>
    ![undefined, 1, 1024].includes(app.batchQuads),
  "melonJS has no way to switch syncToDisplay": (scene) =>
    actionsOf(scene).some(({ verb }) => verb === "syncToDisplay"),
  "melonJS does not hold a stage's first frame for a stated time": ({ stages }) =>
    stages.some(({ warmMs }) => warmMs > 0),
  "melonJS has nothing that bakes a bitmap font": ({ assets }) =>
    Object.values(assets).some(({ options }) => options.bake),
  "melonJS bakes with Canvas 2D, which has no effects": (scene) =>
    nodesOf(scene).some(
      ({ bake, children = [] }) =>
        bake && children.flatMap(withDescendants).some(({ effects }) => effects?.length),
    ),
};

/**
 * @param {any} me
 * @param {Scene} scene
 * @returns {string | undefined} why the scene cannot be run
 */
export function findLack(me, scene) {
  if (me.utils.checkVersion(me.version, PINNED_VERSION) <= 0) {
    for (const [key, value] of Object.entries(LATER_SETTINGS)) {
      if (scene.app[key] === value) return `melonJS ${me.version} has no ${key}: ${JSON.stringify(value)}`;
    }
  }
  return Object.keys(LACKS).find((reason) => LACKS[reason](scene));
}
