#include <algorithm>
#include <variant>

#include "engine/codec/image_file.hpp"
#include "engine/codec/png_writing.hpp"
#include "engine/codec/truecolor_png.hpp"
#include "engine/core/error.hpp"
#include "engine/core/random.hpp"
#include "harness/golden/difference_picture.hpp"
#include "harness/golden/file_difference.hpp"
#include "harness/golden/picture_file.hpp"
#include "tests/harness/pipeline/project.hpp"

using namespace framegate;
using test::Project;

namespace {

constexpr PngFormat kRgbPng{8, 2};
constexpr int kFilters = 5;

/// Any bytes after a filter's type are a valid row. Most are zero, so that the rows compress.
std::vector<std::uint8_t> randomFilteredRows(Random& random, Size size, int channels) {
  const std::size_t rowBytes = 1 + static_cast<std::size_t>(size.width) * channels;
  std::vector<std::uint8_t> rows(rowBytes * size.height);
  for (std::size_t start = 0; start < rows.size(); start += rowBytes) {
    rows[start] = static_cast<std::uint8_t>(random.between(0, kFilters - 1));
    for (int changes = random.between(0, 3); changes > 0; --changes) {
      rows[start + random.between(1, size.width * channels)] =
          static_cast<std::uint8_t>(random.between(0, 255));
    }
  }
  return rows;
}

Image readInStrips(const Path& file, int rows) {
  PictureFile picture(file);
  Image image(picture.size());
  for (int y = 0; y < image.size.height; y += rows) {
    std::copy_n(picture.readRows(rows), std::min(rows, image.size.height - y) * image.size.width,
                &image.at(0, y));
  }
  CHECK(picture.readRows(rows) == nullptr);
  return image;
}

}  // namespace

TEST_CASE("diff exits with 0, 1 or 2") {
  Project project;
  Image picture({4, 4}, kBlack);
  writePng(project / "a.png", picture);
  picture.at(1, 2).a = 250;
  writePng(project / "b.png", picture);
  writePng(project / "wide.png", Image({5, 4}, kBlack));
  CHECK(project.run({"diff", "a.png", "a.png"}).status.code == 0);
  const auto output = project.run({"diff", "a.png", "b.png", "d.png"});
  CHECK(output.status.code == 1);
  CHECK(output.out == "1 pixel differs by up to 5 levels, within 1x1 at (1, 2)\n");
  CHECK(readImage(project / "d.png").at(1, 2) == Color{255, 0, 0, 255});
  CHECK(project.run({"diff", "a.png", "b.png", "--levels", "5"}).status.code == 0);
  CHECK(project.run({"diff", "a.png", "wide.png", "d.png", "--pixels", "99"}).status.code == 1);
  CHECK(project.run({"diff", "a.png", "missing.png"}).status.code == 2);
  CHECK(project.run({"diff", "a.png", "b.png", "b.png"}).status.code == 2);
}

TEST_CASE("the measured and the painted difference agree with a count pixel by pixel") {
  Random random(GENERATE(range(0, 40)));
  const auto size = [&] { return Size{random.between(126, 130), random.between(2, 3)}; };
  const Image a(size(), kBlack);
  Image b(random.between(0, 1) == 0 ? a.size : size(), kBlack);
  for (int change = random.between(0, 9); change > 0; --change) {
    b.at(random.between(0, b.size.width - 1), random.between(0, 1)).g =
        static_cast<std::uint8_t>(random.between(1, 4));
  }
  const int levels = random.between(0, 3);
  const Image painted = decodeImage(differencePng(a, b, levels), "diff.png");
  std::int64_t count = 0;
  for (int y = 0; y < painted.size.height; ++y) {
    for (int x = 0; x < painted.size.width; ++x) {
      const bool inA = x < a.size.width && y < a.size.height;
      const bool inB = x < b.size.width && y < b.size.height;
      const bool differs = !inA || !inB || b.at(x, y).g > levels;
      if ((painted.at(x, y) == Color{255, 0, 0, 255}) != differs)
        FAIL("wrongly painted at " << x << ", " << y);
      count += differs && (inA || inB) ? 1 : 0;
    }
  }
  CHECK(measureDifference(a, b, levels).pixels == count);
}

TEST_CASE("diff sees the low bits of 16-bit pictures") {
  Project project;
  const auto grey = [&](const char* name, char depth, const std::vector<std::uint8_t>& row) {
    project.write(name, assemblePng({2, 1}, {depth, 0}, row));
  };
  grey("deep.png", 16, {0, 0x10, 0x10, 0x80, 0x80});
  grey("nudged.png", 16, {0, 0x10, 0x10, 0x80, 0x81});
  grey("shallow.png", 8, {0, 0x10, 0x80});
  CHECK(project.run({"diff", "deep.png", "deep.png"}).status.code == 0);
  CHECK(project.run({"diff", "deep.png", "shallow.png"}).status.code == 0);
  const auto output = project.run({"diff", "deep.png", "nudged.png"});
  CHECK(output.status.code == 1);
  CHECK_THAT(output.out, ContainsSubstring("1 pixel differs by up to 1 level, within 1x1 at (1, 0)"));
  CHECK(project.run({"diff", "deep.png", "nudged.png", "--levels", "1"}).status.code == 0);
}

TEST_CASE("a picture read in strips of any height is the picture read whole") {
  Random random(GENERATE(range(0, 30)));
  Project project;
  const Size size{random.between(1, 300), random.between(1, 300)};
  const bool alpha = random.between(0, 1) == 0;
  project.write("a.png", assemblePng(size, alpha ? kRgbaPng : kRgbPng,
                                     randomFilteredRows(random, size, alpha ? 4 : 3)));
  CHECK(readInStrips(project / "a.png", random.between(1, 120)) == readImage(project / "a.png"));
}

TEST_CASE("damaged compressed pixels get the same verdict in strips as whole") {
  Random random(1);
  Project project;
  const Size size{9, 7};
  const std::string whole = assemblePng(size, kRgbaPng, randomFilteredRows(random, size, 4));
  const std::string compressed = openTruecolorPng(whole).value_or(TruecolorPng{}).compressed;
  REQUIRE_FALSE(compressed.empty());
  const auto outcomeOf = [](const auto& read) -> std::variant<Image, std::string> {
    try {
      return read();
    } catch (const Error& error) {
      return error.what();
    }
  };
  std::size_t refused = 0;
  for (std::size_t at = 0; at < compressed.size(); ++at) {
    std::string altered = compressed;
    altered[at] ^= 0x10;
    for (const std::string& stream : {altered, compressed.substr(0, at)}) {
      CAPTURE(at, stream.size());
      project.write("a.png", assembleCompressedPng(size, kRgbaPng, stream, ""));
      const auto outcome = outcomeOf([&] { return readInStrips(project / "a.png", 2); });
      CHECK(outcome == outcomeOf([&] { return readImage(project / "a.png"); }));
      refused += std::holds_alternative<std::string>(outcome) ? 1 : 0;
    }
  }
  CHECK(refused > compressed.size());
}

TEST_CASE("files of many strips differ where they were changed") {
  Random random(GENERATE(range(0, 6)));
  Project project;
  const Size size{random.between(500, 700), random.between(500, 700)};
  const Image before = decodeImage(assemblePng(size, kRgbPng, randomFilteredRows(random, size, 3)), "a.png");
  Image after = before;
  const PixelRect box{random.between(0, 200), random.between(0, 200), random.between(2, 300),
                      random.between(2, 300)};
  after.at(box.x + box.width - 1, box.y).a -= 7;
  after.at(box.x, box.y + box.height - 1).a -= 9;
  after.at(size.width - 1, size.height - 1).a -= 1;
  writePng(project / "a.png", before);
  writePng(project / "b.png", after);

  const FileDifference difference = compareFiles(project / "a.png", project / "b.png", 1, true);
  CHECK(difference.measured.pixels == 2);
  CHECK(difference.measured.largest == 9);
  CHECK(difference.measured.bounds == box);
  const Image painted = decodeImage(difference.png, "diff.png");
  CHECK(painted.at(box.x, box.y + box.height - 1) == Color{255, 0, 0, 255});
  CHECK(painted.pixels.back() == Color{255, 200, 0, 255});
}
