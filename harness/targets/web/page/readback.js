// A pass that takes no pictures need not rasterize, unless the page looks at what it has drawn.

import { afterCall } from "./hooks.js";

export const readback = {
  /** Whether the page has done so. */
  seen: false,
  /** @type {WeakSet<object>} Those with a WebGL context. */
  canvases: new WeakSet(),
};

/**
 * Runs a read of the probe's own.
 * @template T
 * @param {() => T} read
 */
export function unseenRead(read) {
  const { seen } = readback;
  const result = read();
  readback.seen = seen;
  return result;
}

/** @param {import("./hooks.js").Scope} scope */
export function installReadback(scope) {
  /** @param {any} source */
  const note = (source) => void (readback.seen ||= readback.canvases.has(source));
  for (const { prototype } of [scope.WebGLRenderingContext, scope.WebGL2RenderingContext]) {
    for (const name of ["readPixels", "getBufferSubData", "getQueryParameter"]) {
      afterCall(prototype, name, (gl) => note(gl.canvas));
    }
  }
  for (const name of ["toDataURL", "toBlob"]) afterCall(scope.HTMLCanvasElement?.prototype, name, note);
  for (const name of ["convertToBlob", "transferToImageBitmap"]) {
    afterCall(scope.OffscreenCanvas.prototype, name, note);
  }
  for (const Flat of [scope.CanvasRenderingContext2D, scope.OffscreenCanvasRenderingContext2D]) {
    afterCall(Flat?.prototype, "drawImage", (_context, source) => note(source));
  }
  afterCall(scope, "createImageBitmap", (_scope, source) => note(source));
}
