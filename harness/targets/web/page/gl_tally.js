import { changesInFrame, contextOf, memoryMetrics } from "./gl_objects.js";
import { discardJournal, replayJournal } from "./gl_journal.js";
import { stateWords } from "./gl_state.js";

/** What has been done since the last frame ended. */
class Tally {
  counts = {
    drawCalls: 0,
    vertices: 0,
    instances: 0,
    programLinks: 0,
    textureUploads: 0,
    textureUploadBytes: 0,
    bufferUploads: 0,
    bufferUploadBytes: 0,
  };
  listsDraws = false;
  /** @type {Map<string, number>} Numbers each different text. */
  words = new Map();
  /** @type {number[]} For each draw: its call, primitive, vertices, then the words of its state. */
  draws = [];
  /** @type {Set<import("./gl_objects.js").Context>} */
  cleared = new Set();

  /** @param {string} text */
  numberOf(text) {
    if (!this.words.has(text)) this.words.set(text, this.words.size);
    return /** @type {number} */ (this.words.get(text));
  }
}

export let tally = new Tally();
/** Milliseconds spent inside calls. A typed array, so that adding to it allocates nothing. */
export const callMs = new Float64Array(2);
export const LINK_MS = 0;
export const UPLOAD_MS = 1;

/**
 * @param {object} gl
 * @param {string} call
 * @param {number} primitive
 * @param {number} vertices over all instances
 * @param {number} instances 0 for a call that is not instanced
 */
export function countDraw(gl, call, primitive, vertices, instances) {
  tally.counts.drawCalls++;
  tally.counts.vertices += vertices;
  tally.counts.instances += instances;
  if (!tally.listsDraws) return;
  tally.draws.push(tally.numberOf(call), primitive, vertices);
  for (const words of stateWords(contextOf(gl))) tally.draws.push(tally.numberOf(words));
}

/** @param {object} gl */
export function countClear(gl) {
  contextOf(gl).clears++;
  tally.cleared.add(contextOf(gl));
}

/** In place of `takeTally`, where only the number of draws matters from now on. */
export function takeDrawCount() {
  return discardJournal(countDraw);
}

/** @param {boolean} listsDraws whether the state of each draw is wanted, which is most of the work */
export function takeTally(listsDraws) {
  tally.listsDraws = listsDraws;
  replayJournal();
  const { counts, words, draws, cleared } = tally;
  const [linkMs, uploadMs] = callMs;
  tally = new Tally();
  callMs.fill(0);
  changesInFrame.clear();
  for (const context of cleared) context.clears = 0;
  return { metrics: { ...counts, ...memoryMetrics() }, words: [...words.keys()], draws, linkMs, uploadMs };
}
