#include "harness/targets/web/site.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "engine/core/error.hpp"
#include "engine/core/spelling.hpp"

namespace framegate {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

constexpr auto kDefaultPorts =
    std::to_array<Pair>({{"http", "80"}, {"ws", "80"}, {"https", "443"}, {"wss", "443"}});

/// Those that a browser insists on. It works out pictures, sound and fonts from their bytes.
constexpr auto kContentTypes = std::to_array<Pair>({
    {".html", "text/html; charset=utf-8"},
    {".htm", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".mjs", "text/javascript; charset=utf-8"},
    {".cjs", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".json", "application/json"},
    {".wasm", "application/wasm"},
    {".svg", "image/svg+xml"},
    {".xml", "application/xml"},
    {".tmx", "application/xml"},
    {".tsx", "application/xml"},
    {".txt", "text/plain; charset=utf-8"},
    {".png", "image/png"},
    {".jpg", "image/jpeg"},
    {".jpeg", "image/jpeg"},
    {".webp", "image/webp"},
});

template <std::size_t Count>
std::string_view lookUp(const std::array<Pair, Count>& table, std::string_view key, std::string_view absent) {
  const auto found = std::ranges::find(table, lowerCase(key), &Pair::first);
  return found != table.end() ? found->second : absent;
}

std::string_view contentTypeOf(const Path& file) {
  return lookUp(kContentTypes, file.extension().string(), "application/octet-stream");
}

std::string percentDecoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    const bool isEscape = text[at] == '%' && at + 2 < text.size() &&
                          std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    // A NUL would cut the path short when it is opened.
    decoded += isEscape && byte != 0 ? static_cast<char>(byte) : text[at];
    if (isEscape && byte != 0) at += 2;
  }
  return decoded;
}

/// The decoded path of a URL at kSiteOrigin.
std::optional<std::string> sitePath(std::string_view url) {
  if (!url.starts_with(kSiteOrigin) || !url.substr(kSiteOrigin.size()).starts_with('/')) return std::nullopt;
  url.remove_prefix(kSiteOrigin.size());
  return percentDecoded(url.substr(0, url.find_first_of("?#")));
}

Site::Answer serveFile(const Site::Folder& folder, const Path& relative) {
  using Kind = Site::Answer::Kind;
  std::error_code error;
  Path named = folder.root / relative;
  if (std::filesystem::is_directory(named, error)) named /= "index.html";
  // Neither a link nor an encoded ".." leads out of the folder.
  const Path inside = std::filesystem::relative(named, folder.root, error);
  if (!inside.empty() && *inside.begin() == "..") return {Kind::Blocked};
  if (error || !std::filesystem::is_regular_file(named, error)) return {Kind::Missing};
  return {Kind::Served, readFile(named, kMaxServedBytes), contentTypeOf(named), folder.cached};
}

}  // namespace

std::optional<std::string> endpointOf(std::string_view url) {
  const std::size_t schemeEnd = url.find("://");
  if (schemeEnd == std::string_view::npos) return std::nullopt;
  std::string_view port = lookUp(kDefaultPorts, url.substr(0, schemeEnd), "");
  if (port.empty()) return std::nullopt;

  std::string_view host = url.substr(schemeEnd + 3);
  host = host.substr(0, host.find_first_of("/?#\\"));
  host.remove_prefix(host.rfind('@') + 1);
  if (const std::size_t colon = host.find_last_of(":]");
      colon != std::string_view::npos && host[colon] == ':') {
    port = host.substr(colon + 1);
    host = host.substr(0, colon);
  }
  // The endpoint goes into the resolver's rules, where other characters have a meaning.
  const std::string name = lowerCase(host);
  const bool isPlain =
      !name.empty() &&
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_[]:") == std::string::npos;
  std::uint16_t number = 0;
  const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), number);
  if (!isPlain || error != std::errc{} || end != port.data() + port.size()) return std::nullopt;
  return fmt::format("{}:{}", name, number);
}

std::string percentEncoded(const Path& path) {
  std::string encoded;
  for (const char letter : path.generic_string()) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool isPlain = std::isalnum(byte) != 0 || std::string_view("/-._~").contains(letter);
    encoded += isPlain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

Site::Answer Site::answer(std::string_view url) const {
  const auto path = sitePath(url);
  if (!path) {
    const auto endpoint = endpointOf(url);
    return {endpoint && reachable.contains(*endpoint) ? Answer::Kind::Passed : Answer::Kind::Blocked};
  }
  if (const auto text = texts.find(*path); text != texts.end()) {
    return {Answer::Kind::Served, text->second, contentTypeOf(*path)};
  }
  for (const Folder& folder : folders) {
    if (path->starts_with(folder.prefix))
      return serveFile(folder, Path(path->substr(folder.prefix.size())).relative_path());
  }
  return {Answer::Kind::Blocked};
}

std::string Site::describe(std::string_view url) const {
  const auto path = sitePath(url);
  if (!path) return std::string(url);
  for (const Folder& folder : folders) {
    if (path->starts_with(folder.prefix)) return path->substr(folder.prefix.size());
  }
  return path->substr(1);
}

}  // namespace framegate
