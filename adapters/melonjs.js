// The adapter for melonJS. It uses the engine as a game would, and leaves its batching, culling, loop, timers,
// pools and scaling to do what they do.

import { loadAssets } from "./melonjs/assets.js";
import { MelonGame } from "./melonjs/game.js";
import { LATER_SETTINGS, findLack } from "./melonjs/lacks.js";
import { Meters } from "./melonjs/meters.js";
import { SYMPTOMS } from "./melonjs/symptoms.js";

/** Those that melonJS takes under the same names. */
const ENGINE_SETTINGS = [
  ...["scale", "scaleMethod", "antiAlias", "subPixel", "maxTextures", "prewarm"],
  ...Object.keys(LATER_SETTINGS),
];

const NODE_KEYS = [
  ...["z", "anchor", "scale", "rotation", "velocity", "spin", "alpha", "blend", "effects", "clip", "visible"],
  ...["isRenderable", "floating", "alwaysUpdate", "updateWhenPaused", "alwaysRedraw", "lifeMs", "persistent"],
  ...["unsubscribeOn", "body"],
];
const SHAPE_KEYS = [...NODE_KEYS, "color", "stroke"];
const IMAGE_KEYS = [...NODE_KEYS, "tint", "flipX", "flipY"];

/** @type {import("./host/types.js").Supports} lacks.js narrows this, with a reason for each case. */
export const supports = {
  app: [
    ...ENGINE_SETTINGS,
    "updateHz",
    "preload",
    "profile",
    "gravity",
    "physics",
    "batchQuads",
    "warmUpDraw",
  ],
  assets: {
    image: [],
    effect: [],
    atlas: ["grid", "margin", "spacing", "animations"],
    font: ["size", "bake"],
    map: ["explain"],
    model: [],
    audio: ["stream", "preload", "pool"],
  },
  nodes: {
    sprite: [...IMAGE_KEYS, "image", "source", "makeImage", "fill", "frame", "animation"],
    pattern: [...IMAGE_KEYS, "image", "width", "height", "offset", "scroll"],
    rect: [...SHAPE_KEYS, "width", "height"],
    ellipse: [...SHAPE_KEYS, "width", "height"],
    polygon: [...SHAPE_KEYS, "points"],
    line: [...SHAPE_KEYS, "points"],
    colorLayer: [...NODE_KEYS, "color"],
    container: [...NODE_KEYS, "width", "height", "bake"],
    emitter: [
      ...NODE_KEYS,
      ...["image", "tint", "capacity", "rate", "particleMs", "speed", "angle", "gravity", "fade", "seed"],
    ],
    text: [...IMAGE_KEYS, "font", "text", "size", "align", "value", "countPerSecond"],
    map: [...NODE_KEYS, "map", "layers"],
    mesh: [
      ...["model", "width", "height", "camera", "light", "lit", "fog", "shadow", "visible"],
      ...["position", "size", "yaw", "turn", "surface", "instances", "removeInstance"],
    ],
    camera: [
      ...["zoom", "viewport", "velocity", "effects", "visible", "background"],
      ...["follow", "damping", "wholePixels"],
    ],
  },
  blends: [
    ...["additive", "multiply", "screen", "exclusion", "overlay", "difference", "hard-light", "soft-light"],
    ...["color-dodge", "color-burn", "darken", "lighten"],
  ],
  actions: {
    spawn: ["count", "into", "add"],
    release: [],
    remove: ["count", "now", "reuse"],
    set: [],
    move: ["by"],
    transform: ["steps"],
    tween: ["ms", "ease", "yoyo", "legs", "onlyNew"],
    emit: ["count"],
    attach: ["to"],
    detach: ["from"],
    follow: ["camera", "damping", "wholePixels"],
    pause: [],
    state: [],
    syncToDisplay: [],
    unload: [],
    play: ["loop"],
    stop: [],
  },
  pools: ["size", "forget", "legacy"],
  stages: ["warmMs"],
  timers: true,
  mount: true,
  observes: SYMPTOMS,
};

/** @param {import("./host/types.js").BuildContext} context */
function settingsFor({ engine: me, scene: { app, display }, mount, container }) {
  return {
    ...Object.fromEntries(Object.entries(app).filter(([key]) => ENGINE_SETTINGS.includes(key))),
    ...(display.mount.scaleTarget && { scaleTarget: container }),
    parent: mount,
    renderer: me.video.WEBGL,
    gpuTilemap: app.profile !== "canvas",
    consoleHeader: false,
  };
}

/** @param {any} renderer */
function flushEachQuad(renderer) {
  const { drawImage } = renderer;
  renderer.drawImage = (/** @type {any[]} */ ...quad) => {
    drawImage.apply(renderer, quad);
    renderer.flush();
  };
}

/** @param {import("./host/types.js").BuildContext} context */
export async function build(context) {
  const { engine: me, scene, unsupported } = context;
  if (!me.Application || !(parseInt(me.version) >= 20)) {
    throw new Error(`the engine's module is not melonJS 20 or later: its version is ${me.version}`);
  }
  const lack = findLack(me, scene);
  if (lack) unsupported(lack);
  const app = new me.Application(scene.app.width, scene.app.height, settingsFor(context));
  await app.init();
  if (scene.app.batchQuads === 1) flushEachQuad(app.renderer);
  const meters = new Meters(me);
  const game = new MelonGame(context, app, meters, await loadAssets(context));
  game.start();
  return game;
}
