// Runs a program with one argument and an empty environment. Usage: launcher FUNCTION PROGRAM ARGUMENT

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

int main(int, char** arguments) {
  const std::string_view function = arguments[1];
  char** command = arguments + 2;
  char* nothing = nullptr;
  ::clearenv();
  if (function == "execl") ::execl(command[0], command[0], command[1], nullptr);
  if (function == "execlp") ::execlp(command[0], command[0], command[1], nullptr);
  if (function == "execle") ::execle(command[0], command[0], command[1], nullptr, &nothing);
  if (function == "execvpe") ::execvpe(command[0], command, &nothing);
  pid_t child = 0;
  if (function == "posix_spawn") ::posix_spawn(&child, command[0], nullptr, nullptr, command, &nothing);
  if (function == "posix_spawnp") ::posix_spawnp(&child, command[0], nullptr, nullptr, command, &nothing);
  return ::wait(nullptr) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
