// Finds the orders in a reply: what the sender wrote, less quotations, greetings and signatures.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace starshell::letter {

struct OwnLines {
  // For the sheet, in order: each line that begins with a verb or with what looks like a misspelt one, so that a
  // mistake stops the sheet. Trimmed, with plain spaces and straight quotes. Blank lines and "#" comments are left out.
  std::vector<std::string> orders;
  // The sender's other lines, such as a greeting or a sign-off, for the answer to list. Quoted text and what a device
  // adds ("Sent from my iPhone") are not among them.
  std::vector<std::string> set_aside;

  // The orders, a line each.
  std::string sheet() const;
};

// `text` is a Mail's. `verbs` are the words that may begin an order, in every spelling, with any of the mailbox's own
// ("stop", "confirm").
OwnLines own_lines(std::string_view text, std::span<const std::string> verbs);

// The start of a body for which `own_lines` gives every line of this sheet as it stands, comments and blank ones too,
// and nothing else.
std::string enclosed_sheet(std::string_view sheet);

}  // namespace starshell::letter
