#include "harness/targets/native/probe/gl/break_tracker.hpp"

#include "harness/targets/classify/state_words.hpp"
#include "harness/targets/native/probe/channel.hpp"
#include "harness/targets/native/probe/gl/entry_points.hpp"
#include "harness/targets/native/probe/gl/pictures.hpp"

namespace framegate::probe {
namespace {

[[gnu::always_inline]] inline void addFacts(BreakReason reason, Context& context, const Draw& draw,
                                            Facts& facts) {
  switch (reason) {
    case BreakReason::Target: return addTargetFacts(context, facts);
    case BreakReason::Batcher: return addBatcherFacts(context, draw, facts);
    case BreakReason::Shader: return addShaderFacts(context, facts);
    case BreakReason::Blend: return addBlendFacts(context.settings, facts);
    case BreakReason::Clip: return addClipFacts(context.settings, facts);
    case BreakReason::Textures: return addTextureFacts(context, facts);
    case BreakReason::Uniforms: return addUniformFacts(context, draw, facts);
    default:
      addInterruptionFacts(context, facts);
      addFixedFunctionModes(context, facts);
      addOtherSettingFacts(context.settings, draw.mode, facts);
  }
}

}  // namespace

void BreakTracker::beginFrame(bool explains) {
  explains_ = explains;
  counts_ = {};
  examples_ = {};
  classifier_.beginFrame();
  staleReasons = kAllReasons;
}

template <BreakReason Reason>
ReasonSet BreakTracker::gatherIfStale(ReasonSet stale, Context& context) {
  if ((stale & setOf(Reason)) == 0) [[likely]]
    return 0;
  Facts& facts = facts_[Reason];
  const std::uint64_t before = facts.digest();
  if (needsWords(Reason)) [[unlikely]]
    facts.swapList(earlierFacts_[Reason]);
  facts.clear(needsWords(Reason));
  addFacts(Reason, context, lastDraw_, facts);
  return facts.digest() != before ? setOf(Reason) : 0;
}

ReasonSet BreakTracker::gatherFacts(Context& context) {
  // State that can change without a call marks itself stale again as it is gathered.
  const ReasonSet stale = std::exchange(staleReasons, 0);
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return (gatherIfStale<kStateReasons[Index]>(stale, context) | ...);
  }(std::make_index_sequence<kStateReasons.size()>());
}

void BreakTracker::changeKind(const Context& context, GLenum mode, bool usesArrays) {
  if (std::exchange(lastContext_, &context) != &context) staleReasons = kAllReasons;
  if (std::exchange(lastDraw_.mode, mode) != mode) invalidate(BreakReason::Batcher, BreakReason::Other);
  if (std::exchange(lastDraw_.usesArrays, usesArrays) != usesArrays)
    invalidate(BreakReason::Batcher, BreakReason::Uniforms);
}

void BreakTracker::takeExample(BreakReason reason, int number) {
  examples_[reason] = {number, changeOf(reason)};
}

std::string BreakTracker::changeOf(BreakReason reason) const {
  if (reason == BreakReason::None) return {};
  if (reason == BreakReason::Capacity) return capacityWords(lastDraw_.vertices);
  if (reason == BreakReason::Textures) {
    // Another texture brings its own sampling, which is then beside the point.
    std::string change = changeWords(wordsOf(withoutSampling(earlierFacts_[reason])),
                                     wordsOf(withoutSampling(facts_[reason].list())));
    if (!change.empty()) return change;
  }
  const std::string before = wordsOf(earlierFacts_[reason]);
  const std::string after = wordsOf(facts_[reason].list());
  if (reason == BreakReason::Uniforms) return changedLabels(before, after);
  return reason == BreakReason::Shader && before == after ? after + " was linked again"
                                                          : changeWords(before, after);
}

void BreakTracker::explain(Context& context, std::int64_t vertices, int reason) const {
  if (!claimGame()) return;
  native::MessageWriter message;
  message.put(native::DrawFigures{reason, vertices, context.framebuffers.draw != 0});
  const std::string_view call = kEntryNames[currentCall.entry].name;
  message.putText(call == "glEnd" ? "glBegin" : call);
  message.putText(reason >= 0 ? changeOf(static_cast<BreakReason>(reason)) : "");
  for (const BreakReason part : kStateReasons) message.putText(wordsOf(facts_[part].list()));
  putDrawTarget(context, message);
  send(native::MessageKind::Draw, message.bytes());
}

void BreakTracker::report(native::MessageWriter& message) const {
  for (std::size_t reason = 0; reason < kBreakReasonNames.size(); ++reason) {
    message.put(counts_.values[reason]);
    message.put(examples_.values[reason].draw);
    message.putText(examples_.values[reason].change);
  }
}

}  // namespace framegate::probe
