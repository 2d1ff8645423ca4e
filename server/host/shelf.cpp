#include "host/shelf.hpp"

#include "host/secrets.hpp"

namespace starshell {

std::string digest_of(const ScenarioFiles& files) {
  return hash_of(hash_of(files.scenario) + hash_of(files.tables) +
                 (files.house_rules.empty() ? "" : hash_of(files.house_rules)));
}

OrRefusal<std::shared_ptr<const Scenario>> Shelf::load(ScenarioFiles files, std::string_view file_name) {
  const std::string asked = digest_of(files);
  if (auto known = find(asked)) return known;

  auto loaded = library_->load(std::move(files), file_name);
  if (!loaded) return loaded;
  const std::string digest = digest_of((*loaded)->files());
  const std::lock_guard turn(mutex_);
  if (asked != digest) completed_[asked] = digest;
  // If another thread has loaded it meanwhile, that copy is the one to share.
  return scenarios_.try_emplace(digest, *loaded).first->second;
}

std::shared_ptr<const Scenario> Shelf::find(const std::string& digest) {
  const std::lock_guard turn(mutex_);
  const auto completed = completed_.find(digest);
  const auto found = scenarios_.find(completed == completed_.end() ? digest : completed->second);
  return found == scenarios_.end() ? nullptr : found->second;
}

void Shelf::tidy() {
  const std::lock_guard turn(mutex_);
  std::erase_if(scenarios_, [](const auto& entry) { return entry.second.use_count() == 1; });
  std::erase_if(completed_, [&](const auto& entry) { return !scenarios_.contains(entry.second); });
}

}  // namespace starshell
