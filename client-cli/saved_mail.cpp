// `starshell mail open` and `mail reply`: playing from saved mails, with no connection to the server.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>

#include "client/commands.hpp"
#include "client/export.hpp"
#include "client/keyring.hpp"
#include "client/pages.hpp"
#include "client/printing.hpp"
#include "client/report.hpp"
#include "client/sheet_files.hpp"
#include "common/file.hpp"
#include "common/text.hpp"
#include "letter/own_lines.hpp"
#include "letter/reading.hpp"
#include "letter/token.hpp"
#include "letter/transport.hpp"

namespace starshell::cli {
namespace {

constexpr std::string_view how_to_save = "Save the whole mail as a .eml file (\"Download message\" or \"Save as\").";

std::string saved_mail_bytes(const std::string& path) {
  auto bytes = read_file(path == "-" ? "/dev/stdin" : path, letter::max_mail_bytes);
  if (!bytes) throw Stop(Exit::bad_usage, "{}", bytes.error().reason);
  return std::move(*bytes);
}

std::optional<wire::TurnReport> turn_report_in(const std::string& bytes) {
  const google::protobuf::LogSilencer quiet;
  wire::TurnReport report;
  if (!report.ParseFromString(bytes) || report.view().sides().empty()) return std::nullopt;
  // Every cell is drawn, and no game has nearly so many.
  constexpr std::uint32_t most_cells_drawn_across = 256;
  const auto& board = report.view().board();
  const auto across = std::max(board.width(), board.height());
  if (across == 0 || (board.kind() != wire::Board::TABLE && across > most_cells_drawn_across)) return std::nullopt;
  return report;
}

letter::Mail mail_in(const std::string& path, const std::string& bytes) {
  auto mail = letter::read_mail(bytes);
  if (!mail) throw Stop(Exit::refused, "Cannot read {}. {} {}", path, mail.error().reason, how_to_save);
  return std::move(*mail);
}

Exit show_saved_report(const Options& options, const wire::TurnReport& report) {
  if (options.map) save_map(*options.map, report);
  if (!options.sheet.empty()) write_blank_sheet(options.sheet, report.view());
  if (options.sheet == "-") return Exit::done;
  if (options.json) return print_json(json_of(report));

  const Display display = Display::of(stdout);
  Page news = log_page(std::vector(report.updates().begin(), report.updates().end()));
  if (!news.empty()) news.emplace_back();
  print(news);
  print(view_page(report.view(), {.columns = display.columns, .rows = std::max(display.rows - 6, 20)}));
  if (report.deadline() != 0) print({Line(fmt::format("Your orders are due by {}.", date_text(report.deadline())))});
  return Exit::done;
}

// A provider may have given the mail a Message-ID of its own, and then the code line has it.
std::string own_token(const letter::Mail& mail) {
  for (const auto& [token, place] : mail.tokens) {
    if (place == letter::Sighting::Place::message_id || place == letter::Sighting::Place::body) return token;
  }
  return "";
}

letter::Draft reply_to(const std::string& path, const std::string& orders) {
  const std::string bytes = saved_mail_bytes(path);
  if (turn_report_in(bytes)) throw Stop(Exit::refused, "{} is only the attachment. {}", path, how_to_save);
  const letter::Mail report = mail_in(path, bytes);
  const std::string token = own_token(report);
  if (report.forwarded) throw Stop(Exit::refused, "{} was forwarded. Save the mail that the server sent.", path);
  if (token.empty() || report.from.empty() || report.to.empty() ||
      report.text.find(letter::opening_marker) == std::string::npos) {
    throw Stop(Exit::refused, "{} is not a mail from a Starshell server. {}", path, how_to_save);
  }
  letter::Draft reply{
      .from = {report.to.front()},
      .to = {report.reply_to.empty() ? report.from : report.reply_to},
      .subject = (fold(report.subject).starts_with("re:") ? "" : "Re: ") + report.subject,
      .date = std::time(nullptr),
      .message_id = fmt::format("{}@{}", to_hex(random_bytes(16)), letter::domain_of(report.to.front())),
      .in_reply_to = report.message_id,
      .references = report.references,
      .text = fmt::format("{}\n{}\n", letter::enclosed_sheet(orders), letter::code_line(token))};
  reply.references.push_back(report.message_id);
  return reply;
}

void send_by_smtp(const std::string& configuration, const letter::Draft& reply) {
  const auto account = letter::read_account(configuration, letter::AccountUse::sending);
  if (!account) throw Stop(Exit::bad_usage, "{}", account.error().reason);
  if (account->owner.address != reply.from.address) {
    throw Stop(Exit::refused, "The report went to {}, and only that address may answer it; {} is for {}.",
               reply.from.address, configuration, account->owner.address);
  }
  const auto sent = letter::Smtp(*account).send(reply.to.address, letter::write_mail(reply));
  if (!sent) throw Stop(sent.error().permanent ? Exit::refused : Exit::unreached, "{}", sent.error().reason);
}

void send_by_sendmail(std::string program, const letter::Draft& reply) {
  std::string mail = letter::write_mail(reply);
  std::erase(mail, '\r');
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw Stop(Exit::refused, "Cannot make a pipe: {}.", std::strerror(errno));
  std::array<std::string, 5> words{"-i", "-f", reply.from.address, "--", reply.to.address};
  std::vector<char*> arguments{program.data()};
  for (auto& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  pid_t child = 0;
  int failure = ::posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  // It is seldom on an ordinary user's path.
  if (failure == ENOENT && program == "sendmail") {
    failure = ::posix_spawn(&child, "/usr/sbin/sendmail", &actions, nullptr, arguments.data(), environ);
  }
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(ends[0]);
  std::signal(SIGPIPE, SIG_IGN);
  const bool written = failure == 0 && ::write(ends[1], mail.data(), mail.size()) == std::ssize(mail);
  ::close(ends[1]);
  if (failure != 0) {
    throw Stop(Exit::refused, "Cannot run {}: {}. Name one program, without arguments.", quote(program),
               std::strerror(failure));
  }
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status != 0 || !written) throw Stop(Exit::unreached, "{} did not take the mail.", quote(program));
}

// The part of an answer that says what came of each line, which the attachment does not. A part's title is underlined.
std::string account_of_orders(const std::string& text) {
  const auto title = text.find("\nYour orders\n~~~");
  if (title == std::string::npos) return "";
  const auto next_rule = text.find("\n~~~", text.find("~\n", title));
  return text.substr(title, next_rule == std::string::npos ? next_rule : text.rfind('\n', next_rule - 1) - title);
}

}  // namespace

Exit open_mail(const Options& options) {
  const std::string bytes = saved_mail_bytes(options.mail);
  if (const auto bare = turn_report_in(bytes); bare && !options.mail_text) return show_saved_report(options, *bare);

  const letter::Mail mail = mail_in(options.mail, bytes);
  const auto file = std::ranges::find(mail.attachments, letter::report_file_name, &letter::Attachment::name);
  if (file == mail.attachments.end() &&
      (options.json || options.map || !options.sheet.empty() || mail.tokens.empty())) {
    throw Stop(Exit::refused, "{} has no report attached, as {}.", options.mail, letter::report_file_name);
  }
  if (options.mail_text || file == mail.attachments.end()) {
    print(lines_of(mail.text));
    return Exit::done;
  }
  const auto report = turn_report_in(file->bytes);
  if (!report) throw Stop(Exit::refused, "The report attached to {} is damaged. Save the mail again.", options.mail);
  show_saved_report(options, *report);
  if (!options.json && options.sheet != "-") print(lines_of(account_of_orders(mail.text)));
  return Exit::done;
}

Exit reply_to_mail(const Options& options) {
  if (options.mail == "-" && options.sheet == "-") {
    throw Stop(Exit::bad_usage, "The mail and the sheet cannot both come from the standard input.");
  }
  const letter::Draft reply = reply_to(options.mail, orders_to_send(options.sheet));
  if (!options.smtp.empty()) {
    send_by_smtp(options.smtp, reply);
  } else if (!options.sendmail.empty()) {
    send_by_sendmail(options.sendmail, reply);
  } else if (options.output.empty() || options.output == "-") {
    fmt::print("{}", letter::write_mail(reply));
    return Exit::done;
  } else {
    save_file(options.output, letter::write_mail(reply));
    print({Line(
        fmt::format("Wrote {}. Nothing is played until you send it from {}.", options.output, reply.from.address))});
    return Exit::done;
  }
  print({Line(fmt::format("Sent from {}. The answer will come by mail.", reply.from.address))});
  return Exit::done;
}

}  // namespace starshell::cli
