#pragma once

#include <spng.h>

#include <memory>
#include <optional>
#include <string_view>

namespace framegate {

using PngDecoder = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

/// libspng over `bytes`, which must outlive it.
inline PngDecoder pngDecoderFor(std::string_view bytes) {
  PngDecoder decoder(spng_ctx_new(0), &spng_ctx_free);
  spng_set_png_buffer(decoder.get(), bytes.data(), bytes.size());
  return decoder;
}

/// No value unless `bytes` start as a PNG does.
inline std::optional<spng_ihdr> pngHeaderOf(std::string_view bytes) {
  spng_ihdr header{};
  if (spng_get_ihdr(pngDecoderFor(bytes).get(), &header) != SPNG_OK) return std::nullopt;
  return header;
}

}  // namespace framegate
