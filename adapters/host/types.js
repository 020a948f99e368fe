// The interface between framegate and an adapter. docs/adapters.md explains it.

/**
 * A node with the keys that the scenario gives it, and always `x` and `y`. Repeats are expanded. `anchor`,
 * `scale` and `velocity` are pairs; an effect is an asset's name or `{glsl}`.
 * @typedef {{type: string, name?: string, copy?: number, children?: SceneNode[], [key: string]: any}} SceneNode
 */

/**
 * What a model's file says beside its geometry. Colours are linear, and matrices run down their columns.
 * @typedef {object} Staging
 * @property {{matrix: number[], color?: number[], data?: number[]}[][]} instances for each primitive
 * @property {{position: number[], target: number[], fov: number, near: number, far: number}} [camera]
 * @property {{direction: number[], color: number[], ambient: number}} [light]
 */

/** @typedef {{kind: string, url: string, options: Record<string, any>, staging?: Staging}} Asset */
/** @typedef {{node: SceneNode, size?: number, forget?: string[], legacy?: boolean}} Pool */

/**
 * `{"at": 5, "spawn": "shots", "count": 2, "x": 8}` has the verb "spawn", the subject "shots", the option
 * `count` and the property `x`. A tween's `to` gives its properties.
 * @typedef {object} Action
 * @property {string} verb
 * @property {any} subject
 * @property {Record<string, any>} options
 * @property {Record<string, any>} properties as written, so a value may be a range or a cycle
 * @property {string} [type] of the nodes that take the properties
 * @property {number} [seed]
 */

/**
 * @typedef {object} ScriptEntry
 * @property {"frames" | "game" | "wall"} clock
 * @property {number} first a frame, or milliseconds
 * @property {number} interval 0 runs it once
 * @property {number | null} times
 * @property {Action[]} actions
 */

/** @typedef {{camera: SceneNode, world: SceneNode[], script: ScriptEntry[]}} World */
/** @typedef {World & {name: string, state: number, warmMs: number}} Stage */
/** @typedef {{width: number, height: number, pixelRatio: number, mount: Record<string, any>}} Display */

/**
 * @typedef {World & {rules: string[], app: Record<string, any>, display: Display,
 *   assets: Record<string, Asset>, pools: Record<string, Pool>, stages: Stage[]}} Scene
 */

/**
 * All that an adapter can express. A scene that uses anything else is unsupported.
 * @typedef {object} Supports
 * @property {string[]} [app] settings, beside `width`, `height` and `background`
 * @property {Record<string, string[]>} [assets] the options of each kind
 * @property {Record<string, string[]>} [nodes] the keys of each type, beside `name`, `x` and `y`
 * @property {string[]} [blends] beside "normal"
 * @property {Record<string, string[]>} [actions] the options of each verb
 * @property {string[]} [pools] their keys, beside `node`
 * @property {string[]} [stages] their keys, beside `world`, `camera` and `script`
 * @property {boolean} [timers]
 * @property {boolean} [mount] whether the engine measures the page around its canvas
 * @property {string[]} [observes] the symptoms that it looks out for, and gives to `note`
 * @property {Record<string, string>} [lacks] why the engine has nothing to test, by rule or by "section."
 */

/**
 * @typedef {object} BuildContext
 * @property {any} engine the engine's module
 * @property {Scene} scene
 * @property {HTMLElement} mount where the canvas goes
 * @property {HTMLElement} container the box that stands for the display
 * @property {(script: ScriptEntry[]) => () => void} startScript starts a stage's script, and returns its stop
 * @property {(what: string) => never} unsupported ends the run as unsupported
 * @property {Note} note
 */

/** @typedef {(symptom: string, subject: string, figures?: Record<string, unknown>) => void} Note */

/**
 * @typedef {object} Game
 * @property {(action: Action, nextProperties: () => Record<string, any>) => void} [act]
 * @property {(callback: () => void, ms: number, repeats: boolean, pauses: boolean) => () => void} [setTimer]
 * @property {(name: string, property: string) => unknown} [read] undefined if it cannot tell
 * @property {() => Record<string, number>} [totals] metrics that the probe cannot see, summed since loading began
 * @property {() => Record<string, number>} [gauges] such metrics as they stand after the frame
 * @property {() => void} [inspect] looks for symptoms after the frame
 * @property {Record<string, unknown>} [facts]
 */

/** @typedef {{supports: Supports, build: (context: BuildContext) => Promise<Game | void>}} Adapter */

export {};
