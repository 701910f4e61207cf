#include "soccer/pitch/message.h"

#include <fmt/core.h>

#include <charconv>

namespace greenroom::soccer::simulator {

Message& Message::operator<<(int64_t number) {
    const char* end = std::to_chars(text_.data() + size_, text_.data() + text_.size(), number).ptr;
    size_ = end - text_.data();
    return *this;
}

Message& Message::operator<<(double number) {
    // Nearly every number has been quantised to three decimals or fewer.
    const double size = std::abs(number);
    const double thousandths = std::rint(size * 1000);
    const bool is_short = size < 1000 ? std::abs(size * 1000 - thousandths) <= size * 1e-9
                                      : size < 1e6 && size == std::rint(size);
    if (!is_short) return *this << std::string_view(fmt::format("{:g}", number));

    if (std::signbit(number)) *this << '-';
    const auto digits = static_cast<int64_t>(thousandths);
    *this << digits / 1000;
    if (digits % 1000 != 0) *this << '.';
    for (int64_t rest = digits % 1000; rest != 0; rest = rest % 100 * 10)
        *this << static_cast<char>('0' + rest / 100);
    return *this;
}

std::string Message::text() const {
    std::string copy;
    copy.reserve(size_ + 1);
    copy.append(text_.data(), size_);
    return copy;
}

}  // namespace greenroom::soccer::simulator
