#include "client/mail_addresses.hpp"

#include <algorithm>

#include "client/printing.hpp"
#include "client/sitting.hpp"
#include "common/text.hpp"
#include "letter/address.hpp"

namespace starshell::cli {
namespace {

std::string typed_address(const Options& options) {
  const auto address = letter::read_address(options.address);
  if (!address) throw Stop(Exit::bad_usage, "{}", address.error().reason);
  return *address;
}

const char* gets_text(wire::Keys::Address::Gets gets) {
  switch (gets) {
    case wire::Keys::Address::UNCONFIRMED: return "has yet to confirm";
    case wire::Keys::Address::REPORTS: return "gets reports";
    case wire::Keys::Address::NOTICES: return "gets notices only";
    default: return "has stopped its mail";
  }
}

Exit show_addresses(const Options& options, const wire::Keys& keys) {
  if (options.json) return print_json(json_of(keys));
  print(keys.addresses().empty() ? lines_of("This seat has no mail address.") : address_lines(keys));
  return Exit::done;
}

wire::Keys send_mail_choice(const Options& options, wire::MailChoice::Action action) {
  wire::Request request;
  request.mutable_mail()->set_action(action);
  if (action == wire::MailChoice::JOIN || !options.address.empty()) {
    request.mutable_mail()->set_address(typed_address(options));
  }
  return Sitting(options, Sitting::Length::visit).ask(request).keys();
}

}  // namespace

Page address_lines(const wire::Keys& keys) {
  std::vector<Page> rows;
  for (const auto& one : keys.addresses()) {
    rows.push_back({Line("added   " + date_text(one.since())), Line(one.address()), Line(gets_text(one.gets()))});
  }
  return tabulate(rows);
}

Exit mail_join(const Options& options) {
  const wire::Keys keys = send_mail_choice(options, wire::MailChoice::JOIN);
  const auto added = std::ranges::find(keys.addresses(), typed_address(options), &wire::Keys::Address::address);
  if (options.json || added == keys.addresses().end() || added->gets() != wire::Keys::Address::UNCONFIRMED) {
    return show_addresses(options, keys);
  }
  print({Line(fmt::format("{} gets one mail. Reply to it, and the reports will begin. It may land among the spam.",
                          added->address()))});
  return Exit::done;
}

Exit mail_invite(const Options& options) {
  const Link link = Keyring::of_user().link_for(options.link);
  wire::Request request;
  auto& invitation = *request.mutable_mail_invitation();
  invitation.set_game(link.game);
  invitation.set_invitation(link.secret);
  invitation.set_address(typed_address(options));
  wire::Peeked seat;
  brief_patience(options).run([&] { seat = granted(Connection(link).ask(request)).peeked(); });
  if (options.json) return print_json(json_of(seat));
  print({Line(fmt::format("{} is invited to play {} in {}, and takes the seat by replying.", invitation.address(),
                          seat.seat().name(), seat.title())),
         Line("Do not open the link yourself: whoever is first gets the seat.")});
  return Exit::done;
}

Exit mail_list(const Options& options) {
  wire::Request request;
  request.mutable_keys();
  return show_addresses(options, Sitting(options, Sitting::Length::visit).ask(request).keys());
}

Exit mail_notices(const Options& options) {
  return show_addresses(options, send_mail_choice(options, wire::MailChoice::NOTICES));
}

Exit mail_reports(const Options& options) {
  return show_addresses(options, send_mail_choice(options, wire::MailChoice::REPORTS));
}

Exit mail_stop(const Options& options) {
  return show_addresses(options, send_mail_choice(options, wire::MailChoice::STOP));
}

}  // namespace starshell::cli
