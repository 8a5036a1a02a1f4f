#include "server/cli/replay.hpp"

#include "server/cli/table.hpp"
#include "server/recording/summary.hpp"
#include "server/recording/verify.hpp"
#include "sim/content/files.hpp"
#include "sim/core/facts_json.hpp"

namespace gamekeeper {
namespace {

std::string adviceOnVersion(const RecordingHeader& header) {
  if (header.server == GAMEKEEPER_VERSION) return "";
  return fmt::format("; version {} recorded it, so verify it with that one", quote(header.server));
}

}  // namespace

Result<> replay(const ReplayOptions& options, const Additions& additions) {
  const auto file = readFromDisk(options.file);
  if (!file) return std::unexpected(file.error());
  const auto summary = RecordingSummary::of(*file);
  if (!summary) return failure("bad_recording", "{}: {}", options.file, summary.error().message);
  const std::string advice = adviceOnVersion(summary->header);
  const auto verdict = options.verify ? verifyRecording(*file, additions) : std::nullopt;
  if (!verdict) return failure("bad_recording", "{}: {}{}", options.file, verdict.error().message, advice);
  const std::optional<Difference>& difference = *verdict;

  Facts facts;
  summary->show(facts);
  if (options.verify) facts.flag("verified", !difference);
  if (difference) facts.integer("differsAt", difference->tick);
  fmt::print("{}", options.json ? toJson(facts) + '\n' : toText(facts));
  if (!difference) return {};
  return failure("differs", "{}: tick {} differs: {}{}", options.file, difference->tick, difference->what, advice);
}

}  // namespace gamekeeper
