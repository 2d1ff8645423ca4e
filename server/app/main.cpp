// starshell-server: reads the command line and runs one command.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/flags.hpp"
#include "app/mail_check.hpp"
#include "app/serve.hpp"
#include "app/upkeep_commands.hpp"
#include "offline/offline.hpp"
#include "record/verify.hpp"
#include "rules/library.hpp"

namespace starshell {
namespace {

constexpr const char* scenario_help = "A scenario file, or the name of one that is shipped";

void add_house_rules(CLI::App& command, std::string& file) {
  command.add_option("--house-rules", file, "Your club's figures, in place of any that the scenario names")
      ->type_name("FILE");
}

void add_host_limits(CLI::App& command, HostLimits& most) {
  constexpr std::int64_t fastest = 1'000'000;
  add_count(command, "--max-orders-per-second", most.orders_a_second, 0, fastest, "From one seat; 0 for no limit");
  add_count(command, "--max-odds-per-second", most.questions_a_second, 0, fastest,
            "With its other questions, from one seat; 0 for no limit");
  add_count(command, "--max-wrong-keys-per-second", most.wrong_keys_a_second, 0, fastest,
            "From one address; 0 for no limit");
  add_count(command, "--max-games", most.games, 1, 100'000'000, "In the database, finished or not");
  add_count(command, "--max-chat-length", most.chat_characters, 1, max_order_bytes, "Characters in one message");
  // The longest sheet must fit in a request.
  add_size(command, "--max-request-bytes", most.request_bytes, limits::request_bytes, 1 << 20,
           "A request that brings no scenario or map");
  add_size(command, "--max-upload-bytes", most.upload_bytes, limits::request_bytes, 64 << 20, "A request that does");
}

void add_net_limits(CLI::App& command, NetLimits& most) {
  add_count(command, "--max-connections", most.connections, 1, 1'000'000, "More than this are turned away");
  add_count(command, "--max-connections-per-address", most.connections_per_address, 1, 1'000'000,
            "Not counting localhost or a trusted proxy");
  add_size(command, "--max-unread-bytes", most.unread_bytes, 64 << 10, 1 << 30,
           "Kept for a slow reader; 16 times this for all");
  add_seconds(command, "--first-message-timeout", most.first_message, "Time for a new connection to speak");
  add_seconds(command, "--join-timeout", most.join, "Time for it to join a game or show the host key");
  add_seconds(command, "--idle-timeout", most.silence, "Silence after which a connection is dropped");
}

void add_doors(CLI::App& command, ServeOptions& options) {
  command.add_flag("--lan", options.lan, "Let in everyone on this machine's networks, and show where as a QR code");
  command.add_option("--tls-cert", options.tls.chain, "Serve https with this PEM chain; SIGHUP reads it again")
      ->type_name("FILE");
  command.add_option("--tls-key", options.tls.key, "Its private key")->type_name("FILE");
  command.add_option("--trusted-proxy", options.trusted_proxies, "Believe its X-Forwarded-For; repeatable")
      ->type_name("ADDRESS[/BITS]")
      ->allow_extra_args(false);
  command.add_option("--metrics-listen", options.metrics_listen, "Serve /metrics here, for Prometheus")
      ->type_name("HOST:PORT");
}

CLI::App* add_serve(CLI::App& app, ServeOptions& options) {
  auto& command = *app.add_subcommand("serve", "Referee games over the network");
  command.add_option("--config", options.config, "TOML whose keys are these flags' names; a flag overrides its key")
      ->type_name("FILE")
      ->configurable(false);
  command.add_flag("--check-config", options.check_only, "Look for mistakes in the settings, and do not serve")
      ->configurable(false);
  command.add_option("--db", options.database, "Where games are kept. The host link goes in FILE.host")
      ->type_name("FILE")
      ->capture_default_str();
  command.add_option("--listen", options.listen, "0.0.0.0 lets in other machines; port 0 picks a free one")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  add_doors(command, options);
  command.add_option("--public-url", options.public_url, "The address to put in links, behind a proxy or tunnel")
      ->type_name("URL");
  command
      .add_option("--webhook-host", options.webhook_hosts, "Let seats have turn notices sent to this host; repeatable")
      ->type_name("HOST")
      ->allow_extra_args(false);
  command.add_option("--mail", options.mail, "Let seats play by e-mail, through the mailbox that this file describes")
      ->type_name("CONFIG");
  command.add_option("--web-root", options.web_root, "Serve the browser client from this folder, not the built-in one")
      ->type_name("DIR");

  add_choice(command, "--log-level", options.log_level, {"debug", "info", "warning", "error", "off"},
             "debug, info, warning, error or off")
      ->type_name("LEVEL");
  add_choice(command, "--log-format", options.log_format, {"text", "json"}, "text, or json for one object a line")
      ->type_name("FORMAT");

  add_host_limits(command, options.host_limits);
  add_net_limits(command, options.limits);
  return &command;
}

CLI::App* add_simulate(CLI::App& app, SimulateOptions& options) {
  auto& command = *app.add_subcommand("simulate", "Play the computer against itself and count the results");
  command.add_option("SCENARIO", options.scenario, scenario_help)->required()->type_name("");
  add_house_rules(command, options.house_rules);
  command.add_option("--games", options.games, "How many to play")
      ->check(CLI::Range(1, 10000000).description(""))
      ->type_name("N")
      ->capture_default_str();
  command.add_option("--seed", options.seed, "The same seed gives the same games")
      ->check([](const std::string& text) { return text.starts_with('-') ? "A seed is not negative" : ""; })
      ->type_name("S")
      ->capture_default_str();
  command.add_option("--level", options.levels, "easy (the default) or hard, for every side or for one")
      ->type_name("[SIDE=]LEVEL")
      ->allow_extra_args(false);
  command.add_option("--without", options.without, "Orders that it may not give, to see what they are worth")
      ->type_name("[SIDE=]VERB,VERB")
      ->allow_extra_args(false);
  command.add_option("--heat-map", options.heat_map, "Draw where pieces fell, as .png or .svg")->type_name("FILE");
  command.add_option("--spotted-map", options.spotted_map, "Draw where they were spotted")->type_name("FILE");
  command.add_option("--jobs", options.jobs, "Games at a time; one on each core if left out")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N");
  command.add_flag("--json", options.json, "Print JSON");
  return &command;
}

int run(int argc, char** argv) {
  CLI::App app("Starshell's server: the referee for wargames fought in the dark.", "starshell-server");
  app.set_version_flag("--version", "starshell-server " STARSHELL_VERSION);
  app.require_subcommand(0, 1);

  ServeOptions options;
  auto* const serving = add_serve(app, options);

  std::string scenario;
  auto* const checking = app.add_subcommand("check", "Look for mistakes in a scenario");
  checking->add_option("SCENARIO", scenario, scenario_help)->required()->type_name("");
  std::string house_rules;
  add_house_rules(*checking, house_rules);

  const auto* const listing_scenarios = app.add_subcommand("scenarios", "List the scenarios that it ships with");

  SimulateOptions simulation;
  const auto* const simulating = add_simulate(app, simulation);

  ImportOptions import;
  auto* const importing = app.add_subcommand("import-map", "Make a playable scenario of a Universal VTT map");
  importing->add_option("FILE", import.map, "A .dd2vtt, .df2vtt or .uvtt file")->required()->type_name("");
  importing->add_option("-o,--output", import.output, "The scenario to write")->required()->type_name("OUT.toml");
  importing->add_option("--scale", import.scale, "The length of a grid square, such as 3 (cm) or 1in")
      ->type_name("LENGTH");

  std::string record;
  auto* const verifying = app.add_subcommand("verify", "Check an exported game's dice, chain and replay");
  verifying->add_option("RECORD", record, "A file that \"starshell export\" wrote")->required()->type_name("");
  bool trust_states = false;
  verifying->add_flag(
      "--trust-states", trust_states,
      "Replay from the saved games in a record that spans an upgrade; only for a record that you trust");

  std::string mail_configuration;
  auto* const trying_mail = app.add_subcommand("mail-check", "Try a mailbox's two connections, sending nothing");
  trying_mail->add_option("CONFIG", mail_configuration, "The mail configuration file")->required()->type_name("");

  UpkeepCommands upkeep(app);

  try {
    app.parse(argc, argv);
    if (*serving && serving->count("--config") > 0) {
      const Configuring configuring{[&] { app.parse(argc, argv); }, [&] { return check_usage(options); }};
      if (const auto applied = apply_config(*serving, std::string(options.config), configuring); !applied) {
        fmt::print(stderr, "{}\n", applied.error().reason);
        return exit_bad_usage;
      }
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_bad_usage;
  }
  if (*serving) return serve(library(), options);
  if (*checking) return check_scenario(library(), scenario, house_rules);
  if (*listing_scenarios) return list_scenarios(library());
  if (*simulating) return simulate(library(), simulation);
  if (*importing) return import_map(library(), import);
  if (*verifying) return verify_record(library(), record, trust_states ? States::trusted : States::ignored);
  if (*trying_mail) return check_mail(mail_configuration);
  if (const auto status = upkeep.run(library())) return *status;
  std::fputs(app.help().c_str(), stderr);
  return exit_bad_usage;
}

}  // namespace
}  // namespace starshell

int main(int argc, char** argv) {
  try {
    return starshell::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "starshell-server cannot go on: %s\n", error.what());
    return starshell::exit_refused;
  }
}
