#pragma once

#include "harness/targets/classify/recording_builder.hpp"
#include "harness/targets/native/call_site_table.hpp"
#include "harness/targets/target.hpp"

namespace framegate::native {

/// Turns the probe's messages into the recording, the pictures and the draws that were asked for.
class FrameReader {
 public:
  FrameReader(const RecordRequest& request, Recording& recording)
      : request_(request), recording_(recording), builder_(recording) {}

  void read(MessageKind kind, std::string_view bytes, pid_t game);
  /// Adds what is known only at the end, also of a run that failed.
  void finish();

 private:
  void readFrame(MessageReader& message);
  void noteBlindSpots(BlindSpots spots);
  void readPicture(MessageReader& message) const;
  void readDraw(MessageReader& message) const;

  const RecordRequest& request_;
  Recording& recording_;
  RecordingBuilder builder_;
  FrameTimes firstTimes_;
  BlindSpots blindSpots_;
  CallSiteTable callSites_;
};

}  // namespace framegate::native
