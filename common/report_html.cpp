// A turn report as HTML for mail. It sets no colour of text or page, only translucent tints, so it suits dark mode.
#include <fmt/core.h>

#include "common/report_outline.hpp"
#include "common/text.hpp"
#include "common/turn_report.hpp"

namespace starshell {
namespace {

constexpr std::string_view grey_tint = "rgba(128,128,128,0.18)";
constexpr std::string_view amber_rule = "#d99a1c";

std::string element(std::string_view tag, std::string_view style, std::string_view html) {
  return fmt::format("<{0} style=\"{1}\">{2}</{0}>\n", tag, style, html);
}

std::string entry_html(const ReportOutline::Entry& entry) {
  using enum ReportOutline::Entry::Form;
  const std::string lead = html_escaped(entry.lead);
  std::string body = html_escaped(entry.text);
  for (const auto& note : entry.notes) body += "\n" + element("div", "font-size:13px;opacity:0.75", html_escaped(note));
  const auto ruled = [&](std::string_view colour, std::string_view more = "") {
    return element("div", fmt::format("margin:4px 0;padding-left:8px;border-left:3px solid {}{}", colour, more), body);
  };
  switch (entry.form) {
    case prose: break;
    case link: return element("p", "margin:8px 0", fmt::format("<a href=\"{0}\">{0}</a>", html_escaped(entry.text)));
    case subheading: return element("div", "margin:10px 0 4px;font-weight:bold", body);
    case event: return ruled(grey_tint);
    case alarm: return ruled(amber_rule);
    case talk: return ruled("#4a90d9", ";font-style:italic");
    case fact: return element("div", "margin:2px 0", fmt::format("<b>{}:</b> {}", lead, body));
    case piece:
      return element(
          "table", "border-collapse:collapse;margin:2px 0;font:inherit;color:inherit",
          "<tr>" +
              element("td", "width:36px;padding:0 8px 0 0;text-align:right;vertical-align:top;white-space:nowrap",
                      fmt::format("{}<b>{}</b>", entry.ready ? "* " : "", lead)) +
              element("td", "padding:0", body) + "</tr>");
    case order:
      return element("div",
                     fmt::format("margin:12px 0 3px;padding:6px 8px;border-radius:4px;background:{};"
                                 "font-family:Menlo,Consolas,monospace",
                                 grey_tint),
                     lead) +
             element("div", "font-size:14px", body);
  }
  return element("p", "margin:8px 0", body);
}

std::string sections_html(const std::vector<ReportOutline::Section>& sections) {
  std::string html;
  for (const auto& section : sections) {
    if (!section.title.empty()) {
      html += element(
          "h2", "margin:20px 0 6px;padding-bottom:2px;font-size:16px;border-bottom:1px solid rgba(128,128,128,0.5)",
          html_escaped(section.title));
    }
    for (const auto& entry : section.entries) html += entry_html(entry);
  }
  return html;
}

}  // namespace

std::string html_escaped(std::string_view text) {
  std::string html;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '"': html += "&quot;"; break;
      case '\'': html += "&#39;"; break;
      default: html += c;
    }
  }
  return html;
}

std::string report_html(const wire::TurnReport& report, std::string_view map_address) {
  return outline_html(outline_of(report), map_address);
}

std::string outline_html(const ReportOutline& outline, std::string_view map_address) {
  std::string html = element("h1", "margin:0 0 8px;font-size:18px", html_escaped(outline.title));
  std::string call;
  for (const auto& line : outline.call) call += element("div", "margin:2px 0", html_escaped(line));
  html +=
      element("div",
              fmt::format("margin:0 0 12px;padding:6px 10px;border-left:4px solid {};background:rgba(217,154,28,0.16)",
                          amber_rule),
              call);
  html += sections_html(outline.opening);
  if (!map_address.empty()) {
    html += fmt::format(
        "<img src=\"{}\" alt=\"The map, as you know it\" width=\"640\" "
        "style=\"display:block;width:100%;height:auto;margin-top:12px;border-radius:4px\">\n",
        html_escaped(map_address));
  }
  html += sections_html(outline.sections);
  return element("div",
                 "max-width:640px;font-family:-apple-system,Roboto,Helvetica,Arial,sans-serif;font-size:15px;"
                 "line-height:1.4;overflow-wrap:anywhere",
                 "\n" + html);
}

}  // namespace starshell
