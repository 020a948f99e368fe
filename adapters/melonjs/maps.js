// Tiled maps.

import { beside, readText } from "../common/files.js";

/** @typedef {import("./game.js").MelonGame} MelonGame */
/**
 * What must be seen to before melonJS can read a map or tileset.
 * @typedef {object} Outline
 * @property {string[]} files that it refers to
 * @property {{compression: string, base64: string}[]} packed its compressed cells
 * @property {Record<string, any>[]} parts the attributes of each of its elements, the map's own first
 */

/** By Tiled's names. */
const COMPRESSIONS = { zlib: "deflate", gzip: "gzip" };

/** @type {Map<string, Uint32Array>} By their base64. melonJS wants them at once, and the browser takes time. */
const inflatedCells = new Map();

/**
 * @param {string} text
 * @returns {Outline}
 */
function outlineXml(text) {
  const root = new DOMParser().parseFromString(text, "text/xml");
  const parts = [...root.querySelectorAll("*")].map(({ attributes, tagName }) => ({
    ...Object.fromEntries([...attributes].map(({ name, value }) => [name, value])),
    isChunk: tagName === "chunk",
  }));
  const cells = root.querySelectorAll("data[compression]:not(:has(chunk)), data[compression] > chunk");
  return {
    files: [...root.querySelectorAll("[source]")].map((element) => element.getAttribute("source") ?? ""),
    packed: [...cells].map((element) => ({
      compression: element.closest("data")?.getAttribute("compression") ?? "",
      base64: element.textContent ?? "",
    })),
    parts,
  };
}

/**
 * @param {string} text
 * @returns {Outline}
 */
function outlineJson(text) {
  /** @type {Record<string, any>[]} */
  const parts = [];
  JSON.parse(text, (key, value) => {
    if (key === "chunks") for (const chunk of value) chunk.isChunk = true;
    if (value?.constructor === Object) parts.unshift(value);
    return value;
  });
  return {
    files: parts
      .flatMap(({ source, image }) => source || image || [])
      .filter((file) => typeof file === "string"),
    packed: parts.flatMap(({ compression, data, chunks = [{ data }] }) =>
      chunks.map((/** @type {any} */ chunk) => ({ compression, base64: chunk.data })),
    ),
    parts,
  };
}

/**
 * This is the work of melonJS's inflate plug-in.
 * @param {string} base64
 * @param {CompressionFormat} format
 */
async function inflate(base64, format) {
  const { readable, writable } = new DecompressionStream(format);
  const writer = writable.getWriter();
  writer.write(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
  writer.close();
  inflatedCells.set(base64.trim(), new Uint32Array(await new Response(readable).arrayBuffer()));
}

/**
 * melonJS finds a map's tilesets and images among what is loaded, by the stem of the file's name.
 * @param {import("./assets.js").Loading} loading
 * @param {string} url of a map or tileset
 */
export async function requestTiledFiles(loading, url) {
  const { me, unsupported } = loading;
  const text = await readText(url);
  const { files, packed, parts } = text.trimStart().startsWith("<") ? outlineXml(text) : outlineJson(text);

  if (parts.some(({ template }) => template)) unsupported("melonJS does not read object templates");
  const [map] = parts;
  /** @param {Record<string, any>} chunk */
  const liesOutside = ({ x, y, width, height }) =>
    x < 0 || y < 0 || +x + +width > +map.width || +y + +height > +map.height;
  if (parts.some((part) => part.isChunk && liesOutside(part)))
    unsupported("melonJS keeps no chunk that lies outside an infinite map's nominal size");

  me.TMXUtils.setInflateFunction((/** @type {string} */ base64) => inflatedCells.get(base64.trim()));
  for (const { compression, base64 } of packed.filter((cells) => cells.compression)) {
    const format = Reflect.get(COMPRESSIONS, compression);
    await inflate(
      base64,
      format ?? unsupported(`melonJS reads ${compression} layers only through a plug-in`),
    );
  }

  for (const file of files.map((written) => beside(written, url))) {
    const isTileset = /\.(tsx|tsj|json|xml)$/i.test(file);
    if (isTileset) await requestTiledFiles(loading, file);
    const type = isTileset ? "tsx" : "image";
    const name = decodeURIComponent(file.slice(file.lastIndexOf("/") + 1)).replace(/\.[^.]*$/, "");
    if ((loading.resources.get(`${type} ${name}`)?.src ?? file) !== file)
      unsupported(`melonJS cannot tell apart two of a map's files that are named ${name}`);
    loading.request(type, file, { name });
  }
}

/**
 * @param {any[]} layers
 * @param {string[]} paths such as "group/layer"
 * @returns {any[]} those that are named, in the groups that hold them
 */
function chooseLayers(layers, paths) {
  return layers.flatMap((layer) => {
    if (paths.includes(layer.name)) return [layer];
    const prefix = `${layer.name}/`;
    const inside = paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
    return layer.layers && inside.length > 0
      ? [{ ...layer, layers: chooseLayers(layer.layers, inside) }]
      : [];
  });
}

/**
 * @param {MelonGame} game
 * @param {import("../host/types.js").SceneNode} node
 */
export function makeMap({ me, kinds, assets }, { map, layers }) {
  const { name, data } = assets[map];
  // A scene's background is its own, and not its map's.
  const drawn = {
    ...data,
    backgroundcolor: undefined,
    layers: layers ? chooseLayers(data.layers, layers) : data.layers,
  };
  const container = new kinds.Container();
  // Its layers ask the world about the renderer as they are added, so they must wait for it.
  container.fill = () => new me.TMXTileMap(name, drawn).addTo(container, true, false);
  return container;
}
