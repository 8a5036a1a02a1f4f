// Runs the real `gamekeeper` binary.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "server/net/descriptor.hpp"

namespace gamekeeper::testing {

using Words = std::vector<std::string>;
using FileTexts = std::map<std::string, std::string>;

/// A temporary folder with some files in it.
class Folder {
 public:
  explicit Folder(const FileTexts& files = {});
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  /// Adds a file, or replaces it.
  void write(const std::string& name, const std::string& bytes) const;
  std::string operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

struct Outcome {
  /// The exit status, or 128 plus the signal that ended it.
  int status = 0;
  std::string out;
  std::string err;
};

/// It starts in an empty folder, and dies with its parent.
class Process {
 public:
  /// `command` is run by `env`, so it may start with NAME=value words.
  explicit Process(Words command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }
  /// Its standard output, once that has this text. Throws if it ends or takes a minute first.
  const std::string& awaitOutput(const std::string& text);
  /// Waits until its standard error has this text, or throws after a minute.
  void awaitLog(const std::string& text) const;
  Outcome wait();
  /// Sends SIGTERM and waits.
  Outcome stop();

 private:
  std::string log() const;

  Folder folder_;
  Descriptor output_;
  std::string printed_;
  pid_t id_ = 0;
};

/// The command that runs `gamekeeper` with these arguments.
Words gamekeeperWith(const Words& arguments, Words prefix = {});
inline Outcome runGamekeeper(const Words& arguments) { return Process(gamekeeperWith(arguments)).wait(); }

/// The port of a server that was started with `--port 0`, once it listens.
std::uint16_t awaitPort(Process& server);

}  // namespace gamekeeper::testing
