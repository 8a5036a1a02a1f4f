#include "server/cli/tally.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace gamekeeper {
namespace {

constexpr double z95 = 1.959964;

/// Student's t at 95%: a table for the fewest degrees of freedom, then Fisher's expansion.
double t95(std::int64_t degrees) {
  constexpr std::array fewest{12.706, 4.303, 3.182, 2.776, 2.571};
  if (degrees <= std::ssize(fewest)) return fewest[static_cast<std::size_t>(degrees - 1)];
  const auto n = static_cast<double>(degrees);
  return z95 + (2.3723 + (2.8225 + 2.5558 / n) / n) / n;
}

/// A flag counts as 0 or 1, so that its mean is a share.
std::optional<double> numberIn(const Facts::Fact& fact) {
  const auto value = static_cast<double>(fact.value);
  switch (fact.type) {
    case Facts::Type::integer:
    case Facts::Type::flag: return value;
    case Facts::Type::hundredths: return value / 100;
    case Facts::Type::thousandths: return value / 1000;
    default: return std::nullopt;
  }
}

template <class Named>
Named& entryNamed(std::vector<Named>& entries, std::string_view name) {
  const auto found = std::ranges::find(entries, name, &Named::name);
  return found != entries.end() ? *found : entries.emplace_back(std::string(name));
}

}  // namespace

Interval rateInterval(std::int64_t successes, std::int64_t trials) {
  const auto hits = static_cast<double>(successes);
  const auto all = static_cast<double>(trials);
  const double centre = (hits + z95 * z95 / 2) / (all + z95 * z95);
  const double margin = z95 * std::sqrt(hits * (all - hits) / all + z95 * z95 / 4) / (all + z95 * z95);
  return {centre - margin, centre + margin};
}

Tally::Outcome Tally::outcomeOf(const Match& match) {
  Outcome outcome;
  Facts facts;
  for (const Standing& standing : match.rules().standings()) {
    const Entity& entity = match.stage().world[standing.entity];
    std::string group(nameOf(match.stage().difficultyOf(entity)));
    if (entity.team) group = fmt::format("{} {}", group, match.game().outline().teams[*entity.team].name);
    Showing& showing = outcome[group];
    ++showing.bots;
    showing.first = showing.first || standing.place == 1;

    facts.clear();
    facts.integer("place", standing.place);
    facts.hundredths("score", entity.score);
    match.rules().showResult(entity.id, facts);
    for (std::size_t index = 0; index < facts.all().size(); index += facts.all()[index].span()) {
      const auto value = numberIn(facts.all()[index]);
      if (!value) continue;
      Figure& figure = entryNamed(showing.figures, facts.all()[index].key.text());
      figure = {figure.name, figure.sum + *value, figure.count + 1, std::min(figure.least, *value),
                std::max(figure.most, *value)};
    }
  }
  return outcome;
}

void Tally::add(const Outcome& outcome) {
  ++matches_;
  const bool drawn = std::ranges::count_if(outcome, [](const auto& entry) { return entry.second.first; }) != 1;
  if (drawn) ++draws_;
  for (const auto& [name, showing] : outcome) {
    Group& group = groups_[name];
    group.bots = std::max(group.bots, showing.bots);
    if (showing.first && !drawn) ++group.wins;
    for (const Figure& figure : showing.figures) {
      Series& series = entryNamed(group.series, figure.name);
      const double sample = figure.sum / static_cast<double>(figure.count);
      const double fromOldMean = sample - series.mean;
      series.mean += fromOldMean / static_cast<double>(++series.samples);
      series.spread += fromOldMean * (sample - series.mean);
      series.least = std::min(series.least, figure.least);
      series.most = std::max(series.most, figure.most);
    }
  }
}

void Tally::show(Facts& facts) const {
  facts.integer("matches", matches_);
  facts.integer("draws", draws_);
  {
    const auto list = facts.list("groups");
    for (const auto& [name, group] : groups_) {
      const auto row = facts.object();
      const Interval interval = rateInterval(group.wins, matches_);
      facts.text("group", name);
      facts.integer("bots", group.bots);
      facts.integer("wins", group.wins);
      facts.thousandths("winRate", static_cast<double>(group.wins) / static_cast<double>(matches_));
      facts.thousandths("low95", interval.low);
      facts.thousandths("high95", interval.high);
    }
  }
  const auto list = facts.list("figures");
  for (const auto& [name, group] : groups_) {
    for (const Series& series : group.series) {
      const auto row = facts.object();
      facts.text("group", name);
      facts.text("figure", series.name);
      facts.thousandths("mean", series.mean);
      if (series.samples > 1) {
        const auto samples = static_cast<double>(series.samples);
        const double margin = t95(series.samples - 1) * std::sqrt(series.spread / (samples - 1) / samples);
        facts.thousandths("low95", series.mean - margin);
        facts.thousandths("high95", series.mean + margin);
      }
      facts.thousandths("min", series.least);
      facts.thousandths("max", series.most);
    }
  }
}

}  // namespace gamekeeper
