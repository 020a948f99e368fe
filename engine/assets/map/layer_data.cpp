#include "engine/assets/map/layer_data.hpp"

#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <memory>

#include "engine/core/base64.hpp"
#include "engine/core/error.hpp"

namespace framegate {
namespace {

static_assert(std::endian::native == std::endian::little, "packed tile ids are decoded in place");

enum class Encoding { Listed, Csv, Base64 };
constexpr std::array<std::string_view, 3> kEncodingNames{"xml", "csv", "base64"};

enum class Compression { None, Zlib, Gzip, Zstd };
constexpr std::array<std::string_view, 4> kCompressionNames{"none", "zlib", "gzip", "zstd"};

constexpr bool isSpace(char letter) {
  return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

std::string_view textOf(const TiledNode& holder) {
  return holder.xml() ? holder.xml()->text() : holder.text("data");
}

struct Unpacked {
  enum class Outcome { Done, TooLong, Damaged } outcome = Outcome::Done;
  std::size_t bytes = 0;
};

Unpacked unpackDeflate(std::string_view packed, std::span<std::byte> out, bool gzip) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  std::size_t bytes = 0;
  const libdeflate_result result = (gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
      decompressor.get(), packed.data(), packed.size(), out.data(), out.size(), &bytes);
  if (result == LIBDEFLATE_SUCCESS) return {.bytes = bytes};
  return {result == LIBDEFLATE_INSUFFICIENT_SPACE ? Unpacked::Outcome::TooLong : Unpacked::Outcome::Damaged};
}

Unpacked unpackZstd(std::string_view packed, std::span<std::byte> out) {
  const std::size_t result = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  if (ZSTD_isError(result) == 0) return {.bytes = result};
  return {ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall ? Unpacked::Outcome::TooLong
                                                                   : Unpacked::Outcome::Damaged};
}

/// Never writes past `out`, however much the data holds.
Unpacked unpack(Compression compression, std::string_view packed, std::span<std::byte> out) {
  if (compression == Compression::Zstd) return unpackZstd(packed, out);
  if (compression != Compression::None) return unpackDeflate(packed, out, compression == Compression::Gzip);
  std::memcpy(out.data(), packed.data(), std::min(packed.size(), out.size()));
  return {.bytes = packed.size()};
}

}  // namespace

std::string base64Of(const TiledNode& holder) {
  std::optional<std::string> bytes = decodeBase64(textOf(holder));
  if (!bytes) holder.fail("the data has a character that is not base64");
  return std::move(*bytes);
}

std::span<const std::uint32_t> LayerDataDecoder::decode(const TiledNode& format, const TiledNode& holder,
                                                        std::size_t count) {
  ids_.clear();
  if (count == 0) return {};
  ids_.reserve(count);
  const auto encoding = static_cast<Encoding>(format.choice("encoding", kEncodingNames));
  if (encoding == Encoding::Base64) {
    readPacked(format, holder, count);
  } else if (encoding == Encoding::Csv && holder.xml()) {
    readCsv(holder);
  } else {
    readListed(holder);
  }
  if (ids_.size() != count) {
    holder.fail(fmt::format("the data holds {} tiles, but its declared size is {}", ids_.size(), count));
  }
  return ids_;
}

void LayerDataDecoder::readListed(const TiledNode& holder) {
  if (holder.xml()) {
    for (const TiledNode& tile : holder.children("tile", {})) ids_.push_back(tile.gid());
    return;
  }
  const JsonValue data = holder.json()->at("data");
  for (const double value : data.numbers()) {
    const auto id = toGid(value);
    if (!id) data.fail(fmt::format("item {}: {} is not a tile id", ids_.size(), value));
    ids_.push_back(*id);
  }
}

void LayerDataDecoder::readCsv(const TiledNode& holder) {
  const std::string_view text = textOf(holder);
  const char* next = text.data();
  const char* const end = next + text.size();
  const auto skipSpace = [&] {
    while (next != end && isSpace(*next)) ++next;
  };
  for (skipSpace(); next != end; skipSpace()) {
    std::uint32_t id = 0;
    const auto [stop, error] = std::from_chars(next, end, id);
    const std::string_view rest(next, end);
    next = stop;
    skipSpace();
    if (error != std::errc{} || (next != end && *next++ != ',')) {
      constexpr std::size_t kMostQuoted = 20;
      holder.fail(fmt::format("value {} of the data, \"{}\", is not a tile id", ids_.size() + 1,
                              rest.substr(0, std::min(rest.find(','), kMostQuoted))));
    }
    ids_.push_back(id);
  }
}

void LayerDataDecoder::readPacked(const TiledNode& format, const TiledNode& holder, std::size_t count) {
  const std::size_t method = format.choice("compression", kCompressionNames);
  ids_.resize(count);
  const std::span<std::byte> out = std::as_writable_bytes(std::span(ids_));
  const Unpacked result = unpack(static_cast<Compression>(method), base64Of(holder), out);
  const std::string declared = fmt::format("{} tiles ({} bytes)", count, out.size());
  if (result.outcome == Unpacked::Outcome::Damaged) {
    holder.fail(fmt::format("the {} data is truncated or damaged", kCompressionNames[method]));
  }
  if (result.outcome == Unpacked::Outcome::TooLong) {
    holder.fail(fmt::format("the {} data inflates past its declared size of {}", kCompressionNames[method],
                            declared));
  }
  if (result.bytes != out.size()) {
    holder.fail(fmt::format("the data holds {} bytes, but its declared size is {}", result.bytes, declared));
  }
}

}  // namespace framegate
