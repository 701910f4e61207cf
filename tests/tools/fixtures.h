// What the tests of the command share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "tools/workshop.h"

namespace greenroom::tools {

using Json = nlohmann::json;

/// Begins a line of bash that has a command in the background. `await WORDS FILE` returns once the
/// words are in the file, and gives up if that command has ended.
inline const std::string kAwait =
    "await() { until grep -qs -- \"$1\" \"$2\"; do kill -0 $! || exit 9; sleep 0.02; done; }; ";

inline std::vector<Json> records_in(const std::string& text) {
    std::vector<Json> records;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) records.push_back(Json::parse(line));
    return records;
}

class Command : public testing::Test, protected Workshop {
protected:
    std::string output_of(const std::string& line) const {
        const Outcome outcome = run(line);
        EXPECT_EQ(outcome.status, 0) << line;
        EXPECT_EQ(outcome.err, "") << line;
        return outcome.out;
    }

    std::string complaint_of(const std::string& line, int status = 1) const {
        const Outcome outcome = run(line);
        EXPECT_EQ(outcome.status, status) << line;
        return outcome.err;
    }
};

class Pond : public Command {
protected:
    void SetUp() override { output_of("greenroom new pond"); }
};

}  // namespace greenroom::tools
