#include "mail/desk.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include "letter/token.hpp"

namespace starshell::mail {
namespace {

OrRefusal<wire::Response> granted(const std::string& answer) {
  wire::Response response;
  if (!response.ParseFromString(answer)) throw TryLater();
  if (!response.has_failure()) return response;
  if (response.failure().code() == wire::Failure::NOT_SAVED) throw TryLater();
  return refuse("{}", response.failure().reason());
}

OrRefusal<void> done_or_refused(const std::string& answer) {
  const auto response = granted(answer);
  if (!response) return refuse(response);
  return {};
}

}  // namespace

// The errand owns all that it uses, since a thread that is stopping does not wait for it.
template <class T, class Call>
T Desk::ask(Call call) const {
  const auto result = std::make_shared<std::optional<T>>();
  run_([host = host_, call, result](Task done) {
    call(*host, [result, done = std::move(done)](T value) {
      result->emplace(std::move(value));
      done();
    });
  });
  return std::move(**result);
}

std::int64_t Desk::now() const {
  return ask<std::int64_t>([](Correspondence& host, auto give) { give(host.now()); });
}

void Desk::read_until(std::int64_t time) const {
  run_([host = host_, time](const Task& done) {
    host->read_until(time);
    done();
  });
}

std::string Desk::new_token(const Subscriber& who) const {
  const Seed random = ask<Seed>([stream = fmt::format("token {} {}", who.game, who.subscription.seat)](
                                    Correspondence& host, auto give) { give(host.random(stream)); });
  std::array<std::uint8_t, 16> bytes{};
  std::copy_n(random.begin(), bytes.size(), bytes.begin());
  return letter::token_from(bytes);
}

OrRefusal<SeatWindow> Desk::look(const Subscriber& who) const {
  auto window = ask<OrFailure<SeatWindow>>([who](Correspondence& host, auto give) { host.look(who, give); });
  if (!window) return refuse(granted(window.error()));
  return std::move(*window);
}

OrRefusal<void> Desk::choose(const Subscriber& who, Wants wants) const {
  return done_or_refused(
      ask<std::string>([who, wants](Correspondence& host, auto give) { host.choose(who, wants, give); }));
}

OrRefusal<void> Desk::forget(const Subscriber& who) const {
  return done_or_refused(ask<std::string>([who](Correspondence& host, auto give) { host.forget(who, give); }));
}

OrRefusal<std::string> Desk::invite(const Subscriber& who) const {
  const auto response = granted(ask<std::string>([who](Correspondence& host, auto give) { host.invite(who, give); }));
  if (!response) return refuse(response);
  return response->invitation().secret();
}

OrRefusal<wire::SheetOutcome> Desk::play(const Subscriber& who, const wire::Sheet& sheet) const {
  const auto response =
      granted(ask<std::string>([who, sheet](Correspondence& host, auto give) { host.play(who, sheet, give); }));
  if (!response) return refuse(response);
  return response->sheet_outcome();
}

}  // namespace starshell::mail
