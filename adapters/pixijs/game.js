import { isNamed } from "../common/scene.js";
import { show, showEffects } from "./properties.js";

/** @typedef {import("../host/types.js").SceneNode} SceneNode */
/** @typedef {import("../host/types.js").Game} Game */

const CLASSES = { sprite: "Sprite", pattern: "TilingSprite", container: "Container" };
const AXES = {
  scaleX: ["scale", 0],
  scaleY: ["scale", 1],
  velocityX: ["velocity", 0],
  velocityY: ["velocity", 1],
};

/** A scene, running in PixiJS. Each view has its node's keys as `keys`. */
export class PixiGame {
  /** @type {Set<any>} The views in the world, oldest first. */
  views = new Set();
  quads = 0;

  /**
   * @param {import("../host/types.js").BuildContext} context
   * @param {any} app
   * @param {Record<string, any>} assets
   */
  constructor({ engine: PIXI, scene, unsupported }, app, assets) {
    this.PIXI = PIXI;
    this.app = app;
    this.assets = assets;
    this.unsupported = unsupported;
    this.facts = { maxTextures: app.renderer.limits.maxBatchableTextures };
    this.countQuads();

    // The main camera is the inverse of the world's transform.
    this.world = app.stage.addChild(new PIXI.Container());
    this.world.keys = { x: 0, y: 0 };
    this.views.add(this.world);
    this.set(this.world, scene.camera);
    // A camera's effects apply to the background too, and a filter only to what is drawn.
    if (scene.camera.effects)
      app.stage
        .addChildAt(new PIXI.Graphics(), 0)
        .rect(0, 0, scene.app.width, scene.app.height)
        .fill(scene.app.background);
    for (const node of scene.world) this.add(node, this.world);
    app.ticker.add(() => this.advance(app.ticker.elapsedMS / 1000));
  }

  countQuads() {
    const { batch, tilingSprite } = this.app.renderer.renderPipes;
    const isQuad = (/** @type {any} */ { packAsQuad, renderable }) =>
      packAsQuad || renderable instanceof this.PIXI.TilingSprite;
    /** @type {(pipe: any, quadsOf: (drawn: any) => number) => void} */
    const count = (pipe, quadsOf) => {
      const execute = pipe.execute.bind(pipe);
      pipe.execute = (/** @type {any} */ drawn) => {
        this.quads += quadsOf(drawn);
        execute(drawn);
      };
    };
    /** @type {(sum: number, element: any) => number} */
    const addQuad = (sum, element) => sum + (isQuad(element) ? 1 : 0);
    count(batch, ({ elements }) => elements.reduce(addQuad, 0));
    count(tilingSprite, () => 1);
  }

  /**
   * @param {SceneNode} node
   * @param {any} parent
   */
  add(node, parent) {
    if (node.type === "camera")
      this.unsupported("PixiJS has no cameras, and the adapter stands in for the main one only");
    const view = parent.addChild(new this.PIXI[Reflect.get(CLASSES, node.type) ?? "Graphics"]());
    view.keys = {};
    this.views.add(view);
    this.set(view, node);
    for (const child of node.children ?? []) this.add(child, view);
    view.once("destroyed", () => this.views.delete(view));
    return view;
  }

  /**
   * @param {any} view
   * @param {Record<string, any>} properties
   */
  set(view, properties) {
    const keys = Object.assign(view.keys, properties);
    for (const [key, [pair, axis]] of Object.entries(AXES)) {
      if (key in properties)
        keys[pair] = Object.assign([...(keys[pair] ?? (pair === "scale" ? [1, 1] : [0, 0]))], {
          [axis]: properties[key],
        });
    }
    if (view !== this.world) {
      show(this, view, properties);
      return this.touch(view);
    }
    view.pivot.set(keys.x, keys.y);
    view.scale.set(keys.zoom ?? 1);
    if (properties.effects) showEffects(this, this.app.stage, keys);
  }

  /** @param {any} view has changed. PixiJS leaves it to the game to bake the containers above it again. */
  touch({ parent }) {
    for (let above = parent; above; above = above.parent)
      if (above.isCachedAsTexture) above.updateCacheTexture();
  }

  /** @param {number} seconds */
  advance(seconds) {
    /** @type {(pair: any, rate: any) => number[]} */
    const moved = (pair, rate) => [0, 1].map((axis) => (pair[axis] ?? pair) + (rate[axis] ?? rate) * seconds);
    for (const view of this.views) {
      const { velocity, spin, scroll, rotation = 0, offset = 0 } = view.keys;
      if (velocity) {
        const [x, y] = moved([view.keys.x, view.keys.y], velocity);
        this.set(view, { x, y });
      }
      if (spin) this.set(view, { rotation: rotation + spin * seconds });
      if (scroll) this.set(view, { offset: moved(offset, scroll) });
    }
  }

  /** @param {string} name */
  find(name) {
    const isMeant = isNamed(name);
    return [...this.views].filter(({ keys }) => isMeant(keys));
  }

  /** @param {any} view */
  remove(view) {
    if (view.destroyed) return;
    this.touch(view);
    const ownsTexture = Boolean(view.keys.makeImage);
    view.destroy({ children: true, texture: ownsTexture, textureSource: ownsTexture });
  }

  /** @type {NonNullable<Game["act"]>} */
  act({ verb, subject, options }, nextProperties) {
    if (verb === "spawn") {
      const parent = options.into ? this.find(options.into).at(-1) : this.world;
      for (let left = options.count ?? 1; parent && left > 0; left--)
        this.set(this.add(subject, parent), nextProperties());
      return;
    }
    const [x, y = x] = [options.by].flat();
    for (const view of this.find(subject).slice(0, options.count)) {
      if (verb === "set") this.set(view, nextProperties());
      else if (verb === "move") this.set(view, { x: view.keys.x + x, y: view.keys.y + y });
      else if (options.now) this.remove(view);
      else setTimeout(() => this.remove(view));
    }
  }

  /** @type {NonNullable<Game["read"]>} */
  read(name, property) {
    const views = this.find(name);
    if (property === "count") return views.length;
    if (property !== "x" && property !== "y") return undefined;
    const view = views.at(-1);
    return view ? (view === this.world ? view.pivot : view.position)[property] : null;
  }

  totals() {
    return { quads: this.quads };
  }
}
