// A notice in the form that each service takes, such that a title can mention nobody and format nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace starshell::webhook {

enum class Service { discord, slack, ntfy };

struct Message {
  std::vector<std::string> headers;
  std::string body;
};

// "TITLE: NEWS LINK". Only the title may come from a user.
Message message_for(Service service, std::string_view title, std::string_view news, const std::string& link);

}  // namespace starshell::webhook
