#include "harness/targets/native/frame_reader.hpp"

#include "engine/core/error.hpp"

namespace framegate::native {
namespace {

/// A window shows no transparency, whatever its buffer's alpha holds.
Image takePicture(MessageReader& message, bool isWindow) {
  const auto size = message.take<Size>();
  const std::string_view pixels = message.takeText();
  if (size.width <= 0 || size.height <= 0 || pixels.size() != sizeof(Color) * size.width * size.height)
    return {};
  Image picture(size);
  for (int y = 0; y < size.height; ++y) {
    const std::span<Color> row = picture.row(size.height - 1 - y);
    std::memcpy(row.data(), pixels.data() + y * row.size_bytes(), row.size_bytes());
  }
  if (isWindow) {
    for (Color& pixel : picture.pixels) pixel.a = kBlack.a;
  }
  return picture;
}

ByName<double> metricsOf(const FrameCounts& counts) {
  const Work& work = counts.work;
  return {{"drawCalls", work.drawCalls},           {"vertices", work.vertices},
          {"instances", work.instances},           {"programLinks", work.programLinks},
          {"textureUploads", work.textureUploads}, {"textureUploadBytes", work.textureUploadBytes},
          {"bufferUploads", work.bufferUploads},   {"bufferUploadBytes", work.bufferUploadBytes},
          {"allocations", counts.allocations},     {"allocatedBytes", counts.allocatedBytes}};
}

struct HiddenMetrics {
  std::array<const char*, 2> names;
  const char* cause;
  const char* remedy;
};

/// By BlindSpot.
constexpr std::array<HiddenMetrics, BlindSpots().size()> kHiddenMetrics{{
    {{"allocations", "allocatedBytes"},
     "the game has an allocator of its own, which does not pass through the probe",
     "to gate them, probe a build that uses the system's malloc"},
    {{"bufferUploads", "bufferUploadBytes"},
     "the game writes to a persistent mapping of a buffer, which takes no GL call",
     "to gate them, map with GL_MAP_FLUSH_EXPLICIT_BIT in place of GL_MAP_COHERENT_BIT, and flush what is "
     "written"},
    {{"vertices", "instances"},
     "a draw takes its size from transform feedback, or from a buffer that cannot be read",
     "gate drawCalls instead"},
}};

}  // namespace

void FrameReader::read(MessageKind kind, std::string_view bytes, pid_t game) {
  MessageReader message(bytes);
  switch (kind) {
    case MessageKind::Frame: return readFrame(message);
    case MessageKind::Picture: return readPicture(message);
    case MessageKind::Draw: return readDraw(message);
    case MessageKind::CallSite: return callSites_.add(message.take<SiteCounts>(), game);
  }
  fail("the program has damaged the probe's connection");
}

void FrameReader::readFrame(MessageReader& message) {
  const auto counts = message.take<FrameCounts>();
  const std::string_view renderer = message.takeText();
  if (recording_.frames == 0) {
    recording_.renderer = renderer;
    firstTimes_ = counts.times;
  }
  if (counts.surface != Size{}) {
    recording_.canvas = counts.surface;
    recording_.presented = {0, 0, counts.surface.width, counts.surface.height};
  }

  noteBlindSpots(counts.blindSpots);

  ProbedFrame frame{.metrics = metricsOf(counts)};
  if (!request_.countersOnly) {
    frame.metrics["wallMs"] = counts.times.wallMs;
    frame.metrics["cpuMs"] = counts.times.cpuMs;
  }
  for (BreakTally& tally : frame.breaks.values) {
    tally = {message.take<int>(), message.take<int>(), std::string(message.takeText())};
  }
  builder_.add(frame);
}

void FrameReader::noteBlindSpots(BlindSpots spots) {
  for (std::size_t spot = 0; spot < kHiddenMetrics.size(); ++spot) {
    if (!spots[spot] || blindSpots_[spot]) continue;
    blindSpots_.set(spot);
    const HiddenMetrics& hidden = kHiddenMetrics[spot];
    recording_.observations.push_back(
        {.kind = "not-measured",
         .frame = recording_.frames + 1,
         .subject = fmt::format("{} and {}", hidden.names[0], hidden.names[1]),
         .figures = {{"cause", std::string(hidden.cause)}, {"remedy", std::string(hidden.remedy)}}});
  }
}

void FrameReader::readPicture(MessageReader& message) const {
  const int frame = recording_.frames + 1;
  const Image picture = takePicture(message, true);
  if (picture.pixels.empty())
    fail("frame {} cannot be captured: the context has no window or pbuffer", frame);
  for (std::size_t index = 0; index < request_.pictures.size(); ++index) {
    if (request_.pictures[index].frame == frame) request_.onPicture(index, picture);
  }
}

void FrameReader::readDraw(MessageReader& message) const {
  const auto figures = message.take<DrawFigures>();
  DrawDetail draw{.vertices = figures.vertices, .offscreen = figures.offscreen};
  if (figures.reason >= 0 && figures.reason < std::ssize(kBreakReasonNames)) {
    draw.reason = static_cast<BreakReason>(figures.reason);
  }
  draw.call = message.takeText();
  draw.change = message.takeText();
  for (const BreakReason reason : kStateReasons) {
    const std::string_view words = message.takeText();
    draw.state[std::string(nameOf(reason))] = words.empty() ? "none" : words;
  }
  draw.after = takePicture(message, !figures.offscreen);
  request_.onDraw(std::move(draw));
}

void FrameReader::finish() {
  for (std::size_t spot = 0; spot < kHiddenMetrics.size(); ++spot) {
    if (!blindSpots_[spot]) continue;
    for (const char* name : kHiddenMetrics[spot].names) recording_.metrics.erase(name);
  }
  builder_.setFirstFrame({.buildMs = firstTimes_.buildMs,
                          .linkMs = firstTimes_.linkMs,
                          .uploadMs = firstTimes_.uploadMs,
                          .coldShaderCache = true});
  recording_.callSites = callSites_.busiest();
}

}  // namespace framegate::native
