#pragma once

#include <optional>
#include <string>

#include "greenroom/tour.h"

namespace greenroom::tools {

/// Whatever finds a cast's minds somewhere else to think. The playground has none, nor a broker.
class Agency {
public:
    Agency() = default;
    Agency(const Agency&) = delete;
    Agency& operator=(const Agency&) = delete;
    virtual ~Agency() = default;

    /// For as many as were asked for, or until Ctrl-C.
    virtual void wait_for_workers(const gr_program* program) = 0;
    /// Does nothing for one that is on tour already.
    virtual void take_on(gr_cast* cast, gr_pace pace) = 0;
    virtual bool has_given_up() const = 0;
    /// Why its minds can no longer be reached, if they cannot.
    virtual std::optional<std::string> trouble_with(const gr_cast* cast) const = 0;
};

}  // namespace greenroom::tools
