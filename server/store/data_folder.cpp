#include "server/store/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <system_error>

namespace gamekeeper {

Result<Descriptor> takeDataFolder(const std::filesystem::path& folder) {
  // Checkpoints and recordings hold private rooms' codes and hidden positions.
  umask(S_IRWXG | S_IRWXO);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  Descriptor taken(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (taken.get() >= 0 && flock(taken.get(), LOCK_EX | LOCK_NB) == 0) return taken;
  if (errno == EWOULDBLOCK) {
    return failure("data_in_use",
                   "another server is using the data folder {}; stop it, or give this one its own with --data",
                   folder.string());
  }
  if (!error) error.assign(errno, std::generic_category());
  return failure("bad_data", "cannot use the data folder {}: {}; give one that can be written with --data",
                 folder.string(), error.message());
}

}  // namespace gamekeeper
