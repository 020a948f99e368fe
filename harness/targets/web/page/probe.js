// What the harness calls, as `framegateProbe`.

import {
  advanceClock,
  frameSteps,
  installClock,
  nextTimerTime,
  stepAnimations,
  virtualTime,
} from "./clock.js";
import { installEventLoads } from "./event_loads.js";
import { findingsIn } from "./findings.js";
import { drawing, installWebGl } from "./gl_contexts.js";
import { elementOf, mainSurface, surfaces } from "./gl_surfaces.js";
import { takeDrawCount, takeTally } from "./gl_tally.js";
import { deliverOldestLoad } from "./load_queue.js";
import { installLoads } from "./loads.js";
import { endMessageChain, installMessages, takeMessageNews } from "./messages.js";
import { installRandom } from "./random.js";
import { installReadback, readback } from "./readback.js";
import { installSites, markFrame, takeSites } from "./sites.js";
import { installSound } from "./sound.js";
import { realNow, realRendering, runTask } from "./tasks.js";
import { answerPage, distrustWorkers, installWorkers, syncWorkers, takeWorkerDraws } from "./workers.js";

/** Turns of the event loop without news, after which the page has nothing left to do. */
const QUIET_TURNS = 3;
/** A page that always has something to do, like a worker in a loop of messages, gets so many turns a frame. */
const MOST_TURNS = 20_000;

const markTrace = console.timeStamp.bind(console);
/** @type {(message: string) => void} Reaches the harness at once. */
const tellHarness = /** @type {any} */ (globalThis).framegateTell;
/** @type {Set<Window>} The page's own, and those of its frames. */
const windows = new Set();

function documents() {
  return Array.from(windows, (window) => window.document);
}

/** Lets the page do all that it can at this instant. */
async function settle() {
  for (let quiet = 0, turn = 0; quiet <= QUIET_TURNS && turn < MOST_TURNS; turn++) {
    const busy =
      (await advanceClock(virtualTime())) ||
      (await deliverOldestLoad()) ||
      (quiet === QUIET_TURNS && (await syncWorkers(virtualTime())));
    quiet = busy || takeMessageNews() ? 0 : quiet + 1;
    if (!busy && quiet <= QUIET_TURNS) await runTask();
  }
  endMessageChain();
}

/**
 * Runs the timers up to `time`, then the animation callbacks, and waits for the GPU.
 * @param {number} time
 */
async function frame(time) {
  const elapsed = time - virtualTime();
  let animationEnded = false;
  for (const page of documents()) animationEnded = stepAnimations(page, elapsed) || animationEnded;
  if (animationEnded) await realRendering();

  let wallMs = 0;
  markTrace("framegate:begin");
  let start = realNow();
  if (await advanceClock(time)) wallMs = realNow() - start;
  const steps = frameSteps();
  await runTask([
    () => (start = realNow()),
    ...steps,
    () => {
      surfaces.forEach((surface) => surface.finish());
      wallMs += realNow() - start;
      markTrace("framegate:end");
    },
  ]);
  expireCanvases();
  drawing.afterEachDraw = undefined;
  return { wallMs, animated: steps.length > 0 };
}

function expireCanvases() {
  for (const surface of surfaces.values()) surface.dueForWipe = !surface.preserved;
}

/** The canvas's size, and its box in the window in CSS pixels. */
function layout() {
  const surface = mainSurface();
  if (!surface) return null;
  const element = elementOf(surface);
  const box = element?.getBoundingClientRect() ?? new DOMRect();
  for (let iframe = element?.ownerDocument.defaultView?.frameElement; iframe;) {
    box.x += iframe.getBoundingClientRect().x + iframe.clientLeft;
    box.y += iframe.getBoundingClientRect().y + iframe.clientTop;
    iframe = iframe.ownerDocument.defaultView?.frameElement;
  }
  const { width, height } = surface.gl.canvas;
  return { width, height, box: [box.x, box.y, box.width, box.height] };
}

/** @param {import("./hooks.js").Scope} scope */
function blockPeerConnections(scope) {
  if (!scope.RTCPeerConnection) return;
  scope.RTCPeerConnection = scope.webkitRTCPeerConnection = function () {
    tellHarness("webrtc:");
    throw new DOMException("framegate blocks WebRTC", "NotAllowedError");
  };
}

/**
 * @param {import("./hooks.js").Scope} scope
 * @param {boolean} wantsSites
 */
function install(scope, wantsSites) {
  installClock(scope);
  installRandom(scope);
  installLoads(scope);
  installEventLoads(scope);
  installSound(scope);
  installMessages(scope);
  installWorkers(scope);
  installWebGl(scope);
  installReadback(scope);
  blockPeerConnections(scope);
  if (wantsSites) installSites(scope);
  if (!scope.document) return;
  windows.add(scope);
  scope.addEventListener("pageshow", () => windows.add(scope));
  scope.addEventListener(
    "pagehide",
    (/** @type {Event} */ event) => event.isTrusted && windows.delete(scope),
  );
}

const probe = {
  install,
  frame,
  markFrame,
  rendering: realRendering,
  readsBack: () => readback.seen,
  stopRasterizing: () => void (drawing.rasterizes = false),

  async settle() {
    distrustWorkers();
    await settle();
  },

  /** Sends the harness a picture after each draw, until the next frame ends. */
  sendPictures() {
    drawing.afterEachDraw = (surface) => tellHarness(surface.targetPicture());
  },

  /** What has been done since the last report. */
  report: (listsDraws = false) => ({
    ...takeTally(listsDraws),
    layout: layout(),
    sites: takeSites(),
    drewInWorker: takeWorkerDraws(),
  }),

  /** In place of `report`, in a pass that only counts allocations. It makes little garbage to be sampled. */
  skim: () => ({ metrics: { drawCalls: takeDrawCount() }, layout: layout(), sites: takeSites() }),

  /**
   * Goes as far as the next timer, or else runs the tick at `time`, so that loading ends at the very instant
   * that the page is ready.
   * @param {number} time
   * @returns {Promise<number>} the time reached
   */
  async stepLoading(time) {
    const reached = Math.min(time, nextTimerTime());
    await (reached < time ? advanceClock(reached) : frame(time));
    return reached;
  },

  /** Keeps what was drawn while loading out of the first frame's time and picture. */
  endLoading() {
    surfaces.forEach((surface) => surface.finish());
    expireCanvases();
  },

  canvasPicture: () => mainSurface()?.canvasPicture() ?? null,

  findings: () => findingsIn(documents()),
};

/** @param {boolean} wantsSites */
export function startProbe(wantsSites) {
  const scope = /** @type {import("./hooks.js").Scope} */ (globalThis);
  if (!scope.document) {
    install(scope, false);
    answerPage(scope, async (time) => {
      if (time > virtualTime()) await advanceClock(time).then(() => runTask(frameSteps()));
      await probe.settle();
      return takeDrawCount() > 0;
    });
  } else if (scope === scope.top) {
    install(scope, wantsSites);
    Object.defineProperty(scope, "framegateProbe", { value: probe });
  } else if (scope.frameElement) {
    // A frame of the same origin shares the page's clock and counters.
    scope.parent.framegateProbe?.install(scope, wantsSites);
    Object.defineProperty(scope, "framegateProbe", { value: scope.parent.framegateProbe });
  }
}
