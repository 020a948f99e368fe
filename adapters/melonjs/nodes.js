// Makes the melonJS object for each type of node. Its properties are set afterwards, by properties.js.

import { makeCanvas } from "../common/made_images.js";
import { makeEmitter } from "./emitters.js";
import { makeMap } from "./maps.js";
import { makeMesh } from "./meshes.js";
import { makeText } from "./texts.js";

/** @typedef {(game: import("./game.js").MelonGame, node: import("../host/types.js").SceneNode) => any} Maker */

/** @type {Maker} */
function makeSprite({ me, kinds, assets }, { image: name, makeImage, source }) {
  if (makeImage) {
    const canvas = makeCanvas(makeImage, assets[makeImage.copyOf]?.image);
    const sprite = new kinds.Sprite(0, 0, { image: canvas });
    sprite.ownTexture = new me.CanvasRenderTarget(canvas.width, canvas.height, { canvas });
    return sprite;
  }
  const { image, atlas, names, animations } = assets[name];
  if (atlas) {
    const regions = names.map((/** @type {string} */ frame) => atlas.getRegion(frame));
    const sprite = new kinds.Sprite(0, 0, { image: atlas, atlas: regions });
    for (const [animation, { steps }] of Object.entries(animations)) {
      sprite.addAnimation(
        animation,
        steps.map((/** @type {any} */ { index, ms }) => ({ name: index, delay: ms })),
      );
    }
    return sprite;
  }
  const sprite = new kinds.Sprite(0, 0, { image });
  if (source) {
    const [x, y, width, height] = source;
    sprite.setRegion({ offset: new me.Vector2d(x, y), width, height, angle: 0 });
  }
  return sprite;
}

/** @type {Maker} */
function makeContainer({ kinds }, { width, height }) {
  const container = new kinds.Container(0, 0, width, height);
  // Without a size its bounds are empty, and no camera would ever see its children.
  if (!container.isFinite()) container.getBounds().setMinMax(-Infinity, -Infinity, Infinity, Infinity);
  return container;
}

/** @type {Maker} */
const makeBox = ({ kinds }, { width, height }) => new kinds.Shape(0, 0, width, height);

/** @type {Maker} */
function makeOutline({ kinds }, { points }) {
  const along = (/** @type {number} */ axis) => points.map((/** @type {number[]} */ point) => point[axis]);
  const outline = new kinds.Shape(0, 0, Math.max(1, ...along(0)), Math.max(1, ...along(1)));
  outline.overhang = -Math.min(0, ...along(0), ...along(1));
  return outline;
}

/** @type {Record<string, Maker>} */
export const MAKERS = {
  sprite: makeSprite,
  pattern: ({ kinds, assets }, { image, width, height }) =>
    Object.assign(new kinds.Pattern(0, 0, width, height), { image: assets[image].image }),
  rect: makeBox,
  ellipse: makeBox,
  polygon: makeOutline,
  line: makeOutline,
  colorLayer: ({ kinds }, { color = "#ffffff" }) => new kinds.ColorLayer("", color),
  container: makeContainer,
  emitter: makeEmitter,
  text: makeText,
  map: makeMap,
  mesh: makeMesh,
  camera: ({ kinds, app }) => new kinds.Camera(0, 0, app.renderer.width, app.renderer.height),
};
