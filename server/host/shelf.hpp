// The scenarios that are in memory, each loaded once however many games use it. Any thread may use the shelf.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "engine/match.hpp"

namespace starshell {

// Names a scenario and its tables by their text.
std::string digest_of(const ScenarioFiles& files);

class Shelf {
 public:
  explicit Shelf(const Library& library) : library_(&library) {}

  OrRefusal<std::shared_ptr<const Scenario>> load(ScenarioFiles files, std::string_view file_name);

  // Null if it is not in memory.
  std::shared_ptr<const Scenario> find(const std::string& digest);

  // Lets go of those that nothing uses.
  void tidy();

 private:
  const Library* library_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const Scenario>> scenarios_;  // by the digest of their files()
  std::map<std::string, std::string> completed_;  // from a digest without tables to the one with them filled in
};

}  // namespace starshell
