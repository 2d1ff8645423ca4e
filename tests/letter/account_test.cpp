// The mail configuration file.
#include "letter/account.hpp"

#include <gmock/gmock.h>

#include <fstream>

#include "../store/scratch_folder.hpp"

namespace starshell::letter {
namespace {

using testing::HasSubstr;

OrRefusal<Account> account_from(const std::string& text, AccountUse use = AccountUse::sending_and_reading) {
  const ScratchFolder folder;
  std::ofstream(folder / "password") << "\ufeffopen sesame\r\n";
  std::ofstream(folder / "mail.toml") << text;
  return read_account(folder / "mail.toml", use);
}

std::string with_servers(std::string_view smtp, std::string_view imap) {
  return fmt::format("address = \"Referee@example.org\"\nsmtp = \"{}\"\nimap = \"{}\"\npassword_file = \"password\"\n",
                     smtp, imap);
}

TEST(Account, FourKeysAreEnough) {
  const Account account = account_from(with_servers("smtp://Mail.example.org", "IMAPS://mail.example.org/")).value();
  EXPECT_EQ(account.user, "referee@example.org");
  EXPECT_EQ(account.password, "open sesame");
  EXPECT_EQ(account.smtp.url, "smtp://mail.example.org:587");
  EXPECT_EQ(account.imap.url, "imaps://mail.example.org:993/INBOX");
  EXPECT_FALSE(account.plus_addressing);
}

TEST(Account, TlsIsRequiredExceptOnLoopback) {
  const auto tls_at = [](const std::string& host, const std::string& more = "") {
    return account_from(with_servers("smtp://" + host, "imap://" + host) + more).value().smtp.tls;
  };
  for (const auto* host : {"localhost", "127.0.0.1:25", "[::1]"}) EXPECT_EQ(tls_at(host), Account::Tls::optional);
  for (const auto* host : {"example.org", "127.example.org", "localhost.example.org"}) {
    EXPECT_EQ(tls_at(host), Account::Tls::required) << host;
  }
  EXPECT_EQ(tls_at("example.org", "tls = \"Off\""), Account::Tls::off);
}

TEST(Account, AFolderMayHaveSpacesInItsName) {
  for (const auto* imap : {"imaps://example.org/War games", "imaps://example.org/War%20games"}) {
    EXPECT_EQ(account_from(with_servers("smtps://example.org", imap)).value().imap.url,
              "imaps://example.org:993/War%20games");
  }
}

TEST(Account, APlayerNeedsNoImapServer) {
  const std::string text = "address = \"ann@example.org\"\nsmtp = \"smtp://localhost\"\n";
  EXPECT_TRUE(account_from(text, AccountUse::sending));
  EXPECT_THAT(account_from(text).error().reason, HasSubstr("mail.toml:1: \"imap\" is missing"));
}

TEST(Account, EveryMistakeIsGivenByLineAndNoneRepeatsAPassword) {
  const std::string mistakes = account_from(R"(address = "referee"
smtp = "smtp://example.org:465"
imap = "imaps://ann:hunter2@example.org"
password_file = "hunter2"
poll_seconds = 0
plus_addressing = "yes"
)")
                                   .error()
                                   .reason;
  for (const auto* expected : {":1: \"referee\" is not an e-mail address", ":2: Port 465 begins with TLS",
                               ":3: Take the name and password out", ":4: Cannot read the \"password_file\"",
                               ":5: \"poll_seconds\" must be", ":6: \"plus_addressing\" must be true or false"}) {
    EXPECT_THAT(mistakes, HasSubstr(expected));
  }
  EXPECT_THAT(mistakes, testing::Not(HasSubstr("hunter2")));
}

}  // namespace
}  // namespace starshell::letter
