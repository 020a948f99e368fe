// Loads a scene's assets through PixiJS's loader.

import { readText } from "../common/files.js";
import { readSheet } from "../common/sheets.js";

/** @typedef {import("../host/types.js").BuildContext} BuildContext */

/**
 * @param {BuildContext} context
 * @param {string} src
 */
const loadTexture = ({ engine: PIXI }, src) => PIXI.Assets.load({ src, parser: "texture" });

/** @type {Record<string, (context: BuildContext, asset: import("../host/types.js").Asset) => Promise<object>>} */
const KINDS = {
  image: async (context, { url }) => ({ frames: [await loadTexture(context, url)] }),
  effect: async (_context, { url }) => ({ glsl: await readText(url) }),

  async atlas(context, { url, options: { grid, margin = 0, spacing = 0 } }) {
    const PIXI = context.engine;
    if (!grid) {
      const { imageUrl, frames } = await readSheet(url, context.unsupported);
      const data = {
        frames: Object.fromEntries(frames.map((frame) => [frame.filename, frame])),
        meta: { scale: 1 },
      };
      const textures = await new PIXI.Spritesheet(await loadTexture(context, imageUrl), data).parse();
      const names = frames.map(({ filename }) => filename);
      return { names, frames: names.map((name) => textures[name]) };
    }
    const { source } = await loadTexture(context, url);
    const [width, height] = grid;
    const frames = [];
    for (let y = margin; y + height <= source.height - margin; y += height + spacing) {
      for (let x = margin; x + width <= source.width - margin; x += width + spacing)
        frames.push(new PIXI.Texture({ source, frame: new PIXI.Rectangle(x, y, width, height) }));
    }
    return { frames };
  },
};

/**
 * @param {BuildContext} context
 * @returns {Promise<Record<string, any>>} by the scenario's names. An image is an atlas of one frame.
 */
export async function loadAssets(context) {
  const { engine: PIXI, scene } = context;
  const { antiAlias, textureFilter = "auto" } = scene.app;
  const isSmooth = textureFilter === "auto" ? antiAlias : textureFilter !== "nearest";
  PIXI.TextureStyle.defaultOptions.scaleMode = isSmooth ? "linear" : "nearest";

  /** @type {Record<string, any>} */
  const assets = {};
  for (const [name, asset] of Object.entries(scene.assets)) {
    assets[name] = await KINDS[asset.kind](context, asset);
    const source = assets[name].frames?.[0].source;
    if (source) source.autoGenerateMipmaps = textureFilter === "linear-mipmap";
  }
  return assets;
}
