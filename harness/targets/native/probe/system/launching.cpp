// Keeps the probe in the programs that a launcher runs, even if it has replaced LD_PRELOAD or cleared the
// environment. These hooks may run after vfork, so they use only the stack.

#include <alloca.h>
#include <spawn.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>

#include "harness/targets/native/probe/channel.hpp"
#include "harness/targets/native/probe/interpose.hpp"

namespace framegate::probe {
namespace {

constexpr std::string_view kPreload = "LD_PRELOAD=";
using Variable = std::array<char, 8192>;

/// A static or privileged program ignores the probe, so only its launcher can say what it was.
void noteProgram(const char* file) {
  auto& text = board().lastProgram;
  std::snprintf(text.data(), text.size(), "%s", file);
}

template <typename Exec>
int execWithProbe(Exec exec, const char* file, char* const* arguments, char* const* environment) {
  noteProgram(file);
  const char* folder = channelFolder();
  if (folder == nullptr) return exec(file, arguments, environment);

  std::size_t count = 0;
  while (environment != nullptr && environment[count] != nullptr) ++count;
  auto** variables = static_cast<char**>(alloca((count + 3) * sizeof(char*)));
  char** end = variables;
  const char* preloaded = "";
  for (std::size_t index = 0; index < count; ++index) {
    const std::string_view variable = environment[index];
    if (variable.starts_with(kPreload)) {
      preloaded = environment[index] + kPreload.size();
    } else if (!variable.starts_with(native::kChannelVariable)) {
      *end++ = environment[index];
    }
  }
  Variable channel;
  Variable preload;
  std::snprintf(channel.data(), channel.size(), "%s=%s", native::kChannelVariable, folder);
  if (std::strstr(preloaded, native::kProbeLibrary) != nullptr) {
    std::snprintf(preload.data(), preload.size(), "%s%s", kPreload.data(), preloaded);
  } else {
    std::snprintf(preload.data(), preload.size(), "%s%s/%s:%s", kPreload.data(), folder,
                  native::kProbeLibrary, preloaded);
  }
  *end++ = channel.data();
  *end++ = preload.data();
  *end = nullptr;
  return exec(file, arguments, variables);
}

/// Gathers the arguments of execl and its kin, and leaves `rest` after their closing null.
template <typename Exec>
int execList(const char* first, std::va_list& rest, Exec exec) {
  std::size_t count = 1;
  std::va_list copy;
  va_copy(copy, rest);
  for (const char* word = first; word != nullptr; word = va_arg(copy, const char*)) ++count;
  va_end(copy);
  auto** arguments = static_cast<char**>(alloca(count * sizeof(char*)));
  arguments[0] = const_cast<char*>(first);
  for (std::size_t index = 1; index < count; ++index) arguments[index] = va_arg(rest, char*);
  return exec(arguments);
}

}  // namespace

FRAMEGATE_HOOK(int, execve, (const char* file, char* const* arguments, char* const* environment)) {
  return execWithProbe(FRAMEGATE_NEXT(execve), file, arguments, environment);
}

FRAMEGATE_HOOK(int, execv, (const char* file, char* const* arguments)) {
  return execWithProbe(FRAMEGATE_NEXT(execve), file, arguments, environ);
}

FRAMEGATE_HOOK(int, execvp, (const char* file, char* const* arguments)) {
  return execWithProbe(FRAMEGATE_NEXT(execvpe), file, arguments, environ);
}

FRAMEGATE_HOOK(int, execvpe, (const char* file, char* const* arguments, char* const* environment)) {
  return execWithProbe(FRAMEGATE_NEXT(execvpe), file, arguments, environment);
}

#define FRAMEGATE_HOOK_EXEC_LIST(name, exec, environment)                                            \
  FRAMEGATE_HOOK(int, name, (const char* file, const char* first, ...)) {                            \
    std::va_list rest;                                                                               \
    va_start(rest, first);                                                                           \
    const int result =                                                                               \
        execList(first, rest, [&](char** arguments) { return exec(file, arguments, environment); }); \
    va_end(rest);                                                                                    \
    return result;                                                                                   \
  }

FRAMEGATE_HOOK_EXEC_LIST(execl, framegate_execve, environ)
FRAMEGATE_HOOK_EXEC_LIST(execlp, framegate_execvpe, environ)
FRAMEGATE_HOOK_EXEC_LIST(execle, framegate_execve, va_arg(rest, char**))

#define FRAMEGATE_HOOK_SPAWN(name)                                                                          \
  FRAMEGATE_HOOK(int, name,                                                                                 \
                 (pid_t * child, const char* file, const posix_spawn_file_actions_t* actions,               \
                  const posix_spawnattr_t* attributes, char* const* arguments, char* const* environment)) { \
    const auto spawn = [&](const char*, char* const*, char* const* variables) {                             \
      return FRAMEGATE_NEXT(name)(child, file, actions, attributes, arguments, variables);                  \
    };                                                                                                      \
    return execWithProbe(spawn, file, arguments, environment);                                              \
  }

FRAMEGATE_HOOK_SPAWN(posix_spawn)
FRAMEGATE_HOOK_SPAWN(posix_spawnp)

}  // namespace framegate::probe
