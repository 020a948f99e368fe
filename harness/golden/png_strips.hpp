#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/codec/truecolor_png.hpp"

struct inflate_state;

namespace framegate {

/// Decodes a PNG a few rows at a time, into memory that stays in the processor's cache. Taking fresh pages
/// for a whole picture costs more than decoding it. The inflater is ISA-L's, since libdeflate cannot pause.
class PngStrips {
 public:
  explicit PngStrips(TruecolorPng png);
  ~PngStrips();

  Size size() const { return png_.size; }
  /// The next rows, one after another, which stay valid through one more call. Null if the file proves to be
  /// damaged.
  const Color* read(int rows);

 private:
  bool inflate(std::size_t bytes, bool last);

  TruecolorPng png_;
  std::unique_ptr<inflate_state> inflater_;
  int rowsRead_ = 0;
  std::vector<std::uint8_t> filtered_;
  Image strip_;
  Image previous_;
};

}  // namespace framegate
