#include "harness/targets/web/page_spec.hpp"

#include "engine/core/error.hpp"
#include "engine/core/spelling.hpp"

namespace framegate {
namespace {

namespace fs = std::filesystem;

std::string readEndpoint(const JsonValue& address) {
  const auto endpoint = endpointOf(address.string());
  if (!endpoint)
    address.fail(fmt::format("\"{}\" is not an address such as http://localhost:5173", address.string()));
  return *endpoint;
}

/// Resolves links in the folders but not in the file's own name, which a browser would not see either.
Path readPageFile(const JsonValue& path) {
  Path file = fs::absolute(path.path());
  if (fs::is_directory(file)) file /= "index.html";
  if (!fs::is_regular_file(file))
    path.fail(fmt::format("{}: no such file", file.lexically_normal().string()));
  if (!lowerCase(file.extension().string()).starts_with(".htm")) {
    path.fail(fmt::format("{} is not an HTML file", file.filename().string()));
  }
  return fs::canonical(file.parent_path()) / file.filename();
}

void readServedPage(const JsonValue& page, PageSpec& spec) {
  const Path file = readPageFile(page.at("path"));
  Path root = file.parent_path();
  if (const auto named = page.find("root")) {
    if (!fs::is_directory(named->path() / ".")) named->fail("no such folder");
    root = fs::canonical(named->path() / ".");
    if (*file.lexically_relative(root).begin() == "..") named->fail("the page is not inside this folder");
  }
  if (*fs::relative(file, root).begin() == "..") {
    page.at("path").fail(fmt::format(
        "{} is a link to {}, outside the page's folder: name that file, or a \"root\" that holds both",
        file.filename().string(), fs::canonical(file).string()));
  }
  spec.site.folders.push_back({"/", root});
  spec.url = fmt::format("{}/{}", kSiteOrigin, percentEncoded(file.lexically_relative(root)));
  if (const std::string query = page.stringOr("query"); !query.empty()) {
    spec.url += (query.starts_with('?') || query.starts_with('#') ? "" : "?") + query;
  }
}

}  // namespace

PageSpec readPage(const JsonValue& page) {
  page.allowKeys({"path", "url", "root", "query", "allowOrigins", "ready", "allocations"});
  PageSpec spec{.ready = page.stringOr("ready"), .measuresHeap = page.booleanOr("allocations", true)};
  const auto url = page.find("url");
  if (url.has_value() == page.find("path").has_value()) page.fail("give either \"path\" or \"url\"");
  if (url) {
    for (const char* key : {"root", "query"}) {
      if (const auto stray = page.find(key)) stray->fail("this goes with \"path\", not with \"url\"");
    }
    if (!lowerCase(url->string()).starts_with("http"))
      url->fail("expected an http or https address; name a file in \"path\"");
    spec.site.reachable.insert(readEndpoint(*url));
    spec.url = url->string();
  } else {
    readServedPage(page, spec);
  }
  for (const JsonValue& origin : page.itemsOf("allowOrigins"))
    spec.site.reachable.insert(readEndpoint(origin));
  return spec;
}

}  // namespace framegate
