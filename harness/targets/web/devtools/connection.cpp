#include "harness/targets/web/devtools/connection.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <nlohmann/json.hpp>

namespace framegate {
namespace {

constexpr std::size_t kReadBytes = 65536;
constexpr std::size_t kEscapeLength = 6;

bool isSurrogateEscape(std::string_view text, std::string_view thirdDigits) {
  return text.size() >= kEscapeLength && (text.starts_with("\\ud") || text.starts_with("\\uD")) &&
         thirdDigits.contains(text[3]);
}

/// A JavaScript string may hold half of a surrogate pair, which no UTF-8 text can.
std::string withoutLoneSurrogates(std::string text) {
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    const std::string_view rest = std::string_view(text).substr(at);
    if (isSurrogateEscape(rest, "89abAB") && isSurrogateEscape(rest.substr(kEscapeLength), "cdefCDEF")) {
      at += kEscapeLength;
    } else if (isSurrogateEscape(rest, "89abcdefABCDEF")) {
      text.replace(at, kEscapeLength, "\\ufffd");
    }
  }
  return text;
}

Json parseMessage(std::string_view text) {
  Json message = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (message.is_discarded()) return Json::parse(withoutLoneSurrogates(std::string(text)));
  return message;
}

}  // namespace

Connection::Connection(Descriptor toBrowser, Descriptor fromBrowser)
    : toBrowser_(std::move(toBrowser)), fromBrowser_(std::move(fromBrowser)) {}

void Connection::post(std::string_view method, Json params, const std::string& session) {
  Json message{{"id", ++lastId_}, {"method", method}};
  if (!session.empty()) message["sessionId"] = session;
  if (!params.is_null()) message["params"] = std::move(params);
  std::string text = toJsonText(message);
  text.push_back('\0');
  if (!toBrowser_.writeAll(text)) throw BrowserLost(BrowserLost::Cause::Exited);
}

Json Connection::call(std::string_view method, Json params, const std::string& session) {
  post(method, std::move(params), session);
  for (const int id = lastId_;;) {
    Json message = receive(Deadline::max()).value();
    if (message.value("id", 0) != id) {
      dispatch(message);
    } else if (message.contains("error")) {
      fail("the browser refused {}: {}", method, message["error"].value("message", ""));
    } else {
      return std::move(message["result"]);
    }
  }
}

void Connection::waitUntil(const std::function<bool()>& done, Deadline limit) {
  while (!done()) {
    const std::optional<Json> message = receive(limit);
    if (!message) return;
    dispatch(*message);
  }
}

std::optional<Json> Connection::receive(Deadline limit) {
  // A page that chatters must not keep a wait alive.
  if (Deadline::clock::now() > deadline_) throw BrowserLost(BrowserLost::Cause::TimedOut);
  std::size_t end = received_.find('\0', consumed_);
  while (end == std::string::npos) {
    received_.erase(0, std::exchange(consumed_, 0));
    if (!waitReadable(fromBrowser_.get(), std::min(limit, deadline_))) {
      if (limit < deadline_) return std::nullopt;
      throw BrowserLost(BrowserLost::Cause::TimedOut);
    }
    std::array<char, kReadBytes> bytes;
    const ssize_t count = TEMP_FAILURE_RETRY(::read(fromBrowser_.get(), bytes.data(), bytes.size()));
    if (count <= 0) throw BrowserLost(BrowserLost::Cause::Exited);
    received_.append(bytes.data(), static_cast<std::size_t>(count));
    end = received_.find('\0', received_.size() - static_cast<std::size_t>(count));
  }
  const std::size_t start = std::exchange(consumed_, end + 1);
  return parseMessage(std::string_view(received_).substr(start, end - start));
}

void Connection::dispatch(const Json& message) const {
  if (!listener_ || !message.contains("method") || !message.contains("params")) return;
  listener_(message["method"].get_ref<const std::string&>(), message["params"],
            message.value("sessionId", ""));
}

}  // namespace framegate
