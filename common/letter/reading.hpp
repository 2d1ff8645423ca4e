// Reads a mail into plain values. Nothing in a mail is trusted, and reading it fetches nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/refusal.hpp"
#include "letter/writing.hpp"

namespace starshell::letter {

inline constexpr std::size_t max_mail_bytes = std::size_t{10} << 20;
inline constexpr std::size_t max_header_bytes = std::size_t{128} << 10;
inline constexpr std::size_t max_body_bytes = std::size_t{1} << 20;  // of the text or the HTML
inline constexpr int max_body_lines = 20'000;
inline constexpr int max_mail_parts = 100;
inline constexpr int max_mail_nesting = 10;
inline constexpr std::size_t max_sightings = 40;

struct Sighting {
  // From the surest sign of which mail is being answered to the least sure. `message_id` is the mail's own: it is
  // one of ours, and no reply.
  enum class Place { message_id, in_reply_to, plus_address, body, references };
  std::string token;
  Place place = Place::body;
  bool operator==(const Sighting&) const = default;
};

// Anything but `no` must never be answered.
enum class Automatic { no, bounce, out_of_office, list, other };

struct Mail {
  std::string from;  // as `read_address` gives it; empty unless there is exactly one sound address
  std::vector<std::string> to;
  std::string reply_to;
  std::string subject;                  // printable
  std::int64_t date = 0;                // the sender's claim, in seconds since 1970; 0 if it makes none
  std::string message_id;               // may be empty
  std::vector<std::string> references;  // oldest first, ending with In-Reply-To

  // In the order of `Place`; those of the body from the top down, and those of References newest first. So the first
  // is the token of the mail that this one most directly answers, and any other token is of an older mail.
  std::vector<Sighting> tokens;
  Automatic automatic = Automatic::no;
  bool forwarded = false;

  // The body in UTF-8 with LF line ends, from the plain part or else the HTML. Lines that the HTML marks as quoted
  // begin with ">". `own_lines` takes it from here.
  std::string text;
  std::vector<Attachment> attachments;
};

// Refuses what is no mail at all, or is over a limit.
OrRefusal<Mail> read_mail(std::string_view bytes);

// The same from the headers alone, which is all that `bytes` need hold: enough to answer a mail that was refused.
OrRefusal<Mail> read_headers(std::string_view bytes);

}  // namespace starshell::letter
