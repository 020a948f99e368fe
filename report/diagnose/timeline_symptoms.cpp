#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "report/diagnose/symptoms.hpp"
#include "report/sentences/sentences.hpp"

namespace framegate {
namespace {

/// Work is a habit when it recurs on at least this many frames of the run's second half.
constexpr double kRecurringFrames = 3;
/// JavaScript engines box a few numbers in any frame, which no pooling removes.
constexpr double kNegligibleGarbageBytes = 1024;
/// A probed game may spread its loading over its first few frames.
constexpr int kProbedLoadingFrames = 3;

/// A metric over the second half of the run, by when warm-up is over.
struct Habit {
  int firstFrame = 0;
  double frames = 0;
  double busyFrames = 0;
  double total = 0;

  bool recursOn(double share) const { return busyFrames >= std::max(kRecurringFrames, share * frames); }
  double mean() const { return total / frames; }
};

std::span<const double> secondHalf(const Series& series) {
  return std::span(series).subspan(series.size() / 2);
}

std::optional<Habit> habitOf(const Recording& recording, std::string_view metric) {
  const Series* series = seriesOf(recording, metric);
  if (series == nullptr) return std::nullopt;
  const auto late = secondHalf(*series);
  return Habit{static_cast<int>(series->size() - late.size()) + 1, static_cast<double>(late.size()),
               static_cast<double>(std::ranges::count_if(late, [](double value) { return value > 0; })),
               std::accumulate(late.begin(), late.end(), 0.0)};
}

std::string withCallSite(std::string cause, const Recording& recording, std::string_view metric) {
  const std::string site = causeFromCallSites(recording, metric);
  return site.empty() ? cause : cause.append(", ").append(site);
}

bool isScene(const Recording& recording) {
  return recording.facts.contains("prewarm");
}

std::optional<Assessment> steadyAllocation(const Recording& recording) {
  const auto count = habitOf(recording, "allocations");
  const auto bytes = habitOf(recording, "allocatedBytes");
  const auto collections = habitOf(recording, "collections");
  const auto& habit = count ? count : bytes;
  if (!habit || !habit->recursOn(0.1)) return std::nullopt;
  if (collections && bytes && bytes->mean() < kNegligibleGarbageBytes) return std::nullopt;

  std::vector<std::string> amounts;
  if (count) amounts.push_back(measured(count->mean(), "allocations"));
  if (bytes) amounts.push_back(byteSize(bytes->mean()));
  std::string symptom =
      fmt::format("{} of the {} frames from frame {} allocate: {} a frame", habit->busyFrames, habit->frames,
                  habit->firstFrame, joined(amounts, " and "));
  if (collections && collections->total > 0)
    symptom += ", with " + measured(collections->total, "collections");

  const auto misses = habitOf(recording, "poolMisses");
  std::string cause = "objects are made during play, which brings frame-time spikes and collector pauses";
  if (misses && misses->total > 0) cause += fmt::format("; {} spawns found no pooled object", misses->total);
  return Assessment{
      symptom, withCallSite(cause, recording, "allocations"),
      fmt::format("take them from a pool that is filled while loading, and reuse scratch values{}",
                  recording.callSites.empty() ? "; --call-sites shows where they come from" : "")};
}

std::set<int> framesObserving(const Recording& recording, std::string_view kind) {
  std::set<int> frames;
  for (const Observation& observation : recording.observations) {
    if (observation.kind == kind) frames.insert(observation.frame);
  }
  return frames;
}

std::set<int> stageOpenings(const Recording& recording) {
  std::set<int> frames = framesObserving(recording, "stage-entered");
  frames.insert(1);
  return frames;
}

/// "frame 60 links 1 program and takes 24 ms, against 0.4 ms for a steady frame".
std::string linkStallText(const Recording& recording, int frame, double links) {
  std::string text = fmt::format("frame {} links {}", frame, counted(links, "program"));
  const Series* times = seriesOf(recording, "wallMs");
  if (times == nullptr) return text;
  const double taken = (*times)[frame - 1];
  const double steady = recording.firstFrame ? recording.firstFrame->steadyMs.value_or(taken) : taken;
  text += fmt::format(" and takes {} ms", figureText(taken));
  return steady < taken ? text + fmt::format(", against {} ms for a steady frame", figureText(steady)) : text;
}

/// The symptom's words for the first frame that is `wanted` and links for a draw of its own.
template <typename Predicate>
std::optional<std::string> firstLinkWhere(const Recording& recording, Predicate wanted) {
  const Series* links = seriesOf(recording, "programLinks");
  const std::set<int> warmUps = framesObserving(recording, "linked-ahead");
  for (int frame = 1; links != nullptr && frame <= std::ssize(*links); ++frame) {
    if ((*links)[frame - 1] > 0 && !warmUps.contains(frame) && wanted(frame))
      return linkStallText(recording, frame, (*links)[frame - 1]);
  }
  return std::nullopt;
}

std::optional<Assessment> firstFrameLinks(const Recording& recording) {
  // A probed game's first frame holds all its loading, where links belong.
  if (!isScene(recording)) return std::nullopt;
  const std::set<int> openings = stageOpenings(recording);
  const auto symptom = firstLinkWhere(recording, [&](int frame) { return openings.contains(frame); });
  if (!symptom) return std::nullopt;
  return Assessment{*symptom,
                    "shader variants link on the first draw that needs them, so a level freezes as it opens",
                    factOf<bool>(recording, "prewarm") == false
                        ? "turn prewarm on and load through the preloader"
                        : "load through the preloader, declare effects as assets, and draw each variant once "
                          "behind the loading screen"};
}

std::optional<Assessment> midPlayLink(const Recording& recording) {
  const std::set<int> openings = stageOpenings(recording);
  const auto symptom = firstLinkWhere(recording, [&](int frame) {
    return isScene(recording) ? !openings.contains(frame) : frame > kProbedLoadingFrames;
  });
  if (!symptom) return std::nullopt;
  return Assessment{
      *symptom,
      withCallSite("an effect or shader is built when it first appears, which freezes play once", recording,
                   "programLinks"),
      "build it while loading: attach the effect when its pool is filled, not when it is drawn"};
}

std::optional<Assessment> repeatedUpload(const Recording& recording) {
  const auto uploads = habitOf(recording, "textureUploads");
  if (!uploads || !uploads->recursOn(0.5)) return std::nullopt;
  const auto bytes = habitOf(recording, "textureUploadBytes");
  return Assessment{
      fmt::format("{} of the {} frames from frame {} upload textures: {} a frame{}", uploads->busyFrames,
                  uploads->frames, uploads->firstFrame, figureText(uploads->mean()),
                  bytes ? fmt::format(" ({})", byteSize(bytes->mean())) : ""),
      withCallSite("an image, such as rendered text, is rebuilt and uploaded again and again", recording,
                   "textureUploads"),
      "keep the texture until its content changes, and draw changing text from a glyph atlas"};
}

std::optional<Assessment> unevenUpdates(const Recording& recording) {
  const Series* updates = seriesOf(recording, "updates");
  if (updates == nullptr || factOf<bool>(recording, "syncToDisplay") == true) return std::nullopt;
  const auto skipped = std::count(updates->begin() + 1, updates->end(), 0.0);
  const auto doubled = std::count(updates->begin() + 1, updates->end(), 2.0);
  if (skipped == 0 || doubled == 0) return std::nullopt;
  return Assessment{fmt::format("of {} frames, {} run no update and {} run two, so steady motion stutters",
                                updates->size(), skipped, doubled),
                    "jitter in the frame timestamps moves a fixed step from one frame into the next",
                    "set syncToDisplay: true"};
}

constexpr auto kSymptoms = std::to_array<Symptom>({
    {"steady-allocation", steadyAllocation, "allocatedBytes"},
    {"first-frame-links", firstFrameLinks, "prewarm"},
    {"mid-play-link", midPlayLink, "programLinks"},
    {"repeated-upload", repeatedUpload, "textureUploads"},
    {"uneven-updates", unevenUpdates, "updates"},
});

}  // namespace

std::span<const Symptom> timelineSymptoms() {
  return kSymptoms;
}

}  // namespace framegate
