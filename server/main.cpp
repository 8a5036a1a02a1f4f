// The program `gamekeeper`.
#include "server/cli/command_line.hpp"

int main(int argc, char** argv) { return gamekeeper::runCommandLine(argc, argv); }
