#include "letter/address.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "letter/lines.hpp"
#include "letter/mime.hpp"
#include "letter/token.hpp"

namespace starshell::letter {
namespace {

constexpr std::size_t longest_typed_address = 1000;
constexpr std::size_t longest_local_part = 64;
constexpr std::size_t longest_label = 63;

// Words with single dots between them, of letters, digits and the signs given. None begins with a hyphen, which a
// program such as sendmail would take for a flag.
bool is_dotted(std::string_view text, std::string_view signs) {
  if (text.empty() || text.front() == '.' || text.front() == '-' || text.back() == '.') return false;
  return text.find("..") == std::string_view::npos && std::ranges::all_of(text, [&](char c) {
           return g_ascii_isalnum(c) || c == '.' || signs.find(c) != std::string_view::npos;
         });
}

bool is_domain(std::string_view domain) {
  return is_dotted(domain, "-") && std::ranges::all_of(split(domain, "."), [](std::string_view label) {
           return label.size() <= longest_label && label.front() != '-' && label.back() != '-';
         });
}

// Without the name, brackets or punctuation that were copied with it.
std::string_view bare_address(std::string_view text) {
  if (const auto open = text.rfind('<'); open != std::string_view::npos && text.ends_with('>')) {
    const auto inner = trim(text.substr(open + 1, text.size() - open - 2));
    const auto name = text.substr(0, open);
    if (name.find('@') == std::string_view::npos || name.find(inner) != std::string_view::npos) text = inner;
  }
  if (text.size() > 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
  if (text.starts_with("mailto:")) text.remove_prefix(7);
  if (text.ends_with('.') || text.ends_with(',') || text.ends_with(';')) text.remove_suffix(1);
  return text;
}

}  // namespace

OrRefusal<std::string> read_address(std::string_view typed) {
  if (typed.size() > longest_typed_address) return refuse("An address may be {} characters long.", max_address_bytes);
  const std::string tidy = lower_ascii(tidied(typed));
  const auto text = bare_address(tidy);
  const auto signs = std::ranges::count(text, '@');
  if (signs == 0) return refuse("{} is not an e-mail address, which looks like ann@example.org.", quote(trim(typed)));
  if (signs > 1) return refuse("{} has more than one \"@\". Give one address.", quote(trim(typed)));

  const auto local = text.substr(0, text.find('@'));
  if (!is_dotted(local, "#$&'*+-/=?^_{}~") || local.starts_with('/') || local.find("=?") != std::string_view::npos) {
    return refuse(
        "{} cannot come before the \"@\" of an address. Use plain letters, digits and . _ + - without spaces.",
        quote(local));
  }
  const std::string domain = lower_ascii(taken(g_hostname_to_ascii(std::string(domain_of(text)).c_str())));
  if (!is_domain(domain) || (domain.find('.') == std::string::npos && domain != "localhost")) {
    return refuse("{} is not a domain, such as example.org.", quote(domain_of(text)));
  }
  // A token lengthens the local part of our own address beyond what the standard promises; servers allow it.
  if (local.size() > longest_local_part + 1 + token_length || local.size() + 1 + domain.size() > max_address_bytes) {
    return refuse("{} is too long to be an address.", quote(text));
  }
  return fmt::format("{}@{}", local, domain);
}

std::string_view domain_of(std::string_view address) { return address.substr(address.rfind('@') + 1); }

}  // namespace starshell::letter
