// Looks in melonJS's objects for the symptoms that harness/scene looks for in the reference engine.

import { descendantsOf } from "./containers.js";
import { culledIn } from "./meters.js";
import { DEFAULT_KEYS, GETTERS, transformOf } from "./properties.js";

export const SYMPTOMS = [
  ...[
    "stale-pooled-property",
    "lent-before-removal",
    "compounding-scale",
    "sheared-transform",
    "idle-redraw",
  ],
  ...["stopped-offscreen", "floating-offscreen", "subpixel-nearest", "bitmap-text-size", "unstreamed-audio"],
  "soft-text",
];

const NOTICEABLE_SHEAR_DEGREES = 0.5;
const COMPOUNDING_CALLS = 5;
const IDLE_FRAMES = 3;
const LONG_CLIP_SECONDS = 30;
/** Reading every property allocates in the frame, and a reset that is wrong shows early. */
const CHECKED_REUSES = 4;
const RESET_KEYS = Object.keys(DEFAULT_KEYS).filter((key) => key in GETTERS);

/** @param {any} object */
const nameOf = ({ keys }) => keys.name ?? `a ${keys.type}`;
/** @param {any} object */
const moves = ({ keys }) => keys.velocity.some(Boolean);

export class Symptoms {
  /** @type {any} Reported a change in this frame although it had none. */
  idler = undefined;
  hasChanged = false;
  idleFrames = 0;

  /**
   * @param {import("./game.js").MelonGame} game
   * @param {import("../host/types.js").Note} note
   */
  constructor(game, note) {
    this.game = game;
    this.note = note;
  }

  /**
   * @param {any} object
   * @param {boolean} hasChanged
   */
  afterUpdate(object, hasChanged) {
    if (hasChanged && object.ancestor) this.hasChanged = true;
    else if (object.keys.alwaysRedraw) this.idler = object;
  }

  /**
   * @param {any} object
   * @param {() => void} transform
   */
  watchTransform(object, transform) {
    const before = transformOf(object).scale;
    transform();
    const { scale, scaleX } = transformOf(object);
    const { extras } = object;
    extras.resizes = scale === before ? 0 : (extras.resizes ?? 0) + 1;
    if (extras.resizes === COMPOUNDING_CALLS)
      this.note("compounding-scale", nameOf(object), { scale: scaleX, frames: extras.resizes });
  }

  /**
   * @param {any} object
   * @returns {(recycled: any) => void} compares one that its pool has just reset with this new one
   */
  resetCheckFor(object) {
    const freshValues = RESET_KEYS.map((key) => GETTERS[key](object));
    let checksLeft = CHECKED_REUSES;
    return (recycled) => {
      if (recycled.extras.lives === 0 || checksLeft-- <= 0) return;
      RESET_KEYS.forEach((property, index) => {
        const [value, fresh] = [GETTERS[property](recycled), freshValues[index]];
        if (value !== fresh) this.note("stale-pooled-property", nameOf(recycled), { property, value, fresh });
      });
    };
  }

  /** @param {any} object has left its pool */
  afterPull(object) {
    if (object.ancestor) this.note("lent-before-removal", nameOf(object));
  }

  afterFrame() {
    const { app, clips, meters } = this.game;
    if (this.idler && !this.hasChanged && ++this.idleFrames === IDLE_FRAMES)
      this.note("idle-redraw", nameOf(this.idler), { frames: this.idleFrames });
    this.idler = undefined;
    this.hasChanged = false;

    this.inspectCulled(culledIn(app.world).filter(({ keys }) => keys.visible));
    for (const object of descendantsOf(app.world)) {
      if (object.keys?.visible && object.inViewport && !object.lens) this.inspectDrawn(object);
    }
    for (const { name, seconds, isStreamed } of clips) {
      if (!isStreamed && seconds >= LONG_CLIP_SECONDS)
        this.note("unstreamed-audio", name, { bytes: meters.webAudio.bytes, seconds });
    }
  }

  /** @param {any[]} culled */
  inspectCulled(culled) {
    const floating = culled.find((object) => object.floating);
    if (floating) this.note("floating-offscreen", nameOf(floating), { x: floating.pos.x, y: floating.pos.y });
    // One with a lifetime is meant to fly off and go.
    const stopped = culled.filter(
      (each) => moves(each) && !each.floating && !each.alwaysUpdate && !each.keys.lifeMs,
    );
    if (stopped.length > 0) this.note("stopped-offscreen", nameOf(stopped[0]), { nodes: stopped.length });
  }

  /** @param {any} object */
  inspectDrawn(object) {
    const { me, app } = this.game;
    const { keys, pos } = object;
    if (transformOf(object).shear > NOTICEABLE_SHEAR_DEGREES) this.note("sheared-transform", nameOf(object));
    if (object instanceof me.BitmapText && !Number.isInteger(object.fontScale.x))
      this.note("bitmap-text-size", nameOf(object), { size: object.fontScale.x });
    const isBetweenPixels = !Number.isInteger(pos.x) || !Number.isInteger(pos.y);
    const isNearest = app.renderer.getDefaultTextureFilter() === "nearest";
    if (object instanceof me.Text && isNearest && !app.settings.antiAlias && app.renderer.scaleRatio.y > 1)
      this.note("soft-text", nameOf(object), { levels: GETTERS.partialAlphaLevels(object) });
    if (keys.type === "sprite" && app.settings.subPixel && isNearest && isBetweenPixels && moves(object))
      this.note("subpixel-nearest", nameOf(object));
  }
}
