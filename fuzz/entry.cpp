// libFuzzer's entry points. It leaves flags with two dashes to us: --target=NAME chooses the reader, and with
// --prepare=FOLDER the program only writes FOLDER/seeds/ and FOLDER/dictionary.
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>

#include "fuzzing/target.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace starshell::fuzz {
namespace {

const Target* chosen = nullptr;

void prepare(const std::filesystem::path& folder) {
  constexpr std::size_t longest_word = 64;  // libFuzzer's limit
  std::filesystem::remove_all(folder / "seeds");
  std::filesystem::create_directories(folder / "seeds");
  int number = 0;
  for (const auto& seed : chosen->seeds()) std::ofstream(folder / "seeds" / std::to_string(++number)) << seed;
  std::ofstream dictionary(folder / "dictionary");
  for (const auto& word : chosen->dictionary()) {
    if (word.empty() || word.size() > longest_word) continue;
    dictionary << '"';
    for (const char byte : word) dictionary << fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    dictionary << "\"\n";
  }
}

void scramble(std::string& bytes) {
  constexpr std::size_t room_to_grow = 256;
  const std::size_t size = bytes.size();
  bytes.resize(size + room_to_grow);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  std::string_view folder;
  for (std::string_view argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
    const auto flag = take_until(argument, "=");
    if (flag == "--prepare") folder = argument;
    for (const auto* target : targets()) {
      if (flag == "--target" && argument == target->name) chosen = target;
    }
  }
  if (chosen == nullptr) {
    for (const auto* target : targets()) fmt::print(stderr, "usage: fuzzer --target={} ...\n", target->name);
    std::exit(2);
  }
  if (folder.empty()) return 0;
  prepare(folder);
  std::exit(0);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->read({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  std::minstd_rand random(seed);
  auto* const bytes = reinterpret_cast<char*>(data);
  std::string input(bytes, size);
  chosen->mutate(input, {[&](std::size_t limit) { return random() % limit; }, scramble});
  return input.copy(bytes, most);
}

}  // namespace starshell::fuzz
