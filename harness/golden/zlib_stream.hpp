#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace framegate {

/// Compresses bytes as they come, for speed more than for size.
class ZlibStream {
 public:
  ZlibStream();
  ~ZlibStream();

  void write(std::span<const std::uint8_t> bytes);
  std::string finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::string compressed_;
};

}  // namespace framegate
