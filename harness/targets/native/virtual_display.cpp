#include "harness/targets/native/virtual_display.hpp"

#include <unistd.h>
#include <xcb/xcb.h>
#include <xcb/xtest.h>

#include <cmath>
#include <csignal>
#include <cstdlib>

#include "engine/core/error.hpp"
#include "harness/targets/native/key_codes.hpp"

namespace framegate::native {
namespace {

constexpr int kDefaultWidth = 1920;
constexpr int kDefaultHeight = 1080;
constexpr std::string_view kCookieKind = "MIT-MAGIC-COOKIE-1";
constexpr std::size_t kCookieBytes = 16;
constexpr int kReadyDescriptor = 3;

struct Free {
  void operator()(void* reply) const { std::free(reply); }
};

template <typename Reply>
std::unique_ptr<Reply, Free> owned(Reply* reply) {
  return std::unique_ptr<Reply, Free>(reply);
}

/// An authority file with one entry, for any host and display.
std::string authorityFor(std::string_view cookie) {
  std::string file = "\xFF\xFF";
  for (const std::string_view field : {std::string_view(), std::string_view(), kCookieKind, cookie}) {
    file += {'\0', static_cast<char>(field.size())};
    file += field;
  }
  return file;
}

void roundTrip(xcb_connection_t* connection) {
  owned(xcb_get_input_focus_reply(connection, xcb_get_input_focus(connection), nullptr));
}

}  // namespace

void VirtualDisplay::Disconnect::operator()(xcb_connection_t* connection) const {
  xcb_disconnect(connection);
}

VirtualDisplay::VirtualDisplay(int number, const DisplaySpec& screen, const Path& authority,
                               Deadline deadline) {
  std::string cookie(kCookieBytes, '\0');
  if (::getentropy(cookie.data(), cookie.size()) != 0) fail("cannot make a cookie for Xvfb");
  writeFileAtomically(authority, authorityFor(cookie));
  const auto width =
      static_cast<int>(screen.width ? std::lround(*screen.width * screen.pixelRatio) : kDefaultWidth);
  const auto height =
      static_cast<int>(screen.height ? std::lround(*screen.height * screen.pixelRatio) : kDefaultHeight);
  startServer(number, width, height, authority, deadline);

  std::string kind(kCookieKind);
  xcb_auth_info_t proof{static_cast<int>(kind.size()), kind.data(), static_cast<int>(cookie.size()),
                        cookie.data()};
  for (Connection* connection : {&input_, &witness_}) {
    connection->reset(
        xcb_connect_to_display_with_auth_info(fmt::format("unix/:{}", number).c_str(), &proof, nullptr));
    if (xcb_connection_has_error(connection->get()) != 0) fail("cannot connect to Xvfb{}", output_.quote());
  }
  root_ = xcb_setup_roots_iterator(xcb_get_setup(input_.get())).data->root;
  const std::uint32_t noRepeat = XCB_AUTO_REPEAT_MODE_OFF;
  xcb_change_keyboard_control(input_.get(), XCB_KB_AUTO_REPEAT_MODE, &noRepeat);
  const std::uint32_t windowChanges = XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY;
  xcb_change_window_attributes(input_.get(), root_, XCB_CW_EVENT_MASK, &windowChanges);
  xcb_warp_pointer(input_.get(), XCB_NONE, root_, 0, 0, 0, 0, static_cast<std::int16_t>(width - 1),
                   static_cast<std::int16_t>(height - 1));
  roundTrip(input_.get());
}

void VirtualDisplay::startServer(int number, int width, int height, const Path& authority,
                                 Deadline deadline) {
  if (!findProgram("Xvfb")) fail("the program needs an X display, and Xvfb is not installed (Debian: xvfb)");
  Pipe ready = makePipe();
  // With -displayfd the server takes no lock file, and without "unix" it listens on an abstract socket alone.
  server_.emplace(output_.attachedTo(
      {.command = {"Xvfb", fmt::format(":{}", number), "-displayfd", std::to_string(kReadyDescriptor),
                   "-screen", "0", fmt::format("{}x{}x24", width, height), "-auth", authority.string(),
                   "-nolisten", "tcp", "-nolisten", "unix", "-noreset", "-s", "0"},
       .environment = {{"LIBGL_ALWAYS_SOFTWARE", "1"},
                       {"MESA_SHADER_CACHE_DISABLE", "true"},
                       {"LP_NUM_THREADS", "0"}},
       .descriptors = {{kReadyDescriptor, ready.write.get()}}}));
  ready.write.close();
  for (char letter = 0; letter != '\n';) {
    if (!waitReadable(ready.read.get(), deadline) || !ready.read.readAll({&letter, 1})) {
      fail("Xvfb did not start{}", output_.quote());
    }
  }
}

std::uint8_t VirtualDisplay::shmOpcode() const {
  constexpr std::string_view kName = "MIT-SHM";
  const auto request = xcb_query_extension(input_.get(), kName.size(), kName.data());
  const auto extension = owned(xcb_query_extension_reply(input_.get(), request, nullptr));
  return extension ? extension->major_opcode : 0;
}

void VirtualDisplay::killServer() const {
  server_->signalGroup(SIGKILL);
}

bool VirtualDisplay::windowsHaveChanged() const {
  bool changed = false;
  while (owned(xcb_poll_for_event(input_.get()))) changed = true;
  return changed;
}

/// The largest that is showing, and of equals the topmost.
std::uint32_t VirtualDisplay::findWindow() const {
  xcb_connection_t* connection = input_.get();
  const auto tree = owned(xcb_query_tree_reply(connection, xcb_query_tree(connection, root_), nullptr));
  if (!tree) fail("Xvfb has stopped");
  xcb_window_t best = XCB_NONE;
  std::int64_t bestArea = 0;
  for (const xcb_window_t window : std::span(xcb_query_tree_children(tree.get()), tree->children_len)) {
    const auto attributes = owned(
        xcb_get_window_attributes_reply(connection, xcb_get_window_attributes(connection, window), nullptr));
    const auto geometry =
        owned(xcb_get_geometry_reply(connection, xcb_get_geometry(connection, window), nullptr));
    if (!attributes || !geometry || attributes->map_state != XCB_MAP_STATE_VIEWABLE) continue;
    if (const std::int64_t area = std::int64_t{geometry->width} * geometry->height; area >= bestArea) {
      best = window;
      bestArea = area;
    }
  }
  return best;
}

void VirtualDisplay::play(const InputEvent& event) const {
  using Kind = InputEvent::Kind;
  xcb_connection_t* connection = input_.get();
  const auto fake = [&](std::uint8_t type, int detail, std::int16_t x = 0, std::int16_t y = 0) {
    xcb_test_fake_input(connection, type, static_cast<std::uint8_t>(detail), XCB_CURRENT_TIME, root_, x, y,
                        0);
  };
  if (event.kind == Kind::KeyDown || event.kind == Kind::KeyUp) {
    fake(event.kind == Kind::KeyDown ? XCB_KEY_PRESS : XCB_KEY_RELEASE, keyCodeOf(event.key).value());
    return;
  }
  const auto request = xcb_translate_coordinates(
      connection, window_, root_, static_cast<std::int16_t>(event.x), static_cast<std::int16_t>(event.y));
  if (const auto place = owned(xcb_translate_coordinates_reply(connection, request, nullptr))) {
    fake(XCB_MOTION_NOTIFY, 0, place->dst_x, place->dst_y);
  }
  if (event.kind != Kind::PointerMove) {
    fake(event.kind == Kind::PointerDown ? XCB_BUTTON_PRESS : XCB_BUTTON_RELEASE,
         XCB_BUTTON_INDEX_1 + event.button);
  }
}

/// The server answers one client before it writes to others, but flushes them all before it reads another.
void VirtualDisplay::flushServer() const {
  roundTrip(input_.get());
  roundTrip(witness_.get());
}

bool VirtualDisplay::deliver(std::span<const InputEvent> events) {
  flushServer();
  const bool changed = windowsHaveChanged();
  if (!changed && events.empty()) return true;
  if (changed) window_ = findWindow();
  if (window_ == XCB_NONE) return events.empty();
  if (changed) xcb_set_input_focus(input_.get(), XCB_INPUT_FOCUS_POINTER_ROOT, window_, XCB_CURRENT_TIME);
  for (const InputEvent& event : events) play(event);
  flushServer();
  return true;
}

}  // namespace framegate::native
