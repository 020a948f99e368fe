#pragma once

#include "engine/core/json.hpp"
#include "report/model/recording.hpp"

namespace framegate {

inline Value readValue(const JsonValue& json) {
  if (json.isNull()) return {};
  if (json.isBoolean()) return json.boolean();
  if (json.isString()) return json.string();
  return json.number();
}

/// The `surface` of an object, if it has one.
inline std::optional<Surface> readSurface(const JsonValue& object) {
  const auto surface = object.find("surface");
  return surface ? std::optional(surface->choice<Surface>("surface", kSurfaceNames)) : std::nullopt;
}

}  // namespace framegate
