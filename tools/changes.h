// The report of a load or a reload, grouped so that a crowd takes no more rows than one character.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "greenroom/greenroom.h"

namespace greenroom::tools {

class ChangeSummary {
public:
    void add(const std::string& who, const gr_change& change);
    /// One for each thing that happened, with those it happened to.
    std::string rows() const;

private:
    struct Group {
        std::string what;
        std::vector<std::string> who;
        gr_entity latest{};
    };

    std::vector<Group> groups_;
    std::unordered_map<std::string, size_t> positions_;
};

}  // namespace greenroom::tools
