// The company-grid rules in the conformance suite: random fights for a village, and twins of them for each secret.
#include <algorithm>

#include "company_disclosures.hpp"

namespace starshell::conformance {
namespace {

struct Group {
  Point at;
  std::string bases;
};

// The first three groups are one platoon, the fourth is tanks, and any more are another platoon.
struct Company {
  std::vector<Group> groups;
  std::string name = "Able";
  std::string quality = "average";
  std::string briefing = "Take the church.";
  int barrages = 2;
};

struct Village {
  std::string night;
  int visual_range = 0;
  bool deploys = false;
  std::array<Company, 2> companies;
};

constexpr std::string_view village_map = R"(
map = ["........", ".r....r.", "........", "w.b.r..w", ".w.rb.w.", "........", ".r....r.", "........"]
objectives = [{ name = "Church", at = "E5" }, { name = "Green", at = "E4" }]
)";

// In the three rows nearest the side's own edge, none of which is closed.
Point free_square(const Company& company, std::size_t side, Random& random) {
  while (true) {
    const Point at{random.below(8), random.below(3) + (side == 0 ? 5 : 0)};
    if (std::ranges::count(company.groups, at, &Group::at) == 0) return at;
  }
}

std::string some_weapon(Random& random) {
  return any_of(std::array{"LMG", "MMG", "sniper", "flamethrower", "gun", "light mortar", "medium mortar"}, random);
}

Company some_company(std::size_t side, Random& random) {
  Company company;
  for (const auto& bases : {"command, 2 rifles, " + some_weapon(random), "2 rifles, " + some_weapon(random),
                            "medium mortar, " + some_weapon(random), std::string("tank")}) {
    company.groups.push_back({free_square(company, side, random), bases});
  }
  return company;
}

std::string file_of(const Village& village) {
  std::string text = fmt::format(
      "title = \"The Village\"\nrules = \"company-grid\"\nconditions = {{ night = \"{}\", visual_range = {} }}{}",
      village.night, village.visual_range, village_map);
  for (std::size_t side = 0; side < 2; ++side) {
    const Company& company = village.companies.at(side);
    text +=
        fmt::format("[[sides]]\nid = \"{0}\"\nedge = \"{0}\"\nzone = \"{1}\"\nbriefing = \"{2}\"\nbarrages = {3}\n",
                    side == 0 ? "south" : "north", side == 0 ? "A6-H8" : "A1-H3", company.briefing, company.barrages);
    std::array<std::string, 3> platoons;
    for (std::size_t i = 0; i < company.groups.size(); ++i) {
      const auto& [at, bases] = company.groups[i];
      const std::string place = village.deploys ? "" : fmt::format(R"(, at = "{}")", cell_name(at));
      platoons.at(std::clamp<std::size_t>(i, 2, 4) - 2) += fmt::format(R"({{ bases = "{}"{} }},)", bases, place);
    }
    for (std::size_t i = 0; i < platoons.size() && !platoons.at(i).empty(); ++i) {
      text += fmt::format("[[sides.platoons]]\nname = \"{} {}\"\nquality = \"{}\"\ngroups = [{}]\n", company.name,
                          std::array{"foot", "armour", "reserve"}.at(i) + std::string(side, 's'), company.quality,
                          platoons.at(i));
    }
  }
  return text;
}

using Change = void (*)(Company&, std::size_t side, Random&);

void leave_alone(Company& /*company*/, std::size_t /*side*/, Random& /*random*/) {}

void change_contents(Company& company, std::size_t /*side*/, Random& random) {
  company.groups[1].bases = "rifle, " + some_weapon(random) + ", " + some_weapon(random);
}

void add_bases(Company& company, std::size_t /*side*/, Random& random) {
  const bool tank = random.percent(30);
  company.groups[tank ? 3 : 2].bases += tank ? ", tank" : ", 2 rifles";
}

void add_a_platoon(Company& company, std::size_t side, Random& random) {
  company.groups.push_back({free_square(company, side, random), "command, " + some_weapon(random)});
}

void change_a_place(Company& company, std::size_t side, Random& random) {
  company.groups[static_cast<std::size_t>(random.below(4))].at = free_square(company, side, random);
}

void change_papers(Company& company, std::size_t /*side*/, Random& /*random*/) {
  company = {company.groups, "Baker", "veteran", "Hold the green to the last round.", 5};
}

struct Secret {
  std::string name;
  Change change = leave_alone;
  std::vector<Aside> asides;
  bool deploys = false;
};

// Under the advanced rules it is no secret which squares are occupied.
std::vector<Secret> secrets(std::string_view night) {
  std::vector<Secret> all{
      {"what a square holds", change_contents},
      {"how many bases", add_bases},
      {"names, quality and barrages", change_papers},
      {"private orders and rolls", leave_alone, {{"team"}, {"react"}, {"react"}, {"motivate"}}},
      {"unseen doings", leave_alone, {{"move"}, {"mortar"}, {"flare"}, {"artillery"}}},
  };
  if (night == "advanced") return all;
  all.push_back({"where unseen bases stand", change_a_place, {{"move"}}});
  all.push_back({"how many unseen squares", add_a_platoon});
  all.push_back({"deployment", leave_alone, {{"deploy"}}, true});
  return all;
}

std::vector<TwinKind> twins() {
  std::vector<TwinKind> kinds;
  for (const std::string night : {"advanced", "simple", "day"}) {
    for (const auto& secret : secrets(night)) {
      const auto make = [=](Random& random) {
        const auto keeper = static_cast<std::size_t>(random.below(2));
        const Village first{
            night, random.between(1, 3), secret.deploys, {some_company(0, random), some_company(1, random)}};
        Village second = first;
        while (secret.change != leave_alone && file_of(second) == file_of(first)) {
          secret.change(second.companies.at(keeper), keeper, random);
        }
        return Twins{{file_of(first), file_of(second)}, side_at(keeper)};
      };
      kinds.push_back({night + ", " + secret.name, make, secret.asides});
    }
  }
  return kinds;
}

const bool joined = join({"company-grid", twins, company_disclosures()});

}  // namespace
}  // namespace starshell::conformance
