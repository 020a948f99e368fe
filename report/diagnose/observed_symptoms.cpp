#include "report/diagnose/symptoms.hpp"

namespace framegate {
namespace {

/// For things that the user must know of one by one.
constexpr std::size_t kListed = 50;

constexpr auto kSymptoms = std::to_array<ObservedSymptom>({
    {"stale-pooled-property",
     "{subject} left its pool on frame {frame} with {property} {value}, where a fresh one has {fresh}",
     "the pool's reset does not restore {property}",
     "reset every property that play can change, {property} among them"},
    {"lent-before-removal", "{subject} was lent again on frame {frame} and then vanished",
     "ordinary removal waits for the end of the frame, by when the object had a new owner",
     "remove it at once with keep-alive before releasing it, or let the removal return it to its pool"},
    {"compounding-scale",
     "{subject} changed size on {frames} frames in a row, reaching {scale} times its own",
     "each scale operation multiplies onto the transform that the last one left",
     "reset the transform before scaling, or set the scale instead"},
    {"sheared-transform", "{subject} is skewed from frame {frame}",
     "it is rotated and then scaled unevenly, which shears it at all but right angles",
     "scale first, then rotate"},
    {"stopped-offscreen", "{subject} stopped moving on frame {frame}, outside every camera",
     "updates and built-in physics skip whatever no camera sees",
     "set alwaysUpdate on the nodes that must keep moving, or remove those that have left for good"},
    {"floating-offscreen", "the floating node {subject} lies at ({x}, {y}), outside the screen",
     "a floating node's position is in screen space, and outside the screen it is not updated",
     "give it screen coordinates, not world coordinates"},
    {"idle-redraw", "{frames} frames were drawn although nothing had changed",
     "{subject} reports a change on every update", "report a change only when something visible has changed"},
    {"unstreamed-audio", "{subject} holds {bytes} for {seconds} s of sound",
     "a clip that is not streamed is kept decoded for its whole length",
     "set stream: true on music and ambience"},
    {"canvas-fallback", "{subject} is drawn through the Canvas fallback",
     "without WebGL there is no GPU tile path, so every tile is drawn by itself",
     "find out why those machines get no WebGL, and bake layers that do not change"},
    {"rebuilt-texture", "{subject} was uploaded again on frame {frame} ({bytes})",
     "the image is rebuilt on each entry to the stage, and the texture cache knows images by identity",
     "build it once and keep it between entries"},
    {"canvas-cropped", "the canvas is {canvasHeight} px high where {visibleHeight} px are visible",
     "automatic scaling measured {subject}, which is not the box that the canvas sits in",
     "name the right element with scaleTarget"},
    {"canvas-grows", "the canvas grew from {from} to {to} px over resizes that did not change the window",
     "{subject} is measured for scaling, but takes its own size from the canvas",
     "give that element a size of its own, or name another with scaleTarget"},
    {"subpixel-nearest", "{subject} moves by uneven whole pixels from frame {frame}",
     "subPixel keeps fractional positions, but nearest sampling still lands on one pixel",
     R"(set textureFilter: "linear" for rendered art, or turn subPixel off for pixel art)"},
    {"minified-without-mipmaps", "{subject} is drawn at {scale} of its size, and will shimmer as it moves",
     "linear sampling reads 4 texels where one pixel covers many more",
     R"(set textureFilter: "linear-mipmap")"},
    {"atlas-bleed", "{subject} can show faint lines from the next frame of its atlas when drawn small",
     "mipmaps mix neighbouring frames under an effect, or off a power-of-two grid (here: {cause})",
     "pad the atlas's frames"},
    {"camera-between-pixels", "the camera rests at ({x}, {y}), so the still picture is soft",
     "linear sampling spreads each texel over two pixels unless the camera is on a whole one",
     "follow a target that is rounded to whole pixels"},
    {"jagged-mesh", "the edges of {subject} are jagged", "without antiAlias there is no multisampling",
     "turn antiAlias on, and choose the sampling with textureFilter"},
    {"soft-text", "{subject} has {levels} levels of partial alpha, and looks soft beside the sprites",
     "an outline font is anti-aliased when its glyphs are made, whatever antiAlias says",
     "use bitmap text, baked at the size that is shown"},
    {"bitmap-text-size", "{subject} is drawn at size {size}, so its pixels are uneven or lost",
     "a bitmap font's size is a ratio of the size that it was baked at",
     "use a whole ratio, and bake another atlas for each other size"},
    {"not-drawn", "{subject}",
     "the reference engine does not draw this, so the pictures and counts leave it out",
     "to measure it, run your own game with `framegate probe`", "reference", kListed},
    {kNotMeasured, "{subject} cannot be measured", "{cause}", "{remedy}", "native", 1},
    {"blocked-request", "{subject}", "a probed page is kept off the network, so that its runs repeat",
     "serve the file from the page's folder, or list its origin in page.allowOrigins (--allow-origin)", "web",
     kListed},
    {"missing-file", "{subject}", "the page asked for a file that is not below its root folder",
     "add the file, or name the site's top folder in page.root (--root)", "web", kListed},
    {"endless-load", "{subject} never finished loading",
     "frames went on without it, so what it brings may land on any frame",
     "let the load end, or say when the game is ready with page.ready (--ready)", "web", kListed},
    {"runs-differ", "two passes over the page drew differently from frame {frame}",
     "the page depends on something that is not held still, such as a worker or a server",
     "make that part repeat before you gate its counts or pictures", "web"},
});

}  // namespace

std::span<const ObservedSymptom> observedSymptoms() {
  return kSymptoms;
}

}  // namespace framegate
