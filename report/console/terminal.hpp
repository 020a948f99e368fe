#pragma once

#include <chrono>
#include <cstdio>
#include <string>
#include <string_view>

namespace framegate {

/// The values are ANSI's.
enum class Style { Plain = 0, Bold = 1, Dim = 2, Red = 31, Green = 32, Yellow = 33, Cyan = 36 };

/// A stream that gets colour and progress only if it is a terminal, and colour only without NO_COLOR.
class Terminal {
 public:
  explicit Terminal(std::FILE* stream);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { clearProgress(); }

  /// Users' text must pass through here: control characters in it are spelled out.
  std::string styled(Style style, std::string_view text) const;
  void line(std::string_view text = {});
  /// Text that is `printable` already, with its own line ends.
  void write(std::string_view text);

  void showProgress(std::size_t done, std::size_t planned, std::string_view name);
  void clearProgress();

 private:
  std::FILE* stream_;
  bool interactive_;
  bool colored_;
  bool progressShown_ = false;
  std::chrono::steady_clock::time_point lastProgress_;
};

}  // namespace framegate
