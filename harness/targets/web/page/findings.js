// How a page draws, above all when that is not with WebGL in a way that the probe can see.

import { mainSurface } from "./gl_surfaces.js";
import { endlessLoads } from "./load_queue.js";

const UNMASKED_RENDERER = 0x9246;

export const otherDrawing = {
  askedForWebGpu: false,
  inWorker: false,
  /** @type {WeakMap<object, string>} By canvas element: the kind of its context, or "transferred". */
  canvasUses: new WeakMap(),
};

/** @param {Document[]} pages */
export function findingsIn(pages) {
  const uses = pages.flatMap((page) =>
    Array.from(page.querySelectorAll("canvas"), (canvas) => otherDrawing.canvasUses.get(canvas)),
  );
  const frames = pages.flatMap((page) => [...page.querySelectorAll("iframe")]);
  const navigation = /** @type {any} */ (performance.getEntriesByType("navigation")[0]);
  const gl = mainSurface()?.gl;
  return {
    renderer: gl?.getExtension("WEBGL_debug_renderer_info") ? gl.getParameter(UNMASKED_RENDERER) : "",
    canvas2d: uses.includes("2d"),
    webGpu: otherDrawing.askedForWebGpu,
    inWorker: otherDrawing.inWorker || uses.includes("transferred"),
    foreignFrame: frames.some((frame) => !frame.contentDocument),
    status: navigation?.responseStatus ?? 0,
    endlessLoads,
  };
}
