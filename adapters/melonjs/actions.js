// A script's actions, in melonJS's calls.

import { RADIANS } from "../common/geometry.js";
import { follow } from "./cameras.js";
import { GETTERS } from "./properties.js";
import { tween } from "./tweens.js";

/** @typedef {import("./game.js").MelonGame} MelonGame */
/** @typedef {(game: MelonGame, subject: any, options: any, nextProperties: () => Record<string, any>) => void} Verb */

/** @type {Verb} */
function spawn(game, subject, { count = 1, into, add = true }, nextProperties) {
  const parent = into ? game.find(into).at(-1) : game.app.world;
  for (let spawned = 0; parent && spawned < count; spawned++) {
    const object = typeof subject === "string" ? game.me.pool.pull(subject) : game.make(subject);
    game.symptoms.afterPull(object);
    game.set(object, nextProperties());
    if (add) game.add(object, parent);
    else game.roster.group(object.keys.name).held.push(object);
    if (object.keys.follow) follow(game, object, object.keys);
  }
}

/**
 * @param {MelonGame} game
 * @param {any} camera belongs to the stage, and not to a container
 */
function removeCamera({ me }, camera) {
  if (me.state.current().cameras.delete(camera.name)) camera.destroy();
}

/** @type {Verb} */
function remove(game, name, { count = Infinity, now = false, reuse = false }) {
  const { lent, events } = game.roster.group(name);
  for (const object of lent.splice(0).filter(({ ancestor }) => !ancestor)) {
    try {
      game.app.world.removeChild(object);
    } catch {
      events.removalErrors++;
    }
  }
  for (const object of game.find(name).slice(0, count)) {
    if (object.keys.type === "camera") {
      if (now) removeCamera(game, object);
      else setTimeout(() => removeCamera(game, object));
      continue;
    }
    if (now) object.ancestor?.removeChildNow(object, reuse);
    else object.ancestor?.removeChild(object, reuse);
    if (reuse) game.me.pool.push(object, false);
    if (reuse && !now) lent.push(object);
  }
}

/** @type {Verb} */
function transform(game, name, { steps }) {
  for (const object of game.find(name)) {
    game.symptoms.watchTransform(object, () => {
      for (const step of steps) {
        if (step === "reset") game.set(object, { scale: [1, 1], rotation: 0 });
        else if ("scale" in step) object.scale(...[step.scale].flat());
        else object.rotate(step.rotate * RADIANS);
      }
    });
  }
}

/** @type {Verb} */
function changeState({ me: { state }, scene }, name) {
  const next = scene.stages.find((stage) => stage.name.toLowerCase() === name.toLowerCase())?.state;
  if (!state.isCurrent(next)) return state.change(next);
  // melonJS ignores a change to the current state, so a game goes there by way of another.
  setTimeout(() => {
    state.change(state.DEFAULT, true);
    state.change(next, true);
  });
}

/** @type {Record<string, Verb>} */
export const VERBS = {
  spawn,
  remove,
  transform,
  tween,
  state: changeState,
  release(game, name) {
    for (const object of game.roster.group(name).held.splice(0)) {
      if (!game.me.pool.push(object, false)) object.destroy();
    }
  },
  set(game, name, _options, nextProperties) {
    for (const object of game.find(name)) game.set(object, nextProperties());
  },
  move(game, name, { by }) {
    const [x, y = x] = [by].flat();
    for (const object of game.find(name))
      game.set(object, { x: GETTERS.x(object) + x, y: GETTERS.y(object) + y });
  },
  follow(game, name, { camera: cameraName = "camera", ...options }) {
    for (const camera of game.find(cameraName)) follow(game, camera, { follow: name, ...options });
  },
  emit: (game, name, { count }) => game.find(name).forEach((emitter) => emitter.emit(count)),
  attach(game, effect, { to }) {
    for (const object of game.find(to)) {
      object.addPostEffect(game.effectOf(effect));
      object.keys.effects = [...object.keys.effects, effect];
      object.isDirty = true;
    }
  },
  detach(game, effect, { from }) {
    for (const object of game.find(from)) {
      const place = object.keys.effects.indexOf(effect);
      if (place < 0) continue;
      object.removePostEffect(object.postEffects[place]);
      object.keys.effects = object.keys.effects.toSpliced(place, 1);
      object.isDirty = true;
    }
  },
  pause: ({ me }, paused) => (paused ? me.state.pause() : me.state.resume()),
  unload: ({ me }) => me.loader.unloadAll(),
  play: ({ assets }, name, { loop = false }) => assets[name].clip.play(loop),
  stop: ({ assets }, name) => assets[name].clip.stop(),
};
