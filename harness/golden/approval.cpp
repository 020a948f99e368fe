#include "harness/golden/approval.hpp"

#include <algorithm>

#include "engine/codec/image_file.hpp"
#include "engine/core/error.hpp"
#include "harness/golden/golden.hpp"
#include "harness/golden/seal.hpp"
#include "harness/scenario/naming.hpp"
#include "report/model/picture_hash.hpp"

namespace framegate {
namespace {

bool isAdapterRun(const Run& run) {
  return run.target != "reference" && run.target != "native" && run.target != "web";
}

/// Why the run's pictures must not become goldens, or nothing.
std::string_view objectionTo(const Run& run, bool named, bool folderChosen) {
  if (run.unstable) return "its repetitions differed, so a golden would fail at random";
  if (run.status == Status::Error) return "it did not run to its end";
  if (isAdapterRun(run) && !folderChosen) {
    return "these goldens are the reference engine's; give another engine its own with --golden";
  }
  if (run.known && !named) return "it is a known failure; name it to approve it all the same";
  return {};
}

std::string verifiedPicture(const Report& report, const Capture& capture) {
  const auto file = findPicture(report, capture.path);
  if (!file) fail("{}: its picture {} is missing", report.file.string(), capture.path);
  std::string png = readFile(*file);
  if (isSealedFor(png, capture.hash)) return png;
  const Image picture = decodeImage(png, *file);
  if (hashImage(picture) != capture.hash) {
    fail("{}: this is not the picture that {} describes; run again", file->string(), report.file.string());
  }
  return sealed(encodePng(picture), capture.hash);
}

}  // namespace

Path goldenFolderOf(const Run& run, const Report& report, const Path& chosen) {
  if (!chosen.empty()) return chosen;
  const Path reportFolder = std::filesystem::canonical(std::filesystem::absolute(report.file).parent_path());
  Path folder = (reportFolder / run.goldenFolder).lexically_normal();
  if (folder.filename() != kGoldenFolderName) {
    fail("{}: the goldens of {} are not in a folder named {}; confirm their place with --golden {}",
         report.file.string(), run.name, kGoldenFolderName, folder.string());
  }
  return folder;
}

ApprovalPlan planApproval(const Report& report, std::span<const std::string> names,
                          const Path& chosenFolder) {
  std::vector<std::string_view> runNames;
  for (const Run& run : report.runs) runNames.push_back(run.name);
  const std::vector<bool> wanted = whichAreNamed(runNames, names);

  ApprovalPlan plan;
  for (std::size_t index = 0; index < report.runs.size(); ++index) {
    const Run& run = report.runs[index];
    const bool named = std::ranges::contains(names, run.name);
    const bool cutShort = named && run.status == Status::Error;
    if (!wanted[index] || !(awaitsApproval(run) || cutShort)) continue;
    if (const std::string_view objection = objectionTo(run, named, !chosenFolder.empty());
        !objection.empty()) {
      plan.refusals.push_back(fmt::format("{}: {}", run.name, objection));
      continue;
    }
    checkRunName(run.name, report.file);
    const Path folder = goldenFolderOf(run, report, chosenFolder);
    for (const Capture& capture : run.captures) {
      if (!isPending(capture)) continue;
      plan.approvals.push_back({folder / pictureFileName(run.name, {capture.frame, capture.surface}),
                                verifiedPicture(report, capture), capture.golden == GoldenOutcome::Differs});
    }
  }
  return plan;
}

}  // namespace framegate
