// Loads whose outcome comes as events: images, XMLHttpRequest and FileReader.

import { afterAssignment, afterCall, afterConstruction, replaceMethod } from "./hooks.js";
import { Load } from "./load_queue.js";

/** @type {WeakMap<EventTarget, {load: Load, held: (() => void)[]}>} */
const eventLoads = new WeakMap();

/**
 * Starts a load whose outcome comes as events, in place of any earlier one of the same target.
 * @param {EventTarget} target
 * @param {string} label
 */
function beginEventLoad(target, label) {
  cancelEventLoad(target);
  eventLoads.set(target, { load: new Load(label), held: [] });
}

/** @param {EventTarget} target */
function cancelEventLoad(target) {
  const earlier = eventLoads.get(target);
  if (!earlier) return;
  earlier.held.length = 0;
  earlier.load.finish();
}

/**
 * Keeps an event from the page, to be sent again when its load's turn comes.
 * @param {any} event
 * @param {boolean} last
 */
function holdEvent(event, last) {
  const target = event.target;
  const pending = eventLoads.get(target);
  if (!event.isTrusted || !pending || pending.load.delivery) return;
  event.stopImmediatePropagation();
  const copy = new event.constructor(event.type, event);
  pending.held.push(() => target.dispatchEvent(copy));
  if (last) pending.load.finish(pending.held);
}

/**
 * Sends the events that are held for `target` now, ahead of their turn.
 * @param {EventTarget} target
 */
function releaseEvents(target) {
  for (const step of eventLoads.get(target)?.held.splice(0) ?? []) step();
}

/** @param {Event} event */
const holdImageEvent = (event) => holdEvent(event, true);

/** @param {import("./hooks.js").Scope} scope */
function trackImages(scope) {
  /** @type {HTMLImageElement[]} */
  const images = [];
  afterAssignment(scope.HTMLImageElement.prototype, "src", (image) => {
    if (image.loading === "lazy" || !image.ownerDocument.defaultView) return;
    for (const type of ["load", "error"]) image.addEventListener(type, holdImageEvent, true);
    beginEventLoad(image, image.src);
    if (scope.document.readyState !== "complete") images.push(image);
  });
  // The window's load event promises that the images asked for so far have had theirs.
  scope.addEventListener("load", () => images.splice(0).forEach((image) => releaseEvents(image)));
}

/**
 * XMLHttpRequest and FileReader, which end with the same events.
 * @param {import("./hooks.js").Scope} scope
 */
function trackReaders(scope) {
  /** @param {any} event */
  const holdLastEvents = (event) => {
    if (event.target.readyState === event.target.DONE) holdEvent(event, event.type === "loadend");
  };
  for (const name of ["XMLHttpRequest", "FileReader"]) {
    afterConstruction(scope, name, (reader) => {
      for (const type of ["readystatechange", "load", "error", "timeout", "loadend"]) {
        reader.addEventListener(type, holdLastEvents, true);
      }
    });
    replaceMethod(
      scope[name].prototype,
      "abort",
      (real) =>
        function () {
          cancelEventLoad(this);
          real.call(this);
        },
    );
  }
  const addresses = new WeakMap();
  afterCall(scope.XMLHttpRequest.prototype, "open", (request, _method, address) => {
    cancelEventLoad(request);
    addresses.set(request, String(address));
  });
  afterCall(scope.XMLHttpRequest.prototype, "send", (request) => {
    if (request.readyState !== request.DONE) beginEventLoad(request, addresses.get(request));
  });
  for (const name of ["readAsArrayBuffer", "readAsBinaryString", "readAsDataURL", "readAsText"]) {
    afterCall(scope.FileReader.prototype, name, (reader) => beginEventLoad(reader, name));
  }
}

/** @param {import("./hooks.js").Scope} scope */
export function installEventLoads(scope) {
  trackReaders(scope);
  if (scope.document) trackImages(scope);
}
