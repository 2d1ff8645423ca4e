// What the server answers to plain HTTP: the browser client's files, or a page of text.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/refusal.hpp"

namespace starshell {

struct PageRequest {
  std::string_view target;
  bool with_body = true;  // not for HEAD
  std::string_view accept_encoding;
  std::string_view if_none_match;
};

// "/" or "/g/<game>". The game in the path is for proxies to route by; the host goes by the request.
bool is_front_door(std::string_view target);

// A whole HTTP response, after which the connection is closed.
std::string text_page(std::string_view status, std::string_view text, bool with_body = true);

std::string metrics_page(std::string_view text, bool with_body);

class Site {
 public:
  // The browser client that was compiled in, if any was.
  static Site built_in();
  // The files of a folder as they are now. Nothing is read later, so no request can name a path.
  static OrRefusal<Site> from_folder(const std::string& folder);

  bool has_client() const { return files_.contains("index.html"); }
  std::string answer(const PageRequest& request);

 private:
  struct File {
    std::string_view type;
    std::string_view plain;
    // Made when they are first asked for.
    std::string gzipped;
    std::string tag;  // for ETag
  };

  std::vector<std::shared_ptr<const std::string>> read_from_disk_;
  std::map<std::string, File, std::less<>> files_;
};

}  // namespace starshell
