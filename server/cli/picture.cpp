#include "server/cli/picture.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "server/cli/output_file.hpp"
#include "sim/core/facts_json.hpp"
#include "sim/core/names.hpp"

namespace gamekeeper {
namespace {

using Json = nlohmann::json;

constexpr double longestSidePixels = 1200;
constexpr double marginPixels = 24;
constexpr double linePixels = 22;
constexpr double keyEntryPixels = 150;

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (letter == '<' || letter == '>' || letter == '&') {
      safe += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      safe += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
  }
  return safe;
}

}  // namespace

/// Draws what a `world` message describes.
class Picture::Ground {
 public:
  explicit Ground(Picture& picture) : picture_(picture) {}

  void grid(const Json& grid) {
    const Vec2 size{grid.at("width"), grid.at("height")};
    cover({-0.5, -0.5});
    cover(size - Vec2{0.5, 0.5});
    picture_.shapes_ += fmt::format(R"(<rect x="-.5" y="-.5" width="{}" height="{}" fill="#f6f3ec"/>)", size.x, size.y);
    cells(grid.at("rows"), "#", "#4a4f59");
    cells(grid.at("rows"), "~", "#a9d3ec");
    cells(grid.at("rows"), "Dd", "#c99a5b");
  }

  void road(const Json& road) {
    const double kerb = road.at("kerbWidth");
    if (road.contains("barrier")) strip(road, kerb + road.at("barrier").at("offsetM").get<double>(), "#d5e6cb");
    strip(road, kerb, "#e9b9b4");
    strip(road, 0, "#b9bcc2");
  }

 private:
  void cover(Vec2 place) {
    const Vec2 at = picture_.onPaper(place);
    picture_.least_ = {std::min(picture_.least_.x, at.x), std::min(picture_.least_.y, at.y)};
    picture_.most_ = {std::max(picture_.most_.x, at.x), std::max(picture_.most_.y, at.y)};
  }

  /// One stroke for each run of these letters in a row.
  void cells(const Json& rows, std::string_view letters, std::string_view colour) {
    std::string strokes;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto& text = rows[row].get_ref<const std::string&>();
      for (std::size_t end = 0, start = 0; (start = text.find_first_of(letters, end)) != std::string::npos;) {
        end = std::min(text.find_first_not_of(letters, start), text.size());
        strokes += fmt::format("M{} {}h{}", static_cast<double>(start) - 0.5, row, end - start);
      }
    }
    picture_.shapes_ +=
        fmt::format(R"(<path d="{}" stroke="{}" shape-rendering="crispEdges"/>)", strokes, colour) + '\n';
  }

  /// The road and `beyond` its edges. Each point is x, y and the widths to the right and left.
  void strip(const Json& road, double beyond, std::string_view colour) {
    const Json& points = road.at("points");
    const bool closed = road.at("closed");
    const auto count = std::ssize(points);
    const auto point = [&](std::ptrdiff_t index) -> const Json& {
      return points[static_cast<std::size_t>(closed ? (index + count) % count
                                                    : std::clamp<std::ptrdiff_t>(index, 0, count - 1))];
    };
    const auto centre = [&](std::ptrdiff_t index) { return Vec2{point(index)[0], point(index)[1]}; };
    std::vector<Vec2> outline;
    std::vector<Vec2> rightEdge;
    for (std::ptrdiff_t index = 0; index < count + (closed ? 1 : 0); ++index) {
      const Vec2 left = leftOf(normalised(centre(index + 1) - centre(index - 1)));
      rightEdge.push_back(centre(index) - left * (point(index)[2].get<double>() + beyond));
      outline.push_back(centre(index) + left * (point(index)[3].get<double>() + beyond));
    }
    outline.insert(outline.end(), rightEdge.rbegin(), rightEdge.rend());
    for (const Vec2 corner : outline) cover(corner);
    picture_.shapes_ += fmt::format(R"(<polygon points="{}" fill="{}"/>)", picture_.pointsOf(outline), colour) + '\n';
  }

  Picture& picture_;
};

Picture::Picture(const Facts& world) {
  const Json message = Json::parse(toJson(world));
  hasGrid_ = message.contains("grid");
  Ground ground(*this);
  if (hasGrid_) ground.grid(message["grid"]);
  if (message.contains("road")) ground.road(message["road"]);
  for (const Json& road : message.value("roads", Json::object())) ground.road(road);
  if (least_.x > most_.x) {
    least_ = {-100, -100};
    most_ = {100, 100};
  }
}

double Picture::pixel() const {
  constexpr double largestCellPixels = 40;
  return std::max(std::max(most_.x - least_.x, most_.y - least_.y) / longestSidePixels, 1 / largestCellPixels);
}

std::string Picture::pointsOf(std::span<const Vec2> points) const {
  std::string text;
  for (const Vec2 point : points) fmt::format_to(std::back_inserter(text), "{:.2f},{:.2f} ", point.x, onPaper(point).y);
  return text;
}

void Picture::line(std::span<const Vec2> points, std::string_view colour, double pixels, double opacity) {
  shapes_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{:.3f}" opacity="{}" )"
                         R"(stroke-linecap="round" stroke-linejoin="round"/>)"
                         "\n",
                         pointsOf(points), colour, pixels * pixel(), opacity);
}

void Picture::dot(Vec2 place, std::string_view colour, double pixels) {
  shapes_ += fmt::format(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.3f}" fill="{}" stroke="#fff" stroke-width="{:.3f}"/>)"
                         "\n",
                         place.x, onPaper(place).y, pixels * pixel() / 2, colour, pixel());
}

void Picture::label(Vec2 place, std::string_view text) {
  shapes_ += fmt::format(R"svg(<text transform="translate({:.2f} {:.2f}) scale({:.5f})" x="8" y="4" font-size="12" )svg"
                         R"(stroke="#fff" stroke-width="3" paint-order="stroke">{}</text>)"
                         "\n",
                         place.x, onPaper(place).y, pixel(), escaped(text));
}

void Picture::explain(std::string_view colour, std::string_view text) { key_.emplace_back(colour, escaped(text)); }

std::string_view Picture::colour(std::size_t index) {
  // Okabe and Ito's palette, which also suits colour-blind readers, and two more.
  constexpr auto palette =
      words("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6a3d9a", "#7a7a00");
  return palette[index % palette.size()];
}

Result<> Picture::write(const std::string& path, std::string_view title) const {
  const Vec2 map = (most_ - least_) / pixel();
  const double width = std::max(map.x, 4 * keyEntryPixels);
  const double mapTop = marginPixels + linePixels;
  std::string key;
  Vec2 next{0, mapTop + map.y + linePixels};
  for (const auto& [colour, text] : key_) {
    if (next.x + keyEntryPixels > width) next = {0, next.y + linePixels};
    key += fmt::format(R"(<circle cx="{}" cy="{:.0f}" r="6" fill="{}"/><text x="{}" y="{:.0f}">{}</text>)"
                       "\n",
                       marginPixels + next.x + 6, next.y - 5, colour, marginPixels + next.x + 18, next.y, text);
    next.x += keyEntryPixels;
  }
  return writeFile(
      path,
      fmt::format(
          R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" font-family="sans-serif" font-size="14">
<rect width="100%" height="100%" fill="#fff"/>
<text x="{2}" y="{2}" dy="8" font-size="17">{3}</text>
<g transform="translate({2} {4}) scale({5}) translate({6} {7})">
{8}</g>
{9}</svg>
)svg",
          width + 2 * marginPixels, next.y + marginPixels, marginPixels, escaped(title), mapTop, 1 / pixel(), -least_.x,
          -least_.y, shapes_, key));
}

}  // namespace gamekeeper
