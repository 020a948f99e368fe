#pragma once

#include "harness/targets/native/probe/gl/context.hpp"
#include "harness/targets/native/protocol.hpp"

/// Reading pixels back without the game noticing: all state is left as it was found.
namespace framegate::probe {

void putWindow(Context& context, Size size, native::MessageWriter& message);

/// What the last draw went into. An empty picture if it cannot be read as colour.
void putDrawTarget(Context& context, native::MessageWriter& message);

}  // namespace framegate::probe
