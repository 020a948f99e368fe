#pragma once

#include "report/console/terminal.hpp"
#include "report/model/report.hpp"

namespace framegate {

/// Each rule with how an engine stands with it, and its draws beside those in `reference`. The draws are
/// those of each scenario's busiest frame, added up as in the dashboard. A row ends with the rule's first
/// failing scenario, or else its first unsupported one, or else its first.
void printRuleTable(const Report& engine, const Report& reference, Terminal& out);

}  // namespace framegate
