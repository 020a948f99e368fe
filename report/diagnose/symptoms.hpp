#pragma once

#include <optional>
#include <span>

#include "report/model/summary.hpp"

namespace framegate {

/// The kind of Observation by which a target says why it left out the metrics that its subject names.
inline constexpr std::string_view kNotMeasured = "not-measured";

/// A Diagnosis without its id.
struct Assessment {
  std::string symptom;
  std::string cause;
  std::string remedy;
};

struct Symptom {
  std::string_view id;
  std::optional<Assessment> (*find)(const Recording& recording);
  std::string_view evidence = "drawCalls";  ///< The metric or fact without which it cannot be found.
  std::string_view observer;                ///< The one target that can see it, if not all can.
};

std::span<const Symptom> batchingSymptoms();
std::span<const Symptom> timelineSymptoms();
std::span<const Symptom> displaySymptoms();
std::span<const Symptom> mapSymptoms();

/// The words for an Observation of kind `id`. "{subject}", "{frame}" and the names of its figures are filled
/// in.
struct ObservedSymptom {
  std::string_view id;
  std::string_view symptom;
  std::string_view cause;
  std::string_view remedy;
  std::string_view observer = "reference";  ///< The target that makes such observations.
  std::size_t mostNamed = 3;                ///< Of its observations.
};

std::span<const ObservedSymptom> observedSymptoms();

/// No value if it is absent or of another type.
template <typename T>
std::optional<T> valueNamed(const ByName<Value>& values, std::string_view name) {
  const auto found = values.find(name);
  const T* value = found != values.end() ? std::get_if<T>(&found->second) : nullptr;
  return value != nullptr ? std::optional(*value) : std::nullopt;
}

template <typename T>
std::optional<T> factOf(const Recording& recording, std::string_view name) {
  return valueNamed<T>(recording.facts, name);
}

}  // namespace framegate
