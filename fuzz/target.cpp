#include "fuzzing/target.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "common/file.hpp"
#include "common/text.hpp"

namespace starshell::fuzz {

std::span<const Target* const> targets() {
  static constexpr std::array all{&frames_target, &http_target,   &mail_target,     &map_target,
                                  &orders_target, &record_target, &scenario_target, &wire_target};
  return all;
}

std::string project_file(const std::string& path) {
  auto text = read_file(STARSHELL_SOURCE_DIR "/" + path, std::size_t{4} << 20);
  if (!text) throw std::runtime_error(text.error().reason);
  return std::move(*text);
}

Texts project_files(const std::string& folder, std::string_view ending) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(STARSHELL_SOURCE_DIR "/" + folder)) {
    if (entry.is_regular_file() && entry.path().string().ends_with(ending)) names.insert(entry.path().filename());
  }
  Texts texts;
  for (const auto& name : names) texts.push_back(project_file(fmt::format("{}/{}", folder, name)));
  return texts;
}

std::string_view take_until(std::string_view& text, std::string_view separator) {
  const auto taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + separator.size(), text.size()));
  return taken;
}

Texts words_in(const Texts& texts) {
  std::set<std::string, std::less<>> words;
  for (const auto& text : texts) {
    for (const auto word : split(text, " \r\n\"'`,.:;=()[]{}<>|")) words.emplace(word);
  }
  return {words.begin(), words.end()};
}

void check_reason(const Refusal& refusal) {
  const auto is_control = [](unsigned char byte) { return (byte < ' ' && byte != '\n') || byte == 0x7F; };
  if (refusal.reason.empty() || !is_utf8(refusal.reason) || std::ranges::any_of(refusal.reason, is_control)) {
    throw std::logic_error("a reason is not printable text: " + printable(refusal.reason));
  }
}

}  // namespace starshell::fuzz
