#include "harness/worker/serve.hpp"

#include <fcntl.h>

#include <cstdio>
#include <utility>

#include "harness/worker/channel.hpp"
#include "harness/worker/execute.hpp"
#include "harness/worker/shader_cache.hpp"

namespace framegate {

int serveJobs(Target& target) {
  if (::fcntl(kChannelDescriptor, F_SETFD, FD_CLOEXEC) != 0) {
    std::fputs("This program is started by framegate. Try `framegate --help`.\n", stderr);
    return std::to_underlying(ExitCode::CouldNotRun);
  }
  const Descriptor channel(kChannelDescriptor);
  // After its first job a process has shaders of its own, whatever the disk holds.
  for (bool cold = isShaderCacheCold(); const auto message = receiveMessage(channel); cold = false) {
    if (!sendMessage(channel, encodeResult(execute(decodeJob(*message), target, cold)))) break;
  }
  return 0;
}

}  // namespace framegate
