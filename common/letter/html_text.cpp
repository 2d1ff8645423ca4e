#include "letter/html_text.hpp"

#include <libxml/HTMLparser.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "common/text.hpp"
#include "letter/lines.hpp"

namespace starshell::letter {
namespace {

std::string_view chars_of(const xmlChar* text) { return text == nullptr ? "" : reinterpret_cast<const char*>(text); }

bool is_listed(std::string_view word, std::string_view list) { return std::ranges::count(split(list), word) > 0; }

bool is_html_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

std::string attribute(const xmlNode& element, std::string_view name) {
  for (const xmlAttr* each = element.properties; each != nullptr; each = each->next) {
    if (chars_of(each->name) == name && each->children != nullptr)
      return lower_ascii(chars_of(each->children->content));
  }
  return "";
}

// Webmail puts prefixes such as "x_" before the classes and ids that pass through it.
bool is_labelled(const xmlNode& element, std::string_view labels) {
  const std::string own = attribute(element, "class") + ' ' + attribute(element, "id");
  return std::ranges::any_of(split(own), [&](std::string_view word) {
    return std::ranges::any_of(split(labels), [&](std::string_view label) { return word.ends_with(label); });
  });
}

bool holds_blockquote(const xmlNode& element, int depth = 3) {
  for (const xmlNode* child = element.children; child != nullptr && depth > 0; child = child->next) {
    if (chars_of(child->name) == "blockquote" || holds_blockquote(*child, depth - 1)) return true;
  }
  return false;
}

// Where a client's own wrapper holds a blockquote, answers may be written between the pieces of it.
bool is_quotation(const xmlNode& element) {
  return chars_of(element.name) == "blockquote" ||
         (is_labelled(element, "gmail_quote yahoo_quoted protonmail_quote zmail_extra olk_src_body_section") &&
          !holds_blockquote(element));
}

// libxml2 compares each attribute of a tag with all those before it.
constexpr int most_attributes = 500;

bool has_crowded_tag(std::string_view html) {
  for (auto at = html.find('<'); at < html.size(); at = html.find('<', at)) {
    if (html.substr(at++).starts_with("<!")) continue;
    for (int gaps = 0; at < html.size() && html[at] != '>'; ++at) {
      if (html[at - 1] == '=' && (html[at] == '"' || html[at] == '\'')) {
        at = std::min(html.find(html[at], at + 1), html.size());
        ++gaps;
      } else if (is_html_space(html[at]) && !is_html_space(html[at - 1])) {
        ++gaps;
      }
      if (gaps > 2 * most_attributes) return true;
    }
  }
  return false;
}

class Typesetter {
 public:
  struct Setting {
    int depth = 0;
    bool quoted = false;
    bool keeps_breaks = false;
  };

  // False if the elements are nested too deep.
  bool set(const xmlNode* first, Setting setting) {
    if (setting.depth > max_html_nesting) return false;
    for (const xmlNode* node = first; node != nullptr; node = node->next) {
      if (node->type == XML_TEXT_NODE) add(chars_of(node->content), setting);
      if (node->type == XML_ELEMENT_NODE && !set_element(*node, setting)) return false;
    }
    return true;
  }

  std::string finish() {
    end_block();
    return std::move(text_);
  }

 private:
  bool set_element(const xmlNode& element, Setting setting) {
    const auto name = chars_of(element.name);
    std::string style = attribute(element, "style");
    std::erase(style, ' ');
    if (is_listed(name, "title script style template") || style.find("display:none") != std::string::npos) return true;
    if (name == "br") end_line();
    const bool block = is_listed(name,
                                 "address article blockquote dd div dl dt h1 h2 h3 h4 h5 h6 hr li ol p pre "
                                 "section table tr ul") ||
                       is_quotation(element);
    if (block) end_block();
    if (is_listed(name, "td th")) add(" ", setting);
    // Outlook's quotation is whatever follows this element.
    if (is_labelled(element, "divrplyfwdmsg") && !setting.quoted) text_ += "-----Original Message-----\n";

    ++setting.depth;
    setting.quoted = setting.quoted || is_quotation(element);
    setting.keeps_breaks = setting.keeps_breaks || name == "pre" || style.find("white-space:pre") != std::string::npos;
    if (!set(element.children, setting)) return false;
    if (block) end_block();
    return true;
  }

  void add(std::string_view words, Setting setting) {
    for (const char c : words) {
      if (c == '\n' && setting.keeps_breaks) {
        end_line();
      } else if (!is_html_space(c)) {
        if (line_.empty() && setting.quoted) line_ = "> ";
        line_ += c;
      } else if (!line_.empty() && line_.back() != ' ') {
        line_ += ' ';
      }
    }
  }

  void end_line() {
    text_.append(trim(line_)) += '\n';
    line_.clear();
  }

  void end_block() {
    if (!line_.empty()) end_line();
  }

  std::string text_;
  std::string line_;
};

}  // namespace

OrRefusal<std::string> text_of_html(std::string_view html) {
  if (has_crowded_tag(html))
    return refuse("A tag in its HTML has over {} attributes. Send it as plain text.", most_attributes);
  static std::once_flag started;
  std::call_once(started, xmlInitParser);
  constexpr int options =
      HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC;
  const std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)> page(
      htmlReadMemory(html.data(), static_cast<int>(html.size()), nullptr, "UTF-8", options), xmlFreeDoc);
  Typesetter typesetter;
  if (page != nullptr && !typesetter.set(page->children, {})) {
    return refuse("Its HTML is nested more than {} deep. Send it as plain text.", max_html_nesting);
  }
  return typesetter.finish();
}

}  // namespace starshell::letter
