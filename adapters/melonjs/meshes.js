// Meshes and their instances.

import { RADIANS } from "../common/geometry.js";
import { propertySource } from "../host/values.js";
import { UNIT, colorOf, toWorld } from "./lenses.js";

/** @typedef {import("./game.js").MelonGame} MelonGame */
/** @typedef {{matrix: any, color?: string | number[], data?: number[]}} Instance */

const DEFAULT_SPACING = 2;

/**
 * @param {any} me
 * @param {any} matrix
 * @param {Record<string, any>} keys
 */
function turnAndSize(me, matrix, { yaw = 0, size = 1 }) {
  const [x, y = x, z = x] = [size].flat();
  return matrix.rotate(yaw * RADIANS, new me.Vector3d(0, 1, 0)).scale(x, y, z);
}

/**
 * The copies that an entry of `instances` stands for: rows on the ground, around its position.
 * @param {any} me
 * @param {Record<string, any>} entry
 * @returns {Instance[]}
 */
function copiesOf(
  me,
  { count = 1, columns = Math.ceil(Math.sqrt(count)), spacing = DEFAULT_SPACING, ...properties },
) {
  const nextKeys = propertySource({ properties });
  const rows = Math.ceil(count / columns);
  return Array.from({ length: count }, (_, copy) => {
    const keys = nextKeys();
    const [x, y, z] = keys.position ?? [0, 0, 0];
    const across = ((copy % columns) - (columns - 1) / 2) * spacing;
    const along = (Math.floor(copy / columns) - (rows - 1) / 2) * spacing;
    const matrix = turnAndSize(me, new me.Matrix3d().translate(x + across, y, z + along), keys);
    return { matrix, color: keys.color, data: keys.data };
  });
}

/**
 * @param {MelonGame} game
 * @param {import("../host/types.js").SceneNode} node
 * @returns {Instance[]}
 */
function instancesOf({ me, assets, unsupported }, { model, instances }) {
  const { primitive, staging } = assets[model];
  const inModel = new me.Matrix3d(...primitive.world);
  /** @type {Instance[]} melonJS's reader would leave their colours out. */
  const inFile = staging.instances[0];
  if (!instances)
    return inFile.map((each) => ({
      ...each,
      matrix: inModel.clone().multiply(new me.Matrix3d(...each.matrix)),
    }));
  if (inFile.length > 0) unsupported("melonJS has no instances of instances");
  const copies = instances.flatMap((/** @type {any} */ entry) => copiesOf(me, entry));
  for (const { matrix } of copies) matrix.multiply(inModel);
  return copies;
}

/**
 * @param {MelonGame} game
 * @param {import("../host/types.js").SceneNode} node
 */
export function makeMesh(game, node) {
  const { me, kinds, assets } = game;
  const { primitive } = assets[node.model];
  const instances = instancesOf(game, node);
  const mesh = new (instances.length > 0 ? kinds.InstancedMesh : kinds.Mesh)(0, 0, {
    ...primitive,
    texture: primitive.image,
    vertexColors: primitive.colors,
    cullBackFaces: !primitive.doubleSided,
    lit: node.lit !== false && !primitive.unlit,
    castGroundShadow: node.shadow === true,
    instanceColors: instances.some(({ color }) => color),
    instanceData: instances.some(({ data }) => data),
    scale: UNIT,
    normalize: false,
    rightHanded: true,
  });
  for (const { matrix, color, data } of instances)
    mesh.addInstance(matrix, { color: color && colorOf(me, color), data });
  mesh.inModel = instances.length > 0 ? new me.Matrix3d() : new me.Matrix3d(...primitive.world);

  const [surface, material] = [node.surface, primitive.baseColorFactor].map((color) =>
    colorOf(me, color ?? "#ffffff"),
  );
  mesh.tint.setColor(...["r", "g", "b"].map((channel) => (surface[channel] * material[channel]) / 255));
  mesh.setOpacity(surface.alpha);
  mesh.pos.set(...toWorld(node.position ?? [0, 0, 0]));
  mesh.keys = { ...mesh.keys, ...node };
  pose(mesh, undefined, game);
  // melonJS culls a mesh by a sphere about its position, which it takes from the 2D size.
  const { min, max } = mesh.getBounds3d();
  const reach = Math.hypot(
    ...["x", "y", "z"].map((axis) => Math.max(max[axis] - mesh.pos[axis], mesh.pos[axis] - min[axis])),
  );
  return mesh.resize(reach * Math.SQRT2, reach * Math.SQRT2);
}

/** @type {import("./properties.js").Setter} */
function pose(mesh, _value, { me }) {
  turnAndSize(me, mesh.currentTransform.identity(), mesh.keys).multiply(mesh.inModel);
}

/** @type {import("./properties.js").Setter} */
const replaceLens = (mesh, _value, game) => mesh.lens && game.lenses.place(mesh);

/** @type {Record<string, import("./properties.js").Setter>} A mesh's `x` and `y` place its view. */
export const MESH_SETTERS = {
  x: replaceLens,
  y: replaceLens,
  anchor: (mesh) => mesh.anchorPoint.set(0, 0),
  yaw: pose,
  removeInstance: (mesh, index) => mesh.removeInstance(index),
};
