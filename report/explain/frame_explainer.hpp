#pragma once

#include <string>

#include "report/explain/logged_frame.hpp"

namespace framegate {

/// Takes one frame draw by draw and keeps only the pixels that each draw changed.
class FrameExplainer {
 public:
  /// 256 MiB, which a browser can hold. Draws past it get no picture of their own.
  static constexpr std::size_t kMaxPatchWords = 1UZ << 26;

  explicit FrameExplainer(std::size_t maxPatchWords = kMaxPatchWords) : maxPatchWords_(maxPatchWords) {}

  void add(DrawDetail draw);

  /// The draws, overdraw and advice as JSON, in the shape of `Detail` in web/types.d.ts.
  std::string finish();

 private:
  /// A part of `words_`.
  struct Slice {
    std::size_t start = 0;
    std::size_t count = 0;
  };

  std::size_t surfaceFor(const DrawDetail& draw);
  /// Stores the pixels of `picture` that lie in `changed`, each run as: gap from the last, count, pixels.
  Slice storePatch(const Image& picture, const Footprint& changed);

  std::size_t maxPatchWords_;
  LoggedFrame frame_;
  std::vector<std::uint32_t> words_;
  std::vector<Slice> patches_;  ///< One for each draw until the words run out.
};

}  // namespace framegate
