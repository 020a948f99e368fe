#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/diagnose/symptoms.hpp"
#include "report/sentences/sentences.hpp"

namespace framegate {
namespace {

/// Device pixels for each canvas pixel, along the axis that is enlarged most.
double enlargementOf(const Recording& recording) {
  const Size canvas = recording.canvas;
  if (canvas.width <= 0 || canvas.height <= 0) return 1;
  return std::max(static_cast<double>(recording.presented.width) / canvas.width,
                  static_cast<double>(recording.presented.height) / canvas.height);
}

std::string enlargementText(const Recording& recording) {
  return fmt::format("the {}x{} canvas is shown at {}x{}, {} times its size", recording.canvas.width,
                     recording.canvas.height, recording.presented.width, recording.presented.height,
                     figureText(enlargementOf(recording)));
}

bool isAntiAliased(const Recording& recording) {
  return factOf<bool>(recording, "antiAlias") == true;
}

std::optional<Assessment> fractionalScale(const Recording& recording) {
  const double factor = enlargementOf(recording);
  if (factor <= 1 || isAntiAliased(recording)) return std::nullopt;
  const bool whole = recording.presented.width % recording.canvas.width == 0 &&
                     recording.presented.height % recording.canvas.height == 0;
  if (whole) return std::nullopt;
  const auto method = factOf<std::string>(recording, "scaleMethod");
  return Assessment{
      enlargementText(recording),
      "a factor that is not whole makes canvas pixels unequal on the display, so pixel art shimmers as "
      "it moves and looks different in each browser",
      !method            ? "enlarge by a whole number of device pixels, and letterbox the rest"
      : *method == "fit" ? R"(set scaleRounding: "integer")"
                         : R"(use scaleMethod: "fit" with scaleRounding: "integer")"};
}

std::optional<Assessment> smoothedUpscale(const Recording& recording) {
  if (!isAntiAliased(recording) || enlargementOf(recording) <= 1) return std::nullopt;
  return Assessment{enlargementText(recording) + ", and looks blurred",
                    "antiAlias also smooths the canvas as it is enlarged",
                    R"(turn antiAlias off, and set textureFilter: "linear" if the art needs smoothing)"};
}

std::optional<Assessment> smoothedTextures(const Recording& recording) {
  const Series* quads = seriesOf(recording, "quads");
  if (!isAntiAliased(recording) || factOf<std::string>(recording, "textureFilter") != "auto")
    return std::nullopt;
  if (quads == nullptr || std::ranges::max(*quads) == 0) return std::nullopt;
  return Assessment{
      fmt::format("up to {} a frame are sampled with smoothing", measured(std::ranges::max(*quads), "quads")),
      R"(with antiAlias on, textureFilter "auto" means linear)",
      R"(set textureFilter: "nearest" for blocky art, or "linear" to say that smoothing is meant)"};
}

std::optional<Assessment> roundingIgnored(const Recording& recording) {
  const auto method = factOf<std::string>(recording, "scaleMethod");
  if (factOf<std::string>(recording, "scaleRounding") != "integer" || !method || *method == "fit") {
    return std::nullopt;
  }
  return Assessment{R"(scaleRounding: "integer" has no effect: )" + enlargementText(recording),
                    fmt::format(R"(it applies only to scaleMethod "fit", and this is "{}")", *method),
                    R"(use scaleMethod: "fit", or remove scaleRounding)"};
}

std::optional<Assessment> moreWorld(const Recording& recording) {
  constexpr double kNoticeable = 1.1;
  const auto width = factOf<double>(recording, "designWidth");
  const auto height = factOf<double>(recording, "designHeight");
  if (!width || !height) return std::nullopt;
  const double share = recording.canvas.width / *width * recording.canvas.height / *height;
  if (share < kNoticeable) return std::nullopt;
  return Assessment{
      fmt::format("the canvas is {}x{}, and shows {:.0f}% more world than the {}x{} design",
                  recording.canvas.width, recording.canvas.height, (share - 1) * 100, *width, *height),
      fmt::format(R"(scaleMethod "{}" resizes the canvas to suit the window)",
                  factOf<std::string>(recording, "scaleMethod").value_or("flex")),
      R"(use "fit" if every player must see the same area)"};
}

constexpr auto kSymptoms = std::to_array<Symptom>({
    {"fractional-scale", fractionalScale},
    {"smoothed-upscale", smoothedUpscale, "antiAlias"},
    {"smoothed-textures", smoothedTextures, "antiAlias"},
    {"rounding-ignored", roundingIgnored, "scaleRounding"},
    {"more-world", moreWorld, "designWidth"},
});

}  // namespace

std::span<const Symptom> displaySymptoms() {
  return kSymptoms;
}

}  // namespace framegate
