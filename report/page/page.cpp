#include "report/page/page.hpp"

#include <string>

#include "engine/core/error.hpp"
#include "engine/core/file_start.hpp"

namespace framegate {

void refuseForeignPage(const Path& file) {
  constexpr std::string_view kMark = R"(<meta name="generator" content="framegate">)";
  constexpr std::size_t kHeadBytes = 512;
  std::error_code missing;
  if (!std::filesystem::is_regular_file(file, missing)) return;
  if (!readFileStart(file, kHeadBytes).contains(kMark)) {
    fail("{}: framegate did not write this file and will not replace it; choose another --out",
         file.string());
  }
}

void writePage(const Path& file, std::string_view document, std::string_view json) {
  refuseForeignPage(file);
  std::string page(document);
  page.reserve(document.size() + json.size());
  page += R"(<script type="application/json" id="data">)";
  // Only a '<' can end the element early, and JSON has one only inside a string.
  for (const char letter : json) {
    if (letter == '<') {
      page += "\\u003c";
    } else {
      page += letter;
    }
  }
  page += "</script>\n";
  writeFileAtomically(file, page);
}

}  // namespace framegate
