// Changes that mostly leave an input well formed, so that it gets past the syntax to the code that gives it meaning.
#pragma once

#include "fuzzing/target.hpp"

namespace google::protobuf {
class Message;
}

namespace starshell::fuzz {

// Changes a number, a word, a quoted string or a line; or, one time in three, any bytes.
void mutate_text(std::string& text, const Chance& chance);

// Sets, clears, repeats or changes one field, at any depth.
void mutate_message(google::protobuf::Message& message, const Chance& chance);

}  // namespace starshell::fuzz
