#include "lines/catalogue.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "gettext/plurals.h"
#include "gettext/templates.h"
#include "narrator.h"

namespace greenroom::lines {
namespace {

using gr::gettext::Catalogue;
using gr::gettext::Message;

constexpr const char* kBraces = "python-brace-format";

struct Plurals {
    std::string_view languages;
    std::string_view rule;
};

// For any other, a translator's editor fills it in.
constexpr Plurals kPlurals[] = {
    {" id ja ko ms th vi zh ", "nplurals=1; plural=0;"},
    {" fr pt_BR ", "nplurals=2; plural=(n > 1);"},
    {" bg ca da de el en eo es et fi he hu it nb nl nn no pt sv tr ",
     "nplurals=2; plural=(n != 1);"},
    {" be hr ru sr uk ",
     "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) "
     "? 1 : 2);"},
    {" pl ",
     "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"},
    {" cs sk ", "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"},
    {" ro ", "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);"},
    {" ar ",
     "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? "
     "4 : 5);"},
};

std::string_view plural_rule_for(std::string code) {
    std::ranges::replace(code, '-', '_');
    const std::string_view language = code;
    for (const std::string_view name :
         {language, language.substr(0, language.find_first_of("_@"))}) {
        for (const Plurals& each : kPlurals) {
            if (each.languages.find(fmt::format(" {} ", name)) != std::string_view::npos)
                return each.rule;
        }
    }
    return "nplurals=INTEGER; plural=EXPRESSION;";
}

std::string po_string(std::string_view text) {
    constexpr std::string_view kEscaped = "\n\t\r\\\"";
    constexpr std::string_view kLetters = "ntr\\\"";
    std::string result = "\"";
    for (const char next : text) {
        const size_t escape = kEscaped.find(next);
        if (escape != std::string_view::npos) result += '\\';
        result += escape == std::string_view::npos ? next : kLetters[escape];
    }
    return result + "\"";
}

class PoWriter {
public:
    void write(const Message& message, const std::vector<std::string>& notes = {},
               const std::vector<std::string>& places = {}) {
        if (!text_.empty()) text_ += '\n';
        for (const std::string& comment : message.comments) text_ += comment + '\n';
        for (const std::string& note : notes) text_ += "#. " + tools::on_one_line(note) + '\n';
        for (const std::string& place : places) text_ += "#: " + tools::on_one_line(place) + '\n';
        if (!message.flags.empty()) text_ += fmt::format("#, {}\n", fmt::join(message.flags, ", "));
        const char* earlier = message.is_obsolete ? "#~| " : "#| ";
        if (message.previous_context) write_field(earlier, "msgctxt", *message.previous_context);
        if (message.previous_source) write_field(earlier, "msgid", *message.previous_source);
        const char* mark = message.is_obsolete ? "#~ " : "";
        if (message.context) write_field(mark, "msgctxt", *message.context);
        write_field(mark, "msgid", message.source);
        if (message.plural_source) write_field(mark, "msgid_plural", *message.plural_source);
        for (size_t i = 0; i < message.forms.size(); ++i)
            write_field(mark, message.plural_source ? fmt::format("msgstr[{}]", i) : "msgstr",
                        message.forms[i]);
    }

    const std::string& text() const { return text_; }

private:
    void write_field(std::string_view mark, std::string_view keyword, std::string_view value) {
        const bool has_lines = value.find('\n') < value.size() - 1;
        text_ += fmt::format("{}{} {}\n", mark, keyword, po_string(has_lines ? "" : value));
        while (has_lines && !value.empty()) {
            const std::string_view line =
                value.substr(0, std::min(value.find('\n'), value.size()) + 1);
            text_ += fmt::format("{}{}\n", mark, po_string(line));
            value.remove_prefix(line.size());
        }
    }

    std::string text_;
};

std::span<const gr_placeholder> placeholders_in(const gr_line& line) {
    return {line.placeholders, line.placeholder_count};
}

std::vector<std::string> notes_on(const ScriptLine& entry) {
    const gr_line& line = *entry.line;
    std::vector<std::string> notes{line.context};
    if (!entry.speakers.empty())
        notes.push_back(fmt::format("Said by {}", fmt::join(entry.speakers, ", ")));
    if (line.kind == GR_LINE_INSERTED) notes.emplace_back("This is put inside another line");
    if (*line.cue != '\0') notes.push_back(fmt::format("After: {}", line.cue));
    if (*line.direction != '\0') notes.push_back(fmt::format("Direction: {}", line.direction));
    bool has_counted = false;
    for (const gr_placeholder& each : placeholders_in(line)) {
        const bool counts = each.is_number && !std::exchange(has_counted, true);
        const std::string_view written = each.written;
        if (counts || written.substr(written.starts_with('?')) != each.name)
            notes.push_back(fmt::format("{{{}}} is {}{}", each.name, each.written,
                                        counts ? ", which chooses the plural" : ""));
    }
    return notes;
}

void mark_fuzzy(Message& message) {
    if (!message.is_fuzzy()) message.flags.insert(message.flags.begin(), "fuzzy");
}

void rename_placeholders(Message& message, std::string_view source) {
    using gr::gettext::Template;
    const Template earlier(message.source);
    const Template later(source);
    for (std::string& form : message.forms) {
        const Template parts(form);
        if (!parts.is_sound) continue;
        form = gr::gettext::as_piece(parts.pieces[0]);
        for (size_t i = 0; i < parts.names.size(); ++i) {
            const auto old = std::ranges::find(earlier.names, parts.names[i]);
            form +=
                fmt::format("{{{}}}{}",
                            old == earlier.names.end() ? parts.names[i]
                                                       : later.names[old - earlier.names.begin()],
                            gr::gettext::as_piece(parts.pieces[i + 1]));
        }
    }
    message.source = source;
}

void fit(Message& message, const gr_line& line, size_t form_count) {
    if (has_same_words(message.source, line.text)) rename_placeholders(message, line.text);
    if (!message.is_blank() && message.source != line.text) {
        if (!message.is_fuzzy() || !message.previous_source)
            message.previous_source = message.source;
        mark_fuzzy(message);
    }
    // The words have been changed back.
    if (message.previous_source == line.text && !message.previous_context)
        std::erase(message.flags, "fuzzy");
    if (!message.is_fuzzy()) message.previous_source = message.previous_context = std::nullopt;
    message.context = line.id;
    message.source = line.text;

    const bool counts = std::ranges::any_of(placeholders_in(line), &gr_placeholder::is_number);
    if (message.is_blank()) {
        message.forms.assign(counts ? form_count : 1, "");
    } else if (counts != message.plural_source.has_value()) {
        for (size_t i = 1; i < message.forms.size(); ++i)
            message.comments.push_back("# A plural was: " + tools::on_one_line(message.forms[i]));
        message.forms.resize(counts ? form_count : 1, std::string(message.forms[0]));
        mark_fuzzy(message);
    }
    message.plural_source = counts ? std::optional(message.source) : std::nullopt;
    std::erase(message.flags, kBraces);
    if (message.source.find_first_of("{}") != std::string::npos)
        message.flags.emplace_back(kBraces);
}

/// Hands out each earlier message once.
class Stock {
public:
    explicit Stock(const Catalogue& earlier)
        : messages_(earlier.messages), is_taken_(messages_.size()) {
        for (size_t i = 0; i < messages_.size(); ++i)
            by_key_.insert({{messages_[i].context.has_value(),
                             messages_[i].context.value_or(messages_[i].source)},
                            i});
    }

    /// The likeliest with that id, or else with no id and those words. It is new if there is none.
    Message take(bool has_id, const std::string& key, std::string_view source) {
        const auto [first, last] = by_key_.equal_range({has_id, key});
        const auto best = std::max_element(first, last, [&](const auto& one, const auto& other) {
            return fitness(messages_[one.second], source) <
                   fitness(messages_[other.second], source);
        });
        if (best == last) return {.source = std::string(source), .forms = {""}};
        is_taken_[best->second] = true;
        Message message = messages_[best->second];
        message.is_obsolete = false;
        return message;
    }

    /// The rest, but for those that nobody has put any work into.
    std::vector<Message> leftovers() const {
        std::vector<Message> rest;
        for (size_t i = 0; i < messages_.size(); ++i) {
            if (!is_taken_[i] && (!messages_[i].is_blank() || !messages_[i].comments.empty()))
                rest.push_back(messages_[i]);
        }
        return rest;
    }

private:
    static std::tuple<bool, bool, bool> fitness(const Message& message, std::string_view source) {
        return {!message.is_blank(), message.source == source, !message.is_obsolete};
    }

    const std::vector<Message>& messages_;
    std::vector<bool> is_taken_;
    std::multimap<std::pair<bool, std::string>, size_t> by_key_;
};

}  // namespace

Catalogue read_catalogue(const std::string& path, std::string_view bytes) {
    Catalogue catalogue = gr::gettext::read_po(bytes);
    if (catalogue.problem.empty()) return catalogue;
    throw tools::Refusal(fmt::format("{}:{}", path, catalogue.problem_line), catalogue.problem);
}

// It has no dates, so that the same scripts always give the same file.
Catalogue new_catalogue(std::string_view project, std::string_view language) {
    const std::string header = fmt::format(
        "Project-Id-Version: {}\nPO-Revision-Date: \nLast-Translator: \nLanguage-Team: \nLanguage: "
        "{}\n"
        "MIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: "
        "8bit\n"
        "Plural-Forms: {}\n",
        tools::on_one_line(project), language, plural_rule_for(std::string(language)));
    return {{Message{.forms = {header}}}};
}

std::string merged(const Catalogue& earlier, const std::vector<ScriptLine>& lines,
                   const std::set<std::string>& names) {
    const auto plurals = gr::gettext::PluralRule::read(earlier.field("Plural-Forms"));
    Stock stock(earlier);
    PoWriter writer;
    writer.write(stock.take(false, "", ""));
    for (const ScriptLine& entry : lines) {
        Message message = stock.take(true, entry.line->id, entry.line->text);
        fit(message, *entry.line, plurals ? plurals->form_count() : 2);
        writer.write(message, notes_on(entry), entry.places);
    }
    for (const std::string& name : names)
        writer.write(stock.take(false, name, name), {"A name, for when it is put inside a line"});
    // One with no id may have been added for a name that only the game knows.
    std::vector<Message> rest = stock.leftovers();
    for (Message& message : rest) message.is_obsolete |= message.context.has_value();
    std::ranges::stable_sort(rest, {}, &Message::is_obsolete);
    for (const Message& message : rest) writer.write(message);
    return writer.text();
}

}  // namespace greenroom::lines
