// The perspective that meshes are seen through. In a scene each mesh has a camera, fog and light of its own. In
// melonJS fog belongs to a camera, and cameras and lights to the stage. So meshes that share a view get one
// Camera3d, their lens, which draws before the main camera.

import { RADIANS } from "../common/geometry.js";
import { nodesOf, worldsOf } from "../common/scene.js";

/** @typedef {import("./game.js").MelonGame} MelonGame */

/** melonJS's pixels to a model's unit. It cuts a camera's position to whole ones. */
export const UNIT = 1024;
const DEFAULT_CAMERA = { target: [0, 0, 0], fov: 45, near: 0.1, far: 1000 };
const DEFAULT_LIGHT = { direction: [-0.4, -1, -0.6], color: "#ffffff", ambient: 0.3 };

/** In melonJS Y points down and Z away. */
export const toWorld = (/** @type {number[]} */ [x, y, z]) => [x * UNIT, -y * UNIT, -z * UNIT];

/**
 * @param {any} me
 * @param {string | number[]} color as a scenario writes it, or linear from a model's file
 */
export function colorOf(me, color) {
  if (typeof color === "string") return new me.Color().parseCSS(color);
  const [r, g, b] = color.map((linear) =>
    Math.round(255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055)),
  );
  return new me.Color(r, g, b, color[3] ?? 1);
}

/**
 * @param {import("../host/types.js").Scene} scene
 * @returns {boolean} whether lenses can show its meshes: they lie at the start of their worlds, and stay put
 */
export function fitsLenses(scene) {
  const leading = worldsOf(scene).flatMap(({ world }) => {
    const firstFlat = world.findIndex(({ type }) => type !== "mesh");
    return firstFlat < 0 ? world : world.slice(0, firstFlat);
  });
  const meshes = nodesOf(scene).filter(({ type }) => type === "mesh");
  const outlastsStages = scene.stages.length > 0 && scene.world[0]?.type === "mesh";
  const hasCameraKeys = worldsOf(scene).some(({ camera }) =>
    Object.keys(camera).some((key) => !["type", "name"].includes(key)),
  );
  return meshes.length === 0 || (meshes.length === leading.length && !outlastsStages && !hasCameraKeys);
}

/**
 * Looks at the whole mesh from the front, a little from above and from the right, as the reference engine does.
 * @param {any} mesh
 * @param {number} aspect
 */
function framingCamera(mesh, aspect) {
  const { min, max } = mesh.getBounds3d();
  const radius = Math.hypot(max.x - min.x, max.y - min.y, max.z - min.z) / 2 / UNIT;
  const halfAngle = Math.atan(Math.tan((DEFAULT_CAMERA.fov / 2) * RADIANS) * Math.min(1, aspect));
  const distance = radius / Math.sin(halfAngle);
  const target = [min.x + max.x, -min.y - max.y, -min.z - max.z].map((sum) => sum / 2 / UNIT);
  const position = [1, 1, 2].map((way, axis) => target[axis] + (way / Math.hypot(1, 1, 2)) * distance);
  return { position, target, near: distance / 100, far: distance * 100 };
}

/** Those of one entry to a stage. */
export class Lenses {
  /** @type {Map<string, any>} By view. */
  lenses = new Map();
  /** @type {string | undefined} */
  light = undefined;

  /** @param {MelonGame} game */
  constructor(game) {
    this.game = game;
  }

  /** @param {any} mesh gets its lens, fog and light */
  place(mesh) {
    const { app, assets } = this.game;
    const { model, x, y, width = app.settings.width, height = app.settings.height, fog } = mesh.keys;
    const { staging } = assets[model];
    const camera = {
      ...DEFAULT_CAMERA,
      ...(mesh.keys.camera ?? staging.camera ?? framingCamera(mesh, width / height)),
    };
    const view = JSON.stringify([camera, x, y, width, height]);
    mesh.lens = this.lenses.get(view) ?? this.makeLens(camera, [x, y, width, height]);
    this.lenses.set(view, mesh.lens);
    mesh.fog = Boolean(fog);
    if (fog) this.setFog(mesh.lens, fog);
    if (mesh.lit) this.setLight({ ...DEFAULT_LIGHT, ...(mesh.keys.light ?? staging.light) });
  }

  /**
   * @param {Record<string, any>} camera
   * @param {number[]} box
   */
  makeLens({ position, target, fov, near, far }, box) {
    const { me } = this.game;
    class Lens extends me.Camera3d {
      /** Or one at the canvas's corner would span all of it. */
      get isDefault() {
        return false;
      }

      /** @param {any} object */
      shows(object) {
        return object.lens === this;
      }

      /** @param {any} object */
      isVisible(object) {
        return this.shows(object) && super.isVisible(object);
      }
    }
    const lens = Reflect.construct(Lens, [
      0,
      0,
      box[2],
      box[3],
      { fov: fov * RADIANS, near: near * UNIT, far: far * UNIT },
    ]);
    lens.autoResize = false;
    lens.setViewport(...box).pos.set(...toWorld(position));
    lens.lookAt(...toWorld(target)).update();

    const { cameras } = me.state.current();
    const main = cameras.get("default");
    cameras.delete("default");
    cameras.set(`lens ${this.lenses.size}`, lens).set("default", main);
    return lens;
  }

  /**
   * @param {any} lens
   * @param {{color: string, near: number, far: number}} fog
   */
  setFog(lens, fog) {
    lens.fogKey ??= JSON.stringify(fog);
    if (lens.fogKey !== JSON.stringify(fog))
      this.game.unsupported("melonJS has one fog for all that a camera sees");
    lens.setFog({ color: fog.color, near: fog.near * UNIT, far: fog.far * UNIT });
  }

  /** @param {{direction: number[], color: string | number[], ambient: number}} light */
  setLight(light) {
    const { me, app, unsupported } = this.game;
    if (this.light === JSON.stringify(light)) return;
    if (this.light) unsupported("melonJS lights all of a stage's meshes alike");
    this.light = JSON.stringify(light);
    const color = colorOf(me, light.color);
    app.world.addChild(
      new me.Light3d({ direction: toWorld(light.direction), color, intensity: 1 - light.ambient }),
    );
    app.world.addChild(new me.Light3d({ type: "ambient", color, intensity: light.ambient }));
  }
}
