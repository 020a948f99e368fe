#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/json_items.hpp"

namespace framegate {
namespace {

/// Builds the tree from the parser's events. The stock builder has no depth limit, and lets a repeated key
/// replace the first: a second "expect" list would silently drop checks.
class StrictBuilder final : public nlohmann::json_sax<Json> {
 public:
  using TakeItem = std::function<void(const JsonValue&)>;

  StrictBuilder(const Path& file, std::string_view listKey, const TakeItem& takeItem)
      : file_(file), listKey_(listKey), takeItem_(takeItem) {}

  Json take() { return std::move(values_.back()); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(std::int64_t value) override { return add(value); }
  bool number_unsigned(std::uint64_t value) override { return add(value); }
  bool number_float(double value, const std::string& /*text*/) override { return add(value); }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }

  bool key(std::string& name) override {
    keys_.push_back(std::move(name));
    return true;
  }

  bool end_array() override {
    const auto first = values_.begin() + open_.back().firstValue;
    return close(Json::array_t(std::make_move_iterator(first), std::make_move_iterator(values_.end())));
  }

  bool end_object() override {
    const Level level = open_.back();
    sortedKeys_.assign(keys_.begin() + level.firstKey, keys_.end());
    std::ranges::sort(sortedKeys_);
    const auto repeated = std::ranges::adjacent_find(sortedKeys_);
    if (repeated != sortedKeys_.end()) refuse(fmt::format("the key \"{}\" stands twice", *repeated));

    Json::object_t members;
    members.reserve(sortedKeys_.size());
    auto value = values_.begin() + level.firstValue;
    for (auto name = keys_.begin() + level.firstKey; name != keys_.end(); ++name, ++value) {
      members.emplace_back(std::move(*name), std::move(*value));
    }
    return close(std::move(members));
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    std::string_view message = error.what();
    message.remove_prefix(message.find("] ") + 2);
    fail("{}: not valid JSON: {}", file_.string(), message.substr(0, 300));
  }

 private:
  struct Level {
    std::ptrdiff_t firstValue;
    std::ptrdiff_t firstKey;
  };

  bool add(Json value) {
    values_.push_back(std::move(value));
    // Inside an object there would be a further key.
    const bool inTopLevelList = open_.size() == 2 && open_[1].firstKey == std::ssize(keys_) && !keys_.empty();
    if (inTopLevelList && takeItem_ && keys_.back() == listKey_) handOver(values_.back());
    return true;
  }

  /// The item's document has it under its place in the whole, which is all that messages need.
  void handOver(Json& item) const {
    const std::string place = fmt::format("{}[{}]", listKey_, std::ssize(values_) - 1 - open_[1].firstValue);
    Json holder;
    holder[place] = std::exchange(item, nullptr);
    takeItem_(JsonDocument(std::move(holder), file_).root().at(place));
  }

  bool open() {
    if (open_.size() == kMaxJsonDepth) {
      fail("{}: nesting is past the limit of {} levels", file_.string(), kMaxJsonDepth);
    }
    open_.push_back({std::ssize(values_), std::ssize(keys_)});
    return true;
  }

  bool close(Json value) {
    values_.erase(values_.begin() + open_.back().firstValue, values_.end());
    keys_.erase(keys_.begin() + open_.back().firstKey, keys_.end());
    open_.pop_back();
    return add(std::move(value));
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    std::string place;
    for (std::size_t depth = 1; depth < open_.size(); ++depth) {
      const Level& parent = open_[depth - 1];
      const Level& child = open_[depth];
      place += child.firstKey == parent.firstKey
                   ? fmt::format("[{}]", child.firstValue - parent.firstValue)
                   : (place.empty() ? "" : ".") + keys_[static_cast<std::size_t>(child.firstKey - 1)];
    }
    fail("{}: {}: {}", file_.string(), place.empty() ? "top level" : place, cause);
  }

  const Path& file_;
  std::string_view listKey_;
  const TakeItem& takeItem_;
  std::vector<Level> open_;
  std::vector<Json> values_;
  std::vector<std::string> keys_;
  std::vector<std::string_view> sortedKeys_;
};

}  // namespace

JsonDocument JsonDocument::parse(std::string_view text, const Path& file) {
  return parseJsonByItem(text, file, {}, {});
}

JsonDocument parseJsonByItem(std::string_view text, const Path& file, std::string_view key,
                             const std::function<void(const JsonValue& item)>& takeItem) {
  StrictBuilder builder(file, key, takeItem);
  Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  return {builder.take(), file};
}

}  // namespace framegate
