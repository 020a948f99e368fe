#include "engine/render/image_cache.hpp"

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/seeded_fault.hpp"

namespace framegate {
namespace {

constexpr int kLargestPagedSide = 1024;
constexpr int kSmallestPage = 128;
constexpr int kLargestPage = 4096;
/// Each page is twice as wide as the last, up to this, so that images made in mid-play need few pages.
constexpr int kRoomyPage = 1024;
constexpr std::size_t kUsualPages = 8;

}  // namespace

Size checkedTextureSize(Size size, std::string_view name) {
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > kMaxImageSide) {
    fail("{}: {}x{} pixels is outside the limits of 1 to {} a side", name, size.width, size.height,
         kMaxImageSide);
  }
  return size;
}

bool ImageCache::Entry::waitsForSlot() const {
  return pixels && !page && !own && std::max(size.width, size.height) <= kLargestPagedSide;
}

ImageCache::ImageCache(Device& device, Storage storage)
    : device_(device), storage_(storage), white_(device, {1, 1}) {
  entries_.emplace_back();  // ImageId::None
  pages_.reserve(kUsualPages);
  white_.upload(Image({1, 1}, kWhite));
}

ImageId ImageCache::add(std::shared_ptr<const Image> pixels, std::string name) {
  const Size size = pixels->size;
  return insert({.pixels = std::move(pixels), .name = std::move(name), .size = size});
}

ImageId ImageCache::addTarget(Size size, std::string name) {
  return insert({.name = std::move(name), .size = size});
}

ImageId ImageCache::insert(Entry added) {
  checkedTextureSize(added.size, added.name);
  if (vacant_.empty()) {
    entries_.emplace_back();
    for (auto* ids : {&vacant_, &removed_}) ids->reserve(entries_.capacity());
    waiting_.reserve(entries_.capacity());
    vacant_.push_back(static_cast<ImageId>(entries_.size() - 1));
  }
  const ImageId image = vacant_.back();
  vacant_.pop_back();
  entry(image) = std::move(added);
  return image;
}

void ImageCache::remove(ImageId image) {
  Entry& gone = entry(image);
  if (gone.resident()) textureBytes_ -= bytesOf(gone.size);
  if (gone.target) {
    --targetCount_;
    targetBytes_ -= gone.target->bytes();
  }
  gone.pixels.reset();
  removed_.push_back(image);
}

void ImageCache::collect() {
  for (const ImageId image : removed_) {
    const auto page = entry(image).page;
    if (page && --pages_[*page].images == 0) pages_[*page].texture.reset();
    entry(image) = {};
    vacant_.push_back(image);
  }
  removed_.clear();
  while (!pages_.empty() && !pages_.back().texture) pages_.pop_back();
}

RenderTarget& ImageCache::target(ImageId image) {
  Entry& baked = entry(image);
  if (!baked.target) {
    baked.target.emplace(device_, TargetDescription{baked.size});
    baked.target->clear(kTransparent);
    ++targetCount_;
    targetBytes_ += baked.target->bytes();
  }
  return *baked.target;
}

Residence ImageCache::reside(ImageId id, bool alone) {
  Entry& image = entry(id);
  if (!image.pixels) return {target(id).texture()};
  if (!image.resident() || image.stale || FRAMEGATE_FAULT("upload-on-every-bind")) upload(image, alone);
  if (image.inPage) {
    const TextureView page = pages_[*image.page].texture->view();
    if (!alone) return {page, image.slot.x, image.slot.y};
    if (!image.own) image.own.emplace(device_, image.size).copyFrom(page, image.slot.x, image.slot.y);
  }
  return {.texture = image.own->view(), .mipmapped = storage_ == Storage::Mipmapped};
}

void ImageCache::upload(Entry& image, bool alone) {
  if (image.pixels->size != image.size) fail("{}: an image cannot change its size", image.name);
  const bool first = !image.resident();
  if (first) {
    textureBytes_ += bytesOf(image.size);
    const bool shares = storage_ == Storage::Pages && !alone;
    while (shares && image.waitsForSlot() && !placeInLastPage(image)) openPage();
    image.inPage = shares && image.page;
  }
  image.stale = false;
  if (image.inPage) {
    Texture& page = *pages_[*image.page].texture;
    page.upload(*image.pixels, image.slot.x, image.slot.y);
    if (image.own) image.own->copyFrom(page.view(), image.slot.x, image.slot.y);
    return;
  }
  if (first) image.own.emplace(device_, image.size);
  image.own->upload(*image.pixels);
  if (storage_ == Storage::Mipmapped) image.own->generateMipmaps();
}

bool ImageCache::placeInLastPage(Entry& image) {
  const auto slot = pages_.empty() ? std::nullopt : pages_.back().packer.place(image.size);
  if (!slot) return false;
  image.page = pages_.size() - 1;
  image.slot = *slot;
  ++pages_.back().images;
  return true;
}

/// Sets slots aside for every image that is yet to be drawn, in a page just large enough.
void ImageCache::openPage() {
  waiting_.clear();
  for (Entry& image : entries_) {
    if (image.waitsForSlot()) waiting_.push_back(&image);
  }
  std::ranges::sort(waiting_, [](const Entry* a, const Entry* b) {
    return a->size.height != b->size.height ? a->size.height > b->size.height : a < b;
  });
  const auto allFit = [&](int side) {
    ShelfPacker packer({side, side});
    return std::ranges::all_of(waiting_, [&](Entry* image) { return packer.place(image->size).has_value(); });
  };
  int side =
      pages_.empty() ? kSmallestPage : std::min(pages_.back().texture->view().size.width * 2, kRoomyPage);
  while (side < kLargestPage && !allFit(side)) side *= 2;
  pages_.push_back({Texture(device_, {side, side}), ShelfPacker({side, side})});
  for (Entry* image : waiting_) placeInLastPage(*image);
}

std::int64_t ImageCache::bytesOf(Size size) const {
  std::int64_t texels = std::int64_t{size.width} * size.height;
  while (storage_ == Storage::Mipmapped && (size.width > 1 || size.height > 1)) {
    size = {std::max(size.width / 2, 1), std::max(size.height / 2, 1)};
    texels += std::int64_t{size.width} * size.height;
  }
  return texels * bytesPerPixel(PixelFormat::Bgra8);
}

}  // namespace framegate
