#include "harness/scene/observation_log.hpp"

#include <algorithm>

#include "engine/core/uncounted.hpp"

namespace framegate {
namespace {

/// A few examples make the point; ten thousand would bury it.
constexpr std::size_t kMostSubjectsOfKind = 16;

}  // namespace

void ObservationLog::note(std::string_view kind, Figures figures, std::string_view subject) {
  const Uncounted uncounted;
  auto known = subjectsOfKind_.find(kind);
  if (known == subjectsOfKind_.end()) known = subjectsOfKind_.try_emplace(std::string(kind)).first;
  std::vector<std::string>& subjects = known->second;
  const std::string_view key = subject.empty() ? std::string_view(labels_.labelOf(tag_).place) : subject;
  if (subjects.size() == kMostSubjectsOfKind || std::ranges::contains(subjects, key)) return;
  subjects.emplace_back(key);
  observations_.push_back(
      {std::string(kind), frame_, subject.empty() ? labels_.describe(tag_) : std::string(subject), figures});
}

void ObservationLog::noteAbout(NodeTag tag, std::string_view kind, Figures figures) {
  lookAt(tag);
  note(kind, figures);
}

void ObservationLog::noteEvent(std::string_view kind, std::string_view subject) {
  const Uncounted uncounted;
  observations_.push_back({std::string(kind), frame_, std::string(subject), {}});
}

}  // namespace framegate
