#include "tests/support/tiled/random_map.hpp"

#include <fmt/core.h>

#include "engine/codec/image_file.hpp"
#include "engine/core/random.hpp"
#include "tests/support/tiled/map_text.hpp"

namespace framegate::test {
namespace {

constexpr Color kColorKey{255, 0, 255};

class MapWriter {
 public:
  MapWriter(Path folder, const RandomMapDesc& desc)
      : folder_(std::move(folder)),
        random_(desc.seed),
        translucent_(desc.translucent),
        orientation_(static_cast<MapOrientation>(desc.seed % 4)),
        infinite_(desc.seed / 4 % 2 == 1),
        cells_{between(1, 20), between(1, 20)},
        cellSize_{between(4, 12), between(4, 12)} {
    // With offsets or oversized tiles, where Tiled 1.8 puts isometric tiles of an odd size varies by a pixel.
    if (orientation_ == MapOrientation::Isometric) cellSize_ = {cellSize_.width & ~1, cellSize_.height & ~1};
  }

  Path write() {
    std::string text = fmt::format(
        R"(<map version="1.8" orientation="{}" width="{}" height="{}" tilewidth="{}" tileheight="{}" infinite="{:d}")",
        kMapOrientationNames[static_cast<std::size_t>(orientation_)], cells_.width, cells_.height,
        cellSize_.width, cellSize_.height, infinite_);
    text += fmt::format(R"( renderorder="{}")", oneOf({"right-down", "right-up", "left-down", "left-up"}));
    text += fmt::format(R"( staggeraxis="{}")", oneOf({"x", "y"}));
    text += fmt::format(R"( staggerindex="{}")", oneOf({"odd", "even"}));
    text += fmt::format(" hexsidelength=\"{}\">\n", 2 * between(0, 2));
    const bool plain = chance(0.5);
    for (int left = between(1, 3); left > 0; --left) text += tileset(plain);
    text += tileLayer();
    for (int left = between(0, 3); left > 0; --left) text += anyLayer();
    writeFileAtomically(folder_ / "level.tmx", text + "</map>\n");
    return folder_ / "level.tmx";
  }

 private:
  int between(int low, int high) { return random_.between(low, high); }
  bool chance(double share) { return random_.uniform() < share; }
  std::string_view oneOf(std::initializer_list<std::string_view> words) {
    return words.begin()[between(0, static_cast<int>(words.size()) - 1)];
  }
  Color anyColor() {
    return {static_cast<std::uint8_t>(random_.next()), static_cast<std::uint8_t>(random_.next()),
            static_cast<std::uint8_t>(random_.next())};
  }

  /// Noise with holes, in which any misplaced pixel shows.
  std::string image(Size size, bool keyed) {
    Image noise(size);
    for (Color& pixel : noise.pixels) pixel = chance(0.8) ? anyColor() : keyed ? kColorKey : kTransparent;
    noise.pixels.front() = anyColor();
    const std::string name = fmt::format("{}.png", files_++);
    writePng(folder_ / name, noise);
    return fmt::format(R"(<image source="{}" {}/>)", name, keyed ? R"(trans="ff00ff")" : "");
  }

  std::string sheet(Size tile) {
    const int margin = between(0, 2);
    const int spacing = between(0, 2);
    const Size count{between(1, 3), between(1, 3)};
    for (int left = count.width * count.height; left > 0; --left) gids_.push_back(nextGid_++);
    const Size size{margin + count.width * (tile.width + spacing) - spacing + between(0, 2),
                    margin + count.height * (tile.height + spacing) - spacing + between(0, 2)};
    return fmt::format(R"(tilewidth="{}" tileheight="{}" margin="{}" spacing="{}">{})", tile.width,
                       tile.height, margin, spacing, image(size, chance(0.3)));
  }

  std::string collection(bool plain) {
    std::string text = R"(tilewidth="1" tileheight="1">)";
    const std::uint32_t firstGid = nextGid_;
    for (int left = between(1, 6); left > 0; --left) {
      nextGid_ += between(0, 2);
      text += fmt::format(R"(<tile id="{}">{}</tile>)", nextGid_ - firstGid, image(tileSize(plain), false));
      gids_.push_back(nextGid_++);
    }
    return text;
  }

  Size tileSize(bool plain) {
    return plain || chance(0.3) ? cellSize_ : Size{between(2, 24), between(2, 24)};
  }

  std::string tileset(bool plain) {
    const std::uint32_t firstGid = nextGid_ += gids_.empty() ? 0 : between(0, 50);
    const std::string_view alignment = oneOf({"unspecified", "topleft", "center", "bottomright", "left"});
    if (alignment == "center" || alignment == "left") halfAnchors_ = true;
    std::string body = fmt::format(R"(name="from{}" objectalignment="{}" )", firstGid, alignment);
    body += chance(0.25) ? collection(plain) : sheet(tileSize(plain));
    if (!plain && chance(0.5)) {
      const glm::ivec2 offset{between(-9, 9), between(-9, 9)};
      body += fmt::format(R"(<tileoffset x="{}" y="{}"/>)", offset.x, offset.y);
    }
    if (chance(0.5)) return fmt::format("<tileset firstgid=\"{}\" {}</tileset>\n", firstGid, body);
    const std::string name = fmt::format("{}.tsx", files_++);
    writeFileAtomically(folder_ / name, fmt::format("<tileset {}</tileset>\n", body));
    return fmt::format("<tileset firstgid=\"{}\" source=\"{}\"/>\n", firstGid, name);
  }

  std::uint32_t anyGid(std::uint32_t allowedFlags) {
    std::uint32_t flags = chance(0.5) ? static_cast<std::uint32_t>(random_.next()) & allowedFlags : 0;
    // Of a hexagon's turns, only none and a half keep pixels whole.
    if (orientation_ == MapOrientation::Hexagonal) {
      flags = (flags & Cell::kDiagonal) != 0 ? flags | Cell::kTurn120 : flags & ~Cell::kTurn120;
    }
    return gids_[between(0, static_cast<int>(gids_.size()) - 1)] | flags;
  }

  std::vector<std::uint32_t> anyGids(int count) {
    std::vector<std::uint32_t> gids(count);
    for (std::uint32_t& gid : gids) gid = chance(0.6) ? anyGid(Cell::kFlags) : 0;
    return gids;
  }

  /// Offsets are thirds, so that no sum of them ends in a half.
  std::string look() {
    std::string text = fmt::format(R"(name="layer{}")", layers_++);
    for (const char axis : {'x', 'y'}) {
      if (chance(0.3)) text += fmt::format(R"( offset{}="{:.3f}")", axis, between(-40, 40) / 3.0);
    }
    if (chance(0.1)) text += R"( visible="0")";
    if (translucent_ && chance(0.5)) text += fmt::format(R"( opacity="{:.2f}")", random_.uniform(0.2, 1));
    if (translucent_ && chance(0.5)) text += fmt::format(R"( tintcolor="{}")", toHex(anyColor()));
    return text;
  }

  std::string tileLayer() {
    const std::string_view encoding = kTileEncodings[between(0, kTileEncodings.size() - 1)];
    const std::string attributes = look();
    if (!infinite_) return layerXml(cells_, anyGids(cells_.width * cells_.height), encoding, attributes);
    std::string text = fmt::format(R"(<layer width="{}" height="{}" {}><data {}>)", cells_.width,
                                   cells_.height, attributes, dataAttributes(encoding));
    const int side = 4 << between(0, 2);
    for (int chunk = 0; chunk < 9; ++chunk) {
      if (!chance(0.4)) continue;
      text += fmt::format("<chunk x=\"{0}\" y=\"{1}\" width=\"{2}\" height=\"{2}\">{3}</chunk>\n",
                          (chunk % 3 - 1) * side, (chunk / 3 - 1) * side, side,
                          encodeTiles(anyGids(side * side), encoding));
    }
    return text + "</data></layer>\n";
  }

  std::string objectLayer() {
    std::string text = "<objectgroup " + look();
    text += fmt::format(R"( draworder="{}">)", oneOf({"topdown", "index"}));
    for (int left = between(1, 8); left > 0; --left) {
      // On isometric maps, whole cells keep positions whole.
      const int unit = orientation_ == MapOrientation::Isometric ? cellSize_.height : 1;
      const glm::ivec2 position{between(0, 60) / unit * unit, between(0, 60) / unit * unit};
      text += fmt::format(R"(<object gid="{}" x="{}" y="{}"/>)",
                          anyGid(halfAnchors_ ? 0 : Cell::kFlipX | Cell::kFlipY), position.x, position.y);
    }
    return text + "</objectgroup>\n";
  }

  std::string imageLayer() {
    std::string text = "<imagelayer " + look();
    for (const char axis : {'x', 'y'}) text += fmt::format(R"( repeat{}="{:d}")", axis, chance(0.3));
    const Size size{between(3, 30), between(3, 30)};
    return text + ">" + image(size, chance(0.3)) + "</imagelayer>\n";
  }

  std::string anyLayer() {
    const int kind = between(0, 5);
    if (kind == 0) return objectLayer();
    if (kind == 1) return imageLayer();
    if (kind > 2) return tileLayer();
    std::string text = "<group " + look() + ">\n";
    for (int left = between(1, 2); left > 0; --left) text += anyLayer();
    return text + "</group>\n";
  }

  Path folder_;
  Random random_;
  bool translucent_;
  MapOrientation orientation_;
  bool infinite_;
  /// An object can then lie on half a pixel, which Qt rounds one way if it is flipped and another if not.
  bool halfAnchors_ = orientation_ == MapOrientation::Isometric;
  Size cells_;
  Size cellSize_;
  std::vector<std::uint32_t> gids_;
  std::uint32_t nextGid_ = 1;
  int files_ = 0;
  int layers_ = 0;
};

}  // namespace

Path writeRandomMap(const Path& folder, const RandomMapDesc& desc) {
  return MapWriter(folder, desc).write();
}

}  // namespace framegate::test
