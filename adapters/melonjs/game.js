import { nodesOf } from "../common/scene.js";
import { VERBS } from "./actions.js";
import { descendantsOf, drawUnculled } from "./containers.js";
import { follow } from "./cameras.js";
import { makeKinds } from "./kinds.js";
import { Lenses, fitsLenses } from "./lenses.js";
import { MESH_SETTERS } from "./meshes.js";
import { MAKERS } from "./nodes.js";
import { registerPool } from "./pools.js";
import { DEFAULT_KEYS, GETTERS, SETTERS } from "./properties.js";
import { Roster } from "./roster.js";
import { Symptoms } from "./symptoms.js";

/** @typedef {import("../host/types.js").SceneNode} SceneNode */
/** @typedef {import("../host/types.js").Game} Game */

/** Nodes without a `z` lie this far apart, as melonJS's own `autoDepth` would order them. */
const AUTO_DEPTH = 2 ** -24;
/** Forgives the rounding in counting a life down by steps such as 1000/60 ms. */
const LIFE_SLACK_MS = 1e-3;

/** A scene, running in melonJS. */
export class MelonGame {
  roster = new Roster();
  instances = 0;
  additions = 0;
  entries = 0;
  /** @type {Set<any>} Nodes with a `lifeMs`. */
  mortals = new Set();
  /** @type {Set<any>} Containers in which an action has changed a `z`. melonJS leaves sorting them to the game. */
  unsorted = new Set();

  /**
   * @param {import("../host/types.js").BuildContext} context
   * @param {any} app
   * @param {import("./meters.js").Meters} meters
   * @param {Record<string, any>} assets
   */
  constructor({ engine: me, scene, startScript, unsupported, note }, app, meters, assets) {
    if (!fitsLenses(scene))
      unsupported("the adapter draws meshes only first in their world, under a plain main camera");
    this.me = me;
    this.scene = scene;
    this.startScript = startScript;
    this.unsupported = unsupported;
    this.app = app;
    this.meters = meters;
    this.assets = assets;
    this.facts = { maxTextures: app.renderer.maxTextures };
    /** @type {import("./audio.js").Clip[]} */
    this.clips = Object.values(assets).flatMap(({ clip }) => clip ?? []);
    this.symptoms = new Symptoms(this, note);
    this.lenses = new Lenses(this);
    this.kinds = makeKinds(this);
    this.hasOneCamera = nodesOf(scene).every(({ type, name }) => type !== "camera" || name === "camera");
  }

  start() {
    const { me, app, scene } = this;
    app.renderer.backgroundColor.parseCSS(scene.app.background);
    app.world.fps = scene.app.updateHz ?? app.world.fps;
    // melonJS gives gravity in pixels a step squared.
    const [sideways, down = sideways] = [scene.app.gravity ?? 0]
      .flat()
      .map((pull) => pull / app.world.fps ** 2);
    app.world.gravity.set(sideways, down);
    me.event.on(me.event.WORLD_STEP, (/** @type {number} */ dt) => me.state.isPaused() || this.age(dt));
    for (const [name, pool] of Object.entries(scene.pools)) registerPool(this, name, pool);

    if (scene.stages.length === 0) this.registerStage(me.state.PLAY);
    for (const stage of scene.stages) this.registerStage(stage.state, stage);
    me.state.change(scene.stages[0]?.state ?? me.state.PLAY, true);
    if (scene.app.warmUpDraw) {
      drawUnculled(descendantsOf(app.world), () => app.draw());
      app.repaint();
    }
  }

  /**
   * @param {number} state
   * @param {import("../host/types.js").Stage} [stage]
   */
  registerStage(state, stage) {
    let stopScript = () => {};
    const onResetEvent = () => {
      this.enter(stage);
      if (stage) stopScript = this.startScript(stage.script);
    };
    const onDestroyEvent = () => stopScript();
    this.me.state.set(
      state,
      new this.me.Stage({ cameraClass: this.kinds.Camera, onResetEvent, onDestroyEvent }),
    );
  }

  /** @param {import("../host/types.js").Stage} [stage] */
  enter(stage) {
    const { app, scene } = this;
    const isFirst = this.entries++ === 0;
    this.lenses = new Lenses(this);
    this.set(app.viewport, { ...scene.camera, ...stage?.camera });
    // The scenario's own world lasts through every stage.
    const lasting = isFirst ? scene.world.map((node) => (stage ? { ...node, persistent: true } : node)) : [];
    for (const node of [...lasting, ...(stage?.world ?? [])]) this.add(this.make(node), app.world);
    for (const camera of this.me.state.current().cameras.values()) {
      if (camera.keys?.follow) follow(this, camera, camera.keys);
    }
  }

  /** @param {number} dt */
  age(dt) {
    for (const object of this.mortals) {
      if (object.ancestor && (object.extras.lifeMs -= dt) > LIFE_SLACK_MS) continue;
      this.mortals.delete(object);
      object.ancestor?.removeChild(object);
    }
  }

  /**
   * The keys that a node has by its type or asset, where they are not DEFAULT_KEYS.
   * @param {SceneNode} node
   */
  impliedKeys({ type, image, animation }) {
    if (type === "colorLayer") return { floating: true };
    return this.assets[image]?.atlas && !animation ? { frame: 0 } : {};
  }

  /** @param {SceneNode} node */
  make(node) {
    const object = MAKERS[node.type](this, node);
    // melonJS takes a camera that zooms for a further one, which does not draw floating nodes.
    object.visibleInAllCameras = this.hasOneCamera;
    this.set(object, { anchor: DEFAULT_KEYS.anchor, ...this.impliedKeys(node), ...node });
    for (const child of node.children ?? []) this.add(this.make(child), object);
    return object;
  }

  /**
   * @param {any} object
   * @param {any} parent
   */
  add(object, parent) {
    const { type, z } = object.keys;
    this.additions++;
    if (type === "camera") {
      object.name = `camera ${this.additions}`;
      this.me.state.current().cameras.set(object.name, object);
      this.roster.activated(object);
    } else if (type === "mesh") {
      this.lenses.place(parent.addChild(object, object.depth));
    } else {
      parent.addChild(object, z ?? this.additions * AUTO_DEPTH);
      if (object.extras.lifeMs > 0) this.mortals.add(object);
    }
  }

  /**
   * @param {any} object
   * @param {Record<string, any>} properties
   */
  set(object, properties) {
    Object.assign(object.keys, properties);
    const setters = object.keys.type === "mesh" ? MESH_SETTERS : SETTERS;
    for (const key in properties) setters[key]?.(object, properties[key], this);
    object.isDirty = true;
  }

  /** @param {string} name */
  find(name) {
    return name === "camera" ? [this.app.viewport] : this.roster.find(name);
  }

  /** @param {string | {glsl: string}} effect */
  effectOf(effect) {
    return typeof effect === "string"
      ? this.assets[effect].shader()
      : new this.me.ShaderEffect(this.app.renderer, effect.glsl);
  }

  // What the host calls.

  /** @type {NonNullable<Game["act"]>} */
  act({ verb, subject, options }, nextProperties) {
    VERBS[verb](this, subject, options, nextProperties);
    for (const container of this.unsorted) container.sortNow();
    this.unsorted.clear();
  }

  /** @type {NonNullable<Game["setTimer"]>} */
  setTimer(callback, ms, repeats, pauses) {
    const { timer } = this.me;
    const id = repeats ? timer.setInterval(callback, ms, pauses) : timer.setTimeout(callback, ms, pauses);
    return () => timer.clearTimeout(id);
  }

  totals() {
    return { ...this.meters.totals };
  }

  gauges() {
    return this.meters.gauges(this.app.world, this.clips);
  }

  inspect() {
    this.symptoms.afterFrame();
  }

  /**
   * @param {string} name
   * @param {string} property
   */
  read(name, property) {
    if (name === "app") {
      const { state } = this.me;
      const stage = this.scene.stages.find((each) => state.isCurrent(each.state));
      return { state: stage?.state ?? null, stage: stage?.name ?? null, paused: state.isPaused() }[property];
    }
    const { events } = this.roster.group(name);
    if (property in events) return Reflect.get(events, property);
    const nodes = this.find(name);
    if (property === "count") return nodes.length;
    if (!GETTERS[property]) return undefined;
    return nodes.length > 0 ? GETTERS[property](nodes.at(-1)) : null;
  }
}
