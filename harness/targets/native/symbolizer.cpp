#include "harness/targets/native/symbolizer.hpp"

#include <cxxabi.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fmt/core.h>

#include <cstdlib>

#include "engine/core/files.hpp"

namespace framegate::native {
namespace {

template <typename T>
using Allocated = std::unique_ptr<T, decltype(&std::free)>;

/// Code that one compilation unit describes.
struct UnitRange {
  Dwarf_Addr start = 0;
  Dwarf_Addr bias = 0;  ///< From the file's addresses to those in the process.
  Dwarf_Die* unit = nullptr;
};
/// By where each ends.
using UnitIndex = std::map<Dwarf_Addr, UnitRange>;

/// libdw's own index needs .debug_aranges, which Clang does not write.
UnitIndex indexUnits(Dwfl_Module* module) {
  UnitIndex index;
  Dwarf_Addr bias = 0;
  for (Dwarf_Die* unit = nullptr; (unit = dwfl_module_nextcu(module, unit, &bias)) != nullptr;) {
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    for (std::ptrdiff_t next = 0; (next = dwarf_ranges(unit, next, &base, &start, &end)) > 0;) {
      // The linker leaves the ranges of functions that it has dropped at 0, or empty.
      if (start != 0 && start < end) index.try_emplace(end + bias, UnitRange{start + bias, bias, unit});
    }
  }
  return index;
}

const UnitRange* rangeAt(const UnitIndex& index, Dwarf_Addr address) {
  const auto found = index.upper_bound(address);
  return found != index.end() && found->second.start <= address ? &found->second : nullptr;
}

struct Place {
  const char* file = nullptr;
  int line = 0;
};

/// Without the parameters, which are most of a C++ name, or the tags of libstdc++'s ABI.
std::string demangled(const char* symbol) {
  if (symbol == nullptr) return {};
  const Allocated<char> text(abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr), std::free);
  if (!text || !std::string_view(symbol).starts_with("_Z")) return symbol;
  std::string name = text.get();
  constexpr std::string_view kTag = "[abi:cxx11]";
  for (std::size_t tag = 0; (tag = name.find(kTag)) != std::string::npos;) name.erase(tag, kTag.size());
  int depth = 0;
  for (std::size_t index = name.rfind(')') + 1; index-- > 0;) {
    depth += name[index] == ')' ? 1 : name[index] == '(' ? -1 : 0;
    if (depth == 0) return name.substr(0, index);
  }
  return name;
}

std::string nameOf(Dwarf_Die& function) {
  Dwarf_Attribute attribute{};
  const char* symbol = dwarf_formstring(dwarf_attr_integrate(&function, DW_AT_linkage_name, &attribute));
  return demangled(symbol != nullptr ? symbol : dwarf_diename(&function));
}

Place callerOf(Dwarf_Die& inlined, Dwarf_Die& unit) {
  const auto number = [&](unsigned name) {
    Dwarf_Attribute attribute{};
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(&inlined, name, &attribute), &value);
    return value;
  };
  Dwarf_Files* files = nullptr;
  if (dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return {};
  return {dwarf_filesrc(files, number(DW_AT_call_file), nullptr, nullptr),
          static_cast<int>(number(DW_AT_call_line))};
}

/// A template's name follows its return type: "void std::vector<Enemy>::_M_realloc_insert<Enemy>".
bool isStandard(std::string_view function) {
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t index = 0; index < function.size(); ++index) {
    const char letter = function[index];
    depth += letter == '<' || letter == '(' ? 1 : letter == '>' || letter == ')' ? -1 : 0;
    if (letter == ' ' && depth == 0) start = index + 1;
  }
  return function.substr(start).starts_with("std::");
}

SourceFrame frameOf(const std::string& function, const Place& place, const std::string& library) {
  const bool isRuntime = library.starts_with("libc.so") || library.starts_with("libstdc++") ||
                         library.starts_with("libc++") || isStandard(function) ||
                         (place.file != nullptr && std::string_view(place.file).contains("/c++/"));
  const std::string where = place.file != nullptr
                                ? fmt::format("{}:{}", Path(place.file).filename().string(), place.line)
                                : library;
  return {function, fmt::format("{} ({})", function, where), isRuntime};
}

/// Innermost first. libdw's own walk passes over namespaces, inside which Clang puts functions.
void findInlinedCalls(Dwarf_Die& parent, Dwarf_Addr address, std::vector<Dwarf_Die>& calls) {
  Dwarf_Die child{};
  for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    if (dwarf_tag(&child) != DW_TAG_namespace && dwarf_haspc(&child, address) <= 0) continue;
    findInlinedCalls(child, address, calls);
    if (dwarf_tag(&child) == DW_TAG_inlined_subroutine) calls.push_back(child);
  }
}

/// Leaves `place` at the outermost call.
std::vector<SourceFrame> inlinedFrames(const UnitRange& range, Dwarf_Addr address, const std::string& library,
                                       Place& place) {
  const auto [start, bias, unit] = range;
  if (Dwarf_Line* line = dwarf_getsrc_die(unit, address - bias)) {
    place.file = dwarf_linesrc(line, nullptr, nullptr);
    dwarf_lineno(line, &place.line);
  }
  std::vector<Dwarf_Die> calls;
  findInlinedCalls(*unit, address - bias, calls);
  std::vector<SourceFrame> frames;
  for (Dwarf_Die& scope : calls) {
    frames.push_back(frameOf(nameOf(scope), place, library));
    place = callerOf(scope, *unit);
  }
  return frames;
}

std::vector<SourceFrame> framesAt(Dwfl_Module* module, const UnitRange* range, Dwarf_Addr address) {
  Dwarf_Addr start = 0;
  const std::string library =
      Path(dwfl_module_info(module, nullptr, &start, nullptr, nullptr, nullptr, nullptr, nullptr)).filename();
  Place place;
  std::vector<SourceFrame> frames;
  if (range != nullptr) frames = inlinedFrames(*range, address, library, place);
  frames.push_back(frameOf(demangled(dwfl_module_addrname(module, address)), place, library));
  if (frames.back().function.empty()) frames.back().text = fmt::format("{}+{:#x}", library, address - start);
  return frames;
}

}  // namespace

struct Symbolizer::Session {
  static constexpr Dwfl_Callbacks kCallbacks{dwfl_linux_proc_find_elf, dwfl_standard_find_debuginfo};

  Dwfl_Module* moduleAt(Dwarf_Addr address, pid_t process) {
    if (Dwfl_Module* module = dwfl_addrmodule(dwfl.get(), address)) return module;
    // The game may have loaded a library since we last looked, or unloaded one.
    dwfl_report_begin(dwfl.get());
    dwfl_linux_proc_report(dwfl.get(), process);
    const auto forget = [](Dwfl_Module* module, void*, const char*, Dwarf_Addr, void* self) {
      static_cast<Session*>(self)->units.erase(module);
      return 0;
    };
    dwfl_report_end(dwfl.get(), forget, this);
    return dwfl_addrmodule(dwfl.get(), address);
  }

  std::vector<SourceFrame> describe(Dwarf_Addr address, pid_t process) {
    Dwfl_Module* module = moduleAt(address, process);
    if (module == nullptr) return {{.text = "generated code"}};
    const auto [index, isNew] = units.try_emplace(module);
    if (isNew) index->second = indexUnits(module);
    return framesAt(module, rangeAt(index->second, address), address);
  }

  std::unique_ptr<Dwfl, decltype(&dwfl_end)> dwfl{dwfl_begin(&kCallbacks), dwfl_end};
  std::map<Dwfl_Module*, UnitIndex> units;
};

Symbolizer::Symbolizer() : session_(std::make_unique<Session>()) {}
Symbolizer::~Symbolizer() = default;

const std::vector<SourceFrame>& Symbolizer::callAt(std::uintptr_t address, pid_t process) {
  const auto [frames, isNew] = known_.try_emplace(address);
  if (isNew) frames->second = session_->describe(address - 1, process);
  return frames->second;
}

}  // namespace framegate::native
