#include "harness/scenario/probed_game.hpp"

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "engine/core/error.hpp"
#include "engine/core/parse_number.hpp"
#include "engine/core/spelling.hpp"

namespace framegate {
namespace {

constexpr int kDefaultFrames = 120;

bool isUrl(const std::string& word) {
  const std::string lower = lowerCase(word);
  return lower.starts_with("http://") || lower.starts_with("https://");
}

/// Where the query or fragment of a page's word begins, if it has one. A path may have those marks too.
std::size_t startOfQuery(const std::string& word) {
  for (std::size_t end = word.size(); end != 0 && end != std::string::npos;
       end = word.find_last_of("?#", end - 1)) {
    if (std::error_code absent; std::filesystem::exists(word.substr(0, end), absent)) return end;
  }
  return std::min(word.size(), word.find_first_of("?#"));
}

/// Says what was meant by an address that is neither a page's nor likely to be a program's name.
void refuseOtherAddress(const std::string& word) {
  if (lowerCase(word).starts_with("file://"))
    fail("{}: name a page on disk by its path, without file://", word);
  const std::string_view host = std::string_view(word).substr(0, word.find('/'));
  const std::size_t colon = host.rfind(':');
  const bool hasPort = colon != std::string_view::npos && parseNumber<int>(host.substr(colon + 1));
  if (std::error_code absent; hasPort && !std::filesystem::exists(host, absent)) {
    fail("{0}: an address needs its scheme, as in http://{0}", word);
  }
}

/// `path`, which is relative to the current folder, as seen from `folder`.
std::string seenFrom(const Path& folder, const Path& path) {
  if (path.is_absolute() || folder == ".") return path.string();
  return std::filesystem::relative(std::filesystem::absolute(path), std::filesystem::absolute(folder))
      .string();
}

Json programOf(const ProbedGame& game, const Path& folder) {
  std::vector<std::string> command = game.words;
  const bool isPath = command[0].contains('/');
  if (isPath) command[0] = seenFrom(folder, command[0]);
  if (isPath && !command[0].contains('/')) command[0].insert(0, "./");
  Json program{{"command", command}};
  if (const std::string here = seenFrom(folder, "."); here != ".") program["workingFolder"] = here;
  for (const std::string& variable : game.environment) {
    const std::size_t equals = variable.find('=');
    if (equals == 0 || equals == std::string::npos) fail("--env {}: expected NAME=VALUE", variable);
    program["environment"][variable.substr(0, equals)] = variable.substr(equals + 1);
  }
  if (!game.allowedOrigins.empty() || !game.root.empty() || !game.ready.empty()) {
    fail("--allow-origin, --root and --ready are for a page, and {} is a program", game.words[0]);
  }
  return program;
}

Json pageOf(const ProbedGame& game, const Path& folder) {
  const std::string& word = game.words[0];
  const std::size_t query = startOfQuery(word);
  Json page = isUrl(word) ? Json{{"url", word}} : Json{{"path", seenFrom(folder, word.substr(0, query))}};
  if (!isUrl(word) && query < word.size()) page["query"] = word.substr(query + (word[query] == '?' ? 1 : 0));
  if (!game.root.empty()) page["root"] = seenFrom(folder, game.root);
  if (!game.ready.empty()) page["ready"] = game.ready;
  if (!game.allowedOrigins.empty()) page["allowOrigins"] = game.allowedOrigins;
  if (!game.environment.empty()) fail("--env is for a program, and {} is a page", word);
  return page;
}

Json displayOf(const ProbedGame& game) {
  Json display;
  if (!game.size.empty()) {
    int width = 0, height = 0;
    char extra = 0;
    if (std::sscanf(game.size.c_str(), "%9dx%9d%c", &width, &height, &extra) != 2) {
      fail("--size {}: expected WIDTHxHEIGHT, such as 1280x720", game.size);
    }
    display = {{"width", width}, {"height", height}};
  }
  if (game.pixelRatio > 0) display["pixelRatio"] = game.pixelRatio;
  return display;
}

Json inputOf(const ProbedGame& game) {
  Json input;
  int frame = 0, x = 0, y = 0, keyStart = 0;
  char extra = 0;
  for (const std::string& press : game.presses) {
    if (std::sscanf(press.c_str(), "%9d:%n%c", &frame, &keyStart, &extra) != 2) {
      fail("--press {}: expected FRAME:KEY, such as 30:Enter", press);
    }
    input.push_back({{"frame", frame}, {"press", press.substr(keyStart)}});
  }
  for (const std::string& click : game.clicks) {
    if (std::sscanf(click.c_str(), "%9d:%9d,%9d%c", &frame, &x, &y, &extra) != 3) {
      fail("--click {}: expected FRAME:X,Y, such as 30:320,240", click);
    }
    input.push_back({{"frame", frame}, {"click", {x, y}}});
  }
  return input;
}

}  // namespace

bool ProbedGame::isPage() const {
  if (words.size() != 1) return false;
  const Path path = words[0].substr(0, startOfQuery(words[0]));
  const std::string extension = lowerCase(path.extension().string());
  std::error_code absent;
  return isUrl(words[0]) || extension == ".html" || extension == ".htm" ||
         std::filesystem::is_regular_file(path / "index.html", absent);
}

Path ProbedGame::fileName() const {
  if (name.contains('/')) fail("--name {}: a name cannot have a slash", name);
  if (!name.empty()) return name + ".json";
  std::string word = words.at(0);
  if (isPage()) word.resize(startOfQuery(word));
  const Path path = word.substr(0, word.find_last_not_of('/') + 1);
  std::string own = (isPage() ? path.stem() : path.filename()).string();
  std::ranges::replace(own, ':', '-');
  return (own.empty() || own.starts_with('.') ? "game" : own) + ".json";
}

Json ProbedGame::toScenario(const Path& folder) const {
  if (words.size() == 1) refuseOtherAddress(words[0]);
  Json scenario{{"scenario", 1}};
  scenario[isPage() ? "page" : "program"] = isPage() ? pageOf(*this, folder) : programOf(*this, folder);
  if (const Json display = displayOf(*this); !display.is_null()) scenario["display"] = display;
  const int lastCapture = captures.empty() ? 0 : std::ranges::max(captures);
  scenario["frames"] = frames > 0 ? frames : std::max(kDefaultFrames, lastCapture);
  if (timeoutSeconds > 0) scenario["timeout"] = timeoutSeconds;
  if (const Json input = inputOf(*this); !input.is_null()) scenario["input"] = input;
  for (const int frame : captures) {
    if (frame > scenario["frames"]) fail("--capture {}: the run has frames 1 to {}", frame, frames);
    scenario["capture"].push_back({{"frame", frame}, {"golden", false}});
  }
  return scenario;
}

}  // namespace framegate
