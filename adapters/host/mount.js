/**
 * @param {Partial<CSSStyleDeclaration>} style
 * @param {HTMLElement} parent
 */
function addBox(style, parent) {
  const box = parent.appendChild(document.createElement("div"));
  Object.assign(box.style, style);
  return box;
}

/** What `MountedPage.inspect` looks out for. */
export const MOUNT_SYMPTOMS = ["canvas-cropped", "canvas-grows"];

/** The page around the canvas. The container, which stands for the display, lies at the window's top left. */
export class MountedPage {
  /** @param {import("./types.js").Display} display */
  constructor(display) {
    const { position = "static", parent = "container", padding = 0, siblingHeight = 0 } = display.mount;
    this.display = display;
    Object.assign(document.documentElement.style, {
      height: "100%",
      overflow: "hidden",
      background: "black",
    });
    Object.assign(document.body.style, { height: "100%", margin: "0" });
    this.container = addBox(
      { position: "absolute", boxSizing: "border-box", padding: `${padding}px` },
      document.body,
    );
    const holder =
      parent === "auto" ? addBox({}, this.container) : parent === "body" ? document.body : this.container;
    this.mount = addBox({ position }, holder);
    addBox({ height: `${siblingHeight}px` }, holder);
    this.resize({});
    this.lastCanvasHeight = Infinity;
  }

  /** @param {Partial<import("./types.js").Display>} change */
  resize({ width = this.display.width, height = this.display.height, pixelRatio = this.display.pixelRatio }) {
    this.display = { ...this.display, width, height, pixelRatio };
    Object.assign(this.container.style, { width: `${width}px`, height: `${height}px` });
  }

  /**
   * Looks for what automatic scaling gets wrong when it measures the wrong element.
   * @param {import("./types.js").Note} note
   */
  inspect(note) {
    const canvas = this.mount.querySelector("canvas");
    if (!canvas) return;
    const { width, height, pixelRatio, mount } = this.display;
    const box = canvas.getBoundingClientRect();
    const inPixels = (/** @type {number} */ length) => Math.round(length * pixelRatio);
    const measured = mount.scaleTarget
      ? "the scale target"
      : mount.parent === "body"
        ? "the window"
        : "the mount's parent";
    if (inPixels(box.height) > inPixels(height) || inPixels(box.width) > inPixels(width)) {
      note("canvas-cropped", measured, {
        canvasHeight: inPixels(box.height),
        visibleHeight: inPixels(height),
      });
    }
    if (mount.parent === "auto" && !mount.scaleTarget && box.height > this.lastCanvasHeight) {
      note("canvas-grows", measured, { from: inPixels(this.lastCanvasHeight), to: inPixels(box.height) });
    }
    this.lastCanvasHeight = box.height;
  }

  /** Moves the canvas to the middle of the container without touching the layout that the engine measures. */
  centerCanvas() {
    const canvas = this.mount.querySelector("canvas");
    if (!canvas) return;
    canvas.style.translate = "";
    const box = canvas.getBoundingClientRect();
    const { width, height, pixelRatio } = this.display;
    /** @type {(outer: number, inner: number) => number} */
    const offset = (outer, inner) =>
      Math.floor((Math.round(outer * pixelRatio) - Math.round(inner * pixelRatio)) / 2) / pixelRatio;
    canvas.style.translate = `${offset(width, box.width) - box.x}px ${offset(height, box.height) - box.y}px`;
  }
}
