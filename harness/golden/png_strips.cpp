#include "harness/golden/png_strips.hpp"

#include <isa-l/igzip_lib.h>

#include "engine/codec/png_filters.hpp"

namespace framegate {

PngStrips::PngStrips(TruecolorPng png)
    : png_(std::move(png)), inflater_(std::make_unique<inflate_state>()), strip_({png_.size.width, 1}) {
  isal_inflate_init(inflater_.get());
  inflater_->crc_flag = ISAL_ZLIB;
  inflater_->next_in = reinterpret_cast<std::uint8_t*>(png_.compressed.data());
  inflater_->avail_in = static_cast<std::uint32_t>(png_.compressed.size());
}

PngStrips::~PngStrips() = default;

const Color* PngStrips::read(int rows) {
  rowsRead_ += rows;
  if (!inflate(rows * png_.filteredRowBytes(), rowsRead_ == png_.size.height)) return nullptr;

  std::swap(strip_, previous_);
  if (const Size size{png_.size.width, rows}; strip_.size != size) strip_ = Image(size);
  const Color* above = &previous_.at(0, previous_.size.height - 1);
  for (int y = 0; y < rows; above = &strip_.at(0, y++)) {
    if (!unfilterRow(&filtered_[y * png_.filteredRowBytes()], png_.channels, above, strip_.row(y)))
      return nullptr;
  }
  return strip_.pixels.data();
}

bool PngStrips::inflate(std::size_t bytes, bool last) {
  // Unfiltering reads one byte past a row. After the last, that room also shows whether the stream goes on.
  filtered_.resize(bytes + 1);
  const std::uint32_t spare = last ? 1 : 0;
  inflater_->next_out = filtered_.data();
  inflater_->avail_out = static_cast<std::uint32_t>(bytes) + spare;
  return isal_inflate(inflater_.get()) == ISAL_DECOMP_OK && inflater_->avail_out == spare &&
         (!last || inflater_->block_state == ISAL_BLOCK_FINISH);
}

}  // namespace framegate
