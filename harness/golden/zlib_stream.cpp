#include "harness/golden/zlib_stream.hpp"

#include <isa-l/igzip_lib.h>

#include <array>

#include "engine/core/error.hpp"

namespace framegate {

struct ZlibStream::State {
  isal_zstream stream;
  alignas(std::max_align_t) std::array<std::uint8_t, ISAL_DEF_LVL1_SMALL> workspace;
  std::array<std::uint8_t, 1 << 14> output;
};

ZlibStream::ZlibStream() : state_(std::make_unique_for_overwrite<State>()) {
  isal_zstream& stream = state_->stream;
  isal_deflate_init(&stream);
  stream.gzip_flag = IGZIP_ZLIB;
  stream.level = 1;
  stream.level_buf = state_->workspace.data();
  stream.level_buf_size = state_->workspace.size();
}

ZlibStream::~ZlibStream() = default;

void ZlibStream::write(std::span<const std::uint8_t> bytes) {
  auto& [stream, workspace, output] = *state_;
  stream.next_in = const_cast<std::uint8_t*>(bytes.data());
  stream.avail_in = static_cast<std::uint32_t>(bytes.size());
  do {
    stream.next_out = output.data();
    stream.avail_out = output.size();
    if (const int status = isal_deflate(&stream); status != COMP_OK)
      fail("cannot compress: ISA-L error {}", status);
    compressed_.append(reinterpret_cast<const char*>(output.data()), output.size() - stream.avail_out);
  } while (stream.avail_in > 0 || (stream.end_of_stream != 0 && stream.internal_state.state != ZSTATE_END));
}

std::string ZlibStream::finish() {
  state_->stream.end_of_stream = 1;
  write({});
  return std::move(compressed_);
}

}  // namespace framegate
