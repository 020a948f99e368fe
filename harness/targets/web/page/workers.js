// A worker runs this script too. Between frames the page sends it the time, and it answers once it has
// nothing left to do. Messages keep their order, so all that it had to say has arrived by then.

import { otherDrawing } from "./findings.js";
import { afterCall, afterConstruction, replaceMethod } from "./hooks.js";
import { ENDLESS_MS, endlessLoads } from "./load_queue.js";
import { runTask, settlesWithin } from "./tasks.js";

/** The key that marks a message as ours. */
const SIGNAL = "framegateSignal";

class WorkerLink {
  /**
   * @param {Worker} worker
   * @param {string} address
   */
  constructor(worker, address) {
    this.worker = worker;
    this.address = address;
    /** @type {MessageEvent[]} */
    this.held = [];
    this.started = false;
    this.busy = false; // It has not answered, and is not waited for until it does.
    this.syncedTo = -1;
    this.signal = () => {};
    worker.addEventListener("message", (event) => this.receive(event), true);
    // A script that cannot be loaded gives a plain event, and one that throws an ErrorEvent.
    worker.addEventListener("error", (event) => "message" in event || this.end());
  }

  /** @param {MessageEvent} event */
  receive(event) {
    const signal = event.data?.[SIGNAL];
    if (!event.isTrusted || (this.busy && !signal)) return;
    event.stopImmediatePropagation();
    if (!signal) {
      this.held.push(new MessageEvent("message", { data: event.data, ports: [...event.ports] }));
      return;
    }
    this.started = true;
    this.busy = false;
    if (event.data.drew) otherDrawing.inWorker = workerHasDrawn = true;
    if (signal === "closed") this.end();
    this.signal();
  }

  end() {
    workerLinks.delete(this.worker);
    this.signal();
  }

  async nextSignal() {
    const signal = new Promise((resolve) => (this.signal = () => resolve(undefined)));
    this.busy = !(await settlesWithin(signal, ENDLESS_MS));
    if (this.busy) endlessLoads.push(this.address);
  }

  /**
   * @param {number} time
   * @returns {Promise<boolean>} whether the page has heard from it
   */
  async sync(time) {
    const listening = () => workerLinks.has(this.worker) && !this.busy;
    if (listening() && !this.started) await this.nextSignal();
    if (listening() && this.syncedTo !== time) {
      this.worker.postMessage({ [SIGNAL]: "sync", time });
      this.syncedTo = time;
      await this.nextSignal();
    }
    const heard = this.held.length > 0;
    for (let event; (event = this.held.shift());) {
      await runTask([this.worker.dispatchEvent.bind(this.worker, event)]);
    }
    return heard;
  }
}

/** @type {Map<Worker, WorkerLink>} */
const workerLinks = new Map();
let workerHasDrawn = false;

/** Whether a worker has made a WebGL draw since the last call. */
export function takeWorkerDraws() {
  const drew = workerHasDrawn;
  workerHasDrawn = false;
  return drew;
}

/**
 * Brings every worker up to `time`, and passes on their messages.
 * @param {number} time
 * @returns {Promise<boolean>} whether there were any
 */
export async function syncWorkers(time) {
  let heard = false;
  for (const link of workerLinks.values()) heard = (await link.sync(time)) || heard;
  return heard;
}

/** Makes the next `syncWorkers` ask each worker, even if it has been told nothing new. */
export function distrustWorkers() {
  for (const link of workerLinks.values()) link.syncedTo = -1;
}

/** @param {import("./hooks.js").Scope} scope */
export function installWorkers(scope) {
  afterConstruction(scope, "Worker", (worker, address) => {
    workerLinks.set(worker, new WorkerLink(worker, String(address)));
  });
  afterCall(scope.Worker.prototype, "postMessage", (worker) => {
    const link = workerLinks.get(worker);
    if (link) link.syncedTo = -1;
  });
  afterCall(scope.Worker.prototype, "terminate", (worker) => {
    workerLinks.get(worker)?.held.splice(0);
    workerLinks.get(worker)?.end();
  });
  // A service worker would answer requests from its own cache, at its own pace.
  replaceMethod(scope.ServiceWorkerContainer?.prototype, "register", () => () => new Promise(() => {}));
}

/**
 * The worker's end of the link.
 * @param {import("./hooks.js").Scope} scope
 * @param {(time: number) => Promise<boolean>} catchUp resolves to whether the worker has drawn
 */
export function answerPage(scope, catchUp) {
  const post = scope.postMessage.bind(scope);
  scope.addEventListener("message", async (/** @type {MessageEvent} */ event) => {
    if (!event.data?.[SIGNAL]) return;
    event.stopImmediatePropagation();
    post({ [SIGNAL]: "idle", drew: await catchUp(event.data.time) });
  });
  afterCall(scope, "close", () => post({ [SIGNAL]: "closed" }));
  post({ [SIGNAL]: "started" });
}
