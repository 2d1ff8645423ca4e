// Writes a mail from plain values. The same values always give the same bytes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "letter/address.hpp"

namespace starshell::letter {

// Our mails' text and HTML begin and end with these, each on a line of its own. In a reply, whatever lies between
// them is quoted, however the client marks it. They are short, so that no client wraps them.
inline constexpr std::string_view opening_marker = "=== Starshell: reply above this line ===";
inline constexpr std::string_view closing_marker = "=== Starshell: end of message ===";

// The text between the markers. Anything in it that reads as a marker or a code line is altered so that it does not:
// a chat line cannot end the quotation early. The token's code line, if there is one, goes before the closing marker.
std::string framed_text(std::string_view text, std::string_view token);
// The same for the inside of an HTML body; the result is a whole document.
std::string framed_html(std::string_view body, std::string_view token);

// The attachment that holds a serialised wire::TurnReport.
inline constexpr std::string_view report_file_name = "turn.starshell";

struct Attachment {
  std::string name;
  std::string type = "application/octet-stream";
  std::string bytes;
  std::string content_id;  // if it has one, it is a picture that the HTML shows as "cid:CONTENT_ID"
};

// RFC 3834's Auto-Submitted. Either kind of automatic mail also asks Exchange to send no out-of-office reply.
enum class Origin { person, generated, replied };

struct Draft {
  Correspondent from;
  Correspondent to;
  std::string reply_to;  // an address, or empty
  std::string subject;
  std::int64_t date = 0;  // seconds since 1970
  std::string message_id;
  std::string in_reply_to;
  std::vector<std::string> references;  // oldest first; of a long list, the first and the latest are kept
  Origin origin = Origin::person;
  std::vector<std::pair<std::string, std::string>> other_headers;  // such as List-Unsubscribe
  std::string text;
  std::string html;  // may be empty
  std::vector<Attachment> attachments;
};

// Seven-bit, with CRLF line ends and no over-long line. No value can add a header or a part. An id that cannot be
// written is left out of In-Reply-To and References. It throws std::invalid_argument for what only a program can get
// wrong: an address that `read_address` refuses, or a malformed message id, header name or content type.
std::string write_mail(const Draft& draft);

}  // namespace starshell::letter
