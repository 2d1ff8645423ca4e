#include "client/keyboard.hpp"

#include <histedit.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cwchar>
#include <exception>
#include <map>

#include "client/stop.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

constexpr int lines_remembered = 1000;
constexpr std::array caught_signals = {SIGINT, SIGTERM, SIGHUP, SIGWINCH};

constexpr wchar_t control(char letter) { return static_cast<wchar_t>(letter & 0x1F); }

volatile std::sig_atomic_t ended = 0;
volatile std::sig_atomic_t resized = 0;

void note_signal(int number) { (number == SIGWINCH ? resized : ended) = 1; }

// The length of the escape sequence that the bytes begin with; 0 if it has not all come.
std::size_t sequence_length(std::string_view bytes) {
  for (std::size_t i = 2; i < bytes.size(); ++i) {
    if (bytes[i] >= '@' || bytes[i] < ' ') return i + 1;
  }
  return 0;
}

}  // namespace

struct Keyboard::Parts {
  Screen& screen;
  Hooks hooks;
  termios first_modes{};
  std::FILE* nowhere = nullptr;
  EditLine* editor = nullptr;
  History* lines = nullptr;
  std::string pending;  // read from the terminal, and not yet given to the editor
  std::vector<std::string> choices;
  std::exception_ptr failure;

  static Parts& of(EditLine* editor) {
    void* parts = nullptr;
    el_get(editor, EL_CLIENTDATA, &parts);
    return *static_cast<Parts*>(parts);
  }

  // An exception must not pass through libedit.
  static int give_key(EditLine* editor, wchar_t* key) {
    try {
      const auto next = of(editor).next_key();
      *key = next.value_or(0);
      return next ? 1 : 0;
    } catch (...) {
      of(editor).failure = std::current_exception();
      return 0;
    }
  }

  std::string_view before_cursor() const {
    const LineInfo* line = el_line(editor);
    return {line->buffer, line->cursor};
  }

  Typing typing() const {
    const LineInfo* line = el_line(editor);
    return {std::string(line->buffer, line->lastchar), display_width(printable({line->buffer, line->cursor})), choices};
  }

  void complete() {
    const std::string line(before_cursor());
    const Completion completion = hooks.complete(line);
    const std::string typed = line.substr(completion.from);
    const std::string shared = completion.shared();
    if (completion.choices.size() > 1) choices = completion.choices;
    if (shared.empty() || (completion.choices.size() > 1 && !fold(shared).starts_with(fold(typed)))) return;
    el_deletestr(editor, static_cast<int>(std::mbstowcs(nullptr, typed.c_str(), 0)));
    el_insertstr(editor, printable(shared).c_str());
  }

  void suspend() {
    screen.leave();
    el_set(editor, EL_PREP_TERM, 0);
    ::kill(0, SIGTSTP);
    el_set(editor, EL_PREP_TERM, 1);
  }

  // Terminals spell these keys in several ways, and libedit knows only some; it is given the control key that does the
  // same. A sequence that means nothing here is swallowed whole.
  std::optional<wchar_t> translate(std::string_view sequence) {
    static const std::map<std::string_view, wchar_t> keys = {
        {"A", control('P')},    {"B", control('N')},    {"C", control('F')}, {"D", control('B')},  {"H", control('A')},
        {"1~", control('A')},   {"7~", control('A')},   {"F", control('E')}, {"4~", control('E')}, {"8~", control('E')},
        {"1;5C", control('^')}, {"1;5D", control(']')}, {"3~", control('_')}};
    if (sequence == "5~") screen.scroll(-1);
    if (sequence == "6~") screen.scroll(1);
    const auto found = keys.find(sequence);
    return found == keys.end() ? std::nullopt : std::optional(found->second);
  }

  // Nothing if the pending bytes hold no whole key for the editor.
  std::optional<wchar_t> take_key() {
    while (!pending.empty()) {
      choices.clear();
      if (pending.starts_with("\x1b[") || pending.starts_with("\x1bO")) {
        const auto length = sequence_length(pending);
        if (length == 0) break;
        const auto key = translate(std::string_view(pending).substr(2, length - 2));
        pending.erase(0, length);
        if (key) return key;
        continue;
      }
      std::mbstate_t state{};
      wchar_t key = 0;
      const auto length = std::mbrtowc(&key, pending.data(), pending.size(), &state);
      if (length == static_cast<std::size_t>(-2)) break;
      const bool valid = length != static_cast<std::size_t>(-1) && length != 0;
      pending.erase(0, valid ? length : 1);
      if (key == L'\t') {
        complete();
      } else if (key == control('Z')) {
        suspend();
      } else if (key == control('L')) {
        screen.leave();
      } else if (key == L'\x1b' && pending.empty()) {
        screen.close_page();
      } else if (valid) {
        return key;
      }
    }
    return std::nullopt;
  }

  std::optional<wchar_t> next_key() {
    while (ended == 0) {
      if (resized != 0) screen.leave();
      resized = 0;
      const auto key = take_key();
      if (key == control('C') && typing().text.empty()) break;
      if (key) return key == control('C') ? control('U') : key;
      if (!hooks.idle(typing())) continue;
      std::array<char, 4096> bytes{};
      const auto count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
      if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) break;
      if (count > 0) pending.append(bytes.data(), static_cast<std::size_t>(count));
    }
    ended = 1;
    return std::nullopt;
  }
};

Keyboard::Keyboard(Screen& screen, Hooks hooks) : parts_(std::make_unique<Parts>(screen, std::move(hooks))) {
  // Orders are UTF-8, whatever the user's locale says.
  if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
  ::tcgetattr(STDIN_FILENO, &parts_->first_modes);
  // libedit sets the terminal's modes through the descriptors, and draws on the streams.
  std::FILE* nowhere = parts_->nowhere = std::fopen("/dev/null", "we");
  EditLine* editor = parts_->editor =
      nowhere == nullptr ? nullptr
                         : el_init_fd("starshell", stdin, nowhere, nowhere, STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO);
  parts_->lines = history_init();
  if (editor == nullptr || parts_->lines == nullptr) throw Stop(Exit::refused, "The line editor cannot start.");

  HistEvent event{};
  history(parts_->lines, &event, H_SETSIZE, lines_remembered);
  history(parts_->lines, &event, H_SETUNIQUE, 1);
  el_set(editor, EL_HIST, history, parts_->lines);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_CLIENTDATA, parts_.get());
  el_set(editor, EL_GETCFN, Parts::give_key);
  for (const auto& [key, action] : {std::pair{"^W", "ed-delete-prev-word"},
                                    {"^U", "em-kill-line"},
                                    {"^R", "em-inc-search-prev"},
                                    {"^_", "ed-delete-next-char"},
                                    {"^]", "ed-prev-word"},
                                    {"\\036", "em-next-word"}}) {
    el_set(editor, EL_BIND, key, action, nullptr);
  }
  // Ctrl-C only clears the line. As a signal it would also reach a server that the same script had started.
  el_set(editor, EL_SETTY, "-d", "-isig", nullptr);
  el_set(editor, EL_PREP_TERM, 1);
  for (const int number : caught_signals) std::signal(number, note_signal);
}

Keyboard::~Keyboard() {
  for (const int number : caught_signals) std::signal(number, SIG_DFL);
  el_end(parts_->editor);
  history_end(parts_->lines);
  std::fclose(parts_->nowhere);
  ::tcsetattr(STDIN_FILENO, TCSANOW, &parts_->first_modes);
}

std::optional<std::string> Keyboard::read_line() {
  int count = 0;
  const char* typed = el_gets(parts_->editor, &count);
  // Keys that are pressed while an order is on its way must not be echoed over the screen.
  el_set(parts_->editor, EL_PREP_TERM, 1);
  if (parts_->failure) std::rethrow_exception(parts_->failure);
  if (typed == nullptr || count <= 0 || ended != 0) return std::nullopt;
  std::string line(trim(typed));
  if (!line.empty()) remember(line);
  return line;
}

void Keyboard::remember(const std::string& line) {
  HistEvent event{};
  history(parts_->lines, &event, H_ENTER, line.c_str());
}

}  // namespace starshell::cli
