// Real time and real turns of the event loop, taken before the page's own are replaced.

export const realNow = performance.now.bind(performance);
const realSetTimeout = setTimeout.bind(globalThis);
const realClearTimeout = clearTimeout.bind(globalThis);
const realRequestFrame = globalThis.requestAnimationFrame?.bind(globalThis);
const turns = new MessageChannel();
turns.port1.start();
const onNextTurn = turns.port1.addEventListener.bind(turns.port1, "message");
const startTurn = turns.port2.postMessage.bind(turns.port2, null);

/**
 * Runs `steps` in one new task. Each is a listener of its own, so that the browser runs promise callbacks
 * after each, and reports what it throws, exactly as it does for animation callbacks.
 * @param {(() => void)[]} steps
 * @returns {Promise<void>}
 */
export function runTask(steps = []) {
  return new Promise((resolve) => {
    for (const step of [...steps, () => resolve()]) onNextTurn(step, { once: true });
    startTurn();
  });
}

/**
 * Whether `promise` settles within some real time.
 * @param {Promise<unknown>} promise
 * @param {number} ms
 * @returns {Promise<boolean>}
 */
export function settlesWithin(promise, ms) {
  return new Promise((resolve) => {
    const timer = realSetTimeout(() => resolve(false), ms);
    promise.then(() => {
      realClearTimeout(timer);
      resolve(true);
    });
  });
}

/**
 * Waits until the browser has laid out the page, and has told its observers and resize listeners.
 * @returns {Promise<void>}
 */
export function realRendering() {
  return new Promise((resolve) => realRequestFrame(() => realRequestFrame(() => resolve())));
}
