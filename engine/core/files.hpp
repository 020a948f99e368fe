#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace framegate {

using Path = std::filesystem::path;

inline constexpr std::size_t kMebibyte = 1UZ << 20;
inline constexpr std::size_t kMaxFileBytes = 512 * kMebibyte;

/// Throws Error unless `file` is a regular file that can be read.
void requireFile(const Path& file);

/// The bytes of a regular file. Throws Error if it is unreadable or larger than `maxBytes`.
std::string readFile(const Path& file, std::size_t maxBytes = kMaxFileBytes);

/// The same without a UTF-8 byte order mark. Throws Error for UTF-16.
std::string readText(const Path& file, std::size_t maxBytes = kMaxFileBytes);

/// Creates the parent folders, then replaces `file` in one step: a reader, or a kill, never meets half of it.
void writeFileAtomically(const Path& file, std::string_view bytes);

/// Where `reference`, as written inside `referrer`, points. Backslashes count as separators.
Path resolveBeside(const Path& referrer, std::string_view reference);

}  // namespace framegate
