#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/batch/paint.hpp"
#include "engine/core/shelf_packer.hpp"
#include "engine/gpu/render_target.hpp"

namespace framegate {

/// Returns `size`, or throws Error about `name` if no texture can have it.
Size checkedTextureSize(Size size, std::string_view name);

/// Where an image lies on the GPU.
struct Residence {
  TextureView texture;
  int x = 0;
  int y = 0;
  bool mipmapped = false;
};

/// Keeps images on the GPU, each uploaded once.
///
/// Small images may share a page, so that a batch of many needs one sampler: on llvmpipe every further
/// sampler is paid for by every pixel. Pages change no count and no pixel.
class ImageCache {
 public:
  enum class Storage { Pages, Separate, Mipmapped };

  ImageCache(Device& device, Storage storage);

  ImageId add(std::shared_ptr<const Image> pixels, std::string name);
  ImageId addTarget(Size size, std::string name);
  void markChanged(ImageId image) { entry(image).stale = true; }
  /// The texture lasts until `collect`.
  void remove(ImageId image);
  void collect();

  /// Uploads it if need be. `alone` asks for a texture that holds nothing else.
  Residence reside(ImageId image, bool alone);
  /// Makes it if need be.
  RenderTarget& target(ImageId image);
  /// One white texel, for what has no image.
  TextureView white() const { return white_.view(); }

  const std::string& name(ImageId image) const { return entry(image).name; }
  Size size(ImageId image) const { return entry(image).size; }
  std::int64_t textureBytes() const { return textureBytes_; }
  int targetCount() const { return targetCount_; }
  std::int64_t targetBytes() const { return targetBytes_; }

 private:
  struct Page {
    std::optional<Texture> texture;  ///< Absent once its last image has gone.
    ShelfPacker packer;
    int images = 0;
  };

  struct Entry {
    std::shared_ptr<const Image> pixels;  ///< Null for a target.
    std::string name;
    Size size;
    std::optional<std::size_t> page;  ///< A slot may be set aside before the upload.
    PixelRect slot;
    bool inPage = false;
    bool stale = false;
    std::optional<Texture> own;
    std::optional<RenderTarget> target;

    bool resident() const { return inPage || own; }
    bool waitsForSlot() const;
  };

  Entry& entry(ImageId image) { return entries_[static_cast<std::size_t>(image)]; }
  const Entry& entry(ImageId image) const { return entries_[static_cast<std::size_t>(image)]; }
  ImageId insert(Entry added);
  void upload(Entry& image, bool alone);
  bool placeInLastPage(Entry& image);
  void openPage();
  std::int64_t bytesOf(Size size) const;

  Device& device_;
  Storage storage_;
  std::vector<Entry> entries_;
  std::vector<ImageId> removed_;
  std::vector<ImageId> vacant_;
  std::vector<Page> pages_;
  std::vector<Entry*> waiting_;  ///< Scratch space.
  Texture white_;
  std::int64_t textureBytes_ = 0;
  int targetCount_ = 0;
  std::int64_t targetBytes_ = 0;
};

}  // namespace framegate
