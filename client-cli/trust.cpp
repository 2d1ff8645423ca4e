#include "client/trust.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <array>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <memory>
#include <mutex>
#include <set>

#include "client/line.hpp"
#include "common/file.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

std::string& chosen_ca_file() {
  static std::string path;
  return path;
}

void add_authorities(SSL_CTX& context, const std::string& source, const std::string& path) {
  if (const auto text = read_file(path, std::size_t{16} << 20); !text)
    throw Stop(Exit::bad_usage, "{}: {}", source, text.error().reason);
  if (SSL_CTX_load_verify_file(&context, path.c_str()) == 1) return;
  ERR_clear_error();
  throw Stop(Exit::bad_usage, "{}: {} holds no sound certificate. It must be PEM, with \"BEGIN CERTIFICATE\" in it.",
             source, printable(path));
}

// Reading the system's whole bundle takes a tenth of a second, and looking one up in a folder of them almost nothing.
void add_system_authorities(SSL_CTX& context) {
  SSL_CTX_set_default_verify_dir(&context);
  if (std::getenv(X509_get_default_cert_file_env()) == nullptr) {
    std::error_code none;
    for (const auto& entry : std::filesystem::directory_iterator(X509_get_default_cert_dir(), none)) {
      if (entry.path().extension() == ".0") return;
    }
  }
  SSL_CTX_set_default_verify_file(&context);
}

std::string day_of(const ASN1_TIME* time) {
  std::tm parts{};
  std::array<char, 32> text{};
  if (ASN1_TIME_to_tm(time, &parts) == 1) std::strftime(text.data(), text.size(), "%F %R UTC", &parts);
  return text.data();
}

// " It is for a, b or c.", or nothing.
std::string hosts_named_in(const X509& certificate) {
  constexpr std::size_t most_named = 4;
  const std::unique_ptr<GENERAL_NAMES, decltype(&GENERAL_NAMES_free)> names(
      static_cast<GENERAL_NAMES*>(X509_get_ext_d2i(&certificate, NID_subject_alt_name, nullptr, nullptr)),
      GENERAL_NAMES_free);
  std::vector<std::string> hosts;
  for (int i = 0; i < sk_GENERAL_NAME_num(names.get()) && hosts.size() < most_named; ++i) {
    GENERAL_NAME* name = sk_GENERAL_NAME_value(names.get(), i);
    if (name->type != GEN_DNS && name->type != GEN_IPADD) continue;
    auto* words = i2v_GENERAL_NAME(nullptr, name, nullptr);
    if (sk_CONF_VALUE_num(words) > 0) hosts.push_back(quote(sk_CONF_VALUE_value(words, 0)->value));
    sk_CONF_VALUE_pop_free(words, X509V3_conf_free);
  }
  return hosts.empty() ? "" : fmt::format(" It is for {}.", listing(hosts, "and"));
}

std::string fault_of(long verdict, const X509& certificate, const Link& link) {
  switch (verdict) {
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH:
      return fmt::format(
          "is not for {}.{} Use that in the link if it is the same server, or ask its host for a new link", link.host,
          hosts_named_in(certificate));
    case X509_V_ERR_CERT_HAS_EXPIRED:
      return fmt::format("{}. Ask the server's host to renew it, or check this machine's clock",
                         X509_cmp_current_time(X509_get0_notAfter(&certificate)) < 0
                             ? "expired on " + day_of(X509_get0_notAfter(&certificate))
                             : "rests on another that has expired");
    case X509_V_ERR_CERT_NOT_YET_VALID: return "is not good yet. Check this machine's clock";
    case X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT:
      return "is signed only by itself. If its host made it, ask them for a copy and name that with --ca-file or "
             "STARSHELL_CA_FILE";
    case X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY:
    case X509_V_ERR_UNABLE_TO_VERIFY_LEAF_SIGNATURE:
      return "is signed by nobody that this machine knows. Ask the server's host for their authority's certificate and "
             "name it with --ca-file or STARSHELL_CA_FILE; or, with a public authority, to serve the full chain";
    default:
      return fmt::format("cannot be trusted: {}. Tell the server's host", X509_verify_cert_error_string(verdict));
  }
}

}  // namespace

void trust_also(const std::string& ca_file) { chosen_ca_file() = ca_file; }

ssl_ctx_st* verifying_context() {
  std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  if (!context) throw Stop(Exit::refused, "TLS cannot be set up on this machine.");
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
  // So that a server's own certificate will do as a --ca-file, whoever signed it.
  X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context.get()), X509_V_FLAG_PARTIAL_CHAIN);
  add_system_authorities(*context);
  if (!chosen_ca_file().empty()) {
    add_authorities(*context, "--ca-file", chosen_ca_file());
  } else if (const char* path = std::getenv("STARSHELL_CA_FILE"); path != nullptr && *path != '\0') {
    add_authorities(*context, "STARSHELL_CA_FILE", path);
  }
  return context.release();
}

void expect_host(ssl_st& session, const Link& link) {
  X509_VERIFY_PARAM* wanted = SSL_get0_param(&session);
  if (X509_VERIFY_PARAM_set1_ip_asc(wanted, link.host.c_str()) == 1) return;
  std::string name = link.host;
  if (name.ends_with('.')) name.pop_back();
  X509_VERIFY_PARAM_set_hostflags(wanted, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
  // With an empty name, OpenSSL would check none.
  if (name.empty() || X509_VERIFY_PARAM_set1_host(wanted, name.data(), name.size()) != 1 ||
      SSL_set_tlsext_host_name(&session, name.data()) != 1) {
    throw Stop(Exit::bad_usage, "{} is not the name of a server.", quote(link.host));
  }
}

Stop failed_handshake(ssl_st& session, const Link& link, const std::string& cause) {
  const long verdict = SSL_get_verify_result(&session);
  const X509* certificate = sk_X509_value(SSL_get_peer_cert_chain(&session), 0);
  Stop stop(Exit::unreached, "Cannot start TLS with {}: {}.", link.authority(), cause);
  if (verdict != X509_V_OK && certificate != nullptr) {
    stop = Stop(Exit::unreached, "The certificate of {} {}. No key has been sent.", link.authority(),
                fault_of(verdict, *certificate, link));
    stop.lasting = true;
  } else if (cause.starts_with("wrong version number")) {
    stop =
        Stop(Exit::unreached, "{} does not speak https. If its host has not set that up, the link begins with http://.",
             link.authority());
    stop.lasting = true;
  }
  return stop;
}

bool warns_of_the_network() {
  const char* setting = std::getenv("STARSHELL_NETWORK_WARNINGS");
  return setting == nullptr || fold(setting) != "off";
}

void warn_if_in_the_clear(const Link& link, const std::string& own_address, const std::string& peer_address) {
  const bool loopback =
      peer_address.starts_with("127.") || peer_address.starts_with("::ffff:127.") || peer_address == "::1";
  if (link.tls || loopback || peer_address == own_address || !warns_of_the_network()) return;
  static std::mutex mutex;
  static std::set<std::string> warned_of;
  const std::scoped_lock lock(mutex);
  if (!warned_of.insert(link.authority()).second) return;
  Display::of(stderr).print(
      {Line(fmt::format(
                "Warning: the link is http, so your key goes to {} unencrypted, and anyone on the way can read it. On "
                "a network that you trust, STARSHELL_NETWORK_WARNINGS=off hides this.",
                link.authority()),
            style::alert)});
}

}  // namespace starshell::cli
