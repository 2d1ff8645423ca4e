// Every list here is in folded form: lower case, with no accents.
#include "letter/phrases.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "letter/lines.hpp"
#include "letter/writing.hpp"

namespace starshell::letter {
namespace {

constexpr std::string_view numerals = "0123456789";

bool holds_any(std::string_view text, std::string_view phrases) {
  return std::ranges::any_of(split(phrases, "|"), [&](auto phrase) { return text.find(phrase) != text.npos; });
}

// With one of the phrases as whole words.
bool opens_with(std::string_view text, std::string_view phrases) {
  return std::ranges::any_of(split(phrases, "|"), [&](std::string_view phrase) {
    if (!text.starts_with(phrase)) return false;
    return text.size() == phrase.size() || std::string_view(" ,.!:;-").find(text[phrase.size()]) != text.npos;
  });
}

std::string_view undecorated(std::string_view line) {
  constexpr std::string_view decoration = " -_=*<>()[]~:";
  line.remove_prefix(std::min(line.find_first_not_of(decoration), line.size()));
  return line.substr(0, line.find_last_not_of(decoration) + 1);
}

// What stands before the colon of a line such as "Sent: Monday".
std::string_view label_of(std::string_view line) {
  const auto colon = line.find(':');
  const auto label = colon == std::string_view::npos ? "" : undecorated(line.substr(0, colon));
  return label.size() <= 60 && split(label).size() <= 2 && label.find_first_of(numerals) == label.npos ? label : "";
}

bool is_forward_rule(std::string_view line) {
  return is_among(undecorated(line),
                  "forwarded message|begin forwarded message|weitergeleitete nachricht|anfang der weitergeleiteten "
                  "nachricht|message transfere|debut du message reexpedie|debut du message transfere|mensaje "
                  "reenviado|inicio del mensaje reenviado|messaggio inoltrato|inizio messaggio inoltrato|doorgestuurd "
                  "bericht|begin doorgestuurd bericht|mensagem encaminhada|vidarebefordrat meddelande|"
                  "пересылаемое сообщение|пересланное сообщение");
}

// A year or a time of day.
bool holds_date(std::string_view line) {
  for (auto at = line.find_first_of(numerals); at != std::string_view::npos;) {
    const auto end = std::min(line.find_first_not_of(numerals, at), line.size());
    if (end - at == 4 || (end + 2 < line.size() && line[end] == ':' && numerals.find(line[end + 1]) != line.npos)) {
      return true;
    }
    at = line.find_first_of(numerals, end);
  }
  return false;
}

}  // namespace

bool is_among(std::string_view text, std::string_view choices) {
  return std::ranges::count(split(choices, "|"), text) > 0;
}

// Finnish mail marks a reply with "VS", which is a forward in Danish and Norwegian, so that is not here.
bool is_forward_subject(std::string_view subject) {
  std::string folded = fold(subject);
  if (folded.starts_with('[') && !folded.starts_with("[fw")) folded.erase(0, folded.find(']') + 1);
  return is_among(label_of(folded), "fw|fwd|wg|tr|rv|enc|i|doorst|vb|vl|pd|ilt|пересл|转发|轉寄|転送");
}

bool is_absence_subject(std::string_view subject) {
  const std::string folded = fold(subject);
  return folded.starts_with("auto:") ||
         opens_with(undecorated(folded),
                    "automatic reply|auto reply|auto-reply|autoreply|auto response|auto-response|out of office|out of "
                    "the office|automatische antwort|abwesenheitsnotiz|reponse automatique|respuesta automatica|"
                    "risposta automatica|resposta automatica|automatisch antwoord|autosvar|automatiskt svar|automatisk "
                    "svar|odpowiedz automatyczna|автоматическии ответ|自动回复|自動応答");
}

bool announces_forward(std::string_view text) {
  for (const auto line : lines_in(text)) {
    if (line.find(opening_marker) != std::string_view::npos) break;
    if (is_forward_rule(fold(line))) return true;
  }
  return false;
}

bool is_quotation_rule(std::string_view line) {
  return is_forward_rule(line) ||
         is_among(
             undecorated(line),
             "original message|original|reply message|ursprungliche nachricht|originalnachricht|original-nachricht|"
             "message d'origine|message original|mensaje original|messaggio originale|oorspronkelijk bericht|"
             "mensagem original|ursprungligt meddelande|originalmeddelande|oprindelig meddelelse|opprinnelig "
             "melding|alkuperainen viesti|oryginalna wiadomosc|wiadomosc oryginalna|исходное сообщение|原始邮件|"
             "元のメッセージ");
}

bool begins_header_block(std::span<const std::string> lines) {
  const auto label = label_of(lines.front());
  if (label.empty()) return false;
  const auto next = lines.subspan(1, std::min<std::size_t>(lines.size() - 1, 3));
  const auto labelled = std::ranges::count_if(next, [](const std::string& line) { return !label_of(line).empty(); });
  if (is_among(label, "from|von|de|da|van|fra|fran|od|lahettaja|felado|kimden|от|від|απο|发件人|寄件者|差出人")) {
    return labelled >= 1;
  }
  return labelled == 3 && lines.front().find('@') != std::string::npos;
}

bool is_attribution(std::string_view line, bool before_marks) {
  const bool wrote = holds_any(line,
                               "wrote|writes|quoting|schrieb|ecrit|escribio|scritto|schreef|escreveu|skrev|kirjoitti|"
                               "napisal|pisze|napsal|irta|yazdi|написал|пишет|εγραψε|写道|寫道|書きました");
  const bool address = line.find('@') != std::string_view::npos;
  const bool dated = holds_date(line);
  if (!line.ends_with(':')) return before_marks && address && dated;
  return before_marks ? wrote || address || dated : (wrote && (address || dated)) || (address && dated);
}

bool is_device_line(std::string_view line) {
  line = undecorated(line);
  if (line.size() > 120 || line.find(" else ") != std::string_view::npos) return false;
  return opens_with(line,
                    "sent from|sent via|sent with|sent by|sent using|from my iphone|get outlook|get [outlook|get "
                    "bluemail|yahoo mail|envoye de|envoye depuis|envoye a partir|obtenir outlook|gesendet von|gesendet "
                    "mit|enviado desde|enviado de|enviado do|inviato da|inviato dal|verzonden met|verzonden vanaf|"
                    "verstuurd vanaf|skickat fran|sendt fra|wyslane z|отправлено с|отправлено из") ||
         (opens_with(line, "von meinem|diese nachricht wurde") && holds_any(line, "gesendet")) ||
         holds_any(line, "從我的 iphone|发自我的|iphoneから");
}

bool is_greeting(std::string_view line) {
  return opens_with(line,
                    "hi|hello|hey|hiya|dear|greetings|good morning|good afternoon|good evening|morning|evening|hallo|"
                    "liebe|lieber|guten|moin|bonjour|bonsoir|salut|hola|ciao|hej|hoi|ola|привет");
}

bool is_sign_off(std::string_view line) {
  return split(line).size() <= 5 && line.find_first_of(numerals) == std::string_view::npos && !line.ends_with(':') &&
         opens_with(line,
                    "thanks|thank you|many thanks|thx|cheers|regards|best|kind regards|warm regards|with best|all the "
                    "best|yours|sincerely|love|take care|good luck|see you|bye|talk soon|speak soon|over to you|gruss|"
                    "grusse|viele grusse|liebe grusse|beste grusse|mit freundlichen|mfg|danke|cordialement|bien "
                    "cordialement|amicalement|merci|a bientot|saludos|un saludo|gracias|saluti|grazie|groeten|met "
                    "vriendelijke|mvh|pozdrawiam|с уважением");
}

bool begins_legal_footer(std::string_view line) {
  return opens_with(undecorated(line),
                    "disclaimer|confidential|confidentiality|legal notice|important notice|privileged|this e-mail|this "
                    "email|this message|this communication|this transmission|the information contained|the information "
                    "in this|the content of this|the contents of this|if you are not the intended|please consider the "
                    "environment|diese e-mail|ce message|ce courriel|este mensaje|este correo");
}

}  // namespace starshell::letter
