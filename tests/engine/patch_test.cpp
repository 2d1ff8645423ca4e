#include "engine/patch.hpp"

#include <gtest/gtest.h>

#include "engine/random.hpp"

namespace starshell {
namespace {

struct File {
  std::string name;
  std::vector<Point> men;
  std::optional<Point> flag;

  bool operator==(const File&) const = default;
};
BOOST_DESCRIBE_STRUCT(File, (), (name, men, flag))

struct Parade {
  int turn = 0;
  std::vector<File> files;
  std::vector<bool> doors;
  std::variant<int, Length> pace;

  bool operator==(const Parade&) const = default;
};
BOOST_DESCRIBE_STRUCT(Parade, (), (turn, files, doors, pace))

template <class T>
std::string patch_between(const T& was, const T& now) {
  Encoder out;
  codec::write_patch(out, was, now);
  return std::move(out).finish();
}

template <class T>
T patched(T value, std::string_view patch) {
  Decoder in(patch);
  codec::read_patch(in, value);
  EXPECT_TRUE(in.finished());
  return value;
}

Parade any_parade(Random& random) {
  const auto few = [&](int most) { return static_cast<std::size_t>(random.between(0, most)); };
  Parade parade{random.between(0, 1), std::vector<File>(few(3)), std::vector<bool>(few(2), random.percent(50))};
  if (random.percent(50)) parade.pace = Length{random.between(0, 1)};
  for (auto& file : parade.files) {
    file = {std::string(few(1), 'x'), std::vector<Point>(few(25))};
    for (auto& man : file.men) man.x = random.percent(10) ? 1000 : 0;
    if (random.percent(50)) file.flag = Point{random.between(0, 1), 0};
  }
  return parade;
}

TEST(Patch, TurnsAnyValueIntoAnyOther) {
  Random random(1);
  for (int i = 0; i < 500; ++i) {
    const Parade was = any_parade(random);
    const Parade now = any_parade(random);
    ASSERT_TRUE(patched(was, patch_between(was, now)) == now) << i;
    ASSERT_EQ(codec::same(was, now), was == now) << i;
  }
}

TEST(Patch, NamesOnlyWhatDiffers) {
  const File was{"first", std::vector<Point>(20)};
  File now = was;
  EXPECT_EQ(patch_between(was, now), "\x20");
  now.men[12].y = 5;
  // Field 1: 20 items; item 12: field 1 is 5; and the end of each.
  EXPECT_EQ(patch_between(was, now), "\x01\x14\x0C\x01\x05\x20\x20\x20");
}

TEST(Patch, OneThatIsDamagedOrNewerIsRefused) {
  EXPECT_THROW(patched(File{}, "\x03\x01\x20"), BrokenInvariant);              // a fourth field
  EXPECT_THROW(patched(File{}, "\x01\x14\x20\x20"), BrokenInvariant);          // more items than it gives
  EXPECT_THROW(patched(File{}, "\x01\x02\x01\x80\x20\x20"), BrokenInvariant);  // a gap
  EXPECT_THROW(patched(File{}, "\x01"), BrokenInvariant);
}

}  // namespace
}  // namespace starshell
