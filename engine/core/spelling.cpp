#include "engine/core/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace framegate {
namespace {

constexpr std::size_t kLongestWord = 256;
constexpr std::size_t kMostWordsListed = 40;

std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string didYouMean(std::string_view written, std::span<const std::string_view> known) {
  const std::string word = lowerCase(written.substr(0, kLongestWord));
  const std::size_t farthest = std::max<std::size_t>(2, word.size() / 3);
  std::size_t bestDistance = farthest + 1;
  std::string_view best;
  for (const std::string_view candidate : known) {
    const std::string other = lowerCase(candidate);
    std::size_t distance = editDistance(word, other);
    // A shortened word, such as "draws" for "drawCalls", is many edits away and still the one meant.
    if (word.size() >= 4 && other.starts_with(std::string_view(word).substr(0, 4))) {
      distance = std::min(distance, farthest);
    }
    if (distance < bestDistance && distance < std::max(word.size(), other.size())) {
      bestDistance = distance;
      best = candidate;
    }
  }
  return best.empty() ? "" : fmt::format(" (did you mean \"{}\"?)", best);
}

std::string unknownWord(std::string_view kind, std::string_view written,
                        std::span<const std::string_view> known) {
  std::string hint = didYouMean(written, known);
  if (hint.empty() && known.size() <= kMostWordsListed) {
    for (const std::string_view word : known) (hint += hint.empty() ? "; known: " : ", ") += word;
  }
  return fmt::format("unknown {} \"{}\"{}", kind, written.substr(0, kLongestWord), hint);
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

}  // namespace framegate
