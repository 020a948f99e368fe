// Loads a scene's assets through melonJS's loader.

import { beside, readText } from "../common/files.js";
import { animationsOf, readSheet } from "../common/sheets.js";
import { Clip } from "./audio.js";
import { requestTiledFiles } from "./maps.js";

/** @typedef {import("../host/types.js").Asset} Asset */
/** @typedef {{name: string, type: string, src: string}} Resource */

export class Loading {
  /** @param {import("../host/types.js").BuildContext} context */
  constructor({ engine, unsupported }) {
    this.me = engine;
    this.unsupported = unsupported;
    /** @type {Map<string, Resource>} By type and name. */
    this.resources = new Map();
  }

  /**
   * @param {string} type
   * @param {string} src
   * @param {object} [settings] further ones, or a `name`
   * @returns {string} its name in the loader, which cuts a name at its last dot
   */
  request(type, src, settings) {
    const resource = {
      name: src.replace(/\W/g, (letter) => `_${letter.charCodeAt(0)}_`),
      type,
      src,
      ...settings,
    };
    this.resources.set(`${type} ${resource.name}`, resource);
    return resource.name;
  }
}

/**
 * Each requests an asset's files, and gives what makes the asset of them once they are loaded.
 * @type {Record<string, (loading: Loading, asset: Asset, name: string) => Promise<() => object>>}
 */
const KINDS = {
  async image(loading, { url }) {
    const name = loading.request("image", url);
    return () => ({ image: loading.me.loader.getImage(name) });
  },

  async effect(loading, { url }, name) {
    const { loader } = loading.me;
    const data = await readText(url);
    loading.request("shader", url, { name });
    // After an unload the game loads it again. From text, the loader does that at once.
    const shader = () => {
      if (!loader.getShader(name)) loader.load({ name, type: "shader", data });
      return loader.getShader(name);
    };
    return () => ({ shader });
  },

  async atlas(loading, { url, options: { grid, margin = 0, spacing = 0, animations = {} } }) {
    const { me, unsupported } = loading;
    const sheet = grid ? undefined : await readSheet(url, unsupported);
    const name = loading.request("image", sheet?.imageUrl ?? url);
    return () => {
      const image = me.loader.getImage(name);
      // melonJS chooses a reader by the name of the tool, and its TexturePacker reader takes the frames of both.
      // A node has an anchor of its own, which a frame's pivot would replace.
      const layout = sheet
        ? {
            frames: sheet.frames.map((frame) => ({ ...frame, pivot: undefined })),
            meta: { ...sheet.meta, app: "texturepacker", size: { w: image.width, h: image.height } },
          }
        : { framewidth: grid[0], frameheight: grid[1], margin, spacing };
      const atlas = new me.TextureAtlas(layout, image);
      const names =
        sheet?.frames.map(({ filename }) => filename) ??
        Object.keys(atlas.getAtlas()).filter((key) => /^\d+$/.test(key));
      return { atlas, names, animations: animationsOf(animations, sheet) };
    };
  },

  async font(loading, { url, options }) {
    if (options.size) {
      const family = loading.request("fontface", url);
      return () => ({ family, size: options.size });
    }
    const text = await readText(url);
    const pages = [...text.matchAll(/file="([^"]+)"/g)];
    if (pages.length !== 1) loading.unsupported("melonJS reads bitmap fonts of one page");
    const image = loading.request("image", beside(pages[0][1], url));
    // melonJS insists on a padding, which other readers take to be 0.
    const fontData = /padding=/.test(text) ? text : text.replace(/^info .*/m, "$& padding=0,0,0,0");
    return () => ({ font: loading.me.loader.getImage(image), fontData });
  },

  async model(loading, { url, staging }) {
    const name = loading.request(/\.glb$/i.test(url) ? "glb" : "gltf", url);
    return () => {
      const { nodes } = loading.me.loader.getGLTF(name);
      if (nodes.length !== 1) loading.unsupported("the adapter draws models of one primitive");
      return { primitive: nodes[0], staging };
    };
  },

  async map(loading, { url }) {
    await requestTiledFiles(loading, url);
    const name = loading.request("tmx", url);
    return () => ({ name, data: loading.me.loader.getTMX(name) });
  },

  async audio(loading, asset, name) {
    const clip = new Clip(loading, asset, name);
    return () => ({ clip });
  },
};

/**
 * @param {import("../host/types.js").BuildContext} context
 * @returns {Promise<Record<string, any>>} by the scenario's names
 */
export async function loadAssets(context) {
  const { engine: me, scene } = context;
  const loading = new Loading(context);
  /** @type {[string, () => object][]} */
  const makers = [];
  for (const [name, asset] of Object.entries(scene.assets)) {
    makers.push([name, await KINDS[asset.kind](loading, asset, name)]);
  }
  const resources = [...loading.resources.values()];
  if (scene.app.preload === false) await Promise.all(resources.map((resource) => me.loader.load(resource)));
  else await me.loader.preload(resources, undefined, false);
  return Object.fromEntries(makers.map(([name, make]) => [name, make()]));
}
