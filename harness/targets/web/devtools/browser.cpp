#include "harness/targets/web/devtools/browser.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "harness/process/software_gl.hpp"

namespace framegate {
namespace {

constexpr int kCommandDescriptor = 3;
constexpr int kReplyDescriptor = 4;
constexpr std::size_t kLogTailBytes = 1000;

constexpr std::array kSwitches{
    "--headless", "--remote-debugging-pipe", "--no-startup-window", "--no-first-run",
    // The browser's own traffic, and ways around the resolver rules.
    "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
    "--disable-default-apps", "--disable-extensions", "--disable-component-extensions-with-background-pages",
    "--disable-breakpad", "--no-proxy-server", "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--password-store=basic",
    // WebGL on Mesa, as for the other targets. Compositing on a software GPU would only be slower.
    "--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--disable-gpu-compositing",
    "--disable-gpu-rasterization", "--disable-accelerated-2d-canvas", "--disable-gpu-watchdog",
    // The same page on every machine.
    "--force-color-profile=srgb", "--lang=en-US", "--hide-scrollbars", "--mute-audio",
    "--autoplay-policy=no-user-gesture-required", "--allow-pre-commit-input", "--disable-hang-monitor",
    "--disable-renderer-backgrounding", "--disable-ipc-flooding-protection",
    // A script that is compiled on another thread would run at no set time after it has loaded. The others
    // would start processes that no run needs, or keep a served page from reaching an allowed origin.
    "--disable-features=ScriptStreaming,BackgroundResourceFetch,BackForwardCache,RenderDocument,"
    "SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,Translate,OptimizationHints,"
    "MediaRouter,PaintHolding,HttpsUpgrades,LocalNetworkAccessChecks"};

std::string_view v8Flags(Execution execution) {
  // A function gets a feedback vector, and inline caches with it, only after so many calls.
  if (execution == Execution::Interpreting) {
    return "--js-flags=--max-opt=0,--no-lazy,--no-lazy-eval,--no-lazy-streaming,--no-flush-bytecode,"
           "--no-use-ic,--invocation-count-for-feedback-allocation=100000";
  }
  // Inlining would hide the page's allocations inside the probe's functions, or the reverse. Without the
  // collector's idle task, a collection happens in the frame whose allocation calls for it. The rest keep
  // each object an allocation of its own, and V8's bookkeeping out of later frames.
  return "--js-flags=--no-turbo-inlining,--no-maglev-inlining,--no-minor-gc-task,--no-turbo-allocation-"
         "folding,"
         "--maglev-allocation-folding=0,--no-lazy-feedback-allocation,--no-flush-bytecode";
}

/// Every connection goes through the resolver, even one to a numeric address or from a WebSocket.
std::string resolverRules(const std::set<std::string>& reachable) {
  std::string rules = "--host-resolver-rules=";
  for (const std::string& endpoint : reachable) rules += fmt::format("MAP {0} {0},", endpoint);
  return rules + "MAP * ~NOTFOUND";
}

ProcessDesc describeProcess(const std::set<std::string>& reachable, Execution execution, const Path& home,
                            std::map<int, int> descriptors) {
  ProcessDesc desc{.command = {findChromium()}, .workingFolder = home, .descriptors = std::move(descriptors)};
  desc.command.append_range(kSwitches);
  desc.command.emplace_back(v8Flags(execution));
  desc.command.push_back(resolverRules(reachable));
  desc.command.push_back("--user-data-dir=" + (home / "profile").string());
  if (::geteuid() == 0) desc.command.emplace_back("--no-sandbox");  // It refuses to start as root otherwise.
  desc.environment = {
      {"HOME", home},
      {"XDG_CONFIG_HOME", home},
      {"XDG_DATA_HOME", home},
      {"XDG_CACHE_HOME", home},
      {"TMPDIR", "/proc/self/cwd"},  // Short, since Chromium binds a socket below it.
      {"EGL_PLATFORM", "surfaceless"},
      {"TZ", "UTC"},
      {"LANGUAGE", "en_US"},
      {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
      {"DISPLAY", std::nullopt},
      {"WAYLAND_DISPLAY", std::nullopt},
  };
  chooseSoftwareGl(desc);
  // Of all its caches only Mesa's outlives it.
  if (std::getenv("MESA_SHADER_CACHE_DIR") == nullptr)
    desc.environment["MESA_SHADER_CACHE_DIR"] = userCacheFolder();
  return desc;
}

}  // namespace

Path userCacheFolder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache != '\0') return cache;
  const char* home = std::getenv("HOME");
  return Path(home != nullptr ? home : "/") / ".cache";
}

Path findChromium() {
  if (const char* setting = std::getenv("FRAMEGATE_CHROMIUM"); setting != nullptr && *setting != '\0') {
    if (const auto program = findProgram(setting)) return std::filesystem::absolute(*program);
    fail("FRAMEGATE_CHROMIUM: {} is not a program", setting);
  }
  for (const char* name : {"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"}) {
    if (const auto program = findProgram(name)) return std::filesystem::absolute(*program);
  }
  fail("Chromium is not on PATH: install it (apt-get install chromium), or name it in FRAMEGATE_CHROMIUM");
}

Browser::Browser(const std::set<std::string>& reachable, Execution execution, Pipe commands, Pipe replies)
    : log_(::open((home_ / "log").c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR)),
      process_(describeProcess(reachable, execution, home_.path(),
                               {{STDOUT_FILENO, log_.get()},
                                {STDERR_FILENO, log_.get()},
                                {kCommandDescriptor, commands.read.get()},
                                {kReplyDescriptor, replies.write.get()}})),
      connection_(std::move(commands.write), std::move(replies.read)) {
  commands.read.close();
  replies.write.close();
}

Browser::Browser(const std::set<std::string>& reachable, Execution execution, Deadline deadline)
    : Browser(reachable, execution, makePipe(), makePipe()) {
  std::signal(SIGPIPE, SIG_IGN);
  connection_.setDeadline(deadline);
  try {
    // Asked of the browser itself, this covers every frame, worker and pop-up.
    connection_.call("Fetch.enable", {});
    // A shared worker belongs to no one tab, but only its own session tells of its requests and errors.
    connection_.call("Target.setAutoAttach", {{"autoAttach", true},
                                              {"waitForDebuggerOnStart", true},
                                              {"flatten", true},
                                              {"filter", Json::array({{{"type", "shared_worker"}}})}});
  } catch (const BrowserLost& lost) {
    const std::string log = readFile(home_ / "log");
    fail("{} did not start ({}); its last output was:\n{}", findChromium().string(), lost.what(),
         log.substr(log.size() - std::min(log.size(), kLogTailBytes)));
  }
}

}  // namespace framegate
