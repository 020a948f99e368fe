// Walks a scene as it is written.

/** @typedef {import("../host/types.js").Scene} Scene */
/** @typedef {import("../host/types.js").SceneNode} SceneNode */

/**
 * @param {Scene} scene
 * @returns {import("../host/types.js").World[]} the scene's own, and each stage's
 */
export const worldsOf = (scene) => [scene, ...scene.stages];

/** @param {Scene} scene */
export const actionsOf = (scene) =>
  worldsOf(scene).flatMap(({ script }) => script.flatMap(({ actions }) => actions));

/**
 * @param {SceneNode} node
 * @returns {SceneNode[]}
 */
export const withDescendants = (node) => [node, ...(node.children ?? []).flatMap(withDescendants)];

/**
 * Every node that can come to be: those of pools, worlds and spawns, and the main cameras.
 * @param {Scene} scene
 * @returns {SceneNode[]}
 */
export function nodesOf(scene) {
  return [
    ...Object.values(scene.pools).map(({ node }) => node),
    ...worldsOf(scene).flatMap(({ camera, world }) => [camera, ...world]),
    ...actionsOf(scene).flatMap(({ verb, subject }) => (verb === "spawn" && subject.type ? [subject] : [])),
  ].flatMap(withDescendants);
}

/**
 * Whether a name in an action or expectation means this node: "crowd" is all its copies, and "crowd#17" one.
 * @param {string} name
 * @returns {(keys: {name?: string, copy?: number}) => boolean}
 */
export function isNamed(name) {
  const [stem, copy] = name.split("#");
  return (keys) => keys.name === stem && (copy === undefined || keys.copy === Number(copy));
}
