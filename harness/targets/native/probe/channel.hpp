#pragma once

#include "harness/targets/native/probe/system/virtual_clock.hpp"
#include "harness/targets/native/protocol.hpp"

/// The probe's end of the protocol.
namespace framegate::probe {

/// As the environment named it when the process started. Null outside a run.
const char* channelFolder();

/// The run's shared memory, or a private stand-in if a launcher has dropped the variable that names it.
native::Board& board();

/// Whether this process is the one being measured. The first to ask becomes it.
bool claimGame();

/// Only for the measured process, which ends if the worker has gone.
void send(native::MessageKind kind, std::string_view bytes);
/// False if there is no room.
bool addToBacklog(std::string_view frame);
native::Orders awaitOrders();

/// Returns once the private X server runs.
void awaitDisplay();
/// How long that took, which is not the game's doing.
Time timeAwaitingDisplay();

}  // namespace framegate::probe
