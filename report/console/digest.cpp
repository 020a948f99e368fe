#include "report/console/digest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "report/model/metrics.hpp"
#include "report/model/summary.hpp"
#include "report/sentences/sentences.hpp"

namespace framegate {
namespace {

constexpr std::size_t kBarCells = 20;
constexpr std::size_t kSparkCells = 30;
constexpr std::size_t kMostCallSites = 5;
constexpr std::size_t kMostCallers = 3;

void heading(Terminal& out, std::string_view text) {
  out.line();
  out.line(out.styled(Style::Bold, text));
}

std::string bar(const Terminal& out, double part, double whole) {
  const auto filled = static_cast<std::size_t>(whole > 0 ? std::round(kBarCells * part / whole) : 0);
  std::string cells;
  for (std::size_t cell = 0; cell < kBarCells; ++cell) cells += cell < filled ? "█" : " ";
  return out.styled(Style::Cyan, cells);
}

/// Each cell shows the largest of the frames that it covers, so that no spike is lost. A flat series has
/// none.
std::string sparkline(std::span<const double> series) {
  constexpr auto kHeights = std::to_array<std::string_view>({"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"});
  const double peak = std::ranges::max(series);
  const std::size_t cells = std::min(kSparkCells, series.size());
  if (peak == std::ranges::min(series)) return {};
  std::string text;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const std::size_t start = cell * series.size() / cells;
    const double value = std::ranges::max(series.subspan(start, (cell + 1) * series.size() / cells - start));
    text +=
        kHeights[static_cast<std::size_t>(std::ceil(std::max(0.0, value) / peak * (kHeights.size() - 1)))];
  }
  return text;
}

void printMetrics(const Recording& recording, Terminal& out) {
  heading(out, fmt::format("{:<22}{:>11}{:>11}{:>11}", "Per frame", "first", "median", "most later"));
  for (const Metric& metric : kMetrics) {
    const Series* found = seriesOf(recording, metric.name);
    if (found == nullptr) continue;
    const Series& series = *found;
    const auto text = metric.name.ends_with("Bytes") ? byteSize : figureText;
    const auto later = std::span(series).subspan(series.size() > 1 ? 1 : 0);
    out.line(fmt::format("  {:<20}{:>11}{:>11}{:>11}  {}", metric.name, text(series.front()),
                         text(median(series)), text(std::ranges::max(later)),
                         out.styled(Style::Cyan, sparkline(later))));
  }
}

void printBreaks(const Recording& recording, Terminal& out) {
  const Series* draws = seriesOf(recording, "drawCalls");
  if (draws == nullptr || recording.breaks.empty()) return;
  // Of equally busy frames the last is shown, as the one furthest from loading.
  const auto busiest = std::max_element(draws->rbegin(), draws->rend());
  const auto frame = static_cast<int>(draws->rend() - busiest);
  heading(out, fmt::format("Why frame {} has {}", frame, measured(*busiest, "drawCalls")));
  for (const auto& [count, reason] : breaksOn(recording, frame)) {
    const std::string example = firstBreakText(recording, reason, frame);
    out.line(fmt::format("  {:<10}{:>7}  {} {}", nameOf(reason), figureText(count), bar(out, count, *busiest),
                         out.styled(Style::Dim, example.substr(std::min(example.size(), sizeof ", " - 1)))));
  }
}

void printFirstFrame(const FirstFrame& first, Terminal& out) {
  const double total = first.buildMs.value_or(0) + first.linkMs + first.uploadMs + first.submitMs;
  std::string title = fmt::format("First frame: {} ms", figureText(total));
  if (first.steadyMs.value_or(0) > 0)
    title += fmt::format(", {:.1f} times a steady frame", total / *first.steadyMs);
  if (first.coldShaderCache)
    title += *first.coldShaderCache ? " (cold shader cache)" : " (warm shader cache)";
  heading(out, title);
  const auto part = [&](std::string_view name, double milliseconds) {
    out.line(fmt::format("  {:<18}{:>8.1f} ms  {}", name, milliseconds, bar(out, milliseconds, total)));
  };
  if (first.buildMs) part("scene build", *first.buildMs);
  part("compile and link", first.linkMs);
  part("uploads", first.uploadMs);
  part("the rest", first.submitMs);
  out.line(out.styled(Style::Dim,
                      "  On a software rasterizer, only counts and ratios carry over to real hardware."));
}

void printCallSites(const Recording& recording, Terminal& out) {
  ByName<std::vector<const CallSite*>> byMetric;
  for (const CallSite& site : recording.callSites) byMetric[site.metric].push_back(&site);
  for (auto& [metric, sites] : byMetric) {
    heading(out, "Call sites: " + metric);
    std::ranges::stable_sort(sites, [](const CallSite* a, const CallSite* b) {
      return std::tie(a->count, a->bytes) > std::tie(b->count, b->bytes);
    });
    sites.resize(std::min(sites.size(), kMostCallSites));
    for (const CallSite* site : sites) {
      std::string figures = fmt::format("  {:>8} {:>9}  ", site->count > 0 ? figureText(site->count) : "",
                                        site->bytes > 0 ? byteSize(site->bytes) : "");
      for (std::size_t depth = 0; depth < std::min(site->stack.size(), kMostCallers); ++depth) {
        out.line(figures + out.styled(depth == 0 ? Style::Plain : Style::Dim, site->stack[depth]));
        figures.assign(figures.size(), ' ');
      }
    }
  }
}

}  // namespace

void printDigest(const Run& run, const Path& reportFolder, Terminal& out) {
  const Recording& recording = run.recording;
  if (recording.frames == 0) return;
  out.line(out.styled(Style::Bold, run.name) +
           out.styled(Style::Plain,
                      fmt::format(": {} at {}x{} on {}", counted(recording.frames, "frame"),
                                  recording.canvas.width, recording.canvas.height, recording.renderer)));
  if (!run.description.empty()) out.line(out.styled(Style::Dim, run.description));
  printMetrics(recording, out);
  printBreaks(recording, out);
  if (recording.firstFrame) printFirstFrame(*recording.firstFrame, out);
  printCallSites(recording, out);
  if (!run.captures.empty()) heading(out, "Pictures");
  for (const Capture& capture : run.captures) {
    out.line("  " + out.styled(Style::Plain, (reportFolder / capture.path).string()));
  }
  out.line();
}

}  // namespace framegate
