import { isNamed } from "../common/scene.js";

/** The nodes of one name, and what melonJS has told them. */
class Group {
  /** @type {any[]} Those in the world, oldest first. */
  nodes = [];
  /** @type {any[]} Spawned and never added. */
  held = [];
  /** @type {any[]} Lent again while their removal was still to come. */
  lent = [];
  events = { activations: 0, deactivations: 0, destroys: 0, handlers: 0, removalErrors: 0 };
}

/** Finds nodes by the scenario's names: "hero", or "crowd#17" for one copy. */
export class Roster {
  /** @type {Map<string, Group>} */
  groups = new Map();

  /** @param {string} name */
  group(name = "") {
    const [stem] = name.split("#");
    const group = this.groups.get(stem) ?? new Group();
    this.groups.set(stem, group);
    return group;
  }

  /** @param {string} name */
  find(name) {
    const isMeant = isNamed(name);
    return this.group(name).nodes.filter(({ keys }) => isMeant(keys));
  }

  /** @param {any} object */
  activated(object) {
    const { nodes, events } = this.group(object.keys.name);
    nodes.push(object);
    object.extras.updates = 0;
    events.activations++;
    if (object.keys.unsubscribeOn) events.handlers++;
  }

  /** @param {any} object */
  deactivated(object) {
    const { nodes, events } = this.group(object.keys.name);
    if (nodes.includes(object)) nodes.splice(nodes.indexOf(object), 1);
    object.extras.lives++;
    events.deactivations++;
    if (object.keys.unsubscribeOn === "deactivate") events.handlers--;
  }

  /** @param {any} object */
  destroyed(object) {
    const { nodes, events } = this.group(object.keys.name);
    if (object.keys.type === "camera" && nodes.includes(object)) this.deactivated(object);
    events.destroys++;
    if (object.keys.unsubscribeOn === "destroy") events.handlers--;
  }
}
