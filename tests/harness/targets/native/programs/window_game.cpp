// A green GLX window, away from the screen's corner, that logs each event with its frame to log.txt.
// With an argument it hides in frame 10 and shows again in frame 20, leaving Mesa to flush both requests.

#include <fstream>

#include "tests/harness/targets/native/programs/tiny_glx.hpp"

namespace {

void logEvent(std::ostream& log, int frame, XEvent& event) {
  log << frame << ' ';
  if (event.type == KeyPress || event.type == KeyRelease) {
    log << (event.type == KeyPress ? "down " : "up ") << XKeysymToString(XLookupKeysym(&event.xkey, 0));
  } else if (event.type == ButtonPress || event.type == ButtonRelease) {
    log << (event.type == ButtonPress ? "down " : "up ") << "button " << event.xbutton.button;
  } else if (event.type == MotionNotify) {
    log << "move " << event.xmotion.x << ' ' << event.xmotion.y;
  } else {
    log << (event.type == FocusIn ? "focus" : "other");
  }
  log << std::endl;
}

}  // namespace

int main(int count, char**) {
  const tiny::GlxWindow window(64, 48,
                               KeyPressMask | KeyReleaseMask | ButtonPressMask | ButtonReleaseMask |
                                   PointerMotionMask | FocusChangeMask);
  Display* display = window.display();
  const auto rectangle =
      reinterpret_cast<decltype(&glRectf)>(glXGetProcAddress(reinterpret_cast<const GLubyte*>("glRectf")));

  std::ofstream log("log.txt");
  log << "screen " << DisplayWidth(display, 0) << ' ' << DisplayHeight(display, 0) << std::endl;
  for (int frame = 1;; ++frame) {
    for (XEvent event; XPending(display) > 0; logEvent(log, frame, event)) XNextEvent(display, &event);
    if (count > 1 && frame == 10) XUnmapWindow(display, glXGetCurrentDrawable());
    if (count > 1 && frame == 20) XMapWindow(display, glXGetCurrentDrawable());
    glColor3f(0, 1, 0);
    rectangle(-1, -1, 1, 1);
    window.swap();
  }
}
