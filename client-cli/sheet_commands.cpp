// The commands for order sheets: sending one from a file, and writing one in the user's editor.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <map>

#include "client/commands.hpp"
#include "client/pages.hpp"
#include "client/printing.hpp"
#include "client/sheet_files.hpp"
#include "client/sheet_page.hpp"
#include "client/sitting.hpp"
#include "common/blank_sheet.hpp"
#include "common/file.hpp"
#include "common/saved_text.hpp"
#include "common/sheet.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

constexpr std::string_view mistake_mark = "# MISTAKE below: ";

std::string saved_sheet(const std::string& path) {
  auto saved = read_file(path == "-" ? "/dev/stdin" : path, max_sheet_bytes);
  if (!saved) throw Stop(Exit::bad_usage, "{}", saved.error().reason);
  return std::move(*saved);
}

void write_sheet_file(const std::string& path, std::string_view text, int flags) {
  const OpenFile file(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0600));
  if (file.get() < 0 && errno == EEXIST) {
    throw Stop(Exit::refused, "{} exists, and may hold orders. Delete it, or name another file.", path);
  }
  if (file.get() >= 0) errno = ENOSPC;  // a short write sets none
  if (file.get() < 0 || ::write(file.get(), text.data(), text.size()) != std::ssize(text)) {
    throw Stop(Exit::refused, "Cannot write {}: {}.", path, std::strerror(errno));
  }
}

// The setting is a shell command, as it is for git, so that "code --wait" works. False if the editor failed.
bool run_editor(std::string path) {
  std::string shell = "sh";
  std::string flag = "-c";
  std::string script = R"(eval "${VISUAL:-${EDITOR:-$(command -v editor || command -v nano || echo vi)}}" '"$1"')";
  const std::array<char*, 6> words{shell.data(), flag.data(), script.data(), shell.data(), path.data(), nullptr};
  pid_t child = 0;
  if (::posix_spawn(&child, "/bin/sh", nullptr, nullptr, words.data(), environ) != 0) return false;
  // Ctrl-C is the editor's to answer.
  const auto before = std::signal(SIGINT, SIG_IGN);
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  std::signal(SIGINT, before);
  return status == 0;
}

// The sheet with a comment above each line that has a mistake, in place of any such comments that it had.
std::string with_mistakes_marked(std::string_view saved, const wire::SheetOutcome& outcome) {
  std::map<std::uint32_t, std::string> mistakes;
  for (const auto& line : outcome.lines()) {
    if (line.fate() == wire::SheetOutcome::Line::MISTAKE) mistakes[line.number()] = printable(line.reason());
  }
  const std::string text = saved_text(saved);
  std::string marked;
  std::uint32_t number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const auto line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    rest.remove_prefix(line.size());
    if (mistakes.contains(++number)) marked += fmt::format("{}{}\n", mistake_mark, mistakes[number]);
    if (!line.starts_with(mistake_mark)) marked += line;
  }
  return marked;
}

// An earlier run may have left this very sheet unanswered, and settling it has then played it.
Answer answer_to_sheet(Sitting& sitting, const std::string& orders, std::uint32_t go) {
  for (const auto& settled : sitting.settled()) {
    if (settled.is_sheet && settled.text == orders) return settled.answer;
  }
  return sitting.sheet(orders, go);
}

Exit show_outcome(const Options& options, const Sitting& sitting, const Answer& answer) {
  if (answer.refusal) throw Stop(Exit::refused, "The sheet was refused: {}", *answer.refusal);
  if (options.json) {
    print_json(sheet_json(answer));
  } else {
    print(sheet_page(answer));
    if (!has_mistake(*answer.sheet)) print({Line(), prompt_line(sitting.view())});
  }
  std::fflush(stdout);
  std::clearerr(stdout);
  if (const std::string why = shortfall(*answer.sheet); !why.empty()) throw Stop(Exit::refused, "{}", why);
  return Exit::done;
}

Exit edit_and_send(const Options& options, Sitting& sitting) {
  const std::uint32_t go = sitting.view().status().go();
  const std::string draft = sitting.seat().keyring().draft_file(sitting.seat().link(), go);
  const auto kept = [&](std::string_view why) {
    return Stop(Exit::refused, "{} Nothing was played. The same command opens your sheet again; it is in {}", why,
                draft);
  };
  if (::access(draft.c_str(), F_OK) != 0) write_sheet_file(draft, blank_sheet(sitting.view()), O_EXCL);
  for (std::string mistaken;;) {
    if (!run_editor(draft)) throw kept("The editor failed; $VISUAL or $EDITOR chooses it.");
    const std::string saved = saved_sheet(draft);
    const auto lines = read_sheet(saved);
    if (!lines) throw kept(lines.error().reason);
    if (lines->empty()) {
      ::unlink(draft.c_str());
      Display::of(stderr).print({Line("The sheet has no orders, so nothing was sent.")});
      return Exit::done;
    }
    if (saved == mistaken) throw kept("The mistakes are still there.");
    sitting.catch_up();
    // From here the keyring has the orders, and a draft left behind could be played a second time.
    ::unlink(draft.c_str());
    const Answer answer = sitting.sheet(bare_sheet(*lines), go);
    if (answer.refusal) {
      write_sheet_file(draft, saved, O_TRUNC);
      throw kept(*answer.refusal);
    }
    if (!has_mistake(*answer.sheet)) return show_outcome(options, sitting, answer);
    mistaken = with_mistakes_marked(saved, *answer.sheet);
    write_sheet_file(draft, mistaken, O_TRUNC);
    Display::of(stderr).print(lines_of(shortfall(*answer.sheet), style::alert));
  }
}

}  // namespace

std::string orders_to_send(const std::string& path) {
  const auto lines = read_sheet(saved_sheet(path));
  if (!lines) throw Stop(Exit::refused, "{}", lines.error().reason);
  if (lines->empty()) throw Stop(Exit::refused, "That sheet has no orders: every line is blank or a comment.");
  return bare_sheet(*lines);
}

void write_blank_sheet(const std::string& path, const wire::View& view) {
  if (path == "-") {
    fmt::print("{}", blank_sheet(view));
  } else {
    write_sheet_file(path, blank_sheet(view), O_EXCL);
  }
}

Exit send_sheet(const Options& options) {
  std::signal(SIGPIPE, SIG_IGN);
  const std::string orders = orders_to_send(options.sheet);
  Sitting sitting(options, Sitting::Length::visit);
  return show_outcome(options, sitting, answer_to_sheet(sitting, orders, sitting.view().status().go()));
}

Exit write_orders(const Options& options) {
  Sitting sitting(options, Sitting::Length::visit);
  const wire::View& view = sitting.view();
  if (!view.seat().has_side()) throw Stop(Exit::refused, "An order sheet is for a side; this seat has no pieces.");
  if (!options.output.empty()) {
    write_blank_sheet(options.output, view);
  } else if (!is_awaited(view)) {
    throw Stop(Exit::refused, "It is not your turn. {} \"starshell order\" sends chat at any time.",
               view.status().prompt());
  } else {
    return edit_and_send(options, sitting);
  }
  return Exit::done;
}

}  // namespace starshell::cli
