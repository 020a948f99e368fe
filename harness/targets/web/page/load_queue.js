// Whatever the page waits for is queued here, and its outcome is handed over between frames, in the order in
// which it was asked for. So neither the speed of a load nor a race between two can change a run.

import { realNow, runTask, settlesWithin } from "./tasks.js";

/** A load that takes longer is taken to be endless, like a long poll. See kEndlessSeconds in traffic.cpp. */
export const ENDLESS_MS = 15_000;

export class Load {
  /** @param {string} label */
  constructor(label) {
    this.label = label;
    this.startedAt = realNow();
    this.abandoned = false;
    /** @type {(() => void)[] | undefined} What tells the page, once the outcome is known. */
    this.delivery = undefined;
    this.signal = () => {};
    this.finished = new Promise((resolve) => (this.signal = () => resolve(undefined)));
    loadQueue.push(this);
  }

  /** @param {(() => void)[]} delivery */
  finish(delivery = []) {
    if (this.delivery) return;
    this.delivery = delivery;
    this.signal();
    if (this.abandoned) loadQueue.push(this);
  }
}

/** @type {Load[]} */
const loadQueue = [];
/** @type {string[]} What was given up on. */
export const endlessLoads = [];

/**
 * Waits for the oldest load and tells the page of it.
 * @returns {Promise<boolean>} false if there was none
 */
export async function deliverOldestLoad() {
  const load = loadQueue[0];
  if (!load) return false;
  if (!load.delivery) await settlesWithin(load.finished, load.startedAt + ENDLESS_MS - realNow());
  loadQueue.shift();
  if (load.delivery) {
    await runTask(load.delivery.splice(0));
  } else {
    load.abandoned = true;
    endlessLoads.push(load.label);
  }
  return true;
}

/**
 * @param {string} label
 * @param {Promise<unknown>} promise
 */
export function inOrder(label, promise) {
  const load = new Load(label);
  return new Promise((resolve, reject) => {
    promise.then(
      (value) => load.finish([() => resolve(value)]),
      (error) => load.finish([() => reject(error)]),
    );
  });
}

/**
 * @param {EventTarget} target
 * @param {string[]} types
 */
export function firstEvent(target, types) {
  return new Promise((resolve) =>
    types.forEach((type) => target.addEventListener(type, resolve, { once: true })),
  );
}

/**
 * Makes the next frame wait for `promise`, which the page hears of at once.
 * @param {string} label
 * @param {Promise<unknown>} promise
 */
export function waitFor(label, promise) {
  const load = new Load(label);
  const finish = () => load.finish();
  promise.then(finish, finish);
}
