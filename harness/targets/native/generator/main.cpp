// Writes a wrapper for every GL, GLX and EGL function: generate OUTPUT.cpp REGISTRY.xml... EGL_HEADER.h...

#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <vector>

namespace {

/// Types are reduced to how they are passed, which leaves a few hundred signatures for thousands of names.
struct Function {
  std::string result = "Word";
  std::vector<std::string> parameters;
  std::string alias;
};
using Functions = std::map<std::string, Function>;

std::string passedAs(const pugi::xml_node& declaration) {
  std::string text;
  for (const pugi::xml_node& part : declaration.children()) {
    text += std::string_view(part.name()) == "name" ? "" : part.text().get();
  }
  if (text.find_first_of("*[") != std::string::npos) return "Word";
  if (text == "void ") return "void";
  if (text.contains("float") || text.contains("GLclampf")) return "float";
  return text.contains("double") || text.contains("GLclampd") ? "double" : "Word";
}

bool readRegistry(const std::string& file, Functions& functions) {
  pugi::xml_document registry;
  if (!registry.load_file(file.c_str())) return false;
  for (const pugi::xml_node& command : registry.child("registry").child("commands").children("command")) {
    Function& function = functions[command.child("proto").child_value("name")];
    function.result = passedAs(command.child("proto"));
    for (const pugi::xml_node& parameter : command.children("param")) {
      function.parameters.push_back(passedAs(parameter));
    }
    function.alias = command.child("alias").attribute("name").value();
  }
  return true;
}

/// Distributions package no registry for EGL. Its headers declare one function a line, and none takes a
/// float.
bool readEglHeader(const std::string& file, Functions& functions) {
  constexpr std::string_view kBeforeName = "EGLAPIENTRY ";
  std::ifstream header(file);
  for (std::string line; std::getline(header, line);) {
    if (!line.starts_with("EGLAPI ")) continue;
    const std::size_t start = line.find(kBeforeName) + kBeforeName.size();
    const auto count = line.ends_with("(void);") ? 0 : std::ranges::count(line, ',') + 1;
    functions[line.substr(start, line.find_first_of(" (", start) - start)].parameters.assign(count, "Word");
  }
  return header.eof();
}

/// The core function that `name` is another spelling of. The registry leaves out aliases that differ only in
/// their errors, such as glBindFramebufferEXT.
std::string familyOf(const std::string& name, const Functions& functions) {
  const Function& function = functions.at(name);
  if (!function.alias.empty()) return function.alias;
  for (const std::string_view vendor : {"ARB", "EXT", "OES", "KHR", "APPLE"}) {
    if (!name.ends_with(vendor)) continue;
    const auto core = functions.find(name.substr(0, name.size() - vendor.size()));
    if (core != functions.end() && core->second.parameters == function.parameters) return core->first;
  }
  return name;
}

std::string forwarderOf(const Function& function) {
  std::string types = function.result;
  for (const std::string& parameter : function.parameters) types += ", " + parameter;
  return "Forward<" + types + ">";
}

void writeWrapper(std::ostream& out, const std::string& name, const Function& function, std::size_t index) {
  std::string parameters;
  std::string arguments;
  for (std::size_t position = 0; position < function.parameters.size(); ++position) {
    const std::string argument = "a" + std::to_string(position);
    parameters += (position == 0 ? "" : ", ") + function.parameters[position] + " " + argument;
    arguments += argument + ", ";
  }
  out << "FRAMEGATE_EXPORT " << function.result << " " << name << "(" << parameters << ") { return "
      << forwarderOf(function) << "::call(" << arguments << "entryPoints[" << index << "]); }\n";
}

void write(std::ostream& out, const Functions& functions) {
  out << "#include \"harness/targets/native/probe/gl/entry_points.hpp\"\n\nnamespace framegate::probe {\n";
  std::size_t index = 0;
  for (const auto& [name, function] : functions) writeWrapper(out, name, function, index++);
  out << "static const EntryName kNames[] = {\n";
  for (const auto& [name, function] : functions) {
    out << "{\"" << name << "\", \"" << familyOf(name, functions) << "\", (void*)" << name << "},\n";
  }
  out << "};\nconstinit const std::span<const EntryName> kEntryNames = kNames;\n"
      << "EntryPoint entryPoints[] = {\n";
  for (const auto& [name, function] : functions)
    out << "{(void*)" << forwarderOf(function) << "::callInFull},\n";
  out << "};\n}\n";
}

}  // namespace

int main(int count, char** arguments) {
  Functions functions;
  for (int index = 2; index < count; ++index) {
    const std::string file = arguments[index];
    if (!(file.ends_with(".xml") ? readRegistry : readEglHeader)(file, functions)) {
      std::cerr << file << ": cannot be read\n";
      return 1;
    }
  }
  if (functions.empty()) return 1;
  std::ofstream out(arguments[1]);
  write(out, functions);
  return out.flush() ? 0 : 1;
}
