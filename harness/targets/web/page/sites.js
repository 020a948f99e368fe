// Call sites that V8's allocation sampler cannot give: the storage of typed arrays, links and uploads.

import { constructForPage } from "./hooks.js";

/** V8 keeps a typed array up to this size in its own heap, where the sampler sees it. */
const LARGEST_HEAP_STORAGE = 64;
const STACK_FRAMES = 16;
const OWN_SCRIPT = "framegate-probe.js";
const STORAGE_TYPES = /^(ArrayBuffer|(Big)?(Float|Int|Uint)\d+(Clamped)?Array)$/;

/** @typedef {{metric: string, stack: [string, string, number][], count: number, bytes: number}} Site */
/** @type {Map<string, Site> | undefined} Absent unless sites are wanted, since each costs a stack trace. */
let notedSites;
const v8Error = /** @type {any} */ (Error);

/** @returns {[string, string, number][]} the function, file and line of each of the page's frames */
function pageStack() {
  const { prepareStackTrace, stackTraceLimit } = v8Error;
  v8Error.stackTraceLimit = STACK_FRAMES;
  v8Error.prepareStackTrace = (/** @type {Error} */ _error, /** @type {any[]} */ frames) => frames;
  const frames = /** @type {any[]} */ (new v8Error().stack);
  Object.assign(v8Error, { prepareStackTrace, stackTraceLimit });
  return frames
    .filter((frame) => (frame.getScriptNameOrSourceURL() || OWN_SCRIPT) !== OWN_SCRIPT)
    .map((frame) => [frame.getFunctionName() ?? "", frame.getScriptNameOrSourceURL(), frame.getLineNumber()]);
}

/**
 * @param {string} metric
 * @param {number} bytes
 */
export function noteSite(metric, bytes) {
  if (!notedSites) return;
  const stack = pageStack();
  if (stack.length === 0) return;
  const key = metric + stack;
  const site = notedSites.get(key) ?? { metric, stack, count: 0, bytes: 0 };
  notedSites.set(key, site);
  site.count++;
  site.bytes += bytes;
}

/** Of 4 bytes each. See kLeastMarkBytes in allocation_sampler.cpp. */
const markElements = Array(1024).fill(0);
/** @type {unknown[]} Keeps the optimiser from leaving the mark out. */
const lastMark = [];

/** Makes a large object, which shows where a frame begins among the sampler's numbered objects. */
export function markFrame() {
  lastMark[0] = [...markElements];
}

export function takeSites() {
  const sites = [...(notedSites?.values() ?? [])];
  notedSites?.clear();
  return sites;
}

/**
 * @param {import("./hooks.js").Scope} scope
 * @param {string} name
 */
function watchStorageType(scope, name) {
  const Type = scope[name];
  const isBuffer = name === "ArrayBuffer";
  /** @type {(source: any) => any} */
  const Watched = function (source) {
    const made = constructForPage(Type, arguments, new.target === Watched ? Type : new.target);
    const isView =
      source instanceof scope.ArrayBuffer || source?.[Symbol.toStringTag] === "SharedArrayBuffer";
    if (!isView && (isBuffer || made.byteLength > LARGEST_HEAP_STORAGE))
      noteSite("allocations", made.byteLength);
    return made;
  };
  Object.setPrototypeOf(Watched, Object.getPrototypeOf(Type));
  Object.defineProperties(Watched, Object.getOwnPropertyDescriptors(Type));
  // Through `constructor`, methods such as `slice` and `map` make their results here too.
  scope[name] = Type.prototype.constructor = Watched;
}

/** @param {import("./hooks.js").Scope} scope */
export function installSites(scope) {
  notedSites ??= new Map();
  for (const name of Object.getOwnPropertyNames(scope)) {
    if (STORAGE_TYPES.test(name)) watchStorageType(scope, name);
  }
}
