#include "harness/targets/native/run_folder.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <random>

#include "engine/core/error.hpp"
#include "harness/process/installation.hpp"
#include "harness/process/software_gl.hpp"
#include "harness/targets/native/local_socket.hpp"

namespace framegate::native {
namespace {

namespace fs = std::filesystem;
using Environment = decltype(ProcessDesc::environment);

constexpr const char* kAlsaFile = "alsa.conf";

constexpr auto kFreshFolders = std::to_array<std::pair<const char*, const char*>>({
    {"HOME", "home"},
    {"XDG_CONFIG_HOME", "home/.config"},
    {"XDG_CACHE_HOME", "home/.cache"},
    {"XDG_DATA_HOME", "home/.local/share"},
    {"XDG_STATE_HOME", "home/.local/state"},
    {"XDG_RUNTIME_DIR", "runtime"},
    {"TMPDIR", "tmp"},
});

/// A null value unsets.
constexpr auto kFixedVariables = std::to_array<std::pair<const char*, const char*>>({
    {"TZ", "UTC"},
    {"MESA_SHADER_CACHE_DISABLE", "true"},
    {"SDL_AUDIODRIVER", "dummy"},
    {"SDL_AUDIO_DRIVER", "dummy"},
    {"ALSOFT_DRIVERS", "null"},
    {"PULSE_SERVER", "unix:/nonexistent"},
    {"JACK_NO_START_SERVER", "1"},
    {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
    {"XMODIFIERS", "@im=none"},
    {"XDG_SESSION_TYPE", "x11"},
    {"PIPEWIRE_REMOTE", nullptr},
    {"PIPEWIRE_RUNTIME_DIR", nullptr},
    {"WAYLAND_DISPLAY", nullptr},
    {"WAYLAND_SOCKET", nullptr},
    {"SESSION_MANAGER", nullptr},
    {"SDL_VIDEODRIVER", nullptr},
    {"SDL_VIDEO_DRIVER", nullptr},
});

/// Puts `value` before what the scenario, or else our own environment, gives the variable.
void prepend(Environment& environment, const char* name, const std::string& value) {
  const char* inherited = std::getenv(name);
  auto& entry = environment.try_emplace(name, inherited != nullptr ? inherited : "").first->second;
  entry = entry.value_or("").empty() ? value : value + ":" + *entry;
}

/// Far above the numbers of real displays, and unlikely to be that of another run.
int chooseDisplayNumber() {
  std::random_device entropy;
  return std::uniform_int_distribution(100'000'000, 999'999'999)(entropy);
}

}  // namespace

void RunFolder::Unmap::operator()(Board* board) const {
  ::munmap(board, sizeof *board);
}

RunFolder::RunFolder(const ProgramSpec& program)
    : handle_(::open(folder_.path().c_str(), O_PATH | O_CLOEXEC)),
      alias_(fmt::format("/proc/{}/fd/{}", ::getpid(), handle_.get())) {
  for (const auto& [variable, name] : kFreshFolders) fs::create_directories(folder_ / name);
  fs::permissions(folder_ / "runtime", fs::perms::owner_all);
  if (std::error_code error; !program.home.empty()) {
    fs::copy(program.home, folder_ / "home", fs::copy_options::recursive, error);
    if (error) fail("{}: cannot be copied: {}", program.home.string(), error.message());
  }
  writeFileAtomically(folder_ / kAlsaFile, "pcm.!default { type null }\n");
  const Path probe = libexecPath(kProbeLibrary);
  if (!fs::exists(probe)) fail("{}: missing: install framegate whole", probe.string());
  fs::create_symlink(probe, folder_ / kProbeLibrary);

  writeFileAtomically(folder_ / kBoardFile, std::string(sizeof(Board), '\0'));
  const Descriptor file(::open((folder_ / kBoardFile).c_str(), O_RDWR | O_CLOEXEC));
  void* memory = ::mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  if (memory == MAP_FAILED)
    fail("{}: cannot be mapped: {}", (folder_ / kBoardFile).string(), std::strerror(errno));
  board_.reset(new (memory) Board{.seed = program.seed, .displayNumber = chooseDisplayNumber()});
}

Descriptor RunFolder::listenOn(const char* socketName) const {
  Descriptor socket = localSocket(alias_ + "/" + socketName, ::bind);
  if (!socket || ::listen(socket.get(), SOMAXCONN) != 0) {
    fail("{}: cannot listen: {}", (folder_ / socketName).string(), std::strerror(errno));
  }
  return socket;
}

void RunFolder::removeFreshFolders() const {
  std::error_code ignored;
  for (const auto& [variable, name] : kFreshFolders) fs::remove_all(folder_ / name, ignored);
}

ProcessDesc RunFolder::launchOf(const ProgramSpec& program) const {
  Environment environment = program.environment;
  for (const auto& [variable, name] : kFreshFolders)
    environment.try_emplace(variable, (folder_ / name).string());
  for (const auto& [variable, value] : kFixedVariables) {
    environment.try_emplace(variable, value != nullptr ? std::optional<std::string>(value) : std::nullopt);
  }
  environment.try_emplace("ALSA_CONFIG_PATH", alias_ + "/" + kAlsaFile);
  environment.try_emplace("DISPLAY", fmt::format(":{}", board_->displayNumber));
  environment.try_emplace("XAUTHORITY", displayAuthority().string());
  environment["PWD"] = program.workingFolder.string();
  environment[kChannelVariable] = alias_;
  prepend(environment, "LD_PRELOAD", alias_ + "/" + kProbeLibrary);
  // A sanitized game would refuse to start behind another library.
  prepend(environment, "ASAN_OPTIONS", "verify_asan_link_order=0");
  ProcessDesc launch{
      .command = program.command, .workingFolder = program.workingFolder, .environment = environment};
  chooseSoftwareGl(launch);
  return launch;
}

}  // namespace framegate::native
