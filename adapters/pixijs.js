// The adapter for PixiJS 8. PixiJS is a renderer: it has no fixed step, update gate, pools, states or scaling
// methods, so the rules about those are unsupported.

import { loadAssets } from "./pixijs/assets.js";
import { PixiGame } from "./pixijs/game.js";
import { BLEND_MODES } from "./pixijs/properties.js";

const NODE_KEYS = [
  "z",
  "scale",
  "rotation",
  "velocity",
  "spin",
  "alpha",
  "visible",
  "blend",
  "effects",
  "clip",
];
const SHAPE_KEYS = [...NODE_KEYS, "color", "stroke"];
const IMAGE_KEYS = [...NODE_KEYS, "anchor", "image", "tint", "flipX", "flipY"];

/** @type {import("./host/types.js").Supports} */
export const supports = {
  app: ["maxTextures", "antiAlias", "textureFilter", "subPixel", "scale"],
  assets: { image: [], effect: [], atlas: ["grid", "margin", "spacing"] },
  nodes: {
    sprite: [...IMAGE_KEYS, "source", "frame", "makeImage", "fill"],
    pattern: [...IMAGE_KEYS, "width", "height", "offset", "scroll"],
    rect: [...SHAPE_KEYS, "anchor", "width", "height"],
    ellipse: [...SHAPE_KEYS, "anchor", "width", "height"],
    polygon: [...SHAPE_KEYS, "points"],
    line: [...SHAPE_KEYS, "points"],
    container: [...NODE_KEYS, "width", "height", "bake"],
    camera: ["zoom", "velocity", "effects"],
  },
  blends: Object.keys(BLEND_MODES),
  actions: { spawn: ["count", "into"], remove: ["count", "now"], set: [], move: ["by"] },
  lacks: {
    "loop.": "PixiJS leaves the game loop to the game",
    "pace.": "PixiJS leaves the game loop to the game",
    "cull.": "PixiJS has no update gate",
    "scale.": "PixiJS has no scaling methods",
    "stall.": "PixiJS has no preloader that warms programs",
    "pool.": "PixiJS leaves pooling nodes to the game",
    "asset.audio": "PixiJS has no audio",
    "batch.tilemap": "PixiJS has no tile maps",
    "batch.instancing": "PixiJS reads no models",
    "transform.compound": "PixiJS has a scale and a rotation to set, and no operations that add to them",
    "transform.order": "PixiJS has a scale and a rotation to set, and no operations that add to them",
  },
};

/** @param {import("./host/types.js").BuildContext} context */
export async function build(context) {
  const { engine: PIXI, scene, mount, unsupported } = context;
  if (!PIXI.Application || !(parseInt(PIXI.VERSION) >= 8)) {
    throw new Error(`the engine's module is not PixiJS 8 or later: its VERSION is ${PIXI.VERSION}`);
  }
  const { width, height, background, maxTextures, subPixel, antiAlias = false, scale = 1 } = scene.app;
  if (scale === "auto") unsupported("PixiJS has no scaling methods");

  const app = new PIXI.Application();
  await app.init({
    width,
    height,
    background,
    antialias: antiAlias,
    roundPixels: !subPixel,
    preference: "webgl",
  });
  if (Number.isInteger(maxTextures)) app.renderer.limits.maxBatchableTextures = maxTextures;
  mount.append(app.canvas);
  Object.assign(app.canvas.style, {
    display: "block",
    width: `${width * scale}px`,
    height: `${height * scale}px`,
    imageRendering: antiAlias ? "auto" : "pixelated",
  });
  // A scene takes the batcher's program to be linked while loading. In PixiJS only a draw does that.
  app.renderer.render(new PIXI.Container({ children: [new PIXI.Sprite(PIXI.Texture.EMPTY)] }));
  return new PixiGame(context, app, await loadAssets(context));
}
