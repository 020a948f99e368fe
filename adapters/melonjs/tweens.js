import { GETTERS } from "./properties.js";

/**
 * The numbers in a value, which a tween can move.
 * @param {any} me
 * @param {any} value a number, a pair or a colour
 * @returns {number[]}
 */
function numbersOf(me, value) {
  if (typeof value !== "string") return [value].flat();
  const { r, g, b, alpha } = new me.Color().parseCSS(value);
  return [r, g, b, alpha];
}

/**
 * @param {any} me
 * @param {number[]} numbers
 * @param {any} like a value of the same form
 */
function valueOf(me, numbers, like) {
  if (typeof like === "string") return new me.Color(...numbers).toHex8();
  return Array.isArray(like) ? [...numbers] : numbers[0];
}

/** @type {import("./actions.js").Verb} */
export function tween(game, name, options, nextProperties) {
  const { ms, ease = "linear", yoyo = false, legs = yoyo ? 2 : 1, onlyNew } = options;
  const { me } = game;
  const { Linear, Quadratic } = me.Tween.Easing;
  const easings = { linear: Linear.None, in: Quadratic.In, out: Quadratic.Out, "in-out": Quadratic.InOut };
  const tweens = me.getPool("tween");
  for (const object of game.find(name).filter(({ extras }) => !onlyNew || extras.updates === 0)) {
    for (const [key, end] of Object.entries(nextProperties())) {
      const start = typeof end === "number" ? GETTERS[key]?.(object) : undefined;
      const numbers = numbersOf(me, start ?? object.keys[key]);
      game.meters.totals[tweens.size() > 0 ? "poolHits" : "poolMisses"]++;
      const running = tweens.get(numbers);
      const { lives } = object.extras; // A tween ends when its node leaves the world.
      running
        .to({ ...numbersOf(me, end) }, { duration: ms, yoyo, easing: Reflect.get(easings, ease) })
        .repeat(legs === 0 ? Infinity : legs - 1)
        .onUpdate(() =>
          object.extras.lives === lives
            ? game.set(object, { [key]: valueOf(me, numbers, end) })
            : running.stop(),
        )
        .onComplete(() => tweens.release(running))
        .start();
      // A scene's tween moves in the frame that starts it, and melonJS's would wait for the next.
      if (!me.state.isPaused()) running.update(game.app.stepSize);
    }
  }
}
