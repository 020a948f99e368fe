#include "report/diagnose/diagnose.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/diagnose/symptoms.hpp"
#include "report/sentences/sentences.hpp"

namespace framegate {
namespace {

std::array<std::span<const Symptom>, 4> measuredSymptoms() {
  return {batchingSymptoms(), timelineSymptoms(), displaySymptoms(), mapSymptoms()};
}

std::string figureOf(const Observation& observation, std::string_view name) {
  if (name == "subject") return observation.subject;
  if (name == "frame") return std::to_string(observation.frame);
  const auto found = observation.figures.find(name);
  if (found == observation.figures.end()) return "?";
  if (const auto* text = std::get_if<std::string>(&found->second)) return *text;
  const auto* number = std::get_if<double>(&found->second);
  if (number == nullptr) return valueText(found->second);
  return name == "bytes" ? byteSize(*number) : figureText(*number);
}

std::string filledIn(std::string_view words, const Observation& observation) {
  std::string text;
  for (std::size_t open = 0; (open = words.find('{')) != std::string_view::npos;) {
    const std::size_t close = words.find('}', open);
    text.append(words.substr(0, open))
        .append(figureOf(observation, words.substr(open + 1, close - open - 1)));
    words.remove_prefix(close + 1);
  }
  return text.append(words);
}

/// Whether a list such as "a, b and c" has the word.
bool lists(std::string list, std::string_view word) {
  std::ranges::replace(list, ',', ' ');
  return fmt::format(" {} ", list).contains(fmt::format(" {} ", word));
}

/// One diagnosis speaks for all observations of a kind, by the first few of them.
std::optional<Diagnosis> diagnoseObserved(const ObservedSymptom& words, const Recording& recording) {
  std::vector<const Observation*> seen;
  for (const Observation& observation : recording.observations) {
    if (observation.kind == words.id) seen.push_back(&observation);
  }
  if (seen.empty()) return std::nullopt;
  std::vector<std::string> symptoms;
  for (std::size_t index = 0; index < std::min(seen.size(), words.mostNamed); ++index) {
    symptoms.push_back(filledIn(words.symptom, *seen[index]));
  }
  if (seen.size() > words.mostNamed)
    symptoms.push_back(fmt::format("and {} more", seen.size() - words.mostNamed));
  return Diagnosis{std::string(words.id), joined(symptoms, "; "), filledIn(words.cause, *seen[0]),
                   filledIn(words.remedy, *seen[0])};
}

}  // namespace

std::vector<Diagnosis> diagnose(const Recording& recording) {
  std::vector<Diagnosis> diagnoses;
  for (const auto group : measuredSymptoms()) {
    for (const Symptom& symptom : group) {
      if (const auto assessment = symptom.find(recording)) {
        diagnoses.push_back(
            {std::string(symptom.id), assessment->symptom, assessment->cause, assessment->remedy});
      }
    }
  }
  for (const ObservedSymptom& words : observedSymptoms()) {
    if (auto diagnosis = diagnoseObserved(words, recording)) diagnoses.push_back(std::move(*diagnosis));
  }
  return diagnoses;
}

std::optional<std::string> whyNotMeasured(const Recording& recording, std::string_view metric) {
  for (const Observation& observation : recording.observations) {
    if (observation.kind == kNotMeasured && lists(observation.subject, metric)) {
      return valueNamed<std::string>(observation.figures, "cause");
    }
  }
  return std::nullopt;
}

bool adapterObserves(const Recording& recording, std::string_view id) {
  return lists(factOf<std::string>(recording, "observes").value_or(""), id);
}

bool isBlindTo(const Run& run, std::string_view id) {
  if (adapterObserves(run.recording, id)) return false;
  for (const auto group : measuredSymptoms()) {
    const auto symptom = std::ranges::find(group, id, &Symptom::id);
    if (symptom == group.end()) continue;
    if (!symptom->observer.empty()) return symptom->observer != run.target;
    return !run.recording.metrics.contains(symptom->evidence) &&
           !run.recording.facts.contains(symptom->evidence);
  }
  const auto observed = observedSymptoms();
  const auto words = std::ranges::find(observed, id, &ObservedSymptom::id);
  return words != observed.end() && words->observer != run.target;
}

std::vector<std::string_view> diagnosisIds() {
  std::vector<std::string_view> ids;
  for (const auto group : measuredSymptoms()) {
    for (const Symptom& symptom : group) ids.push_back(symptom.id);
  }
  for (const ObservedSymptom& words : observedSymptoms()) ids.push_back(words.id);
  return ids;
}

}  // namespace framegate
