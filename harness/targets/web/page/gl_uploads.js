// Uploads, and the memory that textures and render targets hold.

import { GL, pixelBytes, sourceSize, storedPixelBytes } from "./gl_formats.js";
import { journaled } from "./gl_journal.js";
import { boundTexture, contextOf, liveObjects } from "./gl_objects.js";
import { UPLOAD_MS, callMs, tally } from "./gl_tally.js";
import { afterCall, replaceMethod } from "./hooks.js";
import { noteSite } from "./sites.js";
import { realNow } from "./tasks.js";

/**
 * @param {object} gl
 * @param {number} target
 * @param {number} level
 * @param {number} bytes
 */
function defineImage(gl, target, level, bytes) {
  const texture = boundTexture(gl, target);
  if (!texture) return;
  texture.images.set(`${target}/${level}`, bytes);
  liveObjects.textures.add(texture);
}

const journalImage = journaled(defineImage);

const journalTextureUpload = journaled((gl, target, bytes) => {
  tally.counts.textureUploads++;
  tally.counts.textureUploadBytes += bytes;
  boundTexture(gl, target)?.noteChange();
});

const journalBufferUpload = journaled((gl, target, bytes) => {
  tally.counts.bufferUploads++;
  tally.counts.bufferUploadBytes += bytes;
  contextOf(gl).bound.get(target)?.noteChange();
});

/**
 * Bytes in a buffer or view, or in the part of it that WebGL 2's last two parameters select.
 * @param {any} data
 */
function dataBytes(data, first = 0, count = 0) {
  if (typeof data === "number") return data; // A size, where the data comes from a buffer.
  const elementBytes = data.BYTES_PER_ELEMENT ?? 1;
  return count ? count * elementBytes : data.byteLength - first * elementBytes;
}

/**
 * @param {any} source
 * @param {number} format
 * @param {number} type
 */
function sourceBytes(source, format, type) {
  const [width, height] = sourceSize(source);
  return width * height * pixelBytes(format, type);
}

/** @type {Record<string, (p: IArguments) => [bytes: number, data: unknown]>} From a call's parameters. */
const TEXTURE_UPLOADS = {
  texImage2D: (p) =>
    p.length === 6 ? [sourceBytes(p[5], p[3], p[4]), p[5]] : [p[3] * p[4] * pixelBytes(p[6], p[7]), p[8]],
  texSubImage2D: (p) =>
    p.length === 7 ? [sourceBytes(p[6], p[4], p[5]), p[6]] : [p[4] * p[5] * pixelBytes(p[6], p[7]), p[8]],
  texImage3D: (p) => [p[3] * p[4] * p[5] * pixelBytes(p[7], p[8]), p[9]],
  texSubImage3D: (p) => [p[5] * p[6] * p[7] * pixelBytes(p[8], p[9]), p[10]],
  compressedTexImage2D: (p) => [dataBytes(p[6], p[7], p[8]), p[6]],
  compressedTexSubImage2D: (p) => [dataBytes(p[7], p[8], p[9]), p[7]],
  compressedTexImage3D: (p) => [dataBytes(p[7], p[8], p[9]), p[7]],
  compressedTexSubImage3D: (p) => [dataBytes(p[9], p[10], p[11]), p[9]],
};

/** @type {import("./gl_journal.js").Meaning} */
function reserveLevels(gl, target, levels, format, width, height, layers = 1) {
  const faces = target === GL.TEXTURE_CUBE_MAP ? 6 : 1;
  for (let level = 0; level < levels; level++) {
    const pixels = Math.max(1, width >> level) * Math.max(1, height >> level) * layers * faces;
    defineImage(gl, target, level, pixels * storedPixelBytes(format));
  }
}

/** @type {import("./gl_journal.js").Meaning} */
function reserveRenderbuffer(gl, target, samples, format, width, height) {
  const bytes = width * height * Math.max(1, samples) * storedPixelBytes(format);
  contextOf(gl).bound.get(target)?.images.set("", bytes);
}

/** @type {Record<string, import("./gl_journal.js").Meaning>} */
const MEMORY_MEANINGS = {
  texStorage2D: reserveLevels,
  texStorage3D: reserveLevels,
  renderbufferStorageMultisample: reserveRenderbuffer,
  renderbufferStorage: (gl, target, format, width, height) =>
    reserveRenderbuffer(gl, target, 1, format, width, height, 1),
  copyTexSubImage2D: (gl, target) => boundTexture(gl, target)?.noteChange(),
  generateMipmap(gl, target) {
    const images = boundTexture(gl, target)?.images ?? new Map();
    // The smaller levels of each face hold a third as much as its largest, whatever they held before.
    for (const key of images.keys()) if (!key.endsWith("/0")) images.delete(key);
    defineImage(gl, target, 1, Math.floor([...images.values()].reduce((sum, bytes) => sum + bytes, 0) / 3));
  },
};

/**
 * Times a method, and tells `observer` of each call.
 * @param {any} prototype
 * @param {string} name
 * @param {(gl: object, parameters: IArguments) => void} observer
 */
function timeUpload(prototype, name, observer) {
  replaceMethod(
    prototype,
    name,
    (real) =>
      function () {
        const start = realNow();
        real.apply(this, arguments);
        callMs[UPLOAD_MS] += realNow() - start;
        observer(this, arguments);
      },
  );
}

/** @param {any} prototype of a WebGL context */
export function watchUploads(prototype) {
  for (const [name, measure] of Object.entries(TEXTURE_UPLOADS)) {
    timeUpload(prototype, name, (gl, p) => {
      const [bytes, data] = measure(p);
      if (!name.includes("Sub")) journalImage(gl, p[0], p[1], bytes);
      if (data === null || data === undefined) return;
      journalTextureUpload(gl, p[0], bytes);
      noteSite("textureUploads", bytes);
    });
  }
  timeUpload(prototype, "bufferData", (gl, p) => {
    if (p[1] && typeof p[1] === "object") journalBufferUpload(gl, p[0], dataBytes(p[1], p[3], p[4]));
  });
  timeUpload(prototype, "bufferSubData", (gl, p) =>
    journalBufferUpload(gl, p[0], dataBytes(p[2], p[3], p[4])),
  );
  afterCall(prototype, "copyTexImage2D", (gl, target, level, format, _x, _y, width, height) => {
    journalImage(gl, target, level, width * height * storedPixelBytes(format));
  });
  for (const [name, meaning] of Object.entries(MEMORY_MEANINGS))
    afterCall(prototype, name, journaled(meaning));
}
