# `greenroom rehearse`, which is part of the command.
add_library(greenroom_rehearsal OBJECT
    command.cpp
    finding.cpp
    programme.cpp
    progress.cpp
    report.cpp
    run.cpp
    shown.cpp
    sources.cpp

    faults/claims.cpp
    faults/dithering.cpp
    faults/failures.cpp
    faults/lookout.cpp
    faults/stuck.cpp
    faults/tree.cpp

    players/contrary.cpp
    players/denial.cpp
    players/improviser.cpp
    players/random.cpp
    players/repertoire.cpp
    players/scripted.cpp

    reports/charts.cpp
    reports/junit.cpp
    reports/page.cpp
    reports/plot.cpp
    reports/records.cpp
    reports/summary.cpp
    reports/wording.cpp
)
greenroom_configure(greenroom_rehearsal)
greenroom_compile_in_batches(greenroom_rehearsal)
target_include_directories(greenroom_rehearsal PRIVATE ..)
target_link_libraries(greenroom_rehearsal PRIVATE
    greenroom_jobs greenroom_soccer greenroom_stage fmt::fmt nlohmann_json::nlohmann_json)
