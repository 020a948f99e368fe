// melonJS 20.7.0 has one pool that removal returns objects to: the string-keyed one.

import { DEFAULT_KEYS } from "./properties.js";

/**
 * @param {import("./game.js").MelonGame} game
 * @param {string} name
 * @param {import("../host/types.js").Pool} pool
 */
export function registerPool(game, name, { node, size = 0, forget = [] }) {
  const { me, meters, symptoms } = game;
  /** @type {Record<string, any>} */
  const fresh = { ...DEFAULT_KEYS, ...game.impliedKeys(node), ...node };
  const reset = Object.fromEntries(Object.entries(fresh).filter(([key]) => !forget.includes(key)));
  /** @type {((recycled: any) => void) | undefined} */
  let checkReset;

  /**
   * @param {any} object
   * @param {object} place
   */
  function recycle(object, place) {
    meters.totals.poolHits++;
    game.set(object, reset);
    if (node.type === "container" || node.type === "map" || node.type === "emitter") {
      for (const child of [...object.getChildren()]) object.removeChildNow(child);
    }
    for (const child of node.children ?? []) game.add(game.make(child), object);
    checkReset?.(object);
    game.set(object, place);
  }

  /** A map gives an object's position, and a script none. */
  const placeAt = (/** @type {number | undefined} */ x, /** @type {number | undefined} */ y) =>
    x === undefined ? {} : { x, y };

  /**
   * The pool calls this with `new`.
   * @param {number} [x]
   * @param {number} [y]
   */
  function Pooled(x, y) {
    meters.totals.poolMisses++;
    const object = game.make(node);
    checkReset ??= symptoms.resetCheckFor(object);
    game.set(object, placeAt(x, y));
    /** @type {(x?: number, y?: number) => void} */
    object.onResetEvent = (againX, againY) => recycle(object, placeAt(againX, againY));
    return object;
  }

  me.pool.register(name.replace(/^me\./, ""), Pooled, true);
  for (const object of Array.from({ length: size }, () => me.pool.pull(name))) me.pool.push(object);
}
