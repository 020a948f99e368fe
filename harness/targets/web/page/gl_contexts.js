// Joins the probe to each context that a page makes, and watches its draws.

import { otherDrawing } from "./findings.js";
import { GL } from "./gl_formats.js";
import { journaled } from "./gl_journal.js";
import { watchPrograms } from "./gl_programs.js";
import { STATE_MEANINGS, beginContext } from "./gl_state.js";
import { Surface, placeholders, surfaces } from "./gl_surfaces.js";
import { countClear, countDraw } from "./gl_tally.js";
import { watchUploads } from "./gl_uploads.js";
import { afterCall, replaceMethod } from "./hooks.js";
import { readback } from "./readback.js";

export const drawing = {
  /** @type {((surface: Surface) => void) | undefined} */
  afterEachDraw: undefined,
  rasterizes: true,
};

/**
 * @param {ArrayLike<number>} list
 * @param {number} first
 * @param {number} length
 */
function sumOf(list, first, length) {
  let sum = 0;
  for (let index = 0; index < length; index++) sum += list[first + index];
  return sum;
}

/**
 * @param {ArrayLike<number>} counts
 * @param {number} firstCount
 * @param {ArrayLike<number>} copies
 * @param {number} firstCopies
 * @param {number} length
 */
function sumOfProducts(counts, firstCount, copies, firstCopies, length) {
  let sum = 0;
  for (let index = 0; index < length; index++)
    sum += counts[firstCount + index] * copies[firstCopies + index];
  return sum;
}

/** @typedef {(...parameters: any[]) => number} Figure of the parameters that follow the primitive */
/** @type {Record<string, {vertices: Figure, instances?: Figure}>} */
const DRAW_CALLS = {
  drawArrays: { vertices: (_first, count) => count },
  drawElements: { vertices: (count) => count },
  drawRangeElements: { vertices: (_start, _end, count) => count },
  drawArraysInstanced: {
    vertices: (_a, count, copies) => count * copies,
    instances: (_a, _b, copies) => copies,
  },
  drawElementsInstanced: {
    vertices: (count, _b, _c, copies) => count * copies,
    instances: (_a, _b, _c, copies) => copies,
  },
  multiDrawArrays: { vertices: (_a, _b, counts, first, length) => sumOf(counts, first, length) },
  multiDrawElements: { vertices: (counts, first, _c, _d, _e, length) => sumOf(counts, first, length) },
  multiDrawArraysInstanced: {
    vertices: (_a, _b, counts, first, copies, at, length) => sumOfProducts(counts, first, copies, at, length),
    instances: (_a, _b, _c, _d, copies, at, length) => sumOf(copies, at, length),
  },
  multiDrawElementsInstanced: {
    vertices: (counts, first, _c, _d, _e, copies, at, length) =>
      sumOfProducts(counts, first, copies, at, length),
    instances: (_a, _b, _c, _d, _e, copies, at, length) => sumOf(copies, at, length),
  },
};
const CLEAR_CALLS = [
  "clear",
  "clearBufferfv",
  "clearBufferiv",
  "clearBufferuiv",
  "clearBufferfi",
  "blitFramebuffer",
];
/** Extensions whose methods are those of WebGL 2 or of DRAW_CALLS, with the vendor as a suffix. */
const DRAWING_EXTENSIONS = /^(ANGLE_instanced_arrays|OES_vertex_array_object|WEBGL_multi_draw)$/i;

const journalDraw = journaled(countDraw);
const journalClear = journaled(countClear);
const journalContext = journaled(beginContext);

/**
 * @param {any} owner the prototype of a context, or an extension
 * @param {string} suffix
 * @param {object} [context] of the extension
 */
function watchCalls(owner, suffix, context) {
  for (const [name, meaning] of Object.entries(STATE_MEANINGS)) {
    const journal = journaled(meaning);
    afterCall(owner, name + suffix, context ? (_extension, a, b) => journal(context, a, b) : journal);
  }
  for (const [name, { vertices, instances }] of Object.entries(DRAW_CALLS)) {
    const call = name + suffix;
    replaceMethod(
      owner,
      call,
      (real) =>
        function (primitive, a, b, c, d, e, f, g, h) {
          const gl = context ?? this;
          const surface = surfaces.get(gl);
          if (drawing.rasterizes) {
            surface?.beforeDrawing();
            real.apply(this, arguments);
          }
          const copies = instances ? instances(a, b, c, d, e, f, g, h) | 0 : 0;
          journalDraw(gl, call, primitive | 0, vertices(a, b, c, d, e, f, g, h) | 0, copies);
          if (surface) drawing.afterEachDraw?.(surface);
        },
    );
  }
}

/** @param {any} prototype of a WebGL context */
function watchSurface(prototype) {
  for (const name of CLEAR_CALLS) {
    replaceMethod(
      prototype,
      name,
      (real) =>
        function () {
          if (!drawing.rasterizes) return;
          surfaces.get(this)?.beforeDrawing();
          real.apply(this, arguments);
          journalClear(this);
        },
    );
  }
  /** @type {import("./hooks.js").Observer} */
  const noteBinding = (gl) => {
    const surface = surfaces.get(gl);
    if (surface) surface.offscreen = gl.getParameter(GL.FRAMEBUFFER_BINDING) !== null;
  };
  afterCall(prototype, "bindFramebuffer", noteBinding);
  afterCall(prototype, "deleteFramebuffer", noteBinding);
  replaceMethod(
    prototype,
    "getContextAttributes",
    (real) =>
      function () {
        const attributes = real.call(this);
        return attributes && { ...attributes, preserveDrawingBuffer: surfaces.get(this)?.preserved };
      },
  );
}

/** @param {any} prototype of a WebGL context */
function watchExtensions(prototype) {
  const watched = new WeakSet();
  replaceMethod(
    prototype,
    "getExtension",
    (real) =>
      function (name) {
        const extension = real.call(this, name);
        if (extension && DRAWING_EXTENSIONS.test(name) && !watched.has(extension)) {
          watched.add(extension);
          watchCalls(extension, name.split("_")[0].toUpperCase(), this);
        }
        return extension;
      },
  );
}

/** @param {Function} real */
function contextMaker(real) {
  /** @type {(this: any, kind: string, options: any) => unknown} */
  return function (kind, options) {
    const element = placeholders.get(this) ?? this;
    if (placeholders.has(this) || !otherDrawing.canvasUses.has(element))
      otherDrawing.canvasUses.set(element, kind);
    if (kind === "webgpu") otherDrawing.askedForWebGpu = true;
    if (!/webgl/.test(kind)) return real.call(this, kind, options);
    // The rasterizer is software, which many engines refuse unless they are told otherwise.
    const overrides = {
      failIfMajorPerformanceCaveat: { value: false },
      preserveDrawingBuffer: { value: true },
    };
    const gl = real.call(this, kind, Object.create(Object(options), overrides));
    if (gl && !surfaces.has(gl)) {
      surfaces.set(gl, new Surface(gl, Boolean(options?.preserveDrawingBuffer)));
      readback.canvases.add(this);
      journalContext(gl, this.width, this.height);
    }
    return gl;
  };
}

/** @param {import("./hooks.js").Scope} scope */
export function installWebGl(scope) {
  for (const { prototype } of [scope.WebGLRenderingContext, scope.WebGL2RenderingContext]) {
    watchCalls(prototype, "");
    watchSurface(prototype);
    watchExtensions(prototype);
    watchPrograms(prototype);
    watchUploads(prototype);
  }
  replaceMethod(scope.HTMLCanvasElement?.prototype, "getContext", contextMaker);
  replaceMethod(scope.OffscreenCanvas.prototype, "getContext", contextMaker);
  replaceMethod(
    scope.HTMLCanvasElement?.prototype,
    "transferControlToOffscreen",
    (real) =>
      function () {
        const offscreen = real.call(this);
        placeholders.set(offscreen, this);
        otherDrawing.canvasUses.set(this, "transferred");
        return offscreen;
      },
  );
  // Without an adapter, an engine that can use either falls back to WebGL.
  replaceMethod(scope.GPU?.prototype, "requestAdapter", () => async () => {
    otherDrawing.askedForWebGpu = true;
    return null;
  });
}
