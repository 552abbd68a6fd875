# Each format is read by the program that people will read it with. Those run under Node.js.
# package.json keeps to versions that work on Node.js 18, which Debian 12 has.
find_program(NODE node)
find_program(NPM npm)
if(NOT NODE OR NOT NPM OR NOT IDEMLAB_GUI)
    message(STATUS "The tests of exports with their real readers need Node.js and the window")
    return()
endif()

add_test(NAME programs_export_install COMMAND ${NPM} ci --ignore-scripts --no-audit --no-fund --prefer-offline
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME programs_export COMMAND ${NODE} --test --test-concurrency=1 --test-reporter=spec
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(programs_export_install PROPERTIES LABELS programs FIXTURES_SETUP export_readers)
set_tests_properties(programs_export PROPERTIES LABELS programs FIXTURES_REQUIRED export_readers TIMEOUT 900
                     ENVIRONMENT "IDEMLAB_PROGRAM=$<TARGET_FILE:idemlab>")
