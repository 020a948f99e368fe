#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "harness/targets/native/probe/gl/digest.hpp"

namespace framegate::probe {

/// One piece of the state that a draw depends on. It is cheap to make and to hash, and is put into words only
/// for the few draws that a report shows.
struct Fact {
  using Words = std::string (*)(const Fact&);

  Words words = nullptr;
  const char* label = "";   ///< Lives for ever.
  std::int32_t index = -1;  ///< Follows the label unless it is negative.
  std::array<float, 7> values{};
  std::uint64_t digest = 0;  ///< Of what `values` cannot hold.

  int integer(std::size_t position) const { return static_cast<int>(values[position]); }
};

/// One part of the state at one draw: always as a digest, and as a list while someone may ask for words.
class Facts {
 public:
  void clear(bool listsFacts) {
    digest_ = 0;
    listsFacts_ = listsFacts;
    list_.clear();
  }

  [[gnu::always_inline]] void add(const Fact& fact) {
    const auto& values = fact.values;
    const std::uint64_t name =
        mix(0, std::bit_cast<std::uintptr_t>(fact.words), std::bit_cast<std::uintptr_t>(fact.label));
    const std::uint64_t early = mix(name, wordOf(values[0], values[1]), wordOf(values[2], values[3]));
    const std::uint64_t late =
        mix(0, wordOf(values[4], values[5]), wordOf(values[6], static_cast<float>(fact.index)));
    addSummed(mix(late, early, fact.digest), [&](std::vector<Fact>& list) { list.emplace_back() = fact; });
  }

  /// For facts whose digest is at hand. `append` puts them into the list, if there is one.
  template <typename Append>
  [[gnu::always_inline]] void addSummed(std::uint64_t digest, Append append) {
    digest_ = mix(digest_, digest, 0);
    if (listsFacts_) [[unlikely]]
      append(list_);
  }

  void add(const Facts& others) {
    if (others.list_.empty()) return;
    addSummed(others.digest_, [&](std::vector<Fact>& list) { list.append_range(others.list_); });
  }

  void swapList(std::vector<Fact>& other) { list_.swap(other); }

  std::uint64_t digest() const { return digest_; }
  const std::vector<Fact>& list() const { return list_; }

 private:
  std::uint64_t digest_ = 0;
  bool listsFacts_ = true;
  std::vector<Fact> list_;
};

template <typename... Numbers>
constexpr std::array<float, 7> valuesOf(Numbers... numbers) {
  return {static_cast<float>(numbers)...};
}

/// A copy of `text` that lives for ever, and is shared with equal texts.
const char* intern(const std::string& text);

/// In the form that changeWords reads.
std::string wordsOf(std::span<const Fact> facts);

/// The values by `kinds`, a letter each: `n` a number, `e` an enumerant, `b` a switch.
std::string valueWords(const Fact& fact, std::string_view kinds);

template <char... Kinds>
std::string listWords(const Fact& fact) {
  static constexpr std::array<char, sizeof...(Kinds)> kKinds{Kinds...};
  return valueWords(fact, {kKinds.data(), kKinds.size()});
}

/// "#3fa9c1e0".
std::string digestWords(const Fact& fact);
std::string enumerantWords(unsigned enumerant);

}  // namespace framegate::probe
