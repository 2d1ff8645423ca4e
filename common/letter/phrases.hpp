// The stock phrases of mail programs and of the people who use them, in the languages that we know of.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace starshell::letter {

// Whether the text is one of the choices, which have "|" between them.
bool is_among(std::string_view text, std::string_view choices);

bool is_forward_subject(std::string_view subject);
bool is_absence_subject(std::string_view subject);
// "Begin forwarded message:", before anything of ours.
bool announces_forward(std::string_view text);

// The rest take a line as `fold` gives it.

// "-----Original Message-----".
bool is_quotation_rule(std::string_view line);
// The first of "From: ...", "Sent: ...", "To: ...".
bool begins_header_block(std::span<const std::string> lines);
// "On 3 May 2026, Ann <ann@example.org> wrote:", unwrapped. `before_marks` is whether marked quotation follows, when
// less will do.
bool is_attribution(std::string_view line, bool before_marks);
// "Sent from my iPhone".
bool is_device_line(std::string_view line);
// "Hi Bob,".
bool is_greeting(std::string_view line);
// "Best wishes,".
bool is_sign_off(std::string_view line);
// "This e-mail is confidential...".
bool begins_legal_footer(std::string_view line);

}  // namespace starshell::letter
