// A browser wipes a canvas whenever it happens to show it. So every context is made to keep its picture, and
// the wipe that the page expects is done here, before its first drawing in each frame.

import { GL, enumerantName } from "./gl_formats.js";
import { unseenRead } from "./readback.js";

/** @typedef {HTMLCanvasElement | OffscreenCanvas} Canvas */

export class Surface {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {boolean} preserved whether the page itself asked to keep the picture
   */
  constructor(gl, preserved) {
    this.gl = gl;
    this.preserved = preserved;
    this.offscreen = false; // A framebuffer is bound for drawing.
    this.dueForWipe = false;
    this.unfinished = false;
    this.drewToCanvas = false;
  }

  beforeDrawing() {
    this.unfinished = true;
    if (this.offscreen) return;
    this.drewToCanvas = true;
    if (!this.dueForWipe) return;
    this.dueForWipe = false;
    this.wipe();
  }

  /** Each call here is undone, so that the page and the journal end with the state that they began with. */
  wipe() {
    const { gl } = this;
    const [color, colorMask, depth, depthMask, stencil, stencilMask, scissor] = [
      GL.COLOR_CLEAR_VALUE,
      GL.COLOR_WRITEMASK,
      GL.DEPTH_CLEAR_VALUE,
      GL.DEPTH_WRITEMASK,
      GL.STENCIL_CLEAR_VALUE,
      GL.STENCIL_WRITEMASK,
      GL.SCISSOR_TEST,
    ].map((name) => gl.getParameter(name));
    /** @type {(rgba: any, mask: any, far: number, writes: boolean, mark: number, markBits: number) => void} */
    const setClearState = (rgba, mask, far, writes, mark, markBits) => {
      gl.clearColor(rgba[0], rgba[1], rgba[2], rgba[3]);
      gl.colorMask(mask[0], mask[1], mask[2], mask[3]);
      gl.clearDepth(far);
      gl.depthMask(writes);
      gl.clearStencil(mark);
      gl.stencilMaskSeparate(GL.FRONT, markBits);
    };
    gl.disable(GL.SCISSOR_TEST);
    setClearState([0, 0, 0, 0], [true, true, true, true], 1, true, 0, ~0);
    gl.clear(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT);
    setClearState(color, colorMask, depth, depthMask, stencil, stencilMask);
    if (scissor) gl.enable(GL.SCISSOR_TEST);
  }

  /** Waits until the GPU has done what it was given. Chromium's `finish` does not wait; a read does. */
  finish() {
    if (!this.unfinished) return;
    this.unfinished = false;
    this.readingFrom(null, () => this.gl.readPixels(0, 0, 1, 1, GL.RGBA, GL.UNSIGNED_BYTE, onePixel));
  }

  /**
   * @param {WebGLFramebuffer | null} framebuffer
   * @param {() => void} read
   */
  readingFrom(framebuffer, read) {
    const { gl } = this;
    const isWebGl2 = gl.READ_FRAMEBUFFER !== undefined;
    const target = isWebGl2 ? GL.READ_FRAMEBUFFER : GL.FRAMEBUFFER;
    const before = gl.getParameter(isWebGl2 ? GL.READ_FRAMEBUFFER_BINDING : GL.FRAMEBUFFER_BINDING);
    const packBuffer = isWebGl2 && gl.getParameter(GL.PIXEL_PACK_BUFFER_BINDING);
    if (before !== framebuffer) gl.bindFramebuffer(target, framebuffer);
    if (packBuffer) gl.bindBuffer(GL.PIXEL_PACK_BUFFER, null);
    unseenRead(read);
    if (packBuffer) gl.bindBuffer(GL.PIXEL_PACK_BUFFER, packBuffer);
    if (before !== framebuffer) gl.bindFramebuffer(target, before);
  }

  /** The canvas as a PNG in a data URL. */
  canvasPicture() {
    const { canvas } = this.gl;
    return unseenRead(() =>
      "toDataURL" in canvas
        ? canvas.toDataURL()
        : pictureOf(canvas.width, canvas.height, (context) => context.drawImage(canvas, 0, 0)),
    );
  }

  /** What is being drawn into, as far as the viewport reaches. A multisampled target cannot be read. */
  targetPicture() {
    const { gl } = this;
    if (!this.offscreen || gl.getParameter(GL.SAMPLES) > 0) return this.canvasPicture();
    const [x, y, width, height] = gl.getParameter(GL.VIEWPORT);
    const image = new ImageData(Math.max(1, x + width), Math.max(1, y + height));
    this.readingFrom(gl.getParameter(GL.FRAMEBUFFER_BINDING), () => {
      const isFloat = /FLOAT/.test(enumerantName(gl.getParameter(GL.IMPLEMENTATION_COLOR_READ_TYPE)));
      const pixels = new (isFloat ? Float32Array : Uint8Array)(image.data.length);
      gl.readPixels(0, 0, image.width, image.height, GL.RGBA, isFloat ? GL.FLOAT : GL.UNSIGNED_BYTE, pixels);
      const rowLength = 4 * image.width;
      for (let row = 0; row < image.height; row++) {
        const values = pixels.subarray(row * rowLength, (row + 1) * rowLength);
        image.data.set(
          isFloat ? values.map((value) => value * 255) : values,
          (image.height - 1 - row) * rowLength,
        );
      }
    });
    return pictureOf(image.width, image.height, (context) => context.putImageData(image, 0, 0));
  }
}

const onePixel = new Uint8Array(4);

/**
 * @param {number} width
 * @param {number} height
 * @param {(context: CanvasRenderingContext2D) => void} paint
 */
function pictureOf(width, height, paint) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  paint(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")));
  return canvas.toDataURL();
}

/** @type {Map<object, Surface>} By context. */
export const surfaces = new Map();
/** @type {WeakMap<Canvas, HTMLCanvasElement>} The element that shows an OffscreenCanvas. */
export const placeholders = new WeakMap();

/** @param {Surface} surface */
export function elementOf({ gl: { canvas } }) {
  return "isConnected" in canvas ? canvas : placeholders.get(canvas);
}

/** The game's canvas: one that is drawn to before one that is not, then one in the page, then the largest. */
export function mainSurface() {
  /** @param {Surface} surface */
  const merits = (surface) => {
    const { width, height } = surface.gl.canvas;
    return [Number(surface.drewToCanvas), Number(elementOf(surface)?.isConnected ?? false), width * height];
  };
  /** @type {(a: Surface, b: Surface) => number} */
  const betterFirst = (a, b) =>
    merits(b)
      .map((merit, index) => merit - merits(a)[index])
      .find(Boolean) ?? 0;
  return [...surfaces.values()]
    .filter(({ gl }) => !gl.isContextLost())
    .sort(betterFirst)
    .at(0);
}
