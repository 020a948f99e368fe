// Reads the JSON that TexturePacker and Aseprite write.

import { beside, readText } from "./files.js";

const DEFAULT_FRAME_MS = 100;

/** @typedef {{imageUrl: string, meta: any, frames: any[], animations: Record<string, string[]>}} Sheet */

/**
 * @param {string} url
 * @param {(what: string) => never} unsupported
 * @returns {Promise<Sheet>} with its frames as a list, each with a `filename`
 */
export async function readSheet(url, unsupported) {
  const { frames, meta, textures, animations = {} } = JSON.parse(await readText(url));
  if (textures || meta.related_multi_packs) unsupported("the adapter reads no atlas of several pages");
  return {
    imageUrl: beside(meta.image, url),
    meta,
    frames: Array.isArray(frames)
      ? frames
      : Object.entries(frames).map(([filename, frame]) => ({ filename, ...frame })),
    animations,
  };
}

/**
 * @param {{from: number, to: number, direction?: string, repeat?: string}} tag
 * @returns {{frames: number[], loop: boolean}}
 */
function playTag({ from, to, direction = "forward", repeat }) {
  const run = Array.from({ length: to - from + 1 }, (_, index) => from + index);
  if (direction.includes("reverse")) run.reverse();
  const bounces = direction.includes("pingpong");
  const passes = Number(repeat ?? 0);
  if (passes === 0) return { frames: bounces ? [...run, ...run.slice(1, -1).reverse()] : run, loop: true };
  const frames = [...run];
  for (let pass = 1; pass < passes; pass++) frames.push(...(bounces ? run.reverse().slice(1) : run));
  return { frames, loop: false };
}

/**
 * @param {Record<string, any>} written the scenario's own animations
 * @param {Sheet} [sheet] none for a grid
 * @returns {Record<string, {steps: {index: number, ms: number}[], loop: boolean}>}
 */
export function animationsOf(written, sheet) {
  const frames = sheet?.frames ?? [];
  const all = [
    ...Object.entries(sheet?.animations ?? {}).map(([name, steps]) => [name, { frames: steps }]),
    ...(sheet?.meta.frameTags ?? []).map((/** @type {any} */ tag) => [tag.name, playTag(tag)]),
    ...Object.entries(written),
  ];
  const timed = all.map(([name, { frames: steps, frameMs, loop = true }]) => {
    /** @param {string | number} step */
    const withTime = (step) => {
      const index = typeof step === "number" ? step : frames.findIndex(({ filename }) => filename === step);
      return { index, ms: frameMs ?? frames[index]?.duration ?? DEFAULT_FRAME_MS };
    };
    return [name, { steps: steps.map(withTime), loop }];
  });
  return Object.fromEntries(timed);
}
