#include "tests/harness/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

#include "tests/harness/wire.hpp"

namespace gamekeeper::testing {

Folder::Folder(const FileTexts& files) {
  std::string pattern = std::filesystem::temp_directory_path() / "gamekeeper-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  path_ = pattern;
  for (const auto& [name, bytes] : files) write(name, bytes);
}

void Folder::write(const std::string& name, const std::string& bytes) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << bytes;
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Process::Process(Words command) {
  command.insert(command.begin(), {"env", "--chdir", folder_ / ""});
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  output_ = Descriptor(ends[0]);
  const Descriptor written(ends[1]);
  const Descriptor errors(open((folder_ / "stderr").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot fork");
  if (id_ != 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(written.get(), STDOUT_FILENO);
  dup2(errors.get(), STDERR_FILENO);
  execvp(arguments[0], arguments.data());
  _exit(127);
}

Process::~Process() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

const std::string& Process::awaitOutput(const std::string& text) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!printed_.contains(text)) {
    if (!receiveSome(output_.get(), printed_, std::chrono::seconds(1)) || std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("it never printed " + text + ": " + stop().err);
    }
  }
  return printed_;
}

std::string Process::log() const {
  std::ostringstream errors;
  errors << std::ifstream(folder_ / "stderr").rdbuf();
  return errors.str();
}

void Process::awaitLog(const std::string& text) const {
  for (int tries = 0; !log().contains(text); ++tries) {
    if (tries == 3000) throw std::runtime_error("it never logged " + text + ": " + log());
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

Outcome Process::wait() {
  while (receiveSome(output_.get(), printed_, std::chrono::seconds(1))) {
  }
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), printed_, log()};
}

Outcome Process::stop() {
  kill(id_, SIGTERM);
  return wait();
}

Words gamekeeperWith(const Words& arguments, Words prefix) {
  prefix.emplace_back(GAMEKEEPER_BINARY);
  prefix.insert(prefix.end(), arguments.begin(), arguments.end());
  return prefix;
}

std::uint16_t awaitPort(Process& server) {
  const std::string& printed = server.awaitOutput("/ws\n");
  return static_cast<std::uint16_t>(std::stoi(printed.substr(printed.rfind(':', printed.find("/ws\n")) + 1)));
}

}  // namespace gamekeeper::testing
