// Links and uniforms.

import { GL, enumerantName } from "./gl_formats.js";
import { journaled, keepNumbers, keptNumbers } from "./gl_journal.js";
import { liveObjects, programOf } from "./gl_objects.js";
import { LINK_MS, callMs, tally } from "./gl_tally.js";
import { afterCall, callForPage, replaceMethod } from "./hooks.js";
import { noteSite } from "./sites.js";
import { realNow } from "./tasks.js";

/** A uniform with more numbers than a matrix is given as a hash. */
const MOST_SPELLED_NUMBERS = 16;
const UNIFORM_SETTER = /^uniform(Matrix)?(\d)(?:x(\d))?(?:f|i|ui)(v?)$/;

/** @type {WeakMap<object, {program: object, name: string, element: number}>} */
const uniformLocations = new WeakMap();

/** @param {string} typeName */
function samplerTarget(typeName) {
  if (typeName.includes("ARRAY")) return GL.TEXTURE_2D_ARRAY;
  if (typeName.includes("CUBE")) return GL.TEXTURE_CUBE_MAP;
  return typeName.includes("3D") ? GL.TEXTURE_3D : GL.TEXTURE_2D;
}

/**
 * @param {any} gl
 * @param {WebGLProgram} program
 */
function inputsOf(gl, program) {
  /** @type {import("./gl_objects.js").Sampler[]} */
  const samplers = [];
  for (let index = gl.getProgramParameter(program, GL.ACTIVE_UNIFORMS); index-- > 0;) {
    const { name, size, type } = gl.getActiveUniform(program, index);
    const typeName = enumerantName(type);
    if (!typeName.includes("SAMPLER")) continue;
    samplers.push({ name: name.replace(/\[0\]$/, ""), size, target: samplerTarget(typeName) });
  }
  const blocks = gl.uniformBlockBinding ? gl.getProgramParameter(program, GL.ACTIVE_UNIFORM_BLOCKS) : 0;
  return { samplers, blocks: new Array(blocks).fill(0), uniforms: new Map() };
}

const journalLink = journaled((_gl, program, inputs) => {
  tally.counts.programLinks++;
  liveObjects.programs.add(Object.assign(programOf(program), inputs));
});

/** @param {number[]} values */
function valueWords(values) {
  if (!values.some(Boolean)) return ""; // As GL starts them.
  if (values.length <= MOST_SPELLED_NUMBERS) return values.join(" ");
  let hash = 0x811c9dc5; // FNV-1a
  for (const bits of new Uint32Array(Float32Array.from(values).buffer)) {
    hash = Math.imul(hash ^ bits ^ (bits >>> 16), 0x01000193);
  }
  return `${values.length} numbers with hash ${(hash >>> 0).toString(16)}`;
}

/**
 * @param {object | null} location
 * @param {number} elementLength
 * @param {ArrayLike<number>} given
 */
function setUniform(location, elementLength, given) {
  const place = location && uniformLocations.get(location);
  if (!place) return;
  const { uniforms } = programOf(place.program);
  const values = uniforms.get(place.name)?.values ?? [];
  for (let index = 0; index < given.length; index++) {
    values[place.element * elementLength + index] = Number(given[index]);
  }
  uniforms.set(place.name, { values, words: valueWords(values) });
}

/**
 * @param {any} prototype
 * @param {RegExpExecArray} setter a match of UNIFORM_SETTER
 */
function watchUniformSetter(prototype, [name, matrix, columns, rows = columns, takesList]) {
  const length = Number(columns) * (matrix ? Number(rows) : 1);
  if (!takesList) {
    const meaning = journaled((_gl, location, ...values) =>
      setUniform(location, length, values.slice(0, length)),
    );
    afterCall(prototype, name, meaning);
    return;
  }
  const journalList = journaled((_gl, location, start, count) =>
    setUniform(location, length, keptNumbers(start, count)),
  );
  /** @type {import("./hooks.js").Observer} */
  const copyList = (gl, location, list, first = 0, given = 0) => {
    const count = given || (list.length ?? 0) - first;
    if (count > 0) journalList(gl, location, keepNumbers(list, first, count), count);
  };
  /** @type {import("./hooks.js").Observer} */
  const copyMatrix = (gl, location, _transpose, list, first, given) =>
    copyList(gl, location, list, first, given);
  afterCall(prototype, name, matrix ? copyMatrix : copyList);
}

/** @param {any} prototype of a WebGL context */
export function watchPrograms(prototype) {
  replaceMethod(
    prototype,
    "linkProgram",
    (real) =>
      function (program) {
        const start = realNow();
        real.call(this, program);
        // Asking waits for the link, so a page that polls for it gets the same answer in every run.
        const linked = this.getProgramParameter(program, GL.LINK_STATUS);
        callMs[LINK_MS] += realNow() - start;
        noteSite("programLinks", 0);
        journalLink(this, program, linked ? inputsOf(this, program) : {});
      },
  );
  replaceMethod(
    prototype,
    "compileShader",
    (real) =>
      function (shader) {
        const start = realNow();
        real.call(this, shader);
        this.getShaderParameter(shader, GL.COMPILE_STATUS);
        callMs[LINK_MS] += realNow() - start;
      },
  );
  replaceMethod(
    prototype,
    "getUniformLocation",
    (real) =>
      function (program, fullName) {
        const location = callForPage(real, this, arguments);
        const [, name, element = 0] = /^(.*?)(?:\[(\d+)\])?$/.exec(fullName) ?? [];
        if (location) uniformLocations.set(location, { program, name, element: Number(element) });
        return location;
      },
  );
  for (const name of Object.keys(prototype)) {
    const setter = UNIFORM_SETTER.exec(name);
    if (setter) watchUniformSetter(prototype, setter);
  }
}
