#pragma once

#include "engine/batch/paint.hpp"
#include "engine/core/error.hpp"

namespace framegate {

/// A node could not be updated or drawn. The message is the cause, and the tag says where it lies.
class NodeError : public Error {
 public:
  NodeError(NodeTag tag, const std::string& cause) : Error(cause), tag_(tag) {}

  NodeTag tag() const { return tag_; }

 private:
  NodeTag tag_;
};

}  // namespace framegate
