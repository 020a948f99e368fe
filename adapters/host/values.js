// The values that an action gives a property, from one call to the next. They are the reference engine's:
// see harness/scene/assignment.cpp and engine/core/random.hpp.

const PAIRS = ["anchor", "scale", "velocity"];

/** SplitMix64. */
export class Random {
  /** @param {number} seed */
  constructor(seed) {
    this.state = BigInt(seed);
  }

  next() {
    let mixed = (this.state = BigInt.asUintN(64, this.state + 0x9e3779b97f4a7c15n));
    mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
    mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
    return mixed ^ (mixed >> 31n);
  }

  /**
   * @param {number} low
   * @param {number} high
   */
  uniform(low, high) {
    return low + (high - low) * (Number(this.next() >> 11n) * 2 ** -53);
  }
}

/**
 * "t{0..2}" gives t0, t1 and t2.
 * @param {any} item
 */
function expandRange(item) {
  const [, before, first, last, after] = /^(.*)\{(\d+)\.\.(\d+)\}(.*)$/.exec(item) ?? [];
  if (first === undefined) return [item];
  return Array.from(
    { length: Number(last) - Number(first) + 1 },
    (_, index) => before + (Number(first) + index) + after,
  );
}

/** @param {any} value */
const asPair = (value) => (typeof value === "number" ? [value, value] : value);

/**
 * @param {string} key
 * @param {any} written
 * @param {number} turn
 * @param {Random} random
 */
function valueOf(key, written, turn, random) {
  if (typeof written !== "object" || written === null || Array.isArray(written)) return written;
  const steps = Math.floor(turn / (written.each ?? 1));
  const listed = written.cycle ?? written.pick;
  if (listed) {
    const items = key === "image" ? [listed].flat().flatMap(expandRange) : listed;
    return items[written.pick ? Number(random.next() % BigInt(items.length)) : steps % items.length];
  }
  const [first, second] = written.random ?? [written.from, written.step];
  /** @type {(a: number, b: number) => number} */
  const number = (a, b) => {
    if (!written.random) return a + b * steps;
    return written.whole ? Math.floor(random.uniform(a, b)) : random.uniform(a, b);
  };
  const keepsProportions = key === "scale" && typeof first === "number" && typeof second === "number";
  if (!PAIRS.includes(key) || keepsProportions) return number(first, second);
  return [0, 1].map((axis) => number(asPair(first)[axis], asPair(second)[axis]));
}

/**
 * Spells each pair out, so that an adapter meets one form.
 * @param {Record<string, any>} keys
 */
export function withPairs(keys) {
  for (const key of PAIRS) if (key in keys) keys[key] = asPair(keys[key]);
  return keys;
}

/**
 * @param {{properties: Record<string, any>, seed?: number}} action
 * @returns {() => Record<string, any>} gives the properties for one node after another
 */
export function propertySource({ properties, seed = 0 }) {
  const random = new Random(seed);
  let turn = 0;
  return () => {
    const entries = Object.entries(properties).map(([key, written]) => [
      key,
      valueOf(key, written, turn, random),
    ]);
    turn++;
    return withPairs(Object.fromEntries(entries));
  };
}
