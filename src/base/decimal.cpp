#include "base/decimal.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>

namespace gr {
namespace {

// Far past any double, however many digits come before it.
constexpr int64_t kLargestExponent = int64_t{1} << 40;

const char* skip_digits(const char* at, const char* last) {
    return std::find_if(at, last, [](char c) { return c < '0' || c > '9'; });
}

// Moves `at` past it, if there is one.
int64_t read_exponent(const char*& at, const char* last) {
    if (last - at < 2 || (*at != 'e' && *at != 'E')) return 0;
    const bool is_negative = at[1] == '-';
    const char* digits = at + 1 + (is_negative || at[1] == '+');
    const char* end = skip_digits(digits, last);
    int64_t exponent = 0;
    for (const char* digit = digits; digit != end; ++digit)
        exponent = std::min(exponent * 10 + (*digit - '0'), kLargestExponent);
    if (end != digits) at = end;
    return is_negative ? -exponent : exponent;
}

}  // namespace

// strtod is given no point, which is all that a locale could change.
std::from_chars_result read_decimal(const char* first, const char* last, double& number) {
    const bool is_negative = first != last && *first == '-';
    const char* at = skip_digits(first + is_negative, last);
    std::string digits(first + is_negative, at);
    int64_t exponent = 0;
    if (at != last && *at == '.') {
        const char* fraction = at + 1;
        at = skip_digits(fraction, last);
        digits.append(fraction, at);
        exponent = fraction - at;
    }
    if (digits.empty()) return {first, std::errc::invalid_argument};
    exponent += read_exponent(at, last);
    const bool is_zero = digits.find_first_not_of('0') == std::string::npos;
    const double size = std::strtod((digits + 'e' + std::to_string(exponent)).c_str(), nullptr);
    if (std::isinf(size) || (size == 0 && !is_zero)) return {at, std::errc::result_out_of_range};
    number = is_negative ? -size : size;
    return {at, std::errc()};
}

}  // namespace gr
