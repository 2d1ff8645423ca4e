#include "letter/quotation.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "letter/lines.hpp"
#include "letter/phrases.hpp"
#include "letter/writing.hpp"

namespace starshell::letter {
namespace {

constexpr std::size_t longest_attribution = 4;  // lines
constexpr std::size_t longest_header_block = 12;

// A marker's words without its rules and spaces, which is what survives every client.
std::string gist_of(std::string_view line) {
  std::string gist = lower_ascii(line);
  std::erase_if(gist, [](char c) { return std::string_view(" =>|*").find(c) != std::string_view::npos; });
  return gist;
}

class Attributing {
 public:
  using Author = ReplyLine::Author;

  Attributing(std::string_view text, const std::function<bool(std::string_view)>& is_order) : is_order_(is_order) {
    for (const auto line : lines_in(text)) {
      lines_.push_back({tidied(line), fold(line)});
      folded_.push_back(lines_.back().folded);
    }
    find_markers();
  }

  std::vector<ReplyLine> run() && {
    for (std::size_t i = 0; i < lines_.size();) {
      if (markers_[i] == Marker::opening) {
        i = pass_frame(i);
      } else if (marked(i)) {
        lines_[i++].author = Author::quoted;
      } else if (markers_[i] == Marker::closing) {
        // Its opening has been cut off, so nothing shows where the quotation begins.
        doubt(settled_, i);
        lines_[i++].author = Author::quoted;
        settled_ = i;
      } else if (const auto after = attribution_end(i); after > i) {
        quote_lines(i, after);
        i = is_marked_next(after) ? after : pass_unmarked(after, 1);
      } else if (is_quotation_rule(folded_[i]) || begins_header_block(std::span(folded_).subspan(i))) {
        i = pass_unmarked(i, 0);
      } else {
        ++i;
      }
    }
    return std::move(lines_);
  }

 private:
  enum class Marker { none, opening, closing };

  void find_markers() {
    const std::string opening = gist_of(opening_marker);
    const std::string closing = gist_of(closing_marker);
    for (const auto& line : lines_) {
      const std::string gist = gist_of(line.text);
      const auto holds = [&](const std::string& words) { return gist.find(words) != std::string::npos; };
      markers_.push_back(holds(opening) ? Marker::opening : holds(closing) ? Marker::closing : Marker::none);
    }
  }

  bool marked(std::size_t i) const { return is_quoted(lines_[i].text); }

  bool is_marked_next(std::size_t i) const {
    while (i < lines_.size() && lines_[i].text.empty()) ++i;
    return i < lines_.size() && marked(i);
  }

  std::size_t next_marker(std::size_t from, Marker kind) const {
    while (from < lines_.size() && markers_[from] != kind) ++from;
    return from;
  }

  void quote_lines(std::size_t from, std::size_t to) {
    for (; from < to; ++from) lines_[from].author = Author::quoted;
  }

  void doubt(std::size_t from, std::size_t to) {
    for (; from < to; ++from) {
      if (lines_[from].author == Author::sender) lines_[from].author = Author::doubtful;
    }
  }

  // The line after an attribution that begins here; or here, if none does.
  std::size_t attribution_end(std::size_t start) const {
    const auto& first = folded_[start];
    if (is_order_(first) && !(first.find('@') != std::string::npos && first.ends_with(':'))) return start;
    const bool may_be_wrapped = first.find_first_of("0123456789@<") != std::string::npos;
    std::string joined;
    for (std::size_t i = start; i < std::min(lines_.size(), start + longest_attribution); ++i) {
      if (folded_[i].empty() || marked(i) || (i > start && (!may_be_wrapped || is_order_(folded_[i])))) break;
      // One that is whole without the earlier lines has no need of them.
      if (i > start && is_attribution(folded_[i], false) &&
          folded_[i].find_first_of("0123456789") != std::string::npos) {
        break;
      }
      joined += ' ' + folded_[i];
      if (is_attribution(joined, is_marked_next(i + 1))) return i + 1;
    }
    return start;
  }

  // One of our mails. Lines without a mark inside it are the sender's only if the client has marked both its ends, and
  // even then not the tail of a long quoted line, which some clients wrap without marking.
  std::size_t pass_frame(std::size_t opening) {
    const auto closing = next_marker(opening + 1, Marker::closing);
    const auto end = std::min(closing + 1, lines_.size());
    if (!marked(opening)) {
      quote_lines(opening, end);
      return settled_ = end;
    }
    const bool marked_throughout = closing < lines_.size() && marked(closing);
    for (std::size_t i = opening; i < end; ++i) {
      if (marked(i) || i == closing) {
        lines_[i].author = Author::quoted;
      } else if (!marked_throughout || (lines_[i - 1].author != Author::sender && marked(i + 1) &&
                                        could_be_wrapped(lines_[i - 1].text, lines_[i].text))) {
        lines_[i].author = Author::doubtful;
      }
    }
    return settled_ = end;
  }

  // Whether these lines, with the headings just before them, announce one mail and hold nothing of another.
  bool is_one_heading(std::size_t from, std::size_t to, int headings) const {
    std::size_t written = 0;
    for (std::size_t i = from; i < to; ++i) {
      if (folded_[i].empty()) continue;
      const bool in_block = i > from && folded_[i - 1].find(':') != std::string::npos;
      if (!in_block && begins_header_block(std::span(folded_).subspan(i))) ++headings;
      if (++written > longest_header_block || headings > 1 || is_order_(folded_[i]) || attribution_end(i) > i) {
        return false;
      }
    }
    return true;
  }

  // A quotation that only a heading announces runs to the end, unless it is one of our mails, whose end we know. If
  // ours lies deeper in it, what follows that may be the sender's or may be from an earlier reply.
  std::size_t pass_unmarked(std::size_t start, int headings_passed) {
    const auto opening = next_marker(start, Marker::opening);
    if (opening < lines_.size() && is_one_heading(start, opening, headings_passed)) {
      quote_lines(start, opening);
      return opening;
    }
    const auto last = std::ranges::find(markers_.rbegin(), markers_.rend(), Marker::closing);
    const auto tail = static_cast<std::size_t>(markers_.rend() - last);
    const auto end = tail > start ? tail : lines_.size();
    quote_lines(start, end);
    for (std::size_t i = end; i < lines_.size(); ++i) lines_[i].author = marked(i) ? Author::quoted : Author::doubtful;
    return lines_.size();
  }

  const std::function<bool(std::string_view)>& is_order_;
  std::vector<ReplyLine> lines_;
  std::vector<std::string> folded_;
  std::vector<Marker> markers_;
  std::size_t settled_ = 0;  // no stray closing marker casts doubt on the lines before this
};

}  // namespace

std::vector<ReplyLine> attributed_lines(std::string_view text, const std::function<bool(std::string_view)>& is_order) {
  return Attributing(text, is_order).run();
}

bool could_be_wrapped(std::string_view line, std::string_view next) {
  constexpr int narrowest = 70;
  constexpr int widest = 80;
  const int width = display_width(line);
  return !next.empty() && width <= widest && width + 1 + display_width(next.substr(0, next.find(' '))) > narrowest;
}

}  // namespace starshell::letter
