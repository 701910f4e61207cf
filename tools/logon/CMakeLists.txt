# Lets other programs log on over NATS as minds and bodies. It is part of the command.
add_library(greenroom_logon OBJECT
    body_part.cpp
    client.cpp
    link.cpp
    logons.cpp
    messages.cpp
    mind_part.cpp
    outbox.cpp
    perception.cpp
    repertoire.cpp
    requests.cpp
    terms.cpp)
greenroom_configure(greenroom_logon)
greenroom_compile_in_batches(greenroom_logon)
target_include_directories(greenroom_logon PRIVATE ..)
target_link_libraries(greenroom_logon PRIVATE
    greenroom_stage Greenroom::remote fmt::fmt nlohmann_json::nlohmann_json)
