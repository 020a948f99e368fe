// During a frame the page's WebGL calls are only written down, which is quick and allocates nothing. They
// are made sense of afterwards, when no clock is running and no allocation is being counted.

/** @typedef {(gl: any, a: any, b: any, c: any, d: any, e: any, f: any) => void} Meaning */

const ENTRY_LENGTH = 8;
/** @type {any[]} */
const journal = [];
let journalLength = 0;
/** Copies of arrays, which the page may change after the call. */
let journalNumbers = new Float64Array(4096);
let numbersLength = 0;

/**
 * @param {Meaning} meaning
 * @returns {import("./hooks.js").Observer} writes a call down, for `meaning` to be given it later
 */
export function journaled(meaning) {
  return (gl, a, b, c, d, e, f) => {
    const at = journalLength;
    journalLength += ENTRY_LENGTH;
    journal[at] = meaning;
    journal[at + 1] = gl;
    journal[at + 2] = a;
    journal[at + 3] = b;
    journal[at + 4] = c;
    journal[at + 5] = d;
    journal[at + 6] = e;
    journal[at + 7] = f;
  };
}

/**
 * @param {ArrayLike<number>} values
 * @param {number} first
 * @param {number} count
 * @returns {number} where the copy starts
 */
export function keepNumbers(values, first, count) {
  const start = numbersLength;
  numbersLength += count;
  if (numbersLength > journalNumbers.length) {
    const larger = new Float64Array(2 * numbersLength);
    larger.set(journalNumbers);
    journalNumbers = larger;
  }
  for (let index = 0; index < count; index++) journalNumbers[start + index] = values[first + index];
  return start;
}

/**
 * @param {number} start
 * @param {number} count
 */
export function keptNumbers(start, count) {
  return journalNumbers.subarray(start, start + count);
}

/**
 * Empties the journal without making sense of it.
 * @param {Meaning} meaning
 * @returns {number} how many calls had this meaning
 */
export function discardJournal(meaning) {
  let count = 0;
  for (let at = 0; at < journalLength; at += ENTRY_LENGTH) if (journal[at] === meaning) count++;
  emptyJournal();
  return count;
}

function emptyJournal() {
  journal.fill(undefined, 0, journalLength);
  journalLength = numbersLength = 0;
}

export function replayJournal() {
  for (let at = 0; at < journalLength; at += ENTRY_LENGTH) {
    journal[at](
      journal[at + 1],
      journal[at + 2],
      journal[at + 3],
      journal[at + 4],
      journal[at + 5],
      journal[at + 6],
      journal[at + 7],
    );
  }
  emptyJournal();
}
