#include "harness/targets/adapter/scene_json.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "harness/scene/fields.hpp"
#include "harness/targets/adapter/model_json.hpp"
#include "harness/targets/web/site.hpp"

namespace framegate {
namespace {

constexpr auto kTimingKeys =
    std::to_array<std::string_view>({"at", "every", "until", "afterMs", "everyMs", "clock", "times"});
constexpr auto kClockNames = std::to_array<std::string_view>({"frames", "game", "wall"});

std::string urlOf(const Path& file) {
  return std::string(kFilesPrefix) + percentEncoded(std::filesystem::absolute(file).lexically_normal());
}

Json rawOr(const JsonValue& owner, std::string_view key, const Json& absent) {
  const auto value = owner.find(key);
  return value ? value->raw() : absent;
}

const ActionKind& actionKindOf(const JsonValue& action) {
  for (const auto& member : action.members()) {
    for (const ActionKind& kind : actionKinds()) {
      if (kind.verb == member.first) return kind;
    }
  }
  action.fail("the entry has no action");
}

/// A value as written, with the text of each inline effect in place of its path.
Json withInlineEffects(const JsonValue& value) {
  if (value.isObject() && value.find("effect")) return {{"glsl", readText(value.at("effect").path())}};
  if (!value.isArray()) return value.raw();
  Json items = Json::array();
  for (const JsonValue& item : value.items()) items.push_back(withInlineEffects(item));
  return items;
}

class SceneWriter {
 public:
  explicit SceneWriter(const SceneSpec& spec) : spec_(spec) {}

  Json assets(const JsonValue& root) const;
  Json pools(const JsonValue& root) const;
  Json stage(const StageSpec& stage, const JsonValue& written) const;

 private:
  Json field(const Field& value) const;
  Json node(const Prefab& prefab) const;
  Json nodes(const std::vector<Prefab>& prefabs) const;
  Json script(const std::vector<ScriptEntry>& entries, const JsonValue& written) const;
  Json action(const JsonValue& written) const;
  void addSpawned(const JsonValue& subject, Json& action) const;
  const NodeLabel& labelOf(const Prefab& prefab) const { return spec_.labels.labelOf(prefab.node.tag); }

  const SceneSpec& spec_;
  /// Kept from one copy to the next, so that a cycle is read once.
  mutable std::map<const NodeLabel*, NodeKeys> keys_;
};

Json SceneWriter::field(const Field& value) const {
  if (const auto* pair = std::get_if<glm::dvec2>(&value)) return {pair->x, pair->y};
  if (const auto* box = std::get_if<glm::vec4>(&value)) return {box->x, box->y, box->z, box->w};
  const PropertyValue plain = toPropertyValue(value, spec_);
  if (const auto* number = std::get_if<double>(&plain)) return *number;
  if (const auto* flag = std::get_if<bool>(&plain)) return *flag;
  const std::string& text = std::get<std::string>(plain);
  if (!std::holds_alternative<EffectChain>(value)) return text;
  Json names = Json::array();
  std::istringstream list(text);
  for (std::string name; std::getline(list, name, ',');) names.push_back(name);
  return names;
}

/// Only the keys that the file gives, so that an adapter can tell what a scene needs.
Json SceneWriter::node(const Prefab& prefab) const {
  const NodeLabel& label = labelOf(prefab);
  const std::size_t copy = prefab.node.tag - label.firstTag;
  Json json{{"type", label.type}, {"x", prefab.node.position.x}, {"y", prefab.node.position.y}};
  if (!label.name.empty()) json.update({{"name", label.name}, {"copy", copy}});
  NodeKeys& keys = keys_.try_emplace(&label, *label.source).first->second;
  keys.moveToCopy(copy);
  for (const auto& member : label.source->members()) {
    const std::string key(member.first);
    const NodeProperty* property = findNodeProperty(label.look, key);
    if (key == "repeat" || key == "children") continue;
    if (property != nullptr && !(key == "effects" && member.second.isArray())) {
      json[key] = field(property->get(prefab.node));
    } else {
      json[key] = withInlineEffects(keys.at(key));
    }
  }
  if (!prefab.children.empty()) json["children"] = nodes(prefab.children);
  return json;
}

Json SceneWriter::nodes(const std::vector<Prefab>& prefabs) const {
  Json list = Json::array();
  for (const Prefab& prefab : prefabs) list.push_back(node(prefab));
  return list;
}

void SceneWriter::addSpawned(const JsonValue& subject, Json& action) const {
  const auto pool = std::ranges::find_if(spec_.pools, [&](const PoolSettings& each) {
    return subject.isString() && samePoolName(each.name, subject.string());
  });
  const JsonValue written = pool != spec_.pools.end() ? *labelOf(pool->prefab).source : subject;
  const Blueprint& blueprint = spec_.blueprints.at(&written.raw());
  if (subject.isObject()) action["subject"] = node(blueprint.prefab);
  action["type"] = spec_.labels[blueprint.label].type;
  for (const Assignment& varying : blueprint.varying) {
    action["properties"][std::string(varying.name())] = written.at(varying.name()).raw();
  }
}

Json SceneWriter::action(const JsonValue& written) const {
  const ActionKind& kind = actionKindOf(written);
  const JsonValue subject = written.at(kind.verb);
  Json json{{"verb", kind.verb},
            {"subject", withInlineEffects(subject)},
            {"options", Json::object()},
            {"properties", Json::object()}};
  if (const auto seed = spec_.seeds.find(&written.raw()); seed != spec_.seeds.end())
    json["seed"] = seed->second;
  if (kind.verb == "spawn") addSpawned(subject, json);
  if (kind.verb == "set" || kind.verb == "tween")
    json["type"] = spec_.labels[spec_.labels.select(subject.string()).group].type;
  for (const auto& [key, value] : written.members()) {
    if (key == kind.verb || key == "seed" || std::ranges::contains(kTimingKeys, key)) continue;
    if (kind.verb == "tween" && key == "to") {
      json["properties"] = value.raw();
    } else {
      json[std::ranges::contains(kind.options, key) ? "options" : "properties"][std::string(key)] =
          withInlineEffects(value);
    }
  }
  return json;
}

Json SceneWriter::script(const std::vector<ScriptEntry>& entries, const JsonValue& written) const {
  Json list = Json::array();
  for (const JsonValue& item : written.itemsOf("script")) {
    const ScriptEntry& entry = entries.at(list.size());
    Json actions = Json::array();
    for (const JsonValue& each : item.find("do") ? item.itemsOf("do") : std::vector{item})
      actions.push_back(action(each));
    list.push_back({{"clock", kClockNames[static_cast<std::size_t>(entry.clock)]},
                    {"first", entry.first},
                    {"interval", entry.interval},
                    {"times", entry.times ? Json(*entry.times) : Json()},
                    {"actions", std::move(actions)}});
  }
  return list;
}

Json SceneWriter::stage(const StageSpec& stage, const JsonValue& written) const {
  Json camera{{"type", "camera"}, {"name", kCameraName}};
  if (const auto keys = written.find("camera")) {
    for (const auto& [key, value] : keys->members()) camera[std::string(key)] = withInlineEffects(value);
  }
  return {{"camera", std::move(camera)},
          {"script", script(stage.script, written)},
          {"world", nodes(stage.world)}};
}

Json SceneWriter::assets(const JsonValue& root) const {
  Json all = Json::object();
  for (const auto& [name, asset] : spec_.assets) {
    Json options = rawOr(root.at("assets"), name, Json::object());
    options.erase(std::string(asset->kind));
    all[name] = {{"kind", asset->kind}, {"url", urlOf(asset->file)}, {"options", std::move(options)}};
    if (asset->kind == "model") all[name]["staging"] = stagingJson(asset->file);
  }
  return all;
}

Json SceneWriter::pools(const JsonValue& root) const {
  Json all = Json::object();
  for (const PoolSettings& pool : spec_.pools) {
    all[pool.name] = root.at("pools").at(pool.name).raw();
    all[pool.name]["node"] = node(pool.prefab);
  }
  return all;
}

Json displayJson(const AppSettings& app, const JsonValue& root) {
  const Size design = app.scaling.design;
  const CssSize container = app.window.container.value_or(
      CssSize{static_cast<double>(design.width), static_cast<double>(design.height)});
  return {{"width", container.width},
          {"height", container.height},
          {"pixelRatio", app.window.pixelRatio},
          {"mount", rawOr(root, "display", Json::object()).value("mount", Json::object())}};
}

}  // namespace

Json sceneJson(const SceneSpec& spec, const Scenario& scenario) {
  const JsonValue root = scenario.document.root();
  const SceneWriter writer(spec);
  Json app{{"width", spec.app.scaling.design.width},
           {"height", spec.app.scaling.design.height},
           {"background", "#000000"}};
  app.update(rawOr(root, "app", Json::object()));
  Json stages = Json::array();
  for (const StageSpec& stage : spec.stages) {
    Json json{{"name", stage.name}, {"state", static_cast<int>(stage.state)}, {"warmMs", stage.warmMs}};
    json.update(writer.stage(stage, root.at("stages").at(stage.name)));
    stages.push_back(std::move(json));
  }
  Json scene{{"rules", scenario.rules},
             {"app", std::move(app)},
             {"display", displayJson(spec.app, root)},
             {"assets", writer.assets(root)},
             {"pools", writer.pools(root)},
             {"stages", std::move(stages)}};
  scene.update(writer.stage(spec.top, root));
  return scene;
}

}  // namespace framegate
