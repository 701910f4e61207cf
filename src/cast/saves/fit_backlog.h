#pragma once

#include "cast/backlog.h"
#include "program/program.h"

namespace gr::save {

/// A game may trust that what it is asked for is declared, with those arguments. So a saved request
/// follows a rename, and goes if it no longer fits; whatever made it is then ended by the
/// migration.
void fit_backlog(const Program& program, Backlog& backlog);

}  // namespace gr::save
