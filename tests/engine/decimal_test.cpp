#include "base/decimal.h"

#include <gtest/gtest.h>

#include <random>
#include <string>

namespace {

TEST(Decimals, AreReadAsTheStandardLibraryWouldReadThem) {
    std::mt19937 random(1);
    const std::string_view scraps = "00123456789..eE-+";
    for (int i = 0; i < 20000; ++i) {
        std::string text;
        for (size_t left = random() % 12; left > 0; --left)
            text += scraps[random() % scraps.size()];
        double ours = 7;
        double theirs = 7;
        const auto read = gr::read_decimal(text.data(), text.data() + text.size(), ours);
        const auto expected = std::from_chars(text.data(), text.data() + text.size(), theirs);
        ASSERT_EQ(read.ec, expected.ec) << text;
        ASSERT_EQ(read.ptr - text.data(), expected.ptr - text.data()) << text;
        ASSERT_EQ(ours, theirs) << text;
    }
}

}  // namespace
