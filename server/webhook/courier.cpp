#include "webhook/courier.hpp"

#include <chrono>
#include <condition_variable>
#include <ctime>
#include <future>
#include <map>
#include <mutex>

#include "common/turn_report.hpp"
#include "common/view_words.hpp"
#include "host/services.hpp"

namespace starshell::webhook {
namespace {

constexpr std::size_t notices_in_a_round = 100;

// Empty if it has nothing to say to a webhook, or has been overtaken while it waited.
std::string news_of(Occasion occasion, const wire::View& view, std::int64_t deadline) {
  const std::string until = deadline == 0 ? "" : ", until " + utc_text(deadline);
  switch (occasion) {
    case Occasion::confirmation: return "you will be told here when it is your turn.";
    case Occasion::turn: return is_awaited(view) ? fmt::format("your turn{}.", until) : "";
    case Occasion::reminder: return is_awaited(view) ? fmt::format("it is still your turn{}.", until) : "";
    case Occasion::result: return "the game is over.";
    default: return {};
  }
}

}  // namespace

Courier::Courier(AllowedHosts hosts, Link server, Correspondence& correspondence, Outbox& outbox, Threads threads)
    : hosts_(std::move(hosts)),
      server_(std::move(server)),
      correspondence_(&correspondence),
      outbox_(&outbox),
      threads_(std::move(threads)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {
  correspondence.open_webhooks([hosts = hosts_](std::string_view url) {
    return hosts.hook(url).map([](const Hook& hook) { return hook.url; });
  });
}

void Courier::run(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any pause;
  while (!stop.stop_requested()) {
    try {
      do_round(stop);
    } catch (const std::exception& error) {
      log(LogLevel::error, "cannot send webhooks: {}", loggable(error));
    }
    pause.wait_for(lock, stop, std::chrono::seconds(1), [] { return false; });
  }
}

void Courier::do_round(const std::stop_token& stop) {
  using Outcome = Delivery::Outcome;
  std::map<std::string, Delivery> unreached;  // each host is waited for once
  for (const auto& notice : outbox_->due(Channel::webhook, std::time(nullptr), notices_in_a_round)) {
    // The operator may have taken the host off the list since.
    Delivery delivery{Outcome::refused, "its host is no longer allowed"};
    if (const auto hook = hosts_.hook(notice.to.address)) {
      delivery = unreached.contains(hook->host) ? unreached[hook->host] : deliver(notice, *hook, stop);
      if (delivery.outcome == Outcome::unreached) unreached[hook->host] = delivery;
    }
    if (delivery.outcome == Outcome::taken) outbox_->remove(notice);
    if (stop.stop_requested()) return;
    if (delivery.outcome == Outcome::taken) continue;
    if (delivery.outcome == Outcome::refused) outbox_->remove(notice);
    const bool again = delivery.outcome != Outcome::refused && outbox_->retry(notice, std::time(nullptr));
    log(again && notice.failures > 0 ? LogLevel::debug : LogLevel::warning, "a webhook of game {} failed ({}) and {}",
        static_cast<std::int64_t>(notice.game), delivery.cause, again ? "will be tried again" : "is given up");
  }
}

Delivery Courier::deliver(const QueuedNotice& notice, const Hook& hook, const std::stop_token& stop) {
  const auto window = window_on(notice, stop);
  if (!window) return {Delivery::Outcome::put_off, "the seat could not be looked at"};
  const wire::View view = window->view();
  const std::string news = news_of(notice.occasion, view, window->deadline());
  if (news.empty()) return {};
  Link game = server_;
  game.game = notice.game_name;
  return post(hook, message_for(hook.service, view.title(), news, game.origin() + game.path()), stop);
}

std::optional<SeatWindow> Courier::window_on(const QueuedNotice& notice, const std::stop_token& stop) {
  const auto promise = std::make_shared<std::promise<OrFailure<SeatWindow>>>();
  auto future = promise->get_future();
  threads_.home([correspondence = correspondence_, who = Subscriber{notice.game_name, notice.to}, promise] {
    correspondence->look(who, [promise](OrFailure<SeatWindow> window) { promise->set_value(std::move(window)); });
  });
  // Once the server is stopping, the home thread runs nothing more.
  while (future.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
    if (stop.stop_requested()) return std::nullopt;
  }
  auto window = future.get();
  return window ? std::optional(std::move(*window)) : std::nullopt;
}

}  // namespace starshell::webhook
