// Libraries such as JSZip split long work into a chain of messages to their own window or port. The next frame
// waits for the end of the chain.

import { afterCall } from "./hooks.js";
import { endlessLoads } from "./load_queue.js";

/** A longer chain is a loop, and is left to run as it will. */
const MOST_LINKS = 10_000;

let sentMessage = false;
let chainLinks = 0;

/** Whether a chain has gone on since the last call. */
export function takeMessageNews() {
  if (!sentMessage || chainLinks > MOST_LINKS) return false;
  sentMessage = false;
  if (++chainLinks > MOST_LINKS) endlessLoads.push("a chain of messages");
  return true;
}

export function endMessageChain() {
  if (chainLinks <= MOST_LINKS) chainLinks = 0;
}

/** @param {import("./hooks.js").Scope} scope */
export function installMessages(scope) {
  const note = () => void (sentMessage = true);
  afterCall(scope.MessagePort.prototype, "postMessage", note);
  // A wrapper around a window's `postMessage` would become the sender of each message.
  if (scope.document) scope.addEventListener("message", note, true);
}
