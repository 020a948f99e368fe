// Sets and reads a node's properties. `object.keys` holds what has been set, in the scenario's terms.

import { RADIANS, describeAxes, rounded } from "../common/geometry.js";
import { fillCanvas } from "../common/made_images.js";

/** @typedef {import("./game.js").MelonGame} MelonGame */
/** @typedef {(object: any, value: any, game: MelonGame) => void} Setter */

/** Flags that melonJS has too, under these names. */
const FLAGS = {
  floating: "floating",
  isRenderable: "isRenderable",
  alwaysUpdate: "alwaysUpdate",
  updateWhenPaused: "updateWhenPaused",
  persistent: "isPersistent",
};

/** What a node is until its scenario says otherwise, and what a pool resets it to. */
export const DEFAULT_KEYS = {
  ...{ x: 0, y: 0, z: undefined, anchor: [0, 0], scale: [1, 1], rotation: 0, velocity: [0, 0], spin: 0 },
  ...{ alpha: 1, visible: true, blend: "normal", effects: [], clip: null, color: "#ffffff", tint: "#ffffff" },
  ...{ flipX: false, flipY: false, floating: false, isRenderable: true, alwaysUpdate: false },
  ...{ updateWhenPaused: false, alwaysRedraw: false, persistent: false, lifeMs: 0 },
};

/**
 * melonJS applies the last call first, so this is a scale and then a rotation.
 * @type {Setter}
 */
function replaceTransform(object) {
  object.currentTransform.identity();
  object.rotate(object.keys.rotation * RADIANS).scale(...object.keys.scale);
}

/** @param {Record<string, any>} keys */
const shownText = ({ text, value }) => (value === undefined ? text : text.replace("{}", Math.floor(value)));

/** @type {Setter} */
const setText = (object) => object.setText(shownText(object.keys));

/**
 * A container clips to its own size, with the scissor. Any other clip is a mask, which `placeMask` keeps in place.
 * @type {Setter}
 */
function setClip(object, clip, { me }) {
  const canScissor = clip && "clipping" in object && clip[0] === 0 && clip[1] === 0;
  if (canScissor) object.resize(clip[2], clip[3]);
  if ("clipping" in object) object.clipping = Boolean(canScissor);
  object.mask = clip && !canScissor ? new me.Rect(...clip) : undefined;
}

/**
 * melonJS applies a mask before the node's transform and anchor, and a scene's clip comes after them.
 * @param {any} object
 * @param {any} me
 */
export function placeMask({ mask, keys, anchorPoint, width, height, currentTransform }, me) {
  const [x, y, across, down] = keys.clip;
  const left = x - (Number.isFinite(width) ? width * anchorPoint.x : 0);
  const top = y - (Number.isFinite(height) ? height * anchorPoint.y : 0);
  const box = new me.Bounds();
  box.addFrame(left, top, left + across, top + down, currentTransform);
  mask.pos.set(box.x, box.y);
  mask.setSize(box.width, box.height);
}

/**
 * melonJS moves a body itself, by pixels a step.
 * @type {Setter}
 */
export function setBodyVelocity({ body }, [x, y], { app }) {
  body?.vel.set(x / app.world.fps, y / app.world.fps);
}

/** @type {Setter} */
function setImage(object, name, { assets, app }) {
  const { image } = assets[name];
  if (!image || !object.source || object.image === image) return;
  object.source = app.renderer.cache.get(image);
  object.setRegion({ offset: object.offset, width: image.width, height: image.height, angle: 0 });
}

/** @type {Setter} */
function setFrame(object, frame, { assets }) {
  const { atlas, names } = assets[object.keys.image];
  object.keys.frame = typeof frame === "number" ? frame : names.indexOf(frame);
  object.pause().setRegion(atlas.getRegion(names[object.keys.frame]));
}

/** @type {Setter} */
function setAnimation(object, name, { assets }) {
  // An animation stays on its last frame if its callback says so.
  object.stop().play(name, assets[object.keys.image].animations[name].loop ? undefined : () => false);
}

/**
 * @param {"scale" | "velocity"} key
 * @param {number} axis
 * @returns {Setter}
 */
const setAxis = (key, axis) => (object, value, game) =>
  game.set(object, { [key]: axis === 0 ? [value, object.keys[key][1]] : [object.keys[key][0], value] });

/** @type {Record<string, Setter>} A key without one is read from `object.keys` when it is needed. */
export const SETTERS = {
  ...Object.fromEntries(
    Object.entries(FLAGS).map(([key, field]) => [
      key,
      /** @type {Setter} */ (object, value) => (object[field] = value),
    ]),
  ),
  x: (object, x) => (object.pos.x = x),
  y: (object, y) => (object.pos.y = y),
  z(object, z, game) {
    object.depth = z ?? 0;
    if (object.ancestor) game.unsorted.add(object.ancestor);
  },
  width: (object, width) => object.resize(width, object.height),
  height: (object, height) => object.resize(object.width, height),
  anchor: (object, [x, y]) => object.anchorPoint.set(x, y),
  scale: replaceTransform,
  rotation: replaceTransform,
  velocity: setBodyVelocity,
  scaleX: setAxis("scale", 0),
  scaleY: setAxis("scale", 1),
  velocityX: setAxis("velocity", 0),
  velocityY: setAxis("velocity", 1),
  lifeMs(object, ms, game) {
    object.extras.lifeMs = ms;
    if (ms > 0 && object.ancestor) game.mortals.add(object);
    else game.mortals.delete(object);
  },
  alpha: (object, alpha) => object.setOpacity(alpha),
  blend: (object, mode) => (object.blendMode = mode),
  tint: (object, color) => object.tint.parseCSS(color),
  color: (object, color) => object.color?.parseCSS(color),
  flipX: (object, flipped) => object.flipX(flipped),
  flipY: (object, flipped) => object.flipY(flipped),
  clip: setClip,
  body(object, type, { me }) {
    object.bodyDef =
      type === "none" ? undefined : { type, shapes: [new me.Rect(0, 0, object.width, object.height)] };
  },
  effects(object, effects, game) {
    object.clearPostEffects();
    for (const effect of effects) object.addPostEffect(game.effectOf(effect));
  },
  image: setImage,
  fill({ ownTexture }, color, { app }) {
    fillCanvas(ownTexture.canvas, color);
    ownTexture.invalidate(app.renderer);
  },
  frame: setFrame,
  animation: setAnimation,
  text: setText,
  value: setText,
  size(object, ratio, { assets }) {
    const { family, size } = assets[object.keys.font];
    return family ? object.setFont(family, size * ratio) : object.resize(ratio);
  },
  zoom: (camera, zoom) => (camera.zoom = zoom),
  viewport(camera, box) {
    camera.autoResize = false;
    camera.setViewport(...box);
  },
};

/** @param {any} object */
export const transformOf = ({ currentTransform: { val } }) =>
  describeAxes([val[0], val[1]], [val[4], val[5]]);

/**
 * @param {any} text an outline font's, which melonJS paints on a canvas
 * @returns {number | undefined}
 */
function partialAlphaLevelsOf({ canvasTexture }) {
  if (!canvasTexture) return undefined;
  const { data } = canvasTexture.getImageData(0, 0, canvasTexture.width, canvasTexture.height);
  const isPartialAlpha = (/** @type {number} */ level, /** @type {number} */ at) =>
    at % 4 === 3 && level % 255 !== 0;
  return new Set(data.filter(isPartialAlpha)).size;
}

/** @type {Record<string, (object: any) => any>} */
export const GETTERS = {
  x: (object) => (object.lens ? object.keys.x : object.pos.x),
  y: (object) => (object.lens ? object.keys.y : object.pos.y),
  z: (object) => rounded(object.pos.z),
  width: (object) => object.width,
  height: (object) => object.height,
  anchor: ({ anchorPoint }) => `${anchorPoint.x},${anchorPoint.y}`,
  alpha: (object) => object.getOpacity(),
  blend: (object) => object.blendMode,
  tint: (object) => object.tint.toHex().toLowerCase(),
  flipX: (object) => object.isFlippedX,
  flipY: (object) => object.isFlippedY,
  clip: (object) => (object.mask || object.clipping ? object.keys.clip.join(",") : null),
  zoom: (camera) => camera.zoom,
  frame: (object) =>
    object.animationpause
      ? object.keys.frame
      : object.getAnimationFrameObjectByIndex(object.current.idx).name,
  text: ({ keys }) => shownText(keys),
  partialAlphaLevels: partialAlphaLevelsOf,
  inView: (object) => object.inViewport,
  updates: (object) => object.extras.updates,
  collisions: (object) => object.extras.collisions,
  instance: (object) => object.extras.instance,
  instances: (mesh) => mesh.instanceCount,
  particles: (object) => object.children?.length ?? 0,
};
for (const [key, field] of Object.entries(FLAGS)) GETTERS[key] = (object) => object[field];
for (const key of ["scaleX", "scaleY", "scale", "rotation", "shear"])
  GETTERS[key] = (object) => Reflect.get(transformOf(object), key);
for (const key of [
  "visible",
  "color",
  "velocity",
  "spin",
  "image",
  "effects",
  "value",
  "animation",
  "yaw",
  "turn",
])
  GETTERS[key] = ({ keys }) => (Array.isArray(keys[key]) ? keys[key].join(",") : keys[key]);
