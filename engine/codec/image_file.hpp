#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/core/files.hpp"
#include "engine/core/image.hpp"

namespace framegate {

/// Decodes any valid PNG or JPEG. Gamma and colour profiles are ignored. `origin` is for messages.
Image decodeImage(std::string_view bytes, const Path& origin);
Image readImage(const Path& file);
/// The size that a file's header declares, if it can be read and is within the limit.
std::optional<Size> peekImageSize(const Path& file);

/// The same picture always gives the same bytes.
std::string encodePng(const Image& image);
void writePng(const Path& file, const Image& image);

}  // namespace framegate
