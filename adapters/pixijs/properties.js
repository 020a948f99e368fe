// Makes a PixiJS view show its node's keys.

import { makeCanvas, fillCanvas } from "../common/made_images.js";

/** @typedef {import("./game.js").PixiGame} PixiGame */
/** @typedef {Record<string, any>} Keys */

/** The others need an extension that PixiJS's bundle does not hold. */
export const BLEND_MODES = { normal: "inherit", additive: "add", multiply: "multiply", screen: "screen" };

/**
 * @param {PixiGame} game
 * @param {Keys} keys
 */
function textureOf({ PIXI, assets }, { image, frame = 0, source, makeImage }) {
  if (makeImage) {
    const original = assets[makeImage.copyOf]?.frames[0].source.resource;
    return PIXI.Texture.from(makeCanvas(makeImage, original), true);
  }
  const { frames, names } = assets[image];
  if (source) return new PIXI.Texture({ source: frames[0].source, frame: new PIXI.Rectangle(...source) });
  return frames[typeof frame === "number" ? frame : names.indexOf(frame)];
}

/**
 * @param {any} graphics
 * @param {Keys} keys
 */
function drawShape(graphics, { type, width, height, points, stroke, color = "#ffffff", anchor = [0, 0] }) {
  const [x, y] = [-anchor[0] * width, -anchor[1] * height];
  graphics.clear();
  if (type === "rect") graphics.rect(x, y, width, height);
  else if (type === "ellipse") graphics.ellipse(x + width / 2, y + height / 2, width / 2, height / 2);
  else graphics.poly(points.flat(), type === "polygon");
  if (stroke || type === "line") graphics.stroke({ width: stroke || 1, color });
  else graphics.fill(color);
}

/**
 * @param {PixiGame} game
 * @param {string | {glsl: string}} effect
 * @param {string} blendMode with which its result is drawn
 */
function filterOf({ PIXI, assets, unsupported }, effect, blendMode) {
  const { glsl } = typeof effect === "string" ? assets[effect] : effect;
  const code = glsl.replace(/\/\/.*|\/\*[^]*?\*\//g, "");
  if (code.match(/\buv\b/g)?.length > 1)
    unsupported("a PixiJS filter has other coordinates than an effect's uv");
  const fragment = `in vec2 vTextureCoord;
    out vec4 finalColor;
    uniform sampler2D uTexture;
    ${code}
    void main() { finalColor = apply(texture(uTexture, vTextureCoord), vTextureCoord); }`;
  return PIXI.Filter.from({
    gl: { vertex: PIXI.defaultFilterVert, fragment },
    blendMode,
    antialias: "inherit",
  });
}

/**
 * @param {PixiGame} game
 * @param {any} view
 * @param {Keys} keys
 */
export function showEffects(game, view, { effects = [], blend = "normal" }) {
  const lastBlend = blend === "normal" ? blend : Reflect.get(BLEND_MODES, blend);
  view.filters = effects.map((/** @type {any} */ effect, /** @type {number} */ place) =>
    filterOf(game, effect, place === effects.length - 1 ? lastBlend : "normal"),
  );
}

/**
 * @param {PixiGame} game
 * @param {any} view
 * @param {Keys} keys
 */
function showClip({ PIXI }, view, { clip, anchor = [0, 0], flipX, flipY }) {
  view.mask?.destroy();
  view.mask = null;
  if (!clip) return;
  // A clip counts from the node's corner, and does not flip with it.
  const { width = 0, height = 0 } = view.keys.width ? view.keys : (view.texture ?? {});
  const mask = new PIXI.Graphics().rect(...clip).fill();
  mask.pivot.set(anchor[0] * width, anchor[1] * height);
  mask.scale.set(flipX ? -1 : 1, flipY ? -1 : 1);
  view.mask = view.addChild(mask);
}

/**
 * @param {any} view
 * @param {Keys} keys
 */
function place(view, { x, y, rotation = 0, scale = [1, 1], anchor = [0, 0], flipX, flipY }) {
  view.position.set(x, y);
  view.angle = rotation;
  view.scale.set(flipX ? -scale[0] : scale[0], flipY ? -scale[1] : scale[1]);
  view.anchor?.set(flipX ? 1 - anchor[0] : anchor[0], flipY ? 1 - anchor[1] : anchor[1]);
}

/**
 * @param {PixiGame} game
 * @param {any} view has all its `keys`
 * @param {Keys} changed those of them that are new
 */
export function show(game, view, changed) {
  const { keys } = view;
  /** @param {string[]} names */
  const hasChanged = (...names) => names.some((name) => name in changed);
  const { type, z = 0, alpha = 1, visible = true, blend = "normal", tint = "#ffffff" } = keys;
  place(view, keys);
  Object.assign(view, { zIndex: z, alpha, visible, tint, blendMode: Reflect.get(BLEND_MODES, blend) });

  if (hasChanged("image", "frame", "makeImage")) view.texture = textureOf(game, keys);
  if (hasChanged("fill")) {
    fillCanvas(view.texture.source.resource, keys.fill);
    view.texture.source.update();
  }
  if (type === "pattern") {
    const [x, y = x] = [keys.offset ?? 0].flat();
    view.tilePosition.set(-x, -y);
    view.setSize(keys.width, keys.height);
  }
  if (
    view instanceof game.PIXI.Graphics &&
    hasChanged("type", "width", "height", "color", "stroke", "anchor")
  )
    drawShape(view, keys);
  if (hasChanged("effects", "blend") && keys.effects) showEffects(game, view, keys);
  if (hasChanged("clip", "anchor", "flipX", "flipY")) showClip(game, view, keys);
  if (hasChanged("bake")) view.cacheAsTexture(keys.bake);
}
