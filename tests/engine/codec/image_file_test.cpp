#include "engine/codec/image_file.hpp"

#include <png.h>
#include <turbojpeg.h>

#include <algorithm>
#include <cstring>

#include "engine/codec/truecolor_png.hpp"
#include "engine/core/error.hpp"
#include "engine/core/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"

using namespace framegate;

namespace {

Image decodeWithLibpng(std::string_view bytes) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &bytes, [](png_structp reader, png_bytep to, std::size_t count) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(reader));
    std::memcpy(to, rest.data(), count);
    rest.remove_prefix(count);
  });
  png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_STRIP_16 | PNG_TRANSFORM_GRAY_TO_RGB, nullptr);
  Image image(
      {static_cast<int>(png_get_image_width(png, info)), static_cast<int>(png_get_image_height(png, info))},
      kBlack);
  const std::size_t channels = png_get_channels(png, info);
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      std::copy_n(png_get_rows(png, info)[y] + x * channels, channels, &image.at(x, y).r);
    }
  }
  png_destroy_read_struct(&png, &info, nullptr);
  return image;
}

std::string encodeWithLibpng(Image image, bool alpha, int filters, int interlacing) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep from, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(reinterpret_cast<char*>(from), count);
  };
  png_set_write_fn(png, &file, append, nullptr);
  png_set_IHDR(png, info, image.size.width, image.size.height, 8,
               alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, interlacing, 0, 0);
  png_set_filter(png, 0, filters);
  std::vector<png_bytep> rows;
  for (int y = 0; y < image.size.height; ++y) rows.push_back(&image.at(0, y).r);
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, alpha ? 0 : PNG_TRANSFORM_STRIP_FILLER_AFTER, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

Image randomImage(Random& random, bool alpha) {
  Image image({random.between(1, 40), random.between(1, 40)});
  const int brightest = random.between(0, 1) == 0 ? 3 : 255;
  const auto level = [&] { return static_cast<std::uint8_t>(random.between(0, brightest)); };
  for (int y = 0; y < image.size.height; ++y) {
    const int kind = random.between(0, 3);
    for (int x = 0; x < image.size.width; ++x) {
      const Color noise{level(), level(), level(), alpha ? level() : kBlack.a};
      image.at(x, y) = kind == 0 ? kBlack : kind == 1 && y > 0 ? image.at(x, y - 1) : noise;
    }
  }
  return image;
}

}  // namespace

TEST_CASE("random pictures survive each of libpng's filters, and libpng reads what we write") {
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    const bool alpha = round % 2 == 0;
    const Image image = randomImage(random, alpha);
    for (const int filter : {PNG_FILTER_NONE, PNG_FILTER_SUB, PNG_FILTER_UP, PNG_FILTER_AVG, PNG_FILTER_PAETH,
                             PNG_ALL_FILTERS}) {
      CAPTURE(round, filter);
      CHECK(decodeTruecolorPng(encodeWithLibpng(image, alpha, filter, PNG_INTERLACE_NONE)) == image);
    }
    CHECK(decodeImage(encodeWithLibpng(image, alpha, PNG_ALL_FILTERS, PNG_INTERLACE_ADAM7), "a.png") ==
          image);
    CHECK(decodeWithLibpng(encodePng(image)) == image);
  }
}

TEST_CASE("all of PngSuite decodes as libpng decodes it") {
  const auto folder = test::sharedPath("data/png/pngsuite");
  if (!folder) return;
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
    if (entry.path().extension() != ".png") continue;
    CAPTURE(entry.path());
    CHECK(readImage(entry.path()) == decodeWithLibpng(readFile(entry.path())));
    ++count;
  }
  CHECK(count == 161);
}

TEST_CASE("a cut or altered PNG is refused by name") {
  const std::string file = encodePng(Image({5, 3}, kWhite));
  constexpr std::size_t kClosingChunkBytes = 12;
  for (std::size_t at = 0; at < file.size() - kClosingChunkBytes; ++at) {
    CAPTURE(at);
    CHECK_THROWS_WITH(decodeImage(file.substr(0, at), "a.png"), ContainsSubstring("a.png: "));
    std::string altered = file;
    altered[at] ^= 0x10;
    CHECK_THROWS_AS(decodeImage(altered, "a.png"), Error);
  }
  CHECK_THROWS_WITH(decodeImage(encodePng(Image({kMaxImageSide + 1, 1})), "a.png"),
                    ContainsSubstring("past the limit"));
}

TEST_CASE("a size that the file cannot hold is refused before memory is taken for it") {
  CHECK_THROWS_WITH(readImage(test::sourcePath("tests/fuzz/findings/image/false-size.png")),
                    ContainsSubstring("cannot hold 16384x16384"));
}

TEST_CASE("a JPEG decodes to its colour, and a cut one is refused") {
  Image image({24, 16}, {200, 100, 50, 255});
  unsigned char* bytes = nullptr;
  unsigned long length = 0;
  tjhandle encoder = tjInitCompress();
  REQUIRE(tjCompress2(encoder, &image.pixels[0].r, 24, 0, 16, TJPF_RGBA, &bytes, &length, TJSAMP_444, 100,
                      0) == 0);
  const std::string file(bytes, bytes + length);
  tjFree(bytes);
  tjDestroy(encoder);

  const Image decoded = decodeImage(file, "a.jpg");
  REQUIRE(decoded.size == image.size);
  const test::Workspace folder;
  CHECK(peekImageSize(folder.write("a.jpg", file)) == image.size);
  CHECK_FALSE(peekImageSize(folder / "missing.jpg"));
  const Color pixel = decoded.at(23, 15);
  // The round trip through YCbCr may cost a level.
  CHECK(std::max({std::abs(pixel.r - 200), std::abs(pixel.g - 100), std::abs(pixel.b - 50)}) <= 1);
  CHECK(pixel.a == 255);
  CHECK_THROWS_WITH(decodeImage(file.substr(0, file.size() - 8), "a.jpg"), ContainsSubstring("a.jpg: "));
}
