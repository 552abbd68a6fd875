# Fails the build when a file in FOLDER includes a module that is not in VISIBLE.
cmake_minimum_required(VERSION 3.25)

file(GLOB sources ${FOLDER}/*.cpp ${FOLDER}/*.h)
foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^#include \"(app|core|ui)/")
    foreach(include IN LISTS includes)
        string(REGEX REPLACE "^#include \"(.*)/[^/]*\".*" "\\1" module "${include}")
        if(NOT module IN_LIST VISIBLE)
            message(FATAL_ERROR "${source} includes ${module}, which its CMakeLists.txt does not use")
        endif()
    endforeach()
endforeach()
