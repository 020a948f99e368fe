#include "engine/assets/audio/audio_decoder.hpp"

#include <sndfile.h>

#include <array>
#include <cstring>

#include "engine/core/error.hpp"

namespace framegate {
namespace {

/// libsndfile shortens a clip whose header promises more samples than the file holds, and says so only in
/// its log, as "data : 4000 (should be 120)". Of an Ogg file that stops inside a page, it logs two remarks.
bool isCutShort(SNDFILE* handle) {
  std::array<char, 4096> log{};
  sf_command(handle, SFC_GET_LOG_INFO, log.data(), log.size());
  for (const char* chunk : {"\ndata : ", " SSND : "}) {
    const char* line = std::strstr(log.data(), chunk);
    if (line != nullptr && std::string_view(line + 1, std::strcspn(line + 1, "\n")).ends_with(')'))
      return true;
  }
  return std::strstr(log.data(), "lacks an end-of-stream bit") != nullptr &&
         std::strstr(log.data(), "Junk after the last page") != nullptr;
}

}  // namespace

AudioDecoder::AudioDecoder(Path file) : file_(std::move(file)), handle_(nullptr, &sf_close) {
  requireFile(file_);
  SF_INFO format{};
  handle_.reset(sf_open(file_.c_str(), SFM_READ, &format));
  if (!handle_) fail("{}: cannot decode audio: {}", file_.string(), sf_strerror(nullptr));
  if (format.frames == SF_COUNT_MAX || isCutShort(handle_.get())) {
    fail("{}: the audio is cut short", file_.string());
  }
  if (format.frames <= 0) fail("{}: the audio has no samples", file_.string());
  channels_ = format.channels;
  rate_ = format.samplerate;
  frames_ = format.frames;
}

void AudioDecoder::decode(std::int64_t first, std::span<float> samples) {
  if (first != position_) position_ = sf_seek(handle_.get(), first, SEEK_SET);
  const auto wanted = static_cast<sf_count_t>(samples.size()) / channels_;
  if (position_ == first) position_ += sf_readf_float(handle_.get(), samples.data(), wanted);
  if (position_ != first + wanted) {
    fail("{}: the audio is cut short or damaged: {} of {} frames decode", file_.string(), position_, frames_);
  }
}

}  // namespace framegate
