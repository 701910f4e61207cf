greenroom_layer(speech USES reason SOURCES
    chart.cpp dialogue.cpp generator.cpp groups.cpp guards.cpp interpreter.cpp lexicon.cpp meanings.cpp
    roster.cpp speech.cpp store.cpp suggester.cpp typing.cpp wording.cpp)
greenroom_compile_in_batches(greenroom_speech)
