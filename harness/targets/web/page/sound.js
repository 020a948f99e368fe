// Sound is muted, but games wait for it to load and to end.

import { afterAssignment, afterCall, afterConstruction, replaceMethod } from "./hooks.js";
import { firstEvent, inOrder, waitFor } from "./load_queue.js";

/** @param {HTMLMediaElement} media */
const hasSource = (media) => Boolean(media.src || media.querySelector("source"));

/** @param {import("./hooks.js").Scope} scope */
function trackMediaElements(scope) {
  /** @param {HTMLMediaElement} media */
  const waitForMedia = (media) => {
    if (media.preload === "none" || !hasSource(media)) return;
    waitFor(media.src, firstEvent(media, ["canplaythrough", "error"]));
  };
  afterAssignment(scope.HTMLMediaElement.prototype, "src", waitForMedia);
  afterCall(scope.HTMLMediaElement.prototype, "load", waitForMedia);
  afterConstruction(scope, "Audio", waitForMedia);
  replaceMethod(
    scope.HTMLMediaElement.prototype,
    "play",
    (real) =>
      function () {
        return hasSource(this) ? inOrder(this.src, real.call(this)) : real.call(this);
      },
  );
}

/**
 * A source in a live context is never really started, so that it ends by the page's clock.
 * @param {import("./hooks.js").Scope} scope
 */
function endSourcesOnTime(scope) {
  const { setTimeout, clearTimeout } = scope;
  /** @type {WeakMap<object, {timer: number, ended: boolean}>} */
  const started = new WeakMap();
  /** @type {(source: any, seconds: number, unlessLooping: boolean) => number} */
  const endAt = (source, seconds, unlessLooping) => {
    const end = () => {
      const state = started.get(source);
      if (!state || state.ended || (unlessLooping && source.loop)) return;
      state.ended = true;
      source.dispatchEvent(new scope.Event("ended"));
    };
    return setTimeout(end, Math.ceil(1000 * (seconds - source.context.currentTime)));
  };

  for (const { prototype } of [scope.AudioScheduledSourceNode, scope.AudioBufferSourceNode]) {
    replaceMethod(
      prototype,
      "start",
      (real) =>
        function (when = 0, offset = 0, duration = undefined) {
          if (!(this.context instanceof scope.AudioContext)) return real.apply(this, arguments);
          started.set(this, { timer: 0, ended: false });
          if (!this.buffer) return;
          const length = Math.min(duration ?? Infinity, this.loop ? Infinity : this.buffer.duration - offset);
          const end = Math.max(when, this.context.currentTime) + length / this.playbackRate.value;
          if (Number.isFinite(end)) endAt(this, end, duration === undefined);
        },
    );
  }
  replaceMethod(
    scope.AudioScheduledSourceNode.prototype,
    "stop",
    (real) =>
      function (when = 0) {
        const state = started.get(this);
        if (!state) return real.call(this, when);
        clearTimeout(state.timer); // Only the last call counts.
        state.timer = endAt(this, when, false);
      },
  );
}

/** @param {import("./hooks.js").Scope} scope */
export function installSound(scope) {
  if (!scope.document) return;
  trackMediaElements(scope);
  endSourcesOnTime(scope);
  // A new context starts in another process.
  afterConstruction(scope, "AudioContext", (context) => void context.resume().catch(() => {}));
  replaceMethod(
    scope.BaseAudioContext.prototype,
    "decodeAudioData",
    (real) =>
      function (bytes, onDecoded, onError) {
        const decoding = inOrder("decodeAudioData", real.call(this, bytes));
        if (onDecoded || onError) decoding.then(onDecoded, onError);
        return decoding;
      },
  );
}
