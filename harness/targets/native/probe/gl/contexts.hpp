#pragma once

#include "engine/core/geometry.hpp"

/// The contexts and surfaces of GLX and EGL.
namespace framegate::probe {

/// Of the window or pbuffer that is current on this thread.
Size currentSurfaceSize();

/// Forgets what matters only between the draws of one frame.
void endFrameInEachContext();

}  // namespace framegate::probe
