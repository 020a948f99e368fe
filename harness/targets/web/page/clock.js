import { constructForPage, replaceGetter, replaceMethod } from "./hooks.js";
import { runTask } from "./tasks.js";

/** Not 0, which many games take for "not started". kStartMs in page_pass.cpp is the same. */
const START_MS = 1000;
const EPOCH_MS = Date.UTC(2024, 0, 1, 12);
/** HTML slows down timers that are nested deeper than this, so a chain of them cannot stop the clock. */
const FREE_NESTING = 5;
const NESTED_DELAY_MS = 4;
/** After so many reads of one instant the page is waiting for time to pass, and each read adds to it. */
const FREE_READS = 100_000;
const READ_MS = 2 ** -10;

/** @typedef {{due: number, nesting: number, interval?: number, run: () => void}} Timer */

let virtualNow = START_MS;
let readsOfInstant = 0;
let lastCallbackId = 0;
let timerNesting = 0;
/** @type {Map<number, Timer>} */
const timers = new Map();
/** @type {Map<number, FrameRequestCallback>} */
const frameCallbacks = new Map();

export function virtualTime() {
  return virtualNow;
}

function readClock() {
  if (++readsOfInstant > FREE_READS) virtualNow += READ_MS;
  return virtualNow;
}

/**
 * @param {Timer} timer
 * @param {number} delay
 */
function arm(timer, delay) {
  timer.due = virtualNow + (timerNesting > FREE_NESTING ? Math.max(delay, NESTED_DELAY_MS) : delay);
  timer.nesting = timerNesting + 1;
}

/**
 * @param {() => void} run
 * @param {number} delay
 * @param {number} [interval]
 */
function addTimer(run, delay, interval) {
  const timer = { due: 0, nesting: 0, interval, run };
  arm(timer, delay);
  timers.set(++lastCallbackId, timer);
  return lastCallbackId;
}

/**
 * The id of the timer to fire first, or 0 if none is due by `time`.
 * @param {number} time
 */
function firstDueTimer(time) {
  let first = 0;
  let firstDue = Infinity;
  timers.forEach(({ due }, id) => {
    if (due > time || due >= firstDue) return;
    first = id;
    firstDue = due;
  });
  return first;
}

/** When the next timer is due. */
export function nextTimerTime() {
  return timers.get(firstDueTimer(Infinity))?.due ?? Infinity;
}

/** @param {number} time */
function fireFirstTimer(time) {
  const id = firstDueTimer(time);
  const timer = timers.get(id);
  if (!timer) return;
  virtualNow = Math.max(virtualNow, timer.due);
  timerNesting = timer.nesting;
  if (timer.interval === undefined) timers.delete(id);
  else arm(timer, timer.interval);
  timer.run();
}

/**
 * Moves the clock to `time`, firing timers on the way.
 * @param {number} time
 * @returns {Promise<boolean>} whether any fired
 */
export async function advanceClock(time) {
  let fired = false;
  while (firstDueTimer(time)) {
    fired = true;
    await runTask([() => fireFirstTimer(time)]);
    timerNesting = 0;
  }
  if (time > virtualNow) readsOfInstant = 0;
  virtualNow = Math.max(virtualNow, time);
  return fired;
}

/** The animation callbacks that are waiting, as steps for `runTask`. */
export function frameSteps() {
  const time = virtualNow;
  return Array.from(frameCallbacks, ([id, callback]) => () => {
    if (frameCallbacks.delete(id)) callback(time);
  });
}

/** @param {import("./hooks.js").Scope} scope */
function installTimers(scope) {
  // The callbacks of a frame that has been removed or has navigated are in our lists, but must not run. A
  // frame's first, blank document may hand its window on to the next, so this is no flag.
  let documentsLeft = 0;
  scope.addEventListener("pagehide", (/** @type {Event} */ event) => event.isTrusted && documentsLeft++);
  /** @param {(time?: any) => void} run */
  const whileShown = (run) => {
    const before = documentsLeft;
    return (/** @type {unknown} */ time = undefined) => before === documentsLeft && run(time);
  };
  /** @param {boolean} repeats */
  const starter =
    (repeats) =>
    /** @type {(handler: any, delay: any, ...parameters: any[]) => number} */
    (handler, delay, ...parameters) => {
      const run = typeof handler === "function" ? handler : () => scope.eval(String(handler));
      const ms = Math.max(0, delay | 0);
      return addTimer(
        whileShown(() => run.apply(scope, parameters)),
        ms,
        repeats ? ms : undefined,
      );
    };
  const cancel = (/** @type {unknown} */ id) => void timers.delete(Number(id));
  scope.setTimeout = starter(false);
  scope.setInterval = starter(true);
  scope.clearTimeout = scope.clearInterval = cancel;

  replaceMethod(
    scope,
    "requestIdleCallback",
    () => (callback) =>
      addTimer(
        whileShown(() => callback(idleDeadline())),
        1,
      ),
  );
  replaceMethod(scope, "cancelIdleCallback", () => cancel);
  scope.requestAnimationFrame = (/** @type {FrameRequestCallback} */ callback) => {
    frameCallbacks.set(++lastCallbackId, whileShown(callback));
    return lastCallbackId;
  };
  scope.cancelAnimationFrame = (/** @type {number} */ id) => void frameCallbacks.delete(id);
  replaceMethod(scope, "webkitRequestAnimationFrame", () => scope.requestAnimationFrame);
  replaceMethod(scope, "webkitCancelAnimationFrame", () => scope.cancelAnimationFrame);
}

/**
 * The other built-ins that wait for a given time.
 * @param {import("./hooks.js").Scope} scope
 */
function installDelays(scope) {
  replaceMethod(scope.AbortSignal, "timeout", () => (ms) => {
    const controller = new scope.AbortController();
    addTimer(() => controller.abort(new scope.DOMException("signal timed out", "TimeoutError")), Number(ms));
    return controller.signal;
  });
  replaceMethod(
    scope.Scheduler?.prototype,
    "postTask",
    (real) =>
      async function (task, options) {
        if (options?.delay > 0)
          await new Promise((resolve) => addTimer(() => resolve(undefined), options.delay));
        return real.call(this, task, { ...options, delay: 0 });
      },
  );
}

/** An idle period that gets a millisecond shorter each time it is asked. */
function idleDeadline() {
  let left = 10;
  return { didTimeout: false, timeRemaining: () => Math.max(0, left--) };
}

/** @param {import("./hooks.js").Scope} scope */
function installDate(scope) {
  const now = () => Math.floor(EPOCH_MS + readClock());
  const RealDate = scope.Date;
  RealDate.now = now;
  scope.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (real, parameters, subclass) =>
      constructForPage(
        real,
        parameters.length > 0 ? parameters : [now()],
        subclass === scope.Date ? real : subclass,
      ),
  });
}

/** @param {import("./hooks.js").Scope} scope */
export function installClock(scope) {
  installTimers(scope);
  installDelays(scope);
  installDate(scope);
  scope.Performance.prototype.now = readClock;
  replaceGetter(scope.Performance.prototype, "timeOrigin", () => EPOCH_MS);
  replaceGetter(scope.Event.prototype, "timeStamp", virtualTime);
  replaceGetter(scope.AnimationTimeline?.prototype, "currentTime", virtualTime);
  replaceGetter(scope.BaseAudioContext?.prototype, "currentTime", (context, realGet) =>
    context instanceof scope.AudioContext ? (virtualNow - START_MS) / 1000 : realGet.call(context),
  );
}

/** @type {WeakSet<Animation>} */
const steppedAnimations = new WeakSet();

/**
 * Moves CSS animations and transitions by virtual time. The browser's own timeline is stopped.
 * @param {Document} page
 * @param {number} ms
 * @returns {boolean} whether one has ended, which the browser tells the page when it next renders
 */
export function stepAnimations(page, ms) {
  let ended = false;
  for (const animation of page.getAnimations()) {
    if (animation.playState !== "running") continue;
    const elapsed = steppedAnimations.has(animation) ? Number(animation.currentTime) : 0;
    steppedAnimations.add(animation);
    animation.currentTime = elapsed + ms * animation.playbackRate;
    ended ||= animation.playState !== "running";
  }
  return ended;
}
