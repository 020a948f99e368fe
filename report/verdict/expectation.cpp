#include "report/verdict/expectation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/parse_number.hpp"
#include "engine/core/spelling.hpp"
#include "report/diagnose/diagnose.hpp"
#include "report/model/json_reading.hpp"
#include "report/model/metrics.hpp"

namespace framegate {
namespace {

constexpr auto kAggregateNames =
    std::to_array<std::string_view>({"sum", "mean", "min", "max", "median", "distinct"});
constexpr auto kChannelNames = std::to_array<std::string_view>({"r", "g", "b", "a"});

FrameRange readRange(const JsonValue& object, int frames, FrameRange absent) {
  const auto one = object.find("frame");
  const auto both = object.find("frames");
  if (one && both) object.fail(R"(give "frame" or "frames", not both)");
  if (one) return {readFrame(*one, frames), readFrame(*one, frames)};
  if (!both) return absent;
  const std::vector<JsonValue> ends = both->items(2);
  const FrameRange range{readFrame(ends[0], frames), readFrame(ends[1], frames)};
  if (range.first > range.last) both->fail("the frame range ends before it starts");
  return range;
}

/// `listLength` is how many values a list under `equals` must have.
Demand readDemand(const JsonValue& object, bool numeric, int listLength = 1) {
  Demand demand;
  if (const auto equals = object.find("equals")) {
    for (const JsonValue& value : equals->isArray() ? equals->items(listLength) : std::vector{*equals}) {
      demand.equals.push_back(numeric ? value.number() : readValue(value));
    }
  }
  if (const auto within = object.find("within")) {
    if (demand.equals.empty()) within->fail(R"("within" needs "equals")");
    demand.within = within->number(0);
  }
  if (const auto least = object.find("atLeast")) demand.atLeast = least->number();
  if (const auto most = object.find("atMost")) demand.atMost = most->number();
  if (demand.equals.empty() && !demand.atLeast && !demand.atMost) {
    object.fail(R"(nothing is expected: give "equals", "atMost" or "atLeast")");
  }
  return demand;
}

Aggregate readAggregate(const JsonValue& value) {
  const std::string& name = value.string();
  if (!name.starts_with('p')) return {value.choice<Aggregate::Kind>("aggregate", kAggregateNames), 0, name};
  const double percent = parseNumber<double>(std::string_view(name).substr(1)).value_or(0);
  if (!(percent > 0 && percent <= 100)) value.fail("a percentile is written like p50 or p99.9");
  return {Aggregate::Kind::Percentile, percent, name};
}

const std::string& readMetricName(const JsonValue& value) {
  if (findMetric(value.string()) != nullptr) return value.string();
  std::vector<std::string_view> names;
  for (const Metric& metric : kMetrics) names.push_back(metric.name);
  value.fail(unknownWord("metric", value.string(), names));
}

/// Keys that `object` leaves out keep their values in `quantity`.
Quantity readQuantity(const JsonValue& object, int frames, Quantity quantity) {
  const auto metric = object.find("metric");
  const auto breaks = object.find("breaks");
  const auto node = object.find("node");
  if (metric.has_value() + breaks.has_value() + node.has_value() > 1) {
    object.fail(R"(give only one of "metric", "breaks" and "node")");
  }
  if (metric) {
    quantity.source = Quantity::Source::Metric;
    quantity.name = readMetricName(*metric);
  } else if (breaks) {
    quantity.source = Quantity::Source::Breaks;
    quantity.reason = breaks->choice<BreakReason>("break reason", kBreakReasonNames);
    quantity.name = breaks->string();
  } else if (node) {
    quantity.source = Quantity::Source::Node;
    quantity.name = node->string();
    quantity.property = object.at("property").string();
  }
  if (!node && object.find("property")) object.fail(R"("property" needs "node")");

  quantity.change = object.booleanOr("change", quantity.change);
  quantity.frames = readRange(object, frames, quantity.frames);
  if (quantity.change && quantity.frames.first == 1) {
    if (quantity.frames.last == 1) object.fail("frame 1 has no frame before it to change from");
    if (object.find("frames")) object.fail("a range of changes starts at frame 2 or later");
    quantity.frames.first = 2;
  }
  quantity.over.reset();
  if (const auto over = object.find("over")) quantity.over = readAggregate(*over);
  return quantity;
}

void readSeries(const JsonValue& item, int frames, Expectations& into) {
  item.allowKeys({"metric", "breaks", "node", "property", "frame", "frames", "over", "change", "dividedBy",
                  "equals", "within", "atLeast", "atMost", "when"});
  SeriesExpectation expectation{readQuantity(item, frames, {.frames = {1, frames}})};
  const Quantity& quantity = expectation.quantity;
  if (const auto divisor = item.find("dividedBy")) {
    divisor->allowKeys({"metric", "breaks", "node", "property", "frame", "frames", "over", "change"});
    expectation.divisor = readQuantity(*divisor, frames, quantity);
    constexpr std::string_view kNeedsOver = R"(a side of a ratio with several frames needs "over")";
    if (quantity.frames.count() > 1 && !quantity.over) item.fail(kNeedsOver);
    if (expectation.divisor->frames.count() > 1 && !expectation.divisor->over) divisor->fail(kNeedsOver);
  }
  const bool oneFigure = quantity.over || expectation.divisor;
  const bool numeric = oneFigure || quantity.change || quantity.source != Quantity::Source::Node;
  expectation.demand = readDemand(item, numeric, oneFigure ? 1 : quantity.frames.count());
  into.recorded.emplace_back(std::move(expectation));
}

void readFact(const JsonValue& item, int /*frames*/, Expectations& into) {
  item.allowKeys({"fact", "equals", "within", "atLeast", "atMost", "when"});
  into.recorded.emplace_back(FactExpectation{item.at("fact").string(), readDemand(item, false)});
}

void readSizes(const JsonValue& item, int /*frames*/, Expectations& into) {
  item.allowKeys({"canvas", "presented", "when"});
  if (const auto canvas = item.find("canvas")) canvas->allowKeys({"width", "height"});
  if (const auto presented = item.find("presented")) presented->allowKeys({"x", "y", "width", "height"});
  for (const auto& [surface, sizes] : item.members()) {
    if (surface == "when") continue;
    if (sizes.members().empty()) sizes.fail("nothing is expected: give a width or a height");
    for (const auto& [part, value] : sizes.members()) {
      into.recorded.emplace_back(
          FactExpectation{fmt::format("{}.{}", surface, part), {.equals = {value.number()}}});
    }
  }
}

void readDiagnosis(const JsonValue& item, int /*frames*/, Expectations& into) {
  item.allowKeys({"diagnosis", "present", "when"});
  std::vector<std::string_view> ids = diagnosisIds();
  ids.push_back(kAnyDiagnosis);
  const auto index = item.at("diagnosis").choice<std::size_t>("diagnosis", ids);
  into.recorded.emplace_back(DiagnosisExpectation{std::string(ids[index]), item.booleanOr("present", true)});
}

PixelRect readArea(const JsonValue& value) {
  const std::vector<JsonValue> parts = value.items();
  if (parts.size() != 2 && parts.size() != 4) value.fail("expected [x, y] or [x, y, width, height]");
  const auto side = [&](std::size_t index) {
    return index < parts.size() ? parts[index].integer(1, kMaxImageSide) : 1;
  };
  return {parts[0].integer(0, kMaxImageSide), parts[1].integer(0, kMaxImageSide), side(2), side(3)};
}

void readPixel(const JsonValue& item, int frames, Expectations& into) {
  using Test = PixelExpectation::Test;
  item.allowKeys(
      {"pixel", "frame", "surface", "channel", "count", "equals", "within", "atLeast", "atMost", "when"});
  PixelExpectation expectation{readShot(item, frames), readArea(item.at("pixel"))};
  const auto channel = item.find("channel");
  const auto count = item.find("count");
  if (channel && count) item.fail(R"(give "channel" or "count", not both)");
  if (channel) {
    expectation.test = Test::Channel;
    expectation.channel = channel->choice<int>("channel", kChannelNames);
  } else if (count) {
    expectation.test = count->string() == "colors" ? Test::CountOfColors : Test::CountOfColor;
    if (expectation.test == Test::CountOfColor) expectation.color = readColor(*count);
  } else {
    if (item.find("atLeast") || item.find("atMost")) item.fail(R"(bounds need "channel" or "count")");
    expectation.color = readColor(item.at("equals"));
    expectation.levels = item.integerOr("within", 0, 0, kMaxLevels);
  }
  if (expectation.test != Test::Color) expectation.demand = readDemand(item, true);
  into.pixels.push_back(std::move(expectation));
}

void readLikeness(const JsonValue& item, int frames, Expectations& into) {
  const bool same = item.find("sameAs").has_value();
  const std::string_view key = same ? "sameAs" : "differsFrom";
  item.allowKeys({key, "frame", "surface", "tolerance", "when"});
  LikenessExpectation expectation{readShot(item, frames), same, readTolerance(item)};
  expectation.other = expectation.shot;

  const JsonValue other = item.at(key);
  other.allowKeys({"frame", "surface", "scenario", "with", "image"});
  if (const auto image = other.find("image")) {
    other.allowKeys({"image"});
    expectation.image = image->path();
  }
  if (const auto scenario = other.find("scenario")) expectation.scenario = scenario->path();
  expectation.settings = other.find("with");
  const bool sameRun = expectation.image.empty() && !expectation.needsOtherRun();
  if (const auto frame = other.find("frame")) {
    expectation.other.frame = sameRun ? readFrame(*frame, frames) : frame->integer(1);
  }
  expectation.other.surface = readSurface(other).value_or(expectation.shot.surface);
  if (sameRun && expectation.other == expectation.shot) other.fail("this compares a picture with itself");
  into.likenesses.push_back(std::move(expectation));
}

struct SubjectReader {
  std::string_view key;
  void (*read)(const JsonValue& item, int frames, Expectations& into);
};

constexpr auto kSubjectReaders = std::to_array<SubjectReader>({
    {"metric", readSeries},
    {"breaks", readSeries},
    {"node", readSeries},
    {"fact", readFact},
    {"canvas", readSizes},
    {"presented", readSizes},
    {"diagnosis", readDiagnosis},
    {"pixel", readPixel},
    {"sameAs", readLikeness},
    {"differsFrom", readLikeness},
});

}  // namespace

void readExpectation(const JsonValue& item, int frames, Expectations& into) {
  std::vector<std::string_view> subjects;
  for (const SubjectReader& reader : kSubjectReaders) {
    if (item.find(reader.key)) return reader.read(item, frames, into);
    subjects.push_back(reader.key);
  }
  for (const auto& member : item.members()) {
    if (!didYouMean(member.first, subjects).empty()) item.fail(unknownWord("key", member.first, subjects));
  }
  item.fail(R"(the expectation has no subject, such as "metric", "node", "pixel" or "sameAs")");
}

int readFrame(const JsonValue& value, int frames) {
  const int frame = value.integer();
  if (frame < 1 || frame > frames) {
    value.fail(fmt::format("frame {} is outside the run, which has frames 1 to {}", frame, frames));
  }
  return frame;
}

Shot readShot(const JsonValue& object, int frames) {
  const auto frame = object.find("frame");
  return {frame ? readFrame(*frame, frames) : frames, readSurface(object).value_or(Surface::Canvas)};
}

Tolerance readTolerance(const JsonValue& object) {
  const auto tolerance = object.find("tolerance");
  if (!tolerance) return {};
  tolerance->allowKeys({"levels", "pixels", "percent", "reason"});
  return {tolerance->integerOr("levels", 0, 0, kMaxLevels), tolerance->integerOr("pixels", 0, 0),
          tolerance->numberOr("percent", 0, 0, 100)};
}

}  // namespace framegate
