#include "harness/cli/command.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <map>
#include <sstream>
#include <utility>

#include "engine/core/spelling.hpp"
#include "harness/process/installation.hpp"
#include "report/console/terminal.hpp"

namespace framegate {
namespace {

struct Entry {
  const char* summary;
  const char* example;
  void (*declare)(Command&);
};

std::map<std::string_view, Entry>& entries() {
  static std::map<std::string_view, Entry> byName;
  return byName;
}

/// A cause quotes users' files. Its later lines are indented, so that none can pass for a line of our own.
int refuse(const std::string& cause) {
  Terminal errors(stderr);
  std::istringstream lines(cause);
  std::string lead = "framegate: ";
  for (std::string line; std::getline(lines, line); lead = "  | ") {
    errors.line(lead + errors.styled(Style::Plain, line));
  }
  return std::to_underlying(ExitCode::CouldNotRun);
}

/// Files are replaced whole and a history rolls back, so there is nothing to tidy. Commands that have
/// children to end put this off with an Interruption.
void leaveAtOnce(int /*signal*/) {
  constexpr std::string_view kMessage = "framegate: interrupted\n";
  [[maybe_unused]] const auto written = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
  ::_exit(std::to_underlying(ExitCode::CouldNotRun));
}

void handleSignals() {
  // A reader that leaves early, such as `head`, must neither stop the job nor change its exit status; and a
  // limit on file size is reported as a full disk is.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, leaveAtOnce) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace

Argument& Argument::required() {
  option_->required();
  return *this;
}

Argument& Argument::between(double lowest, double highest) {
  option_->check([=](const std::string& text) {
    const double value = std::strtod(text.c_str(), nullptr);
    return value >= lowest && value <= highest ? ""
                                               : fmt::format("{} is outside {} to {}", text, lowest, highest);
  });
  return *this;
}

Argument& Argument::oneOf(const std::vector<std::string>& words) {
  option_->check(CLI::IsMember(words));
  return *this;
}

Argument& Argument::shownAs(const std::string& placeholder) {
  option_->type_name(placeholder);
  return *this;
}

template <typename T>
Argument Command::option(const std::string& names, T& value, const std::string& help) {
  CLI::Option* added = app_->add_option(names, value, help);
  if (names.starts_with('-')) added->allow_extra_args(false);
  return Argument(added);
}

template Argument Command::option(const std::string&, int&, const std::string&);
template Argument Command::option(const std::string&, double&, const std::string&);
template Argument Command::option(const std::string&, std::string&, const std::string&);
template Argument Command::option(const std::string&, std::vector<int>&, const std::string&);
template Argument Command::option(const std::string&, std::vector<std::string>&, const std::string&);

// CLI11 reads a path through a stream, which would stop at the first space.
template <>
Argument Command::option(const std::string& names, Path& value, const std::string& help) {
  const auto store = [&value](const std::string& text) { value = text; };
  return Argument(app_->add_option_function<std::string>(names, store, help)->type_name("PATH"));
}

template <>
Argument Command::option(const std::string& names, std::vector<Path>& value, const std::string& help) {
  const auto store = [&value](const std::vector<std::string>& all) { value.assign(all.begin(), all.end()); };
  CLI::Option* added = app_->add_option_function<std::vector<std::string>>(names, store, help);
  return Argument(added->allow_extra_args(!names.starts_with('-'))->type_name("PATH"));
}

void Command::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help);
}

Command Command::subcommand(const std::string& name, const std::string& summary, const std::string& example) {
  app_->require_subcommand(1);
  CLI::App* added = app_->add_subcommand(name, summary);
  added->require_subcommand(0, 0)->footer("Example:\n  " + example);
  return {*added, *chosen_};
}

void Command::onRun(Action action) {
  app_->callback([chosen = chosen_, run = std::move(action)] { *chosen = run; });
}

CommandRegistration::CommandRegistration(const char* name, const char* summary, const char* example,
                                         void (*declare)(Command&)) {
  entries()[name] = {summary, example, declare};
}

int runCommandLine(int argc, char** argv) {
  handleSignals();
  CLI::App app("A CI gate for 2D game rendering.", "framegate");
  app.set_version_flag("--version", fmt::format("framegate {}", version()));
  app.footer("Example:\n  framegate run scenarios --out results");
  Command::Action chosen;
  Command root(app, chosen);
  std::vector<std::string_view> names;
  for (const auto& [name, entry] : entries()) {
    Command command = root.subcommand(std::string(name), entry.summary, entry.example);
    entry.declare(command);
    names.push_back(name);
  }
  if (argc > 1 && argv[1][0] != '-' && !entries().contains(argv[1])) {
    return refuse(unknownWord("command", argv[1], names));
  }

  try {
    app.parse(argc, argv);
    return static_cast<int>(chosen());
  } catch (const CLI::ParseError& error) {
    const bool askedForHelp = error.get_exit_code() == 0;
    return askedForHelp ? app.exit(error) : refuse(fmt::format("{}; see --help", error.what()));
  } catch (const std::bad_alloc&) {
    return refuse("out of memory");
  } catch (const std::exception& error) {
    return refuse(error.what());
  }
}

}  // namespace framegate
