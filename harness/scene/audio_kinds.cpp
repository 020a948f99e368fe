#include "engine/assets/audio/audio_clip.hpp"
#include "harness/scene/kinds.hpp"

namespace framegate {
namespace {

/// Longer than any sound effect: music, which is worth streaming.
constexpr double kLongClipSeconds = 30;

class AudioAsset : public Asset {
 public:
  explicit AudioAsset(const AudioDesc& desc) : desc_(desc), clip_(desc) {}

  AudioClip& clip() { return clip_; }

  void advance(double seconds) override { clip_.advance(seconds); }

  void measure(const AddToMetric& add) const override {
    add("audioBytes", static_cast<double>(clip_.residentBytes()));
    add("audioPlaying", clip_.playing());
    add("audioPooled", clip_.pooled());
  }

  void observe(Observer& observer) const override {
    if (clip_.decodedSeconds() < kLongClipSeconds) return;
    observer.note(
        "unstreamed-audio",
        {{"bytes", static_cast<double>(clip_.residentBytes())}, {"seconds", clip_.decodedSeconds()}}, name);
  }

  /// What is left is a clip that has not been read.
  void unload(Resources& /*resources*/) override {
    desc_.preload = false;
    clip_ = AudioClip(desc_);
  }

 private:
  AudioDesc desc_;
  AudioClip clip_;
};

std::unique_ptr<Asset> readAudioAsset(const JsonValue& entry, SceneReading& /*reading*/) {
  AudioDesc desc;
  desc.stream = entry.booleanOr("stream", desc.stream);
  desc.preload = entry.booleanOr("preload", desc.preload);
  desc.pool = entry.integerOr("pool", desc.pool, 0, kMaxVoices);
  return entry.at("audio").readNamedFile([&](const Path& file) {
    // A missing file is an error even if the script never plays it.
    requireFile(file);
    desc.file = file;
    return std::make_unique<AudioAsset>(desc);
  });
}

Action readPlay(const JsonValue& entry, SceneReading& reading) {
  AudioAsset& audio = reading.asset<AudioAsset>(entry.at("play"), "audio");
  return [&audio, loop = entry.booleanOr("loop", false)](Playback&) { audio.clip().play(loop); };
}

Action readStop(const JsonValue& entry, SceneReading& reading) {
  AudioAsset& audio = reading.asset<AudioAsset>(entry.at("stop"), "audio");
  return [&audio](Playback&) { audio.clip().stop(); };
}

}  // namespace

AssetKind audioAssetKind() {
  return {"audio", {"stream", "preload", "pool"}, readAudioAsset};
}

ActionKind playActionKind() {
  return {"play", {"loop"}, readPlay};
}

ActionKind stopActionKind() {
  return {"stop", {}, readStop};
}

}  // namespace framegate
