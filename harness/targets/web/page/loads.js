// What a page waits for through a promise or a callback, each joined to the load queue.

import { afterCall, replaceGetter, replaceMethod } from "./hooks.js";
import { Load, firstEvent, inOrder, waitFor } from "./load_queue.js";
import { realRendering } from "./tasks.js";

/** Methods that return a promise, by the path to their owner. */
const PROMISING_METHODS = {
  self: ["fetch", "createImageBitmap"],
  WebAssembly: ["compile", "compileStreaming", "instantiate", "instantiateStreaming"],
  "Response.prototype": ["arrayBuffer", "blob", "bytes", "formData", "json", "text"],
  "Blob.prototype": ["arrayBuffer", "bytes", "text"],
  "HTMLImageElement.prototype": ["decode"],
  "ImageDecoder.prototype": ["decode"],
  "OffscreenCanvas.prototype": ["convertToBlob"],
  "FontFace.prototype": ["load"],
  "document.fonts": ["load"],
  "AudioContext.prototype": ["close", "resume", "suspend"],
  "OfflineAudioContext.prototype": ["startRendering"],
  "Worklet.prototype": ["addModule"],
  "SubtleCrypto.prototype": [
    "decrypt",
    "deriveBits",
    "deriveKey",
    "digest",
    "encrypt",
    "exportKey",
    "generateKey",
    "importKey",
    "sign",
    "verify",
  ],
  "CacheStorage.prototype": ["delete", "has", "keys", "match", "open"],
  "Cache.prototype": ["add", "addAll", "delete", "keys", "match", "matchAll", "put"],
  "IDBFactory.prototype": ["databases"],
  "StorageManager.prototype": ["estimate", "getDirectory", "persist", "persisted"],
  "FileSystemDirectoryHandle.prototype": ["getDirectoryHandle", "getFileHandle", "removeEntry"],
  "FileSystemFileHandle.prototype": ["createWritable", "getFile"],
};

/** @param {import("./hooks.js").Scope} scope */
function trackPromises(scope) {
  for (const [path, names] of Object.entries(PROMISING_METHODS)) {
    const owner = path.split(".").reduce((object, key) => object?.[key], scope);
    for (const name of names) {
      replaceMethod(
        owner,
        name,
        (real) =>
          function (...parameters) {
            const subject = name === "fetch" ? (parameters[0]?.url ?? parameters[0]) : this?.url;
            return inOrder(String(subject || name), real.apply(this, parameters));
          },
      );
    }
  }
  // The response may come of loads that have not begun yet, so these join the queue only once they have it.
  for (const name of ["compileStreaming", "instantiateStreaming"]) {
    replaceMethod(
      scope.WebAssembly,
      name,
      (queued) =>
        async (response, ...rest) =>
          queued.call(scope.WebAssembly, await response, ...rest),
    );
  }
}

/**
 * A body that is read piece by piece may feed an older load, so its pieces cannot wait their turn.
 * @param {import("./hooks.js").Scope} scope
 */
function trackStreams(scope) {
  const bodies = new WeakSet();
  replaceGetter(scope.Response.prototype, "body", (response, realGet) => {
    const body = realGet.call(response);
    if (body) bodies.add(body);
    return body;
  });
  for (const name of ["getReader", "pipeThrough"]) {
    replaceMethod(
      scope.ReadableStream.prototype,
      name,
      (real) =>
        function (...parameters) {
          const result = real.apply(this, parameters);
          if (bodies.has(this)) bodies.add(result);
          return result;
        },
    );
  }
  replaceMethod(
    scope.ReadableStreamDefaultReader.prototype,
    "read",
    (real) =>
      function () {
        const piece = real.call(this);
        if (bodies.has(this)) waitFor("a response body", piece);
        return piece;
      },
  );
}

/** @param {import("./hooks.js").Scope} scope */
function trackDatabases(scope) {
  /** @param {string[]} endings */
  const ending = (endings) => (/** @type {Function} */ real) =>
    /** @this {any} @param {any[]} parameters */
    function (...parameters) {
      const request = real.apply(this, parameters);
      waitFor("IndexedDB", firstEvent(request, endings));
      return request;
    };
  replaceMethod(scope.IDBFactory.prototype, "open", ending(["success", "error", "blocked"]));
  replaceMethod(scope.IDBFactory.prototype, "deleteDatabase", ending(["success", "error", "blocked"]));
  replaceMethod(scope.IDBDatabase.prototype, "transaction", ending(["complete", "abort"]));
}

/** @param {import("./hooks.js").Scope} scope */
function trackElements(scope) {
  replaceMethod(
    scope.HTMLCanvasElement.prototype,
    "toBlob",
    (real) =>
      function (callback, ...format) {
        const load = new Load("toBlob");
        try {
          real.call(this, (/** @type {Blob} */ blob) => load.finish([() => callback(blob)]), ...format);
        } catch (error) {
          load.finish();
          throw error;
        }
      },
  );
  for (const name of ["ResizeObserver", "IntersectionObserver"]) {
    afterCall(scope[name].prototype, "observe", () => waitFor(name, realRendering()));
  }
}

/** @param {import("./hooks.js").Scope} scope */
export function installLoads(scope) {
  trackPromises(scope);
  trackStreams(scope);
  trackDatabases(scope);
  if (scope.document) trackElements(scope);
}
