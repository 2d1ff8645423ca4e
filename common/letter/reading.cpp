#include "letter/reading.hpp"

#include <algorithm>
#include <array>
#include <cerrno>

#include "common/saved_text.hpp"
#include "common/text.hpp"
#include "letter/html_text.hpp"
#include "letter/lines.hpp"
#include "letter/mime.hpp"
#include "letter/phrases.hpp"
#include "letter/token.hpp"

namespace starshell::letter {
namespace {

// GMime builds the whole tree before anything can be counted in it, and recurses over groups of addresses. These
// bound that work from the raw lines, in the mail and in any mail inside it.
constexpr int most_boundary_lines = 2000;
constexpr int most_header_lines = 20'000;
constexpr std::size_t longest_address_header = 8000;
constexpr std::ptrdiff_t most_address_groups = 100;

std::string_view headers_in(std::string_view bytes) {
  return bytes.substr(0, std::min(bytes.find("\n\n"), bytes.find("\n\r\n")));
}

OrRefusal<void> check_bulk(std::string_view bytes) {
  if (bytes.size() > max_mail_bytes) return refuse("A mail may be {} MiB at most.", max_mail_bytes >> 20);
  int boundaries = 0;
  int headers = 0;
  while (!bytes.empty()) {
    auto end = bytes.find('\n');
    while (end < bytes.size() - 1 && (bytes[end + 1] == ' ' || bytes[end + 1] == '\t')) end = bytes.find('\n', end + 1);
    const auto unfolded = bytes.substr(0, end);
    bytes.remove_prefix(std::min(unfolded.size() + 1, bytes.size()));
    if (unfolded.starts_with("--") && ++boundaries > most_boundary_lines) {
      return refuse("A mail may have {} parts at most.", max_mail_parts);
    }
    const auto colon = unfolded.find(':');
    if (colon == std::string_view::npos) continue;
    const auto name = trim(unfolded.substr(0, colon));
    if (name.find(' ') != std::string_view::npos) continue;
    if (++headers > most_header_lines) return refuse("A mail may have {} headers at most.", most_header_lines);
    if (is_among(lower_ascii(name), "from|sender|reply-to|to|cc|bcc") &&
        (unfolded.size() > longest_address_header || std::ranges::count(unfolded, ':') > most_address_groups)) {
      return refuse("A mail's list of addresses may have {} bytes and {} groups at most.", longest_address_header,
                    most_address_groups);
    }
  }
  return {};
}

OrRefusal<Owned<GMimeMessage>> parsed(std::string_view bytes) {
  if (const auto checked = check_bulk(bytes); !checked) return refuse(checked);
  // What an editor or a mailbox file puts in front.
  if (bytes.starts_with("\ufeff")) bytes.remove_prefix(3);
  bytes.remove_prefix(std::min(bytes.find_first_not_of("\r\n"), bytes.size()));
  if (bytes.starts_with("From ")) bytes.remove_prefix(bytes.find('\n') + 1);

  if (headers_in(bytes).size() > max_header_bytes) {
    return refuse("A mail's headers may be {} KiB at most.", max_header_bytes >> 10);
  }

  start_gmime();
  const Owned<GMimeStream> stream(g_mime_stream_mem_new_with_buffer(bytes.data(), bytes.size()));
  const Owned<GMimeParser> parser(g_mime_parser_new_with_stream(stream.get()));
  Owned<GMimeMessage> message(g_mime_parser_construct_message(parser.get(), nullptr));
  if (message == nullptr) return refuse("It is not a mail: it does not begin with headers.");
  return message;
}

class Headers {
 public:
  explicit Headers(GMimeMessage* message) : message_(message) {}

  // Each header of that name, unfolded and decoded.
  std::vector<std::string> all(std::string_view name) const {
    GMimeHeaderList* list = g_mime_object_get_header_list(GMIME_OBJECT(message_));
    std::vector<std::string> values;
    for (int i = 0; i < g_mime_header_list_get_count(list); ++i) {
      GMimeHeader* header = g_mime_header_list_get_header_at(list, i);
      if (lower_ascii(g_mime_header_get_name(header)) != name) continue;
      values.push_back(tidied(text_or_empty(g_mime_header_get_value(header))));
    }
    return values;
  }

  std::string first(std::string_view name) const {
    const auto values = all(name);
    return values.empty() ? "" : values.front();
  }

  bool has_any(std::string_view names) const {
    return std::ranges::any_of(split(names, "|"), [&](std::string_view name) { return !all(name).empty(); });
  }

  // An address that cannot be used is empty.
  std::vector<std::string> addresses(GMimeAddressType role) const {
    InternetAddressList* list = g_mime_message_get_addresses(message_, role);
    std::vector<std::string> found;
    for (int i = 0; i < internet_address_list_length(list); ++i) {
      InternetAddress* entry = internet_address_list_get_address(list, i);
      const char* address = INTERNET_ADDRESS_IS_MAILBOX(entry)
                                ? internet_address_mailbox_get_addr(INTERNET_ADDRESS_MAILBOX(entry))
                                : nullptr;
      found.push_back(read_address(text_or_empty(address)).value_or(""));
    }
    return found;
  }

  // Some clients leave off the angle brackets, or put commas between.
  std::vector<std::string> ids(std::string_view name) const {
    const std::string value = first(name);
    std::vector<std::string> found;
    if (value.find('<') == std::string::npos) {
      for (const auto id : split(value, " ,")) found.emplace_back(id);
    }
    for (auto open = value.find('<'); open != std::string::npos;) {
      const auto close = value.find('>', open);
      std::string id = value.substr(open + 1, close - open - 1);
      std::erase(id, ' ');
      if (!id.empty()) found.push_back(std::move(id));
      open = value.find('<', close);
    }
    return found;
  }

 private:
  GMimeMessage* message_;
};

bool has_type(GMimeObject* part, const char* type, const char* subtype) {
  return part != nullptr && g_mime_content_type_is_type(g_mime_object_get_content_type(part), type, subtype) != 0;
}

std::string parameter_of(GMimeObject* part, const char* name) {
  return lower_ascii(text_or_empty(g_mime_object_get_content_type_parameter(part, name)));
}

Automatic automatic_kind(const Headers& headers, const Mail& mail, GMimeObject* body) {
  const std::string submitted = lower_ascii(headers.first("auto-submitted"));
  const std::string precedence = lower_ascii(headers.first("precedence") + headers.first("x-precedence"));
  const std::string sender = mail.from.empty() ? lower_ascii(headers.first("from")) : mail.from;
  const auto local = std::string_view(sender).substr(0, sender.find('@'));
  const bool report = has_type(body, "multipart", "report");

  if ((report && parameter_of(body, "report-type").ends_with("delivery-status")) ||
      headers.has_any("x-failed-recipients") || local.find("mailer-daemon") != std::string_view::npos ||
      local == "postmaster") {
    return Automatic::bounce;
  }
  if (submitted.starts_with("auto-replied") || precedence == "auto_reply" || is_absence_subject(mail.subject) ||
      headers.has_any("x-autoreply|x-autorespond|x-autoresponder|x-autoreply-from|x-mail-autoreply|x-vacation")) {
    return Automatic::out_of_office;
  }
  if (headers.has_any("list-id|list-post|list-unsubscribe|mailing-list|x-mailing-list") || precedence == "list") {
    return Automatic::list;
  }
  const auto keywords = split(submitted, " ;(");
  if (report || (!keywords.empty() && keywords.front() != "no") || is_among(precedence, "bulk|junk") ||
      headers.first("return-path") == "<>" || lower_ascii(headers.first("x-auto-response-suppress")) == "all" ||
      is_among(local, "noreply|no-reply|no_reply|donotreply|do-not-reply|do_not_reply")) {
    return Automatic::other;
  }
  return Automatic::no;
}

void sight(Mail& mail, const std::optional<std::string>& token, Sighting::Place place) {
  if (!token || mail.tokens.size() >= max_sightings) return;
  const Sighting sighting{*token, place};
  if (std::ranges::find(mail.tokens, sighting) == mail.tokens.end()) mail.tokens.push_back(sighting);
}

void find_tokens(const Headers& headers, Mail& mail) {
  using enum Sighting::Place;
  sight(mail, token_in_message_id(mail.message_id), message_id);
  for (const auto& id : headers.ids("in-reply-to")) sight(mail, token_in_message_id(id), in_reply_to);
  for (const auto role : {GMIME_ADDRESS_TYPE_TO, GMIME_ADDRESS_TYPE_CC}) {
    for (const auto& address : headers.addresses(role)) sight(mail, token_in_address(address), plus_address);
  }
  for (const auto* name : {"delivered-to", "x-original-to", "envelope-to"}) {
    for (const auto& address : headers.all(name)) sight(mail, token_in_address(address), plus_address);
  }
  for (const auto& token : tokens_in_text(mail.text)) sight(mail, token, body);
  const auto older = headers.ids("references");
  for (auto id = older.rbegin(); id != older.rend(); ++id) sight(mail, token_in_message_id(*id), references);
}

// Fills in all that the headers tell, beside what `mail` has of the body.
Mail with_headers(GMimeMessage* message, Mail mail) {
  const Headers headers(message);
  const auto senders = headers.addresses(GMIME_ADDRESS_TYPE_FROM);
  if (senders.size() == 1 && headers.all("from").size() == 1) mail.from = senders.front();
  mail.to = headers.addresses(GMIME_ADDRESS_TYPE_TO);
  std::erase(mail.to, "");
  if (const auto list = headers.addresses(GMIME_ADDRESS_TYPE_REPLY_TO); !list.empty()) mail.reply_to = list.front();
  mail.subject = headers.first("subject");
  if (GDateTime* date = g_mime_message_get_date(message)) mail.date = g_date_time_to_unix(date);
  if (const auto ids = headers.ids("message-id"); !ids.empty()) mail.message_id = ids.front();
  mail.references = headers.ids("references");
  if (const auto ids = headers.ids("in-reply-to"); !ids.empty()) {
    std::erase(mail.references, ids.front());
    mail.references.push_back(ids.front());
  }
  find_tokens(headers, mail);
  const auto kind = automatic_kind(headers, mail, g_mime_message_get_mime_part(message));
  if (kind != Automatic::no) mail.automatic = kind;
  mail.forwarded = mail.forwarded || is_forward_subject(mail.subject) || announces_forward(mail.text) ||
                   headers.has_any("resent-from|x-forwarded-message-id");
  return mail;
}

std::string decoded_bytes(GMimeObject* part) {
  GMimeDataWrapper* content = g_mime_part_get_content(GMIME_PART(part));
  if (content == nullptr) return "";
  const Owned<GMimeStream> stream(g_mime_stream_mem_new());
  g_mime_data_wrapper_write_to_stream(content, stream.get());
  return bytes_in(stream.get());
}

// Labels of the western charsets are often wrong, and Windows-1252 is what "Latin-1" means in practice. Text that is
// sound UTF-8 is hardly ever anything else.
std::string as_utf8(std::string bytes, const std::string& charset) {
  const bool western = charset.empty() || is_among(charset, "us-ascii|ascii|utf-8|utf8|iso-8859-1|latin1|windows-1252");
  if (western) return saved_text(bytes);
  iconv_t converter = g_mime_iconv_open("UTF-8", charset.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return saved_text(bytes);
  const std::unique_ptr<void, decltype(&g_mime_iconv_close)> closer(converter, g_mime_iconv_close);

  std::string text;
  char* next = bytes.data();
  for (std::size_t left = bytes.size(); left > 0;) {
    std::array<char, 4096> buffer{};
    char* end = buffer.data();
    std::size_t room = buffer.size();
    const bool stuck = iconv(converter, &next, &left, &end, &room) == static_cast<std::size_t>(-1) && errno != E2BIG;
    text.append(buffer.data(), end);
    if (stuck && left > 0) {
      text += "\ufffd";
      ++next;
      --left;
    }
  }
  return saved_text(text);
}

// Walks a mail's parts for its text and its attachments.
class Unpacking {
 public:
  struct Texts {
    std::string plain;
    std::string from_html;

    std::string best() const { return trim(plain).empty() ? from_html : rejoined(plain, from_html); }
  };

  OrRefusal<Texts> texts_of(GMimeObject* part, int depth) {
    if (part == nullptr) return Texts{};
    if (++parts_ > max_mail_parts) return refuse("A mail may have {} parts at most.", max_mail_parts);
    if (depth > max_mail_nesting) return refuse("A mail's parts may be nested {} deep at most.", max_mail_nesting);
    if (GMIME_IS_MULTIPART(part)) return texts_of_bundle(part, depth);
    if (has_type(part, "message", "rfc822") || has_type(part, "message", "global")) mail.forwarded = true;
    if (has_type(part, "message", "delivery-status")) mail.automatic = Automatic::bounce;
    if (has_type(part, "text", "vnd.google.email-reaction+json")) mail.automatic = Automatic::other;
    if (!GMIME_IS_PART(part)) return Texts{};

    std::string bytes = decoded_bytes(part);
    const std::string name = tidied(text_or_empty(g_mime_part_get_filename(GMIME_PART(part))));
    const bool html = has_type(part, "text", "html");
    if ((!html && !has_type(part, "text", "plain")) || !name.empty() || g_mime_part_is_attachment(GMIME_PART(part))) {
      const std::string type = taken(g_mime_content_type_get_mime_type(g_mime_object_get_content_type(part)));
      mail.attachments.push_back(
          {name, lower_ascii(type), std::move(bytes), text_or_empty(g_mime_object_get_content_id(part))});
      return Texts{};
    }
    std::size_t& total = html ? html_bytes_ : plain_bytes_;
    total += bytes.size();
    if (total > max_body_bytes) return refuse("A mail's text may be {} MiB at most.", max_body_bytes >> 20);
    std::string text = as_utf8(std::move(bytes), parameter_of(part, "charset"));
    if (html) {
      const auto shown = text_of_html(text);
      if (!shown) return refuse(shown);
      text = *shown;
    }
    auto& lines = html ? html_lines_ : plain_lines_;
    lines += std::ranges::count(text, '\n');
    if (lines > max_body_lines) return refuse("A mail's text may have {} lines at most.", max_body_lines);
    if (html) return Texts{"", text};
    if (parameter_of(part, "format") == "flowed") text = unflowed(text, parameter_of(part, "delsp") == "yes");
    if (!text.empty() && !text.ends_with('\n')) text += '\n';
    return Texts{text, ""};
  }

  Mail mail;

 private:
  // Alternatives say the same thing; other parts follow one another, as when a picture splits the text.
  OrRefusal<Texts> texts_of_bundle(GMimeObject* part, int depth) {
    GMimeMultipart* bundle = GMIME_MULTIPART(part);
    const bool alternatives = has_type(part, "multipart", "alternative");
    Texts all;
    bool has_plain = false;
    for (int i = 0; i < g_mime_multipart_get_count(bundle); ++i) {
      const auto texts = texts_of(g_mime_multipart_get_part(bundle, i), depth + 1);
      if (!texts) return refuse(texts);
      if (alternatives) {
        if (all.plain.empty()) all.plain = texts->plain;
        if (all.from_html.empty()) all.from_html = texts->from_html;
      } else {
        all.plain += texts->best();
        all.from_html += texts->from_html;
        has_plain = has_plain || !trim(texts->plain).empty();
      }
    }
    if (!alternatives && !has_plain) all.plain.clear();
    return all;
  }

  int parts_ = 0;
  std::size_t plain_bytes_ = 0;
  std::size_t html_bytes_ = 0;
  std::ptrdiff_t plain_lines_ = 0;
  std::ptrdiff_t html_lines_ = 0;
};

}  // namespace

OrRefusal<Mail> read_mail(std::string_view bytes) {
  const auto message = parsed(bytes);
  if (!message) return refuse(message);
  Unpacking unpacking;
  const auto texts = unpacking.texts_of(g_mime_message_get_mime_part(message->get()), 0);
  if (!texts) return refuse(texts);
  unpacking.mail.text = texts->best();
  return with_headers(message->get(), std::move(unpacking.mail));
}

OrRefusal<Mail> read_headers(std::string_view bytes) {
  const auto message = parsed(std::string(trim(headers_in(bytes))) + "\n\n");
  if (!message) return refuse(message);
  return with_headers(message->get(), {});
}

}  // namespace starshell::letter
