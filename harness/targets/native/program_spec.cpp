#include "harness/targets/native/program_spec.hpp"

#include <elf.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "engine/core/error.hpp"
#include "harness/process/child_process.hpp"

namespace framegate::native {
namespace {

const std::string& readWord(const JsonValue& value) {
  if (value.string().contains('\0')) value.fail("a program cannot be given a NUL character");
  return value.string();
}

Path readFolder(const JsonValue& value) {
  const Path folder = std::filesystem::absolute(value.path());
  if (!std::filesystem::is_directory(folder))
    value.fail(fmt::format("{}: no such folder", value.path().string()));
  return folder;
}

Path locate(const JsonValue& word) {
  const std::string& name = readWord(word);
  if (name.empty()) word.fail("the program's name is empty");
  const Path beside = std::filesystem::absolute(word.path());
  const bool hasSlash = name.contains('/');
  if (const auto found = findProgram(hasSlash ? beside.string() : name))
    return std::filesystem::absolute(*found);
  if (hasSlash) {
    fail("{}: {}", word.path().string(),
         std::filesystem::exists(beside) ? "not an executable file" : "no such program");
  }
  if (findProgram(beside)) fail("{0}: no such program on PATH (did you mean \"./{0}\"?)", name);
  fail("{}: no such program on PATH", name);
}

template <typename T>
bool readAt(std::ifstream& file, std::uint64_t offset, T& value) {
  return file.seekg(static_cast<std::streamoff>(offset))
      .read(reinterpret_cast<char*>(&value), sizeof value)
      .good();
}

bool namesLoader(std::ifstream& file, const Elf64_Ehdr& header) {
  Elf64_Phdr segment{};
  for (std::uint64_t index = 0; index < header.e_phnum; ++index) {
    if (readAt(file, header.e_phoff + index * sizeof segment, segment) && segment.p_type == PT_INTERP)
      return true;
  }
  return false;
}

/// What makes the loader run the program in secure mode.
std::optional<std::string_view> privilegeOf(const Path& program) {
  struct stat status{};
  if (::stat(program.c_str(), &status) != 0) return std::nullopt;
  if ((status.st_mode & S_ISUID) != 0 && status.st_uid != ::getuid()) return "is setuid";
  if ((status.st_mode & S_ISGID) != 0 && status.st_gid != ::getgid()) return "is setgid";
  if (::getuid() != 0 && ::getxattr(program.c_str(), "security.capability", nullptr, 0) > 0) {
    return "has file capabilities";
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> obstacleIn(const Path& program) {
  std::ifstream file(program, std::ios::binary);
  Elf64_Ehdr header{};
  if (!readAt(file, 0, header) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return std::nullopt;
  if (header.e_ident[EI_CLASS] != ELFCLASS64) return "is a 32-bit program, and the probe is 64-bit";
  const bool isLoader = program.filename().string().starts_with("ld-");
  if (!isLoader && !namesLoader(file, header)) {
    return "is statically linked, so the probe cannot be loaded into it; link it dynamically";
  }
  if (const auto privilege = privilegeOf(program)) {
    return fmt::format("{}, so the loader refuses the probe; run a copy without that privilege", *privilege);
  }
  return std::nullopt;
}

ProgramSpec readProgram(const JsonValue& program) {
  program.allowKeys({"command", "workingFolder", "environment", "home", "seed"});
  const JsonValue command = program.at("command");
  if (command.isString())
    command.fail(R"(write the command as a list, such as ["./game", "--level", "2"]: no shell reads it)");
  const std::vector<JsonValue> words = command.items();
  if (words.empty()) command.fail("name the program to run");

  ProgramSpec spec;
  for (const JsonValue& word : words) spec.command.push_back(readWord(word));
  const auto folder = program.find("workingFolder");
  spec.workingFolder = folder ? readFolder(*folder) : std::filesystem::absolute(program.file()).parent_path();
  if (const auto home = program.find("home")) spec.home = readFolder(*home);
  spec.seed = program.integerOr("seed", 0, 0);
  if (const auto environment = program.find("environment")) {
    for (const auto& [name, value] : environment->members()) {
      if (name.empty() || name.find_first_of(std::string_view("=\0", 2)) != std::string_view::npos) {
        value.fail("not a name for an environment variable");
      }
      spec.environment[std::string(name)] = value.isNull() ? std::nullopt : std::optional(readWord(value));
    }
  }
  spec.name = std::exchange(spec.command[0], locate(words[0]).string());
  if (const auto obstacle = obstacleIn(spec.command[0])) fail("{} {}", spec.name, *obstacle);
  return spec;
}

}  // namespace framegate::native
