#include "report/explain/batch_model.hpp"

#include <algorithm>

namespace framegate {
namespace {

/// Fills draws with units, as a batcher would.
class DrawCounter {
 public:
  bool fits(const BatchUnit& unit) const {
    return draws_ > 0 && unit.stretch == last_.stretch && unit.state == last_.state && poolTakes(unit) &&
           (unit.maxQuads == 0 || quads_ < unit.maxQuads);
  }

  void add(const BatchUnit& unit) {
    if (!fits(unit)) startDraw();
    quads_ += unit.quads;
    while (unit.maxQuads > 0 && quads_ > unit.maxQuads) {
      const std::int64_t rest = quads_ - unit.maxQuads;
      startDraw();
      quads_ = rest;
    }
    if (needsPlace(unit)) pool_.push_back(unit.image);
    last_ = unit;
  }

  int draws() const { return draws_; }

 private:
  bool needsPlace(const BatchUnit& unit) const {
    return unit.maxImages > 0 && !unit.pooledImage.empty() && !std::ranges::contains(pool_, unit.image);
  }
  bool poolTakes(const BatchUnit& unit) const {
    return !needsPlace(unit) || std::ssize(pool_) < unit.maxImages;
  }
  void startDraw() {
    ++draws_;
    pool_.clear();
    quads_ = 0;
  }

  int draws_ = 0;
  BatchUnit last_;
  std::vector<int> pool_;
  std::int64_t quads_ = 0;
};

/// Numbers words in order of appearance.
class Numbering {
 public:
  int of(std::string_view word) {
    return numbers_.try_emplace(word, static_cast<int>(numbers_.size())).first->second;
  }

 private:
  std::map<std::string_view, int> numbers_;
};

/// Turns draws into units, one stretch after another.
class UnitMaker {
 public:
  void startStretch() {
    ++stretch_;
    states_ = {};
    images_ = {};
  }

  BatchUnit make(const LoggedDraw& draw, std::size_t index) {
    const DrawDetail& detail = draw.detail;
    const bool pooled = !detail.items.empty() && detail.maxImages > 0;
    BatchUnit unit{.draw = &draw, .footprint = &draw.footprints[index], .stretch = stretch_};
    for (std::size_t reason = 0; reason < unit.state.size(); ++reason) {
      if (pooled && static_cast<BreakReason>(reason) == BreakReason::Textures) continue;
      const auto words = detail.state.find(kBreakReasonNames[reason]);
      unit.state[reason] =
          states_[reason].of(words == detail.state.end() ? std::string_view() : words->second);
    }
    if (detail.items.empty()) return unit;

    const DrawnItem& item = detail.items[index];
    unit.image = images_.of(item.image);
    if (pooled) unit.pooledImage = item.image;
    unit.quads = std::max<std::int64_t>(1, std::ssize(item.quads));
    unit.maxImages = detail.maxImages;
    unit.maxQuads = detail.maxQuads;
    return unit;
  }

 private:
  int stretch_ = 0;
  std::array<Numbering, kBreakReasonNames.size()> states_;
  Numbering images_;
};

bool isFixedBoundary(const LoggedDraw& before, const LoggedDraw& after) {
  return before.detail.alone || after.detail.alone || before.surface != after.surface ||
         after.detail.reason == BreakReason::Target;
}

}  // namespace

std::vector<BatchUnit> unitsOf(const LoggedFrame& frame) {
  std::vector<BatchUnit> units;
  UnitMaker maker;
  DrawCounter counter;
  const LoggedDraw* previous = nullptr;
  for (const LoggedDraw& draw : frame.draws) {
    const bool unaccounted = draw.detail.reason != BreakReason::None && counter.fits(maker.make(draw, 0));
    if (previous && (unaccounted || isFixedBoundary(*previous, draw))) maker.startStretch();
    for (std::size_t index = 0; index < draw.footprints.size(); ++index) {
      BatchUnit unit = maker.make(draw, index);
      // Whatever such a draw holds, it is one draw.
      if (draw.detail.alone) unit.maxImages = unit.maxQuads = 0;
      counter.add(units.emplace_back(unit));
    }
    previous = &draw;
  }
  return units;
}

int countDraws(std::span<const BatchUnit> units) {
  DrawCounter counter;
  for (const BatchUnit& unit : units) counter.add(unit);
  return counter.draws();
}

}  // namespace framegate
