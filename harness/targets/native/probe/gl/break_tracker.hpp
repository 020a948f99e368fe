#pragma once

#include "harness/targets/classify/break_classifier.hpp"
#include "harness/targets/native/probe/gl/context.hpp"
#include "harness/targets/native/protocol.hpp"

namespace framegate::probe {

/// Finds and counts the reasons why a frame's batches broke. It keeps the facts of two draws and one example
/// for each reason, so its size does not depend on the number of draws.
class BreakTracker {
 public:
  /// In a frame that is explained, each draw is also sent to the worker.
  void beginFrame(bool explains);
  /// `number` counts from 1 in each frame.
  [[gnu::always_inline]] void addDraw(Context& context, const Draw& draw, int number) {
    const bool isAlike =
        draw.mode == lastDraw_.mode && draw.usesArrays == lastDraw_.usesArrays && &context == lastContext_;
    if (!isAlike) [[unlikely]]
      changeKind(context, draw.mode, draw.usesArrays);
    ReasonSet changed = context.matrices.wereRead ? compareMatrices(context.matrices) : 0;
    if (staleReasons != 0) changed |= gatherFacts(context);
    const auto reason = classifier_.classify(changed, facts_[BreakReason::Batcher].digest(), draw.vertices);
    if (reason && ++counts_[*reason] == 1) takeExample(*reason, number);
    if (explains_) explain(context, draw.vertices, reason ? std::to_underlying(*reason) : -1);
    lastDraw_.vertices = draw.vertices;
  }

  /// For each reason: the count, the first draw and its change.
  void report(native::MessageWriter& message) const;

 private:
  struct Example {
    int draw = 0;
    std::string change;
  };

  bool needsWords(BreakReason reason) const { return counts_[reason] == 0 || explains_; }

  [[gnu::always_inline]] ReasonSet compareMatrices(MatrixState& matrices) const {
    const bool hasMoved = matrices.takeModelViewChange();
    if (matrices.othersChanged || (hasMoved && needsWords(BreakReason::Uniforms))) [[unlikely]]
      invalidate(BreakReason::Uniforms);
    return hasMoved ? setOf(BreakReason::Uniforms) : 0;
  }

  void changeKind(const Context& context, GLenum mode, bool usesArrays);
  /// For a draw of the kind of `lastDraw_`. Returns the reasons whose facts have changed.
  ReasonSet gatherFacts(Context& context);
  template <BreakReason Reason>
  ReasonSet gatherIfStale(ReasonSet stale, Context& context);
  [[gnu::cold]] void takeExample(BreakReason reason, int number);
  std::string changeOf(BreakReason reason) const;
  /// `reason` is -1 for a frame's first draw.
  [[gnu::cold]] void explain(Context& context, std::int64_t vertices, int reason) const;

  bool explains_ = false;
  const Context* lastContext_ = nullptr;
  Draw lastDraw_;
  ByReason<int> counts_;
  BreakClassifier classifier_;
  ByReason<Facts> facts_;
  /// Those that `facts_` replaced, until the reason has its example.
  ByReason<std::vector<Fact>> earlierFacts_;
  ByReason<Example> examples_;
};

}  // namespace framegate::probe
