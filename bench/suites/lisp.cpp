#include "suites/lisp.h"

#include <algorithm>
#include <cctype>

namespace bench::suites {

Form Form::read(const File& file) {
    constexpr size_t kDeepest = 200;
    const std::string& text = file.text;
    std::vector<Form> open;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == ';') {
            at = std::min(text.find('\n', at), text.size());
        } else if (text[at] == '(') {
            if (open.size() == kDeepest) file.refuse(at, "this is nested too deeply");
            open.push_back({&file, at});
        } else if (text[at] == ')' && !open.empty()) {
            Form closed = std::move(open.back());
            open.pop_back();
            if (open.empty()) return closed;
            open.back().items.push_back(std::move(closed));
        } else if (!std::isspace(static_cast<unsigned char>(text[at]))) {
            if (open.empty()) file.refuse(at, "expected '('");
            const size_t end = std::min(text.find_first_of("(); \t\r\n", at), text.size());
            Form word{&file, at};
            for (; at < end; ++at)
                word.word += static_cast<char>(std::tolower(static_cast<unsigned char>(text[at])));
            open.back().items.push_back(std::move(word));
            --at;
        }
    }
    open.empty() ? file.refuse(0, "it is empty")
                 : file.refuse(open.back().offset, "this bracket is never closed");
    return {};
}

const Form& Form::operator[](size_t index) const {
    if (index >= items.size()) refuse("a list is wanted here, and a longer one");
    return items[index];
}

std::span<const Form> Form::section(std::string_view start) const {
    const auto found = std::ranges::find(items, start, &Form::head);
    return found == items.end() ? std::span<const Form>() : found->tail();
}

std::vector<TypedName> typed_names(std::span<const Form> forms) {
    std::vector<TypedName> names;
    size_t typed = 0;
    for (size_t i = 0; i < forms.size(); ++i) {
        if (forms[i].word.empty()) forms[i].refuse("expected a name");
        if (forms[i].word != "-") {
            names.push_back({&forms[i]});
            continue;
        }
        if (++i == forms.size() || forms[i].word.empty()) forms[i - 1].refuse("expected one type");
        for (; typed < names.size(); ++typed) names[typed].type = forms[i].word;
    }
    return names;
}

}  // namespace bench::suites
