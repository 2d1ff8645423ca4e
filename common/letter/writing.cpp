#include "letter/writing.hpp"

#include <algorithm>
#include <stdexcept>

#include "common/text.hpp"
#include "letter/lines.hpp"
#include "letter/mime.hpp"

namespace starshell::letter {
namespace {

constexpr long longest_subject = 200;  // characters
constexpr long longest_display_name = 60;
constexpr std::size_t longest_id = 400;
constexpr std::size_t longest_header = 900;
constexpr std::size_t most_references = 10;

// One line of limited length, in which nothing reads as an encoded word: that could decode to a line break.
std::string header_text(std::string_view text, long most_characters) {
  std::string line = tidied(text);
  for (auto at = line.find("=?"); at != std::string::npos; at = line.find("=?", at)) line.insert(at + 1, " ");
  if (g_utf8_strlen(line.c_str(), -1) <= most_characters) return line;
  return taken(g_utf8_substring(line.c_str(), 0, most_characters - 3)) + "...";
}

bool is_header_word(std::string_view text, std::string_view forbidden) {
  return !text.empty() && text.size() <= longest_id && text.find_first_of(forbidden) == std::string_view::npos &&
         std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
}

bool is_id(std::string_view id) { return is_header_word(id, "<>\"\\(),;"); }

void insist(bool sound, std::string_view what, std::string_view value) {
  if (!sound) throw std::invalid_argument(fmt::format("{} is no {}.", quote(value), what));
}

void add_correspondent(GMimeMessage* message, GMimeAddressType role, const Correspondent& who) {
  const auto address = read_address(who.address);
  insist(address.has_value(), "address", who.address);
  const std::string name = header_text(who.name, longest_display_name);
  const Owned<InternetAddress> mailbox(
      internet_address_mailbox_new(name.empty() ? nullptr : name.c_str(), address->c_str()));
  internet_address_set_charset(mailbox.get(), "utf-8");
  internet_address_list_add(g_mime_message_get_addresses(message, role), mailbox.get());
}

void add_header(GMimeMessage* message, const std::string& name, const std::string& value) {
  g_mime_object_append_header(GMIME_OBJECT(message), name.c_str(), value.c_str(), "utf-8");
}

void add_thread(GMimeMessage* message, const Draft& draft) {
  insist(is_id(draft.message_id), "message id", draft.message_id);
  add_header(message, "Message-ID", "<" + draft.message_id + ">");
  if (is_id(draft.in_reply_to)) add_header(message, "In-Reply-To", "<" + draft.in_reply_to + ">");
  auto ids = draft.references;
  std::erase_if(ids, [](const std::string& id) { return !is_id(id); });
  if (ids.size() > most_references) ids.erase(ids.begin() + 1, ids.end() - (most_references - 1));
  std::string references;
  for (const auto& id : ids) references += (references.empty() ? "<" : " <") + id + ">";
  if (!references.empty()) add_header(message, "References", references);
}

void add_headers(GMimeMessage* message, const Draft& draft) {
  add_correspondent(message, GMIME_ADDRESS_TYPE_FROM, draft.from);
  add_correspondent(message, GMIME_ADDRESS_TYPE_TO, draft.to);
  if (!draft.reply_to.empty())
    add_correspondent(message, GMIME_ADDRESS_TYPE_REPLY_TO, {draft.reply_to, draft.from.name});
  add_header(message, "Subject", header_text(draft.subject, longest_subject));
  const std::unique_ptr<GDateTime, decltype(&g_date_time_unref)> date(g_date_time_new_from_unix_utc(draft.date),
                                                                      g_date_time_unref);
  insist(date != nullptr, "date", std::to_string(draft.date));
  g_mime_message_set_date(message, date.get());
  add_thread(message, draft);
  if (draft.origin != Origin::person) {
    add_header(message, "Auto-Submitted", draft.origin == Origin::replied ? "auto-replied" : "auto-generated");
    add_header(message, "X-Auto-Response-Suppress", "All");
  }
  for (const auto& [name, value] : draft.other_headers) {
    insist(is_header_word(name, ":"), "header name", name);
    add_header(message, name, header_text(value, longest_header));
  }
}

Owned<GMimeObject> encoded_part(const std::string& type, std::string_view bytes, GMimeContentEncoding encoding) {
  const auto halves = split(type, "/");
  insist(halves.size() == 2 && is_header_word(type, "<>\"\\(),;:@=?[]"), "content type", type);
  GMimePart* part = g_mime_part_new_with_type(std::string(halves[0]).c_str(), std::string(halves[1]).c_str());
  Owned<GMimeObject> owner(GMIME_OBJECT(part));
  const Owned<GMimeStream> stream(g_mime_stream_mem_new_with_buffer(bytes.data(), bytes.size()));
  const Owned<GMimeDataWrapper> content(
      g_mime_data_wrapper_new_with_stream(stream.get(), GMIME_CONTENT_ENCODING_DEFAULT));
  g_mime_part_set_content(part, content.get());
  if (halves[0] == "text") g_mime_object_set_content_type_parameter(owner.get(), "charset", "utf-8");
  g_mime_part_set_content_encoding(part, encoding);
  return owner;
}

Owned<GMimeObject> text_part(const std::string& type, std::string_view text) {
  std::string lines = with_lf(text);
  if (!lines.ends_with('\n')) lines += '\n';
  return encoded_part(type, lines, GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE);
}

Owned<GMimeObject> file_part(const Attachment& file) {
  auto part = encoded_part(file.type, file.bytes, GMIME_CONTENT_ENCODING_BASE64);
  g_mime_object_set_disposition(part.get(), file.content_id.empty() ? "attachment" : "inline");
  g_mime_part_set_filename(GMIME_PART(part.get()), header_text(file.name, longest_display_name).c_str());
  if (!file.content_id.empty()) {
    insist(is_id(file.content_id), "content id", file.content_id);
    g_mime_object_set_content_id(part.get(), file.content_id.c_str());
  }
  return part;
}

// A part by itself needs no wrapping. Every leaf is quoted-printable or base64, in neither of which "=_" can occur, so
// a fixed boundary is safe.
Owned<GMimeObject> bundled(const std::string& subtype, std::vector<Owned<GMimeObject>> parts) {
  if (parts.size() == 1) return std::move(parts.front());
  GMimeMultipart* bundle = g_mime_multipart_new_with_subtype(subtype.c_str());
  Owned<GMimeObject> owner(GMIME_OBJECT(bundle));
  g_mime_multipart_set_boundary(bundle, ("=_starshell_" + subtype).c_str());
  if (subtype == "related") g_mime_object_set_content_type_parameter(owner.get(), "type", "text/html");
  for (const auto& part : parts) g_mime_multipart_add(bundle, part.get());
  return owner;
}

Owned<GMimeObject> body_of(const Draft& draft) {
  const auto shown_by_html = [&](const Attachment& file) { return !draft.html.empty() && !file.content_id.empty(); };
  std::vector<Owned<GMimeObject>> alternatives;
  alternatives.push_back(text_part("text/plain", draft.text));
  if (!draft.html.empty()) {
    std::vector<Owned<GMimeObject>> page;
    page.push_back(text_part("text/html", draft.html));
    for (const auto& file : draft.attachments) {
      if (shown_by_html(file)) page.push_back(file_part(file));
    }
    alternatives.push_back(bundled("related", std::move(page)));
  }
  std::vector<Owned<GMimeObject>> all;
  all.push_back(bundled("alternative", std::move(alternatives)));
  for (const auto& file : draft.attachments) {
    if (!shown_by_html(file)) all.push_back(file_part(file));
  }
  return bundled("mixed", std::move(all));
}

}  // namespace

std::string write_mail(const Draft& draft) {
  start_gmime();
  const Owned<GMimeMessage> message(g_mime_message_new(FALSE));
  add_headers(message.get(), draft);
  g_mime_message_set_mime_part(message.get(), body_of(draft).get());

  const std::unique_ptr<GMimeFormatOptions, decltype(&g_mime_format_options_free)> format(g_mime_format_options_new(),
                                                                                          g_mime_format_options_free);
  g_mime_format_options_set_newline_format(format.get(), GMIME_NEWLINE_FORMAT_DOS);
  const Owned<GMimeStream> stream(g_mime_stream_mem_new());
  g_mime_object_write_to_stream(GMIME_OBJECT(message.get()), format.get(), stream.get());
  return bytes_in(stream.get());
}

}  // namespace starshell::letter
