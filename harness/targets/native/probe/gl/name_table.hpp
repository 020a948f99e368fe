#pragma once

#include <array>
#include <unordered_map>
#include <vector>

namespace framegate::probe {

/// For numbered slots, such as texture units, which are made on first use.
template <typename Slot>
[[gnu::always_inline]] inline Slot& growTo(std::vector<Slot>& slots, std::size_t index) {
  if (index >= slots.size()) [[unlikely]]
    slots.resize(index + 1);
  return slots[index];
}

/// GL objects by name, made on first use. References stay valid until the object is erased. Draws look up the
/// same few names over and over, so recent ones are found without the map's division and pointer chase.
template <typename Object>
class NameTable {
 public:
  Object& operator[](unsigned name) {
    Recent& recent = recent_[name % recent_.size()];
    if (recent.object == nullptr || recent.name != name) [[unlikely]]
      recent = find(name);
    return *recent.object;
  }

  void erase(unsigned name) {
    recent_[name % recent_.size()] = {};
    objects_.erase(name);
  }

 private:
  struct Recent {
    unsigned name = 0;
    Object* object = nullptr;
  };

  [[gnu::noinline]] Recent find(unsigned name) { return {name, &objects_[name]}; }

  std::unordered_map<unsigned, Object> objects_;
  std::array<Recent, 256> recent_{};
};

}  // namespace framegate::probe
