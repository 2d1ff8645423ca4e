#include "net/tls.hpp"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <array>

#include "common/file.hpp"
#include "common/text.hpp"

namespace starshell {
namespace {

constexpr std::size_t largest_pem_file = std::size_t{1} << 20;

template <auto free>
struct Freeing {
  void operator()(auto* thing) const { free(thing); }
};
template <class T, auto free>
using Owned = std::unique_ptr<T, Freeing<free>>;

std::string openssl_reason() {
  const char* reason = ERR_reason_error_string(ERR_peek_error());
  ERR_clear_error();
  return reason != nullptr ? reason : "no reason is given";
}

Owned<BIO, BIO_free> reader_of(const std::string& text) {
  return Owned<BIO, BIO_free>(BIO_new_mem_buf(text.data(), static_cast<int>(text.size())));
}

// Or OpenSSL would ask at the terminal, and stop every game while it waited.
int no_passphrase(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*data*/) { return -1; }

OrRefusal<void> use_chain(SSL_CTX& context, const std::string& path) {
  const auto text = read_file(path, largest_pem_file);
  if (!text) return refuse(text);
  const auto reader = reader_of(*text);
  for (bool first = true;; first = false) {
    const Owned<X509, X509_free> next(PEM_read_bio_X509(reader.get(), nullptr, no_passphrase, nullptr));
    if (!next && ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE) {
      ERR_clear_error();
      if (!first) return {};
      return refuse("{} holds no certificate. --tls-cert takes a PEM file, with \"BEGIN CERTIFICATE\" in it.",
                    printable(path));
    }
    if (!next) return refuse("A certificate in {} is damaged or cut short ({}).", printable(path), openssl_reason());
    if ((first ? SSL_CTX_use_certificate(&context, next.get()) : SSL_CTX_add1_chain_cert(&context, next.get())) != 1)
      return refuse("A certificate in {} cannot be used: {}.", printable(path), openssl_reason());
  }
}

OrRefusal<void> use_key(SSL_CTX& context, const CertificateFiles& files) {
  const auto text = read_file(files.key, largest_pem_file);
  if (!text) return refuse(text);
  const Owned<EVP_PKEY, EVP_PKEY_free> key(
      PEM_read_bio_PrivateKey(reader_of(*text).get(), nullptr, no_passphrase, nullptr));
  const bool fits = key && X509_check_private_key(SSL_CTX_get0_certificate(&context), key.get()) == 1 &&
                    SSL_CTX_use_PrivateKey(&context, key.get()) == 1;
  ERR_clear_error();
  if (fits) return {};
  if (key)
    return refuse("The key in {} is not that of the first certificate in {}.", printable(files.key),
                  printable(files.chain));
  if (text->find("ENCRYPTED") != std::string::npos) {
    return refuse("The key in {} has a passphrase. Make a copy without one: openssl pkey -in KEY -out COPY",
                  printable(files.key));
  }
  return refuse("{} holds no private key. --tls-key takes a PEM file, with \"PRIVATE KEY\" in it.",
                printable(files.key));
}

std::string date_of(const ASN1_TIME* time) {
  std::tm parts{};
  std::array<char, 32> text{};
  if (ASN1_TIME_to_tm(time, &parts) == 1) std::strftime(text.data(), text.size(), "%F %R UTC", &parts);
  return text.data();
}

// Reads from and writes to a session's Ends.
const BIO_METHOD* in_memory() {
  static const Owned<BIO_METHOD, BIO_meth_free> method([] {
    BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "starshell");
    BIO_meth_set_read(made, [](BIO* bio, char* bytes, int most) {
      auto& in = static_cast<TlsSession::Ends*>(BIO_get_data(bio))->in;
      BIO_clear_retry_flags(bio);
      if (in.empty()) {
        BIO_set_retry_read(bio);
        return -1;
      }
      const auto size = in.copy(bytes, static_cast<std::size_t>(most));
      in.remove_prefix(size);
      return static_cast<int>(size);
    });
    BIO_meth_set_write(made, [](BIO* bio, const char* bytes, int size) {
      static_cast<TlsSession::Ends*>(BIO_get_data(bio))->out->append(bytes, static_cast<std::size_t>(size));
      return size;
    });
    BIO_meth_set_ctrl(made, [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
    return made;
  }());
  return method.get();
}

}  // namespace

OrRefusal<Certificate> Certificate::read(const CertificateFiles& files) {
  Certificate certificate;
  certificate.files_ = files;
  certificate.context_.reset(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX* context = certificate.context_.get();
  if (context == nullptr) return refuse("TLS cannot be set up: {}.", openssl_reason());
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20");
  SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_COMPRESSION);
  SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);  // tickets resume a session, and take no memory here
  if (const auto used = use_chain(*context, files.chain); !used) return refuse(used);
  if (const auto used = use_key(*context, files); !used) return refuse(used);
  return certificate;
}

OrRefusal<void> Certificate::check_dates() const {
  const X509* own = SSL_CTX_get0_certificate(context_.get());
  if (X509_cmp_current_time(X509_get0_notAfter(own)) < 0)
    return refuse("The certificate in {} expired on {}.", printable(files_.chain), good_until());
  if (X509_cmp_current_time(X509_get0_notBefore(own)) > 0) {
    return refuse("The certificate in {} is not good until {}.", printable(files_.chain),
                  date_of(X509_get0_notBefore(own)));
  }
  return {};
}

std::string Certificate::good_until() const {
  return date_of(X509_get0_notAfter(SSL_CTX_get0_certificate(context_.get())));
}

std::time_t Certificate::expiry() const {
  std::tm parts{};
  ASN1_TIME_to_tm(X509_get0_notAfter(SSL_CTX_get0_certificate(context_.get())), &parts);
  return timegm(&parts);
}

bool Certificate::is_for(const std::string& host) const {
  X509* own = SSL_CTX_get0_certificate(context_.get());
  return X509_check_ip_asc(own, host.c_str(), 0) == 1 ||
         X509_check_host(own, host.data(), host.size(), 0, nullptr) == 1;
}

std::string Certificate::first_name() const {
  const Owned<GENERAL_NAMES, GENERAL_NAMES_free> names(static_cast<GENERAL_NAMES*>(
      X509_get_ext_d2i(SSL_CTX_get0_certificate(context_.get()), NID_subject_alt_name, nullptr, nullptr)));
  for (int i = 0; i < sk_GENERAL_NAME_num(names.get()); ++i) {
    const GENERAL_NAME* name = sk_GENERAL_NAME_value(names.get(), i);
    if (name->type != GEN_DNS) continue;
    const std::string_view text(reinterpret_cast<const char*>(ASN1_STRING_get0_data(name->d.dNSName)),
                                static_cast<std::size_t>(ASN1_STRING_length(name->d.dNSName)));
    if (text.find('*') == std::string_view::npos) return fold(printable(text));
  }
  return "";
}

TlsSession::TlsSession(const Certificate& certificate, std::string& wire)
    : ends_{.out = &wire}, ssl_(SSL_new(certificate.context_.get())) {
  BIO* bio = ssl_ != nullptr ? BIO_new(in_memory()) : nullptr;
  if (bio == nullptr) {
    SSL_free(ssl_);
    throw std::bad_alloc();
  }
  BIO_set_data(bio, &ends_);
  BIO_set_init(bio, 1);
  SSL_set_bio(ssl_, bio, bio);
  SSL_set_accept_state(ssl_);
}

TlsSession::~TlsSession() { SSL_free(ssl_); }

bool TlsSession::decrypt(std::string_view received, std::string& clear) {
  ends_.in = received;
  std::array<char, SSL3_RT_MAX_PLAIN_LENGTH> record;
  while (!ends_.in.empty()) {
    const int size = SSL_read(ssl_, record.data(), static_cast<int>(record.size()));
    if (size > 0) {
      clear.append(record.data(), static_cast<std::size_t>(size));
    } else if (!SSL_want_read(ssl_) || (SSL_get_shutdown(ssl_) & SSL_RECEIVED_SHUTDOWN) != 0 || !ends_.in.empty()) {
      ERR_clear_error();
      ends_.in = {};
      return false;
    }
  }
  return true;
}

bool TlsSession::encrypt(std::string_view clear) {
  std::size_t written = 0;
  if (SSL_write_ex(ssl_, clear.data(), clear.size(), &written) == 1) return true;
  ERR_clear_error();
  return false;
}

void TlsSession::say_goodbye() {
  if (SSL_is_init_finished(ssl_) == 1) SSL_shutdown(ssl_);
  ERR_clear_error();
}

}  // namespace starshell
