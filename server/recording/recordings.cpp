#include "server/recording/recordings.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <functional>
#include <utility>

#include "server/log.hpp"
#include "server/net/descriptor.hpp"
#include "server/recording/format.hpp"

namespace gamekeeper {
namespace {

bool isRecordingName(std::string_view name) {
  constexpr std::size_t longestName = 255;
  if (!name.ends_with(recordingSuffix) || name.size() > longestName) return false;
  name.remove_suffix(recordingSuffix.size());
  return !name.empty() && std::ranges::all_of(name, [](char letter) {
    return letter == '-' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
  });
}

std::error_code lastError() { return {errno, std::generic_category()}; }

}  // namespace

Recordings::Recordings(std::filesystem::path folder, std::uint64_t mostBytes)
    : folder_(std::move(folder)), mostBytes_(mostBytes), writer_([this](const std::stop_token& stop) { work(stop); }) {}

Recordings::~Recordings() = default;

std::vector<Recordings::Item> Recordings::list() const {
  using Dated = std::pair<std::pair<std::int64_t, std::int64_t>, Item>;
  std::vector<Dated> found;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder_, error), end; entry != end; entry.increment(error)) {
    std::string name = entry->path().filename();
    struct stat file{};
    if (!isRecordingName(name) || ::stat(entry->path().c_str(), &file) != 0 || !S_ISREG(file.st_mode)) continue;
    found.emplace_back(std::pair(file.st_mtim.tv_sec, file.st_mtim.tv_nsec),
                       Item{std::move(name), static_cast<std::uint64_t>(file.st_size), file.st_mtim.tv_sec});
  }
  std::ranges::sort(found, std::greater{}, &Dated::first);
  std::vector<Item> items;
  items.reserve(found.size());
  for (auto& [time, item] : found) items.push_back(std::move(item));
  return items;
}

Result<std::string> Recordings::read(std::string_view name) const {
  const std::scoped_lock lock(disk_);
  if (std::error_code error; !isRecordingName(name) || !std::filesystem::is_regular_file(folder_ / name, error)) {
    return failure("not_found", "there is no recording {}", quote(name));
  }
  return readFromDisk(folder_ / name);
}

std::uint64_t Recordings::mostTickBytes() const { return std::min(std::uint64_t{48} << 20, mostBytes_ / 2); }

std::size_t Recordings::Piece::bytes() const { return opening ? opening->state.size() : lines.size(); }

Recordings::ReelPtr Recordings::open(std::string name, Opening opening) {
  auto reel = std::make_shared<Reel>();
  reel->name = std::move(name);
  enqueue({reel, std::make_shared<const Opening>(std::move(opening)), ""});
  return reel;
}

void Recordings::append(const ReelPtr& reel, std::string lines) {
  if (!reel->snapped && !lines.empty()) enqueue({reel, nullptr, std::move(lines)});
}

void Recordings::enqueue(Piece piece) {
  const std::scoped_lock lock(mutex_);
  if (waitingBytes_ + piece.bytes() > mostUnwrittenBytes) {
    piece.reel->snapped = true;
    if (!std::exchange(overflowed_, true)) log(LogLevel::warn, "recordings have gaps, since the disk cannot keep up");
    return;
  }
  waitingBytes_ += piece.bytes();
  waiting_.push_back(std::move(piece));
  wake_.notify_one();
}

void Recordings::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!waiting_.empty() || !stop.stop_requested()) {
    if (wake_.wait_for(lock, stop, recordingRetry, [&] { return !waiting_.empty(); })) {
      const Piece piece = std::move(waiting_.front());
      waiting_.pop_front();
      waitingBytes_ -= piece.bytes();
      if (waiting_.empty()) overflowed_ = false;
      lock.unlock();
      write(piece);
    } else {
      lock.unlock();
      if (failing_) probe();
    }
    lock.lock();
  }
}

void Recordings::write(const Piece& piece) {
  Reel& reel = *piece.reel;
  const std::uint64_t offset = reel.progress.offset;
  // What was queued behind a failed write would leave a hole.
  if (offset == 0 && !piece.opening) return;
  const std::string packed = gzip_.pack(piece.opening ? piece.opening->lines() : piece.lines, reel.progress);
  const std::error_code error = writeAt(reel.name, offset, packed);
  if (keptBytes_) *keptBytes_ += packed.size();
  if (error) {
    reel.snapped = true;
    reel.progress = {};
  }
  // A file that is gone was removed by retention or by hand, which is no fault of the disk.
  const bool removed = offset != 0 && error == std::errc::no_such_file_or_directory;
  if (!removed && (error || offset != 0)) report(error);
  makeRoom();
}

/// At offset 0 it makes the file, and leaves none after a failure.
std::error_code Recordings::writeAt(std::string_view name, std::uint64_t offset, std::string_view bytes) {
  const std::scoped_lock lock(disk_);
  const std::filesystem::path path = folder_ / name;
  const bool isNew = offset == 0;
  std::error_code error;
  if (isNew) std::filesystem::create_directories(folder_, error);
  if (error) return error;
  const Descriptor file(
      ::open(path.c_str(), O_WRONLY | O_CLOEXEC | (isNew ? O_CREAT | O_TRUNC : 0), S_IRUSR | S_IWUSR));
  if (file.get() < 0) return lastError();
  for (std::size_t done = 0; done < bytes.size() && !error;) {
    const ssize_t count =
        ::pwrite(file.get(), bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    if (count >= 0) {
      done += static_cast<std::size_t>(count);
    } else if (errno != EINTR) {
      error = lastError();
    }
  }
  if (error) {
    // What is left must be a true beginning of the stream, with none of the old ending after it.
    std::ignore = isNew ? ::unlink(path.c_str()) : ::ftruncate(file.get(), static_cast<off_t>(offset));
  }
  return error;
}

/// With no room recording, nothing else would show that the disk has recovered.
void Recordings::probe() {
  constexpr std::string_view name = ".probe";
  constexpr std::size_t probeBytes = 65'536;
  report(writeAt(name, 0, std::string(probeBytes, '\0')));
  ::unlink((folder_ / name).c_str());
}

void Recordings::report(std::error_code error) {
  if (failing_.exchange(static_cast<bool>(error)) == static_cast<bool>(error)) return;
  if (error) {
    log(LogLevel::error, "recordings cannot be written; play goes on",
        {{"folder", folder_.native()}, {"cause", error.message()}});
  } else {
    log(LogLevel::info, "recordings are being written again");
  }
}

/// It goes a tenth below the limit, so that the folder is seldom measured.
void Recordings::makeRoom() {
  if (keptBytes_ && *keptBytes_ <= mostBytes_) return;
  std::vector<Item> items = list();
  std::uint64_t kept = 0;
  for (const Item& item : items) kept += item.bytes;
  const std::uint64_t goal = keptBytes_ || kept > mostBytes_ ? mostBytes_ - mostBytes_ / 10 : mostBytes_;
  for (; kept > goal; items.pop_back()) {
    ::unlink((folder_ / items.back().name).c_str());
    kept -= items.back().bytes;
  }
  keptBytes_ = kept;
}

}  // namespace gamekeeper
