// The head of an HTTP request, as far as the page or the upgrade that answers it and the address that it is counted to.
#include <array>

#include "engine/invariant.hpp"
#include "fuzzing/mutation.hpp"
#include "net/frames.hpp"
#include "net/peer.hpp"
#include "net/site.hpp"

namespace starshell::fuzz {
namespace {

void check_forwarding(std::string_view header) {
  const std::array proxies{Subnet::read("10.0.0.0/8").value()};
  const Peer stranger = Peer::read("192.0.2.1").value();
  ensure(forwarded_from(stranger, header, proxies) == stranger, "a stranger's header was believed");
  const Peer proxy = Peer::read("10.0.0.1").value();
  ensure(forwarded_from(proxy, fmt::format("{},192.0.2.1", header), proxies) == stranger,
         "what came before the proxy's own word was believed");
  const Peer found = forwarded_from(proxy, header, proxies);
  ensure(Peer::read(found.text()) == found, "an address does not read as it is written");
}

void check_page(const Head& head) {
  static Site site = Site::built_in();
  PageRequest request{
      .target = head.target, .accept_encoding = head.accept_encoding, .if_none_match = head.if_none_match};
  const std::string whole = site.answer(request);
  request.with_body = false;
  const std::string headers = site.answer(request);
  ensure(whole.starts_with(headers) && headers.find("\r\n\r\n") == headers.size() - 4, "HEAD and GET disagree");
  ensure(whole.starts_with("HTTP/1.1 304 ")
             ? whole == headers
             : headers.find(fmt::format("\nContent-Length: {}\r", whole.size() - headers.size())) != std::string::npos,
         "a page is not as long as it says");
}

bool read_http(std::string_view input) {
  const Head head = read_head(input);
  if (head.kind == Head::Kind::unfinished) ensure(input.size() <= longest_head, "a head may grow past its limit");
  if (head.kind == Head::Kind::unfinished || head.kind == Head::Kind::malformed) return false;
  const auto own_bytes = input.substr(0, head.size);
  ensure(head.size <= longest_head && own_bytes.ends_with("\r\n\r\n"), "a head does not end where it should");
  ensure(read_head(own_bytes).kind == head.kind, "what follows a head has changed it");
  check_forwarding(head.forwarded_for);
  check_page(head);
  if (head.kind != Head::Kind::upgrade) return true;

  static FrameReader reader;
  std::string reply;
  const bool upgraded = reader.shake_hands(own_bytes, reply);
  ensure(reply.starts_with(upgraded ? "HTTP/1.1 101 " : "HTTP/1.1 4"), "an upgrade has the wrong answer");
  return upgraded;
}

Texts http_seeds() {
  return {"GET / HTTP/1.1\r\nHost: games.example.org\r\nAccept-Encoding: br, gzip;q=0.8\r\n\r\n",
          "HEAD /assets/app.js?v=2 HTTP/1.0\r\nIf-None-Match: W/\"1f-2e\"\r\nAccept-Encoding: gzip; q=0\r\n\r\n",
          "POST /g/abc/def HTTP/1.1\r\nContent-Length: 0\r\nX-Forwarded-For: [2001:db8::1]:4711, 10.1.2.3\r\n\r\n",
          "GET /g/7kq2m0c9xw4d HTTP/1.1\r\nHost: x\r\nConnection: keep-alive, Upgrade\r\nUpgrade: websocket\r\n"
          "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
          "X-Forwarded-For: 198.51.100.7:80\r\nx-forwarded-for: ::ffff:10.0.0.2\r\n\r\n"};
}

Texts http_dictionary() {
  Texts words = words_in(http_seeds());
  words.insert(words.end(), {"\r\n", "\r\n ", "Transfer-Encoding: chunked\r\n", "../", "%2e", "index.html",
                             "Sec-WebSocket-Extensions: permessage-deflate\r\n"});
  return words;
}

}  // namespace

const Target http_target{"http", read_http, http_seeds, http_dictionary, mutate_text};

}  // namespace starshell::fuzz
