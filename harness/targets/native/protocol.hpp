#pragma once

#include <sys/types.h>

#include <array>
#include <atomic>
#include <bitset>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include "engine/core/geometry.hpp"

/// What the worker and the preload library say to each other. Both come from one build.
///
/// At each swap the probe makes a Frame. Waking the worker for it would add a few percent to a quick frame,
/// so it goes into the Backlog. If the worker has something to do before the next frame, such as delivering
/// input, or the backlog is full, the probe sends it instead and pauses until it gets Orders.
namespace framegate::native {

/// Names the folder that holds the files below.
inline constexpr const char* kChannelVariable = "FRAMEGATE_CHANNEL";
inline constexpr const char* kProbeLibrary = "libframegate-probe.so";
inline constexpr const char* kBoardFile = "board";
inline constexpr const char* kFrameSocket = "frames";
/// Connecting asks for the X server. The worker hangs up once it runs.
inline constexpr const char* kDisplaySocket = "display";

struct Orders {
  int frame = 1;
  int nextPause = 1;  ///< The frames up to this one follow without orders.
  bool picture = false;
  bool explain = false;
};

/// Frame messages that the worker has not been woken for. They are older than anything in the socket, and
/// outlive a crash. The worker empties it during a pause.
struct Backlog {
  std::atomic<std::uint32_t> used = 0;
  std::array<char, 32768> texts{};  ///< As MessageWriter puts them.
};

/// Memory shared by every process of a run: its settings, and how far it got in case it never shows a frame.
struct Board {
  Orders orders;  ///< Of the frame in progress, for a process that has had none yet.
  std::uint64_t seed = 0;
  int displayNumber = 0;
  double refreshHz = 60;
  double jitterMs = 0;
  bool times = true;
  bool callSites = false;
  bool explains = false;

  std::uint8_t shmOpcode = 0;  ///< Of the X server. Set before `hasDisplay`.
  std::atomic<bool> hasDisplay = false;
  /// Since the last frame a request may have changed a window or caused an event, which calls for a pause.
  std::atomic<bool> displayNeedsCare = false;
  std::atomic<pid_t> game = 0;  ///< The first process to end a frame. Others run unmeasured.
  std::atomic<bool> madeContext = false;
  std::atomic<bool> drew = false;
  std::atomic<bool> waitsForEvents = false;
  std::atomic<bool> lostChannel = false;
  std::array<char, 4096> lastProgram{};  ///< The latest that a launcher ran.
  Backlog backlog;
};

enum class MessageKind : std::uint32_t {
  Frame,     ///< FrameCounts, the renderer, then for each reason: count, first draw, change.
  Picture,   ///< Size, then RGBA rows from the bottom.
  Draw,      ///< DrawFigures, call, change, the words of each state reason, then a picture.
  CallSite,  ///< SiteCounts.
};

struct MessageHeader {
  MessageKind kind = MessageKind::Frame;
  std::uint32_t bytes = 0;
};

struct Work {
  std::int64_t drawCalls = 0;
  std::int64_t vertices = 0;
  std::int64_t instances = 0;
  std::int64_t programLinks = 0;
  std::int64_t textureUploads = 0;
  std::int64_t textureUploadBytes = 0;
  std::int64_t bufferUploads = 0;
  std::int64_t bufferUploadBytes = 0;
};

struct FrameTimes {
  double wallMs = 0;
  double cpuMs = 0;
  double buildMs = 0;  ///< Before the first draw, without links and uploads.
  double linkMs = 0;
  double uploadMs = 0;
};

/// What a game can do that makes some metrics unknowable.
enum class BlindSpot : std::uint8_t { OwnAllocator, PersistentMapping, UnknownVertices, Count };
using BlindSpots = std::bitset<static_cast<std::size_t>(BlindSpot::Count)>;

struct FrameCounts {
  Work work;
  FrameTimes times;
  BlindSpots blindSpots;
  std::int64_t allocations = 0;
  std::int64_t allocatedBytes = 0;
  Size surface;  ///< Sent with the first frame and with pictures.
};

struct DrawFigures {
  int reason = -1;  ///< A BreakReason; -1 for the first draw.
  std::int64_t vertices = 0;
  bool offscreen = false;
};

enum class SiteMetric : std::uint8_t { Allocations, ProgramLinks, TextureUploads, BufferUploads };
inline constexpr std::array<std::string_view, 4> kSiteMetricNames{"allocations", "programLinks",
                                                                  "textureUploads", "bufferUploads"};
/// Return addresses, innermost first, padded with zeros.
using Stack = std::array<std::uintptr_t, 20>;

struct SiteCounts {
  SiteMetric metric = SiteMetric::Allocations;
  Stack stack{};
  std::int64_t count = 0;
  std::int64_t bytes = 0;
};

template <typename T>
std::string_view bytesOf(const T& value) {
  static_assert(std::is_trivially_copyable_v<T>);
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

class MessageWriter {
 public:
  template <typename T>
  void put(const T& value) {
    bytes_ += bytesOf(value);
  }
  void putText(std::string_view text) {
    put(text.size());
    bytes_ += text;
  }
  std::string_view bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// Past the end it reads zeros and empty text, since the sender is a program that may be corrupt.
class MessageReader {
 public:
  explicit MessageReader(std::string_view bytes) : rest_(bytes) {}

  template <typename T>
  T take() {
    T value{};
    const std::string_view bytes = takeBytes(sizeof value);
    if (bytes.size() == sizeof value) std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }
  std::string_view takeText() { return takeBytes(take<std::size_t>()); }
  std::size_t bytesLeft() const { return rest_.size(); }

 private:
  std::string_view takeBytes(std::size_t count) {
    const std::string_view bytes = rest_.substr(0, count);
    rest_.remove_prefix(bytes.size());
    return bytes;
  }

  std::string_view rest_;
};

}  // namespace framegate::native
