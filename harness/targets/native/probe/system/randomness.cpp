#include "harness/targets/native/probe/system/randomness.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <optional>

#include "engine/core/descriptor.hpp"
#include "engine/core/random.hpp"
#include "harness/targets/native/probe/channel.hpp"
#include "harness/targets/native/probe/interpose.hpp"

// What fortified programs call in place of open.
extern "C" int __open_2(const char* path, int flags);
extern "C" int __open64_2(const char* path, int flags);

namespace framegate::probe {
namespace {

constexpr std::size_t kDeviceBytes = 1UZ << 20;
constinit thread_local std::optional<Random> stream;

bool isRandomDevice(const char* path) {
  return !outsideGame && path != nullptr &&
         (std::string_view(path) == "/dev/urandom" || std::string_view(path) == "/dev/random");
}

/// A file of seeded bytes stands in for the device, since the C library's streams read without calling us.
int openSeededDevice() {
  const OutsideGame scope;
  std::string bytes(kDeviceBytes, '\0');
  fillRandom(bytes.data(), bytes.size());
  const int file = ::memfd_create("urandom", 0);
  return ::pwrite(file, bytes.data(), bytes.size(), 0) < 0 ? -1 : file;
}

}  // namespace

void seedThread(std::uint64_t seed) {
  stream.emplace(seed);
}

std::uint64_t nextRandom() {
  if (!stream) seedThread(board().seed);
  return stream->next();
}

long fillRandom(void* bytes, std::size_t count) {
  for (std::size_t done = 0; done < count; done += sizeof(std::uint64_t)) {
    const std::uint64_t word = nextRandom();
    std::memcpy(static_cast<char*>(bytes) + done, &word, std::min(sizeof word, count - done));
  }
  return static_cast<long>(count);
}

FRAMEGATE_HOOK(ssize_t, getrandom, (void* bytes, std::size_t count, unsigned flags)) {
  return outsideGame ? FRAMEGATE_NEXT(getrandom)(bytes, count, flags) : fillRandom(bytes, count);
}

FRAMEGATE_HOOK(int, getentropy, (void* bytes, std::size_t count)) {
  return framegate_getrandom(bytes, count, 0) < 0 ? -1 : 0;
}

FRAMEGATE_HOOK(void, arc4random_buf, (void* bytes, std::size_t count)) {
  framegate_getrandom(bytes, count, 0);
}

FRAMEGATE_HOOK(std::uint32_t, arc4random, ()) {
  std::uint32_t value = 0;
  framegate_getrandom(&value, sizeof value, 0);
  return value;
}

FRAMEGATE_HOOK(std::uint32_t, arc4random_uniform, (std::uint32_t limit)) {
  return static_cast<std::uint32_t>((std::uint64_t{framegate_arc4random()} * limit) >> 32);
}

// std::random_device in libstdc++ and in libc++, which would otherwise ask the processor.
FRAMEGATE_HOOK(unsigned, _ZNSt13random_device9_M_getvalEv, (void*)) {
  return framegate_arc4random();
}

FRAMEGATE_HOOK(unsigned, _ZNSt3__113random_deviceclEv, (void*)) {
  return framegate_arc4random();
}

/// Hooks one spelling each of open, openat, fortified open and fopen.
#define FRAMEGATE_HOOK_OPENING(open, openat, fortifiedOpen, fopen)                                        \
  FRAMEGATE_HOOK(int, openat, (int folder, const char* path, int flags, ...)) {                           \
    std::va_list list;                                                                                    \
    va_start(list, flags);                                                                                \
    const auto mode = va_arg(list, mode_t);                                                               \
    va_end(list);                                                                                         \
    return isRandomDevice(path) ? openSeededDevice() : FRAMEGATE_NEXT(openat)(folder, path, flags, mode); \
  }                                                                                                       \
  FRAMEGATE_HOOK(int, open, (const char* path, int flags, ...)) {                                         \
    std::va_list list;                                                                                    \
    va_start(list, flags);                                                                                \
    const auto mode = va_arg(list, mode_t);                                                               \
    va_end(list);                                                                                         \
    return isRandomDevice(path) ? openSeededDevice() : FRAMEGATE_NEXT(open)(path, flags, mode);           \
  }                                                                                                       \
  FRAMEGATE_HOOK(int, fortifiedOpen, (const char* path, int flags)) {                                     \
    return isRandomDevice(path) ? openSeededDevice() : FRAMEGATE_NEXT(fortifiedOpen)(path, flags);        \
  }                                                                                                       \
  FRAMEGATE_HOOK(std::FILE*, fopen, (const char* path, const char* mode)) {                               \
    return isRandomDevice(path) ? ::fdopen(openSeededDevice(), mode) : FRAMEGATE_NEXT(fopen)(path, mode); \
  }

FRAMEGATE_HOOK_OPENING(open, openat, __open_2, fopen)
FRAMEGATE_HOOK_OPENING(open64, openat64, __open64_2, fopen64)

}  // namespace framegate::probe
