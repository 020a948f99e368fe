#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/model/recording.hpp"
#include "report/model/wording.hpp"

namespace framegate {

/// The shortest text that reads back as the same number.
std::string exactFigure(double number);
/// "640 B", "8.3 MB".
std::string byteSize(double bytes);
/// "12 draws", "1 draw".
std::string measured(double value, std::string_view metric);
/// As JSON would have it, but for reading.
std::string valueText(const Value& value);
/// "frame 3" or "frames 3-9".
std::string framesText(int first, int last);
/// "4x3 at (16, 8)".
std::string rectText(const PixelRect& rect);
std::string joined(std::span<const std::string> parts, std::string_view separator);

/// The example that holds for a reason on a frame, or null.
const BreakExample* breakExampleOn(const Recording& recording, BreakReason reason, int frame);
/// Where a frame's first break of that reason was: ", first at world[3] (normal -> additive)", or nothing.
std::string firstBreakText(const Recording& recording, BreakReason reason, int frame);
/// The reasons that occur on a frame with their counts, commonest first.
std::vector<std::pair<double, BreakReason>> breaksOn(const Recording& recording, int frame);
/// "11 x blend, first at world[3] (normal -> additive); 2 x textures, ...".
std::string causeOfDraws(const Recording& recording, int frame);
/// "most from update (game.cpp:12)" if call sites of the metric were recorded, or nothing.
std::string causeFromCallSites(const Recording& recording, std::string_view metric);

}  // namespace framegate
