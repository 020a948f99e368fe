#pragma once

#include <GL/glx.h>
#include <X11/Xlib.h>

#include <array>
#include <cstdlib>

namespace tiny {

/// A window away from the screen's corner, with a context that is current. Without a display it ends the
/// program.
class GlxWindow {
 public:
  GlxWindow(unsigned width, unsigned height, long eventMask = NoEventMask) : display_(XOpenDisplay(nullptr)) {
    if (display_ == nullptr) std::exit(3);
    std::array wanted{GLX_RGBA, GLX_DOUBLEBUFFER, 0};
    XVisualInfo* visual = glXChooseVisual(display_, DefaultScreen(display_), wanted.data());
    XSetWindowAttributes attributes{};
    attributes.colormap = XCreateColormap(display_, DefaultRootWindow(display_), visual->visual, AllocNone);
    attributes.event_mask = eventMask;
    window_ = XCreateWindow(display_, DefaultRootWindow(display_), 30, 20, width, height, 0, visual->depth,
                            InputOutput, visual->visual, CWColormap | CWEventMask, &attributes);
    XMapWindow(display_, window_);
    glXMakeCurrent(display_, window_, glXCreateContext(display_, visual, nullptr, True));
  }

  Display* display() const { return display_; }
  void swap() const { glXSwapBuffers(display_, window_); }

 private:
  Display* display_;
  ::Window window_ = 0;
};

}  // namespace tiny
