#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/core/json.hpp"

namespace framegate {

inline constexpr std::size_t kMaxMatrixCells = 10'000;

/// The runs that one scenario file stands for. Without a `matrix` key there is one.
class Matrix {
 public:
  explicit Matrix(JsonDocument document);

  std::size_t size() const { return size_; }
  /// "fit,720p", or nothing if there is no matrix.
  std::string label(std::size_t index) const;
  /// The document with the cell's settings. Each `when` in it has become true or false.
  JsonDocument cell(std::size_t index) const;

 private:
  struct Choice {
    std::string label;
    JsonValue value;
  };
  struct Axis {
    std::string_view name;
    bool isPath = false;  ///< Otherwise each choice's value holds paths and their values.
    std::vector<Choice> choices;
    std::map<std::string, std::size_t> byLabel;  ///< Indexes into `choices`.

    /// The choice that a value of a `when` stands for.
    const Choice& choiceFor(const JsonValue& value) const;
  };

  /// One for each axis.
  std::vector<const Choice*> choicesOf(std::size_t index) const;
  bool applies(const JsonValue& when, const std::vector<const Choice*>& chosen) const;
  void resolveConditions(const JsonValue& list, const std::vector<const Choice*>& chosen, Json& copy) const;

  JsonDocument document_;
  std::vector<Axis> axes_;
  std::size_t size_ = 1;
};

/// `document` with each path in the object `settings` set to its value.
JsonDocument withSettings(const JsonDocument& document, const JsonValue& settings);

}  // namespace framegate
